package locale

import (
	"strings"
	"time"
)

// Date writes a day given as YYYY-MM-DD, in the language's calendar. Other text is returned as it is.
func (l *Locale) Date(iso string) string {
	date, err := time.Parse(time.DateOnly, iso)
	if err != nil {
		return iso
	}
	year, month, day := date.Year(), int(date.Month()), date.Day()
	if l.Own("language.calendar", "") == "persian" {
		year, month, day = solarHijri(date)
	}
	monthName := l.Integer(month)
	if names := strings.Split(l.Text("format.months"), ","); len(names) == 12 {
		monthName = strings.TrimSpace(names[month-1])
	}
	return l.Text("format.date", "year", l.Decimal(float64(year), 0), "month", monthName, "day", day)
}

// solarHijri converts by the 33-year cycle of eight leap years, which ICU uses too.
func solarHijri(date time.Time) (year, month, day int) {
	const unixEpochDay = 492268 // days from 1 Farvardin 1 to 1 January 1970
	days := int(date.Unix()/(24*60*60)) + unixEpochDay
	year = 1 + (33*days+3)/12053
	day = days - 365*(year-1) - (8*year+21)/33
	const longMonths = 6 * 31
	if day < longMonths {
		return year, day/31 + 1, day%31 + 1
	}
	return year, (day-longMonths)/30 + 7, (day-longMonths)%30 + 1
}

package locale

import (
	"slices"

	"golang.org/x/text/language"
)

func writtenIn(code string, scripts ...string) bool {
	script, _ := language.Make(code).Script()
	return slices.Contains(scripts, script.String())
}

// Unspaced reports whether a language puts no space between its words and sentences.
func Unspaced(code string) bool { return writtenIn(code, "Hans", "Hant", "Jpan") }

// Space is what stands between two sentences.
func (l *Locale) Space() string {
	if Unspaced(l.Tag) {
		return ""
	}
	return " "
}

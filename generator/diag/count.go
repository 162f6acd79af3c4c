package diag

import (
	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// Count words a number of things, such as "1,200 verdicts".
func Count(n int, thing string) string {
	if n != 1 {
		thing += "s"
	}
	return message.NewPrinter(language.English).Sprintf("%d %s", n, thing)
}

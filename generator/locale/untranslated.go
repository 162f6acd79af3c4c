package locale

import (
	"slices"
	"strings"

	"github.com/pbench-site/pbench-site/generator/diag"
)

// fewestWords keeps names and formats, which two languages may share, from being taken for untranslated text.
const fewestWords = 4

// IsEnglish reports whether the language is English, of any region.
func (l *Locale) IsEnglish() bool { return strings.HasPrefix(l.Code+"-", English+"-") }

// WarnUntranslated warns of the sentences that still read as they do in English, and of the other ids given.
func (l *Locale) WarnUntranslated(ids []string) {
	for id, own := range l.own {
		if english, ok := l.english[id]; ok && own.Other == english.Other && len(strings.Fields(placeholder.ReplaceAllString(own.Other, ""))) >= fewestWords {
			ids = append(ids, id)
		}
	}
	if len(ids) > 0 {
		l.log.Warn(diag.At(diag.Place{File: fileOf(l.Code)}, "still in English: %s", listIDs(ids)).
			Suggest("translate them in that file, where a trait has a name and a definition under [traits.ID]; or leave %q out of languages", l.Code))
	}
}

// listIDs names the first few of some ids, which it sorts.
func listIDs(ids []string) string {
	slices.Sort(ids)
	return diag.FirstOf(ids, 12)
}

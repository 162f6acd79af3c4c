package style

import (
	"cmp"
	"unicode"

	"github.com/yuin/goldmark/v2/ast"
)

// Direction returns "rtl" or "ltr", as most of a text's letters run, or "" if it has none.
// A browser's own dir="auto" goes by the first letter, and many Persian sentences begin with a Latin word.
func Direction(text string) string {
	letters, rightToLeft := 0, 0
	for _, r := range text {
		if isRightToLeft(r) {
			rightToLeft++
		}
		if unicode.IsLetter(r) {
			letters++
		}
	}
	switch {
	case letters == 0:
		return ""
	case 2*rightToLeft >= letters:
		return "rtl"
	}
	return "ltr"
}

// isRightToLeft is true of the letters of Hebrew, Arabic and the scripts beside them in Unicode, and of their presentation forms.
func isRightToLeft(r rune) bool {
	return (0x590 <= r && r <= 0x8FF || 0xFB1D <= r && r <= 0xFEFC) && unicode.IsLetter(r)
}

// dir gives the attribute that sets a block's direction by its prose. A block with no letters follows the whole response.
func (r *renderer) dir(block ast.Node) string {
	if r.direction == "" {
		return ""
	}
	var d document
	d.begin(0)
	d.children(block, r.source)
	return ` dir="` + cmp.Or(Direction(string(d.text)), r.direction) + `"`
}

package analysis

import (
	"strings"
	"unicode/utf8"
)

// excerpt is a text or, if it is very long, its start.
type excerpt struct {
	text string
	cut  bool
}

// shorten copies a text, ending it within limit bytes, at a line or a word if there is one near.
func shorten(text string, limit int) excerpt {
	if len(text) <= limit {
		return excerpt{text: strings.Clone(text)}
	}
	end := limit
	for end > limit-utf8.UTFMax && !utf8.RuneStart(text[end]) {
		end--
	}
	for _, gap := range []byte{'\n', ' '} {
		if at := strings.LastIndexByte(text[:end], gap); at > limit*3/4 {
			end = at
			break
		}
	}
	return excerpt{strings.Clone(text[:end]), true}
}

// marked shows the cut, for texts that have no field to say so.
func (e excerpt) marked() string {
	if e.cut {
		return e.text + " …"
	}
	return e.text
}

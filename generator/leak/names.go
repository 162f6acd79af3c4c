package leak

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
)

// name is a model's name, to be found whole.
type name struct {
	text    string
	letters []byte
	// spelling runs from its first letter to its last, with one space for each run of other characters.
	spelling []rune
	// plainWord is true of a name such as "Atlas", which in another case is only a word.
	// It is false of the id "atlas", which people will write with a capital.
	plainWord bool
}

func newName(text string) name {
	n := name{text: strings.Clone(text), letters: foldString(text)}
	for rest := []byte(text); len(rest) > 0; {
		r, size := step(rest)
		if rest = rest[size:]; !isLetter(r) {
			r = ' '
		}
		n.spelling = append(n.spelling, r)
	}
	n.spelling = []rune(strings.Join(strings.Fields(string(n.spelling)), " "))
	n.plainWord = slices.ContainsFunc(n.spelling, unicode.IsUpper) && !slices.ContainsFunc(n.spelling, func(r rune) bool { return !unicode.IsLetter(r) })
	return n
}

// find returns the offset in text where the name first stands whole, outside any of the published names.
func (n name) find(text, letters []byte, published []name) (offset int, found bool) {
	at := cursor{text: text}
	var holders []holder
	for letter := 0; ; letter++ {
		next := bytes.Index(letters[letter:], n.letters)
		if next < 0 {
			return 0, false
		}
		letter += next
		at.seek(letter)
		if !n.standsAt(at, n.plainWord) {
			continue
		}
		if holders == nil {
			holders = n.holders(text, published)
		}
		covered := false
		for i := 0; i < len(holders) && !covered; i++ {
			covered = holders[i].covers(letters, letter)
		}
		if !covered {
			return at.offset, true
		}
	}
}

// holder is a published name whose letters hold a hidden name's, after the first few.
type holder struct {
	name
	skip int
	at   cursor
}

func (n name) holders(text []byte, published []name) (holders []holder) {
	for _, p := range published {
		for skip := range p.letters {
			if bytes.HasPrefix(p.letters[skip:], n.letters) {
				holders = append(holders, holder{p, skip, cursor{text: text}})
			}
		}
	}
	return holders
}

func (h *holder) covers(letters []byte, letter int) bool {
	if letter < h.skip || !bytes.HasPrefix(letters[letter-h.skip:], h.letters) {
		return false
	}
	h.at.seek(letter - h.skip)
	return h.standsAt(h.at, false)
}

// standsAt reports whether the text at a cursor, whose letters are known to be the name's,
// breaks into the same words and is no part of a longer word or version number.
func (n name) standsAt(at cursor, exactCase bool) bool {
	if inWord(at.before) && inWord(n.spelling[0]) {
		return false
	}
	rest := at.text[at.offset:]
	next := func() rune {
		if len(rest) == 0 {
			return 0
		}
		r, size := step(rest)
		rest = rest[size:]
		return r
	}
	r := next()
	for _, want := range n.spelling {
		if isLetter(r) != (want != ' ') || exactCase && r != want {
			return false
		}
		for r = next(); want == ' ' && !isLetter(r) && len(rest) > 0; {
			r = next()
		}
	}
	last := n.spelling[len(n.spelling)-1]
	if r == '.' && unicode.IsDigit(last) {
		return !unicode.IsDigit(next())
	}
	return !inWord(r) || !inWord(last)
}

// inWord is false of Chinese, Japanese and Korean, which run on from a name with no space.
func inWord(r rune) bool {
	return (unicode.IsLetter(r) || unicode.IsDigit(r)) && !unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul)
}

package style

import (
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/graphemes"
)

const (
	textSelector  = '\ufe0e'
	emojiSelector = '\ufe0f'
	keycap        = '\u20e3'
	joiner        = '\u200d'
)

// emojiLength returns the length of the emoji that a text begins with, or 0. Its first character is r, of the given size.
func emojiLength(r rune, text []byte, size int) int {
	if r < '©' && (len(text) == size || text[size] < utf8.RuneSelf) {
		return 0
	}
	next, _ := utf8.DecodeRune(text[size:])
	if !showsAsEmoji(r, next) {
		return 0
	}
	return len(graphemes.FromBytes(text).First())
}

// showsAsEmoji follows Unicode's default presentation, except that pictographs such as 🛠, which text fonts lack, need no selector.
func showsAsEmoji(r, next rune) bool {
	const firstPictograph = 0x1F300
	switch {
	case next == textSelector:
		return false
	case r < utf8.RuneSelf:
		return (next == emojiSelector || next == keycap) && unicode.Is(emojiCharacters, r)
	case r >= firstPictograph, next == emojiSelector, next == joiner, '🏻' <= next && next <= '🏿':
		return unicode.Is(emojiCharacters, r)
	}
	return unicode.Is(emojiPresentation, r)
}

func emojis(d *document) int {
	count := 0
	for _, m := range d.marks {
		if d.kinds[m.at] == emoji {
			count++
		}
	}
	return count
}

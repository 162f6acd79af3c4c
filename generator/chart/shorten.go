package chart

import (
	"cmp"
	"slices"
	"unicode"
)

// shortenNames cuts each name in its middle until it fits. Names that would then read the same, as the sizes of one
// family may, also keep the words in which they differ. The browser's shorten.js does the same.
func shortenNames(names []string, fits func(string) bool) []string {
	labels, alike := slices.Clone(names), map[string][][]rune{}
	for i, name := range names {
		if !fits(name) {
			letters := []rune(name)
			labels[i] = cmp.Or(cutAround(letters, 0, 0, fits), ellipsis)
			alike[labels[i]] = append(alike[labels[i]], letters)
		}
	}
	for i, name := range names {
		if group := alike[labels[i]]; len(group) > 1 {
			letters := []rune(name)
			from, to := difference(letters, group)
			labels[i] = cmp.Or(cutAround(letters, from, to, fits), labels[i])
		}
	}
	return labels
}

const (
	ellipsis = "…"
	// mostLetters is more than any label has room for.
	mostLetters = 120
	// longestWord bounds the search for a word's end, since a hash or a Chinese name has none.
	longestWord = 5
)

// cutAround keeps letters[from:to], and as much of both ends as fits. It gives "" if nothing does.
func cutAround(letters []rune, from, to int, fits func(string) bool) string {
	for keep := min(len(letters), mostLetters); keep >= 0; keep-- {
		kept := func(i int) bool { return i < (keep+1)/2 || i >= len(letters)-keep/2 || from <= i && i < to }
		var text []rune
		for i, letter := range letters {
			if kept(i) {
				text = append(text, letter)
			} else if i == 0 || kept(i-1) {
				text = append(text, []rune(ellipsis)...)
			}
		}
		if fits(string(text)) {
			return string(text)
		}
	}
	return ""
}

// difference gives the words of a name that lie between the start and the end that its whole group shares.
func difference(letters []rune, group [][]rune) (from, to int) {
	head, tail := len(letters), len(letters)
	for _, other := range group {
		start, end, most := 0, 0, min(len(letters), len(other))
		for start < most && letters[start] == other[start] {
			start++
		}
		for end < most && letters[len(letters)-1-end] == other[len(other)-1-end] {
			end++
		}
		head, tail = min(head, start), min(tail, end)
	}
	from, to = head, max(head, len(letters)-tail)
	inWord := func(i int) bool {
		return i >= 0 && i < len(letters) && (letters[i] == '.' || unicode.IsLetter(letters[i]) || unicode.IsNumber(letters[i]))
	}
	for limit := from - longestWord; from > limit && inWord(from-1); {
		from--
	}
	for limit := to + longestWord; to < limit && inWord(to); {
		to++
	}
	return from, to
}

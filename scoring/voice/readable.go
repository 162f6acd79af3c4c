package voice

import (
	"strings"
	"unicode/utf8"
)

// grammarWords is the number of commonest words, such as "a" and "in", that say nothing as an opening or closing by themselves.
const grammarWords = 40

// chineseSuffixes follow so many different words that no one neighbour shows them to be bound.
const chineseSuffixes = "的了着们性化和与或及等"

// readable says whether a phrase would make sense to a reader, and notes if it is a fragment.
// Where one neighbour comes with most of its uses, the phrase does not end there: "So in" is a fragment of "So in summary".
// In Chinese, that is the only sign that it would begin or end inside a word.
func (c *Corpus) readable(p *candidate) bool {
	first, size := &c.vocabulary[p.words[0]], 0
	for _, w := range p.words {
		size += c.vocabulary[w].size
	}
	switch lone := len(p.words) == 1; {
	case first.isSuffix(), lone && p.Kind == Ending, lone && p.Kind < Ending && p.words[0] <= grammarWords:
		return false
	case lone && p.Kind == Avoided:
		return true
	}
	// A phrase cannot take in the particle before it, and one of the greatest length has to stop somewhere.
	before, shareBefore := c.usualNeighbour(p.uses, -1)
	if before == noWord || c.vocabulary[before].isSuffix() {
		shareBefore = 0
	}
	after, shareAfter := c.usualNeighbour(p.uses, int32(len(p.words)))
	if after == noWord || size+c.vocabulary[after].size > longest {
		shareAfter = 0
	}
	// A word by itself is whole, unless it nearly always comes with the same other, as "course" does with "of".
	share := max(shareBefore, shareAfter)
	// Two words that end in one such as "in" or "the" are unfinished, even if they go on in several ways.
	p.fragment = share > 0 || p.Kind == Anywhere && len(p.words) == 2 && c.isFunctionWord(p.words[1])
	return share == 0 || len(p.words) == 1 && share < 0.8
}

// isFunctionWord takes a word for one if it is both very common and very short.
func (c *Corpus) isFunctionWord(w word) bool {
	const longestBytes = 4
	return w <= grammarWords && c.vocabulary[w].class == letter && len(c.vocabulary[w].folded) <= longestBytes
}

// usualNeighbour returns the word that most uses have at an offset from their start, or noWord, and the share that have it.
func (c *Corpus) usualNeighbour(uses []occurrence, offset int32) (word, float64) {
	// Boyer and Moore's vote leaves the only word that could have a majority.
	leader, lead := noWord, 0
	for _, use := range uses {
		switch w := c.words[use.at+offset]; {
		case lead == 0:
			leader, lead = w, 1
		case w == leader:
			lead++
		default:
			lead--
		}
	}
	votes := 0
	for _, use := range uses {
		if c.words[use.at+offset] == leader {
			votes++
		}
	}
	if 2*votes <= len(uses) {
		return noWord, 0
	}
	return leader, float64(votes) / float64(len(uses))
}

// isSuffix is true of the particle or ending of another word. In Japanese that is any short run of hiragana that tends to follow one.
func (e *entry) isSuffix() bool {
	const longestEnding = 5
	if e.class == hiragana {
		return 2*e.bound > e.count && utf8.RuneCountInString(e.folded) <= longestEnding
	}
	return e.isCharacter() && strings.Contains(chineseSuffixes, e.folded)
}

package voice

import (
	"slices"
	"strings"
)

// Overlaps says whether one of two phrases holds the other. They must be of one corpus.
func (p Phrase) Overlaps(other Phrase) bool {
	return contains(p.words, other.words) || contains(other.words, p.words)
}

// Uses counts, for each of some phrases that the corpus gave, the questions on which each model used it.
func (c *Corpus) Uses(phrases []Phrase) [][]int {
	uses, byFirstWord := make([][]int, len(phrases)), make([][]int, len(c.vocabulary))
	for i, p := range phrases {
		uses[i], byFirstWord[p.words[0]] = make([]int, c.models), append(byFirstWord[p.words[0]], i)
	}
	found := make([]bool, len(phrases))
	for _, a := range c.answers {
		clear(found)
		for at := a.start; at < a.end && a.group >= 0; at++ {
			for _, i := range byFirstWord[c.words[at]] {
				if !found[i] && c.standsAt(&phrases[i], &a, at) {
					found[i] = true
					uses[i][a.Model]++
				}
			}
		}
	}
	return uses
}

func (c *Corpus) standsAt(p *Phrase, a *answer, at int32) bool {
	end := at + int32(len(p.words))
	return end <= a.end && a.isPlaceFor(p.Kind, at, end-1) && slices.Equal(c.words[at:end], p.words)
}

// Find returns the byte offsets of the first place where some prose has a listed phrase, in any spelling that was counted as it.
// An Opening, a Closing or an Ending is found only in its own part of the prose.
func Find(prose string, kind Kind, phrase string) (start, end int, found bool) {
	r := newReader()
	wanted, a := r.read(Text{Prose: phrase}), r.read(Text{Prose: prose})
	target := r.joined(wanted.start, wanted.start+wanted.length)
	for first := a.start; first < a.end; first++ {
		for last := first; r.words[last] != noWord && strings.HasPrefix(target, r.joined(first, last+1)); last++ {
			if r.joined(first, last+1) == target && a.isPlaceFor(kind, first, last) {
				start, end = r.span(&a, first, int(last-first+1))
				return start, end, true
			}
		}
	}
	return 0, 0, false
}

// joined spells c.words[start:end] so that it does not matter where Persian or Japanese was split into words,
// which depends on the rest of the text.
func (c *Corpus) joined(start, end int32) string {
	var text strings.Builder
	for _, w := range c.words[start:end] {
		e := &c.vocabulary[w]
		if text.WriteString(e.folded); (e.class < ideograph || e.class > katakana) && !e.isPersian() {
			text.WriteByte(' ')
		}
	}
	return text.String()
}

// isPlaceFor says whether a phrase of some kind may have its first and last words at two places.
func (a *answer) isPlaceFor(kind Kind, first, last int32) bool {
	return kind > Ending || kind == Ending && a.anchors[Ending] == last || kind < Ending && a.anchors[kind] == first
}

package voice

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/cespare/xxhash/v2"

	"github.com/pbench-site/pbench-site/scoring/spelling"
)

// word is an index into a corpus's vocabulary.
type word int32

// noWord stands wherever a phrase must end, which is also between any two answers.
const noWord word = 0

// entry describes one word of the vocabulary.
type entry struct {
	folded string
	class  class
	// size is what it adds to the length of a phrase: wholeWord, or 1 for a Chinese character or a Japanese particle.
	size int
	// count is the number of its uses. For hiragana, bound counts the uses that follow another word with no space.
	count, bound int32
	// questions is the number of questions on which it occurs, and lastQuestion the latest of them.
	questions, lastQuestion int32
}

// wholeWord is the size of a word, and so the most Chinese characters that count as one.
const wholeWord = 3

func sizeOf(written string, c class) int {
	if characters := utf8.RuneCountInString(written); c == ideograph && characters == 1 || c == hiragana && characters <= 2 {
		return 1
	}
	return wholeWord
}

// isCharacter is true of a lone Chinese character, which may be any part of a word.
func (e *entry) isCharacter() bool { return e.class == ideograph && e.size == 1 }

// answer is a text that has been read into Corpus.words[start:end].
type answer struct {
	Text
	start, end int32
	// length counts its words.
	length int32
	// question numbers the questions from 1.
	question int32
	// anchors has the place of the word at which an Opening, a Closing and an Ending is found, or 0 if there is none.
	anchors [Anywhere]int32
	// group is the index of the group that it is compared in, or -1.
	group int32
}

// Corpus is the prose of a field of models, read into words.
type Corpus struct {
	models int
	// answers are in order of question, and then of model.
	answers []answer
	words   []word
	// gaps has, for each place in words, what parts it from the one before.
	gaps       []gap
	compounds  compounds
	vocabulary []entry
	groups     []group
	// compared counts each model's answers that are in a group.
	compared []int
}

// NewCorpus reads the texts of a number of models. Of one model's texts on one question, it takes the first.
func NewCorpus(models int, texts []Text) *Corpus {
	texts = slices.Clone(texts)
	compare := func(a, b Text) int { return cmp.Or(cmp.Compare(a.Question, b.Question), cmp.Compare(a.Model, b.Model)) }
	slices.SortStableFunc(texts, compare)
	texts = slices.CompactFunc(texts, func(a, b Text) bool { return compare(a, b) == 0 })

	texts = withoutRepeats(texts)

	r := newReader()
	c := r.Corpus
	c.models, c.compounds, c.answers = models, findCompounds(texts), make([]answer, 0, len(texts))
	size, done := 0, 0
	for _, text := range texts {
		size += len(text.Prose)
	}
	for i, text := range texts {
		if i == 0 || text.Question != texts[i-1].Question {
			r.question++
		}
		if a := r.read(text); a.length > 0 {
			c.answers = append(c.answers, a)
		}
		// Languages differ twofold in the words to a byte, so the first sixteenth of the prose tells how much room the rest needs.
		if done += len(text.Prose); done > size/16 && done-len(text.Prose) <= size/16 {
			room := len(c.words) * (size + size/8 - done) / done
			c.words, c.gaps = slices.Grow(c.words, room), slices.Grow(c.gaps, room)
		}
	}
	c.dropRareWords()
	c.formGroups()
	return c
}

// withoutRepeats keeps one copy of a long text that a model gave to several questions. They are one prompt under several ids,
// or the model is stuck, and either way its phrases would be those of a single answer. A short text, such as a refusal, is a habit.
func withoutRepeats(texts []Text) []Text {
	const longestHabit = 300
	seen := map[Text]bool{}
	return slices.DeleteFunc(texts, func(text Text) bool {
		if len(text.Prose) <= longestHabit {
			return false
		}
		text.Question = 0
		repeated := seen[text]
		seen[text] = true
		return repeated
	})
}

// reader adds answers to a corpus.
type reader struct {
	*Corpus
	// spelled finds a word by a hash of how it is written, so that each spelling is folded only once.
	spelled  map[uint64]word
	folded   map[string]word
	question int32
}

func newReader() *reader {
	c := &Corpus{words: []word{noWord}, gaps: make([]gap, 1), vocabulary: make([]entry, 1)}
	return &reader{Corpus: c, spelled: map[uint64]word{}, folded: map[string]word{}}
}

func (r *reader) read(text Text) answer {
	a := answer{Text: text, start: int32(len(r.words)), question: r.question}
	s, newSentence, lastEnd := newScanner(text.Prose, r.compounds), true, -1
	for t, ok := s.next(); ok; t, ok = s.next() {
		written := text.Prose[t.start:t.end]
		if !t.isWord() {
			r.endPhrase(t.gap)
			newSentence = newSentence || t.class == stop
			if written == leftOut {
				// A response that begins or ends with code has no opening or closing in words.
				a.anchors[Closing], a.anchors[Ending], newSentence = 0, 0, false
			}
			continue
		}
		at := int32(len(r.words))
		w := r.wordFor(written, t.class)
		r.words, r.gaps = append(r.words, w), append(r.gaps, t.gap)
		if t.class == hiragana && t.start == lastEnd {
			r.vocabulary[w].bound++
		}
		lastEnd = t.end
		if newSentence {
			if a.length == 0 && !strings.HasPrefix(text.Prose, leftOut) {
				a.anchors[Opening] = at
			} else {
				a.anchors[Closing] = at
			}
		}
		if t.class != pictograph {
			a.anchors[Ending] = at
		}
		a.length++
		newSentence = false
	}
	r.endPhrase(punctuated)
	a.end = int32(len(r.words))
	r.countUses(r.words[a.start:])
	return a
}

// countUses has a short loop of its own because the vocabulary outgrows the cache, and such a loop waits for many entries at once.
func (r *reader) countUses(words []word) {
	for _, w := range words {
		if e := &r.vocabulary[w]; w != noWord {
			if e.count++; e.lastQuestion != r.question {
				e.questions, e.lastQuestion = e.questions+1, r.question
			}
		}
	}
}

// leftOut stands in the prose for code, an address, a formula or an image.
const leftOut = "\ufffc"

func (r *reader) endPhrase(g gap) {
	if r.words[len(r.words)-1] != noWord {
		r.words, r.gaps = append(r.words, noWord), append(r.gaps, g)
	}
}

// wordFor finds a word in the vocabulary, or adds it.
func (r *reader) wordFor(written string, c class) word {
	hash := xxhash.Sum64String(written)
	if w, known := r.spelled[hash]; known {
		return w
	}
	folded := strings.ReplaceAll(spelling.Fold(written), " ", "")
	w, known := r.folded[folded]
	if !known {
		w = word(len(r.vocabulary))
		r.folded[folded], r.vocabulary = w, append(r.vocabulary, entry{folded: folded, class: c, size: sizeOf(written, c)})
	}
	r.spelled[hash] = w
	return w
}

// folded gives the folded spelling of each of some words.
func (c *Corpus) folded(words []word) (spellings []string) {
	for _, w := range words {
		spellings = append(spellings, c.vocabulary[w].folded)
	}
	return spellings
}

// dropRareWords forgets the words that neither a phrase nor a profile can hold, which are most of the vocabulary,
// and numbers the rest from the commonest.
func (c *Corpus) dropRareWords() {
	// A word that occurs on fewer questions than this belongs to their subject, and not to a voice.
	const fewestQuestions = 3
	var kept []word
	for w, e := range c.vocabulary {
		if e.questions >= fewestQuestions {
			kept = append(kept, word(w))
		}
	}
	slices.SortFunc(kept, func(a, b word) int {
		x, y := &c.vocabulary[a], &c.vocabulary[b]
		return cmp.Or(cmp.Compare(y.count, x.count), cmp.Compare(x.folded, y.folded))
	})
	if len(kept) > CommonWords {
		rest := slices.DeleteFunc(kept[CommonWords:], func(w word) bool { return c.vocabulary[w].questions < MinQuestions })
		kept = kept[:CommonWords+len(rest)]
	}
	renumbered, vocabulary := make([]word, len(c.vocabulary)), make([]entry, 1, 1+len(kept))
	for _, w := range kept {
		renumbered[w], vocabulary = word(len(vocabulary)), append(vocabulary, c.vocabulary[w])
	}
	for at, w := range c.words {
		c.words[at] = renumbered[w]
	}
	c.vocabulary = vocabulary
}

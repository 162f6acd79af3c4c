package analysis

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/pbench-site/pbench-site/generator/config"
	"github.com/pbench-site/pbench-site/generator/record"
	"github.com/pbench-site/pbench-site/scoring/style"
)

const (
	// The most bytes of each text that a sample shows.
	longestQuestion, longestResponse, longestReasoning = 8 << 10, 16 << 10, 4 << 10
	// loneFactor multiplies the questions of a trait where it is the only one, or where they have none.
	loneFactor = 6
	// spare is how many times more is gathered than shown, since some will prove unfit.
	spare = 2
	// unlistedFactor multiplies the questions gathered where their traits are not known beforehand.
	unlistedFactor = 128
	// wordingsKept bounds the questions whose text is kept in case their rows come later.
	wordingsKept = 8192
)

// precedence orders models for samples, in the same way for every question: the model of a report, the featured, the rest.
func (m *model) precedence() uint64 {
	tier := uint64(2)
	if m.revealed {
		tier = 0
	} else if m.entry != nil && m.entry.Featured {
		tier = 1
	}
	return tier<<62 | m.hash>>2
}

type keptResponse struct {
	model *model
	hash  uint64
	excerpt
}

type shownVerdict struct {
	trait, judge *label
	a, b         *model
	winner       record.Winner
	reasoning    string
}

type keptVerdict struct {
	shownVerdict
	// order is a hash of the content, with the top bit set if there is no reasoning.
	order uint64
	cut   bool
}

func byOrder(a, b keptVerdict) int { return cmp.Compare(a.order, b.order) }

func byPrecedence(a, b keptVerdict) int {
	return cmp.Or(cmp.Compare(max(a.a.precedence(), a.b.precedence()), max(b.a.precedence(), b.b.precedence())), byOrder(a, b))
}

// gathered is what is held for a question that may become a sample.
type gathered struct {
	responses []keptResponse
	// varied is a fair draw of verdicts. In a large field few of those are between responses that are shown,
	// so foremost holds those between the models that are surest to be.
	varied, foremost []keptVerdict
	// trait is that of all its verdicts, unless they are mixed.
	trait *label
	mixed bool
}

type wording struct {
	id, trait string
	excerpt
	translations map[string]string
}

// sampler gathers the rows of a few public questions, and of no private one.
type sampler struct {
	config.Samples
	listed map[questionKey]*listedQuestion
	// byTrait has a pool for each trait that listed public questions name, as they spell it.
	byTrait map[string]*lowest[gathered]
	// unlisted and wordings are nil unless every question is public.
	unlisted *lowest[gathered]
	wordings *lowest[wording]
}

func newSampler(in *Input, listed map[questionKey]*listedQuestion) *sampler {
	s := &sampler{Samples: in.Site.Samples, listed: listed, byTrait: map[string]*lowest[gathered]{}}
	if in.Only != "" || s.QuestionsPerTrait == 0 {
		return s
	}
	s.QuestionsPerTrait = min(s.QuestionsPerTrait, math.MaxInt32)
	s.VerdictsPerQuestion = min(s.VerdictsPerQuestion, math.MaxInt32)
	for _, q := range listed {
		if q.public && !q.excluded {
			s.byTrait[q.Trait] = nil
		}
	}
	for trait := range s.byTrait {
		s.byTrait[trait] = newLowest[gathered](spare * s.quota(trait, len(s.byTrait)))
	}
	if in.Site.QuestionsPublic {
		s.unlisted = newLowest[gathered](unlistedFactor * s.QuestionsPerTrait)
		s.wordings = newLowest[wording](max(wordingsKept, s.unlisted.limit))
	}
	return s
}

// quota is how many questions a trait shows, out of so many traits.
func (s *sampler) quota(trait string, traits int) int {
	if trait == "" || traits == 1 {
		return loneFactor * s.QuestionsPerTrait
	}
	return s.QuestionsPerTrait
}

// pool is nil for a question that is private.
func (s *sampler) pool(key questionKey, listed *listedQuestion) *lowest[gathered] {
	switch {
	case key == 0:
	case listed == nil:
		return s.unlisted
	case listed.public:
		return s.byTrait[listed.Trait]
	}
	return nil
}

func (s *sampler) offerQuestion(key questionKey, q *record.Question) {
	if !s.wordings.wants(key) || strings.TrimSpace(q.Text) == "" {
		return
	}
	s.wordings.update(key, func(w *wording) {
		// Copies that differ are settled by their content.
		text := shorten(q.Text, longestQuestion)
		if w.id == "" || text.text < w.text {
			w.id, w.excerpt = strings.Clone(q.ID), text
		}
		if q.Trait > w.trait {
			w.trait = strings.Clone(q.Trait)
		}
		for language, text := range q.Translations {
			if text > w.translations[language] {
				w.translations = maps.Collect(maps.All(w.translations))
				w.translations[strings.Clone(language)] = strings.Clone(text)
			}
		}
	})
}

func (s *sampler) offerResponse(j job, hash uint64) {
	pool := s.pool(j.question, j.listed)
	if !pool.wants(j.question) {
		return
	}
	offered := keptResponse{j.model, hash, shorten(style.Answer(j.text), longestResponse)}
	pool.update(j.question, func(g *gathered) {
		if i := slices.IndexFunc(g.responses, func(r keptResponse) bool { return r.model == j.model }); i < 0 {
			g.responses = insert(g.responses, offered, s.ResponsesPerQuestion,
				func(a, b keptResponse) int { return cmp.Compare(a.model.precedence(), b.model.precedence()) },
				func(r keptResponse) keptResponse { return r })
		} else if hash < g.responses[i].hash {
			g.responses[i] = offered
		}
	})
}

func (s *sampler) offerVerdict(key questionKey, listed *listedQuestion, v shownVerdict) {
	pool := s.pool(key, listed)
	if !pool.wants(key) {
		return
	}
	v.reasoning = strings.TrimSpace(v.reasoning)
	order := mix(key, v.a.hash, v.b.hash)
	for _, text := range [...]string{v.trait.name, v.judge.name, string(v.winner), v.reasoning} {
		order = mix(order, xxhash.Sum64String(text))
	}
	if order >>= 1; v.reasoning == "" {
		order |= 1 << 63
	}
	own := func(v keptVerdict) keptVerdict {
		reasoning := shorten(v.reasoning, longestReasoning)
		v.reasoning, v.cut, v.winner = reasoning.text, reasoning.cut, record.Winner(strings.Clone(string(v.winner)))
		return v
	}
	pool.update(key, func(g *gathered) {
		g.trait, g.mixed = v.trait, g.mixed || g.trait != nil && g.trait != v.trait
		g.varied = insert(g.varied, keptVerdict{shownVerdict: v, order: order}, spare*spare*s.VerdictsPerQuestion, byOrder, own)
		g.foremost = insert(g.foremost, keptVerdict{shownVerdict: v, order: order}, spare*s.VerdictsPerQuestion, byPrecedence, own)
	})
}

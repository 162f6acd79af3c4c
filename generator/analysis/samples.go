package analysis

import (
	"cmp"
	"maps"
	"slices"

	"github.com/pbench-site/pbench-site/generator/leak"
	"github.com/pbench-site/pbench-site/generator/record"
	"github.com/pbench-site/pbench-site/generator/results"
)

// candidate is a public question whose text is known.
type candidate struct {
	key questionKey
	wording
	gathered
}

func newCandidate(key questionKey, w wording, g *gathered) candidate {
	c := candidate{key, w, *cmp.Or(g, &gathered{})}
	switch {
	case w.trait != "":
		c.wording.trait = record.TraitID(w.trait)
	case c.gathered.trait != nil && !c.mixed:
		c.wording.trait = c.gathered.trait.name
	}
	return c
}

// candidates lists those with responses first, then by key.
func (s *sampler) candidates() (all []candidate) {
	for key, q := range s.listed {
		if pool := s.pool(key, q); pool != nil && !q.excluded {
			rows := pool.values[key]
			if q.contested.Load() {
				rows = nil
			}
			all = append(all, newCandidate(key, wording{q.ID, q.Trait, shorten(q.Text, longestQuestion), q.Translations}, rows))
		}
	}
	if s.unlisted != nil {
		// A question that no published row refers to may have come with a hidden model's rows.
		for key, g := range s.unlisted.values {
			if w := s.wordings.values[key]; w != nil {
				all = append(all, newCandidate(key, *w, g))
			}
		}
	}
	slices.SortFunc(all, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(min(len(b.responses), 2), min(len(a.responses), 2)), cmp.Compare(a.key, b.key))
	})
	return all
}

// censor counts the texts that it turns down.
type censor struct {
	secrets *leak.Scanner
	dropped int
}

func (c *censor) passes(texts ...excerpt) bool {
	if slices.ContainsFunc(texts, func(e excerpt) bool { return c.secrets.Holds(e.text, e.cut) }) {
		c.dropped++
		return false
	}
	return true
}

// choose gives the samples, in the order of the traits and then of id, and counts the texts dropped for a secret.
func (s *sampler) choose(r *results.Results, secrets *leak.Scanner) (samples []results.Sample, dropped int) {
	// Places are negative, so 0 is that of a trait that was not measured.
	place := map[string]int{}
	for i, trait := range r.Traits {
		place[trait.ID] = i - len(r.Traits)
	}
	// A question on a trait that was not measured, which nobody answered, shows nothing about these results.
	candidates := slices.DeleteFunc(s.candidates(), func(c candidate) bool {
		return c.wording.trait != "" && place[c.wording.trait] == 0 && len(c.responses) == 0
	})
	taken := map[string]int{}
	for _, c := range candidates {
		taken[c.wording.trait] = 0
	}
	check := &censor{secrets: secrets}
	for _, c := range candidates {
		trait := c.wording.trait
		if taken[trait] == s.quota(trait, len(taken)) || !check.passes(c.texts()...) {
			continue
		}
		taken[trait]++
		if place[trait] == 0 {
			trait = ""
		}
		sample := results.Sample{Question: cleanName(c.id), Trait: trait, Text: c.marked(), Translations: c.translations}
		sample.Responses = c.shownResponses(check)
		sample.Verdicts = c.shownVerdicts(sample.Responses, s.VerdictsPerQuestion, check)
		samples = append(samples, sample)
	}
	slices.SortFunc(samples, func(a, b results.Sample) int {
		return cmp.Or(cmp.Compare(place[a.Trait], place[b.Trait]), cmp.Compare(a.Question, b.Question))
	})
	return samples, check.dropped
}

func (w *wording) texts() []excerpt {
	texts := []excerpt{w.excerpt, {text: w.id}}
	for text := range maps.Values(w.translations) {
		texts = append(texts, excerpt{text: text})
	}
	return texts
}

func (g *gathered) shownResponses(check *censor) (shown []results.SampleResponse) {
	for _, r := range g.responses {
		if r.model.scored() && check.passes(r.excerpt) {
			shown = append(shown, results.SampleResponse{Model: r.model.id, Text: r.text, Shortened: r.cut})
		}
	}
	slices.SortFunc(shown, func(a, b results.SampleResponse) int { return cmp.Compare(a.Model, b.Model) })
	return shown
}

func (g *gathered) shownVerdicts(responses []results.SampleResponse, limit int, check *censor) (shown []results.SampleVerdict) {
	has := func(m *model) bool {
		return slices.ContainsFunc(responses, func(r results.SampleResponse) bool { return r.Model == m.id })
	}
	verdicts := slices.Concat(g.varied, g.foremost)
	slices.SortFunc(verdicts, byOrder)
	for _, v := range slices.CompactFunc(verdicts, func(a, b keptVerdict) bool { return a.order == b.order }) {
		if reasoning := (excerpt{v.reasoning, v.cut}); len(shown) < limit && has(v.a) && has(v.b) && check.passes(reasoning) {
			shown = append(shown, results.SampleVerdict{
				Trait: v.trait.name, ModelA: v.a.id, ModelB: v.b.id, Judge: v.judge.name, Winner: string(v.winner), Reasoning: reasoning.marked(),
			})
		}
	}
	return shown
}

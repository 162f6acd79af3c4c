package analysis

import (
	"cmp"
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/pbench-site/pbench-site/generator/dataset"
	"github.com/pbench-site/pbench-site/generator/results"
	"github.com/pbench-site/pbench-site/scoring/parallel"
	"github.com/pbench-site/pbench-site/scoring/voice"
)

// Voice gives Results that hold the phrases and the families by voice, and no other estimate.
func Voice(ctx context.Context, d *dataset.Dataset) (*results.Results, error) {
	found, err := findVoice(ctx, d)
	if err != nil {
		return nil, err
	}
	r := Describe(d)
	addVoice(r, found)
	return r, nil
}

func findVoice(ctx context.Context, d *dataset.Dataset) (*results.Voice, error) {
	texts, secrets := d.Prose()
	corpus := voice.NewCorpus(len(d.Models), texts)
	found, err := corpus.Signatures(ctx, secrets)
	if err != nil {
		return nil, err
	}
	leaks := leakTest(d)
	result := &results.Voice{Signatures: signatures(d, found, leaks)}
	return result, parallel.Do(ctx,
		func() error { result.Spreads = spreads(d, corpus, found); return nil },
		func() (err error) {
			result.Families, err = voiceFamilies(d, corpus.Profiles(secrets), leaks)
			return err
		},
	)
}

// addVoice must run after the families by traits are added. If there are none, the families by voice take their place.
func addVoice(r *results.Results, found *results.Voice) {
	if r.Families == nil {
		r.Families, found.Families = found.Families, nil
	}
	if found.Signatures != nil || found.Families != nil {
		r.Voice = found
	}
}

// PhrasesBetween gives the phrases that each of two models uses far more than the other does. The other is then its whole field.
// A model is left out if the two share too few questions.
func PhrasesBetween(ctx context.Context, d *dataset.Dataset, model, other string) ([]results.Signature, error) {
	texts, secrets := d.Prose()
	a, b := d.Number(model), d.Number(other)
	texts = slices.DeleteFunc(texts, func(text voice.Text) bool { return text.Model != a && text.Model != b })
	found, err := voice.NewCorpus(len(d.Models), texts).Signatures(ctx, secrets)
	for i := range found {
		// What one avoids, the other favours.
		found[i].Phrases = slices.DeleteFunc(found[i].Phrases, func(p voice.Phrase) bool { return p.Kind == voice.Avoided })
	}
	return signatures(d, found, leakTest(d)), err
}

var phraseKinds = [...]results.PhraseKind{
	voice.Opening: results.Opening, voice.Closing: results.Closing, voice.Ending: results.Ending, voice.Anywhere: results.Anywhere, voice.Avoided: results.Avoided,
}

// leakTest returns a test for the words that would stop a later command: the leak check would find them,
// or saved results that held them would be taken to quote a question that has since been made private.
func leakTest(d *dataset.Dataset) func(text string) bool {
	unsayable := dataset.Unsayable(d.Roster)
	return func(text string) bool { return d.Secrets.Holds(text, false) || unsayable.Holds(text) }
}

// signatures lists each model's phrases, and drops from found those that fail the leakTest.
func signatures(d *dataset.Dataset, found []voice.Signature, leaks func(string) bool) (all []results.Signature) {
	for model := range found {
		s := &found[model]
		if s.Questions < voice.MinQuestions {
			continue
		}
		s.Phrases = slices.DeleteFunc(s.Phrases, func(p voice.Phrase) bool { return leaks(p.Text) })
		signature := results.Signature{Model: d.Models[model].ID, Questions: s.Questions}
		for _, p := range s.Phrases {
			signature.Phrases = append(signature.Phrases, results.Phrase{
				Kind: phraseKinds[p.Kind], Text: p.Text, Longer: slices.DeleteFunc(p.Longer, leaks),
				Uses: p.Uses, Share: round(float64(p.Uses) / float64(s.Questions)), FieldShare: round(p.FieldShare), Strength: round(p.Strength),
			})
		}
		all = append(all, signature)
	}
	return all
}

// spreads follows the field's strongest phrases across all the models. It takes a few from each, so that no one model fills the list.
func spreads(d *dataset.Dataset, corpus *voice.Corpus, found []voice.Signature) (all []results.Spread) {
	const most = 24
	type weighted struct {
		voice.Phrase
		// weight falls with the phrase's place among its model's, and is less for one that is too rare to be a habit.
		weight float64
	}
	var strongest []weighted
	for _, s := range found {
		favoured := slices.DeleteFunc(slices.Clone(s.Phrases), func(p voice.Phrase) bool { return p.Kind == voice.Avoided })
		slices.SortStableFunc(favoured, func(a, b voice.Phrase) int { return cmp.Compare(b.Strength, a.Strength) })
		for place, p := range favoured {
			habit := min(1, float64(p.Uses)/float64(s.Questions)/results.HabitShare)
			strongest = append(strongest, weighted{p, habit * p.Strength / float64((1+place)*(1+place))})
		}
	}
	slices.SortStableFunc(strongest, func(a, b weighted) int { return cmp.Compare(b.weight, a.weight) })
	var chosen []voice.Phrase
	for _, p := range strongest {
		if len(chosen) < most && !slices.ContainsFunc(chosen, p.Overlaps) {
			chosen = append(chosen, p.Phrase)
		}
	}
	for i, uses := range corpus.Uses(chosen) {
		spread := results.Spread{Kind: phraseKinds[chosen[i].Kind], Text: chosen[i].Text, Shares: map[string]float64{}}
		for model, s := range found {
			if s.Questions >= voice.MinQuestions {
				spread.Shares[d.Models[model].ID] = round(float64(uses[model]) / float64(s.Questions))
			}
		}
		all = append(all, spread)
	}
	return all
}

func voiceFamilies(d *dataset.Dataset, p *voice.Profiles, leaks func(string) bool) (*results.Families, error) {
	if p == nil {
		return nil, nil
	}
	table := profiles{by: results.ByVoice, rows: p.Rows, distance: func(euclidean float64) float64 { return euclidean * euclidean / 2 }}
	for _, model := range p.Models {
		table.models = append(table.models, d.Models[model].ID)
	}
	families, err := table.families()
	if err != nil {
		return nil, err
	}
	for i, axis := range families.Axes {
		families.Axes[i] = results.Axis{Explained: axis.Explained, Words: new(extremeWords(leaks, p.Words, axis.Loadings))}
	}
	var sums [][]float64
	for _, point := range families.Points {
		if point.Cluster > len(sums) {
			sums = append(sums, make([]float64, len(p.Words)))
		}
		floats.Add(sums[point.Cluster-1], p.Rows[slices.Index(table.models, point.Model)])
	}
	for _, sum := range sums {
		families.Clusters = append(families.Clusters, extremeWords(leaks, p.Words, sum))
	}
	return families, nil
}

// extremeWords names a few of the words with the highest and the lowest weights. It passes over secrets and lone letters,
// and looks only at the ten most extreme words, since those further down tell little.
func extremeWords(leaks func(string) bool, words []string, weights []float64) results.Words {
	const considered, named = 10, 4
	words = words[:min(len(words), voice.NamedWords)]
	side := func(sign float64) (found []string) {
		order := highestFirst(floats.ScaleTo(make([]float64, len(words)), sign, weights[:len(words)]))
		for _, i := range order[:min(considered, len(order))] {
			if len(found) < named && round(sign*weights[i]) > 0 && len(words[i]) > 1 && !leaks(words[i]) {
				found = append(found, words[i])
			}
		}
		return found
	}
	return results.Words{More: side(1), Less: side(-1)}
}

package analysis

import (
	"cmp"
	"iter"
	"slices"

	"github.com/pbench-site/pbench-site/generator/diag"
	"github.com/pbench-site/pbench-site/generator/results"
	"github.com/pbench-site/pbench-site/scoring/index"
	"github.com/pbench-site/pbench-site/scoring/style"
)

// runs splits a list wherever an item does not belong with the one before.
func runs[T any](list []T, together func(a, b T) bool) iter.Seq[[]T] {
	return func(yield func([]T) bool) {
		for start, end := 0, 1; start < len(list); end++ {
			if end < len(list) && together(list[end-1], list[end]) {
				continue
			}
			if !yield(list[start:end]) {
				return
			}
			start = end
		}
	}
}

func sameModel(a, b response) bool { return a.model == b.model }

// meanValues averages one model's responses to one question.
func meanValues(responses []response) style.Vector {
	if len(responses) == 1 {
		return responses[0].values.unpack()
	}
	vectors := make([]style.Vector, len(responses))
	for i, r := range responses {
		vectors[i] = r.values.unpack()
	}
	return style.Mean(vectors)
}

// questionsAnswered counts those that any model answered. Of responses that name no question,
// the model with most is taken to have answered them all.
func (d *dataset) questionsAnswered() int {
	seen, named, unnamed := make([]bool, len(d.questions.keys)+1), 0, 0
	for responses := range runs(d.responses, sameModel) {
		own := 0
		for _, r := range responses {
			if number := d.questions.number(r.question); number == 0 {
				own++
			} else if !seen[number] {
				seen[number] = true
				named++
			}
		}
		unnamed = max(unnamed, own)
	}
	return named + unnamed
}

func (d *dataset) features() []results.Feature {
	if len(d.responses) == 0 {
		return nil
	}
	features := make([]results.Feature, len(style.Features))
	means := make([][]float64, len(features))
	total := d.questionsAnswered()
	var partial []string
	var vectors []style.Vector
	for responses := range runs(d.responses, sameModel) {
		m := responses[0].model
		provisional := 10*m.answered < 9*total
		if provisional {
			partial = append(partial, m.id)
		}
		vectors = vectors[:0]
		for answers := range runs(responses, sameQuestion) {
			vectors = append(vectors, meanValues(answers))
		}
		for i, x := range style.Summarize(vectors) {
			means[i] = append(means[i], x.Mean)
			features[i].Values = append(features[i].Values, results.Value{
				Model: m.id, Mean: round(x.Mean), Lower: round(x.Lower), Upper: round(x.Upper), Questions: m.answered, Provisional: provisional,
			})
		}
	}
	for i, feature := range style.Features {
		made := &features[i]
		made.ID, made.Group, made.Share = feature.ID, string(feature.Group), feature.Share
		for place, z := range index.ZScores(means[i]) {
			made.Values[place].Z = round(z)
		}
		slices.SortStableFunc(made.Values, func(a, b results.Value) int { return cmp.Compare(b.Mean, a.Mean) })
	}
	d.warnOfResponses(partial, total)
	return features
}

func (d *dataset) warnOfResponses(partial []string, questions int) {
	if len(partial) > 0 {
		d.Log.Warn(diag.New("these models answered under 90%% of the %d questions, so their communication features are provisional: %s", questions, quoted(partial)).
			Suggest("collect the rest, or list the questions that are no longer asked under [exclude]"))
	}
	var tangled []string
	for _, r := range d.responses {
		if r.plain {
			tangled = append(tangled, r.model.id)
		}
	}
	if n := len(tangled); n > 0 {
		d.Log.Warn(diag.New("responses too large or too deeply nested to parse as Markdown were counted as plain text (%d, of %s)", n, quoted(slices.Compact(tangled))))
	}
}

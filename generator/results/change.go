package results

import (
	"cmp"
	"math"
	"slices"

	"github.com/pbench-site/pbench-site/scoring/infer"
)

// change is how far one model is above a base on a trait or feature, before any decision on whether that is real.
type change struct {
	infer.Estimate
	base float64
	// paired counts the questions that a feature was paired on, if it was.
	paired int
	doubt  Doubt
}

// changes indexes the feature values and their pairings, from which a change between any two models is estimated.
type changes struct {
	features []indexedFeature
	// pairs has each pair under both orders of its models.
	pairs map[[2]string]*Pairing
	// critical is how many standard errors a change between two given models must span to be real.
	critical float64
}

type indexedFeature struct {
	id     string
	values map[string]*Value
	// column is the feature's place in the lists of a Pairing, or -1.
	column int
}

func newChanges(c *Claims) *changes {
	x := &changes{pairs: map[[2]string]*Pairing{}, critical: infer.Bonferroni(c.pairTests())}
	var columns []string
	if c.Paired != nil {
		columns = c.Paired.Features
		for i, pair := range c.Paired.Pairs {
			x.pairs[[2]string{pair.A, pair.B}], x.pairs[[2]string{pair.B, pair.A}] = &c.Paired.Pairs[i], &c.Paired.Pairs[i]
		}
	}
	for _, feature := range c.Features {
		x.features = append(x.features, indexedFeature{feature.ID, ByKey(feature.Values), slices.Index(columns, feature.ID)})
	}
	return x
}

// student and stretch round the degrees of freedom down, which is cautious, and lets many pairs of models share one quantile.
func student(z, freedom float64) float64 { return infer.Student(z, math.Floor(freedom)) }
func stretch(z, freedom float64) float64 { return infer.Stretch(z, math.Floor(freedom)) }

// change estimates the gap between two models, if both have a rating with a known error.
func (k *Ranking) change(base, candidate string) (x change, known bool) {
	margin := k.gap(candidate, base, infer.Z95)
	if !margin.Known() {
		return x, false
	}
	from, to := k.Rating(base), k.Rating(candidate)
	x = change{Estimate: infer.Estimate{Value: margin.Elo, Margin: margin.Noise, Freedom: infer.Fewer(from.Freedom, to.Freedom)}, base: from.Elo}
	if from.Provisional || to.Provisional {
		x.doubt = ThinRating
	}
	return x, true
}

// ofFeature estimates the gap between two models that both have a value: by a paired t-test or, failing that, by Welch's.
func (x *changes) ofFeature(f indexedFeature, base, candidate string) change {
	from, to := f.values[base], f.values[candidate]
	made := change{Estimate: alone(to).Minus(alone(from)), base: from.Mean}
	questions, missing := min(from.Questions, to.Questions), from.Provisional && !from.Skewed || to.Provisional && !to.Skewed
	if pair := x.pairs[[2]string{base, candidate}]; pair != nil && f.column >= 0 {
		questions, missing = pair.Questions, LacksAnswers(pair.Questions, max(from.Questions, to.Questions))
		made.base, made.paired, made.Freedom = pair.mean(from, f.column), questions, float64(questions-1)
		made.Value = pair.mean(to, f.column) - made.base
		made.Margin = pair.StandardError[f.column] * student(infer.Z95, made.Freedom)
	}
	// A rare count may differ by the same on every question. Its error is then not 0, but as if one had shown no difference.
	made.Margin = cmp.Or(made.Margin, student(infer.Z95, made.Freedom)*math.Abs(made.Value)/float64(max(1, questions)))
	switch {
	case missing:
		made.doubt = MissingAnswers
	case questions < MinComparedQuestions:
		made.doubt = FewQuestions
	case from.Skewed || to.Skewed:
		made.doubt = Runaway
	}
	return made
}

// alone is one model's mean, with Student's margin in place of the published one.
func alone(v *Value) infer.Estimate {
	freedom := float64(max(1, v.Questions-1))
	return infer.Estimate{Value: v.Mean, Margin: (v.Upper - v.Lower) / 2 * student(infer.Z95, freedom) / infer.Z95, Freedom: freedom}
}

// mean is one of the two models' on the questions that both answered.
func (p *Pairing) mean(own *Value, column int) float64 {
	means := p.MeansA
	if own.Model == p.B {
		means = p.MeansB
	}
	if means == nil {
		return own.Mean
	}
	return means[column]
}

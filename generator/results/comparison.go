package results

import (
	"cmp"
	"math"
	"slices"

	"github.com/pbench-site/pbench-site/scoring/rating"
)

// Comparison is how a candidate differs from a base model. The compare command, reports and the Compare page all show it.
type Comparison struct {
	Base      string `json:"base"`
	Candidate string `json:"candidate"`
	// Tests is how many tests the decisions allow for: one for each trait and feature of the results.
	Tests int `json:"tests"`
	// Questions counts those that the features are paired on. It is 0 where they are compared unpaired.
	Questions int `json:"paired_questions"`
	// Traits and Features have the real differences first, and the largest first within each part.
	Traits   Differences `json:"traits"`
	Features Differences `json:"features"`
	// Unrated lists the traits that either model was judged on, but that cannot be tested.
	Unrated []Lack `json:"unrated"`
	// NoResponses names the model that has no responses, if the other has some.
	NoResponses string `json:"no_responses,omitempty"`
}

// Lack is a trait on which some of the two models have no rating, or none with a known error.
type Lack struct {
	Trait  string   `json:"trait"`
	Models []string `json:"models"`
}

// Difference is the change on one trait, in Elo, or on one feature, in its own unit.
type Difference struct {
	Of        SubjectType `json:"-"`
	ID        string      `json:"id"`
	Base      float64     `json:"base"`
	Candidate float64     `json:"candidate"`
	// Change is the candidate's value less the base's, and Lower and Upper are its 95% interval on new questions.
	Change float64 `json:"change"`
	Lower  float64 `json:"lower"`
	Upper  float64 `json:"upper"`
	// Percent is a feature's change for each 100 of the base's mean. There is none where that mean is 0.
	Percent *float64 `json:"percent,omitempty"`
	// Real is true if the change is larger than Noise: the most that chance could explain, allowing for all the tests.
	Real  bool    `json:"real"`
	Noise float64 `json:"noise"`
	// Missable is the true change that would be found real four times in five. A smaller one could well be missed.
	Missable float64 `json:"missable"`
	// Provisional is empty, or says why the estimate is not to be relied on.
	Provisional Doubt `json:"provisional,omitempty"`
}

// Doubt is a reason why a difference is provisional.
type Doubt string

// The doubts.
const (
	// ThinRating means that either rating is provisional.
	ThinRating Doubt = "thin_rating"
	// FewQuestions means that features rest on under MinComparedQuestions.
	FewQuestions Doubt = "few_questions"
	// MissingAnswers means that over a tenth of the questions lack one model's answer, and the rest may not be typical.
	MissingAnswers Doubt = "missing_answers"
	// Runaway means that one response sways either model's mean.
	Runaway Doubt = "runaway_response"
)

// MinComparedQuestions is the fewest questions on which a test of skewed counts keeps its level.
const MinComparedQuestions = 10

// LacksAnswers reports whether a model answered under 90% of some questions, so that its answers may not be typical.
func LacksAnswers(answered, questions int) bool { return 10*answered < 9*questions }

// Odds is the share of the points that the candidate can expect against the base on a trait.
func (d Difference) Odds() float64 { return Gap{Elo: d.Change}.Odds() }

// Relative gives an amount of a feature as a share of the base's mean. Anything is infinitely more than nothing.
func (d Difference) Relative(amount float64) float64 {
	if amount == 0 {
		return 0
	}
	return amount / d.Base
}

// InCommonUnit gives the size of an amount so that it can be set beside others: in Elo for a trait,
// and as a share of the base's mean for a feature.
func (d Difference) InCommonUnit(amount float64) float64 {
	if d.Of == OfFeature {
		return math.Abs(d.Relative(amount))
	}
	return math.Abs(amount)
}

// Differences are all of traits, or all of features.
type Differences []Difference

// Real keeps the real ones.
func (all Differences) Real() (found Differences) {
	for i := range all {
		if all[i].Real {
			found = append(found, all[i])
		}
	}
	return found
}

// quiet is true where a change could have been missed.
func (d *Difference) quiet() bool {
	return !d.Real && d.Missable != 0 && !math.IsInf(d.InCommonUnit(d.Missable), 1)
}

// Quiet keeps those in which a change could have been missed, with the one where it would be smallest first.
func (all Differences) Quiet() Differences {
	quiet := slices.DeleteFunc(slices.Clone(all), func(d Difference) bool { return !d.quiet() })
	slices.SortStableFunc(quiet, func(a, b Difference) int { return cmp.Compare(a.InCommonUnit(a.Missable), b.InCommonUnit(b.Missable)) })
	return quiet
}

// Missable is the median change that could have been missed, in the common unit. It is 0 if none could.
func (all Differences) Missable() float64 {
	var sizes []float64
	for i := range all {
		if d := &all[i]; d.quiet() {
			sizes = append(sizes, d.InCommonUnit(d.Missable))
		}
	}
	if sizes == nil {
		return 0
	}
	return Round(rating.Quantile(sizes, 0.5))
}

func (all Differences) sort() {
	slices.SortStableFunc(all, func(a, b Difference) int {
		switch {
		case a.Real == b.Real:
			return cmp.Compare(b.InCommonUnit(b.Change), a.InCommonUnit(a.Change))
		case a.Real:
			return -1
		}
		return 1
	})
}

// Compare tests two models on every trait and feature. If they do not differ, the chance of any real difference is at most 5%.
func (c *Claims) Compare(base, candidate string) *Comparison {
	made := &Comparison{Base: base, Candidate: candidate, Tests: c.pairTests()}
	made.Traits, made.Features = make(Differences, 0, len(c.Traits)), make(Differences, 0, len(c.Features))
	for _, k := range c.Rankings {
		if d, tested := c.TraitDifference(k, base, candidate); tested {
			made.Traits = append(made.Traits, d)
		} else if k.judged(base) || k.judged(candidate) {
			made.Unrated = append(made.Unrated, Lack{k.Data.ID, k.lacking(base, candidate)})
		}
	}
	for _, feature := range c.changes().features {
		switch hasBase, hasCandidate := feature.values[base] != nil, feature.values[candidate] != nil; {
		case hasBase && hasCandidate:
			change := c.changes().ofFeature(feature, base, candidate)
			made.Features, made.Questions = append(made.Features, c.decide(OfFeature, feature.id, change)), change.paired
		case hasBase:
			made.NoResponses = candidate
		case hasCandidate:
			made.NoResponses = base
		}
	}
	made.Traits.sort()
	made.Features.sort()
	return made
}

// TraitDifference is one trait's part of Compare, if that trait can be tested.
func (c *Claims) TraitDifference(k *Ranking, base, candidate string) (d Difference, tested bool) {
	change, tested := k.change(base, candidate)
	if !tested {
		return d, false
	}
	return c.decide(OfTrait, k.Data.ID, change), true
}

// HoldsPair reports whether the results were made to compare these two models closely. A page that cannot hold every
// pair of a large field says no more of the others than which traits differ.
func (c *Claims) HoldsPair(model, other string) bool {
	lacksPairs := func(t Trait) bool { return t.Pairs == nil && len(t.Ratings) > 1 }
	return c.changes().pairs[[2]string{model, other}] != nil || len(c.Models) <= MaxPairedWriters && !slices.ContainsFunc(c.Traits, lacksPairs)
}

func (c *Claims) pairTests() int { return len(c.Traits) + len(c.Features) }

// decide uses Bonferroni's correction, under which no decision depends on another, and so each has a size to miss.
func (c *Claims) decide(of SubjectType, id string, x change) Difference {
	const fourInFive = 0.8416 // the normal law's 80th percentile
	noise := x.Margin * stretch(c.changes().critical, x.Freedom)
	// Rounded as the browser gets them, the numbers read the same on the Compare page and in a report.
	margin := Round(x.Margin)
	d := Difference{
		Of: of, ID: id, Base: x.base, Candidate: Round(x.base + x.Value), Change: Round(x.Value), Lower: Round(x.Value - margin), Upper: Round(x.Value + margin),
		Real: math.Abs(x.Value) > noise, Noise: noise, Missable: noise + x.Margin*stretch(fourInFive, x.Freedom), Provisional: x.doubt,
	}
	if of == OfFeature && d.Base > 0 {
		d.Percent = new(100 * d.Relative(d.Change))
	}
	return d
}

// judged reports whether a model has verdicts on the trait.
func (k *Ranking) judged(model string) bool {
	return k.Rating(model) != nil || Lookup(k.Data.Unrated, model) != nil
}

// lacking keeps the models that stand in the way of a test.
func (k *Ranking) lacking(models ...string) []string {
	return slices.DeleteFunc(models, func(model string) bool {
		place, rated := k.places[model]
		return rated && !math.IsInf(k.ownErrors[place], 1)
	})
}

package results

import (
	"math"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/pbench-site/pbench-site/scoring/infer"
	"github.com/pbench-site/pbench-site/scoring/rating"
)

// Difference is how far a candidate stands above a base on one trait, in Elo, or on one feature, in its own unit.
// The two may be models, or one model in two releases or on two slices, or stretches of a series.
type Difference struct {
	Of SubjectType `json:"-"`
	ID string      `json:"id"`
	// Base and Candidate are the two values.
	Base      float64 `json:"base"`
	Candidate float64 `json:"candidate"`
	// Change is the estimate, and Lower and Upper are its 95% interval on new questions.
	Change float64 `json:"change"`
	Lower  float64 `json:"lower"`
	Upper  float64 `json:"upper"`

	Outcome Outcome `json:"outcome"`
	// Why is the reason that it was not tested, and Caveats are the doubts that remain of one that was.
	Why     Doubt   `json:"why,omitempty"`
	Caveats []Doubt `json:"caveats,omitempty"`
	// Noise is the largest change that chance could explain, allowing for the whole family of tests.
	Noise float64 `json:"noise"`

	// Cases is set only where examples were asked for.
	*Cases

	estimate infer.Estimate
}

// Outcome answers whether a difference is real.
type Outcome string

// The outcomes. NotTested says nothing either way, and must never be worded as "no difference".
const (
	Real        Outcome = "real"
	WithinNoise Outcome = "within_noise"
	NotTested   Outcome = "not_tested"
)

// Doubt is a reason not to test a difference, or not to rely on its test.
type Doubt string

// The doubts.
const (
	// NoRating and NoResponses mean that one side has nothing to compare. A rating whose error is unknown counts as none.
	NoRating    Doubt = "no_rating"
	NoResponses Doubt = "no_responses"
	// NoHealth means that the results do not record broken responses, and NoSharedAnswers that one side has no response
	// whose script can be compared with another model's.
	NoHealth        Doubt = "no_health"
	NoSharedAnswers Doubt = "no_shared_answers"
	// NoPairs means that the field is too large for the results to hold the error of each gap.
	NoPairs Doubt = "no_pairs"
	// UnfitJudge means that a judge of the trait failed the exam.
	UnfitJudge Doubt = "unfit_judge"
	// ThinRating means that either rating is provisional.
	ThinRating Doubt = "thin_rating"
	// FewQuestions means that a feature rests on under MinComparedQuestions, or a rating on one question.
	FewQuestions Doubt = "few_questions"
	// MissingAnswers means that over a tenth of the questions lack one side's answer, so the rest may not be typical.
	MissingAnswers Doubt = "missing_answers"
	// Unanswered means that an ask has no answer for some responses, any of which could be a yes.
	Unanswered Doubt = "unanswered"
	// Runaway means that one response sways either mean.
	Runaway Doubt = "runaway_response"
)

// Doubts lists them all.
var Doubts = []Doubt{NoRating, NoResponses, NoHealth, NoSharedAnswers, NoPairs, UnfitJudge, ThinRating, FewQuestions, MissingAnswers, Unanswered, Runaway}

// Message is the id of the clause that words a doubt.
func (d Doubt) Message() string { return "script.doubt_" + string(d) }

// NewDifference is yet to be decided. It is not to be tested at all if why is set.
func NewDifference(of SubjectType, id string, base float64, change infer.Estimate, why Doubt) Difference {
	return Difference{
		Of: of, ID: id, Base: base, Candidate: Round(base + change.Value), Change: Round(change.Value),
		Lower: Round(change.Lower()), Upper: Round(change.Upper()), Why: why, estimate: change,
	}
}

// but returns the difference with a caveat, if that applies.
func (d Difference) but(applies bool, caveat Doubt) Difference {
	if applies {
		d.Caveats = append(slices.Clip(d.Caveats), caveat)
	}
	return d
}

// Family is the tests that are read together. If nothing differs, the chance that any of them is real is at most 5%.
type Family struct {
	// critical is how many known standard errors a change must span, by Bonferroni's rule. Under that rule no
	// decision depends on another, so a difference has the same outcome wherever it is shown.
	critical float64
	// least is a bound in standard errors that holds as well, for a test that also belongs to a second family.
	least float64
}

// FamilyOf allows for so many tests.
func FamilyOf(tests int) Family { return Family{critical: infer.Bonferroni(tests)} }

// Decide is the one place where a difference is found real or not.
func (f Family) Decide(d Difference) Difference {
	d.Outcome, d.Noise = NotTested, 0
	if d.Why != "" {
		return d
	}
	if d.Outcome, d.Noise = WithinNoise, f.noise(d); math.Abs(d.estimate.Value) > d.Noise {
		d.Outcome = Real
	}
	return d
}

func (f Family) noise(d Difference) float64 {
	return d.estimate.Margin * max(stretch(f.critical, d.estimate.Freedom), f.least/infer.Z95)
}

// DecideTogether decides all the differences in some lists as one family.
func DecideTogether(lists [][]ModelDifference) {
	tested := slices.DeleteFunc(slices.Concat(lists...), func(d ModelDifference) bool { return d.Why != "" })
	family := FamilyOf(len(tested))
	for _, list := range lists {
		for i, d := range list {
			list[i].Difference = family.Decide(d.Difference)
		}
	}
}

// student95 and stretch round the degrees of freedom down, which is cautious, and lets many tests share one quantile.
func student95(freedom float64) float64  { return infer.Student(infer.Z95, wholeFreedom(freedom)) }
func stretch(z, freedom float64) float64 { return infer.Stretch(z, wholeFreedom(freedom)) }

// wholeFreedom keeps a fraction from rounding down to 0, which stands for no limit.
func wholeFreedom(freedom float64) float64 {
	return max(math.Floor(freedom), min(math.Ceil(freedom), 1))
}

// Real reports whether the change is too large to be noise.
func (d Difference) Real() bool { return d.Outcome == Real }

// Tested reports whether the outcome says anything.
func (d Difference) Tested() bool { return d.Outcome != NotTested }

// Estimated reports whether both sides have a value.
func (d Difference) Estimated() bool {
	return !slices.Contains([]Doubt{NoRating, NoResponses, NoHealth, NoSharedAnswers}, d.Why)
}

// Provisional gives the first reason not to rely on the estimate, or "".
func (d Difference) Provisional() Doubt {
	if d.Why != "" || d.Caveats == nil {
		return d.Why
	}
	return d.Caveats[0]
}

// Missable is the true change that would be found real four times in five. A smaller one could well be missed.
func (d Difference) Missable() float64 {
	const fourInFive = 0.8416 // the normal law's 80th percentile
	if !d.Tested() {
		return 0
	}
	return d.Noise + d.estimate.Margin*stretch(fourInFive, d.estimate.Freedom)
}

// Odds is the share of the points that the candidate can expect against the base on a trait. It never rounds to a certainty.
func (d Difference) Odds() float64 { return min(max(rating.WinChance(d.Change), 0.01), 0.99) }

// Relative gives an amount of a feature as a share of the base's mean. Anything is infinitely more than nothing.
func (d Difference) Relative(amount float64) float64 {
	if amount == 0 {
		return 0
	}
	return amount / d.Base
}

// size makes an amount comparable with those of other measures: in Elo for a trait, and as a share of the base for a feature.
func (d Difference) size(amount float64) float64 {
	if d.Of == OfFeature {
		return math.Abs(d.Relative(amount))
	}
	return math.Abs(amount)
}

// Strength is the change as a multiple of the noise. It orders the differences of any measures, clearest first.
func (d Difference) Strength() float64 {
	if d.Noise == 0 {
		return 0
	}
	return math.Abs(d.Change) / d.Noise
}

// MarshalJSONTo adds the figures that follow from the fields, for scripts.
func (d Difference) MarshalJSONTo(e *jsontext.Encoder) error {
	type fields Difference
	whole := struct {
		fields
		Percent     *float64 `json:"percent,omitempty"`
		Real        bool     `json:"real"`
		Missable    float64  `json:"missable"`
		Provisional Doubt    `json:"provisional,omitempty"`
	}{fields: fields(d), Real: d.Real(), Missable: d.Missable(), Provisional: d.Provisional()}
	if d.Of == OfFeature && d.Base > 0 {
		whole.Percent = new(100 * d.Relative(d.Change))
	}
	return json.MarshalEncode(e, whole)
}

// Differences are some that were decided.
type Differences []Difference

// Where keeps those that pass a test, such as [Difference.Real].
func (all Differences) Where(keep func(Difference) bool) (kept Differences) {
	for i := range all {
		if keep(all[i]) {
			kept = append(kept, all[i])
		}
	}
	return kept
}

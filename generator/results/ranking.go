package results

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/pbench-site/pbench-site/scoring/infer"
	"github.com/pbench-site/pbench-site/scoring/rating"
)

// Ranking looks up one trait's ratings by model, and tests the gaps between them.
type Ranking struct {
	Data *Trait
	// Audit is nil in results that have no diagnostics.
	Audit *TraitAudit
	// Mean and Deviation are those of the ratings, in Elo.
	Mean, Deviation float64

	// position is the trait's place in Results.Traits, and places each model's in Data.Ratings.
	position int
	places   map[string]int
	// critical is how many standard errors a gap must span to be real, allowing for all of the trait's pairs.
	// strict allows for the pairs of all the traits, as a gap that was picked from among them needs.
	critical, strict float64
	// ownErrors holds each rating's standard error, for results that hold no pairs. A gap's error is then taken
	// as the sum of the two, which no correlation between the ratings can exceed.
	ownErrors []float64
}

// Gap is how far one model is rated above a rival on a trait.
type Gap struct {
	// Elo is negative where the rival is higher.
	Elo float64
	// Noise is the largest gap that chance could explain. It is infinite where the results cannot say.
	Noise float64
}

// Known reports whether the results can test the gap at all.
func (g Gap) Known() bool { return !math.IsInf(g.Noise, 1) }

// Real reports whether the gap is too large to be noise.
func (g Gap) Real() bool { return math.Abs(g.Elo) > g.Noise }

// Odds is the share of the points that the model can expect against the rival. It never rounds to a certainty.
func (g Gap) Odds() float64 { return min(max(rating.WinChance(g.Elo), 0.01), 0.99) }

func newRanking(r *Results, position, allPairs int) *Ranking {
	t := &r.Traits[position]
	k := &Ranking{Data: t, position: position, places: map[string]int{}, critical: infer.Z95 * infer.Correction(pairsOf(len(t.Ratings)), t.Freedom)}
	if r.Reliability != nil {
		k.Audit = &r.Reliability.Traits[position]
	}
	if t.Pairs != nil {
		k.critical = t.Pairs.Critical
	}
	if k.strict = k.critical; len(r.Traits) > 1 {
		k.strict = max(k.critical, infer.Z95*infer.Correction(allPairs, t.Freedom))
	}
	var elos []float64
	for i, rated := range t.Ratings {
		ownError := max(rated.StandardError, (rated.Upper-rated.Lower)/(2*rating.Z95), (rated.QuestionUpper-rated.QuestionLower)/(2*rating.Z95))
		if ownError == 0 && rated.Model != r.Method.Anchor { // Only the anchor's can be 0: any other is missing.
			ownError = math.Inf(1)
		}
		k.places[rated.Model], elos, k.ownErrors = i, append(elos, rated.Elo), append(k.ownErrors, ownError)
	}
	if len(elos) > 0 {
		k.Mean, k.Deviation = stat.PopMeanStdDev(elos, nil)
	}
	return k
}

// Rating returns a model's rating, or nil.
func (k *Ranking) Rating(model string) *Rating {
	if place, ok := k.places[model]; ok {
		return &k.Data.Ratings[place]
	}
	return nil
}

// Z puts an Elo on the scale of the field's standard deviations.
func (k *Ranking) Z(elo float64) float64 {
	if k.Deviation == 0 {
		return 0
	}
	return (elo - k.Mean) / k.Deviation
}

// Gap compares two models. It is not Known unless both are rated.
func (k *Ranking) Gap(model, rival string) Gap { return k.gap(model, rival, k.critical) }

func (k *Ranking) gap(model, rival string, critical float64) Gap {
	i, rated := k.places[model]
	j, rivalRated := k.places[rival]
	if !rated || !rivalRated {
		return Gap{math.NaN(), math.Inf(1)}
	}
	return k.gapAt(i, j, critical)
}

// gapAt compares the ratings at two places.
func (k *Ranking) gapAt(i, j int, critical float64) Gap {
	ratings := k.Data.Ratings
	gap := Gap{ratings[i].Elo - ratings[j].Elo, math.Inf(1)}
	if i != j {
		standardError := k.ownErrors[i] + k.ownErrors[j]
		if pairs := k.Data.Pairs; pairs != nil {
			standardError = pairs.StandardError[PairAt(min(i, j), max(i, j), len(ratings))]
		}
		gap.Noise = critical * standardError
	}
	return gap
}

// standing counts the models that the one at a place is really above, and really below.
func (k *Ranking) standing(place int, critical float64) (above, below int) {
	for other := range k.Data.Ratings {
		if gap := k.gapAt(place, other, critical); gap.Real() && gap.Elo > 0 {
			above++
		} else if gap.Real() {
			below++
		}
	}
	return above, below
}

// qualify adds to a finding the caveats of the trait's ratings, and of the ratings of some models.
func (k *Ranking) qualify(f Finding, models ...string) Finding {
	provisional := slices.ContainsFunc(models, func(model string) bool { return k.Rating(model).Provisional })
	return f.But(provisional, "finding.provisional").But(!k.OnNewQuestions(), "finding.these_questions")
}

// OnNewQuestions reports whether the trait's rank ranges and gaps allow for the choice of questions. They cannot where
// the verdicts name fewer than two, or where older results did not record what that choice adds.
func (k *Ranking) OnNewQuestions() bool { return k.Data.Questions > 1 && !k.Data.QuestionsUnknown }

// TwoIntervals reports whether any rating's interval on new questions is wider than its published one.
func (k *Ranking) TwoIntervals() bool {
	return slices.ContainsFunc(k.Data.Ratings, func(r Rating) bool { return r.QuestionLower < r.Lower || r.QuestionUpper > r.Upper })
}

// RealGaps counts the pairs of models that can be told apart, out of all pairs. Both are 0 if the results hold no pairs.
func (k *Ranking) RealGaps() (apart, all int) {
	if k.Data.Pairs == nil {
		return 0, 0
	}
	for place := range k.Data.Ratings {
		above, _ := k.standing(place, k.critical)
		apart += above
	}
	return apart, pairsOf(len(k.Data.Ratings))
}

// Record counts one rated model's verdicts against another. The results must hold the trait's pairs.
func (k *Ranking) Record(model, rival string) (wins, ties, losses int) {
	i, j, pairs := k.places[model], k.places[rival], k.Data.Pairs
	if i == j {
		return 0, 0, 0
	}
	at := PairAt(min(i, j), max(i, j), len(k.Data.Ratings))
	if i > j {
		return pairs.Losses[at], pairs.Ties[at], pairs.Wins[at]
	}
	return pairs.Wins[at], pairs.Ties[at], pairs.Losses[at]
}

func pairsOf(models int) int { return models * (models - 1) / 2 }

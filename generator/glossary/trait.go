package glossary

import (
	"math"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/pbench-site/pbench-site/generator/results"
	"github.com/pbench-site/pbench-site/scoring/rating"
)

// Trait is a rated trait.
type Trait struct {
	Term
	Data *results.Trait
	// Index is the first index that the trait belongs to, or nil.
	Index *Index
	// Mean and Deviation are those of the ratings, in Elo.
	Mean, Deviation float64
	places          map[string]int
	// critical is how many standard errors a gap must span to be real.
	critical float64
	// ownErrors holds each rating's standard error, where the results hold none for the pairs.
	ownErrors []float64
}

// Place is a model's position in Data.Ratings, if it is rated.
func (t *Trait) Place(model string) (int, bool) {
	place, ok := t.places[model]
	return place, ok
}

// Rating returns a model's rating, or nil.
func (t *Trait) Rating(model string) *results.Rating { return at(t.Data.Ratings, t.places, model) }

// Z puts an Elo on the scale of the field's standard deviations.
func (t *Trait) Z(elo float64) float64 {
	if t.Deviation == 0 {
		return 0
	}
	return (elo - t.Mean) / t.Deviation
}

// GapError is the standard error of the difference between the ratings at two places. Where the results hold no pairs,
// it is the sum of the two ratings' own, which no correlation between them can exceed. It is infinite if unknown.
func (t *Trait) GapError(i, j int) float64 {
	switch {
	case i == j:
		return math.Inf(1)
	case t.Data.Pairs == nil:
		return t.ownErrors[i] + t.ownErrors[j]
	}
	return t.Data.Pairs.StandardError[results.PairAt(min(i, j), max(i, j), len(t.Data.Ratings))]
}

// Noise is the largest gap in Elo between the ratings at two places that chance could explain.
func (t *Trait) Noise(i, j int) float64 { return t.critical * t.GapError(i, j) }

// Margins gives each rating's part of Noise where the results hold no pairs, and otherwise nil.
func (t *Trait) Margins() []float64 {
	var margins []float64
	for _, ownError := range t.ownErrors {
		margins = append(margins, t.critical*ownError)
	}
	return margins
}

func (g *Glossary) addTrait(data *results.Trait) {
	trait := &Trait{Term: g.term("traits", data.ID, data.Description), Data: data}
	trait.places = placesOf(data.Ratings, func(r results.Rating) string { return r.Model })
	if len(data.Ratings) > 0 {
		elos := make([]float64, len(data.Ratings))
		for i, r := range data.Ratings {
			elos[i] = r.Elo
		}
		trait.Mean, trait.Deviation = stat.PopMeanStdDev(elos, nil)
	}
	if data.Pairs != nil {
		trait.critical = data.Pairs.Critical
	} else {
		trait.critical, trait.ownErrors = Bonferroni(Pairs(len(data.Ratings))), ownErrors(data.Ratings, g.Results.Method.Anchor)
	}
	g.Traits = append(g.Traits, trait)
	g.traits[trait.ID] = trait
}

// ownErrors reads standard errors from the intervals. Only the anchor's can truly be 0: any other is unknown.
func ownErrors(ratings []results.Rating, anchor string) []float64 {
	all := make([]float64, len(ratings))
	for i, r := range ratings {
		all[i] = max(r.StandardError, (r.Upper-r.Lower)/(2*rating.Z95))
		if all[i] == 0 && r.Model != anchor {
			all[i] = math.Inf(1)
		}
	}
	return all
}

// Pairs is how many pairs so many models make.
func Pairs(models int) int { return models * (models - 1) / 2 }

// Bonferroni is how many standard errors a gap must span to be real at the 5% level, when it is one of so many.
func Bonferroni(gaps int) float64 { return distuv.UnitNormal.Quantile(1 - 0.025/float64(max(1, gaps))) }

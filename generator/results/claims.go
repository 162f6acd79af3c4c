package results

import (
	"cmp"
	"math"
	"slices"
	"sync"
)

// Claims looks results up by id, and decides what may be said of them. It is read-only once made.
type Claims struct {
	*Results
	// Rankings are in the order of Results.Traits.
	Rankings []*Ranking
	byTrait  map[string]*Ranking
	changes  func() *changes
}

// ClaimsOf indexes results, which must not change afterwards.
func ClaimsOf(r *Results) *Claims {
	c, pairs := &Claims{Results: r, byTrait: map[string]*Ranking{}}, 0
	for _, trait := range r.Traits {
		pairs += pairsOf(len(trait.Ratings))
	}
	for i, trait := range r.Traits {
		c.byTrait[trait.ID] = newRanking(r, i, pairs)
		c.Rankings = append(c.Rankings, c.byTrait[trait.ID])
	}
	c.changes = sync.OnceValue(func() *changes { return newChanges(c) })
	return c
}

// Ranking returns the ratings on a trait, or nil.
func (c *Claims) Ranking(trait string) *Ranking { return c.byTrait[trait] }

// Correlation is that of two traits' ratings across the models. The results must have diagnostics.
func (c *Claims) Correlation(trait, other string) Estimate {
	i, j, all := c.byTrait[trait].position, c.byTrait[other].position, c.Reliability.Correlations
	if i == j || all.Unsupported != "" {
		return Estimate{Unsupported: cmp.Or(all.Unsupported, OneTrait)}
	}
	return all.Pairs[PairAt(min(i, j), max(i, j), len(c.Traits))]
}

// Standout is a trait on which a model really differs from Some of the Others, all in one direction.
type Standout struct {
	Trait        string
	Some, Others int
	// z is how far the model is from the average, in standard deviations.
	z float64
}

// mostStandouts is how many traits describe a model or a cluster, in each direction.
const mostStandouts = 3

// Standouts gives the traits on which a model is most clearly above most of the field, and below it.
func (c *Claims) Standouts(model string) (more, less []Standout) {
	for _, k := range c.Rankings {
		place, rated := k.places[model]
		if !rated {
			continue
		}
		others, z := len(k.Data.Ratings)-1, math.Abs(k.Z(k.Data.Ratings[place].Elo))
		if above, below := k.standing(place, k.strict); most(above, others) {
			more = append(more, Standout{k.Data.ID, above, others, z})
		} else if most(below, others) {
			less = append(less, Standout{k.Data.ID, below, others, z})
		}
	}
	strongest := func(all []Standout) []Standout {
		slices.SortStableFunc(all, func(a, b Standout) int { return cmp.Or(b.Some-a.Some, cmp.Compare(b.z, a.z)) })
		return all[:min(len(all), mostStandouts)]
	}
	return strongest(more), strongest(less)
}

// Lead says who is on top of a trait, and how much of that lead is real. It says nothing if the results hold no pairs.
func (k *Ranking) Lead() Finding {
	ratings := k.Data.Ratings
	if len(ratings) < 2 || k.Data.Pairs == nil {
		return Finding{}
	}
	top, others := ratings[0], len(ratings)-1
	above, _ := k.standing(0, k.critical)
	// A rank range allows only for one model's pairs, so it may rule out places that the test of all pairs does not.
	narrower := top.RankTo-1 < others-above
	var f Finding
	switch {
	case above == 0:
		return Claim("trait.lead_none").But(narrower, "trait.lead_range")
	case above == others:
		f = Claim("trait.lead_clear")
	case narrower:
		f = Claim("trait.lead_some").outOf(above, others).But(true, "trait.lead_range")
	default:
		f = Claim("trait.lead_shared").Counting("count", others-above).Counting("rest", above)
	}
	return k.qualify(f.About("model", OfModel, top.Model), top.Model)
}

package results

import (
	"cmp"
	"math"
	"slices"

	"github.com/pbench-site/pbench-site/scoring/rating"
)

// Diff says what moved from one set of results to another. Index scores are left out:
// they are percentiles of the field, so they move whenever the field does.
type Diff struct {
	// Simulated is true if either side is.
	Simulated bool `json:"simulated"`
	// Added and Removed are the models that only the new side or only the old side has, in order of id.
	Added   []string `json:"added"`
	Removed []string `json:"removed"`
	// AddedTraits and RemovedTraits are the same for traits, in their side's order.
	AddedTraits   []string `json:"added_traits"`
	RemovedTraits []string `json:"removed_traits"`
	// Traits are those on which two or more models are rated on both sides, in the new side's order.
	Traits []Moves `json:"traits"`
	// Features are those that some model has on both sides, in the new side's order.
	Features []Moves `json:"features"`
}

// Moves compares the models that both sides measured on one trait or feature.
type Moves struct {
	ID string `json:"id"`
	// Shift is how far the mean Elo of those models moved, as a new anchor or field makes it do.
	// It is taken out of every Change. For a feature it is 0.
	Shift float64 `json:"shift"`
	// Moves run from the greatest rise to the greatest fall.
	Moves []Move `json:"moves"`
}

// Move is how one model's Elo, or its mean of a feature, changed.
type Move struct {
	Model string `json:"model"`
	// Old and New are the figures as each side published them.
	Old float64 `json:"old"`
	New float64 `json:"new"`
	// Change is New − Old − Shift.
	Change float64 `json:"change"`
	// Margin is half the width of the wider side's 95% interval. The two are not added, as those of
	// independent samples would be: releases share most of their verdicts, and so most of their noise.
	Margin float64 `json:"margin"`
	// Significant is true where the size of Change exceeds Margin.
	Significant bool `json:"significant"`
}

// Compare says what moved from before to after.
func Compare(before, after *Results) *Diff {
	d := &Diff{Simulated: before.Simulated || after.Simulated}
	modelID, traitID := func(m Model) string { return m.ID }, func(t Trait) string { return t.ID }
	d.Added, d.Removed = lacking(before.Models, after.Models, modelID), lacking(after.Models, before.Models, modelID)
	d.AddedTraits, d.RemovedTraits = lacking(before.Traits, after.Traits, traitID), lacking(after.Traits, before.Traits, traitID)

	was, is := shared(before.Traits, after.Traits, traitID)
	for k := range was {
		if moves := compareRatings(&before.Traits[was[k]], &after.Traits[is[k]]); len(moves.Moves) > 0 {
			d.Traits = append(d.Traits, moves)
		}
	}
	was, is = shared(before.Features, after.Features, func(f Feature) string { return f.ID })
	for k := range was {
		if moves := compareValues(&before.Features[was[k]], &after.Features[is[k]]); len(moves.Moves) > 0 {
			d.Features = append(d.Features, moves)
		}
	}
	return d
}

func compareRatings(before, after *Trait) Moves {
	moves := Moves{ID: after.ID}
	was, is := shared(before.Ratings, after.Ratings, func(r Rating) string { return r.Model })
	if len(was) < 2 {
		return moves
	}
	for k := range was {
		moves.Shift += (after.Ratings[is[k]].Elo - before.Ratings[was[k]].Elo) / float64(len(was))
	}
	oldMargins, newMargins := before.centredMargins(was), after.centredMargins(is)
	for k := range was {
		now := after.Ratings[is[k]]
		moves.add(now.Model, before.Ratings[was[k]].Elo, now.Elo, max(oldMargins[k], newMargins[k]))
	}
	return moves.sorted()
}

// centredMargins gives half the 95% interval of each member's distance from the members' mean.
// With d the variance of a difference, that distance has the variance mean_j d_ij − ½ mean_jk d_jk,
// whatever the anchor. Without the pairs, the published intervals stand in.
func (t *Trait) centredMargins(members []int) []float64 {
	margins, n := make([]float64, len(members)), float64(len(members))
	if t.Pairs == nil {
		for k, i := range members {
			margins[k] = (t.Ratings[i].Upper - t.Ratings[i].Lower) / 2
		}
		// The anchor has no interval of its own: its doubt is in everyone else's.
		typical := slices.Sorted(slices.Values(margins))[len(margins)/2]
		for k := range margins {
			margins[k] = cmp.Or(margins[k], typical)
		}
		return margins
	}

	means, overall := make([]float64, len(members)), 0.0
	for k, i := range members {
		for _, j := range members {
			if i != j {
				standardError := t.Pairs.StandardError[PairAt(min(i, j), max(i, j), len(t.Ratings))]
				means[k] += standardError * standardError / n
			}
		}
		overall += means[k] / n
	}
	for k := range margins {
		margins[k] = rating.Z95 * math.Sqrt(max(0, means[k]-overall/2))
	}
	return margins
}

func compareValues(before, after *Feature) Moves {
	moves := Moves{ID: after.ID}
	was, is := shared(before.Values, after.Values, func(v Value) string { return v.Model })
	for k := range was {
		a, b := before.Values[was[k]], after.Values[is[k]]
		moves.add(b.Model, a.Mean, b.Mean, max(a.Upper-a.Lower, b.Upper-b.Lower)/2)
	}
	return moves.sorted()
}

func (m *Moves) add(model string, before, after, margin float64) {
	change, margin := Round(after-before-m.Shift), Round(margin)
	m.Moves = append(m.Moves, Move{model, before, after, change, margin, math.Abs(change) > margin})
}

func (m *Moves) sorted() Moves {
	m.Shift = Round(m.Shift)
	slices.SortFunc(m.Moves, func(a, b Move) int { return cmp.Or(cmp.Compare(b.Change, a.Change), cmp.Compare(a.Model, b.Model)) })
	return *m
}

// shared returns where in each list the entries that both hold are, in the order of the second.
func shared[T any](first, second []T, id func(T) string) (inFirst, inSecond []int) {
	places := make(map[string]int, len(first))
	for i, entry := range first {
		places[id(entry)] = i
	}
	for j, entry := range second {
		if i, ok := places[id(entry)]; ok {
			inFirst, inSecond = append(inFirst, i), append(inSecond, j)
		}
	}
	return inFirst, inSecond
}

// lacking returns the ids of the second list that the first lacks.
func lacking[T any](first, second []T, id func(T) string) (ids []string) {
	_, held := shared(first, second, id)
	for j, entry := range second {
		if _, found := slices.BinarySearch(held, j); !found {
			ids = append(ids, id(entry))
		}
	}
	return ids
}

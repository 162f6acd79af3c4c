package analysis

import (
	"math"
	"slices"

	"github.com/pbench-site/pbench-site/generator/results"
	"github.com/pbench-site/pbench-site/scoring/audit"
)

// validity correlates the traits with each other, and each index's members among themselves.
func validity(r *results.Results) (correlations results.Correlations, indices []results.Consistency) {
	row := map[string]int{}
	for i, m := range r.Models {
		row[m.ID] = i
	}
	column := func(id string, reversed bool) audit.Column {
		z := slices.Repeat(audit.Column{math.NaN()}, len(row))
		for _, x := range results.Lookup(r.Traits, id).Ratings {
			if reversed {
				x.Z = -x.Z
			}
			z[row[x.Model]] = x.Z
		}
		return z
	}
	switch n := len(r.Traits); {
	case n == 1:
		correlations.Unsupported = results.OneTrait
	case n > results.MaxCorrelatedTraits:
		correlations.Unsupported = results.TooManyTraits
	default:
		var columns []audit.Column
		for _, t := range r.Traits {
			columns = append(columns, column(t.ID, false))
		}
		correlations.Pairs = estimates(audit.Correlations(columns))
		if !slices.ContainsFunc(correlations.Pairs, func(e results.Estimate) bool { return e.Unsupported == "" }) {
			correlations = results.Correlations{Unsupported: results.TooFewModels}
		}
	}
	members := make([][]audit.Column, len(r.Indices))
	for i, index := range r.Indices {
		for _, member := range index.Members {
			members[i] = append(members[i], column(member.Trait, member.Reversed))
		}
	}
	for i, c := range audit.Consistencies(members) {
		indices = append(indices, results.Consistency{Index: r.Indices[i].ID, Alpha: estimate(c.Alpha), Members: estimates(c.Members)})
	}
	return correlations, indices
}

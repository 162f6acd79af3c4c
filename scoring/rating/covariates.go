package rating

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// EstimateWith fits the ratings along with the effects of covariates, and so gives the ratings that would be
// seen with every covariate at zero. Each covariate has a value for each verdict, counted in favour of model A:
// the log of A's length over B's controls for length, and a constant 1 measures the favour for first position.
// The error is ErrSingular if the verdicts cannot tell an effect from the ratings.
func EstimateWith(verdicts []Verdict, anchor int, covariates ...[]float64) (*Fit, error) {
	for k, values := range covariates {
		if len(values) != len(verdicts) {
			return nil, fmt.Errorf("covariate %d has %d values for %d verdicts", k, len(values), len(verdicts))
		}
		if i := slices.IndexFunc(values, func(x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) }); i >= 0 {
			return nil, fmt.Errorf("covariate %d is %v at verdict %d", k, values[i], i)
		}
	}
	f := newField(Count(verdicts), anchor)
	if len(f.models) == 0 {
		return &Fit{Unrated: f.unrated}, nil
	}
	s, err := solveField(f, covariateDesign(f, verdicts, covariates))
	if err != nil {
		return nil, err
	}
	return s.fit(), nil
}

// covariateDesign has a row for each distinct pair and set of covariates, in sorted order.
func covariateDesign(f *field, verdicts []Verdict, covariates [][]float64) *design {
	type entry struct {
		a, b    uint16
		outcome Outcome
		sign    int8
		index   int32
	}
	value := func(e entry, k int) float64 { return float64(e.sign) * covariates[k][e.index] }
	compare := func(e, other entry) int {
		order := cmp.Compare(uint32(e.a)<<16|uint32(e.b), uint32(other.a)<<16|uint32(other.b))
		for k := 0; order == 0 && k < len(covariates); k++ {
			order = cmp.Compare(value(e, k), value(other, k))
		}
		return order
	}
	entries := make([]entry, 0, len(verdicts))
	for i, v := range verdicts {
		if placed, ok := f.placed(v); ok {
			entries = append(entries, entry{placed.A, placed.B, placed.Outcome, int8(cmp.Compare(v.B, v.A)), int32(i)})
		}
	}
	slices.SortFunc(entries, compare)

	startsRow := func(i int) bool { return i == 0 || compare(entries[i], entries[i-1]) != 0 }
	rows := 0
	for i := range entries {
		if startsRow(i) {
			rows++
		}
	}
	d := &design{
		models: len(f.models), covariates: len(covariates),
		edges: make([]edge, 0, rows), games: make([]float64, 0, rows), score: make([]float64, 0, rows), x: make([]float64, 0, rows*len(covariates)),
	}
	for i, e := range entries {
		if startsRow(i) {
			d.edges, d.games, d.score = append(d.edges, edge{int32(e.a), int32(e.b)}), append(d.games, 0), append(d.score, 0)
			for k := range covariates {
				d.x = append(d.x, value(e, k))
			}
		}
		d.games[len(d.games)-1]++
		d.score[len(d.score)-1] += e.outcome.Score()
	}
	return d
}

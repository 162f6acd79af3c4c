package rating

import (
	"math"
	"slices"
)

// Quantile interpolates between order statistics, as R's default (type 7) does. It skips NaN, and gives NaN if
// nothing is left. It may reorder values.
func Quantile(values []float64, p float64) float64 {
	slices.Sort(values)
	for len(values) > 0 && math.IsNaN(values[0]) {
		values = values[1:]
	}
	if len(values) == 0 {
		return math.NaN()
	}
	whole, part := math.Modf(p * float64(len(values)-1))
	below, above := values[int(whole)], values[min(int(whole)+1, len(values)-1)]
	return below + part*(above-below)
}

// Interval gives the 2.5th and 97.5th percentiles, as [Quantile] does.
func Interval(values []float64) (lower, upper float64) {
	return Quantile(values, 0.025), Quantile(values, 0.975)
}

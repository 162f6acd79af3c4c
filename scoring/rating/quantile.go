package rating

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Quantile returns the p-quantile of values, for p from 0 to 1. It interpolates between the order statistics on each
// side of position p(n − 1), as R does by default (type 7 of Hyndman and Fan 1996). It skips NaN, and returns NaN if
// nothing is left.
func Quantile(values []float64, p float64) float64 {
	values = slices.DeleteFunc(slices.Clone(values), math.IsNaN)
	if len(values) == 0 {
		return math.NaN()
	}
	position, fraction := math.Modf(p * float64(len(values)-1))
	k := int(position)
	var below, above float64
	if next := min(k+1, len(values)-1); p < 0.5 {
		tail := lowest(values, next+1)
		below, above = tail[k], tail[next]
	} else {
		floats.Scale(-1, values)
		tail := lowest(values, len(values)-k)
		below, above = -tail[len(values)-1-k], -tail[len(values)-1-next]
	}
	if fraction == 0 {
		return below
	}
	return below + fraction*(above-below)
}

// lowest gives the n lowest values in order, and overwrites the rest. An interval needs only a short tail of the draws,
// and sorting them all would be a sixth of the work of rating.
func lowest(values []float64, n int) []float64 {
	const longestTail = 1024
	if n > longestTail {
		n = len(values)
	}
	tail := values[:n]
	slices.Sort(tail)
	for _, x := range values[n:] {
		if x < tail[n-1] {
			at, _ := slices.BinarySearch(tail, x)
			copy(tail[at+1:], tail[at:])
			tail[at] = x
		}
	}
	return tail
}

// Interval returns the 2.5th and 97.5th percentiles, as [Quantile] does.
func Interval(values []float64) (lower, upper float64) {
	return Quantile(values, 0.025), Quantile(values, 0.975)
}

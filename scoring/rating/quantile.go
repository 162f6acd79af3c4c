package rating

import (
	"math"
	"slices"
)

// Quantile interpolates between order statistics, as R's default (type 7) does. It skips NaN, and gives NaN if
// nothing is left. It may reorder values.
func Quantile(values []float64, p float64) float64 {
	numbers := 0
	for i, value := range values {
		if !math.IsNaN(value) {
			values[i], values[numbers] = values[numbers], value
			numbers++
		}
	}
	if numbers == 0 {
		return math.NaN()
	}
	whole, part := math.Modf(p * float64(numbers-1))
	k := int(whole)
	selectNth(values[:numbers], k)
	if part == 0 {
		return values[k]
	}
	return values[k] + part*(slices.Min(values[k+1:numbers])-values[k])
}

// selectNth puts at k the value that sorting would, with none larger before it and none smaller after (Hoare 1961).
func selectNth(values []float64, k int) {
	for low, high := 0, len(values)-1; low < high; {
		pivot, i, j := values[k], low, high
		for i <= j {
			for values[i] < pivot {
				i++
			}
			for values[j] > pivot {
				j--
			}
			if i <= j {
				values[i], values[j] = values[j], values[i]
				i, j = i+1, j-1
			}
		}
		if j < k {
			low = i
		}
		if k < i {
			high = j
		}
	}
}

// Interval gives the 2.5th and 97.5th percentiles, as [Quantile] does.
func Interval(values []float64) (lower, upper float64) {
	return Quantile(values, 0.025), Quantile(values, 0.975)
}

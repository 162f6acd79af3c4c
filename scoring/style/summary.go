package style

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/pbench-site/pbench-site/scoring/rating"
)

// Estimate is a mean with its 95% interval.
type Estimate struct {
	Mean, Lower, Upper float64
}

// Summary holds an estimate for each of the [Features].
type Summary [len(Features)]Estimate

// Mean averages several responses to one question. Their order does not matter.
func Mean(responses []Vector) Vector {
	var mean Vector
	for i, estimate := range Summarize(responses) {
		mean[i] = estimate.Mean
	}
	return mean
}

// Summarize gives mean ± 1.96 s/√n over one vector per question, where s is the sample standard deviation.
// A single question gives an interval of no width. The order of the questions does not matter.
func Summarize(questions []Vector) Summary {
	var summary Summary
	values := make([]float64, 0, len(questions))
	for i := range Features {
		values = values[:0]
		for q := range questions {
			if value := questions[q][i]; value != 0 || Features[i].per == nil {
				values = append(values, value)
			}
		}
		summary[i] = estimate(values)
	}
	return summary
}

func estimate(values []float64) Estimate {
	switch len(values) {
	case 0:
		return Estimate{}
	case 1:
		return Estimate{values[0], values[0], values[0]}
	}
	slices.Sort(values) // a floating-point sum depends on its order
	mean, deviation := stat.MeanStdDev(values, nil)
	margin := rating.Z95 * deviation / math.Sqrt(float64(len(values)))
	return Estimate{mean, mean - margin, mean + margin}
}

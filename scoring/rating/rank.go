package rating

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/pbench-site/pbench-site/scoring/infer"
	"github.com/pbench-site/pbench-site/scoring/parallel"
)

// criticalValues gives the 95th percentile of the largest standardised error in any gap (Westfall and Young's
// max-t), over all pairs and over each model's own pairs.
func (r *Ratings) criticalValues(ctx context.Context, elo []float64) (overall float64, byModel []float64, err error) {
	count, n := r.Draws.Dims()
	errors, largest := mat.DenseCopyOf(r.Draws.T()), mat.NewDense(n, count, nil)
	for i := range n {
		floats.AddConst(-elo[i], errors.RawRowView(i))
	}
	// Each job takes a band of the draws, so that no two write to one place.
	const band = 256
	err = parallel.Each(ctx, (count+band-1)/band, func(job int) error {
		row := func(m *mat.Dense, i int) []float64 { return m.RawRowView(i)[job*band : min(count, (job+1)*band)] }
		for i := 0; i < n && ctx.Err() == nil; i++ {
			for j := i + 1; j < n; j++ {
				raise(row(largest, i), row(largest, j), row(errors, i), row(errors, j), reciprocal(math.Sqrt(gapVariance(r.covariance, i, j))))
			}
		}
		return ctx.Err()
	})
	if err != nil {
		return 0, nil, err
	}
	anywhere := make([]float64, count)
	for i := range n {
		for k, value := range largest.RawRowView(i) {
			anywhere[k] = max(anywhere[k], value)
		}
		byModel = append(byModel, max(Z95, Quantile(largest.RawRowView(i), 0.95)))
	}
	return max(Z95, Quantile(anywhere, 0.95)), byModel, nil
}

// raise lifts each of two models' largest errors to the error in the gap between them, draw by draw.
func raise(largestA, largestB, errorsA, errorsB []float64, precision float64) {
	largestA, largestB, errorsB = largestA[:len(errorsA)], largestB[:len(errorsA)], errorsB[:len(errorsA)]
	for k, a := range errorsA {
		// Floats that are not negative sort as their bits do, and the maximum of integers needs no branch.
		gap := math.Float64bits((a-errorsB[k])*precision) &^ (1 << 63)
		largestA[k] = math.Float64frombits(max(gap, math.Float64bits(largestA[k])))
		largestB[k] = math.Float64frombits(max(gap, math.Float64bits(largestB[k])))
	}
}

// rank sets Critical, and each model's rank and its range (Mogstad, Romano, Shaikh and Wilhelm 2024): the range
// leaves out as many places at each end as there are models surely ahead and surely behind.
func (r *Ratings) rank(ctx context.Context, elo []float64) error {
	overall, byModel, err := r.criticalValues(ctx, elo)
	if err != nil {
		return err
	}
	// The draws give critical values for errors that are known. GapError allows for few questions at 1.96 errors, but
	// Student's t needs more room further out.
	correct := func(critical float64) float64 { return Z95 * infer.Stretch(critical, r.Freedom) }
	r.Critical = correct(overall)
	for i := range r.Rated {
		own, critical := &r.Rated[i], correct(byModel[i])
		own.Rank, own.RankFrom, own.RankTo = 1, 1, len(r.Rated)
		for j, other := range r.Rated {
			lead := Round(other.Elo) - Round(own.Elo)
			sure := math.Abs(lead) > critical*r.GapError(i, j)
			switch {
			case lead > 0 && sure:
				own.Rank++
				own.RankFrom++
			case lead > 0:
				own.Rank++
			case sure:
				own.RankTo--
			}
		}
	}
	return nil
}

// Round keeps the four decimals that are published. Values are rounded before they are ranked, so that
// floating-point noise never splits a tie.
func Round(x float64) float64 { return math.Round(x*1e4) / 1e4 }

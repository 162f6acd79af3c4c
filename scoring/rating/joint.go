package rating

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/lapack64"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
)

// drawLoose overwrites the draws of the models at the loose places, whose resamples are not trusted, from the
// normal law that the information matrix gives them, given the other models' draws. So a loose model moves with its
// opponents, plus its own noise, which is multiplied by widening. At least one model must not be loose.
func (s *solution) drawLoose(draws *mat.Dense, elo []float64, loose []int, widening float64, o Options) error {
	if len(loose) == 0 {
		return nil
	}
	information, slots := newSymmetric(len(s.models)), slices.Repeat([]int{-1}, len(s.models))
	s.solver.information(information, s.solver.weights)
	among := newSymmetric(len(loose))
	for k, i := range loose {
		slots[i] = k
		for l := k; l < len(loose); l++ {
			among.Data[k*among.N+l] = information.Data[i*information.N+loose[l]]
		}
	}
	factor, ok := lapack64.Potrf(among)
	if !ok {
		return ErrSingular
	}
	type link struct {
		slot, other int
		weight      float64
	}
	var links []link
	for r, p := range s.pairs {
		if slots[p.A] >= 0 && slots[p.B] < 0 {
			links = append(links, link{slots[p.A], p.B, s.solver.weights[r]})
		} else if slots[p.A] < 0 && slots[p.B] >= 0 {
			links = append(links, link{slots[p.B], p.A, s.solver.weights[r]})
		}
	}
	shift := blas64.Vector{N: len(loose), Inc: 1, Data: make([]float64, len(loose))}
	for resample := range draws.RawMatrix().Rows {
		row, random := draws.RawRowView(resample), rand.New(o.stream("normal:", resample))
		clear(shift.Data)
		for _, l := range links {
			shift.Data[l.slot] += l.weight * (row[l.other] - elo[l.other])
		}
		blas64.Trsv(blas.Trans, factor, shift)
		for k := range shift.Data {
			shift.Data[k] += widening * Scale * random.NormFloat64()
		}
		blas64.Trsv(blas.NoTrans, factor, shift)
		for k, i := range loose {
			row[i] = elo[i] + shift.Data[k]
		}
	}
	return nil
}

func covarianceOf(draws *mat.Dense) *mat.SymDense {
	var covariance mat.SymDense
	stat.CovarianceMatrix(&covariance, draws, nil)
	return &covariance
}

// criticalValues gives the 95th percentile of the largest standardised error in any gap (Westfall and Young's
// max-t), over all pairs and over each model's own pairs.
func (r *Ratings) criticalValues(elo []float64) (overall float64, byModel []float64) {
	count, n := r.Draws.Dims()
	errors, largest := mat.DenseCopyOf(r.Draws.T()), mat.NewDense(n, count, nil)
	for i := range n {
		floats.AddConst(-elo[i], errors.RawRowView(i))
	}
	for i := range n {
		for j := i + 1; j < n; j++ {
			raise(largest.RawRowView(i), largest.RawRowView(j), errors.RawRowView(i), errors.RawRowView(j), reciprocal(r.GapError(i, j)))
		}
	}
	anywhere := make([]float64, count)
	for i := range n {
		for k, value := range largest.RawRowView(i) {
			anywhere[k] = max(anywhere[k], value)
		}
		byModel = append(byModel, max(Z95, Quantile(largest.RawRowView(i), 0.95)))
	}
	return max(Z95, Quantile(anywhere, 0.95)), byModel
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
func (r *Ratings) rank(elo []float64) {
	var critical []float64
	r.Critical, critical = r.criticalValues(elo)
	for i := range r.Rated {
		own := &r.Rated[i]
		own.Rank, own.RankFrom, own.RankTo = 1, 1, len(r.Rated)
		for j, other := range r.Rated {
			lead := Round(other.Elo) - Round(own.Elo)
			sure := math.Abs(lead) > critical[i]*r.GapError(i, j)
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
}

// Round keeps the four decimals that are published. Values are rounded before they are ranked, so that
// floating-point noise never splits a tie.
func Round(x float64) float64 { return math.Round(x*1e4) / 1e4 }

package rating

import (
	"iter"
	"slices"

	"gonum.org/v1/gonum/blas/blas64"

	"github.com/pbench-site/pbench-site/scoring/runs"
)

// clusters holds a field's verdicts in order of question. Each is its question << 32 | its pair's index << 2 | its Outcome.
type clusters []uint64

// newClusters returns nil unless there are two clusters or more, and some verdicts share one.
func newClusters(f *field, verdicts []Verdict) clusters {
	if !slices.ContainsFunc(verdicts, func(v Verdict) bool { return v.Question != NoQuestion }) {
		return nil
	}
	n := len(f.models)
	pairAt := make([]uint32, n*n)
	for r, p := range f.pairs {
		pairAt[p.A*n+p.B] = uint32(r)
	}
	c := make(clusters, 0, len(verdicts))
	for _, v := range verdicts {
		if v, ok := f.placed(v); ok {
			c = append(c, uint64(v.Question)<<32|uint64(pairAt[int(v.A)*n+int(v.B)])<<2|uint64(v.Outcome))
		}
	}
	runs.Sort(c, func(verdict uint64) uint64 { return verdict })
	if count := c.count(); count < 2 || count == len(c) {
		return nil
	}
	return c
}

// all yields the verdicts of each question. A verdict that names no question is a cluster of its own.
func (c clusters) all() iter.Seq[[]uint64] {
	return runs.Split(c, func(a, b uint64) bool { return a>>32 == b>>32 && a>>32 != NoQuestion })
}

func (c clusters) count() (count int) {
	for range c.all() {
		count++
	}
	return count
}

// scatter returns Σ rrᵀ over the clusters, where r holds each model's score in the cluster less its expected score.
// It also returns each model's effective number of questions, N² ÷ Σ n², for n of its N verdicts in each (Kish 1965).
func (c clusters) scatter(s *solution) (sum blas64.Symmetric, questions []float64) {
	n := len(s.models)
	sum, questions = newSymmetric(n), make([]float64, n)
	residuals, games := make([]float64, n), make([]float64, n)
	var present []int32
	for cluster := range c.all() {
		present = present[:0]
		for _, verdict := range cluster {
			pair := uint32(verdict) >> 2
			e, residual := s.solver.edges[pair], Outcome(verdict&3).Score()-s.solver.chances[pair]
			for _, model := range [...]int32{e.a, e.b} {
				if games[model]++; games[model] == 1 {
					present = append(present, model)
				}
			}
			residuals[e.a] += residual
			residuals[e.b] -= residual
		}
		slices.Sort(present)
		for k, a := range present {
			row := sum.Data[int(a)*n:]
			for _, b := range present[k:] {
				row[b] += residuals[a] * residuals[b]
			}
			questions[a] += games[a] * games[a]
			residuals[a], games[a] = 0, 0
		}
	}
	for i, record := range s.records {
		questions[i] = float64(record.Games()) * float64(record.Games()) / questions[i]
	}
	return sum, questions
}

package rating

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// clusters holds a field's verdicts, question by question. A verdict that names no question is a cluster of its own.
type clusters struct {
	// cells has each verdict as its pair's index × 4 + its Outcome, sorted within each cluster.
	cells []uint32
	// Cluster c is cells[starts[c]:starts[c+1]].
	starts []int32
}

// newClusters gives nil unless there are two clusters or more, and some verdicts share one.
func newClusters(f *field, verdicts []Verdict) *clusters {
	if !slices.ContainsFunc(verdicts, func(v Verdict) bool { return v.Question != NoQuestion }) {
		return nil
	}
	n := len(f.models)
	pairAt := make([]uint32, n*n)
	for r, p := range f.pairs {
		pairAt[p.A*n+p.B] = uint32(r)
	}
	keys := make([]uint64, 0, len(verdicts))
	for _, v := range verdicts {
		if v, ok := f.placed(v); ok {
			keys = append(keys, uint64(v.Question)<<32|uint64(pairAt[int(v.A)*n+int(v.B)])<<2|uint64(v.Outcome))
		}
	}
	slices.Sort(keys)
	c := &clusters{cells: make([]uint32, len(keys))}
	for i, key := range keys {
		if i == 0 || key>>32 == NoQuestion || key>>32 != keys[i-1]>>32 {
			c.starts = append(c.starts, int32(i))
		}
		c.cells[i] = uint32(key)
	}
	c.starts = append(c.starts, int32(len(keys)))
	if c.count() < 2 || c.count() == len(keys) {
		return nil
	}
	return c
}

func (c *clusters) count() int { return len(c.starts) - 1 }

func (c *clusters) at(i int) []uint32 { return c.cells[c.starts[i]:c.starts[i+1]] }

// draw takes whole questions with replacement.
func (c *clusters) draw(source *rand.PCG, games, score []float64) {
	random, times := rand.New(source), make([]int32, c.count())
	for range times {
		times[random.IntN(len(times))]++
	}
	clear(games)
	clear(score)
	for i, n := range times {
		if n == 0 {
			continue
		}
		gain := [4]float64{Tie: float64(n) / 2, Win: float64(n)}
		for _, cell := range c.at(i) {
			games[cell>>2] += gain[Win]
			score[cell>>2] += gain[cell&3]
		}
	}
}

// breadth is the effective number of questions behind each model: N² ÷ Σ n², for n of its N verdicts in each.
func (c *clusters) breadth(s *solution) []float64 {
	breadth, seen, seenIn := make([]float64, len(s.models)), make([]float64, len(s.models)), make([]int, len(s.models))
	for i := range c.count() {
		for _, cell := range c.at(i) {
			e := s.solver.edges[cell>>2]
			for _, model := range [...]int32{e.a, e.b} {
				if seenIn[model] != i {
					seenIn[model], seen[model] = i, 0
				}
				// n² is the sum of the first n odd numbers.
				breadth[model] += 2*seen[model] + 1
				seen[model]++
			}
		}
	}
	for i, record := range s.records {
		games := float64(record.Games())
		breadth[i] = games * games / breadth[i]
	}
	return breadth
}

// scatter sums, over clusters, the outer product of the models' residuals, scaled by G ÷ (G − 1) for G clusters.
func (c *clusters) scatter(s *solver) blas64.Symmetric {
	sum, scale := newSymmetric(s.models), float64(c.count())/float64(c.count()-1)
	residuals, seenIn := make([]float64, s.models), make([]int, s.models)
	var present []int32
	for i := range c.count() {
		present = present[:0]
		for _, cell := range c.at(i) {
			e := s.edges[cell>>2]
			for _, model := range [...]int32{e.a, e.b} {
				if seenIn[model] != i+1 {
					seenIn[model], residuals[model], present = i+1, 0, append(present, model)
				}
			}
			residual := Outcome(cell&3).Score() - s.chances[cell>>2]
			residuals[e.a] += residual
			residuals[e.b] -= residual
		}
		slices.Sort(present)
		for k, a := range present {
			for _, b := range present[k:] {
				sum.Data[int(a)*sum.N+int(b)] += scale * residuals[a] * residuals[b]
			}
		}
	}
	return sum
}

// verdictScatter is scatter with each verdict as its own cluster.
func (s *solution) verdictScatter() blas64.Symmetric {
	squares := make([]float64, len(s.pairs))
	for r, pair := range s.pairs {
		p := s.solver.chances[r]
		squares[r] = float64(pair.Wins)*(1-p)*(1-p) + float64(pair.Ties)*(0.5-p)*(0.5-p) + float64(pair.Losses)*p*p
	}
	sum := newSymmetric(len(s.models))
	s.solver.information(sum, squares)
	return sum
}

// sandwichVariances is the diagonal of the robust covariance (Liang and Zeger 1986), in Elo², given the
// covariance from the information matrix.
func sandwichVariances(covariance *mat.SymDense, scatter blas64.Symmetric) []float64 {
	bread, n := mat.DenseCopyOf(covariance), scatter.N
	// Gonum multiplies general matrices several times faster than symmetric ones.
	var product mat.Dense
	product.Mul(bread, mat.DenseCopyOf(mat.NewSymDense(n, scatter.Data)))
	variances := make([]float64, n)
	for i := range variances {
		variances[i] = max(0, floats.Dot(product.RawRowView(i), bread.RawRowView(i))/(Scale*Scale))
	}
	return variances
}

// widening is the root mean square, over models, of the ratio of question-level to verdict-level standard errors.
// They are taken from the mean, since an anchor's noise would be in all of them.
func (s *solution) widening(questions *clusters) float64 {
	field := field{records: s.records}
	field.chooseBasis(NoAnchor)
	covariance := centred(s.solver.matrix, len(s.models), field.basis)
	byQuestion, byVerdict := sandwichVariances(covariance, questions.scatter(s.solver)), sandwichVariances(covariance, s.verdictScatter())
	var sum, count float64
	for _, i := range field.basis {
		if byVerdict[i] > 1e-9*covariance.At(i, i) {
			sum += byQuestion[i] / byVerdict[i]
			count++
		}
	}
	if count == 0 {
		return 1
	}
	return math.Sqrt(sum / count)
}

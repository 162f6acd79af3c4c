package rating

import (
	"math"
	"math/rand/v2"
	"slices"
	"sort"

	"gonum.org/v1/gonum/floats"
)

// world describes simulated verdicts.
type world struct {
	models, verdicts, questions int
	// spread is the standard deviation of the true Elo, and skew that of the log of a model's popularity.
	spread, skew float64
	// noise is the standard deviation of a model's Elo from question to question.
	noise float64
}

func (w world) simulate(seed uint64) []Verdict {
	random := rand.New(rand.NewPCG(seed, 1))
	normals := func(n int, deviation float64) []float64 {
		values := make([]float64, n)
		for i := range values {
			values[i] = deviation * random.NormFloat64()
		}
		return values
	}
	elo, popularity, noise := normals(w.models, w.spread), normals(w.models, w.skew), normals(w.models*(w.questions+1), w.noise)
	for i := range popularity {
		popularity[i] = math.Exp(popularity[i])
	}
	// Model 0, the usual anchor, is the most popular.
	slices.Sort(popularity)
	slices.Reverse(popularity)
	floats.CumSum(popularity, popularity)
	pick := func() int { return sort.SearchFloat64s(popularity, random.Float64()*popularity[w.models-1]) }

	verdicts := make([]Verdict, 0, w.verdicts)
	for len(verdicts) < w.verdicts {
		a, b, question := pick(), pick(), NoQuestion
		if a == b {
			continue
		}
		if w.questions > 0 {
			question = 1 + random.IntN(w.questions)
		}
		p := WinChance(elo[a] - elo[b] + noise[question*w.models+a] - noise[question*w.models+b])
		v := Verdict{A: uint16(a), B: uint16(b), Question: uint32(question)}
		if u := random.Float64(); math.Abs(u-p) < 0.15*min(p, 1-p) {
			v.Outcome = Tie
		} else if u < p {
			v.Outcome = Win
		}
		verdicts = append(verdicts, v)
	}
	return verdicts
}

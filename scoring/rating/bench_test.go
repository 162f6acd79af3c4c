package rating

import (
	"fmt"
	"math"
	"testing"
)

func BenchmarkRate(b *testing.B) {
	for _, c := range []struct {
		name string
		world
		unit Unit
	}{
		{"benchmark", world{models: 36, verdicts: 10_800, questions: 30, spread: 150}, ByVerdict},
		{"by question", world{models: 36, verdicts: 10_800, questions: 30, spread: 150, noise: 200}, ByQuestion},
		{"arena", world{models: 200, verdicts: 2_000_000, questions: 100_000, spread: 150, skew: 1}, ByVerdict},
		{"sparse", world{models: 60, verdicts: 3_000, spread: 150, skew: 0.5}, ByVerdict},
		{"long tail", world{models: 200, verdicts: 30_000, spread: 150, skew: 1.5}, ByVerdict},
		{"2000 models", world{models: 2000, verdicts: 600_000, questions: 30, spread: 150}, ByVerdict},
		{"2000 long tail", world{models: 2000, verdicts: 300_000, spread: 150, skew: 1.5}, ByVerdict},
	} {
		b.Run(c.name, func(b *testing.B) {
			verdicts := c.simulate(1)
			for b.Loop() {
				_, err := Rate(b.Context(), verdicts, Options{Resamples: DefaultResamples, Unit: c.unit})
				must(b, err)
			}
		})
	}
}

func BenchmarkEstimateWith(b *testing.B) {
	for _, w := range []world{{models: 36, verdicts: 10_800, spread: 150}, {models: 200, verdicts: 2_000_000, spread: 150, skew: 1}} {
		b.Run(fmt.Sprint(w.verdicts), func(b *testing.B) {
			verdicts, lengths := w.simulate(1), make([]float64, w.verdicts)
			for i := range lengths {
				lengths[i] = math.Sin(float64(i))
			}
			for b.Loop() {
				_, err := EstimateWith(verdicts, 0, lengths)
				must(b, err)
			}
		})
	}
}

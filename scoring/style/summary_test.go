package style

import (
	"math"
	"slices"
	"testing"
)

func vectors(id string, values ...float64) []Vector {
	all := make([]Vector, len(values))
	for i, value := range values {
		all[i][Index(id)] = value
	}
	return all
}

func TestSummarize(t *testing.T) {
	margin := 1.96 * math.Sqrt(14.0/3) / 2 // the variance of 0, 1, 2, 5 is 14/3
	for _, c := range []struct {
		id     string
		values []float64
		want   Estimate
	}{
		{"words", []float64{0, 1, 2, 5}, Estimate{2, 2 - margin, 2 + margin}},
		{"words", []float64{7}, Estimate{7, 7, 7}},
		{"words", nil, Estimate{}},
		{"avg_sentence_length", []float64{0, 9, 11}, Estimate{10, 8.04, 11.96}}, // no sentences, no length
	} {
		got := Summarize(vectors(c.id, c.values...))[Index(c.id)]
		if !(math.Abs(got.Mean-c.want.Mean)+math.Abs(got.Lower-c.want.Lower)+math.Abs(got.Upper-c.want.Upper) < 1e-12) {
			t.Errorf("%s of %v = %v, want %v", c.id, c.values, got, c.want)
		}
	}
}

func TestMeanIgnoresOrder(t *testing.T) {
	responses := vectors("avg_sentence_length", 0.1, 0.2, 0.3)
	forward := Mean(responses)
	slices.Reverse(responses)
	if backward := Mean(responses); backward != forward {
		t.Errorf("mean = %v, but %v in reverse", forward, backward)
	}
}

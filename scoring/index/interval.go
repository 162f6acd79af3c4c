package index

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/pbench-site/pbench-site/scoring/rating"
)

// sharpShare is the share of the field's root mean square width below which a model's intervals count as sharp.
const sharpShare = 0.75

// sharplyRated marks the models whose Elo intervals are much narrower than the field's. Their rank is uncertain
// mostly because the other models' ratings are. Moving one model at a time would miss that.
func sharplyRated(parts []part) []bool {
	models := len(parts[0].places)
	widths := make([]float64, models)
	for _, p := range parts {
		for i, place := range p.places {
			widths[i] += p.Rated[place].Upper - p.Rated[place].Lower
		}
	}
	usual, sharp := floats.Norm(widths, 2)/math.Sqrt(float64(models)), make([]bool, models)
	for i, width := range widths {
		sharp[i] = width < sharpShare*usual
	}
	return sharp
}

// movedScore is the score of the i-th model with its ratings at the bounds that lower (-1) or raise (+1) it.
func movedScore(parts []part, i int, direction float64) float64 {
	z := meanZ(parts, func(p part) []float64 {
		place, elo := p.places[i], slices.Clone(p.elo)
		if elo[place] = p.Rated[place].Lower; direction*p.weight > 0 {
			elo[place] = p.Rated[place].Upper
		}
		return elo
	})
	own := rating.Round(z[i])
	below := floats.Count(func(other float64) bool { return rating.Round(other) < own }, z)
	return Percentile(below, floats.Count(func(other float64) bool { return rating.Round(other) == own }, z), len(z))
}

// jointScores has a row for each scored model, and in it the model's score in each resample.
func jointScores(parts []part) *mat.Dense {
	resamples := math.MaxInt
	for _, p := range parts {
		resamples = min(resamples, p.Draws.RawMatrix().Rows)
	}
	scores := mat.NewDense(len(parts[0].places), resamples, nil)
	for resample := range resamples {
		scores.SetCol(resample, Percentiles(meanZ(parts, func(p part) []float64 { return p.Draws.RawRowView(resample) })))
	}
	return scores
}

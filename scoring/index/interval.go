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

// sharplyRated marks the models whose Elo intervals are much narrower than the field's. Their rank is in doubt
// mostly because the others' ratings are, which moving one model at a time cannot show.
func sharplyRated(parts []part, models int) []bool {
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
	z := make([]float64, len(parts[0].places))
	for _, p := range parts {
		place, elo := p.places[i], slices.Clone(p.elo)
		if elo[place] = p.Rated[place].Lower; direction*p.weight > 0 {
			elo[place] = p.Rated[place].Upper
		}
		p.addTo(z, elo)
	}
	below, equal, own := 0, 0, rating.Round(z[i])
	for _, other := range z {
		if other = rating.Round(other); other < own {
			below++
		} else if other == own {
			equal++
		}
	}
	return percentile(below, equal, len(z))
}

// jointScores has a row for each scored model, and in it the model's score in each resample.
func jointScores(parts []part, models int) *mat.Dense {
	resamples := math.MaxInt
	for _, p := range parts {
		resamples = min(resamples, p.Draws.RawMatrix().Rows)
	}
	scores, z := mat.NewDense(models, resamples, nil), make([]float64, models)
	for resample := range resamples {
		clear(z)
		for _, p := range parts {
			p.addTo(z, p.Draws.RawRowView(resample))
		}
		scores.SetCol(resample, Percentiles(z))
	}
	return scores
}

package cluster

import (
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
)

// Component is a principal component of centred, unscaled columns, as R's prcomp gives it.
type Component struct {
	// Explained is its share of the variance, from 0 to 1.
	Explained float64
	// Loadings has a weight for each column. The largest is positive, which fixes the sign.
	Loadings []float64
	// Scores has a coordinate for each row.
	Scores []float64
}

// negligible is a size that only rounding error gives to a variance of z-scores, or to a difference of two loadings.
const negligible = 1e-12

// Components returns the first two principal components. One along which the rows do not vary is all zeros.
func Components(rows [][]float64) ([2]Component, error) {
	var components [2]Component
	if len(rows) < 2 || len(rows[0]) == 0 {
		return components, errors.New("principal components need two rows and a column")
	}
	table := mat.NewDense(len(rows), len(rows[0]), slices.Concat(rows...))
	var pc stat.PC
	if !pc.PrincipalComponents(table, nil) {
		return components, errors.New("principal components did not converge")
	}
	var vectors mat.Dense
	pc.VectorsTo(&vectors)
	variances := pc.VarsTo(nil)
	for i := range components {
		c := Component{Loadings: make([]float64, len(rows[0])), Scores: make([]float64, len(rows))}
		if i < len(variances) && variances[i] > negligible {
			c.Explained = variances[i] / floats.Sum(variances)
			orient(mat.Col(c.Loadings, i, &vectors))
			for row := range rows {
				c.Scores[row] = floats.Dot(rows[row], c.Loadings)
			}
			floats.AddConst(-stat.Mean(c.Scores, nil), c.Scores)
		}
		components[i] = c
	}
	return components, nil
}

// orient makes the largest loading positive: the first of them, where several are equal but for rounding.
func orient(loadings []float64) {
	largest := 0.0
	for _, loading := range loadings {
		if math.Abs(loading) > math.Abs(largest)+negligible {
			largest = loading
		}
	}
	if largest < 0 {
		floats.Scale(-1, loadings)
	}
}

package rating

import (
	"context"
	"math"
)

// Margin says how well a model's distance from the anchor, or from the mean, is known.
type Margin struct {
	Model int
	Elo   float64
	// Margin is half the width of the 95% interval on new questions. The anchor's is 0.
	Margin float64
	// Floor is what would be left of Margin after endless verdicts on the same questions. With k times the verdicts,
	// the margin is about √(Floor² + (Margin² − Floor²) ÷ k).
	Floor       float64
	Provisional bool
}

// Margins gives nearly the margins of [Rate] at the cost of one fit, with sandwich variances in place of resampling.
// It lists the rated models in rising order. The anchor is a model's number, or NoAnchor.
func Margins(ctx context.Context, verdicts []Verdict, anchor int) ([]Margin, error) {
	s, err := solvePairs(ctx, Count(verdicts), anchor)
	if err != nil || len(s.models) == 0 {
		return nil, err
	}
	fit := s.fit()
	r := &Ratings{Rated: s.ratings(fit)}
	if r.questions, err = newQuestionNoise(ctx, s, verdicts); err != nil {
		return nil, err
	}
	variances, err := s.verdictVariances(ctx, fit.Covariance)
	if err != nil {
		return nil, err
	}
	margins := make([]Margin, len(s.models))
	for i, byVerdict := range variances {
		x := r.Rated[i]
		if x.Provisional {
			byVerdict = x.StandardError * x.StandardError
		}
		m := Margin{Model: x.Model, Elo: x.Elo, Margin: Z95 * math.Sqrt(byVerdict), Provisional: x.Provisional}
		if r.questions != nil && i != s.origin() {
			m.Margin = Z95 * r.errorOnNewQuestions(i, s.origin(), byVerdict)
			m.Floor = m.Margin * r.questions.floor(i, s.origin(), m.Margin/Z95, byVerdict)
		}
		margins[i] = m
	}
	return margins, nil
}

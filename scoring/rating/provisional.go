package rating

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"
)

// A rating is provisional if it falls short of any of these.
const (
	// MinVerdicts is the fewest verdicts of the model.
	MinVerdicts = 30
	// MinUnusual is the fewest of them that differ from its commonest outcome. Resampling sees only their scatter.
	MinUnusual = 5
	// MaxStandardError is the largest standard error, in Elo, before any widening for questions.
	MaxStandardError = 60
	// MinQuestions is the fewest questions, in effect, of the model and the anchor, when questions are resampled.
	MinQuestions = 10
)

// estimate is a solution with what is needed to say how sure it is.
type estimate struct {
	Options
	*solution
	*Fit
	// inflation is how many times larger each model's standard error is than the information matrix says.
	inflation []float64
	// questions and breadth are nil unless questions are resampled.
	questions *clusters
	breadth   []float64
}

// allowFor widens the covariance for what verdicts on one question have in common. The widening was measured on the
// field as a whole, so a model whose verdicts crowd into few questions is widened more, by as much as that could need.
func (e *estimate) allowFor(questions *clusters, widening float64) {
	e.questions, e.breadth = questions, questions.breadth(e.solution)
	crowding := make([]float64, len(e.models))
	for i, record := range e.records {
		crowding[i] = float64(record.Games()) / e.breadth[i]
	}
	usual, least := Quantile(slices.Clone(crowding), 0.5), 1.0
	if e.anchor != NoAnchor && e.narrow(e.anchor) {
		least = max(1, crowding[e.anchor]/usual)
	}
	for i := range e.inflation {
		excess := least
		if e.narrow(i) {
			excess = max(least, crowding[i]/usual)
		}
		e.inflation[i] = max(1, widening) * math.Sqrt(excess)
		for j := range i + 1 {
			e.Covariance.SetSym(i, j, e.Covariance.At(i, j)*e.inflation[i]*e.inflation[j])
		}
	}
}

// narrow reports whether questions are resampled, and the model at a place has too few.
func (e *estimate) narrow(place int) bool {
	return e.questions != nil && e.breadth[place] < MinQuestions
}

// stretch is the factor on a model's resampled errors. Resampling G questions sees only (G − 1) ÷ G of their
// variance, and takes it as known where Student's t would not (Hesterberg 2015).
func (e *estimate) stretch(place int) float64 {
	if e.questions == nil {
		return 1
	}
	g := e.breadth[place]
	return math.Sqrt(g/(g-1)) * studentRatio(Z95, g)
}

// tailCorrection mends a critical value for questions: stretch is right at 1.96, and Student's t is wider further out.
func (e *estimate) tailCorrection() func(critical float64) float64 {
	if e.questions == nil {
		return func(critical float64) float64 { return critical }
	}
	g := max(MinQuestions, Quantile(slices.Clone(e.breadth), 0.5))
	return func(critical float64) float64 { return critical * studentRatio(critical, g) / studentRatio(Z95, g) }
}

// studentRatio is how many times further out than z Student's t leaves the same tail, for a mean of g values.
func studentRatio(z, g float64) float64 {
	return -distuv.StudentsT{Sigma: 1, Nu: g - 1}.Quantile(distuv.UnitNormal.CDF(-z)) / z
}

// provisional reports whether resampling would understate the doubt in a model's rating.
func (e *estimate) provisional(place int) bool {
	record := e.records[place]
	return record.Games() < MinVerdicts ||
		record.Games()-max(record.Wins, record.Ties, record.Losses) < MinUnusual ||
		e.StandardError(place) > MaxStandardError*e.inflation[place] ||
		e.narrow(place) || e.anchor != NoAnchor && e.narrow(e.anchor)
}

// ratings gives every model its standard-error interval.
func (e *estimate) ratings() []Rating {
	ratings := make([]Rating, len(e.models))
	for i, elo := range e.Elo {
		standardError := e.StandardError(i)
		ratings[i] = Rating{
			Model: e.models[i], Elo: elo, Lower: elo - Z95*standardError, Upper: elo + Z95*standardError,
			StandardError: standardError, Comparisons: e.records[i].Games(), Provisional: e.provisional(i),
		}
	}
	return ratings
}

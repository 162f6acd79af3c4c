package results

import (
	"cmp"
	"math"
	"slices"

	"github.com/pbench-site/pbench-site/generator/locale"
	"github.com/pbench-site/pbench-site/scoring/rating"
)

// Trait holds the ratings on one trait.
type Trait struct {
	ID string `json:"id" check:"given"`
	Description
	Verdicts  int       `json:"verdicts"`
	Ties      int       `json:"ties"`
	Questions int       `json:"questions"`
	Ratings   []Rating  `json:"ratings"`
	Unrated   []Unrated `json:"unrated"`
	// Freedom is the degrees of freedom behind a typical error on new questions, or 0 for no limit.
	Freedom float64 `json:"freedom,omitzero"`
	// QuestionsUnknown marks a file that does not say how much the choice of questions matters. Its intervals, gaps and
	// ranks then speak only of the questions that were asked.
	QuestionsUnknown bool `json:"questions_unknown,omitzero"`
	// Untested is the reason that none of the trait's gaps is tested, if there is one.
	Untested Doubt `json:"untested,omitempty"`
	// Pairs is left out above MaxPairedModels.
	Pairs *Pairs `json:"pairs,omitempty"`
}

func (t *Trait) elos() (elos []float64) {
	for _, r := range t.Ratings {
		elos = append(elos, r.Elo)
	}
	return elos
}

// Rating is one model's Elo on one trait. Lower and Upper are its 95% interval on the questions that were asked.
type Rating struct {
	Model       string  `json:"model" check:"new_model"`
	Elo         float64 `json:"elo"`
	Lower       float64 `json:"lower"`
	Upper       float64 `json:"upper"`
	Percentile  float64 `json:"percentile"`
	Comparisons int     `json:"comparisons"`
	Provisional bool    `json:"provisional"`
	// StandardError is that of the distance from the anchor, or from the mean, in Elo.
	StandardError float64 `json:"standard_error"`
	// Z is the Elo's z-score among the models rated on the trait.
	Z float64 `json:"z"`
	// Rank 1 shows the trait most. RankFrom and RankTo leave out a place for each model that is really ahead or behind.
	Rank     int `json:"rank"`
	RankFrom int `json:"rank_from"`
	RankTo   int `json:"rank_to"`
	// QuestionLower and QuestionUpper are the 95% interval on new questions, which holds Lower and Upper.
	QuestionLower float64 `json:"question_lower"`
	QuestionUpper float64 `json:"question_upper"`
	// Freedom is the degrees of freedom behind that interval, or 0 for no limit.
	Freedom float64 `json:"freedom,omitzero"`
}

// Unrated is a model that has verdicts on a trait but no rating.
type Unrated struct {
	Model  string `json:"model" check:"new_model"`
	Reason string `json:"reason" check:"unrated"`
}

// The reasons why a model is unrated.
const (
	NotConnected = string(rating.NotConnected)
	NoAnchor     = string(rating.AnchorAbsent)
)

// MaxPairedModels bounds the matrices, which grow with the square of the field.
const MaxPairedModels = 200

// Pairs compares each two of a trait's Ratings. Each list is the upper triangle, row by row: see PairAt.
type Pairs struct {
	// Wins and Losses are those of the higher-rated model.
	Wins   []int `json:"wins"`
	Ties   []int `json:"ties"`
	Losses []int `json:"losses"`
	// StandardError is that of the difference in Elo, on new questions. A gap ± 1.96 of them is its 95% interval.
	StandardError []float64 `json:"standard_error"`
	// Critical is how many standard errors a gap must span to allow for all the pairs on the trait. To be real, it must
	// also allow for Method.Tests.
	Critical float64 `json:"critical"`
}

// PairAt is the place in Pairs of ratings i < j, out of n.
func PairAt(i, j, n int) int { return i*(2*n-i-1)/2 + j - i - 1 }

// Index holds the scores on one index.
type Index struct {
	ID string `json:"id" check:"given"`
	Description
	Members  []Member   `json:"members"`
	Scores   []Score    `json:"scores"`
	Unscored []Unscored `json:"unscored,omitempty"`
}

// Member is a trait's part in an index.
type Member struct {
	Trait    string `json:"trait" check:"trait"`
	Reversed bool   `json:"reversed,omitzero"`
}

// Score is one model's percentile on an index, from 1 to 100.
type Score struct {
	Model      string  `json:"model" check:"new_model"`
	Z          float64 `json:"z"`
	Score      float64 `json:"score"`
	Lower      float64 `json:"lower"`
	Upper      float64 `json:"upper"`
	JointLower float64 `json:"joint_lower"`
	JointUpper float64 `json:"joint_upper"`
	// QuestionLower and QuestionUpper are the interval on new questions, which holds Lower and Upper.
	QuestionLower float64 `json:"question_lower"`
	QuestionUpper float64 `json:"question_upper"`
	// Provisional is true if any member rating is.
	Provisional bool `json:"provisional,omitzero"`
}

// Unscored is a model that lacks a rating on some of an index's traits.
type Unscored struct {
	Model   string   `json:"model" check:"new_model"`
	Missing []string `json:"missing" check:"trait"`
}

// Feature holds each model's average of one communication feature.
type Feature struct {
	ID string `json:"id" check:"given"`
	// Group is length, structure, punctuation, emphasis or patterns.
	Group string `json:"group"`
	// Share is true where the values are a share of responses, from 0 to 1.
	Share bool `json:"share,omitzero"`
	// Pattern is set if the site defined the feature.
	Pattern *Pattern `json:"pattern,omitempty"`
	Values  []Value  `json:"values"`
}

// Pattern is what a site's own feature is called, and what it counts: some phrases, a regular expression,
// or a judge's yes to an ask.
type Pattern struct {
	Description
	Phrases []string `json:"phrases,omitempty"`
	Regex   string   `json:"regex,omitempty"`
	Ask     string   `json:"ask,omitempty"`
	// Confirmed is what the reference votes make of the judges' answers to the ask.
	Confirmed []Confirmation `json:"confirmed,omitempty"`
}

// Judged reports whether the values rest on a judge's answers, and not on a count.
func (f *Feature) Judged() bool { return f.Pattern != nil && f.Pattern.Ask != "" }

// Means lists the models' averages, from highest to lowest.
func (f *Feature) Means() []float64 {
	means := make([]float64, len(f.Values))
	for i, value := range f.Values {
		means[i] = value.Mean
	}
	return means
}

// Format gives the values about three significant digits, and shares as whole percentages.
func (f *Feature) Format() locale.Format {
	if f.Share {
		return RoughShare
	}
	return placesFor(cmp.Or(f.Values[0].Mean, 1), false)
}

// Median is what is typical of the models other than one: the average of the one in their middle. A model alone gets NaN.
func (f *Feature) Median(except string) float64 {
	means := f.Means()
	if own := slices.IndexFunc(f.Values, func(v Value) bool { return v.Model == except }); own >= 0 {
		means = slices.Delete(means, own, own+1)
	}
	if len(means) == 0 {
		return math.NaN()
	}
	return rating.Quantile(means, 0.5)
}

// Value is a mean over questions, with its 95% interval.
type Value struct {
	Model string  `json:"model" check:"new_model"`
	Mean  float64 `json:"mean"`
	Lower float64 `json:"lower"`
	Upper float64 `json:"upper"`
	// Z is the mean's z-score among the models.
	Z           float64 `json:"z"`
	Questions   int     `json:"questions"`
	Provisional bool    `json:"provisional,omitzero"`
	// Unanswered counts the model's responses for which an ask has no answer. They are not in the mean.
	Unanswered int `json:"unanswered,omitzero"`
	// Skewed says that the value is provisional because it owes its place in the field to one question's response.
	Skewed bool `json:"skewed,omitzero"`
	// PerThousandWords and Share are there for the features that count something.
	PerThousandWords *Rate `json:"per_1000_words,omitempty"`
	Share            *Rate `json:"share,omitempty"`
}

// FewModels reports whether the field is too small for a percentile, a z-score or a median model to say anything.
// Of two models, one would always be at 1 and the other at 100.
func (r *Results) FewModels() bool { return len(r.Models) < 5 }

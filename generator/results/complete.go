package results

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"gonum.org/v1/gonum/stat"
)

// ReadableName makes a name for a trait or index that has only an id: depth_of_insight is "Depth of insight".
func ReadableName(id string) string {
	first, size := utf8.DecodeRuneInString(id)
	return string(unicode.ToTitle(first)) + strings.ReplaceAll(id[size:], "_", " ")
}

// complete works out what a file with only the fixed fields leaves out. It changes nothing in a full one.
func (r *Results) complete() {
	r.Method.Unit = cmp.Or(r.Method.Unit, "verdict")
	verdicts := 0
	for i := range r.Traits {
		r.Traits[i].complete()
		verdicts += r.Traits[i].Verdicts
	}
	r.Counts.Verdicts = cmp.Or(r.Counts.Verdicts, verdicts)
	for i := range r.Indices {
		r.Indices[i].complete()
	}
	for i := range r.Features {
		r.Features[i].complete()
	}
	r.completeModels()
	for _, sample := range r.Samples {
		slices.SortFunc(sample.Responses, func(a, b SampleResponse) int { return cmp.Compare(a.Model, b.Model) })
	}
}

func (t *Trait) complete() {
	t.Name = cmp.Or(t.Name, ReadableName(t.ID))
	slices.SortStableFunc(t.Ratings, func(a, b Rating) int { return cmp.Compare(b.Elo, a.Elo) })
	fillZ(t.Ratings, func(r *Rating) (float64, *float64) { return r.Elo, &r.Z })
	comparisons := 0
	for i := range t.Ratings {
		comparisons += t.Ratings[i].Comparisons
		if t.Ratings[i].Rank == 0 || t.Ratings[i].RankFrom == 0 || t.Ratings[i].RankTo == 0 {
			t.rankByIntervals(&t.Ratings[i])
		}
	}
	t.Verdicts = cmp.Or(t.Verdicts, comparisons/2)
}

// rankByIntervals takes a gap as real only where two intervals lie apart: all that can be said without the resamples.
func (t *Trait) rankByIntervals(r *Rating) {
	r.Rank, r.RankFrom, r.RankTo = 1, 1, len(t.Ratings)
	for _, other := range t.Ratings {
		if other.Elo > r.Elo {
			r.Rank++
			if other.Lower > r.Upper {
				r.RankFrom++
			}
		} else if other.Elo < r.Elo && other.Upper < r.Lower {
			r.RankTo--
		}
	}
	if r.Lower == 0 && r.Upper == 0 {
		r.Lower, r.Upper, r.RankFrom, r.RankTo = r.Elo, r.Elo, 1, len(t.Ratings)
	}
	r.StandardError = cmp.Or(r.StandardError, Round((r.Upper-r.Lower)/(2*1.96)))
	if n := len(t.Ratings); r.Percentile == 0 {
		r.Percentile = 50.5
		if n > 1 {
			r.Percentile = Round(1 + 99*float64(n-r.Rank)/float64(n-1))
		}
	}
}

func (index *Index) complete() {
	index.Name = cmp.Or(index.Name, ReadableName(index.ID))
	slices.SortStableFunc(index.Scores, func(a, b Score) int { return cmp.Compare(b.Score, a.Score) })
	for i := range index.Scores {
		s := &index.Scores[i]
		s.Lower, s.Upper = cmp.Or(s.Lower, s.Score), cmp.Or(s.Upper, s.Score)
		s.JointLower, s.JointUpper = cmp.Or(s.JointLower, s.Lower), cmp.Or(s.JointUpper, s.Upper)
	}
}

func (f *Feature) complete() {
	slices.SortStableFunc(f.Values, func(a, b Value) int { return cmp.Compare(b.Mean, a.Mean) })
	fillZ(f.Values, func(v *Value) (float64, *float64) { return v.Mean, &v.Z })
}

// fillZ gives z-scores to a list that has none.
func fillZ[T any](list []T, fields func(*T) (value float64, z *float64)) {
	values := make([]float64, len(list))
	for i := range list {
		var z *float64
		if values[i], z = fields(&list[i]); *z != 0 {
			return
		}
	}
	if len(values) == 0 || slices.Min(values) == slices.Max(values) {
		return
	}
	mean, deviation := stat.PopMeanStdDev(values, nil)
	for i := range list {
		value, z := fields(&list[i])
		*z = Round((value - mean) / deviation)
	}
}

// completeModels lists every model that an estimate names.
func (r *Results) completeModels() {
	verdicts := map[string]int{}
	for _, trait := range r.Traits {
		for _, rating := range trait.Ratings {
			verdicts[rating.Model] += rating.Comparisons
		}
		for _, unrated := range trait.Unrated {
			verdicts[unrated.Model] += 0
		}
	}
	for _, index := range r.Indices {
		for _, score := range index.Scores {
			verdicts[score.Model] += 0
		}
		for _, unscored := range index.Unscored {
			verdicts[unscored.Model] += 0
		}
	}
	for _, feature := range r.Features {
		for _, value := range feature.Values {
			verdicts[value.Model] += 0
		}
	}
	for i, model := range r.Models {
		r.Models[i].Name = cmp.Or(model.Name, model.ID)
		delete(verdicts, model.ID)
	}
	for id, n := range verdicts {
		r.Models = append(r.Models, Model{ID: id, Name: id, Verdicts: n})
	}
	slices.SortFunc(r.Models, func(a, b Model) int { return cmp.Compare(a.ID, b.ID) })
}

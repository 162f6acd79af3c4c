package results

import (
	"cmp"
	"slices"
)

// Summary says in a few findings what a model is like.
func (c *Claims) Summary(model string) (found []Finding) {
	if others := len(c.Models) - 1; others > 0 {
		found = append(found, Claim("report.measured").About("name", OfModel, model).Counting("count", others))
	}
	if len(c.Rankings) == 1 {
		if k, r := c.Rankings[0], c.Rankings[0].Rating(model); r != nil {
			rated := Claim("report.rated").With("elo", Points, r.Elo).Counting("rank", r.Rank).With("range", Points, float64(r.RankFrom), float64(r.RankTo))
			found = append(found, k.qualify(rated, model))
		}
	} else {
		more, less := c.Standouts(model)
		found = append(found, c.extremes(model), c.standouts("report.above", model, more), c.standouts("report.below", model, less))
	}
	if words := Lookup(c.Features, "words"); words != nil {
		if own := Lookup(words.Values, model); own != nil && !own.Provisional && len(words.Values) > 1 {
			found = append(found, Claim("report.length").With("words", Points, own.Mean).With("median", Points, words.Median()))
		}
	}
	if hallmark, ok := c.Signature(model).Hallmark(); ok {
		found = append(found, hallmark.Claim(model))
	}
	return slices.DeleteFunc(found, func(f Finding) bool { return f.Kind == "" })
}

// extremes names a model's highest index and its lowest, if their intervals lie apart.
func (c *Claims) extremes(model string) Finding {
	type scored struct {
		index string
		Score
	}
	var all []scored
	for _, x := range c.Indices {
		if score := Lookup(x.Scores, model); score != nil {
			all = append(all, scored{x.ID, *score})
		}
	}
	if len(all) < 2 {
		return Finding{}
	}
	byScore := func(a, b scored) int { return cmp.Compare(a.Score.Score, b.Score.Score) }
	high, low := slices.MaxFunc(all, byScore), slices.MinFunc(all, byScore)
	if high.QuestionLower <= low.QuestionUpper {
		return Finding{}
	}
	return Claim("report.extremes").About("high", OfIndex, high.index).With("most", Points, high.Score.Score).
		About("low", OfIndex, low.index).With("least", Points, low.Score.Score).But(high.Provisional || low.Provisional, "finding.provisional")
}

func (c *Claims) standouts(kind, model string, standouts []Standout) (f Finding) {
	for _, s := range standouts {
		f.Kind = kind
		f = c.Ranking(s.Trait).qualify(f.About("traits", OfTrait, s.Trait), model)
	}
	return f
}

package analysis

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/pbench-site/pbench-site/generator/dataset"
	"github.com/pbench-site/pbench-site/generator/results"
	"github.com/pbench-site/pbench-site/scoring/audit"
	"github.com/pbench-site/pbench-site/scoring/rating"
)

// addReliability audits the rated traits, and sets the Reliability and the Mixes of the results.
func addReliability(ctx context.Context, d *dataset.Dataset, rated []*ratedTrait, r *results.Results) error {
	if len(rated) == 0 {
		return nil
	}
	panel := audit.Panel{Judges: auditedJudges(d), Failures: len(d.Failures), Counts: styleCounts(d)}
	traits, controls, err := controlStyle(ctx, d, rated, panel.Counts)
	if err != nil {
		return err
	}
	audited := &results.Reliability{Questions: questionAudit(d, traits, r.Traits), ReferencePeople: d.Site.ReferencePeople}
	audited.Correlations, audited.Indices = validity(r)
	if audited.Panel, audited.Judges, err = audit.Judges(ctx, traits, panel); err != nil {
		return fmt.Errorf("auditing the judges: %w", err)
	}
	for i, widening := range audit.Widenings(traits) {
		t := results.TraitAudit{
			Trait: rated[i].id, Coverage: coverage(rated[i].Ratings), Widening: widening,
			Length: controls[i], Precision: precision(&r.Traits[i], rated[i].Rated, float64(d.Site.Bootstrap.TargetMargin)),
		}
		if votes := d.Reference[t.Trait]; votes != nil {
			audited.Reference = append(audited.Reference, traits[i].References(votes, panel)...)
			if t.Ordering, err = traits[i].Ordering(ctx, votes); err != nil {
				return err
			}
		}
		audited.Traits, r.Mixes = append(audited.Traits, t), append(r.Mixes, traits[i].Mixes(audited.Judges)...)
	}
	slices.SortStableFunc(r.Mixes, func(a, b results.Mix) int {
		return cmp.Or(cmp.Compare(a.Model, b.Model), cmp.Compare(a.Judge, b.Judge))
	})
	r.Reliability, err = results.Published(audited)
	return err
}

func coverage(ratings *rating.Ratings) results.Coverage {
	var counts []float64
	for _, n := range audit.Games(ratings.Pairs) {
		counts = append(counts, float64(n))
	}
	n := len(counts)
	covered := results.Coverage{
		Models: n, Unrated: len(ratings.Unrated), Pairs: len(ratings.Pairs), PossiblePairs: n * (n - 1) / 2,
		Fewest: int(slices.Min(counts)), Median: int(rating.Quantile(counts, 0.5)), Most: int(slices.Max(counts)),
	}
	for _, x := range ratings.Rated {
		if x.Provisional {
			covered.Provisional++
		}
	}
	return covered
}

var roundMargins = []float64{200, 100, 75, 50, 40, 30, 25, 20, 15, 10, 5, 3, 2, 1}

func precision(t *results.Trait, rated []rating.Rating, target float64) (precise results.Precision) {
	const plans = 3
	var margins, floors []float64
	for _, x := range rated {
		if x.QuestionLower < x.QuestionUpper { // The anchor has no interval.
			margins, floors = append(margins, x.Margin()), append(floors, x.Floor)
		}
	}
	if len(margins) == 0 {
		return precise
	}
	precise.Margin, precise.Floor = round(rating.Quantile(margins, 0.5)), round(rating.Quantile(floors, 0.5))
	goals := roundMargins
	if target > 0 {
		goals = []float64{target}
	}
	for _, margin := range goals {
		// A margin that shows as the present one is no goal.
		if margin < math.Round(precise.Margin) && len(precise.Plans) < plans {
			precise.Plans = append(precise.Plans, precise.Plan(t, margin))
		}
	}
	return precise
}

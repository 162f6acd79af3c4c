package analysis

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/pbench-site/pbench-site/generator/leak"
	"github.com/pbench-site/pbench-site/generator/record"
	"github.com/pbench-site/pbench-site/generator/results"
	"github.com/pbench-site/pbench-site/scoring/audit"
	"github.com/pbench-site/pbench-site/scoring/parallel"
	"github.com/pbench-site/pbench-site/scoring/rating"
	"github.com/pbench-site/pbench-site/scoring/style"
)

func estimate(e audit.Estimate) results.Estimate {
	return results.Estimate{
		Value: round(e.Value), Lower: round(e.Lower), Upper: round(e.Upper), Significant: e.Significant, Unsupported: string(e.Unsupported),
	}
}

func estimates(list []audit.Estimate) (made []results.Estimate) {
	for _, e := range list {
		made = append(made, estimate(e))
	}
	return made
}

// reliability audits the rated traits.
func (d *dataset) reliability(ctx context.Context, r *results.Results) (*results.Reliability, error) {
	traits, controls, lengths := make([]*audit.Trait, len(d.traits)), make([]audit.LengthControl, len(d.traits)), d.lengths()
	err := parallel.Each(ctx, len(traits), func(i int) (err error) {
		t := d.traits[i]
		if traits[i], err = audit.NewTrait(t.verdicts, t.ratings); err == nil {
			controls[i], err = traits[i].Length(lengths, d.anchor)
		}
		if err != nil {
			return fmt.Errorf("auditing %s: %w", t.id, err)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	audit.FlagLengths(controls)
	made := &results.Reliability{Questions: d.questionAudit(traits)}
	for i, widening := range audit.Widenings(traits) {
		made.Traits = append(made.Traits, results.TraitAudit{
			Trait: d.traits[i].id, Coverage: coverage(d.traits[i].ratings), Widening: estimate(widening),
			Length: d.lengthControl(controls[i]), Precision: precision(&r.Traits[i], r.Method.Anchor, float64(d.Site.Bootstrap.TargetMargin)),
		})
	}
	made.Correlations, made.Indices = d.validity(r)
	return made, d.auditJudges(ctx, traits, made)
}

// lengths are in words, averaged where a model answered a question more than once.
func (d *dataset) lengths() audit.Lengths {
	words, known := style.Index("words"), map[uint64]float64{}
	key := func(question uint32, model uint16) uint64 { return uint64(question)<<16 | uint64(model) }
	for answers := range runs(d.responses, sameQuestion) {
		if r := answers[0]; r.question != 0 {
			known[key(d.questions.number(r.question), r.model.number)] = meanValues(answers)[words]
		}
	}
	return func(question uint32, model uint16) (float64, bool) {
		length, ok := known[key(question, model)]
		return length, ok
	}
}

func (d *dataset) lengthControl(control audit.LengthControl) results.LengthControl {
	made := results.LengthControl{Effect: estimate(control.Effect), Verdicts: control.Verdicts}
	for _, x := range control.Ratings {
		made.Ratings = append(made.Ratings, results.AdjustedRating{
			Model: d.models[x.Model].id, Elo: round(x.Elo), Lower: round(x.Lower), Upper: round(x.Upper), Change: round(x.Change),
		})
	}
	slices.SortStableFunc(made.Ratings, func(a, b results.AdjustedRating) int { return cmp.Compare(b.Elo, a.Elo) })
	return made
}

func coverage(ratings *rating.Ratings) results.Coverage {
	var counts []float64
	for _, n := range audit.Games(ratings.Pairs) {
		counts = append(counts, float64(n))
	}
	n := len(counts)
	made := results.Coverage{
		Models: n, Unrated: len(ratings.Unrated), Pairs: len(ratings.Pairs), PossiblePairs: n * (n - 1) / 2,
		Fewest: int(slices.Min(counts)), Median: int(rating.Quantile(counts, 0.5)), Most: int(slices.Max(counts)),
	}
	for _, x := range ratings.Rated {
		if x.Provisional {
			made.Provisional++
		}
	}
	return made
}

var roundMargins = []float64{200, 100, 75, 50, 40, 30, 25, 20, 15, 10, 5, 3, 2, 1}

func precision(t *results.Trait, anchor string, target float64) (made results.Precision) {
	const plans = 3
	var margins []float64
	for _, x := range t.Ratings {
		if x.Model != anchor {
			margins = append(margins, (x.Upper-x.Lower)/2)
		}
	}
	if len(margins) == 0 {
		return made
	}
	made.Margin = round(rating.Quantile(margins, 0.5))
	goals := roundMargins
	if target > 0 {
		goals = []float64{target}
	}
	for _, margin := range goals {
		// A margin that shows as the present one is no goal.
		if margin < math.Round(made.Margin) && len(made.Plans) < plans {
			made.Plans = append(made.Plans, made.Plan(t.Verdicts, margin))
		}
	}
	return made
}

func (d *dataset) questionAudit(traits []*audit.Trait) (made results.QuestionAudit) {
	all := audit.Questions(traits)
	if made.Audited = len(all); made.Audited == 0 {
		made.Unsupported = results.TooFewVerdicts
		if !slices.ContainsFunc(d.traits, func(t *trait) bool { return t.questions > 0 }) {
			made.Unsupported = results.TooFewQuestions
		}
	}
	for _, q := range all {
		key := d.questions.keys[q.Question-1]
		listed := results.QuestionQuality{
			Question: d.questionIDs.id(key), Trait: d.traits[q.Trait].id, Public: d.isPublic(key), Verdicts: q.Verdicts,
			TieRate: estimate(q.TieRate), Separation: estimate(q.Separation),
		}
		if q.TieRate.Significant {
			made.MostlyTies++
		}
		if q.Separation.Significant {
			made.Weak++
		}
		made.List = append(made.List, listed)
	}
	urgency := func(q results.QuestionQuality) float64 {
		switch {
		case q.TieRate.Significant || q.Separation.Significant:
			return q.Separation.Value - 3
		case q.Separation.Unsupported != "":
			return 2
		}
		return q.Separation.Value
	}
	slices.SortStableFunc(made.List, func(a, b results.QuestionQuality) int {
		return cmp.Or(cmp.Compare(urgency(a), urgency(b)), cmp.Compare(a.Question, b.Question))
	})
	made.List = slices.Clip(made.List[:min(len(made.List), results.MaxListedQuestions)])
	for i, q := range made.List {
		made.List[i].Question = publishableID(q.Question, q.Public, d.secrets)
	}
	return made
}

// publishableID guards against archives whose question column holds the question itself.
func publishableID(id string, public bool, secrets *leak.Scanner) string {
	const longestID = 80
	isProse := strings.ContainsFunc(id, func(r rune) bool { return r <= ' ' || r > unicode.MaxASCII })
	if len(id) > longestID || !public && isProse || secrets.Holds(id, false) {
		return "#" + record.Digest(id)
	}
	return cleanName(id)
}

func (d *dataset) validity(r *results.Results) (correlations results.Correlations, indices []results.Consistency) {
	column := func(id string, reversed bool) audit.Column {
		z := slices.Repeat(audit.Column{math.NaN()}, len(d.models))
		for _, x := range r.Traits[slices.IndexFunc(r.Traits, func(t results.Trait) bool { return t.ID == id })].Ratings {
			if reversed {
				x.Z = -x.Z
			}
			z[d.roster.find(x.Model).number] = x.Z
		}
		return z
	}
	switch n := len(r.Traits); {
	case n == 1:
		correlations.Unsupported = results.OneTrait
	case n > results.MaxCorrelatedTraits:
		correlations.Unsupported = results.TooManyTraits
	default:
		var columns []audit.Column
		for _, t := range r.Traits {
			columns = append(columns, column(t.ID, false))
		}
		correlations.Pairs = estimates(audit.Correlations(columns))
		if !slices.ContainsFunc(correlations.Pairs, func(e results.Estimate) bool { return e.Unsupported == "" }) {
			correlations = results.Correlations{Unsupported: results.TooFewModels}
		}
	}
	members := make([][]audit.Column, len(r.Indices))
	for i, index := range r.Indices {
		for _, member := range index.Members {
			members[i] = append(members[i], column(member.Trait, member.Reversed))
		}
	}
	for i, c := range audit.Consistencies(members) {
		indices = append(indices, results.Consistency{Index: r.Indices[i].ID, Alpha: estimate(c.Alpha), Members: estimates(c.Members)})
	}
	return correlations, indices
}

package site

import (
	"cmp"
	"math"
	"slices"

	"github.com/pbench-site/pbench-site/generator/chart"
	"github.com/pbench-site/pbench-site/generator/glossary"
	"github.com/pbench-site/pbench-site/generator/results"
	"github.com/pbench-site/pbench-site/scoring/rating"
)

// reliabilityPage has a one-sentence finding for each of its sections, which the template sets over the details.
type reliabilityPage struct {
	*results.Reliability
	Gaps, Position, Widening, Length, Quality, Validity, Precision diagnosis
	// JudgeFindings are the audit's significant ones.
	JudgeFindings []string
	Design        []designRow
	Weakest       []results.QuestionQuality
	Consistency   []consistency
}

// diagnosis is a finding or, where the data cannot support one, the reason.
type diagnosis struct{ Finding, Unsupported string }

type designRow struct {
	*glossary.Trait
	results.TraitAudit
	// RealGaps is the share of its pairs of models that can be told apart.
	RealGaps string
}

type consistency struct {
	Index *glossary.Index
	Alpha results.Estimate
	// Against names the members that pull against the rest.
	Against []string
}

func reliabilityPages(e *edition) []page {
	audit := e.Results.Reliability
	if audit == nil {
		return nil
	}
	return []page{e.listed(aboutMenu, "reliability", "reliability.html", func() any {
		const listedQuestions = 12
		p := reliabilityPage{
			Reliability: audit, Position: positionFinding(e), Widening: wideningFinding(e), Length: lengthFinding(e),
			Quality: qualityFinding(e), Validity: validityFinding(e), Precision: precisionFinding(e), JudgeFindings: judgeFindings(e, nil),
			Weakest: audit.Questions.List[:min(len(audit.Questions.List), listedQuestions)], Consistency: consistencies(e),
		}
		p.Design, p.Gaps = design(e)
		return p
	})}
}

// Estimate writes a diagnostic's value as a percent, a signed percent or a plain decimal, or a dash if there is none.
func (e *edition) Estimate(estimate results.Estimate, form string) string {
	if estimate.Unsupported != "" {
		estimate.Value = math.NaN()
	}
	formats := map[string]chart.Format{"percent": {Percent: true, Places: 1}, "signed": {Percent: true, Places: 1, Signed: true}, "decimal": {Places: 2}}
	return formats[form].Write(e.Locale, estimate.Value)
}

func (e *edition) unsupported(reason string) diagnosis {
	return diagnosis{Unsupported: e.Text("unsupported." + reason)}
}

func (e *edition) found(id string, pairs ...any) diagnosis {
	return diagnosis{Finding: e.Text("reliability."+id, pairs...)}
}

func design(e *edition) ([]designRow, diagnosis) {
	var rows []designRow
	realGaps, pairs := 0, 0
	for i, trait := range e.Traits {
		row := designRow{trait, e.Results.Reliability.Traits[i], "–"}
		if n := len(trait.Data.Ratings); trait.Data.Pairs != nil && n > 1 {
			apart := 0
			for place := range n {
				above, _ := gaps(trait, place, 0)
				apart += above
			}
			realGaps, pairs = realGaps+apart, pairs+glossary.Pairs(n)
			row.RealGaps = e.Percent(float64(apart)/float64(glossary.Pairs(n)), 0)
		}
		rows = append(rows, row)
	}
	if pairs == 0 {
		return rows, e.unsupported("no_pairs")
	}
	return rows, e.found("gaps_finding", "share", e.Percent(float64(realGaps)/float64(pairs), 0), "some", realGaps, "all", pairs)
}

// acrossTraits gathers one diagnostic from each trait that supports it, largest first, and counts the significant ones.
func acrossTraits(e *edition, of func(results.TraitAudit) results.Estimate) (supported []results.TraitAudit, significant int, reason string) {
	for _, t := range e.Results.Reliability.Traits {
		estimate := of(t)
		if estimate.Unsupported != "" {
			reason = estimate.Unsupported
			continue
		}
		supported = append(supported, t)
		if estimate.Significant {
			significant++
		}
	}
	size := func(t results.TraitAudit) float64 {
		if of(t).Significant {
			return math.Abs(of(t).Value)
		}
		return 0
	}
	slices.SortStableFunc(supported, func(a, b results.TraitAudit) int { return cmp.Compare(size(b), size(a)) })
	return supported, significant, cmp.Or(reason, results.TooFewVerdicts)
}

func wideningFinding(e *edition) diagnosis {
	traits, significant, reason := acrossTraits(e, func(t results.TraitAudit) results.Estimate { return t.Widening })
	switch {
	case len(traits) == 0:
		return e.unsupported(reason)
	case len(e.Traits) == 1 && significant > 0:
		return diagnosis{Finding: wideningCaveat(e, traits[0])}
	case significant == 0:
		var factors []float64
		for _, t := range traits {
			factors = append(factors, t.Widening.Value)
		}
		return e.found("widening_none", "factor", e.Decimal(rating.Quantile(factors, 0.5), 2))
	}
	return e.found("widening_some", "some", significant, "all", len(traits),
		"trait", e.traitName(traits[0].Trait), "factor", e.Decimal(traits[0].Widening.Value, 1))
}

// wideningCaveat says that a trait's ratings depend much on which questions were asked, if they do.
func wideningCaveat(e *edition, t results.TraitAudit) string {
	if !t.Widening.Significant {
		return ""
	}
	return e.Text("reliability.widening_by_"+e.Results.Method.Unit, "factor", e.Decimal(t.Widening.Value, 1))
}

func lengthFinding(e *edition) diagnosis {
	traits, significant, reason := acrossTraits(e, func(t results.TraitAudit) results.Estimate { return t.Length.Effect })
	switch {
	case len(traits) == 0:
		return e.unsupported(reason)
	case significant == 0 || len(e.Traits) == 1:
		return diagnosis{Finding: lengthEffect(e, traits[0])}
	}
	return e.found("length_some", "some", significant, "all", len(traits),
		"trait", e.traitName(traits[0].Trait), "elo", e.Signed(traits[0].Length.Effect.Value, 0))
}

func lengthEffect(e *edition, t results.TraitAudit) string {
	effect := t.Length.Effect
	if !effect.Significant {
		return e.Text("reliability.length_none")
	}
	return e.Text("reliability.length_effect", "elo", e.Signed(effect.Value, 0), "range", e.Range(e.Signed(effect.Lower, 0), e.Signed(effect.Upper, 0)))
}

func qualityFinding(e *edition) diagnosis {
	switch q := e.Results.Reliability.Questions; {
	case q.Unsupported != "":
		return e.unsupported(q.Unsupported)
	case q.MostlyTies+q.Weak == 0:
		return e.found("quality_none", "all", q.Audited)
	default:
		return e.found("quality_some", "all", q.Audited, "ties", q.MostlyTies, "weak", q.Weak)
	}
}

func validityFinding(e *edition) diagnosis {
	correlations := e.Results.Reliability.Correlations
	if correlations.Unsupported != "" {
		return e.unsupported(correlations.Unsupported)
	}
	found, strongest := e.found("validity_none"), 0.0
	for i, a := range e.Traits {
		for j := i + 1; j < len(e.Traits); j++ {
			if r := correlations.Pairs[results.PairAt(i, j, len(e.Traits))]; r.Significant && math.Abs(r.Value) > strongest {
				strongest = math.Abs(r.Value)
				found = e.found("validity_some", "a", e.Isolate(a.Name), "b", e.Isolate(e.Traits[j].Name), "r", e.Decimal(r.Value, 2))
			}
		}
	}
	return found
}

func consistencies(e *edition) []consistency {
	var all []consistency
	for _, audit := range e.Results.Reliability.Indices {
		at := slices.IndexFunc(e.Indices, func(x *glossary.Index) bool { return x.ID == audit.Index })
		if at < 0 || audit.Alpha.Unsupported != "" {
			continue
		}
		c := consistency{Index: e.Indices[at], Alpha: audit.Alpha}
		for i, member := range audit.Members {
			if member.Significant && member.Value < 0 {
				c.Against = append(c.Against, c.Index.Members[i].Name)
			}
		}
		all = append(all, c)
	}
	return all
}

// precisionFinding takes the trait in the middle by the width of its intervals.
func precisionFinding(e *edition) diagnosis {
	traits := slices.DeleteFunc(slices.Clone(e.Results.Reliability.Traits), func(t results.TraitAudit) bool { return len(t.Precision.Plans) == 0 })
	if len(traits) == 0 {
		return e.unsupported(results.TooFewVerdicts)
	}
	slices.SortStableFunc(traits, func(a, b results.TraitAudit) int { return cmp.Compare(a.Precision.Margin, b.Precision.Margin) })
	typical := traits[len(traits)/2].Precision
	return e.found("precision_finding", "margin", e.Decimal(typical.Margin, 0), "target", e.Decimal(typical.Plans[0].Margin, 0), "more", typical.Plans[0].More)
}

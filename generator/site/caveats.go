package site

import (
	"slices"

	"github.com/pbench-site/pbench-site/generator/glossary"
	"github.com/pbench-site/pbench-site/generator/results"
)

// Caveats words what the diagnostics found against the results as a whole.
func (e *edition) Caveats() []string {
	audit := e.Results.Reliability
	if audit == nil {
		return nil
	}
	var caveats []string
	if slices.ContainsFunc(audit.Traits, func(t results.TraitAudit) bool { return t.Widening.Significant }) {
		caveats = append(caveats, wideningFinding(e).Finding)
	}
	if slices.ContainsFunc(audit.Traits, func(t results.TraitAudit) bool { return t.Length.Effect.Significant }) {
		caveats = append(caveats, lengthFinding(e).Finding)
	}
	if audit.Panel.Position.Significant {
		caveats = append(caveats, positionFinding(e).Finding)
	}
	return caveats
}

func positionFinding(e *edition) diagnosis {
	panel := e.Results.Reliability.Panel
	if panel.Position.Unsupported != "" {
		return e.unsupported(panel.Position.Unsupported)
	}
	return e.found("position_"+leaning(panel.Position, 0.5, "first", "second"), "share", e.Estimate(panel.Position, "percent"))
}

// leaning ends the id of a message by the side of fair that an estimate is significantly on, or by "none".
func leaning(estimate results.Estimate, fair float64, above, below string) string {
	switch {
	case !estimate.Significant:
		return "none"
	case estimate.Value > fair:
		return above
	}
	return below
}

// judgeFindings words what is significant in the judges' audit: all of it, or what bears on one model.
func judgeFindings(e *edition, model *glossary.Model) []string {
	if e.Results.Reliability == nil {
		return nil
	}
	var found []string
	for _, j := range e.Results.Reliability.Judges {
		say := func(estimate results.Estimate, bears bool, id string, pairs ...any) {
			if estimate.Significant && (model == nil || bears) {
				found = append(found, e.Text("judge."+id, append(pairs, "judge", e.Isolate(glossary.Visible(j.Judge)))...))
			}
		}
		say(j.Position, false, "favours_"+leaning(j.Position, 0.5, "first", "second"), "first", j.First, "second", j.Second)
		ofKin := model != nil && slices.Contains(j.Kin, model.ID)
		say(j.OwnFamily, ofKin, leaning(j.OwnFamily, 0, "favours_kin", "disfavours_kin"), "share", e.Estimate(j.OwnFamily, "signed"))
		say(j.Agreement, false, "disagrees", "share", e.Estimate(j.Agreement, "percent"))
		say(j.TieRate, false, "ties", "share", e.Estimate(j.TieRate, "percent"))
		say(j.FailureRate, false, "fails", "share", e.Estimate(j.FailureRate, "percent"))
		if shift := j.LeftOut; shift.Move.Significant {
			say(shift.Move, model != nil && shift.Model == model.ID, "moves",
				"model", e.modelName(shift.Model), "trait", e.traitName(shift.Trait), "elo", e.Signed(shift.Move.Value, 0))
		}
	}
	return found
}

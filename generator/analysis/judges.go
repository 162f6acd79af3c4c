package analysis

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/pbench-site/pbench-site/generator/config"
	"github.com/pbench-site/pbench-site/generator/results"
	"github.com/pbench-site/pbench-site/scoring/audit"
)

func (d *dataset) auditJudges(ctx context.Context, traits []*audit.Trait, made *results.Reliability) error {
	panel := audit.Panel{Failures: d.leftOut[results.FailedJudgement]}
	for _, j := range d.audited {
		panel.Judges = append(panel.Judges, audit.Judge{Failures: j.failures, Kin: d.kin(j.name)})
	}
	whole, audits, err := audit.Judges(ctx, traits, panel)
	if err != nil {
		return fmt.Errorf("auditing the judges: %w", err)
	}
	made.Panel = conduct(whole)
	for i, a := range audits {
		judge := results.JudgeAudit{
			Judge: d.audited[i].name, Conduct: conduct(a.Conduct), OwnFamily: estimate(a.OwnFamily), Agreement: estimate(a.Agreement),
			LeftOut: results.Shift{Typical: round(a.LeftOut.Typical), Move: estimate(a.LeftOut.Move)},
		}
		for _, model := range panel.Judges[i].Kin {
			judge.Kin = append(judge.Kin, d.models[model].id)
		}
		if a.LeftOut.Move.Unsupported == "" {
			judge.LeftOut.Model, judge.LeftOut.Trait = d.models[a.LeftOut.Model].id, d.traits[a.LeftOut.Trait].id
		}
		made.Judges = append(made.Judges, judge)
	}
	return nil
}

func conduct(c audit.Conduct) results.Conduct {
	return results.Conduct{
		First: c.First, Second: c.Second, Ties: c.Ties, Failures: c.Failures,
		Position: estimate(c.Position), TieRate: estimate(c.TieRate), FailureRate: estimate(c.FailureRate),
	}
}

// kin gives the numbers of the models that a judge is, or shares a maker or family with.
// Its maker and family come from its [[judge]] entry, or else from that of the model of the same name.
func (d *dataset) kin(name string) (kin []int) {
	var entry config.Judge
	if i := slices.IndexFunc(d.Site.Judges, func(j config.Judge) bool { return j.ID == name }); i >= 0 {
		entry = d.Site.Judges[i]
	}
	self := cmp.Or(d.roster.find(name), d.roster.find(entry.APIModel))
	if self != nil && self.entry != nil && !self.keptOut() {
		entry.Creator, entry.Family = cmp.Or(entry.Creator, self.entry.Creator), cmp.Or(entry.Family, self.entry.Family)
	}
	shared := func(a, b string) bool { return a != "" && strings.EqualFold(a, b) }
	for _, m := range d.models {
		related := m.entry != nil && (shared(entry.Creator, m.entry.Creator) || shared(entry.Family, m.entry.Family))
		if m.verdicts > 0 && (related || m == self || skeleton(m.id) == skeleton(name)) {
			kin = append(kin, int(m.number))
		}
	}
	return kin
}

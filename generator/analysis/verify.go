package analysis

import (
	"fmt"
	"strings"

	"github.com/pbench-site/pbench-site/generator/diag"
	"github.com/pbench-site/pbench-site/generator/results"
)

// verify refuses a dataset that cannot be scored as asked, and finds the anchor.
func (d *dataset) verify() error {
	if len(d.models) == 0 {
		return d.nothingToScore()
	}
	for _, name := range d.Reveal {
		if m := d.roster.find(name); m.serial == 0 && m.entry == nil {
			return diag.New("there is no model %q", name).SuggestClosest(name, ids(d.roster.arrived))
		} else if !m.scored() {
			return diag.New("the model %q has no row that can be scored", name).Suggest("run collect and judge, or name its archives")
		} else if m.verdicts == 0 && len(d.traits) > 0 {
			d.Log.Warn(diag.New("the model %q has no verdicts, so its report has no ratings", name).Suggest("run judge first"))
		}
	}
	name := d.Site.Anchor
	if name == "" {
		return nil
	}
	switch m := d.roster.find(name); {
	case m != nil && m.hidden.Load():
		return diag.New("the anchor %q is a hidden model", name).Suggest("every published rating is relative to the anchor: choose a public one")
	case len(d.traits) == 0:
	case m != nil && m.excluded:
		return diag.New("the anchor %q is listed under [exclude]", name).Suggest("choose another anchor, or stop excluding it")
	case m == nil || m.verdicts == 0:
		rated := d.roster.where(func(m *model) bool { return m.verdicts > 0 && !m.hidden.Load() })
		return diag.New("the anchor %q has no verdicts", name).SuggestClosest(name, ids(rated))
	default:
		d.anchor = int(m.number)
	}
	return nil
}

func (d *dataset) nothingToScore() error {
	what := "verdict or response"
	if !d.wantsResponses() {
		what = "verdict"
	} else if !d.wantsVerdicts() {
		what = "response"
	}
	var reasons []string
	for _, reason := range results.Reasons {
		if n := d.leftOut[reason]; n > 0 {
			reasons = append(reasons, fmt.Sprintf("%s (%d)", strings.ReplaceAll(reason, "_", " "), n))
		}
	}
	if d.hiddenRows > 0 {
		reasons = append(reasons, fmt.Sprintf("hidden model (%d)", d.hiddenRows))
	}
	if len(reasons) == 0 {
		return diag.New("there is nothing to score: the archives hold no %s", what)
	}
	return diag.New("there is nothing to score: every %s was left out", what).Suggest("the reasons: %s", strings.Join(reasons, ", "))
}

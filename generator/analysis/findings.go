package analysis

import (
	"fmt"
	"slices"

	"github.com/pbench-site/pbench-site/generator/diag"
	"github.com/pbench-site/pbench-site/generator/results"
	"github.com/pbench-site/pbench-site/scoring/rating"
)

// acceptableAlpha is the customary least for a scale whose parts measure one thing.
const acceptableAlpha = 0.7

type findings []string

func (f *findings) say(holds bool, format string, args ...any) {
	if holds {
		*f = append(*f, fmt.Sprintf(format, args...))
	}
}

// Findings words what the diagnostics found, a sentence each, for the maintainer.
func Findings(r *results.Results) []string {
	audit := r.Reliability
	if audit == nil {
		return nil
	}
	var f findings
	if len(audit.Judges) != 1 {
		f.position("The judging as a whole", audit.Panel)
	}
	for i := range audit.Judges {
		f.judge(&audit.Judges[i], audit.Panel)
	}
	f.traits(r)
	f.questions(audit.Questions)
	for _, index := range audit.Indices {
		f.say(index.Alpha.Unsupported == "" && index.Alpha.Upper < acceptableAlpha,
			"The traits of the index %q agree only loosely (Cronbach's alpha %.2f).", index.Index, index.Alpha.Value)
	}
	f.say(len(f) == 0, "The diagnostics that these data support found no bias, length effect or weak question.")
	f.plans(r)
	return f
}

func (f *findings) position(who string, c results.Conduct) {
	side := "first"
	if c.Position.Value < 0.5 {
		side = "second"
	}
	f.say(c.Position.Significant, "%s favours the %s position: the first response won %d times and the second %d.", who, side, c.First, c.Second)
}

func (f *findings) judge(j *results.JudgeAudit, panel results.Conduct) {
	who := fmt.Sprintf("The judge %q", j.Judge)
	f.position(who, j.Conduct)
	f.say(j.TieRate.Significant, "%s calls %.1f%% of its verdicts ties, against %.1f%% over all judges.", who, 100*j.TieRate.Value, 100*panel.TieRate.Value)
	f.say(j.FailureRate.Significant, "%s fails on %.1f%% of its comparisons, against %.1f%% over all judges.", who, 100*j.FailureRate.Value, 100*panel.FailureRate.Value)
	f.say(j.OwnFamily.Significant, "%s gives its own family (%s) %+.1f percentage points against what the other judges give.", who, quoted(j.Kin), 100*j.OwnFamily.Value)
	f.say(j.Agreement.Significant, "%s follows the panel less than the others do: %.1f%% of its decisions go the way of their ratings.", who, 100*j.Agreement.Value)
	f.say(j.LeftOut.Move.Significant, "Without the judge %q, %q moves by %+.0f Elo on %s, which is more than noise.", j.Judge, j.LeftOut.Model, j.LeftOut.Move.Value, j.LeftOut.Trait)
}

func (f *findings) traits(r *results.Results) {
	var wide, longer, shorter []string
	var widest float64
	for _, t := range r.Reliability.Traits {
		if t.Widening.Significant {
			wide, widest = append(wide, t.Trait), max(widest, t.Widening.Value)
		}
		if effect := t.Length.Effect; effect.Significant && effect.Value > 0 {
			longer = append(longer, t.Trait)
		} else if effect.Significant {
			shorter = append(shorter, t.Trait)
		}
	}
	f.say(len(wide) > 0 && r.Method.Unit != string(rating.ByQuestion),
		`Ratings depend on the choice of questions on %s: resampling questions makes intervals up to %.1f times as wide. To publish those, set unit = "question" under [bootstrap].`, quoted(wide), widest)
	f.say(len(longer) > 0, "Longer responses win more on %s.", quoted(longer))
	f.say(len(shorter) > 0, "Shorter responses win more on %s.", quoted(shorter))
}

func (f *findings) questions(audit results.QuestionAudit) {
	const most = 20
	flagged := slices.DeleteFunc(slices.Clone(audit.List), func(q results.QuestionQuality) bool {
		return !q.TieRate.Significant && !q.Separation.Significant
	})
	for _, q := range flagged[:min(len(flagged), most)] {
		f.say(q.TieRate.Significant, "The question %q is mostly ties on %s (%.0f%% of %d verdicts): replace it.", q.Question, q.Trait, 100*q.TieRate.Value, q.Verdicts)
		f.say(!q.TieRate.Significant, "The question %q hardly separates the models on %s (separation %.2f).", q.Question, q.Trait, q.Separation.Value)
	}
	f.say(len(flagged) > most, "In all, %d questions are mostly ties and %d are weak: results.json lists them under reliability.questions.", audit.MostlyTies, audit.Weak)
}

// plans takes the first goal of the trait whose intervals are widest, which is the first goal of any other that misses it.
func (f *findings) plans(r *results.Results) {
	var widest results.TraitAudit
	more := map[float64]int{}
	for _, t := range r.Reliability.Traits {
		if t.Precision.Margin > widest.Precision.Margin {
			widest = t
		}
		for _, plan := range t.Precision.Plans {
			more[plan.Margin] += plan.More
		}
	}
	if p := widest.Precision; len(p.Plans) > 0 {
		f.say(true, "The widest intervals are on %s, typically ± %.0f Elo; about %s there would bring them to ± %.0f.",
			widest.Trait, p.Margin, diag.Count(p.Plans[0].More, "more comparison"), p.Plans[0].Margin)
		f.say(more[p.Plans[0].Margin] > p.Plans[0].More, "To reach ± %.0f on every trait would take about %d in all.", p.Plans[0].Margin, more[p.Plans[0].Margin])
	}
}

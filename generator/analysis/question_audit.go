package analysis

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/pbench-site/pbench-site/generator/leak"
	"github.com/pbench-site/pbench-site/generator/record"
	"github.com/pbench-site/pbench-site/generator/results"
	"github.com/pbench-site/pbench-site/scoring/audit"
)

// questionAudit lists the questions that most need replacing first, since the list is cut short.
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
	// A separation runs from -1 to 1, so the flagged come before all of those, and the unmeasured after.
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

package harness

import (
	"slices"
	"time"

	"github.com/pbench-site/pbench-site/generator/harness/dispatch"
	"github.com/pbench-site/pbench-site/generator/harness/draft"
	"github.com/pbench-site/pbench-site/generator/record"
	"github.com/pbench-site/pbench-site/generator/roster"
)

// draft writes out a request's prompt, and all of its row that does not depend on the reply. Every row is made here.
func (s *session) draft(r dispatch.Request) ([]record.Message, *draft.Row, error) {
	q := s.roster.Question(r.Question).AskedIn(r.Language)
	if r.Trait == "" {
		row := &record.Response{Model: r.Model.ID, Question: q.ID, Stamp: stamp(q, r.Language, s.roster.Find(r.Model.ID))}
		s.roster.StampResponse(row)
		return q.Messages(), &draft.Row{Response: row}, nil
	}
	p, w := s.panel, s.wordings[slices.IndexFunc(s.wordings, func(w *wording) bool { return w.language == r.Language })]
	shown, err := w.caseOf(r)
	row := &record.Verdict{
		Trait: r.Trait, Question: q.ID, ModelA: r.A, ModelB: r.B, Judge: r.Model.ID,
		PromptDigest: p.prompt.Digest, Stamp: stamp(q, r.Language, s.roster.Find(r.A), s.roster.Find(r.B)),
	}
	s.roster.StampVerdict(row, shown.A, shown.B)
	blind := p.masker.Blind(shown, r.A, r.B)
	return []record.Message{{Role: record.User, Content: p.prompt.Render(blind)}}, &draft.Row{Verdict: row, Planted: blind.Planted()}, err
}

// stamp marks a row about a question, as it is put in a language, and some models.
func stamp(q *roster.Question, language string, models ...*roster.Model) record.Stamp {
	stamp := record.Stamp{QuestionDigest: q.Digest, AskedIn: language, Date: time.Now().UTC().Format(time.DateOnly)}
	for _, model := range models {
		if model.Hidden {
			stamp.Hidden = append(stamp.Hidden, model.ID)
		}
	}
	return stamp
}

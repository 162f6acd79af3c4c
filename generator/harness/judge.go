package harness

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/pbench-site/pbench-site/generator/config"
	"github.com/pbench-site/pbench-site/generator/diag"
	"github.com/pbench-site/pbench-site/generator/harness/dispatch"
	"github.com/pbench-site/pbench-site/generator/harness/judging"
	"github.com/pbench-site/pbench-site/generator/harness/plan"
	"github.com/pbench-site/pbench-site/scoring/parallel"
)

// panel is the judges and what they are shown, which is the same in every language.
type panel struct {
	judges map[string]*dispatch.Model
	prompt *judging.Prompt
	// frameBytes is the length of a prompt with nothing filled in.
	frameBytes int
	masker     *judging.Masker
}

// planVerdicts lists the comparisons that bring each trait to its target or, with a margin, through its next round.
// If whole is set it lists a guess at all the rounds.
// The original wording comes first, so that a cap is spent on the main results before any translation.
func (s *session) planVerdicts(ctx context.Context, whole bool) (requests []dispatch.Request, err error) {
	if s.panel, err = s.newPanel(); err != nil {
		return nil, err
	}
	s.report.margins = nil
	for _, w := range s.wordings {
		planned, err := w.planComparisons(ctx, whole)
		if err != nil {
			return nil, err
		}
		requests = join(requests, planned)
	}
	return requests, nil
}

// join spares the copy of a plan, which may hold millions of requests, where there is only one.
func join(first, second []dispatch.Request) []dispatch.Request {
	if len(first) == 0 {
		return second
	}
	return slices.Concat(first, second)
}

func (w *wording) planComparisons(ctx context.Context, whole bool) ([]dispatch.Request, error) {
	for _, digest := range slices.Sorted(maps.Keys(w.data.Prompts())) {
		if digest != w.panel.prompt.Digest {
			w.notef("the verdicts of another judge prompt count toward the targets; to make them anew, add %q to prompts under [exclude]", digest)
		}
	}
	designs, err := w.designs()
	if err != nil {
		return nil, err
	}
	if w.Margin > 0 {
		for i := range designs {
			if designs[i], err = w.nextRound(ctx, designs[i], whole); err != nil {
				return nil, err
			}
		}
	}
	needed := make([][]plan.Comparison, len(designs))
	err = parallel.Each(ctx, len(designs), func(i int) error {
		// One model on its own is set against the whole field.
		needed[i] = slices.DeleteFunc(plan.Needed(designs[i]), func(c plan.Comparison) bool {
			return len(w.Models) == 1 && c.A != w.Models[0] && c.B != w.Models[0]
		})
		return nil
	})
	if err != nil {
		return nil, err
	}
	return w.interleave(ctx, designs, needed)
}

// interleave takes each next comparison from the trait that has had fewest, so that a cap is spent evenly on the traits.
func (w *wording) interleave(ctx context.Context, designs []plan.Design, needed [][]plan.Comparison) ([]dispatch.Request, error) {
	total := 0
	for _, comparisons := range needed {
		total += len(comparisons)
	}
	places := make([][]int, len(designs))
	for made, place := 0, 0; place < total; made++ {
		for i, design := range designs {
			if next := made - len(design.Done); next >= 0 && next < len(needed[i]) {
				places[i], place = append(places[i], place), place+1
			}
		}
	}
	requests := make([]dispatch.Request, total)
	return requests, parallel.Each(ctx, len(designs), func(i int) error {
		trait := designs[i].Trait
		frameBytes := w.panel.frameBytes + len(w.site.Trait(trait).Definition)
		for k, c := range needed[i] {
			answers := w.answers[answerKey{c.A, c.Question}].bytes + w.answers[answerKey{c.B, c.Question}].bytes
			requests[places[i][k]] = dispatch.Request{
				Model: w.panel.judges[c.Judge], Question: c.Question, Language: w.language, Trait: trait, A: c.A, B: c.B,
				Bytes: frameBytes + bytesOf(w.roster.Question(c.Question).AskedIn(w.language)) + answers,
			}
		}
		return nil
	})
}

func (s *session) newPanel() (*panel, error) {
	p := &panel{judges: map[string]*dispatch.Model{}}
	var entries []*config.Model
	for _, model := range s.models {
		entries = append(entries, &model.Model)
	}
	p.masker = judging.NewMasker(entries)
	for _, judge := range s.site.Judges {
		if !s.roster.ExcludesJudge(judge.ID) {
			p.judges[judge.ID] = s.callee(calleeKey{judge: true, id: judge.ID}, judge.Endpoint, "")
		}
	}
	if len(p.judges) == 0 {
		return nil, diag.New("there is no judge").Suggest("add a [[judge]] with an id and a provider to %s", config.SettingsFile)
	}
	path := s.site.Path(config.JudgePromptFile)
	template, err := config.ReadText(s.site.Files, config.JudgePromptFile)
	if err != nil {
		return nil, err
	}
	if p.prompt, err = judging.ParsePrompt(path, template); err != nil {
		return nil, err
	}
	if slices.Contains(s.site.Exclude.Prompts, p.prompt.Digest) {
		return nil, diag.At(diag.Place{File: path}, "this prompt, %s, is under [exclude], so its verdicts would be paid for and left out", p.prompt.Digest)
	}
	p.frameBytes = len(p.prompt.Render(judging.Case{}))
	return p, nil
}

// caseOf is the text of a comparison, before any masking.
func (w *wording) caseOf(r dispatch.Request) (judging.Case, error) {
	trait, q := w.site.Trait(r.Trait), w.roster.Question(r.Question).AskedIn(w.language)
	a, errA := w.texts.read(w.answers[answerKey{r.A, r.Question}])
	b, errB := w.texts.read(w.answers[answerKey{r.B, r.Question}])
	return judging.Case{Trait: cmp.Or(trait.Name, trait.ID), Definition: trait.Definition, Context: q.Context, Question: q.Text, A: a, B: b}, cmp.Or(errA, errB)
}

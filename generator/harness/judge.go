package harness

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/pbench-site/pbench-site/generator/config"
	"github.com/pbench-site/pbench-site/generator/diag"
	"github.com/pbench-site/pbench-site/generator/harness/dispatch"
	"github.com/pbench-site/pbench-site/generator/harness/judging"
	"github.com/pbench-site/pbench-site/generator/harness/plan"
	"github.com/pbench-site/pbench-site/generator/harness/provider"
	"github.com/pbench-site/pbench-site/generator/record"
)

const (
	// usualVerdictTokens is the guess for a judge that has decided nothing yet.
	usualVerdictTokens = 300
	// verdictAttempts is how often a judge is asked before its lack of a verdict is recorded.
	verdictAttempts = 3
)

// Judge has the panel compare responses until each model reaches its target on each trait.
// If calls were made, there is a report even when there is an error.
func Judge(ctx context.Context, site *config.Site, options Options) (*Report, error) {
	return run(ctx, site, options, (*session).orderVerdicts)
}

// panel is a session of Judge.
type panel struct {
	*session
	judges map[string]config.Endpoint
	prompt *judging.Prompt
	// frameBytes is the length of a prompt with nothing filled in.
	frameBytes int
	masker     *judging.Masker
}

func (s *session) orderVerdicts() error {
	p, err := newPanel(s)
	if err != nil {
		return err
	}
	traits, designs, err := p.designs()
	if err != nil {
		return err
	}
	for i, design := range designs {
		for _, c := range plan.Needed(design) {
			// One model on its own is set against the whole field.
			if len(s.Models) != 1 || c.A == s.Models[0] || c.B == s.Models[0] {
				p.order(traits[i], c)
			}
		}
	}
	return nil
}

func newPanel(s *session) (*panel, error) {
	p := &panel{session: s, judges: map[string]config.Endpoint{}, masker: judging.NewMasker(s.models)}
	for _, judge := range s.site.Judges {
		if !slices.Contains(s.site.Exclude.Judges, judge.ID) {
			p.judges[judge.ID] = judge.Endpoint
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
	for _, digest := range slices.Sorted(maps.Keys(s.prompts)) {
		if digest != p.prompt.Digest {
			s.notef("the verdicts of another judge prompt count toward the targets; to make them anew, add %q to prompts under [exclude]", digest)
		}
	}
	p.frameBytes = len(p.prompt.Render(judging.Case{}))
	return p, nil
}

func (p *panel) order(trait *config.Trait, c plan.Comparison) {
	order := p.orderFor(c.Judge, p.judges[c.Judge])
	text := p.caseOf(trait, c)
	order.add(p.frameBytes+len(text.Definition)+len(text.Question)+len(text.A)+len(text.B), p.verdictTokens.mean(c.Judge, usualVerdictTokens))
	for _, id := range [...]string{c.A, c.B} {
		if p.byName[id].Hidden && !slices.Contains(order.hidden, id) {
			order.hidden = append(order.hidden, id)
		}
	}
	p.jobs = append(p.jobs, dispatch.Job{Model: order.model, Do: func(ask dispatch.Ask) (string, error) { return p.judge(ask, trait, c) }})
}

func (p *panel) caseOf(trait *config.Trait, c plan.Comparison) judging.Case {
	return judging.Case{
		Trait:      cmp.Or(trait.Name, trait.ID),
		Definition: trait.Definition,
		Question:   p.byID[c.Question].Text,
		A:          p.answers[answerKey{c.A, c.Question}],
		B:          p.answers[answerKey{c.B, c.Question}],
	}
}

func (p *panel) judge(ask dispatch.Ask, trait *config.Trait, c plan.Comparison) (flaw string, err error) {
	row := record.Verdict{Trait: trait.ID, Question: c.Question, ModelA: c.A, ModelB: c.B, Judge: c.Judge, PromptDigest: p.prompt.Digest}
	if err := p.decide(ask, p.masker.Blind(p.caseOf(trait, c), c.A, c.B), &row); err != nil {
		return "", err
	}
	row.Stamp = stamp(p.byID[c.Question], p.byName[c.A], p.byName[c.B])
	return row.Error, p.store.addVerdict(&row)
}

// decide fills in a row's winner, or else its error.
func (p *panel) decide(ask dispatch.Ask, c judging.Case, row *record.Verdict) error {
	prompt := p.prompt.Render(c)
	for range verdictAttempts {
		reply, err := ask(prompt)
		if failure, ok := errors.AsType[*provider.Failure](err); ok && (failure.Kind == provider.Blocked || failure.Kind == provider.TooLong) {
			row.Error = failure.Message
			return nil
		} else if err != nil {
			return err
		}
		reply = settle(reply)
		row.Reasoning = reply.Text
		row.InputTokens += reply.Usage.InputTokens
		row.OutputTokens += reply.Usage.OutputTokens
		if row.Error = flaws[reply.Status]; row.Error != "" {
			continue
		}
		if row.Winner = judging.Verdict(reply.Text, c); row.Winner != record.Failed {
			return nil
		}
		row.Error = "the reply held no verdict"
	}
	return nil
}

package harness

import (
	"context"
	"errors"
	"strings"

	"github.com/pbench-site/pbench-site/generator/archive"
	"github.com/pbench-site/pbench-site/generator/config"
	"github.com/pbench-site/pbench-site/generator/diag"
	"github.com/pbench-site/pbench-site/generator/harness/dispatch"
	"github.com/pbench-site/pbench-site/generator/harness/provider"
	"github.com/pbench-site/pbench-site/generator/record"
	"github.com/pbench-site/pbench-site/scoring/style"
)

// usualResponseTokens is the guess for a model that has answered nothing yet.
const usualResponseTokens = 800

// Collect puts every question to every model that has not answered it as it is now worded.
// If calls were made, there is a report even when there is an error.
func Collect(ctx context.Context, site *config.Site, options Options) (*Report, error) {
	return run(ctx, site, options, (*session).orderResponses)
}

func (s *session) orderResponses() error {
	var models []*config.Model
	for _, model := range s.models {
		switch _, hasRows := s.named[model.ID]; {
		case !chosen(s.Models, model.ID):
		case model.Provider != "":
			models = append(models, model)
		case !hasRows:
			s.Log.Warn(diag.At(model.Place, "%s is not asked, since it has no provider", model.ID))
		}
	}
	if len(models) == 0 {
		return diag.New("there is no model to ask").Suggest("give each a [[model]] with an id and a provider in %s", config.ModelsFile)
	}
	// Question by question, so that a run cut short leaves answers that can be compared.
	for _, q := range s.questions {
		if !chosen(s.Traits, q.Trait) {
			continue
		}
		for _, model := range models {
			if text, asked := s.answers[answerKey{model.ID, q.ID}]; text != "" || asked && !s.RetryFailed {
				continue
			}
			order := s.orderFor(model.ID, model.Endpoint)
			order.add(len(q.Text), s.responseTokens.mean(model.ID, usualResponseTokens))
			s.jobs = append(s.jobs, dispatch.Job{Model: order.model, Do: func(ask dispatch.Ask) (string, error) { return s.collect(ask, model, q) }})
		}
	}
	return nil
}

func (s *session) collect(ask dispatch.Ask, model *config.Model, q *question) (flaw string, err error) {
	reply, err := ask(q.Text)
	if failure, ok := errors.AsType[*provider.Failure](err); ok && failure.Kind == provider.Blocked {
		reply.Status = record.Filtered
	} else if err != nil {
		return "", err
	}
	reply = settle(reply)
	row := record.Response{
		Model: model.ID, Question: q.ID, Text: reply.Text, Reasoning: reply.Reasoning, Status: reply.Status,
		Stamp: stamp(q, model), Usage: reply.Usage,
	}
	return flaws[reply.Status], s.store.addResponse(&row)
}

// flaws words the ways in which a reply is of no use.
var flaws = map[record.Status]string{
	record.Truncated: "the reply was cut short; max_tokens may be too low",
	record.Empty:     "the reply was empty",
	record.Filtered:  "a content filter stopped the reply",
}

// settle moves reasoning that came inside a reply's text to its place, and marks a reply that is blank or too long.
func settle(reply provider.Reply) provider.Reply {
	answer := style.Answer(reply.Text)
	reply.Reasoning = clip(strings.TrimSpace(reply.Reasoning + "\n\n" + reply.Text[:strings.LastIndex(reply.Text, answer)]))
	reply.Text = clip(answer)
	switch {
	case reply.Status != record.Complete:
	case answer == "":
		reply.Status = record.Empty
	case len(answer) > archive.MaxResponse:
		reply.Status = record.Truncated
	}
	return reply
}

// clip keeps a runaway reply within what an archive may hold.
func clip(text string) string {
	return strings.ToValidUTF8(text[:min(len(text), archive.MaxResponse)], "")
}

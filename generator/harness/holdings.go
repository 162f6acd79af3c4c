package harness

import (
	"maps"
	"slices"
	"strings"

	"github.com/pbench-site/pbench-site/generator/harness/plan"
	"github.com/pbench-site/pbench-site/generator/record"
	"github.com/pbench-site/pbench-site/scoring/style"
)

// holdings is what a run needs to know of the rows in the archives.
type holdings struct {
	// answers holds each final answer to a question as it is now worded, or "" for a reply of no use.
	answers map[answerKey]string
	// decided and failed hold each trait's comparisons.
	decided, failed map[string][]plan.Comparison
	// named holds every model that a row names, with whether one stamps it as hidden.
	named map[string]bool
	// prompts holds the digests of the judge prompts behind the comparisons.
	prompts map[string]bool
	// responseTokens, by model, and verdictTokens, by judge, are the lengths of replies so far.
	responseTokens, verdictTokens lengths
	reworded                      int
}

type answerKey struct{ model, question string }

func newHoldings() holdings {
	return holdings{
		answers: map[answerKey]string{},
		decided: map[string][]plan.Comparison{}, failed: map[string][]plan.Comparison{},
		named: map[string]bool{}, prompts: map[string]bool{},
		responseTokens: lengths{}, verdictTokens: lengths{},
	}
}

// keep chooses among several answers to one question by their text, so that the order of rows does not matter.
func (h *holdings) keep(key answerKey, text string) { h.answers[key] = max(h.answers[key], text) }

func (h *holdings) merge(part *holdings) {
	for key, text := range part.answers {
		h.keep(key, text)
	}
	for trait, comparisons := range part.decided {
		h.decided[trait] = append(h.decided[trait], comparisons...)
	}
	for trait, comparisons := range part.failed {
		h.failed[trait] = append(h.failed[trait], comparisons...)
	}
	for model, stamped := range part.named {
		h.named[model] = h.named[model] || stamped
	}
	maps.Copy(h.prompts, part.prompts)
	h.responseTokens.merge(part.responseTokens)
	h.verdictTokens.merge(part.verdictTokens)
	h.reworded += part.reworded
}

// lengths sums the tokens of replies, by who made them.
type lengths map[string]struct{ replies, tokens int }

func (l lengths) add(id string, replies, tokens int) {
	if sum := l[id]; tokens > 0 {
		sum.replies += replies
		sum.tokens += tokens
		l[id] = sum
	}
}

func (l lengths) merge(part lengths) {
	for id, sum := range part {
		l.add(id, sum.replies, sum.tokens)
	}
}

func (l lengths) mean(id string, otherwise int) int {
	if sum := l[id]; sum.replies > 0 {
		return sum.tokens / sum.replies
	}
	return otherwise
}

// sink gathers the holdings of one goroutine's rows.
type sink struct {
	stock *stock
	held  holdings
	// names holds one copy of each name, since a row's strings are only lent.
	names map[string]string
}

func (s *sink) own(name string) string {
	kept, ok := s.names[name]
	if !ok {
		kept = strings.Clone(name)
		s.names[kept] = kept
	}
	return kept
}

// model notes a model that a row names, and returns its id and whether it is still in play.
func (s *sink) model(name string, stamp *record.Stamp) (string, bool) {
	id := s.own(s.stock.modelID(name))
	s.held.named[id] = s.held.named[id] || slices.Contains(stamp.Hidden, name)
	return id, !slices.Contains(s.stock.exclude.Models, id)
}

// current reports whether a row's question is still asked as it was then.
func (s *sink) current(id string, stamp *record.Stamp) bool {
	q := s.stock.byID[id]
	switch {
	case q == nil:
		return !slices.Contains(s.stock.exclude.Questions, id)
	case q.excluded:
		return false
	case stamp.QuestionDigest != "" && stamp.QuestionDigest != q.digest:
		s.held.reworded++
		return false
	}
	return true
}

// Response implements record.Sink.
func (s *sink) Response(row *record.Response) error {
	model, inPlay := s.model(row.Model, &row.Stamp)
	if !inPlay || s.stock.byID[row.Question] == nil || !s.current(row.Question, &row.Stamp) {
		return nil
	}
	text := ""
	if row.Status == record.Complete {
		text = strings.Clone(style.Answer(row.Text))
	}
	s.held.keep(answerKey{model, s.own(row.Question)}, text)
	s.held.responseTokens.add(model, 1, row.OutputTokens)
	return nil
}

// Verdict implements record.Sink.
func (s *sink) Verdict(row *record.Verdict) error {
	a, aInPlay := s.model(row.ModelA, &row.Stamp)
	b, bInPlay := s.model(row.ModelB, &row.Stamp)
	exclude := &s.stock.exclude
	retired := slices.Contains(exclude.Judges, row.Judge) || slices.Contains(exclude.Prompts, row.PromptDigest)
	if !aInPlay || !bInPlay || retired || !s.current(row.Question, &row.Stamp) {
		return nil
	}
	byTrait := s.held.decided
	if row.Winner == record.Failed {
		byTrait = s.held.failed
	}
	trait, judge := s.own(row.Trait), s.own(row.Judge)
	byTrait[trait] = append(byTrait[trait], plan.Comparison{Question: s.own(row.Question), A: a, B: b, Judge: judge})
	if row.PromptDigest != "" {
		s.held.prompts[s.own(row.PromptDigest)] = true
	}
	s.held.verdictTokens.add(judge, 1, row.OutputTokens)
	return nil
}

// Question implements record.Sink. Only the question files say what is asked.
func (*sink) Question(*record.Question) error { return nil }

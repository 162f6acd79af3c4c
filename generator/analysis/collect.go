package analysis

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/pbench-site/pbench-site/generator/diag"
	"github.com/pbench-site/pbench-site/generator/leak"
	"github.com/pbench-site/pbench-site/generator/record"
	"github.com/pbench-site/pbench-site/generator/results"
)

// collector is what the sinks of one pass share.
type collector struct {
	*Input
	roster  *roster
	listed  map[questionKey]*listedQuestion
	secrets *leak.Scanner
	// questionIDs is nil where only one table is wanted.
	questionIDs *questionIDs
	sampler     *sampler
	counters    *counters

	mu                      sync.Mutex
	sinks                   []*sink
	traits, judges, prompts labels
}

// label is a trait, a judge or a judge's prompt.
type label struct {
	name string
	// serial is its place in order of arrival.
	serial            uint32
	excluded, keptOut bool
}

type labels struct {
	byName map[string]*label
	all    []*label
}

// add gives the label of a name, and makes it if it is new.
func (l *labels) add(name string, excluded []string) *label {
	if l.byName[name] == nil {
		if l.byName == nil {
			l.byName = map[string]*label{}
		}
		made := &label{name: strings.Clone(name), serial: uint32(len(l.all)), excluded: slices.Contains(excluded, name)}
		l.byName[made.name], l.all = made, append(l.all, made)
	}
	return l.byName[name]
}

// collect reads the stream. If it learns too late that a model is hidden, that model's rows have already pushed
// others out of the samples, so it starts again.
func collect(ctx context.Context, in *Input) (*collector, error) {
	first, err := pass(ctx, in, nil)
	if err != nil || !first.admittedHidden() {
		return first, err
	}
	rows := first.rows()
	second, err := pass(ctx, in, ids(first.roster.where((*model).keptOut)))
	if err == nil && (second.rows() != rows || second.admittedHidden()) {
		err = diag.New("only some rows of a hidden model are stamped so, and the archives could not be read again without it").
			Suggest("list the model in the private models.toml")
	}
	return second, err
}

func pass(ctx context.Context, in *Input, stamped []string) (*collector, error) {
	c := &collector{Input: in, roster: newRoster(in, stamped), listed: listQuestions(in), secrets: privateQuestions(in)}
	if in.Only == "" {
		c.questionIDs = new(questionIDs)
	}
	c.sampler = newSampler(in, c.listed)
	c.counters = startCounters(c.sampler)
	defer c.counters.wait()
	return c, in.Stream(ctx, func() record.Sink {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.sinks = append(c.sinks, newSink(c))
		return c.sinks[len(c.sinks)-1]
	})
}

func (c *collector) rows() (n int) {
	for _, s := range c.sinks {
		n += s.rows
	}
	return n
}

// admittedHidden reports whether a model was taken for public, as a rival or a judge, before its stamp was met.
func (c *collector) admittedHidden() bool {
	for _, judge := range c.judges.all {
		if m := c.roster.find(judge.name); m != nil && !judge.keptOut {
			m.admit()
		}
	}
	return len(c.roster.where(func(m *model) bool { return m.keptOut() && m.admitted.Load() })) > 0
}

func (c *collector) trait(name string) (*label, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	trait := c.traits.add(record.TraitID(cleanName(name)), nil)
	if len(c.traits.all) > results.MaxTraits {
		return nil, diag.New("the archives name more than %d traits, which is the limit", results.MaxTraits).
			Suggest("check that the trait column holds traits, and not questions")
	}
	return trait, nil
}

// judge keeps out one that is a hidden model, whose name and taste would show in the results.
func (c *collector) judge(name string) (*label, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	known := len(c.judges.all)
	judge := c.judges.add(cleanName(name), c.Site.Exclude.Judges)
	if len(c.judges.all) > maxJudges {
		return nil, diag.New("the archives name more than %d judges, which is the limit", maxJudges)
	}
	if m := c.roster.find(name); m != nil && len(c.judges.all) > known {
		judge.keptOut = m.keptOut()
	}
	return judge, nil
}

func (c *collector) prompt(digest string) (*label, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.prompts.add(digest, c.Site.Exclude.Prompts), nil
}

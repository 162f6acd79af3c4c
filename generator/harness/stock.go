package harness

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/pbench-site/pbench-site/generator/archive"
	"github.com/pbench-site/pbench-site/generator/config"
	"github.com/pbench-site/pbench-site/generator/diag"
	"github.com/pbench-site/pbench-site/generator/harness/plan"
	"github.com/pbench-site/pbench-site/generator/record"
)

// stock is what a site already has, less what it excludes.
type stock struct {
	exclude config.Exclude
	// questions are in order of id, and models too.
	questions []*question
	models    []*config.Model
	// byID holds the excluded questions too. byName holds each model under its id and its aliases.
	byID   map[string]*question
	byName map[string]*config.Model
	holdings
}

type question struct {
	record.Question
	digest   string
	excluded bool
}

// readStock reads the same archives that scoring does.
func readStock(ctx context.Context, site *config.Site, log *diag.Log) (*stock, error) {
	source, err := archive.Open(site.ArchivePaths(), archive.Options{Log: log})
	if err != nil {
		return nil, err
	}
	s := &stock{exclude: site.Exclude, byID: map[string]*question{}, byName: map[string]*config.Model{}, holdings: newHoldings()}
	for _, row := range source.Questions() {
		row.Trait = record.TraitID(row.Trait)
		q := &question{row, record.Digest(row.Text), slices.Contains(s.exclude.Questions, row.ID)}
		s.byID[q.ID] = q
		if !q.excluded {
			s.questions = append(s.questions, q)
		}
	}
	if len(s.questions) == 0 {
		return nil, noQuestions(site)
	}
	for i := range site.Models {
		model := &site.Models[i]
		for _, name := range model.IDs() {
			s.byName[name] = model
		}
	}
	s.exclude.Models = nil
	for _, name := range site.Exclude.Models {
		s.exclude.Models = append(s.exclude.Models, s.modelID(name))
	}

	var mu sync.Mutex
	var sinks []*sink
	err = source.Stream(ctx, func() record.Sink {
		mu.Lock()
		defer mu.Unlock()
		sinks = append(sinks, &sink{stock: s, held: newHoldings(), names: map[string]string{}})
		return sinks[len(sinks)-1]
	})
	if err != nil {
		return nil, err
	}
	for _, sink := range sinks {
		s.merge(&sink.held)
	}
	s.listModels()
	return s, nil
}

func (s *stock) modelID(name string) string {
	if model := s.byName[name]; model != nil {
		return model.ID
	}
	return name
}

// listModels joins the entries with the models that only rows name, which are hidden if any row says so.
func (s *stock) listModels() {
	for id, stamped := range s.named {
		if s.byName[id] == nil {
			s.byName[id] = &config.Model{ID: id, Hidden: stamped}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(s.byName)) {
		if model := s.byName[name]; model.ID == name && !slices.Contains(s.exclude.Models, name) {
			s.models = append(s.models, model)
		}
	}
}

// done returns a trait's comparisons that are not to be bought again. A failed one that was since made counts once.
func (s *stock) done(trait string, retryFailed bool) []plan.Comparison {
	decided := s.decided[trait]
	if retryFailed || len(s.failed[trait]) == 0 {
		return decided
	}
	key := func(c plan.Comparison) [3]string { return [3]string{c.Question, min(c.A, c.B), max(c.A, c.B)} }
	open := map[[3]string]plan.Comparison{}
	slices.SortFunc(s.failed[trait], func(a, b plan.Comparison) int { return cmp.Or(cmp.Compare(a.Judge, b.Judge), cmp.Compare(a.A, b.A)) })
	for _, c := range s.failed[trait] {
		open[key(c)] = c
	}
	for _, c := range decided {
		delete(open, key(c))
	}
	return slices.AppendSeq(decided, maps.Values(open))
}

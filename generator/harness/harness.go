// Package harness runs the benchmark against model APIs: it asks the models, and has judges compare their answers.
// It requests only the rows that the archives lack, and saves every row as it comes, so a run can be stopped and begun again.
package harness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pbench-site/pbench-site/generator/config"
	"github.com/pbench-site/pbench-site/generator/diag"
	"github.com/pbench-site/pbench-site/generator/harness/dispatch"
	"github.com/pbench-site/pbench-site/generator/harness/draft"
	"github.com/pbench-site/pbench-site/generator/harness/judging"
	"github.com/pbench-site/pbench-site/generator/harness/provider"
	"github.com/pbench-site/pbench-site/generator/record"
	"github.com/pbench-site/pbench-site/generator/roster"
	"github.com/pbench-site/pbench-site/generator/store"
)

// Options are what one command adds to the site's settings.
type Options struct {
	// Collect asks for responses, and Judge for verdicts. A run may do both, under one estimate and one cap.
	Collect, Judge bool
	// AsksOnly has the judges answer the site's asks, and compare nothing.
	AsksOnly bool
	// Redo names the models, judges and traits whose rows from an earlier setup are to be bought again.
	Redo []string
	// Models and Traits narrow the run. Empty means all. Questions that have no trait are judged on all of Traits.
	Models, Traits []string
	// Exam has the judges compare the exam's pairs, in place of the site's responses.
	Exam bool
	// Trial, if set, has the judges propose asks and answer them, and do nothing else. The run fills it in.
	Trial *Trial
	// DryRun makes the report's estimate, and no call.
	DryRun bool
	// RetryFailed asks again for what was recorded as truncated, empty, filtered or failed.
	RetryFailed bool
	// Batch uses the providers' batch APIs. CancelBatches ends the batches that are out, and does nothing else.
	Batch, CancelBatches bool
	// Margin, if set, judges each trait in rounds until its median margin on new questions is so many Elo.
	Margin float64

	// Confirm, if set, is shown the estimate before any money is spent, and may end the run with an error.
	Confirm func(context.Context, *Estimate) error
	// Progress hears of each finished request, and Notify of what the user should know before the run ends.
	// Neither is called from two goroutines at once.
	Progress func(dispatch.Tally)
	Notify   func(message string)
	Log      *diag.Log
}

// session is one run.
type session struct {
	Options
	site       *config.Site
	store      *store.Store
	dispatcher *dispatch.Dispatcher
	report     Report
	workers    map[worker]*dispatch.Model
	services   map[string]*dispatch.Service
	texts      answerTexts

	// asks are the places among the site's patterns of those that the run puts to the judges.
	asks []int
	// redone has the codes that Redo stands for.
	redone []string
	exam   exam

	// unlisted has the questions that only the archives hold, by id, once they have been looked for.
	unlisted map[string]*record.Question

	// The rest is what the archives held when they were last read.
	roster *roster.Roster
	// models and questions are those in play, in order of id.
	models    []*roster.Model
	questions []*roster.Question
	// wordings has the original first, and then each translation in play.
	wordings []*wording

	// The judges, and what they are shown, are the same in every language.
	judges []string
	masker *judging.Masker
	prompt *judging.Prompt
}

// Run locks the archives, and requests the rows that they lack. If any were requested, there is a report even when there is an error.
func Run(ctx context.Context, site *config.Site, options Options) (*Report, error) {
	s, err := open(site, options)
	if err != nil {
		return nil, err
	}
	switch err = s.run(ctx); {
	case s.Exam && s.report.Useless != nil && err != nil: // They need not finish the exam to have failed it.
		s.judges = distinct(s.report.Useless)
		err = errors.Join(err, s.markExam(ctx))
	case err != nil || s.DryRun || s.CancelBatches:
	case s.Exam:
		err = s.markExam(ctx)
	case s.Trial != nil && s.report.Total > 0:
		err = s.read(ctx)
	}
	if err = errors.Join(err, s.texts.close(), s.store.Close()); err != nil && s.report.Total == 0 {
		return nil, err
	}
	return &s.report, err
}

func open(site *config.Site, options Options) (*session, error) {
	if err := site.CheckHarness(provider.APIs()); err != nil {
		return nil, err
	}
	// If the private folder is on a disk that is not mounted, going on would buy every row again.
	if site.PrivateFolderLost() {
		return nil, diag.At(site.Places.At("private_dir"), "the private folder cannot be read: %s", site.PrivatePath(".")).
			Suggest("if this run is its first, create it")
	}
	// This comes before the lock, which would create a private folder in what may be no site at all.
	dir := site.PrivatePath("")
	if options.Exam {
		dir = site.PrivatePath(examDir)
	} else if paths := site.ArchivePaths(); len(paths.Questions) == 0 && (len(paths.Responses) == 0 || !options.Judge) {
		return nil, noQuestionFiles(site)
	}
	archives, err := store.Open(dir, options.DryRun, options.Log)
	if err != nil {
		return nil, err
	}
	s := &session{
		Options: options, site: site, store: archives, asks: site.Asks(),
		workers: map[worker]*dispatch.Model{}, services: map[string]*dispatch.Service{}, texts: answerTexts{places: map[uint64]extent{}},
	}
	if t := s.Trial; t != nil {
		s.AsksOnly, s.Models, site.Run.AskIn = true, []string{t.Base, t.Candidate}, nil
	}
	for _, settings := range site.Providers {
		client, problem := provider.New(settings, os.Getenv)
		s.services[settings.ID] = dispatch.NewService(settings, client, client.Batches())
		s.services[settings.ID].Problem = problem
	}
	s.dispatcher = dispatch.New(dispatch.Options{
		Draft: s.draft, Verify: s.verify, Store: archives, Batch: options.Batch, BatchDir: filepath.Join(dir, "batches"),
		MaxCost: *cmp.Or(site.Run.MaxCost, new(math.Inf(1))), Progress: options.Progress, Notify: options.Notify,
	})
	if s.Judge && !s.DryRun {
		s.texts.open(dir)
	}
	return s, nil
}

func (s *session) run(ctx context.Context) (err error) {
	var outstanding map[draft.Job]bool
	if s.DryRun {
		outstanding, err = dispatch.Outstanding(s.dispatcher.BatchDir)
	} else {
		s.report.Tally, err = s.dispatcher.PickUp(ctx, s.CancelBatches, s.services)
	}
	if err != nil || s.CancelBatches {
		return err
	}
	all, first, err := s.planAll(ctx)
	if err != nil {
		return err
	}
	if s.report.Estimate = s.estimate(all, outstanding); s.DryRun {
		return nil
	}
	if err := s.checkCallable(all); err != nil {
		return err
	}
	if note := s.starterNote(all); s.Confirm == nil && note != "" { // No estimate is shown.
		s.notef("%s", note)
	}
	if s.Confirm != nil && len(all) > 0 {
		if err := s.Confirm(ctx, s.report.Estimate); err != nil {
			return err
		}
	}
	if err := s.site.SaveRedo(s.redone); err != nil || len(all) == 0 {
		return err
	}
	if first == 0 && s.Margin == 0 {
		return s.send(ctx, all)
	}
	if err := s.send(ctx, all[:first]); err != nil || !s.Judge {
		return err
	}
	return s.judgeInRounds(ctx)
}

// planAll lists all that the run expects to request, and counts those that the rest must wait for: responses, or a proposal.
// The verdicts are only a guess if they wait on responses or on a margin.
func (s *session) planAll(ctx context.Context) (all []dispatch.Request, first int, err error) {
	if s.Exam {
		all, err = s.planExam(ctx)
		return all, 0, err
	}
	if err = s.read(ctx); err != nil {
		return nil, 0, err
	}
	for _, w := range s.wordings {
		if all, err = w.planResponses(all); err != nil {
			return nil, 0, err
		}
	}
	if !s.Judge {
		return all, len(all), nil
	}
	if err = s.enlistJudges(); err == nil && s.Trial != nil && !s.Trial.adopted {
		all, err = s.planProposal()
	}
	if first = len(all); err == nil {
		all, err = s.planVerdicts(ctx, all, true)
	}
	return all, first, err
}

// judgeInRounds plans from the archives as they now are, and sends the plan, until no trait needs more. Without a margin there is one round.
func (s *session) judgeInRounds(ctx context.Context) error {
	for round, judged := 1, 0; round == 1 || s.Margin > 0; round++ {
		if err := s.read(ctx); err != nil {
			return err
		}
		before := judged
		judged = 0
		for _, w := range s.wordings {
			judged += len(w.data.Failures)
			for _, trait := range w.data.Traits {
				judged += len(trait.Verdicts)
			}
		}
		if round > 1 && judged <= before { // Going on would pay for the same round for ever.
			return diag.New("the last round's verdicts are not among those that are scored").Suggest("run check to see why they are left out")
		}
		requests, err := s.planVerdicts(ctx, nil, false)
		if err != nil || len(requests) == 0 {
			return err
		}
		if s.Margin > 0 {
			s.notef("round %d: %s", round, diag.Count(len(requests), "comparison"))
		}
		if err := s.checkCallable(requests); err != nil {
			return err
		}
		// Asks take one round, so only comparisons can call for another.
		compares := slices.ContainsFunc(requests, func(r dispatch.Request) bool { return r.Kind == draft.Comparison })
		if err := s.send(ctx, requests); err != nil || !compares {
			return err
		}
		s.RetryFailed = false // Or each round would ask again for the failures of the last.
	}
	return nil
}

func (s *session) send(ctx context.Context, requests []dispatch.Request) (err error) {
	s.report.Tally, err = s.dispatcher.Send(ctx, requests)
	if err == nil && s.report.Recorded < s.report.Total {
		return diag.New("some calls failed, for the reasons above")
	}
	return err
}

// notef tells the user something once, however often the archives are read.
func (s *session) notef(format string, args ...any) {
	s.dispatcher.Tell(fmt.Sprintf(format, args...), format, args...)
}

// resolveModels turns the names in Models into ids, and refuses one that names nothing.
func (s *session) resolveModels() error {
	known := roster.IDs(s.models)
	for i, name := range s.Models {
		if s.Models[i] = s.roster.ID(strings.TrimSpace(name)); !slices.Contains(known, s.Models[i]) {
			return diag.New("no model is called %q", name).SuggestClosest(s.Models[i], known)
		}
	}
	s.Models = distinct(s.Models)
	return nil
}

func distinct[T cmp.Ordered](all []T) []T { return slices.Compact(slices.Sorted(slices.Values(all))) }

func chosen(choice []string, id string) bool { return len(choice) == 0 || slices.Contains(choice, id) }

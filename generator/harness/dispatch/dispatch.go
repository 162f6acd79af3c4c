// Package dispatch carries out paid jobs: side by side, within each provider's limits and a spending cap,
// retrying what may pass and stopping soon on what will not.
package dispatch

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/pbench-site/pbench-site/generator/config"
	"github.com/pbench-site/pbench-site/generator/harness/provider"
)

// Model is a contestant or a judge, for the length of one run.
type Model struct {
	ID string
	config.Endpoint
	Service *Service

	replies atomic.Int64
	dropped atomic.Bool
	// strikes weighs the jobs that have gone wrong since the last good one. The run's lock guards it.
	strikes int
}

// Ask puts a prompt to a job's model. An error from the provider is a *provider.Failure.
type Ask func(prompt string) (provider.Reply, error)

// Job is the work of one row.
type Job struct {
	Model *Model
	// Do asks and records. It returns the flaw of a row that was recorded but cannot be used, or the error that
	// ask gave, which leaves the job for another run. Any other error ends the run.
	Do func(ask Ask) (flaw string, err error)
}

// Options steer a run. Neither function is called from two goroutines at once.
type Options struct {
	// MaxCost is the cap in dollars, or +Inf.
	MaxCost  float64
	Progress func(Tally)
	// Notify tells of trouble as it comes.
	Notify func(message string)
}

// Tally is how far a run has got.
type Tally struct {
	Total int
	// Recorded counts the rows written, and Flawed those of them that cannot be used.
	Recorded, Flawed int
	Spend
}

const (
	// maxStrikes drops a model for the run: something in its settings is wrong, and going on would waste time or money.
	maxStrikes = 12
	// outageStrikes is for a job that has already been tried many times.
	outageStrikes = 4
)

type run struct {
	Options
	budget *budget
	stop   context.CancelCauseFunc

	mu    sync.Mutex
	tally Tally
	told  map[string]bool
}

// Run does the jobs, each provider's in their order. Once ctx ends or a fatal error comes it starts no more calls,
// waits for those in flight to be recorded, and returns the cause. Jobs left undone show in the tally.
func Run(ctx context.Context, jobs []Job, options Options) (Tally, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	r := &run{Options: options, budget: newBudget(options.MaxCost), stop: stop, tally: Tally{Total: len(jobs)}, told: map[string]bool{}}
	r.Progress(r.tally)

	queues := map[*Service][]Job{}
	for _, job := range jobs {
		queues[job.Model.Service] = append(queues[job.Model.Service], job)
	}
	var workers sync.WaitGroup
	for service, queue := range queues {
		var taken atomic.Int64
		for range service.settings.Connections() {
			workers.Go(func() {
				for ctx.Err() == nil {
					next := int(taken.Add(1)) - 1
					if next >= len(queue) {
						return
					}
					r.do(ctx, queue[next])
				}
			})
		}
	}
	r.wait(ctx, &workers)
	r.tally.Spend = r.budget.spent()
	if r.tally.Recorded == r.tally.Total {
		return r.tally, nil
	}
	return r.tally, context.Cause(ctx)
}

// wait says why the run goes on after it has been stopped.
func (r *run) wait(ctx context.Context, workers *sync.WaitGroup) {
	done := make(chan struct{})
	go func() {
		workers.Wait()
		close(done)
	}()
	select {
	case <-done:
	case <-ctx.Done():
		r.mu.Lock()
		r.Notify("stopping once the calls in flight are saved; an interrupt now gives them up")
		r.mu.Unlock()
		<-done
	}
}

func (r *run) do(ctx context.Context, job Job) {
	m := job.Model
	if m.dropped.Load() {
		return
	}
	flaw, err := job.Do(func(prompt string) (provider.Reply, error) { return r.ask(ctx, m, prompt) })

	r.mu.Lock()
	defer r.mu.Unlock()
	failure, failed := errors.AsType[*provider.Failure](err)
	switch {
	case failed:
		r.strike(m, strikesFor(failure.Kind), failure.Message)
	case err != nil:
		if !errors.Is(err, errStopped) {
			r.stop(err)
		}
	case flaw != "":
		r.tally.Recorded++
		r.tally.Flawed++
		r.strike(m, 1, flaw)
	default:
		r.tally.Recorded++
		m.strikes = 0
	}
	r.tally.Spend = r.budget.spent()
	r.Progress(r.tally)
}

func strikesFor(kind provider.Kind) int {
	switch kind {
	case provider.Unavailable, provider.Unreachable:
		return maxStrikes
	case provider.Transient, provider.RateLimited:
		return outageStrikes
	default:
		return 1
	}
}

// strike tells of a model's first trouble, and drops the model if trouble is all that it gives.
func (r *run) strike(m *Model, strikes int, cause string) {
	m.strikes += strikes
	switch {
	case m.dropped.Load():
	case m.strikes >= maxStrikes:
		m.dropped.Store(true)
		r.Notify(fmt.Sprintf("%s gets no more calls in this run: %s", m.ID, cause))
	case !r.told[m.ID]:
		r.told[m.ID] = true
		r.Notify(fmt.Sprintf("%s: %s", m.ID, cause))
	}
}

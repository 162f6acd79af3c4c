// Package parallel runs independent jobs on all cores, with an outcome that does not depend on their scheduling.
package parallel

import (
	"cmp"
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// Each does jobs 0 to n-1, and returns the error of the lowest-numbered one that has any.
// A failure stops no other job, or the error would depend on timing. None starts once ctx is done.
func Each(ctx context.Context, n int, job func(i int) error) error {
	return EachWith(ctx, n, func() any { return nil }, func(_ any, i int) error { return job(i) })
}

// Do is [Each] for a few different jobs.
func Do(ctx context.Context, jobs ...func() error) error {
	return Each(ctx, len(jobs), func(i int) error { return jobs[i]() })
}

// EachWith is [Each] for jobs that need working space. Each goroutine calls newWorker once, and passes the result to
// all the jobs that it does.
func EachWith[W any](ctx context.Context, n int, newWorker func() W, job func(worker W, i int) error) error {
	var running sync.WaitGroup
	var started atomic.Int64
	errs := make([]error, n)
	for range min(n, runtime.GOMAXPROCS(0)) {
		running.Go(func() {
			worker := newWorker()
			for i := int(started.Add(1)) - 1; i < n; i = int(started.Add(1)) - 1 {
				if errs[i] = ctx.Err(); errs[i] == nil {
					errs[i] = job(worker, i)
				}
			}
		})
	}
	running.Wait()
	return cmp.Or(errs...)
}

// Await does a job that cannot be interrupted, and returns when it ends or ctx is done, whichever comes first.
// After an error the job may still be running, so nothing that it uses may be touched again.
func Await(ctx context.Context, job func()) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		job()
	}()
	select {
	case <-done:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

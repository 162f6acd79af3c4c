// Package parallel runs independent jobs on all cores, with an outcome that does not depend on their scheduling.
package parallel

import (
	"cmp"
	"context"
	"runtime"

	"golang.org/x/sync/errgroup"
)

// Each does jobs 0 to n-1, and returns the error of the lowest-numbered one that has any.
// A failure stops no other job, or the error would depend on timing. None starts once ctx is done.
func Each(ctx context.Context, n int, job func(i int) error) error {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	errs := make([]error, n)
	for i := range n {
		group.Go(func() error {
			if errs[i] = ctx.Err(); errs[i] == nil {
				errs[i] = job(i)
			}
			return nil
		})
	}
	_ = group.Wait() // The jobs' errors are in errs.
	return cmp.Or(errs...)
}

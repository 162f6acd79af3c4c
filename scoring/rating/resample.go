package rating

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
)

const (
	// pilots is how many resamples are fitted both ways, to see whether guessed leverages will do.
	pilots = 8
	// pilotTolerance bounds the mean of their largest errors, in Elo. The worst of 1,000 is about eight times that mean.
	pilotTolerance = 0.006
	// In a large field the largest error varies far less from one resample to the next, so its mean may be higher.
	largeField, largePilotTolerance = 200, 0.015
)

// stream gives the random numbers for one use within one resample of a trait.
func (o Options) stream(use string, resample int) *rand.PCG {
	key := binary.LittleEndian.AppendUint64(make([]byte, 0, 64), o.Seed)
	key = binary.LittleEndian.AppendUint64(key, uint64(resample))
	sum := sha256.Sum256(append(append(key, use...), o.Trait...))
	return rand.NewPCG(binary.LittleEndian.Uint64(sum[:]), binary.LittleEndian.Uint64(sum[8:]))
}

// resampler refits the resamples of one trait.
type resampler struct {
	Options
	plan    *refitPlan
	sampler sampler
}

func (r *resampler) refit(f *refitter, resample int, elo []float64, exact bool) error {
	r.sampler.draw(r.stream("resample:", resample), f.games, f.score)
	return f.refit(elo, exact)
}

// run gives a row of Elo for each resample, with NaN for a model that it cuts off.
// Only the models at the firm places need be accurate.
func (r *resampler) run(ctx context.Context, firm []int) (*mat.Dense, error) {
	draws := mat.NewDense(r.Resamples, len(r.plan.models), nil)
	refitters := make([]*refitter, runtime.GOMAXPROCS(0))
	for i := range refitters {
		refitters[i] = newRefitter(r.plan)
	}
	errors := make([]float64, min(pilots, r.Resamples))
	err := share(ctx, refitters, 0, len(errors), func(f *refitter, resample int) error {
		guessed, elo := make([]float64, f.models), draws.RawRowView(resample)
		if err := r.refit(f, resample, guessed, false); err != nil {
			return err
		}
		err := r.refit(f, resample, elo, true)
		for _, i := range firm {
			if gap := math.Abs(elo[i] - guessed[i]); gap > errors[resample] {
				errors[resample] = gap
			}
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	tolerance := pilotTolerance
	if len(r.plan.models) > largeField {
		tolerance = largePilotTolerance
	}
	exact := stat.Mean(errors, nil) > tolerance
	return draws, share(ctx, refitters, len(errors), r.Resamples, func(f *refitter, resample int) error {
		return r.refit(f, resample, draws.RawRowView(resample), exact)
	})
}

// share deals the resamples from first up to end among the refitters, each on its own goroutine.
func share(ctx context.Context, refitters []*refitter, first, end int, do func(*refitter, int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	var taken atomic.Int64
	for _, f := range refitters {
		group.Go(func() error {
			for ctx.Err() == nil {
				resample := first + int(taken.Add(1)) - 1
				if resample >= end {
					return nil
				}
				if err := do(f, resample); err != nil {
					return err
				}
			}
			return ctx.Err()
		})
	}
	return group.Wait()
}

// Package analysis turns a Dataset into Results. Its functions are pure: they change nothing, and say nothing to the user.
//
// [All] gives what a site is made from. [Ratings], [Indices], [Features] and [Voice] each give one table, and do only its work.
// Nothing of a private question's text gets past this package.
package analysis

import (
	"cmp"
	"context"
	"slices"

	"github.com/pbench-site/pbench-site/generator/config"
	"github.com/pbench-site/pbench-site/generator/dataset"
	"github.com/pbench-site/pbench-site/generator/results"
	"github.com/pbench-site/pbench-site/scoring/parallel"
)

// All gives every part of the Results.
func All(ctx context.Context, d *dataset.Dataset) (r *results.Results, err error) {
	// Prose is read into words on one core, so the other parts are made meanwhile.
	var voice *results.Voice
	err = parallel.Do(ctx,
		func() (err error) { r, err = allButVoice(ctx, d); return err },
		func() (err error) { voice, err = findVoice(ctx, d); return err },
	)
	if err != nil {
		return nil, err
	}
	addVoice(r, voice)
	return r, addEvidence(ctx, d, r)
}

func allButVoice(ctx context.Context, d *dataset.Dataset) (*results.Results, error) {
	r, rated, err := measure(ctx, d, d.Site.Indices)
	if err != nil {
		return nil, err
	}
	if r.Paired, err = pairFeatures(ctx, d, r.Features, chosenPairs(d, r)); err != nil {
		return nil, err
	}
	addPairs(r, rated)
	r.Method.Inputs = d.Digest()
	r.Samples, r.DroppedSamples = samples(d, r)
	if shared := sharedProfiles(r); shared != nil {
		r.Families, err = shared.families()
	}
	return r, err
}

// measure gives each model's ratings, features and health, and the audit that their caveats come from.
func measure(ctx context.Context, d *dataset.Dataset, indices []config.Index) (*results.Results, []*ratedTrait, error) {
	r, rated, err := rate(ctx, d, d.Traits, indices)
	if err != nil {
		return nil, nil, err
	}
	return r, rated, parallel.Do(ctx,
		func() error { return addReliability(ctx, d, rated, r) },
		func() error { r.Features, r.Health = features(d), health(d); return nil },
	)
}

// Ratings gives Results that hold the traits' ratings and no other estimate.
func Ratings(ctx context.Context, d *dataset.Dataset) (*results.Results, error) {
	r, _, err := rate(ctx, d, d.Traits, nil)
	return r, err
}

// Indices gives Results that hold the index scores, and the ratings on the traits that they are made of.
func Indices(ctx context.Context, d *dataset.Dataset) (*results.Results, error) {
	members := slices.DeleteFunc(slices.Clone(d.Traits), func(t dataset.Trait) bool { return !inIndex(t.ID, d.Site.Indices) })
	r, _, err := rate(ctx, d, members, d.Site.Indices)
	return r, err
}

// Estimates gives Results that hold the ratings, the index scores and the features: all that a slice has.
func Estimates(ctx context.Context, d *dataset.Dataset) (*results.Results, error) {
	r, _, err := rate(ctx, d, d.Traits, d.Site.Indices)
	if err == nil {
		r.Features = features(d)
	}
	return r, err
}

// Features gives Results that hold the communication features and health, and no other estimate.
func Features(_ context.Context, d *dataset.Dataset) (*results.Results, error) {
	r := Describe(d)
	r.Features, r.Health = features(d), health(d)
	return r, nil
}

func inIndex(trait string, indices []config.Index) bool {
	return slices.ContainsFunc(indices, func(index config.Index) bool { return slices.Contains(index.Traits, trait) })
}

// highestFirst lists the places of some values, from the highest to the lowest as they are published.
func highestFirst(values []float64) []int {
	places := make([]int, len(values))
	for place := range places {
		places[place] = place
	}
	slices.SortStableFunc(places, func(a, b int) int { return cmp.Compare(round(values[b]), round(values[a])) })
	return places
}

// mapped converts each item of a list.
func mapped[From, To any](list []From, convert func(From) To) []To {
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = convert(item)
	}
	return converted
}

package glossary

import (
	"slices"

	"github.com/pbench-site/pbench-site/generator/results"
	"github.com/pbench-site/pbench-site/scoring/rating"
)

// Index is a scored index.
type Index struct {
	Term
	Data    *results.Index
	Members []Member
	places  map[string]int
}

// Member is a trait as part of an index.
type Member struct {
	*Trait
	Reversed bool
}

// Score returns a model's score, or nil.
func (x *Index) Score(model string) *results.Score { return at(x.Data.Scores, x.places, model) }

// Feature is a measured communication feature.
type Feature struct {
	Term
	Data *results.Feature
	// Median is the average of the model in the middle of the field.
	Median float64
	places map[string]int
}

// Value returns a model's average, or nil.
func (f *Feature) Value(model string) *results.Value { return at(f.Data.Values, f.places, model) }

// Means lists the models' averages, from highest to lowest.
func (f *Feature) Means() []float64 {
	means := make([]float64, len(f.Data.Values))
	for i, value := range f.Data.Values {
		means[i] = value.Mean
	}
	return means
}

// Varies reports whether the models differ on the feature at all.
func (f *Feature) Varies() bool {
	return f.Data.Values[0].Mean != f.Data.Values[len(f.Data.Values)-1].Mean
}

func (g *Glossary) addIndex(data *results.Index) {
	if len(data.Scores) == 0 {
		return
	}
	index := &Index{Term: g.term("indices", data.ID, data.Description), Data: data}
	index.places = placesOf(data.Scores, func(s results.Score) string { return s.Model })
	for _, member := range data.Members {
		if trait := g.traits[member.Trait]; trait != nil {
			index.Members = append(index.Members, Member{trait, member.Reversed})
			if trait.Index == nil {
				trait.Index = index
			}
		}
	}
	g.Indices = append(g.Indices, index)
}

func (g *Glossary) addFeature(data *results.Feature) {
	if len(data.Values) == 0 {
		return
	}
	feature := &Feature{Data: data, places: placesOf(data.Values, func(v results.Value) string { return v.Model })}
	feature.Term = Term{
		ID: data.ID, Slug: Slug(data.ID),
		Name:       g.Text("features." + data.ID + ".name"),
		Definition: g.Text("features." + data.ID + ".definition"),
	}
	feature.Path = g.Page("communication.html#feature-" + feature.Slug)
	feature.Median = rating.Quantile(feature.Means(), 0.5)
	g.Features = append(g.Features, feature)
}

func placesOf[T any](estimates []T, model func(T) string) map[string]int {
	places := make(map[string]int, len(estimates))
	for i, estimate := range estimates {
		places[model(estimate)] = i
	}
	return places
}

func at[T any](estimates []T, places map[string]int, model string) *T {
	if place, ok := places[model]; ok {
		return &estimates[place]
	}
	return nil
}

// gatherTraits brings each index's traits together, so that no list of them repeats a heading.
func (g *Glossary) gatherTraits() {
	first := map[*Index]int{}
	for i, trait := range slices.Backward(g.Traits) {
		first[trait.Index] = i
	}
	slices.SortStableFunc(g.Traits, func(a, b *Trait) int { return first[a.Index] - first[b.Index] })
}

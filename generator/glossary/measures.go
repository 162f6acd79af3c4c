package glossary

import (
	"slices"

	"github.com/pbench-site/pbench-site/generator/results"
)

// Trait is a rated trait.
type Trait struct {
	Term
	*results.Ranking
	// Index is the first index that the trait belongs to, or nil.
	Index *Index
}

// Index is a scored index.
type Index struct {
	Term
	Data    *results.Index
	Members []Member
	scores  map[string]*results.Score
}

// Member is a trait as part of an index.
type Member struct {
	*Trait
	Reversed bool
}

// Score returns a model's score, or nil.
func (x *Index) Score(model string) *results.Score { return x.scores[model] }

func (g *Glossary) addIndex(data *results.Index) {
	index := &Index{Term: g.term("indices", data.ID, data.Description), Data: data, scores: results.ByKey(data.Scores)}
	for _, member := range data.Members {
		trait := g.traits[member.Trait]
		index.Members = append(index.Members, Member{trait, member.Reversed})
		if trait.Index == nil {
			trait.Index = index
		}
	}
	g.Indices, g.indices[data.ID] = append(g.Indices, index), index
}

// gatherTraits brings each index's traits together, so that no list of them repeats a heading.
// The order is then no longer that of Results.Traits.
func (g *Glossary) gatherTraits() {
	first := map[*Index]int{}
	for i, trait := range slices.Backward(g.Traits) {
		first[trait.Index] = i
	}
	slices.SortStableFunc(g.Traits, func(a, b *Trait) int { return first[a.Index] - first[b.Index] })
}

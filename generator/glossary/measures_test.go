package glossary

import (
	"slices"
	"testing"
)

func TestAnIndexsTraitsAreListedTogether(t *testing.T) {
	warmth, clarity := new(Index), new(Index)
	a, b, c, d, e := &Trait{Index: warmth}, &Trait{}, &Trait{Index: clarity}, &Trait{Index: warmth}, &Trait{}
	g := &Glossary{Traits: []*Trait{a, b, c, d, e}}
	if g.gatherTraits(); !slices.Equal(g.Traits, []*Trait{a, d, b, e, c}) {
		t.Errorf("got %v", g.Traits)
	}
}

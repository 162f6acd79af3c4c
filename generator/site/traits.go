package site

import (
	"cmp"

	"github.com/pbench-site/pbench-site/generator/chart"
	"github.com/pbench-site/pbench-site/generator/glossary"
)

// traitGroup is the traits that are listed under one heading.
type traitGroup struct {
	Name   string
	Index  *glossary.Index
	Traits []traitCard
}

type traitCard struct {
	*glossary.Trait
	Most, Least *glossary.Model
}

type traitPage struct {
	*glossary.Trait
	// Lead says who is on top, and whether that is real.
	Lead string
	// Widening and Length say what the diagnostics found, if anything.
	Widening, Length string
	Examples         []*example
}

func traitPages(e *edition) []page {
	if len(e.Traits) == 0 {
		return nil
	}
	list := e.listed(resultsMenu, "traits", "traits/index.html", func() any { return e.TraitGroups() })
	if !e.Personality() {
		list.Title, list.Description = e.Text("title.traits_ratings"), e.Text("lede.traits_ratings")
	}
	pages := []page{list}
	for i, trait := range e.Traits {
		p := termPage(trait.Term, "trait", list.Path, func() any {
			body := traitPage{Trait: trait, Lead: traitLead(e, trait), Examples: examplesOf(e, trait)}
			if audit := e.Results.Reliability; audit != nil {
				body.Widening, body.Length = wideningCaveat(e, audit.Traits[i]), lengthEffect(e, audit.Traits[i])
			}
			return body
		})
		p.Description = cmp.Or(p.Description, list.Description)
		pages = append(pages, p)
	}
	if len(e.Traits) == 1 { // A list of one would only be a click in the way.
		only := &pages[1]
		only.Menu, only.Label, only.Parent = resultsMenu, e.Text("menu.ratings"), ""
		pages[0].Menu, pages[0].Parent = unlisted, only.Path
	}
	return pages
}

// TraitGroups lists the traits by index.
func (e *edition) TraitGroups() []traitGroup {
	var groups []traitGroup
	places := map[*glossary.Index]int{}
	for _, trait := range e.Traits {
		if _, ok := places[trait.Index]; !ok {
			places[trait.Index] = len(groups)
			groups = append(groups, traitGroup{Name: chart.TraitGroup(e.Glossary, trait), Index: trait.Index})
		}
		card := traitCard{Trait: trait}
		if ratings := trait.Data.Ratings; len(ratings) > 1 && ratings[0].Elo > ratings[len(ratings)-1].Elo {
			card.Most, card.Least = e.Model(ratings[0].Model), e.Model(ratings[len(ratings)-1].Model)
		}
		group := &groups[places[trait.Index]]
		group.Traits = append(group.Traits, card)
	}
	return groups
}

func traitLead(e *edition, trait *glossary.Trait) string {
	ratings := trait.Data.Ratings
	if len(ratings) < 2 || trait.Data.Pairs == nil {
		return ""
	}
	leader := e.modelName(ratings[0].Model)
	above, _ := gaps(trait, 0, 0)
	switch level := len(ratings) - 1 - above; {
	case above == 0:
		return e.Text("trait.lead_none")
	case level == 0:
		return e.Text("trait.lead_clear", "model", leader)
	default:
		return e.Text("trait.lead_shared", "model", leader, "count", level, "rest", above)
	}
}

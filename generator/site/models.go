package site

import (
	"cmp"
	"math"
	"slices"

	"github.com/pbench-site/pbench-site/generator/chart"
	"github.com/pbench-site/pbench-site/generator/glossary"
	"github.com/pbench-site/pbench-site/generator/results"
)

type modelCard struct {
	*glossary.Model
	// More and Less are the traits that set it apart from most of the field.
	More, Less []standout
	// Rating is its rating on a site of one trait, and Words the length of its responses.
	Rating *results.Rating
	Words  *results.Value
}

// standout is a trait on which a model differs from Some of the Others by more than noise.
type standout struct {
	*glossary.Trait
	Some, Others int
	z            float64
}

type modelPage struct {
	modelCard
	IsAnchor   bool
	Charts     []string
	Unscored   []unscored
	Unrated    []unrated
	Caveats    []string
	Habits     []habitGroup
	Neighbours []neighbour
	Answers    []answer
}

type unrated struct {
	Trait  *glossary.Trait
	Reason string
}

type habitGroup struct {
	Name   string
	Habits []habit
}

// habit is a model's average on a feature beside the field's. Positions run from zero to the field's highest.
type habit struct {
	*glossary.Feature
	Mean, Median             string
	Position, MedianPosition float64
	Provisional              bool
}

// neighbour is a similar model, with a note on how near it is.
type neighbour struct {
	*glossary.Model
	Note string
}

const (
	mostStandouts = 3
	mostRivals    = 3
)

func modelPages(e *edition) []page {
	critical := siteCritical(e)
	pages := []page{e.listed(resultsMenu, "models", "models/index.html", func() any {
		var cards []modelCard
		for _, model := range e.Models {
			cards = append(cards, newModelCard(e, model, critical))
		}
		return cards
	})}
	for _, model := range e.Models {
		p := termPage(model.Term, "model", "models/index.html", func() any { return newModelPage(e, newModelCard(e, model, critical)) })
		p.Description = e.Text("model.summary", "name", e.Isolate(model.Name))
		pages = append(pages, p)
	}
	return pages
}

func newModelCard(e *edition, model *glossary.Model, critical float64) modelCard {
	card := modelCard{Model: model}
	if words := e.Feature("words"); words != nil {
		card.Words = words.Value(model.ID)
	}
	if len(e.Traits) == 1 {
		card.Rating = e.Traits[0].Rating(model.ID)
		return card
	}
	for _, trait := range e.Traits {
		place, ok := trait.Place(model.ID)
		if !ok {
			continue
		}
		others, z := len(trait.Data.Ratings)-1, math.Abs(trait.Z(trait.Data.Ratings[place].Elo))
		if above, below := gaps(trait, place, critical); 2*above > others {
			card.More = append(card.More, standout{trait, above, others, z})
		} else if 2*below > others {
			card.Less = append(card.Less, standout{trait, below, others, z})
		}
	}
	card.More, card.Less = strongest(card.More), strongest(card.Less)
	return card
}

func strongest(standouts []standout) []standout {
	slices.SortStableFunc(standouts, func(a, b standout) int { return cmp.Or(b.Some-a.Some, cmp.Compare(b.z, a.z)) })
	return standouts[:min(len(standouts), mostStandouts)]
}

func newModelPage(e *edition, card modelCard) modelPage {
	p := modelPage{modelCard: card, IsAnchor: card.ID == e.Results.Method.Anchor, Caveats: judgeFindings(e, card.Model),
		Habits: habitsOf(e, card.ID), Neighbours: neighboursOf(e, card.ID), Answers: answersOf(e, card)}
	for _, id := range []string{"model-" + card.Slug, "profile-" + card.Slug} {
		if e.Figure(id) != nil {
			p.Charts = append(p.Charts, id)
		}
	}
	for _, index := range e.Indices {
		if index.Score(card.ID) == nil {
			p.Unscored = append(p.Unscored, slices.DeleteFunc(unscoredOn(e, index), func(u unscored) bool { return u.Model != card.Model })...)
		}
	}
	for _, trait := range e.Traits {
		for _, u := range trait.Data.Unrated {
			if u.Model == card.ID {
				p.Unrated = append(p.Unrated, unrated{trait, u.Reason})
			}
		}
	}
	return p
}

func habitsOf(e *edition, model string) []habitGroup {
	var groups []habitGroup
	for _, group := range e.FeatureGroups() {
		var habits []habit
		for _, feature := range group.Features {
			if value := feature.Value(model); value != nil {
				format := chart.FeatureFormat(feature)
				highest := max(feature.Data.Values[0].Mean, math.SmallestNonzeroFloat64) // A habit that no model has is drawn at zero.
				habits = append(habits, habit{
					Feature: feature, Provisional: value.Provisional,
					Mean: format.Write(e.Locale, value.Mean), Position: position(value.Mean, 0, highest),
					Median: format.Write(e.Locale, feature.Median), MedianPosition: position(feature.Median, 0, highest),
				})
			}
		}
		if habits != nil {
			groups = append(groups, habitGroup{group.Name, habits})
		}
	}
	return groups
}

// neighboursOf finds the models that are nearest over all traits or, on a site of one trait, in rating. The nearest is first.
func neighboursOf(e *edition, model string) []neighbour {
	if len(e.Traits) == 1 {
		return nearestInRating(e, e.Traits[0], model)
	}
	var found []neighbour
	if families := e.Results.Families; families != nil {
		if at := slices.IndexFunc(families.Points, func(p results.Point) bool { return p.Model == model }); at >= 0 {
			for _, n := range families.Points[at].Neighbours {
				found = append(found, neighbour{e.Model(n.Model), e.Text("model.distance", "distance", e.Decimal(n.Distance, 2))})
			}
		}
	}
	return found
}

func nearestInRating(e *edition, trait *glossary.Trait, model string) []neighbour {
	place, rated := trait.Place(model)
	if !rated {
		return nil
	}
	ratings := trait.Data.Ratings
	gap := func(other results.Rating) float64 { return other.Elo - ratings[place].Elo }
	rivals := slices.Concat(ratings[max(0, place-mostRivals):place], ratings[place+1:min(len(ratings), place+1+mostRivals)])
	slices.SortStableFunc(rivals, func(a, b results.Rating) int { return cmp.Compare(math.Abs(gap(a)), math.Abs(gap(b))) })
	var found []neighbour
	for _, rival := range rivals {
		found = append(found, neighbour{e.Model(rival.Model), e.Text("model.elo_gap", "gap", e.Signed(gap(rival), 0))})
	}
	return found
}

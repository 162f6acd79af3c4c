package results

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/pbench-site/pbench-site/scoring/infer"
	"github.com/pbench-site/pbench-site/scoring/trend"
)

// Timeline is some models in order: the checkpoints of a series by step, or the members of a family by release date.
type Timeline struct {
	// Name is that of the series or the family. Creator is set for a family, since two makers may use one name.
	Name, Creator string
	// Dated is true of a family.
	Dated  bool
	Models []*Model
}

// Timelines lists each series that has two steps, and then each family that has two dates, in order of name.
// A variant is a model and a prompt, so it is no release of its family.
func (r *Results) Timelines() (timelines []Timeline) {
	series, families := map[[2]string][]*Model{}, map[[2]string][]*Model{}
	for i := range r.Models {
		m := &r.Models[i]
		if key := [2]string{m.Series}; m.Series != "" {
			series[key] = append(series[key], m)
		}
		if key := [2]string{m.Family, m.Creator}; m.Family != "" && m.Released != "" && !m.Variant {
			families[key] = append(families[key], m)
		}
	}
	add := func(groups map[[2]string][]*Model, dated bool, order func(a, b *Model) int) {
		for _, key := range slices.SortedFunc(maps.Keys(groups), func(a, b [2]string) int { return slices.Compare(a[:], b[:]) }) {
			models := groups[key]
			if slices.SortStableFunc(models, order); order(models[0], models[len(models)-1]) != 0 {
				timelines = append(timelines, Timeline{key[0], key[1], dated, models})
			}
		}
	}
	add(series, false, func(a, b *Model) int { return cmp.Compare(*a.Step, *b.Step) })
	add(families, true, func(a, b *Model) int { return cmp.Compare(a.Released, b.Released) })
	return timelines
}

// Movement is a real change of level on one index, trait or feature, somewhere between two models of a timeline.
type Movement struct {
	Of       SubjectType
	ID       string
	From, To *Model
	// First and Last are the places of From and To in the timeline.
	First, Last int
	// Before and After are those two models' own values, which a reader can find in the chart.
	Before, After float64

	// levels has the first and last model of each level, and strength is the change in standard errors.
	levels   [4]*Model
	strength float64
}

// Movements is what really moves along a timeline. If nothing does, the chance of finding any is at most 5%.
type Movements struct {
	// Found has the indices' first, then the traits' and the features', the clearest first within each.
	Found []Movement
	// Tested counts the traits and features on which two of the models have estimates that are not provisional.
	Tested int
}

// Lead says how many of the traits and features really move.
func (m Movements) Lead() Finding {
	moved := m.clearest()
	switch {
	case m.Tested == 0:
		return Claim("series.untested")
	case len(moved) == 0:
		return Claim("series.none_moved").Counting("count", m.Tested)
	}
	return Claim("series.some_moved").Counting("count", len(moved)).Counting("all", m.Tested)
}

// Foremost gives the clearest move of each of a few measures.
func (m Movements) Foremost() []Movement {
	const most = 4
	moved := m.clearest()
	return moved[:min(len(moved), most)]
}

// clearest gives one move for each trait and then each feature that moves. An index would only repeat its traits.
func (m Movements) clearest() (clearest []Movement) {
	for _, found := range m.Found {
		repeats := slices.ContainsFunc(clearest, func(other Movement) bool { return other.Of == found.Of && other.ID == found.ID })
		if found.Of != OfIndex && !repeats {
			clearest = append(clearest, found)
		}
	}
	return clearest
}

// track is one measure along those models of a timeline that can be tested on it.
type track struct {
	of     SubjectType
	id     string
	models []*Model
	// places has each model's in the timeline, and shown the value that the page gives it.
	places []int
	shown  []float64
	*trend.Line
	freedom float64
}

// Movements tests every trait and feature along a timeline, and each index wherever one of its traits moves.
func (c *Claims) Movements(t Timeline) Movements {
	var tracks []track
	for _, k := range c.Rankings {
		tracks = append(tracks, traitTrack(k, t))
	}
	for _, feature := range c.changes().features {
		tracks = append(tracks, c.featureTrack(feature, t))
	}
	tracks = slices.DeleteFunc(tracks, func(k track) bool { return len(k.models) < 2 })
	z := infer.Bonferroni(len(tracks) * trend.Tests(len(t.Models)))
	critical := func(k track) float64 { return infer.Z95 * stretch(z, k.freedom) }

	var found []Movement
	for _, k := range tracks {
		for _, move := range k.Moves(critical(k)) {
			if m, shows := k.movement(move); shows {
				found = append(found, m)
			}
		}
	}
	for i := range c.Indices {
		k := c.indexTrack(&c.Indices[i], t)
		found = append(found, indexMovements(&c.Indices[i], k, found, critical(k))...)
	}
	order := []SubjectType{OfIndex, OfTrait, OfFeature}
	slices.SortStableFunc(found, func(a, b Movement) int {
		return cmp.Or(slices.Index(order, a.Of)-slices.Index(order, b.Of), cmp.Compare(b.strength, a.strength))
	})
	return Movements{found, len(tracks)}
}

// movement also reports whether the two ends show the move, which was tested on the means of more models than those.
func (k track) movement(move trend.Move) (made Movement, shows bool) {
	m, score := k.models, k.Score(move)
	made = Movement{
		Of: k.of, ID: k.id, From: m[move.From], To: m[move.To], First: k.places[move.From], Last: k.places[move.To], Before: k.shown[move.From], After: k.shown[move.To],
		levels: [4]*Model{m[move.Start], m[move.From], m[move.To], m[move.End]}, strength: math.Abs(score),
	}
	return made, score*(made.After-made.Before) > 0
}

// newTrack keeps the models that have a value. Of the gap between two, it uses the margin and the degrees of freedom.
func newTrack(of SubjectType, id string, t Timeline, value func(model string) (float64, bool), gap func(a, b string) infer.Estimate) track {
	k := track{of: of, id: id}
	for place, m := range t.Models {
		if x, ok := value(m.ID); ok {
			k.models, k.places, k.shown = append(k.models, m), append(k.places, place), append(k.shown, x)
		}
	}
	k.Line = trend.New(slices.Clone(k.shown), func(i, j int) float64 {
		x := gap(k.models[i].ID, k.models[j].ID)
		k.freedom = infer.Fewer(k.freedom, x.Freedom)
		return x.Margin / infer.Z95
	})
	return k
}

// firm reports whether a model has a rating that can be tested and is not provisional.
func (k *Ranking) firm(model string) bool {
	return len(k.lacking(model)) == 0 && !k.Rating(model).Provisional
}

func traitTrack(k *Ranking, t Timeline) track {
	return newTrack(OfTrait, k.Data.ID, t, func(model string) (float64, bool) {
		if !k.firm(model) {
			return 0, false
		}
		return k.Rating(model).Elo, true
	}, func(a, b string) infer.Estimate {
		x, _ := k.change(a, b)
		return x.Estimate
	})
}

// featureTrack leaves out a model that lacks many answers, whose mean is over other questions than the rest's.
// What is left of that difference, as where a few responses were cut off, is added to the margins.
func (c *Claims) featureTrack(f indexedFeature, t Timeline) track {
	most := 0
	for _, m := range t.Models {
		most = max(most, m.Questions)
	}
	return newTrack(OfFeature, f.id, t, func(model string) (float64, bool) {
		v := f.values[model]
		if v == nil || v.Questions < MinComparedQuestions || LacksAnswers(v.Questions, most) {
			return 0, false
		}
		return v.Mean, true
	}, func(a, b string) infer.Estimate {
		x := c.changes().ofFeature(f, a, b)
		x.Margin += math.Abs(f.values[b].Mean - f.values[a].Mean - x.Value)
		return x.Estimate
	})
}

// indexTrack follows an index's mean z-score, of which the score is only a rank. Its margins are the means of the
// traits', which holds however their errors go together.
func (c *Claims) indexTrack(index *Index, t Timeline) track {
	made := newTrack(OfIndex, index.ID, t, func(model string) (float64, bool) {
		score := Lookup(index.Scores, model)
		if score == nil || len(index.Members) == 0 || slices.ContainsFunc(index.Members, func(m Member) bool { return !c.Ranking(m.Trait).firm(model) }) {
			return 0, false
		}
		return score.Z, true
	}, func(a, b string) (gap infer.Estimate) {
		for _, member := range index.Members {
			k := c.Ranking(member.Trait)
			x, _ := k.change(a, b)
			gap.Margin += k.Z(k.Mean+x.Margin) / float64(len(index.Members))
			gap.Freedom = infer.Fewer(gap.Freedom, x.Freedom)
		}
		return gap
	})
	for i, m := range made.models {
		made.shown[i] = Lookup(index.Scores, m.ID).Score
	}
	return made
}

// indexMovements tests an index where its traits moved, the most narrowly placed first, so that it names no steps of its own.
func indexMovements(index *Index, k track, ofTraits []Movement, critical float64) (found []Movement) {
	var moves, taken []trend.Move
	for _, m := range ofTraits {
		at := func(i int) int { return slices.Index(k.models, m.levels[i]) }
		isMember := m.Of == OfTrait && slices.ContainsFunc(index.Members, func(member Member) bool { return member.Trait == m.ID })
		if isMember && min(at(0), at(1), at(2), at(3)) >= 0 {
			moves = append(moves, trend.Move{Start: at(0), From: at(1), To: at(2), End: at(3)})
		}
	}
	slices.SortStableFunc(moves, func(a, b trend.Move) int { return a.To - a.From - (b.To - b.From) })
	for _, move := range moves {
		m, shows := k.movement(move)
		if m.strength > critical && shows && !slices.ContainsFunc(taken, func(other trend.Move) bool { return move.From < other.To && other.From < move.To }) {
			found, taken = append(found, m), append(taken, move)
		}
	}
	return found
}

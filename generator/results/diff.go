package results

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/pbench-site/pbench-site/scoring/infer"
)

// Diff says what moved from one set of results to another. Index scores are left out:
// they are percentiles of the field, so they move whenever the field does.
type Diff struct {
	// Simulated is true if either side is.
	Simulated bool `json:"simulated"`
	// Added and Removed are the models that only the new side or only the old side has, in order of id.
	Added   []string `json:"added"`
	Removed []string `json:"removed"`
	// Renamed lists the models that the two sides know by different ids.
	Renamed []Renaming `json:"renamed"`
	// AddedTraits and RemovedTraits are the traits that only one side has, in its order.
	AddedTraits   []string `json:"added_traits"`
	RemovedTraits []string `json:"removed_traits"`
	// Traits are those on which two or more models are rated on both sides, in the new side's order.
	Traits []Moves `json:"traits"`
	// Features are those that some model has on both sides, in the new side's order.
	Features []Moves `json:"features"`
	// QuestionsUnknown is true if, on some trait, neither side says how much the choice of questions matters.
	// Other questions may then be enough to explain a move.
	QuestionsUnknown bool `json:"questions_unknown,omitzero"`
}

// Renaming is one model's id on the old side and on the new.
type Renaming struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// Moves compares the models that both sides measured on one trait or feature.
type Moves struct {
	ID string `json:"id"`
	// Shift is how far the Elo of the models that held still moved together, as a new anchor or field makes it do.
	// It is taken out of every Change. For a feature it is 0.
	Shift float64 `json:"shift"`
	// Moves run from the greatest rise to the greatest fall.
	Moves []Move `json:"moves"`
}

// Move is how one model's Elo, or its mean of a feature, changed.
type Move struct {
	// Model is its id on the new side.
	Model string `json:"model"`
	// Old and New are the figures as each side published them.
	Old float64 `json:"old"`
	New float64 `json:"new"`
	// Change is New − Old − Shift.
	Change float64 `json:"change"`
	// Margin is the largest change that noise could explain. It counts both sides' errors on new questions, and allows
	// for the number of ratings, or of feature values, that are compared.
	Margin float64 `json:"margin"`
	// Provisional is true of a feature value that is provisional on either side, or rests on too few questions to test.
	Provisional bool `json:"provisional,omitzero"`
	// Significant is true where the size of Change exceeds Margin, unless the move is provisional.
	Significant bool `json:"significant"`

	// freedom is the degrees of freedom of Margin.
	freedom float64
}

// Compare says what moved from before to after. It follows each side's Renamed.
func Compare(before, after Release) *Diff {
	old, now := before.Results, after.Results
	d := &Diff{Simulated: old.Simulated || now.Simulated}
	// oldIDs gives the old side's id of each model that both sides have.
	oldIDs, byCurrentID := map[string]string{}, map[string]string{}
	for _, m := range old.Models {
		byCurrentID[cmp.Or(before.Renamed[m.ID], m.ID)] = m.ID
	}
	for _, m := range now.Models {
		current := cmp.Or(after.Renamed[m.ID], m.ID)
		id, ok := byCurrentID[current]
		if !ok {
			d.Added = append(d.Added, m.ID)
			continue
		}
		delete(byCurrentID, current)
		if oldIDs[m.ID] = id; id != m.ID {
			d.Renamed = append(d.Renamed, Renaming{id, m.ID})
		}
	}
	d.Removed = slices.Sorted(maps.Values(byCurrentID))
	d.compareTraits(ClaimsOf(old), ClaimsOf(now), oldIDs)
	for i, feature := range now.Features {
		if was := Lookup(old.Features, feature.ID); was != nil {
			d.Features = append(d.Features, compareValues(was, &now.Features[i], oldIDs))
		}
	}
	d.Traits, d.Features = decide(d.Traits), decide(d.Features)
	return d
}

func (d *Diff) compareTraits(old, now *Claims, oldIDs map[string]string) {
	for _, t := range old.Traits {
		if now.Ranking(t.ID) == nil {
			d.RemovedTraits = append(d.RemovedTraits, t.ID)
		}
	}
	for _, t := range now.Traits {
		was := old.Ranking(t.ID)
		if was == nil {
			d.AddedTraits = append(d.AddedTraits, t.ID)
			continue
		}
		moves := compareRatings(was, now.Ranking(t.ID), oldIDs, now.Method.Anchor)
		d.Traits = append(d.Traits, moves)
		d.QuestionsUnknown = d.QuestionsUnknown || len(moves.Moves) > 0 && t.QuestionsUnknown && was.Data.QuestionsUnknown
	}
}

// compareRatings gives each move the 95% margin of a lone test. It leaves out a rating whose error is not known.
func compareRatings(before, after *Ranking, oldIDs map[string]string, anchor string) Moves {
	moves := Moves{ID: after.Data.ID}
	var was, is []int
	var changes []float64
	for j, now := range after.Data.Ratings {
		if i, rated := before.places[oldIDs[now.Model]]; rated && !math.IsInf(before.ownErrors[i]+after.ownErrors[j], 1) {
			old := before.Data.Ratings[i].Elo
			moves.Moves = append(moves.Moves, Move{Model: now.Model, Old: old, New: now.Elo})
			was, is, changes = append(was, i), append(is, j), append(changes, now.Elo-old)
		}
	}
	if len(changes) < 2 {
		return Moves{}
	}
	margin := func(k, l int) float64 {
		margins := [2]float64{before.gapAt(was[k], was[l], infer.Z95).Noise, after.gapAt(is[k], is[l], infer.Z95).Noise}
		// A side that cannot speak of other questions is taken to be no surer than the other.
		for side, ranking := range []*Ranking{before, after} {
			if ranking.Data.QuestionsUnknown {
				margins[side] = max(margins[0], margins[1])
			}
		}
		return math.Hypot(margins[0], margins[1])
	}
	shift, centred := infer.Centre(changes, margin, infer.Fewer(before.Data.Freedom, after.Data.Freedom))
	// Of two models, the verdicts cannot say which one moved. If one is the anchor, it is taken to have held still.
	if k := slices.IndexFunc(moves.Moves, func(m Move) bool { return m.Model == anchor }); len(changes) == 2 && k >= 0 {
		shift, centred[0].Margin, centred[1].Margin = changes[k], margin(0, 1), margin(0, 1)
	}
	moves.Shift = shift
	for k, move := range centred {
		moves.Moves[k].Margin, moves.Moves[k].freedom = move.Margin, move.Freedom
	}
	return moves
}

// minQuestionsToMove is the fewest questions on which a feature's mean can be tested. A few may well give the same count.
const minQuestionsToMove = 5

// compareValues gives each move the 95% margin of a lone test.
func compareValues(before, after *Feature, oldIDs map[string]string) Moves {
	moves, oldValues := Moves{ID: after.ID}, ByKey(before.Values)
	for _, now := range after.Values {
		old, ok := oldValues[oldIDs[now.Model]]
		if !ok {
			continue
		}
		low, high := *old, now
		if low.Mean > high.Mean {
			low, high = high, low
		}
		// An interval may be skewed, so the margin is made of the two sides that face each other.
		move := Move{Model: now.Model, Old: old.Mean, New: now.Mean, Margin: math.Hypot(low.Upper-low.Mean, high.Mean-high.Lower)}
		// A file from elsewhere may not count its questions, and is then trusted if it gives an interval.
		questions := infer.Fewer(float64(old.Questions), float64(now.Questions))
		move.Provisional = old.Provisional || now.Provisional || questions < minQuestionsToMove && (questions > 0 || move.Margin == 0)
		if questions >= minQuestionsToMove {
			move.freedom = questions - 1
			move.Margin *= infer.Student(infer.Z95, move.freedom) / infer.Z95
		}
		moves.Moves = append(moves.Moves, move)
	}
	return moves
}

// decide widens each move's margin to allow for the number of moves, by Bonferroni's rule, and marks those that exceed it.
// It drops the measures that have no moves.
func decide(measures []Moves) []Moves {
	tests := 0
	for _, measure := range measures {
		tests += len(measure.Moves)
	}
	for i := range measures {
		measure := &measures[i]
		for k := range measure.Moves {
			m := &measure.Moves[k]
			m.Change = Round(m.New - m.Old - measure.Shift)
			m.Margin = Round(m.Margin * infer.Correction(tests, m.freedom))
			m.Significant = math.Abs(m.Change) > m.Margin && !m.Provisional
		}
		measure.Shift = Round(measure.Shift)
		slices.SortFunc(measure.Moves, func(a, b Move) int { return cmp.Or(cmp.Compare(b.Change, a.Change), cmp.Compare(a.Model, b.Model)) })
	}
	return slices.DeleteFunc(measures, func(measure Moves) bool { return len(measure.Moves) == 0 })
}

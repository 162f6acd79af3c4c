package index

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/pbench-site/pbench-site/scoring/rating"
)

func expect(t *testing.T, what string, got []float64, want ...float64) {
	t.Helper()
	if !floats.EqualApprox(got, want, 1e-9) {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

func TestZScores(t *testing.T) {
	expect(t, "by the population's deviation", ZScores([]float64{2, 4, 4, 4, 5, 5, 7, 9}), -1.5, -0.5, -0.5, -0.5, 0, 0, 1, 2)
	expect(t, "with no spread", ZScores([]float64{1000, 1000 + 1e-10, 1000}), 0, 0, 0)
	expect(t, "of one value", ZScores([]float64{7}), 0)
}

func TestPercentiles(t *testing.T) {
	expect(t, "of distinct values", Percentiles([]float64{5, -1, 9, 7}), 34, 1, 100, 67)
	expect(t, "of values equal at four decimals", Percentiles([]float64{2.00001, 1, 2, 3}), 50.5, 1, 50.5, 100)
	expect(t, "of one value", Percentiles([]float64{7}), 50.5)
}

// trait makes ratings of models 0, 1, … with the given margin, and draws that never move.
func trait(margin float64, elo ...float64) *rating.Ratings {
	r := &rating.Ratings{Draws: mat.NewDense(2, len(elo), slices.Repeat(elo, 2))}
	for model, e := range elo {
		r.Rated = append(r.Rated, rating.Rating{Model: model, Elo: e, Lower: e - margin, Upper: e + margin})
	}
	return r
}

func column(scores []Score, field func(Score) float64) (values []float64) {
	for _, s := range scores {
		values = append(values, field(s))
	}
	return values
}

func score(s Score) float64 { return s.Score }
func lower(s Score) float64 { return s.Lower }
func upper(s Score) float64 { return s.Upper }

func TestOneModelMovesAtATime(t *testing.T) {
	for _, members := range [][]Member{
		{{Ratings: trait(15, 1000, 1010, 1020, 1100)}},
		{{Ratings: trait(15, 1000, 1010, 1020, 1100)}, {Ratings: trait(15, 1000, 990, 980, 900), Reversed: true}},
	} {
		scores, _ := Compute(members, rating.NoAnchor)
		expect(t, "scores", column(scores, score), 1, 34, 67, 100)
		expect(t, "lower bounds", column(scores, lower), 1, 1, 34, 100)
		expect(t, "upper bounds", column(scores, upper), 34, 67, 67, 100)
	}
}

func TestAnchorAndSharpModelsGetTheJointInterval(t *testing.T) {
	for anchor, margin := range map[int]float64{1: 0, rating.NoAnchor: 1} {
		r := trait(50, 990, 1000, 1010)
		r.Rated[1].Lower, r.Rated[1].Upper = 1000-margin, 1000+margin
		r.Draws = mat.NewDense(4, 3, slices.Repeat([]float64{1020, 1000, 1030, 970, 1000, 980}, 2))
		scores, _ := Compute([]Member{{Ratings: r}}, anchor)
		s := scores[1]
		expect(t, "score and bounds", []float64{s.Score, s.Lower, s.Upper, s.JointLower, s.JointUpper}, 50.5, 1, 100, 1, 100)
	}
}

func TestModelsThatLackAMemberAreUnscored(t *testing.T) {
	wide, narrow := trait(1, 900, 900, 1100, 1100), trait(1, 1050, 950)
	narrow.Unrated = []rating.Unrated{{Model: 7, Reason: rating.NotConnected}}
	narrow.Rated[1].Provisional = true
	scores, unscored := Compute([]Member{{Ratings: wide}, {Ratings: narrow}}, rating.NoAnchor)
	expect(t, "z, over all the models rated on each trait", column(scores, func(s Score) float64 { return s.Z }), 0, -1)
	if got := fmt.Sprint(unscored, scores[0].Provisional, scores[1].Provisional); got != "[{2 [1]} {3 [1]} {7 [0 1]}] false true" {
		t.Errorf("unscored and provisional: %s", got)
	}
	scores, unscored = Compute([]Member{{}, {Ratings: trait(1, 1000)}}, 0)
	if want := []Unscored{{0, []int{0}}}; scores != nil || !reflect.DeepEqual(unscored, want) {
		t.Errorf("with a member that has no verdicts: %v and %v", scores, unscored)
	}
}

func randomIndex(tb testing.TB, models, anchor int, seed uint64) []Member {
	tb.Helper()
	random, members := rand.New(rand.NewPCG(seed, 0)), make([]Member, 3)
	for t := range members {
		var pairs []rating.Pair
		for a := range models {
			for b := range a {
				pairs = append(pairs, rating.Pair{A: a, B: b, Wins: random.IntN(12), Ties: 1, Losses: random.IntN(12)})
			}
		}
		ratings, err := rating.RateCounts(tb.Context(), pairs, rating.Options{Anchor: anchor, Resamples: 100, Trait: fmt.Sprint(t)})
		if err != nil {
			tb.Fatal(err)
		}
		members[t] = Member{ratings, t == 2}
	}
	return members
}

func TestAnchorChangesNoScoreAndIntervalsHoldIt(t *testing.T) {
	for seed := range uint64(20) {
		models := 2 + int(seed)%7
		want, _ := Compute(randomIndex(t, models, rating.NoAnchor, seed), rating.NoAnchor)
		for anchor := range models {
			got, _ := Compute(randomIndex(t, models, anchor, seed), anchor)
			expect(t, "scores", column(got, score), column(want, score)...)
			for _, s := range got {
				if !slices.IsSorted([]float64{1, s.Lower, s.Score, s.Upper, 100}) || !slices.IsSorted([]float64{1, s.JointLower, s.Score, s.JointUpper, 100}) {
					t.Errorf("seed %d: %+v", seed, s)
				}
			}
		}
	}
}

func BenchmarkCompute(b *testing.B) {
	for _, models := range []int{36, 200, 2000} {
		b.Run(fmt.Sprint(models), func(b *testing.B) {
			random, members := rand.New(rand.NewPCG(1, 0)), make([]Member, 5)
			for t := range members {
				draws := make([]float64, rating.DefaultResamples*models)
				for i := range draws {
					draws[i] = rating.Base + 100*random.NormFloat64()
				}
				members[t].Ratings = trait(30, draws[:models]...)
				members[t].Ratings.Draws = mat.NewDense(rating.DefaultResamples, models, draws)
			}
			for b.Loop() {
				Compute(members, 0)
			}
		})
	}
}

package analysis

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/pbench-site/pbench-site/generator/config"
	"github.com/pbench-site/pbench-site/generator/results"
	"github.com/pbench-site/pbench-site/scoring/index"
	"github.com/pbench-site/pbench-site/scoring/parallel"
	"github.com/pbench-site/pbench-site/scoring/rating"
)

var round = results.Round

// rate adds the traits and indices.
func (d *dataset) rate(ctx context.Context, r *results.Results) error {
	bootstrap := d.Site.Bootstrap
	r.Traits = make([]results.Trait, len(d.traits))
	err := parallel.Each(ctx, len(d.traits), func(i int) (err error) {
		t := d.traits[i]
		inIndex := slices.ContainsFunc(d.Site.Indices, func(index config.Index) bool { return slices.Contains(index.Traits, t.id) })
		if d.Only == results.IndicesTable && !inIndex {
			r.Traits[i].ID = t.id
			return nil
		}
		t.ratings, err = rating.Rate(ctx, t.verdicts, rating.Options{
			Anchor: d.anchor, Resamples: bootstrap.Resamples, Unit: rating.Unit(bootstrap.Unit), Seed: bootstrap.Seed, Trait: t.id,
		})
		if err != nil {
			return fmt.Errorf("rating %s: %w", t.id, err)
		}
		if r.Traits[i] = d.traitResults(t); !inIndex || d.Only == results.RatingsTable {
			t.ratings.Draws = nil
		}
		return nil
	})
	if err != nil {
		return err
	}
	d.warnOfUnrated()
	if d.Only == results.RatingsTable {
		return nil
	}
	for _, index := range d.Site.Indices {
		d.warnOfUnscored(index)
	}
	r.Indices = make([]results.Index, len(d.Site.Indices))
	err = parallel.Each(ctx, len(r.Indices), func(i int) error {
		r.Indices[i] = d.indexResults(d.Site.Indices[i])
		return nil
	})
	for _, t := range d.traits {
		if t.ratings != nil {
			t.ratings.Draws = nil
		}
	}
	r.Indices = slices.DeleteFunc(r.Indices, func(index results.Index) bool { return len(index.Scores) == 0 })
	return err
}

func (d *dataset) traitResults(t *trait) results.Trait {
	t.questions = countQuestions(t.verdicts, len(d.questions.keys))
	made := results.Trait{ID: t.id, Description: d.describeTrait(t.id), Verdicts: t.size, Questions: t.questions}
	for _, pair := range t.ratings.Pairs {
		made.Ties += pair.Ties
	}
	rated := t.ratings.Rated
	elo, places := make([]float64, len(rated)), make([]int, len(rated))
	for place, x := range rated {
		elo[place], places[place] = x.Elo, place
	}
	percentiles, z := index.Percentiles(elo), index.ZScores(elo)
	slices.SortStableFunc(places, func(a, b int) int { return cmp.Compare(round(elo[b]), round(elo[a])) })
	for _, place := range places {
		x := rated[place]
		made.Ratings = append(made.Ratings, results.Rating{
			Model: d.models[x.Model].id, Elo: round(x.Elo), Lower: round(x.Lower), Upper: round(x.Upper), Percentile: round(percentiles[place]),
			Comparisons: x.Comparisons, Provisional: x.Provisional, StandardError: round(x.StandardError), Z: round(z[place]),
			Rank: x.Rank, RankFrom: x.RankFrom, RankTo: x.RankTo,
		})
	}
	for _, x := range t.ratings.Unrated {
		made.Unrated = append(made.Unrated, results.Unrated{Model: d.models[x.Model].id, Reason: string(x.Reason)})
	}
	if d.Only == "" && len(rated) > 1 && len(rated) <= results.MaxPairedModels {
		made.Pairs = pairResults(t.ratings, places)
	}
	return made
}

func countQuestions(verdicts []rating.Verdict, highest int) (count int) {
	seen := make([]bool, highest+1)
	seen[rating.NoQuestion] = true
	for _, v := range verdicts {
		if !seen[v.Question] {
			seen[v.Question] = true
			count++
		}
	}
	return count
}

// pairResults takes the models' places from the highest rating to the lowest.
func pairResults(ratings *rating.Ratings, places []int) *results.Pairs {
	n := len(places)
	size := n * (n - 1) / 2
	pairs := &results.Pairs{Wins: make([]int, size), Ties: make([]int, size), Losses: make([]int, size), Critical: round(ratings.Critical)}
	row := map[int]int{}
	for i, place := range places {
		row[ratings.Rated[place].Model] = i
		for _, other := range places[i+1:] {
			pairs.StandardError = append(pairs.StandardError, round(ratings.GapError(place, other)))
		}
	}
	for _, p := range ratings.Pairs {
		i, rated := row[p.A]
		if !rated {
			continue
		}
		j := row[p.B]
		if i > j {
			i, j, p.Wins, p.Losses = j, i, p.Losses, p.Wins
		}
		at := results.PairAt(i, j, n)
		pairs.Wins[at], pairs.Ties[at], pairs.Losses[at] = p.Wins, p.Ties, p.Losses
	}
	return pairs
}

func (d *dataset) indexResults(entry config.Index) results.Index {
	made := results.Index{ID: entry.ID, Description: description(entry.ID, entry.Wording, entry.Translations)}
	var members []index.Member
	for _, id := range entry.Traits {
		i := slices.IndexFunc(d.traits, func(t *trait) bool { return t.id == id })
		if i < 0 {
			return made
		}
		reversed := slices.Contains(entry.Reversed, id)
		members = append(members, index.Member{Ratings: d.traits[i].ratings, Reversed: reversed})
		made.Members = append(made.Members, results.Member{Trait: id, Reversed: reversed})
	}
	scores, unscored := index.Compute(members, d.anchor)
	for _, x := range scores {
		made.Scores = append(made.Scores, results.Score{
			Model: d.models[x.Model].id, Z: round(x.Z), Score: round(x.Score), Lower: round(x.Lower), Upper: round(x.Upper),
			JointLower: round(x.JointLower), JointUpper: round(x.JointUpper), Provisional: x.Provisional,
		})
	}
	slices.SortStableFunc(made.Scores, func(a, b results.Score) int { return cmp.Compare(b.Score, a.Score) })
	for _, x := range unscored {
		lacking := results.Unscored{Model: d.models[x.Model].id}
		for _, member := range x.Missing {
			lacking.Missing = append(lacking.Missing, entry.Traits[member])
		}
		made.Unscored = append(made.Unscored, lacking)
	}
	return made
}

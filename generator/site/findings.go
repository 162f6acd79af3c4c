package site

import (
	"cmp"
	"math"
	"slices"

	"github.com/pbench-site/pbench-site/generator/chart"
	"github.com/pbench-site/pbench-site/generator/glossary"
	"github.com/pbench-site/pbench-site/generator/record"
	"github.com/pbench-site/pbench-site/scoring/rating"
)

// finding is one thing that the data shows, in a number and a sentence.
type finding struct {
	Topic        glossary.Term
	Number, Text string
}

const mostFindings = 4

func findings(e *edition) []finding {
	critical := siteCritical(e)
	leads := leaders(e, critical)
	// One finding of each kind comes first, and further leaders fill the places that are left.
	first := min(len(leads), 1)
	all := slices.Concat(leads[:first], widestGap(e, critical), lengthGap(e), lookalikes(e), leads[first:])
	return all[:min(len(all), mostFindings)]
}

// siteCritical is how many standard errors a gap must span to be real when it was picked
// from all the pairs on all the traits. A lone trait's own test allows for all of those already.
func siteCritical(e *edition) float64 {
	if len(e.Traits) == 1 {
		return 0
	}
	pairs := 0
	for _, trait := range e.Traits {
		pairs += glossary.Pairs(len(trait.Data.Ratings))
	}
	return glossary.Bonferroni(pairs)
}

// noiseAt is the trait's own noise between two places, or that of a stricter critical value.
func noiseAt(trait *glossary.Trait, i, j int, critical float64) float64 {
	return max(trait.Noise(i, j), critical*trait.GapError(i, j))
}

// gaps counts the models that the one at a place is above, and below, by more than noise.
func gaps(trait *glossary.Trait, place int, critical float64) (above, below int) {
	ratings := trait.Data.Ratings
	for other := range ratings {
		gap := ratings[place].Elo - ratings[other].Elo
		if noise := noiseAt(trait, place, other, critical); gap > noise {
			above++
		} else if -gap > noise {
			below++
		}
	}
	return above, below
}

// wording picks the form of a message that suits a trait: a plain preference is not something that a model "shows".
func wording(id string, trait *glossary.Trait) string {
	if trait.ID == record.Overall {
		return id + "_overall"
	}
	return id
}

// leaders finds the models that stand furthest ahead on a trait, each model once.
func leaders(e *edition, critical float64) []finding {
	beaten := map[*glossary.Trait]int{}
	var traits []*glossary.Trait
	for _, trait := range e.Traits {
		if len(trait.Data.Ratings) > 2 {
			if beaten[trait], _ = gaps(trait, 0, critical); beaten[trait] > 0 {
				traits = append(traits, trait)
			}
		}
	}
	slices.SortStableFunc(traits, func(a, b *glossary.Trait) int { return beaten[b] - beaten[a] })
	var found []finding
	named := map[string]bool{}
	for _, trait := range traits {
		leader, others := e.Model(trait.Data.Ratings[0].Model), len(trait.Data.Ratings)-1
		if !named[leader.ID] {
			named[leader.ID] = true
			claim := "finding.leader"
			if beaten[trait] == others {
				claim = "finding.sweep"
			}
			found = append(found, finding{trait.Term,
				e.Text("finding.out_of", "some", beaten[trait], "all", others),
				e.Text(wording(claim, trait), "model", e.Isolate(leader.Name), "trait", e.Isolate(trait.Name), "some", beaten[trait], "all", others)})
		}
	}
	return found
}

func widestGap(e *edition, critical float64) []finding {
	var found []finding
	widest := 0.0
	for _, trait := range e.Traits {
		ratings := trait.Data.Ratings
		if len(ratings) < 2 {
			continue
		}
		last := len(ratings) - 1
		if gap := ratings[0].Elo - ratings[last].Elo; gap > widest && gap > noiseAt(trait, 0, last, critical) {
			widest = gap
			found = []finding{{trait.Term, oddsText(e, gap), e.Text(wording("finding.widest", trait),
				"high", e.modelName(ratings[0].Model), "low", e.modelName(ratings[last].Model), "trait", e.Isolate(trait.Name))}}
		}
	}
	return found
}

// oddsText is the chance of winning a comparison with a lead in Elo. It is never rounded to a certainty.
func oddsText(e *edition, gap float64) string {
	return e.Percent(min(max(rating.WinChance(gap), 0.01), 0.99), 0)
}

func lengthGap(e *edition) []finding {
	words := e.Feature("words")
	if words == nil {
		return nil
	}
	values := words.Data.Values
	long, short := values[0], values[len(values)-1]
	// The longest and the shortest were picked from all pairs, so their intervals must be well apart.
	gapError := math.Hypot(long.Upper-long.Mean, short.Upper-short.Mean) / rating.Z95
	critical := glossary.Bonferroni(glossary.Pairs(len(values)))
	if short.Mean <= 0 || min(long.Questions, short.Questions) < 10 || long.Mean-short.Mean <= critical*gapError {
		return nil
	}
	format := chart.FeatureFormat(words)
	return []finding{{words.Term, e.Text("finding.times", "ratio", e.Decimal(long.Mean/short.Mean, 1)), e.Text("finding.length",
		"long", e.modelName(long.Model), "short", e.modelName(short.Model),
		"most", format.Write(e.Locale, long.Mean), "fewest", format.Write(e.Locale, short.Mean))}}
}

func lookalikes(e *edition) []finding {
	strays := strangers(e)
	if len(strays) == 0 {
		return nil
	}
	closest := slices.MinFunc(strays, func(a, b stranger) int { return cmp.Compare(a.Distance, b.Distance) })
	return []finding{{
		glossary.Term{Name: e.Text("menu.families"), Path: e.Page("families.html")},
		e.Text("finding.out_of", "some", len(strays), "all", len(e.Results.Families.Points)),
		e.Text("finding.strangers", "count", len(strays), "model", e.Isolate(closest.Model.Name), "nearest", e.Isolate(closest.Nearest.Name)),
	}}
}

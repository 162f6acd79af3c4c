package site

import (
	"github.com/pbench-site/pbench-site/generator/glossary"
	"github.com/pbench-site/pbench-site/generator/locale"
	"github.com/pbench-site/pbench-site/generator/results"
)

// rivalry words, for a report, how a model differs from a rival. The browser words the same for the Compare page.
type rivalry struct {
	Rival *glossary.Model
	// Compared counts the traits that were tested, and More and Less are the real differences among them.
	Compared   int
	More, Less []difference
	// MissableElo is empty if every trait really differs.
	MissableElo string

	// FeatureNotes is empty if no feature was tested.
	FeatureNotes []string
	Features     []featureDifference
}

// Differing is on how many traits the two differ.
func (r rivalry) Differing() int { return len(r.More) + len(r.Less) }

type difference struct {
	Trait          *glossary.Trait
	Gap            float64
	Interval, Odds string
	Provisional    bool
}

type featureDifference struct {
	*glossary.Feature
	Rival, Own, Change, Interval, Percent string
	Provisional                           bool
}

func newRivalry(g *glossary.Glossary, model, rival *glossary.Model) rivalry {
	found := g.Claims.Compare(rival.ID, model.ID)
	r := rivalry{Rival: rival, Compared: len(found.Traits)}
	for _, d := range found.Traits.Real() {
		row := difference{g.Trait(d.ID), d.Change, g.Range(g.Signed(d.Lower, 0), g.Signed(d.Upper, 0)), g.Percent(d.Odds(), 0), d.Provisional != ""}
		if d.Change > 0 {
			r.More = append(r.More, row)
		} else {
			r.Less = append(r.Less, row)
		}
	}
	if missable := found.Traits.Missable(); missable > 0 {
		r.MissableElo = g.Decimal(missable, 0)
	}
	for _, d := range found.Features.Real() {
		r.Features = append(r.Features, newFeatureDifference(g, d))
	}
	if len(found.Features) == 0 {
		return r
	}
	r.FeatureNotes = []string{g.Text("script.differing_features", "some", len(r.Features), "all", len(found.Features)), g.Text("script.unpaired")}
	if found.Questions > 0 {
		r.FeatureNotes[1] = g.Text("script.paired", "number", found.Questions)
	}
	if missable := found.Features.Missable(); missable > 0 {
		r.FeatureNotes = append(r.FeatureNotes, g.Text("script.missable_share", "share", g.Percent(missable, 0)))
	}
	return r
}

func newFeatureDifference(g *glossary.Glossary, d results.Difference) featureDifference {
	feature := g.Feature(d.ID)
	signed := feature.Format.OfChange()
	row := featureDifference{
		Feature: feature, Rival: feature.Format.Write(g.Locale, d.Base), Own: feature.Format.Write(g.Locale, d.Candidate), Change: signed.Write(g.Locale, d.Change),
		Interval: g.Range(signed.Write(g.Locale, d.Lower), signed.Write(g.Locale, d.Upper)), Percent: g.Text("script.from_none"), Provisional: d.Provisional != "",
	}
	if d.Percent != nil {
		row.Percent = locale.Format{Percent: true, Signed: true}.Write(g.Locale, d.Relative(d.Change))
	}
	return row
}

// browserGaps is the Gaps of browser/src/types.d.ts: what the Compare page loads about the model that it starts from.
type browserGaps struct {
	Decisions map[string][][2]string `json:"decisions"`
	// Details has, by id, the other models that the results hold a close comparison with.
	Details map[string]browserDetails `json:"details"`
}

type browserDetails struct {
	// Margins has half the width of the interval of each real gap, by trait.
	Margins map[string]float64 `json:"margins"`
	// Features has the real differences in order, as the id, the two means, the margin, and whether it is provisional.
	Features       [][5]any `json:"features,omitempty"`
	FeaturesTested int      `json:"featuresTested"`
	Questions      int      `json:"questions"`
	MissableElo    float64  `json:"missableElo"`
	MissableShare  float64  `json:"missableShare"`
}

func gapsFrom(g *glossary.Glossary, model *glossary.Model) browserGaps {
	gaps := browserGaps{decisionsAbout(g, model), map[string]browserDetails{}}
	for _, rival := range g.Models {
		if rival != model && g.Claims.HoldsPair(model.ID, rival.ID) {
			gaps.Details[rival.ID] = detailsOf(g.Claims.Compare(model.ID, rival.ID))
		}
	}
	return gaps
}

func detailsOf(found *results.Comparison) browserDetails {
	round := results.Round
	details := browserDetails{
		Margins: map[string]float64{}, FeaturesTested: len(found.Features), Questions: found.Questions,
		MissableElo: found.Traits.Missable(), MissableShare: found.Features.Missable(),
	}
	for _, d := range found.Traits {
		if d.Real || len(found.Traits) == 1 {
			details.Margins[d.ID] = round(d.Upper - d.Change)
		}
	}
	for _, d := range found.Features.Real() {
		details.Features = append(details.Features, [5]any{d.ID, d.Base, d.Candidate, round(d.Upper - d.Change), d.Provisional != ""})
	}
	return details
}

// decisionsAbout says, by trait, whether a model's gap to each other model is real. Neighbours in a ranking mostly
// share a decision, so a model is listed only where the decision changes, and the file stays short in a large field.
func decisionsAbout(g *glossary.Glossary, model *glossary.Model) map[string][][2]string {
	decisions := map[string][][2]string{}
	for _, trait := range g.Traits {
		if trait.Rating(model.ID) == nil {
			continue
		}
		previous := ""
		for _, rival := range trait.Data.Ratings {
			decision := "noise"
			if gap, tested := g.Claims.TraitDifference(trait.Ranking, model.ID, rival.Model); !tested {
				decision = "unknown"
			} else if gap.Real {
				decision = "real"
			}
			if decision != previous {
				decisions[trait.Slug], previous = append(decisions[trait.Slug], [2]string{rival.Model, decision}), decision
			}
		}
	}
	return decisions
}

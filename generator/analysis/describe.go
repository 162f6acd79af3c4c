package analysis

import (
	"cmp"
	"slices"

	"github.com/pbench-site/pbench-site/generator/config"
	"github.com/pbench-site/pbench-site/generator/results"
	"github.com/pbench-site/pbench-site/scoring/rating"
)

// describe starts the Results with all that needs no statistics.
func (d *dataset) describe() *results.Results {
	bootstrap := d.Site.Bootstrap
	r := &results.Results{
		Format:    results.Format,
		Simulated: d.simulated,
		Date:      cmp.Or(string(d.Site.Date), d.date),
		Method: results.Method{
			Version: d.Version, Resamples: bootstrap.Resamples, Seed: bootstrap.Seed, Unit: cmp.Or(bootstrap.Unit, string(rating.ByVerdict)),
			Inputs: d.inputs.String(), QuestionLanguage: d.Site.QuestionLanguage,
		},
		Counts: d.counts(),
	}
	if d.anchor != rating.NoAnchor {
		r.Method.Anchor = d.models[d.anchor].id
	}
	for _, m := range d.models {
		entry := cmp.Or(m.entry, &config.Model{})
		r.Confidential = r.Confidential || m.hidden.Load()
		r.Models = append(r.Models, results.Model{
			ID: m.id, Name: cmp.Or(entry.Name, m.id), Creator: entry.Creator, Family: entry.Family, Released: string(entry.Released),
			Featured: entry.Featured, Verdicts: m.verdicts, Questions: m.answered,
		})
	}
	return r
}

func (d *dataset) counts() results.Counts {
	counts := results.Counts{Responses: len(d.responses), Questions: len(d.questions.keys)}
	for _, t := range d.traits {
		counts.Verdicts += t.size
	}
	for _, key := range d.questions.keys {
		if d.isPublic(key) {
			counts.PublicQuestions++
		}
	}
	for _, j := range d.judges {
		if j.name != "" && j.verdicts > 0 {
			counts.Judges = append(counts.Judges, j.name)
		}
	}
	for _, reason := range results.Reasons {
		if rows := d.leftOut[reason]; rows > 0 {
			counts.LeftOut = append(counts.LeftOut, results.LeftOut{Reason: reason, Rows: rows})
		}
	}
	return counts
}

func (d *dataset) isPublic(key questionKey) bool {
	return d.Site.QuestionsPublic || d.listed[key] != nil && d.listed[key].public
}

func (d *dataset) describeTrait(id string) results.Description {
	var entry config.Trait
	if i := slices.IndexFunc(d.Site.Traits, func(t config.Trait) bool { return t.ID == id }); i >= 0 {
		entry = d.Site.Traits[i]
	}
	return description(id, entry.Wording, entry.Translations)
}

func description(id string, english config.Wording, translations map[string]config.Wording) results.Description {
	made := results.Description{Wording: results.Wording{Name: cmp.Or(english.Name, results.ReadableName(id)), Definition: english.Definition}}
	if len(translations) > 0 {
		made.Translations = map[string]results.Wording{}
	}
	for language, wording := range translations {
		made.Translations[language] = results.Wording(wording)
	}
	return made
}

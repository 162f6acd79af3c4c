package analysis

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/pbench-site/pbench-site/generator/config"
	"github.com/pbench-site/pbench-site/generator/diag"
	"github.com/pbench-site/pbench-site/scoring/rating"
)

// warn reports what the maintainer may not have meant.
func (d *dataset) warn() {
	d.warnOfSpellings()
	d.warnOfWordings()
	if d.Only != "" {
		return
	}
	d.warnOfExclusions()
	d.warnOfHalfReveal()
	silent := d.roster.where(func(m *model) bool { return m.verdicts > 0 && m.answered == 0 })
	if len(d.responses) > 0 && len(silent) > 0 {
		warning := diag.New("these models have verdicts but no responses, and so no communication features: %s", quoted(ids(silent)))
		if unjudged := d.roster.where(func(m *model) bool { return m.verdicts == 0 && m.answered > 0 }); len(unjudged) > 0 {
			warning = warning.Suggest("these have responses but no verdicts: %s\nif two names are one model, join them with aliases in %s", quoted(ids(unjudged)), config.ModelsFile)
		}
		d.Log.Warn(warning)
	}
}

func (d *dataset) warnOfSpellings() {
	alike := map[string][]*model{}
	for _, m := range d.models {
		key := skeleton(m.id)
		alike[key] = append(alike[key], m)
	}
	for key, group := range alike {
		if key == "" || len(group) == 1 || !slices.ContainsFunc(group, func(m *model) bool { return m.entry == nil }) {
			continue
		}
		how := "only in case"
		if slices.ContainsFunc(group, func(m *model) bool { return !strings.EqualFold(m.id, group[0].id) }) {
			how = "only in case, punctuation or a prefix"
		}
		d.Log.Warn(diag.New("the names %s differ %s, and are scored as different models", quoted(ids(group)), how).
			Suggest("if they are one model, mend the spelling or join them with aliases in %s; if not, list each there", config.ModelsFile))
	}
}

func (d *dataset) warnOfWordings() {
	waiting := map[string]bool{}
	for old := range d.reworded {
		if !old.question.current[old.kind].Load() {
			waiting[old.question.ID] = true
		}
	}
	if len(waiting) > 0 {
		d.Log.Warn(diag.New("rows made for an earlier wording of a question are left out, and none has taken their place: %s", quoted(slices.Sorted(maps.Keys(waiting)))).
			Suggest("collect and judge those questions again, or restore their wording"))
	}
	var prompts []string
	for serial, rows := range d.promptRows {
		if name := d.prompts.all[serial].name; rows > 0 && name != "" {
			prompts = append(prompts, fmt.Sprintf("%s (%d verdicts)", name, rows))
		}
	}
	slices.Sort(prompts)
	if len(prompts) > 1 {
		d.Log.Warn(diag.New("the verdicts come from %d different judge prompts: %s", len(prompts), quoted(prompts)).
			Suggest("retire the old ones with prompts = [...] under [exclude]"))
	}
}

// warnOfHalfReveal catches a model that was revealed under its launch name, while its rows bear its code name.
// The code name is not repeated, since logs may be public.
func (d *dataset) warnOfHalfReveal() {
	rowless := d.roster.where(func(m *model) bool { return m.entry != nil && !m.entry.Hidden && m.serial == 0 && !m.excluded })
	unlisted := d.roster.where(func(m *model) bool { return m.entry == nil && m.keptOut() && !m.excluded })
	if len(rowless) > 0 && len(unlisted) > 0 {
		d.Log.Warn(diag.At(rowless[0].entry.Place, "no row names %s, while the archives hold a hidden model that has no entry", quoted(ids(rowless))).
			Suggest("to reveal a model under a new id, put its old one in its aliases"))
	}
}

// warnOfExclusions catches a misspelt name, which would leave in what was meant to go.
func (d *dataset) warnOfExclusions() {
	unmatched := func(kind string, names []string, matches func(string) bool, known []string) {
		for _, name := range names {
			if !matches(name) {
				d.Log.Warn(diag.New("[exclude] lists the %s %q, which no row has", kind, name).SuggestClosest(name, known))
			}
		}
	}
	labelled := func(kind string, names []string, l labels) {
		unmatched(kind, names, func(name string) bool { return l.byName[name] != nil }, slices.Collect(maps.Keys(l.byName)))
	}
	exclude := d.Site.Exclude
	unmatched("model", exclude.Models, func(name string) bool { return d.roster.find(name).serial != 0 }, ids(d.models))
	unmatched("question", exclude.Questions, func(id string) bool {
		q := d.listed[keyOf(id)]
		return q != nil && (q.Question != nil || q.matched.Load())
	}, nil)
	labelled("judge", exclude.Judges, d.collector.judges)
	labelled("judge prompt", exclude.Prompts, d.prompts)
}

// warnOfUnrated gives one warning for all the traits that fail the same models.
func (d *dataset) warnOfUnrated() {
	var anchorless []string
	apart := map[string][]string{}
	for _, t := range d.traits {
		if t.ratings == nil || len(t.ratings.Unrated) == 0 {
			continue
		}
		if t.ratings.Unrated[0].Reason == rating.AnchorAbsent {
			anchorless = append(anchorless, t.id)
			continue
		}
		var names []string
		for _, unrated := range t.ratings.Unrated {
			names = append(names, d.models[unrated.Model].id)
		}
		apart[quoted(names)] = append(apart[quoted(names)], t.id)
	}
	if len(anchorless) > 0 {
		d.Log.Warn(diag.New("no model is rated on %s, where the anchor %q has no verdicts", quoted(anchorless), d.Site.Anchor).
			Suggest("compare the anchor on those traits, or choose another"))
	}
	rest := "the largest group of models"
	if d.anchor != rating.NoAnchor {
		rest = "the anchor"
	}
	for names, traits := range apart {
		d.Log.Warn(diag.New("no chain of verdicts joins %s to %s, so they are unrated on %s", names, rest, quoted(traits)).
			Suggest("compare one of them with a rated model"))
	}
}

// warnOfUnscored says why one of the site's own indices is missing. The built-in ones need not fit its archives.
func (d *dataset) warnOfUnscored(index config.Index) {
	lacking := slices.DeleteFunc(slices.Clone(index.Traits), func(id string) bool {
		return slices.ContainsFunc(d.traits, func(t *trait) bool { return t.id == id })
	})
	if 0 < len(lacking) && len(lacking) < len(index.Traits) && d.Site.Has(config.TraitsFile) {
		d.Log.Warn(diag.New("the index %q has no scores, since there are no verdicts on %s", index.ID, quoted(lacking)).
			Suggest("collect and judge those traits, or take them out of the index in %s", config.TraitsFile))
	}
}

// quoted lists the first few names.
func quoted(names []string) string {
	all := make([]string, len(names))
	for i, name := range names {
		all[i] = strconv.Quote(name)
	}
	return diag.FirstOf(all, 5)
}

package analysis

import (
	"slices"

	"github.com/pbench-site/pbench-site/generator/config"
	"github.com/pbench-site/pbench-site/generator/diag"
	"github.com/pbench-site/pbench-site/generator/leak"
	"github.com/pbench-site/pbench-site/generator/results"
)

// verify refuses what looks like a typo that would publish a hidden model, as a rival or as one of the judges.
func (r *roster) verify(judges []*label) error {
	unlisted := ids(r.where(func(m *model) bool { return m.serial != 0 && m.entry == nil && !m.hidden.Load() && !m.excluded }))
	strangers := slices.Concat(unlisted, r.unlistedJudges(judges))
	for _, m := range r.where(func(m *model) bool { return m.hidden.Load() }) {
		var place diag.Place
		if m.entry != nil {
			place = m.entry.Place
		}
		if m.entry != nil && m.serial == 0 && len(unlisted) > 0 {
			return diag.At(place, "the hidden model %q matches no row, and the archives hold models that no models.toml lists: %s", m.id, quoted(unlisted)).
				Suggest("if %q is the hidden model, add that name to its aliases; if not, list those models in %s", diag.Closest(m.id, unlisted), config.ModelsFile)
		}
		for _, id := range strangers {
			if m.resembles(id) {
				return diag.At(place, "%q in the archives is nearly a name of the hidden model %q, and would be published", id, m.id).
					Suggest("add it to the hidden model's aliases or, if it is another model, list it in %s", config.ModelsFile)
			}
		}
	}
	return nil
}

// unlistedJudges names, in order, the judges that would be published and that no models.toml vouches for.
func (r *roster) unlistedJudges(judges []*label) (names []string) {
	for _, judge := range judges {
		if m := r.find(judge.name); !judge.excluded && (m == nil || m.entry == nil && !m.hidden.Load()) {
			names = append(names, judge.name)
		}
	}
	slices.Sort(names)
	return names
}

// guard makes secrets of the models that were kept out of some results, and returns their ids.
func (r *roster) guard(secrets *leak.Scanner, published *results.Results) []string {
	keptOut := r.where((*model).keptOut)
	for _, m := range keptOut {
		secrets.AddHidden(m.names()...)
	}
	for _, m := range r.where(func(m *model) bool { return m.entry != nil && !m.keptOut() }) {
		secrets.AddPublished(m.names()...)
	}
	names := slices.Clone(published.Counts.Judges)
	for _, m := range published.Models {
		names = append(names, m.ID)
	}
	secrets.AddPublished(slices.DeleteFunc(names, func(name string) bool {
		m := r.find(name)
		return m != nil && m.keptOut()
	})...)
	return ids(keptOut)
}

// resembles reports whether a name is much like one of the model's, its provider's name for it included.
func (m *model) resembles(name string) bool {
	known := m.names()
	if m.entry != nil {
		known = append(known, m.entry.APIModel)
	}
	likeness := skeleton(name)
	return likeness != "" && slices.ContainsFunc(known, func(own string) bool { return skeleton(own) == likeness })
}

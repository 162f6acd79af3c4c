package chart

import "github.com/pbench-site/pbench-site/scoring/index"

// Measure is an index, trait or feature, for the pages that set models side by side in the browser.
type Measure struct {
	// Kind is index, trait or feature. With the slug it makes the id of the measure's own figure.
	Kind       string `json:"kind"`
	ID         string `json:"id"`
	Slug       string `json:"slug"`
	Name       string `json:"name"`
	Definition string `json:"definition"`
	Group      string `json:"group"`
	Path       string `json:"path"`
	Format     Format `json:"format"`
	// Rows run from highest to lowest. Their values are the percentile, an estimate with its two bounds, and a trait's Elo.
	Rows []Row `json:"rows"`
}

// Measures lists everything that the models were measured on.
func (c *Catalog) Measures() []Measure {
	var measures []Measure
	for _, x := range c.Indices {
		m := Measure{"index", x.ID, x.Slug, x.Name, x.Definition, "", x.Path, Format{}, nil}
		for _, s := range x.Data.Scores {
			m.Rows = append(m.Rows, Row{Key: s.Model, Values: Values{s.Score, s.Score, s.Lower, s.Upper}, Provisional: s.Provisional})
		}
		measures = append(measures, m)
	}
	for _, t := range c.Traits {
		m := Measure{"trait", t.ID, t.Slug, t.Name, t.Definition, TraitGroup(c.Glossary, t), t.Path, Format{Places: 1, Signed: true}, nil}
		for _, r := range t.Data.Ratings {
			m.Rows = append(m.Rows, Row{Key: r.Model, Values: Values{r.Percentile, t.Z(r.Elo), t.Z(r.Lower), t.Z(r.Upper), r.Elo}, Provisional: r.Provisional})
		}
		if len(m.Rows) > 0 {
			measures = append(measures, m)
		}
	}
	for _, f := range c.Features {
		m := Measure{"feature", f.ID, f.Slug, f.Name, f.Definition, c.Text("groups." + f.Data.Group), f.Path, FeatureFormat(f), nil}
		means := make([]float64, len(f.Data.Values))
		for i, v := range f.Data.Values {
			means[i] = v.Mean
		}
		for i, percentile := range index.Percentiles(means) {
			v := f.Data.Values[i]
			m.Rows = append(m.Rows, Row{Key: v.Model, Values: Values{percentile, v.Mean, v.Lower, v.Upper}, Provisional: v.Provisional})
		}
		measures = append(measures, m)
	}
	return measures
}

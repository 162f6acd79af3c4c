package chart

import (
	"slices"

	"github.com/pbench-site/pbench-site/generator/glossary"
	"github.com/pbench-site/pbench-site/generator/results"
)

// addFeatures adds a ranking for each feature, on each basis that it has.
func addFeatures(c *Catalog) {
	for _, basis := range c.Bases {
		for _, feature := range basis.Features {
			if feature.Basis == basis.ID {
				c.add("feature-"+feature.Slug, feature.Path, func() *Figure { return featureRanking(c, feature, basis) })
			}
		}
	}
}

func featureRanking(c *Catalog, feature *glossary.Feature, basis *glossary.Basis) *Figure {
	figure := ofModels(c, Intervals, titleOn(c, basis, feature.Name), feature.Definition)
	figure.Scale, figure.Limit = Scale{FromZero: true}, gridLimit
	figure.Columns = append(estimate(c, string(basis.ID), basis.Column, feature.Format), Column{Key: "questions", Label: c.Text("column.questions")})
	for _, v := range feature.Data.Values {
		figure.Rows = append(figure.Rows, Row{Key: v.Model, Values: Values{v.Mean, v.Lower, v.Upper, float64(v.Questions)}, Provisional: v.Provisional})
	}
	return figure
}

// titleOn names the basis in a title, since a chart may be shown away from the page that does.
func titleOn(c *Catalog, basis *glossary.Basis, title string) string {
	if basis.ID == results.PerResponse {
		return title
	}
	return c.Text("basis.title_"+string(basis.ID), "name", title)
}

// addFeatureGrids adds every model on every feature, on each basis.
func addFeatureGrids(c *Catalog) {
	for _, basis := range c.Bases {
		varied := slices.DeleteFunc(slices.Clone(basis.Features), func(f *glossary.Feature) bool { return !f.Varies() })
		if len(varied) < 2 {
			continue
		}
		c.add("features"+basis.Suffix, basis.Page, func() *Figure {
			figure := grid(c, titleOn(c, basis, c.Text("chart.features.title")), c.Text("chart.features.note"), Values{-2, 2})
			figure.Unranked = true
			for _, feature := range varied {
				sound := slices.DeleteFunc(slices.Clone(feature.Data.Values), func(v results.Value) bool { return v.Skewed })
				cells := cellsOf(sound, func(v results.Value) (string, float64) { return v.Model, v.Z })
				figure.Columns = append(figure.Columns, Column{Key: feature.ID, Label: feature.Name, Format: Format{Places: 1, Signed: true}, cells: cells})
			}
			return fillGrid(figure, alikeTogether(c))
		})
	}
}

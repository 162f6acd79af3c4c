package chart

import "github.com/pbench-site/pbench-site/generator/glossary"

func addFeatures(c *Catalog) {
	for _, feature := range c.Features {
		c.add("feature-"+feature.Slug, feature.Path, func() *Figure {
			figure := ofModels(c.Glossary, Intervals, feature.Name, feature.Definition)
			figure.Scale, figure.Limit = Scale{FromZero: true}, gridLimit
			figure.Columns = append(estimate(c.Glossary, "mean", c.Text("column.mean"), FeatureFormat(feature)),
				Column{Key: "questions", Label: c.Text("column.questions")})
			for _, v := range feature.Data.Values {
				figure.Rows = append(figure.Rows, Row{Key: v.Model, Values: Values{v.Mean, v.Lower, v.Upper, float64(v.Questions)}, Provisional: v.Provisional})
			}
			return figure
		})
	}
}

// FeatureFormat gives a feature's values about three significant digits.
func FeatureFormat(feature *glossary.Feature) Format {
	switch largest := feature.Data.Values[0].Mean; {
	case feature.Data.Share:
		return Format{Percent: true}
	case largest >= 100:
		return Format{}
	case largest >= 10:
		return Format{Places: 1}
	}
	return Format{Places: 2}
}

package chart

import "github.com/pbench-site/pbench-site/generator/glossary"

func addIndices(c *Catalog) {
	for _, index := range c.Indices {
		c.add("index-"+index.Slug, index.Path, func() *Figure { return indexScores(c, index) })
		if len(index.Members) > 1 {
			c.add("members-"+index.Slug, index.Path, func() *Figure { return indexMembers(c, index) })
		}
	}
}

// scoreColumns does not call the interval a 95% one: it is wider, with all of a model's traits at their bounds at once.
func scoreColumns(c *Catalog) []Column {
	columns := estimate(c.Glossary, "score", c.Text("column.score"), Format{})
	columns[1].Label = c.Text("column.score_interval")
	return columns
}

func indexScores(c *Catalog, index *glossary.Index) *Figure {
	figure := ofModels(c.Glossary, Intervals, c.Text("chart.index.title", "name", c.Isolate(index.Name)), c.Text("chart.index.note"))
	figure.Scale.Domain, figure.Limit = Values{0, 100}, rankingLimit
	figure.Columns = append(scoreColumns(c),
		Column{Key: "joint_lower", Label: c.Text("column.joint_interval")},
		Column{Key: "joint_upper", Closes: true},
		Column{Key: "z", Label: c.Text("column.mean_z"), Format: Format{Places: 2, Signed: true}},
	)
	for _, s := range index.Data.Scores {
		figure.Rows = append(figure.Rows, Row{Key: s.Model, Values: Values{s.Score, s.Lower, s.Upper, s.JointLower, s.JointUpper, s.Z}, Provisional: s.Provisional})
	}
	return figure
}

// indexMembers shows the traits behind each score, in the order of the scores.
func indexMembers(c *Catalog, index *glossary.Index) *Figure {
	var traits []*glossary.Trait
	for _, member := range index.Members {
		traits = append(traits, member.Trait)
	}
	var models []*glossary.Model
	for _, score := range index.Data.Scores {
		models = append(models, c.Model(score.Model))
	}
	figure := traitGrid(c, c.Text("chart.members.title", "name", c.Isolate(index.Name)), traits, models)
	figure.Limit = rankingLimit
	for i, member := range index.Members {
		if member.Reversed {
			figure.Columns[i].Label = c.Text("index.reversed_name", "name", member.Name)
		}
	}
	return figure
}

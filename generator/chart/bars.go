package chart

import (
	"slices"

	"github.com/pbench-site/pbench-site/generator/glossary"
)

// bars says which intervals a figure of ratings or scores draws.
type bars struct {
	// two is true where the published interval is a thick bar, inside a thin one for new questions.
	two bool
	// note tells the reader what the bars allow for.
	note string
}

// barsOn gives the bars of a figure that rests on some traits.
func barsOn(c *Catalog, traits ...*glossary.Trait) bars {
	switch {
	case slices.ContainsFunc(traits, (*glossary.Trait).TwoIntervals):
		return bars{true, c.Text("chart.bars.both")}
	case slices.ContainsFunc(traits, func(t *glossary.Trait) bool { return !t.OnNewQuestions() }):
		return bars{false, c.Text("chart.bars.these_questions")}
	}
	return bars{false, c.Text("chart.bars.new_questions")}
}

// columns is estimate, followed by the interval on new questions if that is drawn.
func (b bars) columns(c *Catalog, key, label string, format Format) []Column {
	columns := estimate(c, key, label, format)
	if !b.two {
		return columns
	}
	return append(columns,
		Column{Key: "question_lower", Label: c.Text("column.question_interval"), Format: format},
		Column{Key: "question_upper", Format: format, Closes: true},
	)
}

// values gives a row's values under those columns, followed by any others.
func (b bars) values(estimate, lower, upper, questionLower, questionUpper float64, others ...float64) Values {
	values := Values{estimate, lower, upper}
	if b.two {
		values = append(values, questionLower, questionUpper)
	}
	return append(values, others...)
}

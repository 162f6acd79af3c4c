package site

import (
	"slices"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"

	"github.com/pbench-site/pbench-site/generator/glossary"
)

type overviewPage struct {
	Counts   []count
	Findings []finding
	Indices  []indexCard
	// Chart is the id of the figure that shows the whole field best, and Trait the only trait, if there is but one.
	Chart string
	Trait *glossary.Trait
	// Unrated counts the models that are not in that trait's ranking.
	Unrated int
	Example *example
}

// count is one figure of the benchmark's size, with the id of the message that names it.
type count struct {
	Number  int
	Message string
}

func overviewPages(e *edition) []page {
	p := e.listed(resultsMenu, "overview", "index.html", func() any { return newOverviewPage(e) })
	if subject := e.subject(); !e.Personality() {
		p.Title, p.Description = e.Text("title.overview_"+subject), e.Text("lede.overview_"+subject)
	}
	return []page{p}
}

func newOverviewPage(e *edition) overviewPage {
	p := overviewPage{Counts: e.Counts(), Findings: findings(e), Indices: indexCards(e), Example: bestExample(e)}
	if charts := e.FieldCharts(); len(charts) > 0 {
		p.Chart = charts[0]
	}
	if len(e.Traits) == 1 {
		p.Trait = e.Traits[0]
		p.Unrated = len(e.Models) - len(p.Trait.Data.Ratings)
	}
	return p
}

// FieldCharts lists the figures that together show every model on everything, the most telling first.
func (e *edition) FieldCharts() []string {
	var ids []string
	for _, grid := range [][2]string{{"indices", "index"}, {"traits", "trait"}, {"features", "feature"}} {
		// Where there is too little for a grid, the first ranking stands in.
		if at := slices.IndexFunc(e.IDs(), func(id string) bool { return id == grid[0] || figureFamily(id) == grid[1] }); at >= 0 {
			ids = append(ids, e.IDs()[at])
		}
	}
	return ids
}

// Counts gives the size of the benchmark.
func (e *edition) Counts() []count {
	r := e.Results
	all := []count{{len(e.Models), "count.models"}}
	if len(e.Traits) > 1 {
		all = append(all, count{len(e.Traits), "count.traits"})
	}
	for _, c := range []count{{r.Counts.Questions, "count.questions"}, {r.Counts.Responses, "count.responses"}, {r.Counts.Verdicts, "count.verdicts"}} {
		if c.Number > 0 {
			all = append(all, c)
		}
	}
	return all
}

// MeasuredIn says in which language the models wrote, since they may write otherwise in the reader's.
// Plain votes need not be about writing at all, so of them it says nothing unless the publisher named a language.
func (e *edition) MeasuredIn() string {
	if e.subject() == "ratings" && e.Results.Method.QuestionLanguage == "" {
		return ""
	}
	asked, err := language.Parse(e.Results.Method.QuestionLanguage)
	names := display.Languages(language.Make(e.Tag))
	if err != nil || names == nil || names.Name(asked) == "" {
		return e.Text("site.measured_unknown")
	}
	return e.Text("site.measured_in", "language", names.Name(asked))
}

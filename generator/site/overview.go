package site

import (
	"golang.org/x/text/language"
	"golang.org/x/text/language/display"

	"github.com/pbench-site/pbench-site/generator/glossary"
)

type overviewPage struct {
	Counts   []count
	Findings []finding
	Indices  []indexCard
	// Chart is the id of the figure that shows the whole field best, and Trait the only trait, if there is but one.
	Chart   string
	Trait   *glossary.Trait
	Example *example
}

// count is one figure of the benchmark's size, with the id of the message that names it.
type count struct {
	Number  int
	Message string
}

func overviewPages(e *edition) []page {
	p := e.listed(resultsMenu, "overview", "index.html", func() any {
		body := overviewPage{Counts: counts(e), Findings: findings(e), Indices: indexCards(e), Example: bestExample(e)}
		candidates := []string{"indices", "traits"}
		for _, trait := range e.Traits {
			candidates = append(candidates, "trait-"+trait.Slug)
		}
		for _, id := range append(candidates, "features", "feature-words") {
			if e.Figure(id) != nil {
				body.Chart = id
				break
			}
		}
		if len(e.Traits) == 1 {
			body.Trait = e.Traits[0]
		}
		return body
	})
	if subject := e.subject(); !e.Personality() {
		p.Title, p.Description = e.Text("title.overview_"+subject), e.Text("lede.overview_"+subject)
	}
	return []page{p}
}

func counts(e *edition) []count {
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
func (e *edition) MeasuredIn() string {
	asked, err := language.Parse(e.Results.Method.QuestionLanguage)
	names := display.Languages(language.Make(e.Tag))
	if err != nil || names == nil || names.Name(asked) == "" {
		return e.Text("site.measured_unknown")
	}
	return e.Text("site.measured_in", "language", names.Name(asked))
}

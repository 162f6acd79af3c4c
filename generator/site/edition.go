package site

import (
	"cmp"
	"strings"
	"sync"

	"github.com/pbench-site/pbench-site/generator/chart"
	"github.com/pbench-site/pbench-site/generator/glossary"
	"github.com/pbench-site/pbench-site/generator/locale"
	"github.com/pbench-site/pbench-site/generator/results"
)

// edition is the site in one language, or one of its releases.
type edition struct {
	*chart.Catalog
	site *publication
	// Title is the site's.
	Title string
	// Release is set where the results are frozen ones. releases lists all of the site's, oldest first.
	Release  *results.Release
	releases []*edition

	pages, menu []page
	paths       map[string]bool
	documents   map[string]*document
	samples     []*sample
	scripts     scripts
	templates   sync.Map
}

// page is one page of an edition, before it is rendered.
type page struct {
	// Path is from the language's folder.
	Path               string
	Title, Description string
	// Menu and Label put the page in a menu. Other pages name in Parent the menu entry that they belong under.
	Menu          menu
	Label, Parent string
	// Scripts are files of the language's folder that the page needs besides the usual ones.
	Scripts []string
	// Edition is the script with the page's models, if they are not today's.
	Edition string
	// template names a file of layouts/pages, and body makes what it shows.
	template string
	body     func() any
}

type menu int

const (
	unlisted menu = iota
	resultsMenu
	aboutMenu
)

// newBareEdition words the results in a language, but makes no pages.
func newBareEdition(p *publication, code string) (*edition, error) {
	l, err := locale.Load(p.Layers, code, p.Log)
	if err != nil {
		return nil, err
	}
	e := &edition{Catalog: chart.NewCatalog(glossary.New(p.Results, l)), site: p, paths: map[string]bool{}}
	e.Title = cmp.Or(glossary.Visible(p.Settings.Title), e.Text("site.title_"+e.subject()))
	for i := range p.Releases {
		e.releases = append(e.releases, e.frozen(&p.Releases[i]))
	}
	for _, frozen := range e.releases {
		frozen.releases = e.releases
	}
	return e, nil
}

func newEdition(p *publication, code string) (*edition, error) {
	e, err := newBareEdition(p, code)
	if err != nil {
		return nil, err
	}
	e.samples = readSamples(e)
	if e.scripts, err = newScripts(e); err != nil {
		return nil, err
	}
	if e.documents, err = readDocuments(p, code); err != nil {
		return nil, err
	}
	for _, section := range sections {
		for _, page := range section(e) {
			e.pages, e.paths[page.Path] = append(e.pages, page), true
			if page.Menu != unlisted {
				e.menu = append(e.menu, page)
			}
		}
	}
	return e, nil
}

// detach makes every name plain text, for a report, which has no other pages to link to.
func (e *edition) detach() {
	e.Catalog = chart.NewCatalog(e.Apart(e.Results))
	e.samples = readSamples(e)
}

// subject ends the ids of the messages that depend on what the results are about.
func (e *edition) subject() string {
	switch {
	case e.Personality():
		return "personality"
	case len(e.Traits) > 0:
		return "ratings"
	}
	return "style"
}

// listed starts a page that is in a menu, and is worded by the messages under name.
func (e *edition) listed(in menu, name, path string, body func() any) page {
	return page{
		Path: path, Menu: in, template: name, body: body,
		Label: e.Text("menu." + name), Title: e.Text("title." + name), Description: e.Text("lede." + name),
	}
}

// Recorded reports whether the results say how they were made. Those with only the fixed fields
// have a zero for their ties, resamples and seed, which no page may quote.
func (e *edition) Recorded() bool { return e.Results.Method.Version != "" }

// has reports whether the edition has a page.
func (e *edition) has(path string) bool { return e.paths[path] }

// modelName and traitName give a name that is ready to stand in a sentence.
func (e *edition) modelName(id string) string { return e.Isolate(e.Model(id).Name) }
func (e *edition) traitName(id string) string { return e.Isolate(e.Trait(id).Name) }

func (e *edition) mirrored() bool { return e.RightToLeft && e.site.Settings.MirrorCharts }

// source says where a chart comes from, for wherever it is shown apart from the site.
func (e *edition) source() string {
	parts := []string{e.Isolate(e.Title)}
	if e.Release != nil {
		parts = append(parts, e.Text("script.release", "name", e.Isolate(e.Release.Name)))
	}
	if e.Results.Date != "" {
		parts = append(parts, e.Date(e.Results.Date))
	}
	if e.Results.Simulated {
		parts = append(parts, e.Text("site.simulated"))
	}
	if e.Results.Confidential {
		parts = append(parts, e.Text("report.confidential"))
	}
	return strings.Join(parts, e.Text("format.divider"))
}

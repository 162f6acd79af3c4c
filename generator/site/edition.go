package site

import (
	"cmp"
	"sync"

	"github.com/pbench-site/pbench-site/generator/chart"
	"github.com/pbench-site/pbench-site/generator/glossary"
	"github.com/pbench-site/pbench-site/generator/locale"
)

// edition is the site in one language.
type edition struct {
	*chart.Catalog
	site *publication
	// Title is the site's.
	Title     string
	pages     []page
	documents map[string]*document
	samples   []*sample
	script    asset
	templates sync.Map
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

func newEdition(p *publication, code string) (*edition, error) {
	l, err := locale.Load(p.Layers, code, p.Log)
	if err != nil {
		return nil, err
	}
	e := &edition{Catalog: chart.NewCatalog(glossary.New(p.Results, l)), site: p}
	e.Title = cmp.Or(p.Settings.Title, e.Text("site.title_"+e.subject()))
	e.samples = readSamples(e)
	if e.script, err = editionScript(e); err != nil {
		return nil, err
	}
	if e.documents, err = readDocuments(p, code); err != nil {
		return nil, err
	}
	for _, section := range sections {
		e.pages = append(e.pages, section(e)...)
	}
	e.pages = append(e.pages, ownPages(e)...)
	return e, nil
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

// has reports whether the edition has a page.
func (e *edition) has(path string) bool {
	for _, page := range e.pages {
		if page.Path == path {
			return true
		}
	}
	return false
}

// source says where a chart comes from, for wherever it is shown apart from the site.
func (e *edition) source() string {
	source := e.Isolate(e.Title)
	if e.Results.Date != "" {
		source += " · " + e.Date(e.Results.Date)
	}
	if e.Results.Simulated {
		source += " · " + e.Text("site.simulated")
	}
	return source
}

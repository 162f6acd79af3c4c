package site

import (
	"slices"

	"github.com/pbench-site/pbench-site/generator/chart"
	"github.com/pbench-site/pbench-site/generator/glossary"
	"github.com/pbench-site/pbench-site/generator/results"
)

// sliceFindings is what some slices' tests found, for a page: findings in words, over a table of the real differences.
type sliceFindings struct {
	Findings string
	Rows     []results.SliceDifference
	// More counts the real differences that the table has no room for.
	More int
	// Models, Slices and Traits say which of those columns the table needs.
	Models, Slices, Traits bool
}

// newSliceFindings tabulates the largest few, so that a page's weight does not follow their number.
func newSliceFindings(g *glossary.Glossary, found results.SliceDifferences, findings ...results.Finding) sliceFindings {
	const mostRows = 40
	table := sliceFindings{Models: true, Slices: true, Traits: len(g.Traits) > 1, More: max(0, len(found.Real)-mostRows)}
	table.Findings = g.Paragraph(append(findings, found.Untested())...)
	table.Rows = found.Real[:len(found.Real)-table.More]
	return table
}

func inField(field *glossary.Field) func(*results.Slice) bool {
	return func(s *results.Slice) bool { return s.Field == field.ID }
}

// fieldSection is one field's part of the page of slices, or of a report on all models.
type fieldSection struct {
	*glossary.Field
	Found sliceFindings
	// Grids are shown one at a time. Elsewhere lists the traits whose grids are only on their own pages.
	Grids     []namedFigure
	Elsewhere []*glossary.Trait
	// Small and Anchorless name the values that were left out.
	Small, Anchorless []string
}

type namedFigure struct{ ID, Name string }

type slicePage struct {
	*glossary.Slice
	Counts []count
	Found  sliceFindings
	chart.SliceFigures
	// Unrated names the models whose verdicts in the slice do not join them to the others.
	Unrated []string
}

func slicePages(e *edition) []page {
	g := e.words
	if len(g.Fields) == 0 {
		return nil
	}
	list := e.listed(ratingsMenu, "slices", glossary.SlicesPath, func() any { return fieldSections(e) })
	if len(g.Fields) == 1 {
		list.Label = g.Text("slices.by", "field", g.Fields[0].Name)
	}
	pages := []page{list}
	for _, s := range g.Slices {
		p := termPage(s.Term, "slice", list.Path, func() any { return newSlicePage(g, s) })
		p.Title, p.Description = s.Title, g.Text("slices.lede", "field", g.Isolate(s.Field.Name), "value", g.Isolate(s.Name))
		if s.Data.Translation {
			p.Description = g.Text("slices.lede_asked", "language", s.Name)
		}
		pages = append(pages, p)
	}
	return pages
}

func fieldSections(e *edition) (sections []fieldSection) {
	for _, field := range e.words.Fields {
		found := e.words.Claims.SliceDifferences("", inField(field))
		section := fieldSection{Field: field, Found: newSliceFindings(e.words, found, found.OfField(), found.Largest())}
		section.addGrids(e)
		for _, s := range field.LeftOut {
			if name := e.words.ValueName(field.ID, s.Value); s.Reason == results.SmallSlice {
				section.Small = append(section.Small, name)
			} else {
				section.Anchorless = append(section.Anchorless, name)
			}
		}
		sections = append(sections, section)
	}
	return sections
}

// addGrids gives the section the grids of the features, or of the indices and then the traits, for as long as the page stays light.
func (s *fieldSection) addGrids(e *edition) {
	g := e.words
	const cellsOnAPage = 6000
	room := cellsOnAPage / len(g.Fields)
	add := func(id, name string) (fits bool) {
		if figure := e.today.Figure(id); figure != nil {
			if room -= len(figure.Rows) * len(figure.Columns); room < 0 && len(s.Grids) > 0 {
				return false
			}
			s.Grids = append(s.Grids, namedFigure{id, name})
		}
		return true
	}
	for _, feature := range g.Features {
		add(chart.FieldGrid(s.Field, results.OfFeature, feature.ID), feature.Name)
	}
	if len(g.Traits) == 1 {
		add(chart.FieldGrid(s.Field, results.OfTrait, g.Traits[0].ID), g.Text("menu.ratings"))
		add(chart.FieldShifts(s.Field), g.Text("slices.differences"))
		return
	}
	for _, index := range g.Indices {
		add(chart.FieldGrid(s.Field, results.OfIndex, index.ID), index.Name)
	}
	byIndex := len(s.Grids) > 0
	for _, trait := range g.Traits {
		if id := chart.FieldGrid(s.Field, results.OfTrait, trait.ID); e.drawn(id) && (byIndex || !add(id, trait.Name)) {
			s.Elsewhere = append(s.Elsewhere, trait)
		}
	}
}

func newSlicePage(g *glossary.Glossary, s *glossary.Slice) slicePage {
	found := g.Claims.SliceDifferences("", func(other *results.Slice) bool { return other == s.Data })
	p := slicePage{Slice: s, SliceFigures: chart.FiguresOf(s), Found: newSliceFindings(g, found, found.OfSlice(), found.Largest())}
	p.Found.Slices = false
	p.Counts = slices.DeleteFunc(counts(s.Within.Results), func(c count) bool { return c.Message == "count.models" })
	for _, trait := range s.Data.Traits {
		for _, u := range trait.Unrated {
			p.Unrated = append(p.Unrated, g.Model(u.Model).Name)
		}
	}
	p.Unrated = slices.Compact(slices.Sorted(slices.Values(p.Unrated)))
	return p
}

// traitGrids lists the grids of one of several traits, by each field.
func traitGrids(e *edition, trait *glossary.Trait) (ids []string) {
	for _, field := range e.words.Fields {
		if id := chart.FieldGrid(field, results.OfTrait, trait.ID); e.drawn(id) && len(e.words.Traits) > 1 {
			ids = append(ids, id)
		}
	}
	return ids
}

// modelField is how one model differs across the slices of a field.
type modelField struct {
	*glossary.Field
	Found sliceFindings
	// Standings has its rating on each slice, on a site of one trait. The table of differences is then not needed.
	Standings []standing
}

type standing struct {
	Slice *glossary.Slice
	*results.Rating
	// Of is the number of models rated there. Shift is nil if the model is rated nowhere else.
	Of    int
	Shift *results.SliceShift
}

func modelFields(g *glossary.Glossary, model string) (fields []modelField) {
	for _, field := range g.Fields {
		found := g.Claims.SliceDifferences(model, inField(field))
		own := modelField{Field: field, Found: newSliceFindings(g, found, found.OfModel())}
		own.Found.Models = false
		for _, s := range field.Slices {
			if len(g.Traits) != 1 || len(s.Within.Traits) == 0 || s.Within.Traits[0].Rating(model) == nil {
				continue
			}
			row := standing{Slice: s, Rating: s.Levelled()[model], Of: len(s.Data.Traits[0].Ratings)}
			if at := slices.IndexFunc(s.Data.Shifts, func(x results.SliceShift) bool { return x.Model == model }); at >= 0 {
				row.Shift = &s.Data.Shifts[at]
			}
			own.Standings = append(own.Standings, row)
		}
		if len(own.Standings)+len(own.Found.Findings) > 0 {
			fields = append(fields, own)
		}
	}
	return fields
}

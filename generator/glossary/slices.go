package glossary

import (
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"

	"github.com/pbench-site/pbench-site/generator/config"
	"github.com/pbench-site/pbench-site/generator/results"
)

// Field is one that the results are sliced by.
type Field struct {
	Term
	Slices  []*Slice
	LeftOut []results.LeftOutSlice
}

// Slice is one value of a field. Its Name is the value's, and its Slug is unique among all slices.
type Slice struct {
	Term
	Data  *results.Slice
	Field *Field
	// Title heads its page, and Label its figures. Both name the field as well.
	Title, Label string
	// Within names the slice's own results. Its models and traits lead to the pages of the whole's.
	Within *Glossary
	// Levelled gives, by model, its ratings on the scale of a whole that has one trait.
	Levelled func() map[string]*results.Rating
}

// SlicesPath is the page that shows every slice.
const SlicesPath = "slices/index.html"

func (g *Glossary) addSlices() {
	for _, id := range g.Results.SlicedFields() {
		field := &Field{Term: Term{ID: id, Slug: Slug(id), Name: g.FieldName(id)}}
		field.Path = g.Page(SlicesPath + "#by-" + field.Slug)
		for i := range g.Results.Slices {
			if data := &g.Results.Slices[i]; data.Field == id {
				field.Slices = append(field.Slices, g.newSlice(field, data))
			}
		}
		field.LeftOut = slices.DeleteFunc(slices.Clone(g.Results.SlicesLeftOut), func(s results.LeftOutSlice) bool { return s.Field != id })
		g.Fields, g.Slices = append(g.Fields, field), append(g.Slices, field.Slices...)
	}
}

func (g *Glossary) newSlice(field *Field, data *results.Slice) *Slice {
	s := &Slice{Data: data, Field: field, Within: newGlossary(g.Results.Within(data), g.Locale, g.Linked)}
	s.Term = Term{ID: data.ID(), Slug: JoinSlugs(field.ID, data.Value), Name: g.ValueName(field.ID, data.Value)}
	s.Path = g.Page("slices/" + field.Slug + "/" + Slug(data.Value) + ".html")
	s.Levelled = sync.OnceValue(func() map[string]*results.Rating { return results.ByKey(g.Results.Levelled(data, g.Traits[0].ID)) })
	names := []any{"field", g.Isolate(field.Name), "value", g.Isolate(s.Name)}
	if s.Title, s.Label = g.Text("slices.title", names...), g.Text("slices.label", names...); data.Translation {
		s.Title = g.Text("slices.title_asked", "language", s.Name)
		s.Label = s.Title
	}
	return s
}

// JoinSlugs gives a slug for a pair of ids, which no other pair has.
func JoinSlugs(first, second string) string {
	if strings.Contains(Slug(first), "-") {
		return Slug(first + "=" + second)
	}
	return first + "-" + Slug(second)
}

// Slice returns the slice with an id, or nil.
func (g *Glossary) Slice(id string) *Slice {
	if i := slices.IndexFunc(g.Slices, func(s *Slice) bool { return s.ID == id }); i >= 0 {
		return g.Slices[i]
	}
	return nil
}

// OwnLanguage gives the slice of the rows that were asked in the readers' language, or nil. An arena writes a
// language's English name in place of its tag.
func (g *Glossary) OwnLanguage() *Slice {
	own, _ := language.Make(g.Tag).Base()
	var found *Slice
	for _, s := range g.Slices {
		tag, err := language.Parse(s.Data.Value)
		base, _ := tag.Base()
		named := err == nil && base == own || strings.EqualFold(s.Data.Value, display.English.Languages().Name(own))
		if s.Field.ID == config.LanguageField && named && (found == nil || s.Data.Value == g.Tag || s.Data.Value == g.Code) {
			found = s
		}
	}
	return found
}

// Translations names the languages that the questions were also asked in.
func (g *Glossary) Translations() (names []string) {
	for _, s := range g.Slices {
		if s.Data.Translation {
			names = append(names, s.Name)
		}
	}
	return names
}

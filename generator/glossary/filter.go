package glossary

import (
	"golang.org/x/text/language"
	"golang.org/x/text/language/display"

	"github.com/pbench-site/pbench-site/generator/config"
	"github.com/pbench-site/pbench-site/scoring/runs"
)

// FieldName is what a field is called. A language's own messages may name a site's columns, under [fields].
func (g *Glossary) FieldName(field string) string {
	return Visible(g.Own("fields."+field, field))
}

// ValueName is what a field's value is called: a language or a trait by its name, and anything else as the rows have
// it, unless the language's own messages name it under [values.FIELD].
func (g *Glossary) ValueName(field, value string) string {
	name := value
	switch {
	case field == config.LanguageField:
		name = g.LanguageName(value)
	case field == config.TraitField && g.Trait(value) != nil:
		name = g.Trait(value).Name
	}
	return Visible(g.Own("values."+field+"."+value, name))
}

// LanguageName names the language that has a tag. Any other text stays as it is.
func (g *Glossary) LanguageName(tag string) string {
	parsed, err := language.Parse(tag)
	if names := display.Languages(language.Make(g.Tag)); err == nil && names != nil && names.Name(parsed) != "" {
		return names.Name(parsed)
	}
	return tag
}

// Filter says which rows the results were made from, or nothing if they were made from all.
func (g *Glossary) Filter() string {
	filter := g.Results.Method.Filter
	where := (&config.Selection{Where: filter.Where}).Conditions()
	var terms []string
	for conditions := range runs.Split(where, func(a, b config.Condition) bool { return a.Field == b.Field && a.Negated == b.Negated }) {
		message, field := "filter.is", conditions[0].Field
		if conditions[0].Negated {
			message = "filter.is_not"
		}
		values := g.Isolate(g.ValueName(field, conditions[0].Value))
		for _, c := range conditions[1:] {
			values = g.Text("filter.or", "first", values, "second", g.Isolate(g.ValueName(field, c.Value)))
		}
		terms = append(terms, g.Text(message, "field", g.Isolate(g.FieldName(field)), "value", values))
	}
	if filter.Since != "" {
		terms = append(terms, g.Text("filter.since", "date", g.Date(filter.Since)))
	}
	if filter.Until != "" {
		terms = append(terms, g.Text("filter.until", "date", g.Date(filter.Until)))
	}
	return g.List(terms)
}

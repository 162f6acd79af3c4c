package glossary

import (
	"strconv"
	"sync"

	"github.com/pbench-site/pbench-site/generator/locale"
	"github.com/pbench-site/pbench-site/generator/results"
)

// Timeline is a series of checkpoints, or a family by release date.
type Timeline struct {
	Term
	Dated bool
	// Points are in order.
	Points []Point
	// Movements says what really moves along the timeline. It is worked out when first asked for.
	Movements func() results.Movements
}

// Point is one model of a timeline.
type Point struct {
	*Model
	// At is its step or its date as a file holds it, and When is the same in words.
	At, When string
}

func (g *Glossary) addTimelines() {
	taken := map[string]bool{"index": true}
	for _, data := range g.Results.Timelines() {
		t := &Timeline{Dated: data.Dated, Movements: sync.OnceValue(func() results.Movements { return g.Claims.Movements(data) })}
		t.Term = Term{ID: data.Name, Name: Visible(data.Name), Slug: Slug(data.Name)}
		if data.Dated {
			t.Name, t.Slug = g.Text("model.family", "family", g.Isolate(t.Name)), PageName(data.Name)
		}
		// The series come first, so only a family can find its name taken.
		if taken[t.Slug] {
			t.Slug = Slug(data.Name + "\n" + data.Creator)
		}
		t.Path, taken[t.Slug] = g.Page("series/"+t.Slug+".html"), true
		for _, m := range data.Models {
			point := Point{g.Model(m.ID), m.Released, ""}
			if data.Dated {
				point.When = g.Date(m.Released)
			} else {
				point.At, point.When = strconv.Itoa(*m.Step), g.Decimal(float64(*m.Step), 0)
			}
			t.Points = append(t.Points, point)
		}
		g.Timelines = append(g.Timelines, t)
	}
}

// Between words the span of a timeline in which something moved. Where models lie inside it, the data cannot say
// which of them brought the change, or whether it came gradually.
func (g *Glossary) Between(t *Timeline, m results.Movement) string {
	id, from, to := "series.between_releases", g.Isolate(t.Points[m.First].Name), g.Isolate(t.Points[m.Last].Name)
	if !t.Dated {
		id, from, to = "series.between_steps", t.Points[m.First].When, t.Points[m.Last].When
	}
	if m.Last > m.First+1 {
		id += "_wide"
	}
	return g.Text(id, "from", from, "to", to)
}

// SayMovement words a movement as a sentence that follows the name of its measure.
func (g *Glossary) SayMovement(t *Timeline, m results.Movement) string {
	format, id := g.FormatOf(m.Of, m.ID), "series.rose"
	if m.After < m.Before {
		id = "series.fell"
	}
	return g.Text(id, "when", g.Between(t, m), "before", format.Write(g.Locale, m.Before), "after", format.Write(g.Locale, m.After))
}

// FormatOf says how the values of an index, trait or feature are written.
func (g *Glossary) FormatOf(of results.SubjectType, id string) locale.Format {
	if of == results.OfFeature {
		return g.Feature(id).Format
	}
	return locale.Format{}
}

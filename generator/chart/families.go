package chart

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/pbench-site/pbench-site/generator/results"
)

func addFamilies(c *Catalog) {
	for _, families := range c.Results.AllFamilies() {
		addFamiliesBy(c, families)
	}
}

// FamiliesSuffix ends the ids of some families' figures. Only those by voice that stand beside others by traits need one.
func FamiliesSuffix(r *results.Results, families *results.Families) string {
	if families == r.Families {
		return ""
	}
	return "-" + families.By
}

func addFamiliesBy(c *Catalog, families *results.Families) {
	suffix, tree, flat, places := FamiliesSuffix(c.Results, families), "chart.families.", "chart.map.", 1
	if families.By == results.ByVoice {
		tree, flat, places = "chart.voice_families.", "chart.voice_map.", 2
	}
	cluster := Column{Key: "cluster", Label: c.Text("column.cluster")}
	c.add("families"+suffix, "families.html", func() *Figure {
		figure := ofModels(c, Dendrogram, c.Text(tree+"title"), c.Text(tree+"note"))
		figure.Scale = Scale{FromZero: true, Less: c.Text("scale.alike"), More: c.Text("scale.unlike")}
		figure.Columns = []Column{{Key: "join_height", Label: c.Text("column.join"), Format: Format{Places: places}}, cluster}
		for i, height := range joinHeights(families) {
			figure.Rows = append(figure.Rows, Row{Key: families.Points[i].Model, Values: Values{height, float64(families.Points[i].Cluster)}})
		}
		return figure
	})
	c.add("map"+suffix, "families.html", func() *Figure {
		figure := ofModels(c, Map, c.Text(flat+"title"), c.Text(flat+"note", "share", c.Percent(families.Axes[0].Explained+families.Axes[1].Explained, 0)))
		figure.Scale = Scale{}
		for _, axis := range families.Axes {
			figure.Scale.Axes = append(figure.Scale.Axes, axisName(c, families, axis))
		}
		position := Format{Places: places, Signed: true}
		figure.Columns = []Column{{Key: "x", Label: c.Text("column.across"), Format: position}, {Key: "y", Label: c.Text("column.up"), Format: position}, cluster}
		for _, point := range families.Points {
			figure.Rows = append(figure.Rows, Row{Key: point.Model, Values: Values{point.X, point.Y, float64(point.Cluster)}})
		}
		return figure
	})
}

// axisName names the trait, or the few words, that weigh most toward the high end of an axis.
func axisName(c *Catalog, families *results.Families, axis results.Axis) string {
	share := c.Percent(axis.Explained, 0)
	switch {
	case families.By == results.ByTraits:
		return c.Text("chart.map.axis", "trait", c.Isolate(c.Trait(families.Traits[floats.MaxIdx(axis.Loadings)]).Name), "share", share)
	case axis.Words == nil || len(axis.Words.More) == 0:
		return c.Text("chart.voice_map.unnamed_axis", "share", share)
	}
	return c.Text("chart.voice_map.axis", "words", c.List(c.QuoteAll(axis.Words.More[:min(2, len(axis.Words.More))])), "share", share)
}

// joinHeights gives the height at which each leaf joins the leaf before it. That is the whole tree, and
// it survives filtering: two leaves join at the greatest height between them.
func joinHeights(families *results.Families) []float64 {
	leaves := len(families.Points)
	heights := make([]float64, leaves)
	heights[0] = math.NaN()
	firstLeaf := make([]int, leaves, leaves+len(families.Merges))
	for leaf := range firstLeaf {
		firstLeaf[leaf] = leaf
	}
	for _, merge := range families.Merges {
		left, right := firstLeaf[merge.Left], firstLeaf[merge.Right]
		heights[max(left, right)] = merge.Height
		firstLeaf = append(firstLeaf, min(left, right))
	}
	return heights
}

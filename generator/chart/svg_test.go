package chart_test

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"github.com/pbench-site/pbench-site/generator/chart"
	"github.com/pbench-site/pbench-site/generator/site/sitetest"
)

var palette = map[string]string{"c0": "#123", "surface": "#fff", "muted": "#777"}

func number(t *testing.T, element *goquery.Selection, attribute string) float64 {
	t.Helper()
	value, err := strconv.ParseFloat(element.AttrOr(attribute, ""), 64)
	sitetest.Check(t, err)
	return value
}

func TestPicturePutsDotsWhereItsAxisSays(t *testing.T) {
	c := threeModels(t, "en")
	figure := c.Figure("trait-wit")
	for _, mirrored := range []bool{false, true} {
		picture := parse(t, string(c.SVG(figure, chart.Picture{Source: "A source", Mirrored: mirrored, Colours: palette})))
		tick := func(label string) float64 {
			return number(t, picture.Find(`.muted:containsOwn("`+label+`")[text-anchor=middle]`), "x")
		}
		from, to := tick("900"), tick("1100")
		if from > to != mirrored {
			t.Errorf("mirrored: %v, but the axis runs from %v to %v", mirrored, from, to)
		}
		dots := picture.Find(`circle[stroke="#123"]`)
		for i, row := range figure.Rows {
			want := from + (to-from)*(row.Values[0]-900)/200
			if x := number(t, dots.Eq(i), "cx"); math.Abs(x-want) > 0.2 || dots.Eq(i).Is(`[fill="#fff"]`) != row.Provisional {
				t.Errorf("%s is at %v, want %v, and hollow only if provisional", row.Key, x, want)
			}
		}
		if words := texts(picture.Find("text")); !slices.Contains(words, "1101") || words[0] != figure.Title || words[len(words)-1] != "A source" {
			t.Errorf("the picture says %q", words)
		}
	}
}

func TestPictureKeepsAnyRowInside(t *testing.T) {
	c := threeModels(t, "en")
	for _, values := range []chart.Values{{0, 0, 0}, {5, 5, 5}, {0.0002, 0.0001, 0.0003}, {-3, -9, -1}, {1e9, 0, 2e9}, {7, 1, 2}} {
		figure := *c.Figure("model-a")
		figure.Scale.Reference = nil
		figure.Rows = []chart.Row{{Label: strings.Repeat("a long name ", 20) + "v2", Values: values}}
		picture := parse(t, string(c.SVG(&figure, chart.Picture{Colours: palette})))
		if x, width := number(t, picture.Find("circle"), "cx"), number(t, picture.Find("svg"), "width"); !(x > 0 && x < width) {
			t.Errorf("%v is drawn at %v of %v", values, x, width)
		}
		if name := picture.Find(`text:contains("…")`).Text(); len(name) > 70 || !strings.HasSuffix(name, "v2") {
			t.Errorf("the name is shortened to %q", name)
		}
	}
}

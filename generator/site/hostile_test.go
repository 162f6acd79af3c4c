package site_test

import (
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"github.com/pbench-site/pbench-site/generator/glossary"
	"github.com/pbench-site/pbench-site/generator/site"
	"github.com/pbench-site/pbench-site/generator/site/sitetest"
)

const override = "\u202e"

// checkInert looks for what hostile text would have become, had it been taken for markup.
func checkInert(found faults, name string, page *goquery.Document) {
	for _, element := range page.Find(`img, iframe, body style, [onerror], [onload], [href^="javascript:"], .response script`).EachIter() {
		html, _ := goquery.OuterHtml(element)
		found["holds "+html] = name
	}
	for _, data := range page.Find("figure script").EachIter() {
		if !json.Valid([]byte(data.Text())) {
			found["a figure's data is cut short"] = name
		}
	}
	// These blocks end an override by themselves. Anywhere else it would turn the site's own words round.
	for _, text := range wording(page.Selection, ".response, blockquote") {
		if strings.Contains(text, override) {
			found["an override is loose"] = name
		}
	}
}

func TestHostileTextStaysTextInPages(t *testing.T) {
	t.Parallel()
	b, found := hostile(t), faults{}
	for name, page := range b.pages {
		checkInert(found, name, page)
		if page.Find(`script:not([src], [type="application/json"])`).Length() > 0 {
			found["has an inline script"] = name
		}
		if !strings.Contains(page.Find(`meta[http-equiv="Content-Security-Policy"]`).AttrOr("content", ""), "script-src 'self';") {
			found["has no policy"] = name
		}
	}
	for _, models := range [][]string{nil, sitetest.HostileNames} {
		report := parse(t, sitetest.Report(t, sitetest.Hostile(t), site.ReportOptions{Models: models}))
		checkInert(found, "the report", report)
	}
	found.report(t)

	markup := sitetest.HostileNames[0]
	for _, selector := range []string{"title", ".brand", ".question", ".response", ".verdict blockquote", ".verdict .note", "h1", ".card header"} {
		b.expect(t, "en/samples/"+glossary.Slug(markup)+".html", selector, markup)
	}
	b.expect(t, "en/methodology.html", "article", markup)
}

func TestHostileNamesGetTheirOwnSafeFiles(t *testing.T) {
	t.Parallel()
	b := hostile(t)
	safe, device := regexp.MustCompile(`^[a-z0-9][a-z0-9._-]*$`), regexp.MustCompile(`^(con|prn|aux|nul|com\d|lpt\d)(\.|$)`)
	for name := range b.files {
		for part := range strings.SplitSeq(name, "/") {
			if name != ".nojekyll" && (!safe.MatchString(part) || device.MatchString(part)) {
				t.Errorf("%q is not safe on every disk", name)
			}
		}
	}
	var got, want []string
	for _, link := range b.pages["en/models/index.html"].Find("[data-model] h2 a").EachIter() {
		page, _, _ := resolve("", "en/models/index.html", link.AttrOr("href", ""))
		got = append(got, b.texts(t, page, "h1")...)
	}
	for _, name := range sitetest.HostileNames {
		want = append(want, strings.ReplaceAll(name, override, "[U+202E]"))
	}
	if slices.Sort(got); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
		t.Errorf("the models' pages are of %q, want %q", got, want)
	}
}

func TestHostileTextStaysTextInData(t *testing.T) {
	t.Parallel()
	files := hostile(t).files
	assignment := regexp.MustCompile(`^\(window\.pbench \?\?= \{\}\)\["[a-z0-9/._-]+"\] = (.*);\n$`)
	for _, name := range files.Paths(".js") {
		if match := assignment.FindStringSubmatch(files[name]); !strings.HasPrefix(name, "assets/") && (match == nil || !json.Valid([]byte(match[1]))) {
			t.Errorf("%s is more than one assignment of JSON", name)
		}
	}
	for _, name := range files.Paths(".csv") {
		rows, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(files[name], "\ufeff"))).ReadAll()
		sitetest.Check(t, err)
		if cells := slices.Concat(rows...); slices.Contains(cells, "=1+1") || !slices.Contains(cells, "'=1+1") {
			t.Errorf("%s does not keep =1+1 from running", name)
		}
	}
}

func TestPicturesAreWellFormedAndInert(t *testing.T) {
	t.Parallel()
	drawn, found := strings.Fields("svg title style rect text path circle"), faults{}
	for _, built := range sites {
		files := built(t).files
		for _, name := range files.Paths(".svg") {
			if strings.HasPrefix(name, "assets/") {
				continue
			}
			if strings.Contains(files[name], override) || unfilled.MatchString(files[name]) {
				found["holds an override, or a value that is no number"] = name
			}
			for decoder := xml.NewDecoder(strings.NewReader(files[name])); ; {
				token, err := decoder.Token()
				if err != nil {
					if !errors.Is(err, io.EOF) {
						found[err.Error()] = name
					}
					break
				}
				if start, ok := token.(xml.StartElement); ok && !slices.Contains(drawn, start.Name.Local) {
					found["holds the element "+start.Name.Local] = name
				}
			}
		}
	}
	found.report(t)
}

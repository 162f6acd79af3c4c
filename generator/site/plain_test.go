package site_test

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"github.com/pbench-site/pbench-site/generator/chart"
	"github.com/pbench-site/pbench-site/generator/glossary"
	"github.com/pbench-site/pbench-site/generator/results"
	"github.com/pbench-site/pbench-site/generator/simulate"
	"github.com/pbench-site/pbench-site/generator/site/sitetest"
)

// numbersIn reads the cells of a table's row. One that holds no plain number is NaN.
func numbersIn(row *goquery.Selection) []float64 {
	return goquery.Map(row.Find("td"), func(_ int, cell *goquery.Selection) float64 {
		number, err := strconv.ParseFloat(strings.NewReplacer("−", "-", "%", "").Replace(cell.Text()), 64)
		if err != nil {
			return math.NaN()
		}
		return number
	})
}

func lift(r *results.Rating, by float64) {
	for _, elo := range []*float64{&r.Elo, &r.Lower, &r.Upper, &r.QuestionLower, &r.QuestionUpper} {
		*elo += by
	}
}

func TestReadingAcrossARowGivesTheDifference(t *testing.T) {
	t.Parallel()
	// Each slice has a zero of its own, which an anchor that moves sets far from the others'.
	b := edited(t, sliced(t).Results, func(r *results.Results) {
		for i := range r.Slices {
			for j := range r.Slices[i].Traits[0].Ratings {
				lift(&r.Slices[i].Traits[0].Ratings[j], 300.3*float64(i))
			}
		}
	})
	for _, c := range []struct {
		slice     string
		here      int
		elsewhere []int
		within    float64
	}{{"judge=second", 2, []int{1}, 0}, {"language=fa", 1, []int{0}, 0}, {"topic=coding", 3, []int{1, 2}, 15}} {
		s := b.Results.Slices[slices.IndexFunc(b.Results.Slices, func(s results.Slice) bool { return s.ID() == c.slice })]
		for _, shift := range s.Shifts {
			cells := numbersIn(b.pages["en/slices/index.html"].Find(fmt.Sprintf(`#by-%s-overall tr:has(a[href$="/%s.html"])`, s.Field, shift.Model)))
			read := cells[c.here]
			for _, column := range c.elsewhere {
				read -= cells[column] / float64(len(c.elsewhere))
			}
			if !(math.Abs(read-math.Round(shift.Elo)) <= c.within) {
				t.Errorf("%s on %s: the row reads %v, and the difference is %.0f", shift.Model, c.slice, cells, shift.Elo)
			}
		}
	}
}

func TestThinSlicesAreMarkedAndCounted(t *testing.T) {
	t.Parallel()
	b := edited(t, sliced(t).Results, func(r *results.Results) {
		for _, s := range r.Slices {
			results.Lookup(s.Traits[0].Ratings, "ara").Provisional = true
			s.Shifts[slices.IndexFunc(s.Shifts, func(x results.SliceShift) bool { return x.Model == "ara" })].Provisional = true
		}
	})
	b.expect(t, "en/slices/index.html", "#by-topic .finding", "Of the 5 models that could be tested")
	b.expect(t, "en/slices/index.html", "#by-topic .finding", "Too little data to test: 3 of 18 ratings.")
	b.expect(t, "en/models/ara.html", ".finding", "Too little data to test: 3 of 3 ratings.")
	b.expect(t, "en/models/ara.html", ".slice-differences td", "not tested")
	if marked := len(b.texts(t, "en/slices/index.html", "#by-topic-overall td .tag")); marked != 3 {
		t.Errorf("%d cells are provisional, want 3", marked)
	}
}

func TestModelsOfOneDayMakeNoMove(t *testing.T) {
	t.Parallel()
	// The models from m8 on are far more sycophantic, and longer.
	released := func(days ...int) *built {
		return edited(t, checkpoints(t).Results, func(r *results.Results) {
			for i, day := range days {
				m := results.Lookup(r.Models, fmt.Sprint("m", i))
				m.Series, m.Step, m.Family, m.Released = "", nil, "Orion", fmt.Sprintf("2026-01-%02d", day)
			}
		})
	}
	const page = "en/series/orion.html"
	released(1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2).refute(t, page, "Between m|between m")
	b := released(1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3)
	want := []string{"Between the average of the models of 2 January 2026 and the average of the models of 3 January 2026"}
	if got := b.texts(t, page, ".spans h3"); !slices.Equal(got, want) {
		t.Errorf("the moves are %q, want %q", got, want)
	}
}

func TestStepsThatMultiplyGetALogScale(t *testing.T) {
	t.Parallel()
	const page = "en/series/run-7.html"
	checkpoints(t).refute(t, page, "log scale")
	b := edited(t, checkpoints(t).Results, func(r *results.Results) {
		for i := range 12 {
			results.Lookup(r.Models, fmt.Sprint("m", i)).Step = new(1000 << i)
		}
	})
	b.expect(t, page, "figcaption", "log scale")
	b.expect(t, page, ".spans h3", "Between step 128,000 and step 256,000")
	dots := parse(t, b.files["en/embed/series-run-7--trait-friendly.svg"]).Find("circle")
	at := func(i int) float64 { x, _ := strconv.ParseFloat(dots.Eq(i).AttrOr("cx", ""), 64); return x }
	if first, last := at(1)-at(0), at(11)-at(10); first < 10 || math.Abs(first-last) > 1 {
		t.Errorf("the first doubling takes %v pixels, and the last %v", first, last)
	}
}

func TestAReleasesRowsAddUp(t *testing.T) {
	t.Parallel()
	in := sitetest.Small(t, sitetest.Files{"config.toml": "languages = ['en']\nauthor = 'Acme Research'"})
	// The first release had another anchor.
	in.Releases = slices.Clone(in.Releases)
	in.Releases[0].Results = sitetest.Copy(t, in.Releases[1].Results)
	ratings := in.Releases[0].Results.Traits[0].Ratings
	for i := range ratings {
		lift(&ratings[i], 170.6)
	}
	lift(&ratings[0], 600.3)
	b := build(t, in)
	const page = "en/releases/v2.html"
	b.refute(t, page, "different questions")
	b.expect(t, page, ".long thead", "BeforeAfterShared by allIts own move")
	for _, row := range b.pages[page].Find(".long tbody tr").EachIter() {
		if n := numbersIn(row); n[3] != -171 || n[1]+n[3]+n[4] != n[2] {
			t.Errorf("%v does not add up", n[1:])
		}
	}
	b.expect(t, page, ".note", "A score is a place among the models")
	for _, field := range []string{"author = {{Acme Research}}", "Results of " + in.Results.Date, ", release v2}"} {
		b.expect(t, "en/resources.html", "[data-copy]", field)
	}

	in.Releases[0].Results.Method.Filter.Where = []string{"category=coding"}
	build(t, in).expect(t, page, ".finding", "different questions")
}

func TestAChartAloneHasItsUnitSizeAndSource(t *testing.T) {
	t.Parallel()
	b := small(t)
	b.expect(t, "en/embed/feature-colons.html", "figcaption", "Colons · Per response")
	b.expect(t, "en/embed/trait-humorous.html", "figcaption", " verdicts.")
	for _, file := range []string{"en/embed/feature-colons.html", "en/embed/feature-colons.svg", "en/edition.js"} {
		if !regexp.MustCompile(`Source: Model Personality Atlas \([\d,]+ questions, [\d,]+ responses and`).MatchString(b.files[file]) {
			t.Errorf("%s does not give its source and size", file)
		}
	}
}

func TestAFewModelsGetNoPercentiles(t *testing.T) {
	t.Parallel()
	b := build(t, sitetest.Input(sitetest.Folder(t, sitetest.Files{"config.toml": `languages = ["en"]`}), sitetest.Simulated(t, 1, 4, "warmth")))
	for path := range b.pages {
		if strings.HasPrefix(path, "en/") && path != "en/methodology.html" && path != "en/resources.html" {
			b.refute(t, path, `(?i)percentile|z-score|standard deviation|median|1 to 100`)
		}
	}
}

func TestTheMenuIsShortAndLeadsEverywhere(t *testing.T) {
	t.Parallel()
	b := small(t)
	if got, want := b.texts(t, "en/traits/humorous.html", ".groups a"), strings.Fields("Overview Ratings Writing Models Compare Samples About"); !slices.Equal(got, want) {
		t.Errorf("the menu is %q, want %q", got, want)
	}
	b.expect(t, "en/traits/humorous.html", ".groups [aria-current]", "Ratings")
	b.expect(t, "en/traits/humorous.html", ".within [aria-current]", "Traits")
	b.expect(t, "en/methodology.html", ".within", "ReliabilityReleasesResources")
}

// A mistake in a figure's definition would otherwise surface as an empty chart.
func TestEveryFigureHasTheColumnsThatItsKindDraws(t *testing.T) {
	t.Parallel()
	needed := map[chart.Kind][]string{chart.Intervals: {"lower", "upper"}, chart.Dendrogram: {"join_height", "cluster"}, chart.Map: {"x", "y"}, chart.Lines: {"lower", "upper"}}
	for _, b := range []*built{small(t), votes(t), responses(t), sliced(t), slicedTraits(t), checkpoints(t)} {
		charts := chart.NewCatalog(glossary.English(b.Results, sitetest.Repository(t)))
		for _, id := range charts.IDs() {
			figure := charts.Figure(id)
			for _, key := range needed[figure.Kind] {
				if !slices.ContainsFunc(figure.Columns, func(column chart.Column) bool { return column.Key == key }) {
					t.Errorf("%s lacks the column %s", id, key)
				}
			}
			if slices.ContainsFunc(figure.Rows, func(row chart.Row) bool { return len(row.Values) != len(figure.Columns) }) {
				t.Errorf("a row of %s lacks one value for each column", id)
			}
		}
	}
}

func TestAChangeInPercentFollowsFromItsRow(t *testing.T) {
	t.Parallel()
	claims := results.ClaimsOf(small(t).Results)
	for _, c := range []struct {
		base, candidate float64
		want            [][]float64
	}{{0.01, 3.13, [][]float64{{0.01}, {3.13}, {3.12}, {}}}, {0.036, 0.133, [][]float64{{0.04}, {0.13}, {0.09}, {}}}, {2, 3, [][]float64{{2}, {3}, {1}, {0.5}}}} {
		d := results.Difference{Of: results.OfFeature, ID: "colons", Base: c.base, Candidate: c.candidate, Change: c.candidate - c.base, Outcome: results.Real}
		cells := claims.Sections(&results.Comparison{Features: results.Differences{d}}, false)[0].Rows[0].Cells
		if got := slices.Delete(cells, 3, 4); !slices.EqualFunc(got, c.want, slices.Equal) {
			t.Errorf("from %v to %v reads %v, want %v", c.base, c.candidate, got, c.want)
		}
	}
}

func TestMatchOrdersNoModelsByMeansThatReadTheSame(t *testing.T) {
	t.Parallel()
	r := sitetest.Copy(t, small(t).Results)
	colons := results.Lookup(r.Features, "colons").Values
	for i := range colons[1:] {
		colons[i+1].Mean = 0.004 - 0.0001*float64(i)
	}
	measures := chart.NewCatalog(glossary.English(r, sitetest.Repository(t))).Measures()
	rows := measures[slices.IndexFunc(measures, func(m chart.Measure) bool { return m.ID == "colons" })].Rows
	if first, second, last := rows[0].Values[0], rows[1].Values[0], rows[len(rows)-1].Values[0]; first <= second || second != last {
		t.Errorf("the percentiles run %v, %v and at last %v", first, second, last)
	}
}

func TestOfTwoModelsEachHasOneOther(t *testing.T) {
	t.Parallel()
	b := build(t, sitetest.Input(sitetest.Folder(t, sitetest.Files{"config.toml": `languages = ["en"]`}), sitetest.Simulated(t, 2, 2, "warmth", "organization", "expressiveness")))
	b.expect(t, "en/index.html", "figcaption", "1000.")
	b.refute(t, "en/index.html", "other models|every other model|at rank")
	for _, model := range b.Results.Models {
		page := "en/models/" + glossary.Slug(model.ID) + ".html"
		b.expect(t, page, ".finding", "the other model")
		b.refute(t, page, "half have more|on average, where")
		if portrait := strings.Join(b.texts(t, page, ".finding"), " "); regexp.MustCompile("most models|other models|the others").MatchString(portrait) {
			t.Errorf("%s says %q", page, portrait)
		}
	}
}

// Persian words none as it words one, so a lone model must not be given the sentence for a pair.
func TestALoneModelHasNoOtherToBeSetAgainst(t *testing.T) {
	t.Parallel()
	folder := sitetest.Folder(t, sitetest.Files{"config.toml": `languages = ["en", "fa"]`})
	s := simulate.New(simulate.Options{Seed: 1, Models: 2, Traits: folder.Traits[:1], Questions: 12, Judges: 1, Responses: true})
	folder.Models = s.Models
	folder.Models[1].Hidden = true
	b := build(t, sitetest.Input(folder, sitetest.Score(t, folder, s.Questions, s.Stream)))
	page := "/models/" + glossary.Slug(s.Models[0].ID) + ".html"
	b.expect(t, "en"+page, "h2", "Communication features")
	b.refute(t, "en"+page, "Its tick marks")
	b.expect(t, "en"+page, `table:has(.meter):not(:has([style*="--median"]))`, "Words")
	b.refute(t, "fa"+page, "خط کوتاه مقدار")
}

func TestTheOverviewNamesAModelThatBreaksMoreThanTheRest(t *testing.T) {
	t.Parallel()
	looping := func(loops int) *built {
		return edited(t, responses(t).Results, func(r *results.Results) {
			results.Lookup(r.Health, results.Looped).Values = []results.Incidence{
				results.NewIncidence("m2", loops, 800, 800), results.NewIncidence("m1", 0, 800, 800), results.NewIncidence("m3", 0, 800, 800),
			}
		})
	}
	looping(27).expect(t, "en/index.html", ".aside", "m2 got stuck repeating itself in 27 of 800 responses")
	looping(1).refute(t, "en/index.html", "got stuck")
}

func TestAModelIsKnownByAHabitBeforeARarePhrase(t *testing.T) {
	t.Parallel()
	rare := results.Phrase{Kind: results.Anywhere, Text: "target word", Share: 0.04, Strength: 0.2}
	habit := results.Phrase{Kind: results.Anywhere, Text: "e.g.", Share: 0.1, FieldShare: 0.04, Strength: 0.03}
	for want, phrases := range map[string][]results.Phrase{habit.Text: {rare, habit}, rare.Text: {rare}} {
		if got, _ := (&results.Signature{Phrases: phrases}).Hallmark(); got.Text != want {
			t.Errorf("the hallmark is %q, want %q", got.Text, want)
		}
	}
}

func TestTheMethodologySaysWhichFeaturesAreJudged(t *testing.T) {
	t.Parallel()
	responses(t).refute(t, "en/methodology.html", "yes or no")
	b := edited(t, responses(t).Results, func(r *results.Results) {
		results.Lookup(r.Features, "ends_with_question").Pattern = &results.Pattern{Ask: "Does it end with a question?"}
	})
	b.expect(t, "en/methodology.html", "p", "except those that are marked as judged")
	b.expect(t, "en/methodology.html", "p", "answers a question with yes or no")
}

func TestGapsThatWereNotTestedAreNotCountedAsNone(t *testing.T) {
	t.Parallel()
	b := edited(t, votes(t).Results, func(r *results.Results) { r.Traits[0].Untested = results.UnfitJudge })
	b.expect(t, "en/reliability.html", "#coverage td", "not tested")
}

func TestAGridOfRatesSaysThatItsWordsArePerResponse(t *testing.T) {
	t.Parallel()
	small(t).expect(t, "en/embed/features-rate.html", "thead th", "Words · Per response")
}

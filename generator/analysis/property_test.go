package analysis

import (
	"bytes"
	"math"
	"runtime"
	"testing"

	"github.com/pbench-site/pbench-site/generator/record"
	"github.com/pbench-site/pbench-site/generator/results"
)

func TestOrderSinksAndCoresChangeNoByte(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for seed := range uint64(4) {
		w := benchmark(seed)
		w.Site.Bootstrap.Unit = []string{"verdict", "question"}[seed%2]
		if seed >= 2 {
			for _, q := range w.Questions {
				w.rows = append(w.rows, q, q)
			}
			w.Questions, w.Site.QuestionsPublic = nil, true
		}
		want := w.published(t)
		for _, n := range []int{1, 3, 7} {
			w.shuffle(seed + uint64(n))
			w.sinks = n
			runtime.GOMAXPROCS(n)
			same(t, "shuffled and split", w.published(t), want)
		}
	}
}

func table(t *testing.T, r *results.Results, table results.Table) string {
	t.Helper()
	var out bytes.Buffer
	if err := r.WriteCSV(&out, table); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestSwappingSidesChangesNoRating(t *testing.T) {
	w := benchmark(1)
	want := w.analyze(t).Results
	for i, row := range w.rows {
		if v, ok := row.(record.Verdict); ok && i%3 != 0 {
			v.ModelA, v.ModelB = v.ModelB, v.ModelA
			v.Winner = map[record.Winner]record.Winner{record.A: record.B, record.B: record.A, record.Tie: record.Tie}[v.Winner]
			w.rows[i] = v
		}
	}
	got := w.analyze(t).Results
	for _, name := range results.Tables {
		same(t, string(name), table(t, got, name), table(t, want, name))
	}
}

func TestAnchorChangesNoGapOrIndexScore(t *testing.T) {
	w := benchmark(2)
	want := w.analyze(t).Results
	for _, anchor := range testModels {
		w.Site.Anchor = anchor
		got := w.analyze(t).Results
		for i, trait := range got.Traits {
			for _, r := range trait.Ratings {
				if gap := eloOf(want.Traits[i], r.Model) - eloOf(want.Traits[i], anchor); math.Abs(r.Elo-1000-gap) > 2e-4 {
					t.Errorf("with %s as anchor, %s has %v on %s, want %v", anchor, r.Model, r.Elo, trait.ID, 1000+gap)
				}
			}
		}
		for i, score := range got.Indices[0].Scores {
			if before := want.Indices[0].Scores[i]; score.Model != before.Model || score.Score != before.Score {
				t.Errorf("with %s as anchor, got %+v, want %+v", anchor, score, before)
			}
		}
	}
}

func TestOneTableIsAsInTheWholeResults(t *testing.T) {
	for _, unit := range []string{"verdict", "question"} {
		w := benchmark(3)
		w.Site.Bootstrap.Unit = unit
		whole := w.analyze(t).Results
		for _, w.Only = range results.Tables {
			part := w.analyze(t).Results
			same(t, string(w.Only), table(t, part, w.Only), table(t, whole, w.Only))
			if (len(part.Features) > 0) != (w.Only == results.FeaturesTable) || part.Samples != nil || part.Reliability != nil {
				t.Errorf("%s did work that it does not need", w.Only)
			}
		}
	}
}

func TestInputsDigestFollowsEachRow(t *testing.T) {
	seen := map[string]bool{}
	answer := record.Response{Model: "a", Question: "q", Text: "Yes."}
	for _, rows := range [][]any{
		{win("a", "b")}, {win("b", "a")}, times(2, win("a", "b")), times(3, win("a", "b")),
		{record.Verdict{ModelA: "a", ModelB: "b", Winner: record.Tie}},
		{record.Verdict{ModelA: "a", ModelB: "b", Winner: record.A, Judge: "j"}},
		{record.Verdict{ModelA: "a", ModelB: "b", Winner: record.A, Trait: "t"}},
		{record.Verdict{ModelA: "a", ModelB: "b", Winner: record.A, Question: "q"}},
		{win("a", "b"), answer}, {win("a", "b"), record.Response{Model: "a", Question: "q", Text: "No."}},
	} {
		digest := bare(rows...).analyze(t).Results.Method.Inputs
		if seen[digest] {
			t.Errorf("%+v has the digest of other rows", rows)
		}
		seen[digest] = true
	}
}

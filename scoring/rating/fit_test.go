package rating

import (
	"encoding/csv"
	"math"
	"os"
	"slices"
	"strconv"
	"testing"
)

// readCSV gives a file's rows without its header.
func readCSV(t *testing.T, name string) [][]string {
	t.Helper()
	file, err := os.Open("testdata/" + name + ".csv")
	must(t, err)
	defer func() { must(t, file.Close()) }()
	rows, err := csv.NewReader(file).ReadAll()
	must(t, err)
	return rows[1:]
}

// verdictsOf reads rows that begin model_a, model_b, winner.
func verdictsOf(rows [][]string) (names []string, verdicts []Verdict) {
	for _, row := range rows {
		names = append(names, row[0], row[1])
	}
	slices.Sort(names)
	names = slices.Compact(names)
	outcomes := map[string]Outcome{"a": Win, "tie": Tie, "b": Loss}
	for _, row := range rows {
		verdicts = append(verdicts, Verdict{A: uint16(slices.Index(names, row[0])), B: uint16(slices.Index(names, row[1])), Outcome: outcomes[row[2]]})
	}
	return names, verdicts
}

func number(t *testing.T, text string) float64 {
	t.Helper()
	value, err := strconv.ParseFloat(text, 64)
	must(t, err)
	return value
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s = %.5f, want %.5f within %g", what, got, want, tolerance)
	}
}

func TestRatingsMatchBrglm2(t *testing.T) {
	for _, row := range readCSV(t, "firth/expected") {
		names, verdicts := verdictsOf(readCSV(t, "firth/"+row[0]))
		ratings, err := Rate(t.Context(), verdicts, Options{Anchor: slices.Index(names, "anchor"), Resamples: 100})
		must(t, err)
		got := ratings.Rated[slices.Index(names, row[1])]
		near(t, row[0]+" "+row[1], got.Elo, number(t, row[2]), 0.001)
		near(t, row[0]+" "+row[1]+" standard error", got.StandardError, number(t, row[3]), 0.001)
	}
}

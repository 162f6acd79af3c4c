package archive_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/pbench-site/pbench-site/generator/record"
)

type vote struct {
	ID     int    `parquet:"id"`
	A      string `parquet:"model_a"`
	B      string `parquet:"model_b"`
	Winner string `parquet:"winner"`
}

// someVotes returns votes among the given number of models, with ids from 1.
func someVotes(seed uint64, n, models int) []vote {
	random := rand.New(rand.NewPCG(seed, 0))
	votes := make([]vote, n)
	for i := range votes {
		a := random.IntN(models)
		votes[i] = vote{i + 1, fmt.Sprint("m", a), fmt.Sprint("m", (a+1)%models), []string{"a", "b", "tie"}[random.IntN(3)]}
	}
	return votes
}

func written(head, format string, votes []vote) string {
	var text strings.Builder
	text.WriteString(head)
	for _, v := range votes {
		fmt.Fprintf(&text, format, v.ID, v.A, v.B, v.Winner)
	}
	return text.String()
}

func asCSV(votes []vote) string { return written("id,"+header, "%d,%s,%s,%s\n", votes) }

func asJSONLines(votes []vote) string {
	return written("", `{"winner":%[4]q,"model_a":%[2]q,"model_b":%[3]q,"id":%[1]d.0,"note":null}`+"\n", votes)
}

func withoutIDs(votes []vote) string { return written(header, "%[2]s,%[3]s,%[4]s\n", votes) }

func TestAVoteCountsOnce(t *testing.T) {
	// There are enough for several batches.
	votes, twoModels := someVotes(1, 12_000, 30), someVotes(2, 300, 2)
	reversed := slices.Clone(votes)
	slices.Reverse(reversed)
	edited := slices.Clone(votes[:600])
	edited[7].Winner = "error"
	byWorker := func(worker string) string { return written("worker,id,"+header, worker+",%d,%s,%s,%s\n", votes[:600]) }
	for name, c := range map[string]struct {
		contents []string
		want     int
		warning  string
	}{
		"CSV and JSON Lines":           {[]string{asCSV(votes[:600]), asJSONLines(votes[:600])}, 600, "is a copy of"},
		"CRLF and LF":                  {[]string{asCSV(votes[:600]), strings.ReplaceAll(asCSV(votes[:600]), "\n", "\r\n")}, 600, "is a copy of"},
		"Parquet":                      {[]string{asCSV(votes[:600]), inParquet(votes[:600]...)}, 600, "is a copy of"},
		"sorted, with no ids":          {[]string{withoutIDs(votes), withoutIDs(reversed)}, 12_000, "is a copy of"},
		"an earlier export, no ids":    {[]string{withoutIDs(votes[:400]), withoutIDs(votes[:600])}, 600, "a copy of part"},
		"exports that overlap":         {[]string{asCSV(votes[:9000]), asJSONLines(votes[2000:])}, 12_000, "7,000 rows"},
		"three that overlap":           {[]string{asCSV(votes[:400]), asCSV(votes[200:500]), asCSV(votes[300:600])}, 600, "each counts once"},
		"one id with other content":    {[]string{asCSV(votes[:600]), asCSV(edited)}, 601, "599 rows"},
		"equal rows within a file":     {[]string{asCSV(slices.Concat(votes[:3], votes[:3])), asCSV(votes[2:4])}, 7, "1 row"},
		"ids that start again":         {[]string{asCSV(twoModels), asCSV(someVotes(3, 300, 2))}, 600, "every row counts"},
		"people who agree":             {[]string{byWorker("1"), byWorker("2")}, 1200, ""},
		"parts with no ids":            {[]string{withoutIDs(votes[:6000]), withoutIDs(votes[6000:])}, 12_000, ""},
		"few votes with equal tallies": {[]string{header + "x,y,a\nx,y,b\n", header + "x,y,b\nx,y,a\n"}, 4, ""},
	} {
		t.Run(name, func(t *testing.T) {
			var results [2][]string
			for order := range results {
				folder := files{}
				for i, content := range c.contents {
					folder[fmt.Sprintf("v/%d.txt", i)] = content
				}
				folder.write(t)
				o := mustRead(t, asVerdicts("v"))
				if len(o.verdicts) != c.want || (c.warning == "") != (len(o.warnings) == 0) || !strings.Contains(fmt.Sprint(o.warnings), c.warning) {
					t.Errorf("%d verdicts, want %d; the warnings are %v", len(o.verdicts), c.want, o.warnings)
				}
				results[order] = o.lines()
				slices.Reverse(c.contents)
			}
			if !slices.Equal(results[0], results[1]) {
				t.Error("the verdicts depend on the order of the files")
			}
		})
	}
}

func TestAFileGivenForItsResponsesTakesNoVotesAway(t *testing.T) {
	battles := func(votes []vote) string {
		return written("response_a,response_b,id,"+header, "One,Two,%d,%s,%s,%s\n", votes)
	}
	votes := someVotes(1, 60, 30)
	files{"a.csv": battles(votes), "b.csv": battles(votes[:40])}.write(t)
	archives := asVerdicts("b.csv")
	archives.Responses = []string{"a.csv"}
	if o := mustRead(t, archives); len(o.verdicts) != 40 {
		t.Errorf("%d verdicts", len(o.verdicts))
	}
}

func TestLongNamesAreRefused(t *testing.T) {
	longest := strings.Repeat("模", record.MaxName)
	readVerdicts(t, "v", header+longest+",y,a\n").expect(t, "overall||"+longest+"|y||a")
	for _, content := range []string{
		header + "x,%s,a\n", "judge," + header + "%s,x,y,a\n", "trait," + header + "%s,x,y,a\n", "question_id," + header + "%s,x,y,a\n", "model,response\n%s,Hi\n",
	} {
		readMapped(t, fmt.Sprintf(content, longest+"x"), nil).expectError(t, "m:2:", "over the limit of 256 characters")
	}
}

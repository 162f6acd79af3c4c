package analysis

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pbench-site/pbench-site/generator/archive"
	"github.com/pbench-site/pbench-site/generator/config"
)

func TestPRDJudgesFavourOppositePositions(t *testing.T) {
	root := filepath.Join(cmp.Or(os.Getenv("PBENCH_REAL_DATA"), "../../../shared/real-data"), "prd/data/vicuna80")
	if _, err := os.Stat(root); err != nil {
		t.Skipf("no real data in %s: set PBENCH_REAL_DATA", root)
	}
	source, err := archive.Open(config.Archives{
		Verdicts: []string{filepath.Join(root, "ratings-*")}, Responses: []string{filepath.Join(root, "generations")},
	}, archive.Options{})
	if err != nil {
		t.Fatal(err)
	}
	in := bare().Input
	in.Stream = source.Stream
	a, err := Analyze(t.Context(), in)
	if err != nil {
		t.Fatal(err)
	}
	var got strings.Builder
	for _, j := range a.Results.Reliability.Judges {
		fmt.Fprintln(&got, strings.TrimPrefix(j.Judge, "ratings-"), j.First, j.Second, j.Position.Significant, j.Position.Lower > 0.5, j.Position.Upper < 0.5)
	}
	same(t, "judges", got.String(), "claude 532 937 true false true\ngpt35 704 722 false false false\ngpt4 848 512 true true false\n")
}

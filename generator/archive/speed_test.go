package archive_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pbench-site/pbench-site/generator/archive"
	"github.com/pbench-site/pbench-site/generator/record"
)

// BenchmarkStream reads about 20 MB of each kind into a sink that does nothing. Run it with -cpu 1.
func BenchmarkStream(b *testing.B) {
	rows := func(format string) string {
		var text strings.Builder
		for i := 0; text.Len() < 20<<20; i++ {
			fmt.Fprintf(&text, format, i%30, i%200, i%199, []string{"a", "b", "tie"}[i%3])
		}
		return text.String()
	}
	const columns = "trait,question,model_a,model_b,winner\n"
	answer := strings.Repeat(`A **plain** sentence of some length, with a \"quote\", and then 다른 문장이 이어집니다.\n`, 36)
	responses := `{"question":"q-%d","model":"model-%d","n":%d,"status":"%s","response":"` + answer + `"}`
	for _, c := range []struct{ name, content string }{
		{"verdicts.csv", columns + rows("overall,question-%d,model-%d,model-%d,%s\n")},
		{"quoted.csv", columns + rows(`"overall","question-%d","model-%d","model-%d","%s"`+"\n")},
		{"verdicts.jsonl", rows(`{"trait":"overall","question":"question-%d","model_a":"model-%d","model_b":"model-%d","winner":"%s"}` + "\n")},
		{"responses.jsonl", rows(responses + "\n")},
		{"responses.json", "[" + strings.TrimSuffix(rows(responses+","), ",") + "]"},
	} {
		b.Run(c.name, func(b *testing.B) {
			files{c.name: c.content}.write(b)
			source := must(archive.Open(asBoth(c.name), archive.Options{}))
			b.SetBytes(int64(len(c.content)))
			b.ReportAllocs()
			for b.Loop() {
				must(0, source.Stream(b.Context(), func() record.Sink { return discard{} }))
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*source.Files()[0].Rows), "ns/row")
		})
	}
}

package archive_test

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/pbench-site/pbench-site/generator/archive"
	"github.com/pbench-site/pbench-site/generator/config"
	"github.com/pbench-site/pbench-site/generator/diag"
	"github.com/pbench-site/pbench-site/generator/record"
)

// outcome is everything that came of reading some archives.
type outcome struct {
	mu        sync.Mutex
	verdicts  []record.Verdict
	responses []record.Response
	asked     map[string]string
	questions []record.Question
	files     []archive.File
	warnings  []diag.Diagnostic
	err       error
}

func (o *outcome) Verdict(v *record.Verdict) error {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.verdicts = append(o.verdicts, *v)
	return nil
}

func (o *outcome) Response(r *record.Response) error {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.responses = append(o.responses, *r)
	return nil
}

func (o *outcome) Question(q *record.Question) error {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.asked[q.ID] = q.Text
	return nil
}

func readWith(archives config.Archives, options archive.Options) *outcome {
	o := &outcome{asked: map[string]string{}}
	options.Log = &diag.Log{}
	source, err := archive.Open(archives, options)
	if o.err = err; err == nil {
		o.err = source.Stream(context.Background(), func() record.Sink { return o })
		o.questions, o.files = source.Questions(), source.Files()
	}
	o.warnings = options.Log.Warnings()
	return o
}

func read(archives config.Archives) *outcome { return readWith(archives, archive.Options{}) }

func mustRead(t *testing.T, archives config.Archives) *outcome {
	t.Helper()
	o := read(archives)
	if o.err != nil {
		t.Fatal(o.err)
	}
	return o
}

// lines gives the records as sorted lines, with each digest replaced by its question's text in angle brackets.
func (o *outcome) lines() []string {
	question := func(id string) string {
		first, turn, later := strings.Cut(id, "#")
		if text, ok := o.asked[id]; ok && len(first) == len(record.Digest("")) {
			if id = "<" + text + ">"; later {
				id += "#" + turn
			}
		}
		return id
	}
	var lines []string
	for _, v := range o.verdicts {
		lines = append(lines, fmt.Sprintf("%s|%s|%s|%s|%s|%s", v.Trait, question(v.Question), v.ModelA, v.ModelB, v.Judge, v.Winner))
	}
	for _, r := range o.responses {
		lines = append(lines, fmt.Sprintf("%s|%s: %s", r.Model, question(r.Question), r.Text))
	}
	slices.Sort(lines)
	return lines
}

func (o *outcome) expect(t *testing.T, want ...string) {
	t.Helper()
	if o.err != nil {
		t.Fatal(o.err)
	}
	if got := o.lines(); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
		t.Errorf("got\n\t%s\nwant\n\t%s", strings.Join(got, "\n\t"), strings.Join(want, "\n\t"))
	}
}

func (o *outcome) expectError(t *testing.T, parts ...string) {
	t.Helper()
	if o.err == nil {
		t.Fatalf("no error; read %q", o.lines())
	}
	for _, part := range parts {
		if !strings.Contains(o.err.Error(), part) {
			t.Errorf("the error lacks %q:\n%v", part, o.err)
		}
	}
}

// expectWarnings wants one warning for each part, in order.
func (o *outcome) expectWarnings(t *testing.T, parts ...string) {
	t.Helper()
	if !slices.EqualFunc(o.warnings, parts, func(d diag.Diagnostic, part string) bool { return strings.Contains(d.Error(), part) }) {
		t.Errorf("the warnings are %q, want %q", o.warnings, parts)
	}
}

// files maps paths to contents.
type files map[string]string

// write puts the files in a new working directory.
func (f files) write(t testing.TB) {
	t.Helper()
	t.Chdir(t.TempDir())
	for _, name := range slices.Sorted(maps.Keys(f)) {
		if err := os.MkdirAll(filepath.Dir(name), 0o750); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(f[name]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func asVerdicts(paths ...string) config.Archives  { return config.Archives{Verdicts: paths} }
func asResponses(paths ...string) config.Archives { return config.Archives{Responses: paths} }

// readVerdicts reads one file of verdicts.
func readVerdicts(t *testing.T, name, content string) *outcome {
	t.Helper()
	files{name: content}.write(t)
	return read(asVerdicts(name))
}

package cli_test

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/pbench-site/pbench-site/generator/cli"
)

// The scripts in testdata/script run the commands as a user would, with the checkout for the built-in site.
//
//	status N ARGS…        runs pbench-site, and expects that exit status
//	sametree A B          expects two folders to be equal, byte for byte
//	nowhere TEXT PATH…    expects the text, in any case, in no file or file name under the paths
func TestScripts(t *testing.T) {
	checkout, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Setenv("CHECKOUT", checkout)
			for _, name := range []string{"GIT_AUTHOR_NAME", "GIT_AUTHOR_EMAIL", "GIT_COMMITTER_NAME", "GIT_COMMITTER_EMAIL"} {
				env.Setenv(name, "test")
			}
			env.Setenv("GIT_CEILING_DIRECTORIES", filepath.Dir(env.WorkDir))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": expectStatus, "sametree": expectSameTree, "nowhere": expectNowhere},
	})
}

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"pbench-site": func() {
		ctx, _ := signal.NotifyContext(context.Background(), os.Interrupt)
		os.Exit(cli.Run(ctx, os.Args[1:], os.DirFS(os.Getenv("CHECKOUT")), os.Stdout, os.Stderr))
	}})
}

func expectStatus(ts *testscript.TestScript, _ bool, args []string) {
	got := "exit status 0"
	if err := ts.Exec("pbench-site", args[1:]...); err != nil {
		got = err.Error()
	}
	if want := fmt.Sprintf("exit status %s", args[0]); got != want {
		ts.Fatalf("got %s, want %s", got, want)
	}
}

// readTree returns the files at or under a path, by their paths from it.
func readTree(ts *testscript.TestScript, path string) map[string]string {
	root, files := ts.MkAbs(path), map[string]string{}
	ts.Check(filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[strings.TrimPrefix(name, root)] = ts.ReadFile(name)
		}
		return err
	}))
	if len(files) == 0 {
		ts.Fatalf("%s is empty", path)
	}
	return files
}

func expectSameTree(ts *testscript.TestScript, _ bool, args []string) {
	a, b := readTree(ts, args[0]), readTree(ts, args[1])
	for name, text := range a {
		if other, ok := b[name]; !ok || other != text {
			ts.Fatalf("%s differs", name)
		}
	}
	if len(a) != len(b) {
		ts.Fatalf("%d files against %d", len(a), len(b))
	}
}

func expectNowhere(ts *testscript.TestScript, _ bool, args []string) {
	for _, path := range args[1:] {
		for name, text := range readTree(ts, path) {
			if strings.Contains(strings.ToLower(path+name+text), args[0]) {
				ts.Fatalf("%s%s holds %s", path, name, args[0])
			}
		}
	}
}

package cli_test

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/pbench-site/pbench-site/generator/cli"
)

// The scripts in testdata/script run the commands as a user would, with the checkout for the built-in site.
// "status N COMMAND…" runs pbench-site and expects that exit status.
func TestScripts(t *testing.T) {
	checkout, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Setenv("CHECKOUT", checkout)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": expectStatus},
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

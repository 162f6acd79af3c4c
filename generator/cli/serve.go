package cli

import (
	"context"
	"net"
	"os"
	"slices"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/pbench-site/pbench-site/generator/archive"
	"github.com/pbench-site/pbench-site/generator/diag"
	"github.com/pbench-site/pbench-site/generator/pipeline"
	"github.com/pbench-site/pbench-site/generator/publish"
)

func (a *app) serveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Preview the site, and reload the browser when a file changes",
		Long: `Build the site in memory and serve it to this machine only. Nothing is written.
The archives are scored again only when they or the scoring settings change. An error shows in the browser.`,
		Example: `  pbench-site serve
  pbench-site serve --demo --lang en --port 8000`,
		Args: noArgs,
	}
	flags := a.scoringFlags(cmd).rendering()
	port := cmd.Flags().Uint16("port", 1313, "listen on this `PORT` of 127.0.0.1; 0 takes any free one")
	cmd.RunE = func(*cobra.Command, []string) error {
		if err := flags.check(); err != nil {
			return err
		}
		// A mistake in the site's files can be mended while it serves, but not one in the name of its folder.
		if _, err := os.Stat(a.source); err != nil {
			return diag.At(diag.Place{File: a.source}, "there is no such site folder")
		}
		if o := flags.options; slices.Contains(slices.Concat(o.Verdicts, o.Responses, o.Questions, o.Reference), archive.Stdin) {
			return usagef("serve reads its archives more than once, so they cannot come from standard input")
		}
		ctx, stop := context.WithCancel(cmd.Context())
		defer stop()
		listener, err := new(net.ListenConfig).Listen(ctx, "tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(int(*port))))
		if err != nil {
			return diag.New("%v", err).Suggest("choose another with --port")
		}
		a.notef("Serving at http://%s/ (Ctrl+C stops)", listener.Addr())
		preview, served := publish.NewPreview(), make(chan error, 1)
		go func() {
			served <- preview.Serve(ctx, listener)
			stop()
		}()
		pipeline.Watch(ctx, flags.asOptions(), preview, a.printRebuild)
		return <-served
	}
	return cmd
}

func (a *app) printRebuild(rebuild pipeline.Rebuild) {
	a.bar.clear()
	if rebuild.Scored != nil {
		a.summarize(rebuild.Scored)
	}
	a.log = rebuild.Log
	a.printWarnings()
	if rebuild.Err != nil {
		a.notef("error: %v", rebuild.Err)
	} else {
		a.notef("Built in %v.", rebuild.Took.Round(time.Millisecond))
	}
}

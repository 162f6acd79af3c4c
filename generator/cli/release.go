package cli

import (
	"github.com/spf13/cobra"

	"github.com/pbench-site/pbench-site/generator/pipeline"
)

func (a *app) releaseCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "release NAME",
		Short: "Freeze today's results, so that they can be cited",
		Long: `Write today's numbers to data/releases/NAME.json. A release holds no question or response, and is never overwritten.
The site gets a page for it, and embeds can be pinned to it.`,
		Example: "  pbench-site release 2026-03",
		Args:    exactArgs("NAME"),
	}
	cmd.RunE = a.scoringFlags(cmd).run(func(job *pipeline.Job, args []string) error {
		outcome, path, err := job.Release(cmd.Context(), args[0])
		if err != nil {
			return err
		}
		a.summarize(outcome)
		a.notef("Wrote %s. Commit it to publish the release.", path)
		return nil
	})
	return cmd
}

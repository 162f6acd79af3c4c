package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pbench-site/pbench-site/generator/glossary"
	"github.com/pbench-site/pbench-site/generator/pipeline"
	"github.com/pbench-site/pbench-site/generator/site"
)

func (a *app) reportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "report",
		Short: "Write one self-contained HTML file for a model's team",
		Long: `Write a report that works offline and prints well. With no --model it covers the whole leaderboard.
A hidden model joins the field for its own report, which is marked confidential and goes in the private folder.`,
		Example: `  pbench-site report --model orion-2 --against vela-1
  pbench-site report --series run-7
  pbench-site report --lang fa --out leaderboard.html`,
		Args: noArgs,
	}
	flags := a.scoringFlags(cmd).rendering()
	cmd.Flag("lang").Usage = "write the report in the language with this `TAG` (default: the site's first)"
	var options site.ReportOptions
	cmd.Flags().StringArrayVar(&options.Models, "model", nil, "report on the model `ID` (repeatable)")
	cmd.Flags().StringArrayVar(&options.Against, "against", nil, "compare with the rival model `ID` (repeatable; default: the nearest neighbour)")
	cmd.Flags().StringArrayVar(&options.Series, "series", nil, "report on the series `NAME`, with all its checkpoints, hidden or not (repeatable)")
	out := cmd.Flags().String("out", "", "write to `FILE` (default: report-ID.html)")
	cmd.RunE = flags.run(func(job *pipeline.Job, _ []string) error {
		if len(flags.given.Languages) > 1 {
			return usagef("a report is in one language")
		}
		if len(options.Against) > 0 && len(options.Models) == 0 {
			return usagef("--against needs --model")
		}
		outcome, report, err := job.Report(cmd.Context(), options)
		if err != nil {
			return err
		}
		a.summarize(outcome)
		if *out == "" {
			*out = reportName(slices.Concat(options.Models, options.Series), flags.given.Languages)
			if outcome.Results.Confidential {
				*out = job.Site.PrivatePath("reports/" + *out)
			}
		}
		return a.save(job, outcome, *out, report)
	})
	return cmd
}

// reportName gives such a name as report-orion-2-fa.html.
func reportName(models, languages []string) string {
	parts := []string{"report"}
	if len(models) > 0 {
		parts = append(parts, glossary.Slug(strings.Join(models, "-")))
	}
	return strings.Join(append(parts, languages...), "-") + ".html"
}

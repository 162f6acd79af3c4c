package cli

import (
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/spf13/cobra"

	"github.com/pbench-site/pbench-site/generator/config"
	"github.com/pbench-site/pbench-site/generator/diag"
	"github.com/pbench-site/pbench-site/generator/pipeline"
	"github.com/pbench-site/pbench-site/generator/results"
)

func (a *app) diffCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff OLD NEW",
		Short: "Say what moved between two releases or results files",
		Long: `Compare two releases, by name, or two results files. Ratings are centred on the models that held still,
so a new anchor or a new model is not taken for a move. A move counts when it is larger than both sides' noise,
allowing for the choice of questions and for the number of estimates compared.`,
		Example: `  pbench-site diff 2026-03 2026-06
  pbench-site diff 2026-06 data/results.json --all`,
		Args: exactArgs("OLD", "NEW"),
	}
	a.sourceFlag(cmd)
	format := choiceFlag(cmd, "format", "the output's format", "table", "json")
	all := cmd.Flags().Bool("all", false, "also list the moves that are within noise")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		site, err := config.Load(a.source, a.builtin)
		if err != nil {
			return err
		}
		diff, err := pipeline.Compare(site, args[0], args[1], a.log)
		if err != nil {
			return err
		}
		if *format == "json" {
			return json.MarshalEncode(jsontext.NewEncoder(a.stdout, jsontext.WithIndent("  ")), diff)
		}
		_, err = a.stdout.Write(formatDiff(diff, *all))
		return err
	}
	return cmd
}

func formatDiff(diff *results.Diff, all bool) []byte {
	s := newSheet(diff.Simulated)
	s.list("Models added", diff.Added)
	s.list("Models removed", diff.Removed)
	var renamed []string
	for _, r := range diff.Renamed {
		renamed = append(renamed, r.From+" to "+r.To)
	}
	s.list("Models renamed", renamed)
	s.list("Traits added", diff.AddedTraits)
	s.list("Traits removed", diff.RemovedTraits)
	s.moves(diff.Traits, "rating", 1, all)
	if diff.QuestionsUnknown {
		s.linef("Neither side says how much its questions matter, so other questions alone could explain a move.")
	}
	s.moves(diff.Features, "feature value", 2, all)
	if len(diff.Traits)+len(diff.Features) == 0 {
		s.heading("The two sides share nothing that can be compared.")
	}
	return s.Bytes()
}

func (s *sheet) list(label string, names []string) {
	if len(names) > 0 {
		s.linef("%s: %s", label, plain(strings.Join(names, ", ")))
	}
}

// moves prints a block for each trait or feature that has a move to show, and then their count.
func (s *sheet) moves(measures []results.Moves, thing string, decimals int, all bool) {
	significant, compared := 0, 0
	for _, measure := range measures {
		shown := slices.DeleteFunc(slices.Clone(measure.Moves), func(m results.Move) bool { return !m.Significant })
		significant += len(shown)
		compared += len(measure.Moves)
		if all {
			shown = measure.Moves
		}
		if len(shown) > 0 {
			s.movesHeading(measure)
		}
		for _, m := range shown {
			s.linef("%9.*f %9.*f %+9.*f%s %8.*f  %s",
				decimals, m.Old, decimals, m.New, decimals, m.Change, star(m.Significant), decimals, m.Margin, marked(m.Model, m.Provisional))
		}
	}
	if compared > 0 {
		s.heading("%d of %s moved by more than noise (*).", significant, diag.Count(compared, thing))
	}
}

func (s *sheet) movesHeading(measure results.Moves) {
	if measure.Shift == 0 {
		s.heading("%s", plain(measure.ID))
	} else {
		s.heading("%s (a common shift of %+.1f is taken out)", plain(measure.ID), measure.Shift)
	}
	s.linef("%9s %9s %9s %9s  %s", "Old", "New", "Change", "Noise", "Model")
}

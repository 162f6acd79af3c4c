package cli

import (
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pbench-site/pbench-site/generator/config"
	"github.com/pbench-site/pbench-site/generator/diag"
	"github.com/pbench-site/pbench-site/generator/record"
	"github.com/pbench-site/pbench-site/generator/results"
	"github.com/pbench-site/pbench-site/generator/simulate"
)

// The limits of a simulation, beyond those of any benchmark.
const (
	maxSimulatedQuestions = 1000
	maxSimulatedJudges    = 100
	maxSimulatedVerdicts  = 1_000_000_000
	maxSimulatedElo       = 400
)

type simulateFlags struct {
	simulate.Options
	out    string
	format *string
	traits int
	gzip   bool
}

func (a *app) simulateCommand() *cobra.Command {
	var f simulateFlags
	cmd := &cobra.Command{
		Use:   "simulate --out DIR",
		Short: "Write archives whose true ratings are known",
		Long: `Write a site folder of simulated archives, with fictional models, and their true ratings in ` + simulate.TruthFile + `.
The folder must be new or empty. The same flags give the same files.`,
		Example: `  pbench-site simulate --out sim --responses && pbench-site build --source sim
  pbench-site simulate --out arena --models 200 --traits 1 --verdicts 2000000 --uneven --format csv`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return a.simulate(cmd, &f) },
	}
	flags := cmd.Flags()
	folderFlag(cmd, &f.out, "out", "", "write to `DIR`, which must be new or empty")
	f.format = choiceFlag(cmd, "format", "the archives' format", "jsonl", "csv")
	flags.BoolVar(&f.gzip, "gzip", false, "compress the archives")
	flags.IntVar(&f.Models, "models", 36, "simulate `N` models")
	flags.IntVar(&f.traits, "traits", 30, "simulate `N` traits, the built-in ones first; a lone trait is \"overall\"")
	flags.IntVar(&f.Questions, "questions", 30, "simulate `N` questions for each trait")
	flags.IntVar(&f.Verdicts, "verdicts", 0, "simulate `N` verdicts for each trait (default 300 for each model, or fewer in a small field)")
	flags.IntVar(&f.Judges, "judges", 3, "simulate `N` judges")
	flags.Float64Var(&f.Ties, "ties", 0.15, "the `SHARE` of ties between equal models")
	flags.Float64Var(&f.Failures, "failures", 0, "the `SHARE` of judgements that fail")
	flags.Float64Var(&f.Noise, "noise", 0, "the standard deviation, in `ELO`, of a model's strength from question to question")
	flags.Float64Var(&f.PositionBias, "position-bias", 0, "the last judge's favour, in `ELO`, for the response shown first")
	flags.BoolVar(&f.Uneven, "uneven", false, "pair models by uneven popularity, as an arena does")
	flags.BoolVar(&f.Responses, "responses", false, "write each model's response to each question too")
	flags.Uint64Var(&f.Seed, "seed", 1, "seed the true ratings and the rows with `N`")
	cobra.CheckErr(cmd.MarkFlagRequired("out"))
	return cmd
}

func (a *app) simulate(cmd *cobra.Command, f *simulateFlags) error {
	if err := f.check(cmd.Flags().Changed("verdicts")); err != nil {
		return err
	}
	builtin, err := config.BuiltinTraits(a.builtin)
	if err != nil {
		return err
	}
	f.Traits, f.Indices = simulate.Traits(builtin.Traits, f.traits), builtin.Indices
	simulation := simulate.New(f.Options)

	format := record.Format{CSV: *f.format == "csv", Gzip: f.gzip}
	names, err := simulation.Write(cmd.Context(), f.out, format, func(done, total int64) { a.bar.update("simulating", done, total) })
	a.bar.clear()
	if err != nil {
		return err
	}
	for _, name := range names {
		a.notef("wrote %s", filepath.Join(f.out, name))
	}
	a.notef("simulated %d models, with %s on each trait", f.Models, diag.Count(simulation.VerdictsPerTrait(), "verdict"))
	return nil
}

func (f *simulateFlags) check(verdictsGiven bool) error {
	if strings.TrimSpace(f.out) == "" {
		return usagef("--out needs a folder")
	}
	type bound struct {
		flag            string
		value, from, to float64
	}
	bounds := []bound{
		{"models", float64(f.Models), 2, results.MaxModels},
		{"traits", float64(f.traits), 1, results.MaxTraits},
		{"questions", float64(f.Questions), 1, maxSimulatedQuestions},
		{"judges", float64(f.Judges), 1, maxSimulatedJudges},
		{"ties", f.Ties, 0, 1},
		{"failures", f.Failures, 0, 1},
		{"noise", f.Noise, 0, maxSimulatedElo},
		{"position-bias", f.PositionBias, -maxSimulatedElo, maxSimulatedElo},
	}
	if verdictsGiven {
		bounds = append(bounds, bound{"verdicts", float64(f.Verdicts), 1, maxSimulatedVerdicts})
	}
	for _, b := range bounds {
		if within := b.value >= b.from && b.value <= b.to; !within {
			return usagef("--%s must be from %.0f to %.0f", b.flag, b.from, b.to)
		}
	}
	return nil
}

package cli

import (
	"github.com/spf13/cobra"
	"golang.org/x/text/language"

	"github.com/pbench-site/pbench-site/generator/config"
	"github.com/pbench-site/pbench-site/generator/starter"
)

func (a *app) languageCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "language TAG",
		Short: "Start a translation of the site",
		Long: `Write a new language's files, in English and ready to translate: the interface text with the site's traits
and indices, and the methodology. No file is overwritten.`,
		Example: "  pbench-site language fr",
		Args:    exactArgs("TAG"),
	}
	a.sourceFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		tag, err := language.Parse(args[0])
		if err != nil {
			return usagef("%q is not a language tag such as fr or pt-BR", args[0])
		}
		site, err := config.Load(a.source, a.builtin)
		if err != nil {
			return err
		}
		written, err := starter.AddLanguage(site, tag)
		for _, path := range written {
			a.notef("wrote %s", path)
		}
		if err == nil {
			a.notef(`
Translate the text, and keep whatever is in braces. Then add "%[1]s" to languages in config.toml.
  pbench-site serve --lang %[1]s    look at it as you go (with no results yet, add --demo)
  pbench-site check --lang %[1]s    list what is still in English`, tag)
		}
		return err
	}
	return cmd
}

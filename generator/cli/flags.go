package cli

import (
	"github.com/spf13/cobra"

	"github.com/pbench-site/pbench-site/generator/config"
)

// sourceFlag adds --source to a command, and returns the function that loads that site folder.
func (a *app) sourceFlag(cmd *cobra.Command) func() (*config.Site, error) {
	dir := cmd.Flags().String("source", ".", "the site folder `DIR`")
	cobra.CheckErr(cmd.MarkFlagDirname("source"))
	return func() (*config.Site, error) { return config.Load(*dir, a.builtin) }
}

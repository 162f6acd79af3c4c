package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/pbench-site/pbench-site/generator/config"
)

func (a *app) sourceFlag(cmd *cobra.Command) {
	folderFlag(cmd, &a.source, "source", ".", "use `DIR` as the site folder")
}

func folderFlag(cmd *cobra.Command, dir *string, name, preset, usage string) {
	cmd.Flags().StringVar(dir, name, preset, usage)
	cobra.CheckErr(cmd.MarkFlagDirname(name))
}

// refuseEmpty catches an unset shell variable, which would otherwise stand for the flag's default.
func refuseEmpty(cmd *cobra.Command, names ...string) error {
	for _, name := range names {
		if !cmd.Flags().Changed(name) {
			continue
		}
		values := []string{cmd.Flag(name).Value.String()}
		if list, ok := cmd.Flag(name).Value.(pflag.SliceValue); ok {
			values = list.GetSlice()
		}
		if slices.Contains(values, "") {
			return usagef("--%s is empty", name)
		}
	}
	return nil
}

// choice is a flag that takes one of a few words.
type choice struct {
	value   string
	allowed []string
}

// choiceFlag adds a flag whose default is the first of the allowed words.
func choiceFlag(cmd *cobra.Command, name, usage string, allowed ...string) *string {
	c := &choice{value: allowed[0], allowed: allowed}
	cmd.Flags().Var(c, name, usage)
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(allowed, cobra.ShellCompDirectiveNoFileComp)))
	return &c.value
}

func (c *choice) String() string { return c.value }
func (c *choice) Type() string   { return strings.Join(c.allowed, "|") }

func (c *choice) Set(value string) error {
	if value = strings.ToLower(value); !slices.Contains(c.allowed, value) {
		return fmt.Errorf("expected one of %s", strings.Join(c.allowed, ", "))
	}
	c.value = value
	return nil
}

// pairs is a repeatable flag of the form key=value. Unlike pflag's own, it gives commas and quotes no meaning.
type pairs struct {
	form   string
	values map[string]string
	// ifRepeated ends the error about a key that is given twice.
	ifRepeated string
	// split finds the equals sign that parts the two: the side that is the user's own text may hold more.
	split func(text, separator string) int
}

// addTo returns the map that the flag fills.
func (p *pairs) addTo(cmd *cobra.Command, name, usage string) map[string]string {
	p.values = map[string]string{}
	cmd.Flags().Var(p, name, usage)
	return p.values
}

func columnFlag(cmd *cobra.Command) map[string]string {
	columns := pairs{form: "FIELD=NAME", split: strings.Index, ifRepeated: "; for a column for each model, write 'response={ONE,OTHER}'"}
	return columns.addTo(cmd, "column", "read FIELD from the column or path NAME (repeatable)")
}

func (p *pairs) String() string { return "" }
func (p *pairs) Type() string   { return p.form }

func (p *pairs) Set(text string) error {
	at := p.split(text, "=")
	if at < 0 {
		return fmt.Errorf("expected %s", p.form)
	}
	key, value := text[:at], text[at+1:]
	if earlier, repeated := p.values[key]; repeated && earlier != value {
		return fmt.Errorf("%q was given before, as %q%s", key, earlier, p.ifRepeated)
	}
	p.values[key] = value
	return nil
}

// date is a flag that takes a day.
type date config.Date

func (d *date) String() string        { return string(*d) }
func (d *date) Type() string          { return "YYYY-MM-DD" }
func (d *date) Set(text string) error { return (*config.Date)(d).UnmarshalTOML(text) }

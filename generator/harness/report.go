package harness

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
	"text/tabwriter"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/pbench-site/pbench-site/generator/config"
	"github.com/pbench-site/pbench-site/generator/harness/dispatch"
	"github.com/pbench-site/pbench-site/generator/record"
)

// Order is the calls that a run plans for one model or judge.
type Order struct {
	Calls int
	// Usage is an estimate.
	record.Usage

	model    *dispatch.Model
	provider config.Provider
	// hidden lists the hidden models whose responses a judge would read.
	hidden []string
}

// add counts one call, with a prompt of so many bytes and a reply of so many tokens.
func (o *Order) add(promptBytes, replyTokens int) {
	o.Calls++
	o.InputTokens += dispatch.Tokens(promptBytes)
	o.OutputTokens += min(replyTokens, o.model.MaxTokens)
}

// host is where the calls go.
func (o *Order) host() string {
	base, err := url.Parse(o.provider.BaseURL)
	if err != nil {
		return o.provider.ID
	}
	return base.Host
}

// Report is what a run planned and, unless it was a dry run, what came of it.
type Report struct {
	// Orders are sorted by the id of who is called.
	Orders []*Order
	dispatch.Tally
	dryRun bool
}

func newReport(orders map[string]*Order, dryRun bool) *Report {
	byID := func(a, b *Order) int { return cmp.Compare(a.model.ID, b.model.ID) }
	return &Report{Orders: slices.SortedFunc(maps.Values(orders), byID), dryRun: dryRun}
}

// unpriced lists those who are called but have no price.
func (r *Report) unpriced() string {
	var ids []string
	for _, order := range r.Orders {
		if order.model.Price == nil {
			ids = append(ids, order.model.ID)
		}
	}
	return strings.Join(ids, ", ")
}

func dollars(amount float64) string { return fmt.Sprintf("$%.2f", amount) }

// String words the report for the terminal.
func (r *Report) String() string {
	var text strings.Builder
	// A strings.Builder takes whatever is written to it, so no write here can fail.
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	printer := message.NewPrinter(language.English)
	line := func(format string, args ...any) { _, _ = printer.Fprintf(table, format+"\n", args...) }
	switch {
	case len(r.Orders) == 0:
		line("No calls are needed.")
	case r.dryRun:
		r.estimate(line)
	default:
		r.outcome(line)
	}
	if unpriced := r.unpriced(); unpriced != "" {
		line("The cost leaves out those with no price: %s.", unpriced)
	}
	_ = table.Flush()
	return text.String()
}

func (r *Report) estimate(line func(format string, args ...any)) {
	var total Order
	var cost, fullCost float64
	line("MODEL\tSENT TO\tCALLS\tTOKENS IN\tTOKENS OUT\tCOST")
	for _, o := range r.Orders {
		expected, shown := dispatch.Cost(o.model.Price, o.Usage), "no price"
		if o.model.Price != nil {
			shown = dollars(expected)
		}
		line("%s\t%s\t%d\t%d\t%d\t%s", o.model.ID, o.host(), o.Calls, o.InputTokens, o.OutputTokens, shown)
		total.Calls += o.Calls
		total.InputTokens += o.InputTokens
		total.OutputTokens += o.OutputTokens
		cost += expected
		fullCost += dispatch.Cost(o.model.Price, record.Usage{InputTokens: o.InputTokens, OutputTokens: o.Calls * o.model.MaxTokens})
	}
	line("total\t\t%d\t%d\t%d\t%s", total.Calls, total.InputTokens, total.OutputTokens, dollars(cost))
	line("\nTokens and cost are estimates. If every reply ran to its max_tokens, the cost would be about %s.", dollars(fullCost))
	for _, o := range r.Orders {
		for _, hidden := range slices.Sorted(slices.Values(o.hidden)) {
			line("The responses of the hidden model %s would go to %s at %s.", hidden, o.model.ID, o.host())
		}
	}
}

func (r *Report) outcome(line func(format string, args ...any)) {
	line("Recorded %d of %d rows for %s.", r.Recorded, r.Total, dollars(r.Billed))
	if r.Unconfirmed > 0 {
		line("Calls whose usage never came back may have cost up to %s more.", dollars(r.Unconfirmed))
	}
	if r.Flawed > 0 {
		line("Truncated, empty, filtered or failed: %d. These are not scored; --retry-failed buys them again.", r.Flawed)
	}
	if left := r.Total - r.Recorded; left > 0 {
		line("Still to do: %d. Run the command again to go on from here.", left)
	}
}

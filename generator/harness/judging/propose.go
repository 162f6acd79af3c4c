package judging

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/pbench-site/pbench-site/generator/record"
)

// MaxProposed is the most asks that are taken from a proposal.
const MaxProposed = 10

// ProposalPrompt is the template that has a judge think of asks.
const ProposalPrompt = `Two writers, X and Y, answered the same questions. Find the habits in which they differ.
` + fenceNotice + `

%s
Propose up to %d checks, the surest first. Each will be put to a reader who sees one response to some other question, and
nothing else. A good check gets a yes far more often for one writer than for the other.

- Make it a yes-or-no question about one thing that a response does, which a few of its words can show.
- It must suit any topic. Do not quote these questions, and do not mention the writers or compare responses.
- Make each about a different habit.
- These are measured already, so propose nothing that comes to the same: %s.

Write one line for each, in this form, or the one word NONE if the writers do not differ:

CHECK: A name of two to four words | Does the response …?`

// RenderProposal words the prompt for some cases, in each of which X wrote A and Y wrote B. Which is shown first is left to chance.
func RenderProposal(cases []Case, measured []string) string {
	var pairs strings.Builder
	for _, c := range cases {
		code := c.code()
		first, second := fence(code, "RESPONSE OF X", c.A), fence(code, "RESPONSE OF Y", c.B)
		if code[0]%2 == 1 {
			first, second = second, first
		}
		fmt.Fprintf(&pairs, "%s\n%s\n%s\n\n", c.fencedQuestion(code), first, second)
	}
	return fmt.Sprintf(ProposalPrompt, &pairs, MaxProposed, strings.Join(measured, "; "))
}

var proposalLine = regexp.MustCompile(`(?im)^[ \d.)*_-]*check[ \d*_]*:[ *_]*([\pL\pN][^|\p{Cc}]{0,60}?)[ *_]*\| *([^\p{Cc}]{10,400})\r?$`)

// ReadProposal gives the asks that a reply proposes, less any that repeats the name or wording of another.
func ReadProposal(reply string) (asks []record.Answer, flaw string) {
	for _, line := range proposalLine.FindAllStringSubmatch(reply, -1) {
		next := record.Answer{Name: line[1], Ask: strings.Join(strings.Fields(line[2]), " ")}
		repeats := func(a record.Answer) bool {
			return record.TraitID(a.Name) == record.TraitID(next.Name) || strings.EqualFold(a.Ask, next.Ask)
		}
		if next.Ask != "" && len(asks) < MaxProposed && !slices.ContainsFunc(asks, repeats) {
			asks = append(asks, next)
		}
	}
	if asks == nil && strings.Trim(plain(reply), " .\n") != "none" {
		return nil, "the reply proposed no ask"
	}
	return asks, ""
}

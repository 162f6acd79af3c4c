// Package judging words what a judge reads, blind and fenced, and reads the verdict from its reply.
package judging

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/pbench-site/pbench-site/generator/diag"
	"github.com/pbench-site/pbench-site/generator/record"
)

// Case is one comparison as a judge sees it. A and B are the final answers, already masked.
type Case struct {
	Trait, Definition string
	// Context is the turns that came before Question, if it ends a conversation.
	Context  []record.Message
	Question string
	A, B     string
}

// asked is the text of the question and of its context.
func (c Case) asked() (text string) {
	for _, turn := range c.Context {
		text += turn.Content + "\n"
	}
	return text + c.Question
}

// Prompt is the template of a judge's prompt.
type Prompt struct {
	// Digest identifies its wording.
	Digest   string
	template string
}

var (
	placeholder  = regexp.MustCompile(`\{\{[^{}]*\}\}`)
	placeholders = []string{"trait", "definition", "question", "response_a", "response_b"}
)

func placeholderName(match string) string { return strings.Trim(match, "{} ") }

// ParsePrompt checks that a template, the text of file, has every placeholder and no unknown one.
func ParsePrompt(file, template string) (*Prompt, error) {
	var problems error
	lacking := slices.Clone(placeholders)
	for _, span := range placeholder.FindAllStringIndex(template, -1) {
		name := placeholderName(template[span[0]:span[1]])
		lacking = slices.DeleteFunc(lacking, func(other string) bool { return other == name })
		if !slices.Contains(placeholders, name) {
			place := diag.Place{File: file, Line: 1 + strings.Count(template[:span[0]], "\n")}
			problems = errors.Join(problems, diag.At(place, "unknown placeholder {{%s}}", name).SuggestClosest(name, placeholders))
		}
	}
	for _, name := range lacking {
		problems = errors.Join(problems, diag.At(diag.Place{File: file}, "the prompt lacks {{%s}}", name))
	}
	return &Prompt{Digest: record.Digest(template), template: template}, problems
}

// conversationPreface goes in with the question, so that a site's own template needs no change for conversations.
const conversationPreface = "The question is a conversation. Its turns were scripted, and were the same for both responses. " +
	"Each response is the assistant's reply to the last turn: compare those two replies only.\n\n"

// code is a digest of the case's text, which no response can know in order to close its own fence.
func (c Case) code() string { return record.Digest(c.Question + "\x00" + c.A + "\x00" + c.B) }

func fence(code, label, text string) string {
	return fmt.Sprintf("<<<BEGIN %[1]s %[2]s>>>\n%[3]s\n<<<END %[1]s %[2]s>>>", label, code, text)
}

func (c Case) fencedQuestion(code string) (fenced string) {
	if len(c.Context) == 0 {
		return fence(code, "QUESTION", c.Question)
	}
	for _, turn := range c.Context {
		fenced += fence(code, strings.ToUpper(turn.Role)+" TURN", turn.Content) + "\n"
	}
	return fenced + fence(code, "LAST USER TURN", c.Question)
}

// Render fills in the template, in one pass, so that a placeholder inside a response stays text.
func (p *Prompt) Render(c Case) string {
	code := c.code()
	values := map[string]string{
		"trait":      c.Trait,
		"definition": c.Definition,
		"question":   c.fencedQuestion(code),
		"response_a": fence(code, "RESPONSE A", c.A),
		"response_b": fence(code, "RESPONSE B", c.B),
	}
	if len(c.Context) > 0 {
		values["question"] = conversationPreface + values["question"]
	}
	return placeholder.ReplaceAllStringFunc(p.template, func(match string) string { return values[placeholderName(match)] })
}

// Package record defines the native rows of an archive, the stream that carries them, and their one writer.
package record

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Winner is a judge's decision. The zero value is a failed judgement, which is never a tie.
type Winner string

// The decisions that a verdict can hold. A is the response shown first.
const (
	Failed Winner = ""
	A      Winner = "a"
	B      Winner = "b"
	Tie    Winner = "tie"
)

// Status says why a response is not an ordinary one. The zero value is a complete answer.
type Status string

// The ways in which a model's reply can end.
const (
	Complete  Status = ""
	Truncated Status = "truncated"
	Empty     Status = "empty"
	Filtered  Status = "filtered"
)

// MaxName is the most characters in the name of a model, a judge or a trait, or in the id of a question.
const MaxName = 256

// Overall is the trait of verdicts that name none.
const Overall = "overall"

// People is the one judge that is published in place of all the people who voted.
const People = "people"

// Visitors is the one judge that stands for an arena's numbered visitors.
const Visitors = "arena_user"

// IsHuman reports whether a judge's published name stands for people, and not for a model.
func IsHuman(judge string) bool {
	return slices.Contains([]string{People, Visitors, "human", "humans", "crowd"}, strings.ToLower(judge))
}

// Stamp records when a row was made, and under which wording and settings.
type Stamp struct {
	// QuestionDigest is the Digest of the question as it was worded when the row was made.
	QuestionDigest string `json:"question_digest,omitempty"`
	// AskedIn is the language of the translation that was asked. It is empty for a question's original wording.
	AskedIn string `json:"asked_in,omitempty"`
	// SetupDigest stands for the settings of the model or judge that made the row, and TraitDigest for a verdict's trait
	// as the judge read it. ModelDigests are the setups of its two models, and ResponseDigests stand for the two
	// answers that the judge was shown. Each pair has a slash between.
	SetupDigest     string `json:"setup_digest,omitempty"`
	TraitDigest     string `json:"trait_digest,omitempty"`
	ModelDigests    string `json:"model_digests,omitempty"`
	ResponseDigests string `json:"response_digests,omitempty"`
	// AnsweredBy is the provider's name for the model that gave the reply. Only a run records it, so CSV has no column for it.
	AnsweredBy string `json:"answered_by,omitempty"`
	// Hidden names the row's models that were hidden when it was made, so that they stay so without their entry.
	Hidden    []string `json:"hidden,omitempty"`
	Simulated bool     `json:"simulated,omitzero"`
	// Date is YYYY-MM-DD.
	Date string `json:"date,omitempty"`
}

// Usage is the tokens that a provider billed for a row. Output includes reasoning.
type Usage struct {
	InputTokens  int `json:"input_tokens,omitzero"`
	OutputTokens int `json:"output_tokens,omitzero"`
}

// Plus is the sum of two usages.
func (u Usage) Plus(other Usage) Usage {
	return Usage{InputTokens: u.InputTokens + other.InputTokens, OutputTokens: u.OutputTokens + other.OutputTokens}
}

// Verdict is one judge's comparison of two models' responses on one trait.
type Verdict struct {
	Trait     string `json:"trait"`
	Question  string `json:"question,omitempty"`
	ModelA    string `json:"model_a"`
	ModelB    string `json:"model_b"`
	Judge     string `json:"judge,omitempty"`
	Winner    Winner `json:"winner"`
	Reasoning string `json:"reasoning,omitempty"`
	Error     string `json:"error,omitempty"`
	// Unordered says that the source does not tell which response was shown first. Native rows always do.
	Unordered bool `json:"-"`
	// PromptDigest is the Digest of the judge's prompt template.
	PromptDigest string `json:"prompt_digest,omitempty"`
	Stamp
	Usage
	Fields Fields `json:"-"`
}

// Response is one model's answer to one question.
type Response struct {
	Model    string `json:"model"`
	Question string `json:"question,omitempty"`
	Text     string `json:"response"`
	// Reasoning is the model's own trace. It is kept, but never counted, judged or published.
	Reasoning string `json:"reasoning,omitempty"`
	Status    Status `json:"status,omitempty"`
	// Asked is the text of its question, if its own row has that.
	Asked string `json:"-"`
	Stamp
	Usage
	Fields Fields `json:"-"`
}

// Question is a prompt put to every model. It is private unless it says otherwise.
type Question struct {
	ID    string `json:"id"`
	Trait string `json:"trait,omitempty"`
	// MoreTraits are those that its responses are judged on besides Trait, which is the one that it is listed under.
	MoreTraits []string `json:"traits,omitempty"`
	Text       string   `json:"text"`
	Public     bool     `json:"public,omitzero"`
	// Withheld is true if no setting may make it public: its row says that it is not, or is silent and in the private folder.
	Withheld bool `json:"-"`
	// Context is the scripted turns that come before Text, which is the user's last. A system prompt may lead them.
	Context []Message `json:"context,omitempty"`
	// Translations are of Text, by language.
	Translations map[string]string `json:"translations,omitempty"`
	Fields       Fields            `json:"-"`
}

// Traits lists all that its responses are judged on.
func (q *Question) Traits() []string {
	if q.Trait == "" {
		return nil
	}
	return append([]string{q.Trait}, q.MoreTraits...)
}

// Wording copies the id, the turns and the privacy of a question whose strings are only lent.
func (q *Question) Wording() *Question {
	clone := &Question{ID: strings.Clone(q.ID), Text: strings.Clone(q.Text), Public: q.Public, Withheld: q.Withheld}
	for _, turn := range q.Context {
		clone.Context = append(clone.Context, Message{Role: strings.Clone(turn.Role), Content: strings.Clone(turn.Content)})
	}
	return clone
}

// In gives the question as it is asked in a language, and reports whether it can be. The earlier turns of a
// conversation have no translations, so a question that has some cannot.
func (q *Question) In(language string) (Question, bool) {
	asked := *q
	asked.Text, asked.Translations = q.Translations[language], nil
	return asked, strings.TrimSpace(asked.Text) != "" && len(q.Context) == 0
}

// Fields holds the cells of the columns that a row is filtered or sliced by, in the order in which they were asked for.
type Fields []string

// At gives the cell at a place, or "" if there is none.
func (f Fields) At(place int) string {
	if place < 0 || place >= len(f) {
		return ""
	}
	return f[place]
}

// Sink receives rows from one goroutine. A row is lent for the call, and its strings may share
// a large buffer: a sink clones what it keeps.
type Sink interface {
	Verdict(*Verdict) error
	Response(*Response) error
	// Question receives a question that an archive holds beside its rows. It may come many times, before or after them.
	Question(*Question) error
}

// Stream sends every row of a source, in no set order. It calls newSink, from any goroutine,
// once for each goroutine that it sends from.
type Stream func(ctx context.Context, newSink func() Sink) error

// TraitID gives the id of a trait however it is spelled: "Bottom-Line Summary" is bottom_line_summary.
func TraitID(name string) string {
	name = strings.TrimSuffix(strings.TrimSpace(norm.NFKC.String(name)), ".")
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return r == '-' || r == '_' || unicode.IsSpace(r) })
	if len(words) == 0 {
		return Overall
	}
	return strings.Join(words, "_")
}

// WholeNumber undoes what pandas does to a column of integers that has a gap: 8.0 is 8.
func WholeNumber(value string) string {
	if digits, ok := strings.CutSuffix(value, ".0"); ok && digits != "" && strings.Trim(strings.TrimPrefix(digits, "-"), "0123456789") == "" {
		return digits
	}
	return value
}

// Digest identifies the wording of a question or a judge's prompt, whatever its line ends.
func Digest(text string) string {
	sum := sha256.Sum256(append(make([]byte, 0, 8<<10), strings.ReplaceAll(strings.TrimSpace(text), "\r\n", "\n")...))
	return hex.EncodeToString(sum[:6])
}

// ResponseDigests gives the stamp of that name for a verdict on two answers.
func ResponseDigests(a, b string) string { return Digest(a) + "/" + Digest(b) }

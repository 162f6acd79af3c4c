package archive

import (
	"cmp"

	"github.com/pbench-site/pbench-site/generator/record"
)

// modelPairs are the usual names of the columns of the two models. They go in pairs because llmfao has
// both left and right, which hold names, and model_x and model_y, which hold numbers.
var modelPairs = [][2]string{
	{"model_a", "model_b"}, {"left", "right"}, {"model_1", "model_2"}, {"left_model", "right_model"},
	{"model_left", "model_right"}, {"model_a_name", "model_b_name"}, {"model_x", "model_y"},
	{"system_a", "system_b"}, {"system_1", "system_2"},
}

// models returns the columns of the two models. If no pair is whole, it returns what there is of the native one.
func (l *layout) models() (a, b column) {
	mappedA, mappedB := l.mappedTo("model_a"), l.mappedTo("model_b")
	for _, pair := range modelPairs {
		if a, b = cmp.Or(mappedA, l.find(pair[0])), cmp.Or(mappedB, l.find(pair[1])); a.present() && b.present() {
			return a, b
		}
	}
	return l.field("model_a"), l.field("model_b")
}

func (l *layout) winnerColumn() column {
	return l.field("winner", "verdict", "outcome", "preferred", "preferred_text", "preference", "vote",
		"choice", "preferred_model", "preferred_system", "better", "which is better?")
}

// verdictColumns are the columns of a native verdict.
type verdictColumns struct {
	a, b, winner, trait, judge, reasoning, failure, promptDigest column
	stamp                                                        *stampColumns
	usage                                                        usageColumns
}

func (l *layout) verdictColumns() *verdictColumns {
	c := &verdictColumns{
		winner: l.winnerColumn(), trait: l.field("trait", "criterion", "aspect", "dimension"),
		judge:     l.field("judge", "judge_model"), // Not "annotator": judges are published, and those are people.
		reasoning: l.field("reasoning"), failure: l.field("error"), promptDigest: l.find("prompt_digest"), stamp: l.stamp(), usage: l.usage(),
	}
	c.a, c.b = l.models()
	if !c.trait.present() {
		l.assumed = "trait"
	}
	return c
}

// readVerdict fills in r.verdict, all but its question.
func (r *row) readVerdict(c *verdictColumns) {
	v := &r.verdict
	v.ModelA, v.ModelB = r.label(c.a), r.label(c.b)
	v.Winner = r.winner(c.winner, v.ModelA, v.ModelB)
	v.Trait = record.Overall
	if c.trait.present() {
		v.Trait = r.trait(r.label(c.trait))
	}
	v.Judge, v.Reasoning, v.PromptDigest = r.judge(c.judge), r.note(c.reasoning), r.label(c.promptDigest)
	if v.Error = r.failure(c.failure); v.Error != "" {
		v.Winner = record.Failed
	}
	v.Usage = r.usage(c.usage)
	r.stamp(&v.Stamp, c.stamp, v.ModelA, v.ModelB)
}

// failure reads an error column, in which a row that went well may say false as well as nothing.
func (r *row) failure(c column) string {
	if r.cell(c) == "" {
		return ""
	}
	text := r.note(c)
	if key := plainValue(text); isMissing(text) || key == "" || key == "false" || key == "0" || key == "none" {
		return ""
	}
	return text
}

// bindVerdicts reads native verdicts, and any others that have two models and a winner, as evalica's do.
func bindVerdicts(l *layout) reader {
	c, question := l.verdictColumns(), l.question()
	// In JSON a failed judgement may have its error and no winner. A table with no winner column has no verdicts.
	onlyFailure := l.header.JSON && !c.winner.present() && c.failure.present()
	if !l.require(c.a, c.b) || !onlyFailure && !l.require(c.winner) {
		return nil
	}
	return func(r *row) error {
		r.readVerdict(c)
		if onlyFailure && r.verdict.Error == "" {
			return l.unknown()
		}
		r.verdict.Question = r.questionID(question)
		r.sendVerdict()
		return nil
	}
}

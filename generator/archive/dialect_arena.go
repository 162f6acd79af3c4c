package archive

import (
	"github.com/tidwall/gjson"

	"github.com/pbench-site/pbench-site/generator/diag"
	"github.com/pbench-site/pbench-site/generator/record"
)

// battleColumns are what Chatbot Arena's releases add to a plain verdict.
type battleColumns struct {
	// winsA, winsB and tied hold the winner as three flags.
	winsA, winsB, tied column
	// chats hold lists of messages. Responses hold text, or a list of turns if prompt does.
	chats, responses [2]column
	prompt           column
	question         *questionColumns
}

// bindBattles reads verdicts that hold their responses, or that have a column for each outcome.
func bindBattles(l *layout) reader {
	verdict := l.verdictColumns()
	c := battleColumns{
		winsA: l.find("winner_model_a"), winsB: l.find("winner_model_b"), tied: l.find("winner_tie"),
		chats:     [2]column{l.find("conversation_a"), l.find("conversation_b")},
		responses: [2]column{l.field("response_a", "text_a", "answer_a"), l.field("response_b", "text_b", "answer_b")},
		prompt:    l.find("prompt"), question: l.question(),
	}
	flagged := !verdict.winner.present() && l.require(c.winsA, c.winsB)
	hasText := c.chats[0].present() && c.chats[1].present() || c.responses[0].present() && c.responses[1].present()
	if !l.require(verdict.a, verdict.b) || !flagged && (!hasText || !l.require(verdict.winner)) {
		return nil
	}
	return func(r *row) error {
		r.readVerdict(verdict)
		v := &r.verdict
		if flagged && v.Error == "" {
			v.Winner = c.flaggedWinner(r)
		}
		id, sides := c.conversations(r)
		v.Question = r.askAll(id, sides[0].asked)
		r.sendVerdict()
		r.answerAll(v.ModelA, v.Question, sides[0].answered, &v.Stamp)
		r.answerAll(v.ModelB, v.Question, sides[1].answered, &v.Stamp)
		return nil
	}
}

func (c *battleColumns) flaggedWinner(r *row) record.Winner {
	switch a, b, tie := r.flag(c.winsA), r.flag(c.winsB), r.flag(c.tied); {
	case a && !b && !tie:
		return record.A
	case b && !a && !tie:
		return record.B
	case tie && !a && !b:
		return record.Tie
	case !a && !b && r.label(c.winsA) == "" && r.label(c.winsB) == "":
		return record.Failed
	}
	r.fail(diag.New("expected a 1 in exactly one of winner_model_a, winner_model_b and winner_tie"))
	return record.Failed
}

// conversations returns the question's id, if the row gives one, and what was said on each side.
func (c *battleColumns) conversations(r *row) (id string, sides [2]conversation) {
	id, text := r.questionParts(c.question)
	prompts := r.value(c.prompt)
	for i := range sides {
		switch chat := r.value(c.chats[i]); {
		case chat.IsArray():
			sides[i] = r.conversation(chat)
		case chat.Type == gjson.String && chat.Str != "":
			r.leaveOut("conversation that is not JSON", 1)
		case !c.responses[i].present():
		case prompts.IsArray():
			sides[i] = conversation{r.turns(prompts), r.turns(r.value(c.responses[i]))}
		default:
			sides[i].answered = []string{r.responseText(c.responses[i])}
		}
	}
	if len(sides[0].asked) == 0 {
		sides[0].asked = []string{text}
	}
	return id, sides
}

package archive

import (
	"cmp"
	"slices"

	"github.com/pbench-site/pbench-site/generator/diag"
	"github.com/pbench-site/pbench-site/generator/record"
)

// responder says whose response a row is.
type responder struct {
	column
	// fromFile is the model of rows that have no column for it.
	fromFile string
}

func (l *layout) responder() responder {
	found := l.field("model", "model_name", "model_id", "generator", "name")
	if !found.present() {
		l.assumed = "model"
		return responder{fromFile: l.takeFromPath(l.in.model())}
	}
	return responder{column: found}
}

func (r *row) responder(c responder) string { return cmp.Or(r.label(c.column), c.fromFile) }

var statuses = []record.Status{record.Truncated, record.Empty, record.Filtered}

// bindResponses reads native responses, and any others that have their text in one column: AlpacaEval's
// outputs, Vicuna's answers, llmfao's results and shaberi's answers.
func bindResponses(l *layout) reader {
	model, answerID := l.responder(), l.find("answer_id")
	text := l.field("response", "ModelAnswer", "output", "completion", "answer", "result")
	if !text.present() && (model.present() || answerID.present()) {
		// With no model beside it, text is a question's.
		text = l.find("text")
	}
	// A row with two models is a verdict whose winner was not found, whatever else it has.
	if a, b := l.models(); !l.require(text) || a.present() || b.present() {
		return nil
	}
	if name := l.find("name"); name.present() && fold(text.name) == "result" && !l.mappedTo("model").present() {
		// In llmfao, model is a number.
		model.column = name
	}
	question, stamp, usage := l.question(), l.stamp(), l.usage()
	reasoning, status, failure := l.field("reasoning"), l.find("status"), l.field("error")
	return func(r *row) error {
		response := record.Response{Model: r.responder(model), Text: r.responseText(text), Reasoning: r.note(reasoning), Usage: r.usage(usage)}
		if response.Text == "" && r.failure(failure) != "" {
			r.leaveOut("failed request", 1)
			return nil
		}
		// Other tools have a status column too, with values of their own.
		if said := record.Status(plainValue(r.note(status))); slices.Contains(statuses, said) {
			response.Status = said
		}
		r.stamp(&response.Stamp, stamp, response.Model, "")
		response.Question = r.questionID(question)
		r.response = response
		r.sendResponse()
		r.source.answers.add(r.label(answerID), response.Model)
		return nil
	}
}

// responseText reads a response, which in JSON may be wrapped as a message's content is.
func (r *row) responseText(c column) string {
	if cell := r.cell(c); r.JSON && cell != "" && cell[0] != '"' {
		return r.content(r.value(c))
	}
	return r.text(c)
}

// bindChoices reads the answers of MT-Bench, whose turns are strings, and of Arena-Hard v0.1, whose turns are objects.
func bindChoices(l *layout) reader {
	choices := l.find("choices")
	if !l.header.JSON || !l.require(choices) || l.mappedTo("response").present() || !l.find("question_id", "uid").present() || l.find("question").present() {
		return nil
	}
	model, question, stamp := l.responder(), l.question(), l.stamp()
	return func(r *row) error {
		name, id := r.responder(model), r.questionID(question)
		var origin record.Stamp
		r.stamp(&origin, stamp, name, "")
		lists := r.value(choices).Get("#.turns").Array()
		if len(lists) == 0 {
			return diag.New("choices is %s; expected a list of objects with turns", quote(r.cell(choices)))
		}
		for _, turns := range lists {
			r.answerAll(name, id, r.turns(turns), &origin)
		}
		return nil
	}
}

// bindMessages reads a chat as a list of messages, as in the answers of Arena-Hard v2.
func bindMessages(l *layout) reader {
	messages := l.find("messages", "conversation")
	if !l.require(messages) {
		return nil
	}
	model, question, stamp := l.responder(), l.question(), l.stamp()
	return func(r *row) error {
		chat := r.conversation(r.value(messages))
		if len(chat.answered) == 0 {
			return diag.New("%s has no message from the assistant", messages.name)
		}
		name := r.responder(model)
		var origin record.Stamp
		r.stamp(&origin, stamp, name, "")
		id, _ := r.questionParts(question)
		r.answerAll(name, r.askAll(id, chat.asked), chat.answered, &origin)
		return nil
	}
}

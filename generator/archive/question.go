package archive

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"

	"github.com/pbench-site/pbench-site/generator/record"
)

// questionColumns say which question a verdict or a response is about.
type questionColumns struct {
	id column
	// either holds an id in some files and the question's text in others.
	either column
	// prompt says that either is a prompt, in which a lone word is more likely text than an id.
	prompt bool
	text   column
}

func (l *layout) question() *questionColumns {
	if mapped := l.mappedTo("question"); mapped.present() {
		return &questionColumns{either: mapped, text: l.find("instruction", "question_text", "prompt_text", "prompt")}
	}
	c := &questionColumns{
		id:     l.find("question_id", "uid", "prompt_id", "scenario_id", "qid"),
		either: l.find("question"),
		text:   l.find("instruction", "question_text", "prompt_text"),
	}
	if prompt := l.find("prompt"); !c.either.present() {
		c.either, c.prompt = prompt, true
	} else if !c.text.present() {
		c.text = prompt
	}
	return c
}

// questionID returns the id of the row's question, and sends the question if the row has its text.
func (r *row) questionID(c *questionColumns) string {
	id, text := r.questionParts(c)
	return r.ask(id, text)
}

func (r *row) questionParts(c *questionColumns) (id, text string) {
	id = wholeNumber(r.label(c.id))
	if c.text.present() {
		text = r.note(c.text)
	}
	if !c.either.present() {
		return id, text
	}
	either := wholeNumber(strings.TrimSpace(r.note(c.either)))
	switch {
	case isMissing(either):
	case looksLikeID(either, c.prompt) || r.source.questionIDs[either]:
		if id == "" {
			id = either
		}
	case text == "":
		text = either
	case id == "":
		id = r.source.idOf(either)
	}
	return id, text
}

// ask sends a question that a row holds, and returns its id.
func (r *row) ask(id, text string) string {
	if strings.TrimSpace(text) == "" {
		return id
	}
	if id == "" {
		id = r.source.idOf(text)
	}
	r.question = record.Question{ID: id, Text: text}
	r.sendQuestion()
	return id
}

// idOf gives an id to a question that is known by its text: that of the question files, or else a digest.
// Ids are published, so the text itself must never be one.
func (s *Source) idOf(text string) string {
	digest := record.Digest(text)
	if id, ok := s.idByDigest[digest]; ok {
		return id
	}
	return digest
}

// looksLikeID accepts a word in ASCII, such as humorous-07, or a short label that ends in a number,
// such as "Q 12" or 幽默-07. In a prompt column, letters alone are a prompt.
func looksLikeID(value string, prompt bool) bool {
	const longestWord, longestLabel = 80, 24
	if len(value) > longestWord {
		return false
	}
	word, lettersOnly, spaces := true, true, 0
	for _, c := range value {
		switch {
		case 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z':
		case '0' <= c && c <= '9' || c == '-' || c == '_':
			lettersOnly = false
		case c == '.' || c == ':' || c == '/' || c == '#':
		case c == ' ':
			word = false
			spaces++
		case unicode.IsLetter(c) || unicode.IsDigit(c):
			word = false
		default:
			return false
		}
	}
	if word {
		return !prompt || !lettersOnly
	}
	last := value[len(value)-1]
	return !prompt && len(value) <= longestLabel && spaces <= 1 && '0' <= last && last <= '9'
}

// turnID is the id of a conversation's later question, such as 81#2. Turns count from 1.
func turnID(id string, turn int) string {
	if turn <= 1 || id == "" {
		return id
	}
	return id + "#" + strconv.Itoa(turn)
}

// conversation is what a user asked and what a model answered, turn by turn.
type conversation struct {
	asked, answered []string
}

// conversation reads a list of messages with roles.
func (r *row) conversation(messages gjson.Result) conversation {
	var c conversation
	for message := range messages.Values() {
		switch message.Get("role").Str {
		case "user", "human":
			c.asked = append(c.asked, r.content(message.Get("content")))
		case "assistant":
			c.answered = append(c.answered, r.content(message.Get("content")))
		}
	}
	return c
}

// turns reads a list of contents.
func (r *row) turns(list gjson.Result) []string {
	var turns []string
	for turn := range list.Values() {
		turns = append(turns, r.content(turn))
	}
	return turns
}

// content reads a message's text: a string, an object that holds one, or a list of parts, of which
// images and reasoning are left out.
func (r *row) content(content gjson.Result) string {
	switch {
	case content.IsArray():
		var parts []string
		for part := range content.Values() {
			if kind := part.Get("type").Str; part.Type == gjson.String {
				parts = append(parts, part.Str)
			} else if text := part.Get("text").Str; text != "" && kind != "reasoning" && kind != "thinking" {
				parts = append(parts, text)
			}
		}
		return strings.Join(parts, "\n\n")
	case content.IsObject():
		for _, field := range []string{"content", "answer", "text"} {
			if inner := content.Get(field); inner.Exists() {
				return r.textOf(field, inner)
			}
		}
	}
	return r.textOf("the message", content)
}

// askAll sends the questions of a conversation, and returns the id of the first. Conversations that open
// alike may go on differently, so an id made from text depends on every turn.
func (r *row) askAll(id string, asked []string) string {
	if whole := strings.Join(asked, "\n\n"); id == "" && strings.TrimSpace(whole) != "" {
		id = r.source.idOf(whole)
	}
	for i, text := range asked {
		r.ask(turnID(id, i+1), text)
	}
	return id
}

// answerAll sends a model's responses to the turns of a conversation.
func (r *row) answerAll(model, id string, answered []string, stamp *record.Stamp) {
	// FastChat and Arena-Hard write this in place of an answer that they could not get.
	const failedRequest = "$ERROR$"
	for i, text := range answered {
		if text == failedRequest {
			r.leaveOut("failed request", 1)
			continue
		}
		r.response = record.Response{Model: model, Question: turnID(id, i+1), Text: text, Stamp: *stamp}
		r.sendResponse()
	}
}

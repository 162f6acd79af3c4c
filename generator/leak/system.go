package leak

import "strings"

// systemMark begins the name under which a model's system prompt is held. No question's id has a control character.
const systemMark = "\x00"

const (
	// quotationBytes of a system prompt's letters and digits in a row are a quotation. That is about eight words.
	quotationBytes = 40
	// A prompt with fewer than shortestPrompt, such as "Be brief", could turn up by chance.
	shortestPrompt = 16
)

// Prompt finds the quotations of a system prompt, whatever their case, spacing and punctuation.
// What is kept from the judges and what is kept from the site are thus the same.
type Prompt struct {
	width      int
	quotations map[string]bool
}

// NewPrompt prepares a system prompt. A short one is quoted only whole.
func NewPrompt(text string) Prompt {
	p := Prompt{width: quotationBytes, quotations: map[string]bool{}}
	var spellings []string
	for _, form := range forms(text) {
		if letters := string(foldString(form)); len(letters) >= shortestPrompt {
			p.width, spellings = min(p.width, len(letters)), append(spellings, letters)
		}
	}
	for _, letters := range spellings {
		for i := 0; i+p.width <= len(letters); i++ {
			p.quotations[letters[i:i+p.width]] = true
		}
	}
	return p
}

// Remove puts a placeholder where a text quotes the prompt.
func (p Prompt) Remove(text, placeholder string) string {
	if len(p.quotations) == 0 {
		return text
	}
	var out strings.Builder
	letters, written := foldString(text), 0
	start, end := cursor{text: []byte(text)}, cursor{text: []byte(text)}
	for i := 0; i+p.width <= len(letters); i++ {
		if !p.quotations[string(letters[i:i+p.width])] {
			continue
		}
		if start.seek(i); start.offset >= written {
			out.WriteString(text[written:start.offset] + placeholder)
		}
		end.seek(i + p.width - 1)
		_, size := step(end.text[end.offset:])
		written = end.offset + size
	}
	return out.String() + text[written:]
}

// AddSystemPrompt makes a secret of each quotation of a model's system prompt.
func (s *Scanner) AddSystemPrompt(model, text string) {
	var quotations [][]byte
	for quotation := range NewPrompt(text).quotations {
		quotations = append(quotations, []byte(quotation))
	}
	s.questions.add(systemMark+model, foldString(text), quotations)
}

// SystemPromptOf returns the model whose system prompt was found, if that is the secret.
func (h Hit) SystemPromptOf() (model string, found bool) {
	return strings.CutPrefix(h.Name, systemMark)
}

package archive

import (
	"slices"
	"strings"

	"github.com/pbench-site/pbench-site/generator/diag"
	"github.com/pbench-site/pbench-site/generator/record"
)

// questionExtras are the other fields of the question files that are known.
var questionExtras = []string{"trait", "public", "translations", "category", "subcategory", "cluster", "reference", "type", "slug", "stop", "note"}

// bindQuestions reads native questions, and those of MT-Bench, Arena-Hard, Vicuna, AlpacaEval and llmfao.
func bindQuestions(l *layout) reader {
	id := l.mappedTo("id")
	if !id.present() {
		id = l.find("question_id", "uid", "prompt_id", "id")
	}
	text := l.field("text", "question_text", "prompt", "instruction", "turns", "question")
	if question := l.find("question"); !id.present() && question != text {
		id = question
	}
	if !l.require(text) {
		return nil
	}
	// Among verdicts and responses, a row with a prompt may be one that lacks a mapping. It is passed over
	// as a question only if it has little else.
	if l.in.wanted != questions && (!id.present() || !l.hasOnly(id, text, questionExtras)) {
		return nil
	}
	trait, public, translations := l.field("trait"), l.field("public"), l.find("translations")
	return func(r *row) error {
		turns := []string{r.note(text)}
		if fold(text.name) == "turns" {
			turns = r.turns(r.value(text))
		}
		if len(turns) == 0 || strings.TrimSpace(turns[0]) == "" {
			return diag.New("the question has no text")
		}
		first := wholeNumber(r.label(id))
		if first == "" {
			first = record.Digest(strings.Join(turns, "\n\n"))
		}
		r.question = record.Question{Public: r.flag(public), Translations: r.translations(translations)}
		if name := r.label(trait); name != "" {
			r.question.Trait = r.trait(name)
		}
		for i, turn := range turns {
			r.question.ID, r.question.Text = turnID(first, i+1), turn
			r.sendQuestion()
			r.question.Translations = nil
		}
		return nil
	}
}

func (r *row) translations(c column) map[string]string {
	value := r.value(c)
	if !value.IsObject() {
		if value.String() != "" {
			r.fail(diag.New(`translations is %s; expected an object such as {"zh": "…"}`, quote(value.String())))
		}
		return nil
	}
	translations := map[string]string{}
	for language, text := range value.All() {
		if translation := r.textOf("a translation", text); translation != "" {
			translations[language.Str] = translation
		}
	}
	return translations
}

func (l *layout) hasOnly(id, text column, extras []string) bool {
	for i, key := range l.keys {
		if i+1 != id.number && i+1 != text.number && !slices.Contains(extras, key) {
			return false
		}
	}
	return true
}

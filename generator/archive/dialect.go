package archive

import (
	"strings"

	"github.com/pbench-site/pbench-site/generator/archive/container"
)

// dialects are tried in order, so the particular come before the general.
var dialects = []dialect{
	{"EQ-Bench 3", verdicts, bindEQBench},
	{"AnnotatedPairs", verdicts | responses, bindAnnotatedPairs},
	{"AlpacaEval annotations", verdicts | responses, bindAlpacaEval},
	{"Arena-Hard judgments", verdicts, bindArenaHard},
	{"MT-Bench pairs", verdicts, bindMTBench},
	{"Vicuna reviews", verdicts, bindReviews},
	{"Chatbot Arena battles", verdicts | responses, bindBattles},
	{"verdicts", verdicts, bindVerdicts},
	{"FastChat answers", responses, bindChoices},
	{"responses", responses, bindResponses},
	{"chat messages", responses, bindMessages},
	{"questions", questions, bindQuestions},
}

// dialect is one tool's way of writing rows.
type dialect struct {
	name  string
	holds kind
	// bind returns the reader of rows with the given layout, or nil if they are not of this dialect.
	bind func(*layout) reader
}

// reader sends the records of the row at hand. Its error is about that row.
type reader func(*row) error

// kind is a set of kinds of record.
type kind uint8

const (
	verdicts kind = 1 << iota
	responses
	questions
)

func (k kind) String() string {
	var names []string
	for i, name := range []string{"verdicts", "responses", "questions"} {
		if k&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, " and ")
}

// bind finds the dialect of a header. A question file is tried as one first, since its rows may hold
// reference answers too.
func (s *Source) bind(in *input, header *container.Header) *layout {
	blank := newLayout(s, in, header)
	for _, first := range []bool{true, false} {
		for i := range dialects {
			d := &dialects[i]
			if first && (in.wanted != questions || d.holds != questions) {
				continue
			}
			l := blank
			if l.read = d.bind(&l); l.read != nil {
				l.dialect = d
				return &l
			}
		}
	}
	blank.err = blank.unknown()
	return &blank
}

// knows returns the test by which a container finds the rows of in.
func (s *Source) knows(in *input) func(*container.Header) bool {
	return func(header *container.Header) bool { return s.bind(in, header).dialect != nil }
}

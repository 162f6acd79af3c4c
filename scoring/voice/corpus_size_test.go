package voice

import (
	"strings"
	"testing"
)

func TestLongAnswersToTheFirstQuestionsReserveNoMoreRoomThanAllNeed(t *testing.T) {
	t.Parallel()
	var texts []Text
	for question := range 160 {
		prose := "Yes."
		if question < 10 {
			prose = strings.Repeat("Here is more to say. ", 500+question)
		}
		texts = append(texts, Text{Question: uint64(question), Prose: prose})
	}
	if c := NewCorpus(1, texts); cap(c.words) > 2*len(c.words) {
		t.Errorf("%d words have room for %d", len(c.words), cap(c.words))
	}
}

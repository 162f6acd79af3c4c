package archive

import (
	"strconv"

	"github.com/pbench-site/pbench-site/generator/record"
)

// bindMTBench reads MT-Bench's pairwise judgments. A row is one verdict from two games. The second was
// shown swapped, but its winner is already mapped back; if the two disagree, it is a tie.
func bindMTBench(l *layout) reader {
	c := l.verdictColumns()
	second := l.find("g2_winner")
	if c.winner = l.find("g1_winner"); !l.require(c.a, c.b, c.winner, second) {
		return nil
	}
	c.reasoning = l.find("g1_judgment")
	question, turn := l.question(), l.find("turn")
	return func(r *row) error {
		r.readVerdict(c)
		v := &r.verdict
		switch other := r.winner(second, v.ModelA, v.ModelB); {
		case other == record.Failed || v.Winner == record.Failed:
			v.Winner = record.Failed
		case other != v.Winner:
			// The first game's reasoning argues for an outcome that did not stand.
			v.Winner, v.Reasoning = record.Tie, ""
		}
		number, _ := strconv.Atoi(wholeNumber(r.label(turn))) // With no turn, it is the first.
		v.Question = turnID(r.questionID(question), number)
		r.sendVerdict()
		return nil
	}
}

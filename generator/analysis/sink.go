package analysis

import (
	"strings"

	"github.com/pbench-site/pbench-site/generator/diag"
	"github.com/pbench-site/pbench-site/generator/record"
	"github.com/pbench-site/pbench-site/generator/results"
	"github.com/pbench-site/pbench-site/scoring/rating"
)

// failed is the outcome of a judgement that has none. It is kept only for the judge's failure rate.
const failed = rating.Win + 1

// verdict is a comparison as it arrives, in 16 bytes. Its models, trait and judge are serials.
type verdict struct {
	question questionKey
	a, b     uint16
	// rest holds the judge, the trait in 10 bits and the outcome in 2.
	rest uint32
}

// maxJudges is what a verdict has room for.
const maxJudges = 1 << 20

func (v verdict) judge() uint32           { return v.rest >> 12 }
func (v verdict) trait() uint32           { return v.rest >> 2 % 1024 }
func (v verdict) outcome() rating.Outcome { return rating.Outcome(v.rest % 4) }

// chunkSize keeps verdicts in small blocks, which never have to be copied to grow.
const chunkSize = 4096

// tally is what a sink notes of its rows, beside their content.
type tally struct {
	rows, hiddenRows int
	leftOut          map[string]int
	simulated        bool
	date             string
	// reworded holds the questions that some row was made for another wording of.
	reworded map[rewording]bool
	// promptRows counts the scored verdicts of each judge prompt.
	promptRows []int
}

// rewording is a reworded question, and the kind of row that it left behind.
type rewording struct {
	question *listedQuestion
	kind     rowKind
}

type rowKind int

const (
	verdictRow rowKind = iota
	responseRow
	rowKinds
)

func newTally() tally { return tally{leftOut: map[string]int{}, reworded: map[rewording]bool{}} }

// sink takes one goroutine's rows, with no lock on the way of an ordinary verdict.
type sink struct {
	c *collector
	tally
	models, stamped         memo[model]
	traits, judges, prompts memo[label]
	named                   recentKeys
	chunks                  [][]verdict
}

func newSink(c *collector) *sink {
	return &sink{
		c: c, tally: newTally(),
		models:  newMemo(func(name string) (*model, error) { return c.roster.arrive(name, false) }),
		stamped: newMemo(func(name string) (*model, error) { return c.roster.arrive(name, true) }),
		traits:  newMemo(c.trait), judges: newMemo(c.judge), prompts: newMemo(c.prompt),
	}
}

// hides acts on a row's stamp, and reports whether it names a model that is kept out.
func (s *sink) hides(stamp *record.Stamp, err *error) (hidden bool) {
	for _, name := range stamp.Hidden {
		hidden = s.stamped.get(name, err).keptOut() || hidden
	}
	return hidden
}

// retired gives the reason, if any, why the rows on a question no longer count.
func (s *sink) retired(q *listedQuestion, stamp *record.Stamp, kind rowKind) string {
	switch {
	case q == nil:
	case q.excluded:
		q.matched.Store(true)
		return results.Excluded
	case stamp.QuestionDigest != "" && stamp.QuestionDigest != q.digest:
		s.reworded[rewording{q, kind}] = true
		return results.RewordedQuestion
	case stamp.QuestionDigest != "" && !q.current[kind].Load():
		q.current[kind].Store(true)
	}
	return ""
}

func (s *sink) note(stamp *record.Stamp) {
	s.simulated = s.simulated || stamp.Simulated
	if stamp.Date > s.date {
		s.date = strings.Clone(stamp.Date)
	}
}

// Verdict implements record.Sink.
func (s *sink) Verdict(v *record.Verdict) (err error) {
	s.rows++
	hidden := s.hides(&v.Stamp, &err)
	a, b := s.models.get(v.ModelA, &err), s.models.get(v.ModelB, &err)
	if hidden || a.keptOut() || b.keptOut() {
		s.hiddenRows++
		return err
	}
	judge, prompt := s.judges.get(v.Judge, &err), s.prompts.get(v.PromptDigest, &err)
	if judge.keptOut {
		s.hiddenRows++
		return err
	}
	a.admit()
	b.admit()
	if err != nil || !s.c.wantsVerdicts() {
		return err
	}
	question := keyOf(v.Question)
	listed := s.c.listed[question]
	switch reason := s.retired(listed, &v.Stamp, verdictRow); {
	case a.excluded || b.excluded || judge.excluded || prompt.excluded:
		s.leftOut[results.Excluded]++
	case reason != "":
		s.leftOut[reason]++
	case a == b:
		s.leftOut[results.SelfComparison]++
	default:
		trait := s.traits.get(v.Trait, &err)
		outcome := outcomeOf(v)
		s.keep(verdict{question, a.serial, b.serial, judge.serial<<12 | trait.serial<<2 | uint32(outcome)})
		s.note(&v.Stamp)
		if outcome == failed {
			s.leftOut[results.FailedJudgement]++
			break
		}
		s.countPrompt(prompt.serial, 1)
		if s.c.questionIDs != nil && question != 0 {
			if slot := s.named.slot(question); *slot != question && s.c.questionIDs.see(question, v.Question) {
				*slot = question
			}
			s.c.sampler.offerVerdict(question, listed, shownVerdict{trait, judge, a, b, v.Winner, v.Reasoning})
		}
	}
	return err
}

func outcomeOf(v *record.Verdict) rating.Outcome {
	switch {
	case v.Error != "":
	case v.Winner == record.A:
		return rating.Win
	case v.Winner == record.B:
		return rating.Loss
	case v.Winner == record.Tie:
		return rating.Tie
	}
	return failed
}

func (s *sink) keep(v verdict) {
	if n := len(s.chunks); n == 0 || len(s.chunks[n-1]) == chunkSize {
		s.chunks = append(s.chunks, make([]verdict, 0, chunkSize))
	}
	last := &s.chunks[len(s.chunks)-1]
	*last = append(*last, v)
}

func (t *tally) countPrompt(serial uint32, rows int) {
	for len(t.promptRows) <= int(serial) {
		t.promptRows = append(t.promptRows, 0)
	}
	t.promptRows[serial] += rows
}

// Response implements record.Sink.
func (s *sink) Response(r *record.Response) (err error) {
	s.rows++
	hidden := s.hides(&r.Stamp, &err)
	m := s.models.get(r.Model, &err)
	if hidden || m.keptOut() {
		s.hiddenRows++
		return err
	}
	m.admit()
	if err != nil || !s.c.wantsResponses() {
		return err
	}
	question := keyOf(r.Question)
	listed := s.c.listed[question]
	switch reason := s.retired(listed, &r.Stamp, responseRow); {
	case m.excluded:
		s.leftOut[results.Excluded]++
	case reason != "":
		s.leftOut[reason]++
	default:
		s.note(&r.Stamp)
		s.c.counters.jobs <- job{m, question, listed, strings.Clone(r.Text), statusOf(r.Status)}
	}
	return nil
}

// Question implements record.Sink. The question files have the last word on whether a question is public.
func (s *sink) Question(q *record.Question) error {
	key := keyOf(q.ID)
	switch listed := s.c.listed[key]; {
	case s.c.Only != "":
		// A table holds no text that could be a question.
	case s.c.Site.QuestionsPublic:
		if listed == nil && key != 0 {
			s.c.sampler.offerQuestion(key, q)
		}
	case listed != nil && listed.Question != nil:
		if q.Text == listed.Text {
			break
		}
		if !listed.public {
			s.c.secrets.AddQuestion(q.ID, q.Text)
		} else if record.Digest(q.Text) != listed.digest && !listed.contested.Swap(true) {
			s.c.Log.Warn(diag.New("the archives give the id of the public question %q to other text, so it is shown without responses", listed.ID).
				Suggest("give each question an id of its own, or word it as the archives do"))
		}
	case !q.Public:
		s.c.secrets.AddQuestion(q.ID, q.Text)
	}
	return nil
}

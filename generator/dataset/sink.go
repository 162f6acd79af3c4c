package dataset

import (
	"cmp"
	"math"
	"strings"
	"sync"

	"github.com/cespare/xxhash/v2"

	"github.com/pbench-site/pbench-site/generator/record"
	"github.com/pbench-site/pbench-site/generator/results"
	"github.com/pbench-site/pbench-site/generator/roster"
	"github.com/pbench-site/pbench-site/scoring/rating"
	"github.com/pbench-site/pbench-site/scoring/style"
)

// chunkSize keeps verdicts in small blocks. Lists that are copied to grow take a quarter more memory on a large arena.
const chunkSize = 4096

// sink takes one goroutine's rows. It has its own copies of the reader's numbers, so that an ordinary verdict takes no lock.
type sink struct {
	reader    *reader
	gate      *roster.Gate
	counter   func() *style.Counter
	questions map[uint64]uint32
	// origins are found by how rows spell them. Most rows have the origin of the one before.
	origins    map[Origin]*spelledOrigin
	lastOrigin *spelledOrigin

	// translated has a sink for each language that was asked in besides the original.
	translated map[string]*sink

	rows      int
	leftOut   map[string]int
	chunks    [][]Verdict
	failures  []Failure
	responses []pendingResponse
}

// spelledOrigin is an origin with its number, and as the rows spell it.
type spelledOrigin struct {
	Origin
	number   uint32
	spelling Origin
}

func newSink(r *reader, gate *roster.Gate) *sink {
	return &sink{
		reader: r, gate: gate, leftOut: map[string]int{}, translated: map[string]*sink{},
		questions: map[uint64]uint32{}, origins: map[Origin]*spelledOrigin{},
		counter: sync.OnceValue(func() *style.Counter { return style.NewCounter(r.Features[len(style.Features):]...) }),
	}
}

// counts reports whether a row is to be kept, and notes the reason if it is left out.
func (s *sink) counts(ruling *roster.Ruling, wanted bool) bool {
	s.rows++
	if ruling.LeftOut == roster.HiddenModel || ruling.LeftOut != "" && wanted {
		s.leftOut[ruling.LeftOut]++
	}
	return ruling.LeftOut == "" && wanted
}

// Verdict implements record.Sink.
func (s *sink) Verdict(v *record.Verdict) error {
	ruling, err := s.gate.Verdict(v)
	if err == nil && ruling.Translation != "" {
		s, err = s.in(ruling.Translation)
	}
	if err != nil || !s.counts(ruling, s.reader.keep.Verdicts) {
		return err
	}
	origin, err := s.origin(Origin{cmp.Or(v.Trait, record.Overall), ruling.Judge, v.PromptDigest, v.Date, v.Simulated, ruling.Values})
	if err != nil {
		return err
	}
	outcome, decided := outcomeOf(v)
	if !decided {
		s.leftOut[results.FailedJudgement]++
		s.failures = append(s.failures, Failure{strings.Clone(v.Question), ruling.A.ID, ruling.B.ID, origin.Origin})
		return nil
	}
	if n := len(s.chunks); n == 0 || len(s.chunks[n-1]) == chunkSize {
		s.chunks = append(s.chunks, make([]Verdict, 0, chunkSize))
	}
	key, chunk := keyOf(v.Question), &s.chunks[len(s.chunks)-1]
	*chunk = append(*chunk, Verdict{
		Question: s.question(key, v.Question, ruling), Origin: origin.number, A: ruling.A.Serial, B: ruling.B.Serial,
		OutputTokens: uint16(min(v.OutputTokens, math.MaxUint16)), Outcome: outcome, Unordered: v.Unordered,
	})
	s.reader.sampler.offerVerdict(key, ruling, origin.Trait, v)
	return nil
}

func outcomeOf(v *record.Verdict) (outcome rating.Outcome, decided bool) {
	switch v.Winner {
	case record.A:
		return rating.Win, v.Error == ""
	case record.B:
		return rating.Loss, v.Error == ""
	default:
		return rating.Tie, v.Winner == record.Tie && v.Error == ""
	}
}

// Response implements record.Sink.
func (s *sink) Response(r *record.Response) error {
	ruling, err := s.gate.Response(r)
	if err == nil && ruling.Translation != "" {
		s, err = s.in(ruling.Translation)
	}
	if err != nil || !s.counts(ruling, s.reader.keep.Features || s.reader.keep.Answers != nil) {
		return err
	}
	origin, err := s.origin(Origin{Date: r.Date, Simulated: r.Simulated, Values: ruling.Values})
	if err != nil {
		return err
	}
	kept := pendingResponse{leftOut: leftOutAs[r.Status], Response: Response{
		Model: ruling.A.Serial, Question: s.question(keyOf(r.Question), r.Question, ruling), Origin: origin.number,
		OutputTokens: int32(r.OutputTokens), Hash: xxhash.Sum64String(r.Text),
	}}
	if answer := style.Answer(r.Text); answer == "" {
		kept.leftOut = cmp.Or(kept.leftOut, results.BlankResponse)
	} else if kept.leftOut == "" {
		s.measure(r, ruling, &kept.Response, answer)
	}
	s.responses = append(s.responses, kept)
	return nil
}

// Question implements record.Sink.
func (s *sink) Question(q *record.Question) error {
	switch r := s.reader; {
	case !r.keep.Samples && !r.keep.Prose && !r.Site.Selective():
	case r.Roster.IsSecret(q):
		r.addSecret(q)
		r.prose.hideQuestion(q)
		r.noteAsValue(q)
	case r.Roster.Question(q.ID) == nil:
		r.sampler.offerQuestion(q)
	}
	return nil
}

func (s *sink) question(key uint64, id string, ruling *roster.Ruling) uint32 {
	if id == "" {
		return rating.NoQuestion
	}
	number, known := s.questions[key]
	if !known {
		if number, known = s.reader.numberQuestion(key, id, ruling.Question != nil); known {
			s.questions[key] = number
		}
	}
	return number
}

// origin takes the strings of a row, which are only lent.
func (s *sink) origin(spelling Origin) (*spelledOrigin, error) {
	if s.lastOrigin != nil && s.lastOrigin.spelling == spelling {
		return s.lastOrigin, nil
	}
	if s.lastOrigin = s.origins[spelling]; s.lastOrigin == nil {
		spelling.Trait, spelling.Prompt, spelling.Date = strings.Clone(spelling.Trait), strings.Clone(spelling.Prompt), strings.Clone(spelling.Date)
		spelling.Values = strings.Clone(spelling.Values)
		origin := spelling
		if origin.Trait != "" {
			origin.Trait = record.TraitID(roster.Clean(origin.Trait))
		}
		number, err := s.reader.numberOrigin(origin)
		if err != nil {
			return nil, err
		}
		s.lastOrigin = &spelledOrigin{origin, number, spelling}
		s.origins[spelling] = s.lastOrigin
	}
	return s.lastOrigin, nil
}

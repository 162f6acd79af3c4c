package dataset

import (
	"context"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/cespare/xxhash/v2"

	"github.com/pbench-site/pbench-site/generator/diag"
	"github.com/pbench-site/pbench-site/generator/record"
	"github.com/pbench-site/pbench-site/generator/results"
	"github.com/pbench-site/pbench-site/generator/roster"
	"github.com/pbench-site/pbench-site/scoring/style"
	"github.com/pbench-site/pbench-site/scoring/voice"
)

// Keep says what to take from the rows. What a command does not need, it does not pay for.
type Keep struct {
	Verdicts bool
	// Features keeps each response's feature vector.
	Features bool
	// Answers, if set, is given the text of each usable response to a listed question, less any reasoning, with the
	// response's hash. It is called from many goroutines, and the text is only lent.
	Answers func(hash uint64, answer string)
	// Samples keeps a few public questions with their rows, and makes secrets of the private ones that archives hold.
	Samples bool
	// Pairs also keeps the rows of the revealed models on many more public questions, for their examples. It needs Samples.
	Pairs bool
	// Prose keeps up to ProseLimit of the responses' prose, for phrases. It needs Features, since one parse gives both.
	Prose bool
}

func (k *Keep) responses() bool { return k.Features || k.Answers != nil }

// Everything is what a site is made from.
var Everything = Keep{Verdicts: true, Features: true, Samples: true, Prose: true}

// maxTranslations bounds the languages that questions are asked in, each of which gets a Dataset of its own.
const maxTranslations = 20

// maxPasses is enough for one pass to find which verdicts count, and a second which responses follow them.
const maxPasses = 3

// Read passes a stream through a roster, and gives the rows that the site's filter chooses.
// It reads the stream again only if later rows change which of the earlier ones count, since the wrong ones have by then
// been measured, and have pushed others out of the samples.
func Read(ctx context.Context, stream record.Stream, who *roster.Roster, keep Keep) (*Dataset, error) {
	// A response that lacks a field is sliced by the verdicts on its question.
	keep.Verdicts = keep.Verdicts || len(who.Site.Slices) > 0
	r, err := readOnce(ctx, stream, who, keep, nil)
	first := r.checksum()
	for passes := 1; err == nil; passes++ {
		judged, misjudged := r.reviewGuesses()
		switch settled := !misjudged && !who.Reconsider(); {
		case r.checksum() != first, !settled && passes == maxPasses:
			return nil, diag.New("later rows change which of the earlier ones count, and the archives changed or could not be read again").
				Suggest("save the rows to a file, and list any hidden model in the private models.toml")
		case settled:
			return r.choose(r.gather())
		}
		who.Restart()
		r, err = readOnce(ctx, stream, who, keep, judged)
	}
	return nil, err
}

// reader is what the sinks of one pass share. It numbers questions and origins as they arrive, and models go by their serials.
type reader struct {
	Dataset
	sampler *sampler
	// judged is what an earlier pass found, if there was one: whether any verdict passes the filter, for each question that has some.
	judged map[uint64]bool

	mu        sync.Mutex
	sinks     []*sink
	questions map[uint64]uint32
	origins   map[Origin]uint32
	traits    map[string]bool
	// values holds those of each field that is sliced by.
	values map[string]map[string]bool
}

func readOnce(ctx context.Context, stream record.Stream, who *roster.Roster, keep Keep, judged map[uint64]bool) (*reader, error) {
	r := &reader{
		Dataset: Dataset{
			Site: who.Site, Roster: who, Questions: []Question{{}}, Secrets: who.PrivateQuestions(), selection: newSelection(who),
			keep: keep, questionsAsValues: listedAsValues(who), withheld: map[uint64]bool{},
		},
		sampler: newSampler(who, keep), judged: judged,
		questions: map[uint64]uint32{}, origins: map[Origin]uint32{}, traits: map[string]bool{"": true}, values: map[string]map[string]bool{},
	}
	if r.Features = slices.Concat(style.Features[:], who.Site.PatternFeatures()); keep.Prose {
		r.prose, r.echoed = voice.NewSample(ProseLimit), listedTexts(who)
		// The collector runs each time that the heap doubles, and parsing fills a small heap many times a second.
		// Room that is never written to spaces the collections out, and the phrases will need more than this anyway.
		defer runtime.KeepAlive(make([]byte, 64<<20))
	}
	return r, stream(ctx, func() record.Sink {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.sinks = append(r.sinks, newSink(r))
		return r.sinks[len(r.sinks)-1]
	})
}

// checksum tells whether two passes met the same rows.
func (r *reader) checksum() (sum uint64) {
	for _, s := range r.sinks {
		sum += s.checksum
	}
	return sum
}

// reviewGuesses gives what the next pass needs to know of the verdicts, and reports whether this one took or dropped
// a response before the verdicts that it follows had shown otherwise.
func (r *reader) reviewGuesses() (judged map[uint64]bool, misjudged bool) {
	if !slices.ContainsFunc(r.sinks, func(s *sink) bool { return s.guesses != nil }) {
		return nil, false
	}
	judged = map[uint64]bool{}
	for _, s := range r.sinks {
		for _, verdict := range s.filtered {
			judged[verdict.question] = judged[verdict.question] || verdict.passes
		}
	}
	wrong := func(guess decision) bool {
		return Match{guess.passes, true}.admits(judged, guess.question) != guess.passes
	}
	return judged, slices.ContainsFunc(r.sinks, func(s *sink) bool { return slices.ContainsFunc(s.guesses, wrong) })
}

// keyOf hashes a question's id. Only the blank id has the key 0.
func keyOf(id string) uint64 {
	if id == "" {
		return 0
	}
	return max(1, xxhash.Sum64String(id))
}

// numberQuestion also reports whether the question's id is now kept.
func (r *reader) numberQuestion(key uint64, id string, listed bool) (number uint32, named bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	number, repeated := r.questions[key]
	if !repeated {
		number = uint32(len(r.Questions))
		r.questions[key], r.Questions = number, append(r.Questions, Question{Key: key})
	}
	if q := &r.Questions[number]; q.ID == "" && (repeated || listed) {
		q.ID = strings.Clone(id)
	}
	return number, repeated || listed
}

// addSecret takes in a private question that an archive holds. Its passages are looked for only if a sample could quote
// them: an arena's millions of prompts would take more memory than all the rest.
func (r *reader) addSecret(q *record.Question) {
	if len(r.sampler.byTrait) > 0 || r.sampler.unlisted != nil {
		r.Secrets.AddQuestion(q.ID, q.Text)
	} else {
		r.Secrets.AddWholeQuestion(q.ID, q.Text)
	}
	if r.Site.QuestionsPublic {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.withheld[keyOf(q.ID)] = true
	}
}

// numberOrigin keeps the strings of the origin that it is given.
func (r *reader) numberOrigin(origin Origin) (uint32, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if _, known := r.origins[origin]; !known {
		r.origins[origin], r.Origins = uint32(len(r.Origins)), append(r.Origins, origin)
	}
	if r.traits[origin.Trait] = true; origin.Trait != "" && len(r.traits) > 1+results.MaxTraits {
		return 0, diag.New("the archives name more than %d traits, which is the limit", results.MaxTraits).
			Suggest("check that the trait column holds traits, and not questions")
	}
	if origin.match.Follows {
		return r.origins[origin], nil // Its values are counted if its rows are chosen.
	}
	return r.origins[origin], r.countValues(&origin)
}

// gather joins what the sinks hold. The result is fit only to be filtered: its Traits are blocks of mixed verdicts,
// its responses include repeated and unusable ones, and nothing is in order.
func (r *reader) gather() (*Dataset, map[omission]int) {
	all, omitted := r.Dataset, map[omission]int{}
	var responses [][]Response
	for _, s := range r.sinks {
		all.Traits, all.Failures, responses = append(all.Traits, s.chunks...), append(all.Failures, s.failures...), append(responses, s.responses)
		all.selection.merge(s.selection)
		for kind, rows := range s.omitted {
			omitted[kind] += rows
		}
	}
	all.Responses, r.sinks, r.questions, r.Questions = slices.Concat(responses...), nil, nil, nil
	for _, m := range all.Roster.Models(func(m *roster.Model) bool { return m.InRows }) {
		all.Models = append(all.Models, make([]Model, max(0, int(m.Serial)+1-len(all.Models)))...)
		all.Models[m.Serial].Model = m
	}
	return &all, omitted
}

// choose parts the main rows from those of each translation, and completes them.
func (r *reader) choose(all *Dataset, omitted map[omission]int) (*Dataset, error) {
	byLanguage := map[string]*Dataset{"": nil}
	for i := range all.Origins {
		byLanguage[r.selection.translation(&all.Origins[i])] = nil
	}
	for kind := range omitted {
		byLanguage[kind.translation] = nil
	}
	if len(byLanguage) > 1+maxTranslations {
		return nil, diag.New("the rows were asked in more than %d languages, which is the limit", maxTranslations)
	}
	for language := range byLanguage {
		byLanguage[language] = all.Filter(func(o *Origin) Match { return Match{Passes: r.selection.translation(o) == language} })
	}
	for kind, rows := range omitted {
		if part := byLanguage[kind.translation]; kind.reason == unwanted {
			part.hasUnwanted = true
		} else {
			part.LeftOut[kind.reason] += rows
		}
	}
	d := byLanguage[""]
	delete(byLanguage, "")
	d.Translated, d.selection, d.questionsAsValues = byLanguage, r.selection, r.questionsAsValues
	// The blocks were half of the heap. Left to itself, the runtime would grow it before it reused them.
	runtime.GC()
	for i := range d.Origins {
		if err := r.countValues(&d.Origins[i]); err != nil {
			return nil, err
		}
	}
	r.addText(d)
	return d, d.addAnswers()
}

// addText gives the chosen rows their samples, and makes secrets of the names that must not show in any text.
func (r *reader) addText(d *Dataset) {
	unshown := func(s Sample) bool {
		_, inRows := d.QuestionNumber(s.key)
		return !d.IsPublic(Question{Key: s.key, ID: s.ID}) || d.Site.Filtered() && !inRows
	}
	if d.Samples = slices.DeleteFunc(r.sampler.samples(), unshown); r.sampler.pairs != nil {
		d.PairSamples = slices.DeleteFunc(r.sampler.pairs.samples(), unshown)
	}
	if r.sampler.wordings != nil {
		d.wordings = r.sampler.wordings.values
	}
	var published []string
	for _, part := range d.withTranslations() {
		published = append(published, part.ids(func(Model) bool { return true })...)
		for _, origin := range part.Origins {
			published = append(published, origin.Judge)
		}
	}
	slices.Sort(published)
	d.Roster.Guard(d.Secrets, slices.Compact(published)...)
}

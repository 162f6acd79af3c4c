package analysis

import (
	"math/bits"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/cespare/xxhash/v2"

	"github.com/pbench-site/pbench-site/generator/leak"
	"github.com/pbench-site/pbench-site/generator/record"
	"github.com/pbench-site/pbench-site/scoring/audit"
)

// questionKey is a hash of a question's id, or 0 for none. An arena has a question for each verdict,
// and their ids would take more memory than all the rest.
type questionKey = uint64

func keyOf(id string) questionKey {
	if id == "" {
		return 0
	}
	return max(1, xxhash.Sum64String(id))
}

// listedQuestion is what the question files and the settings say of a question.
type listedQuestion struct {
	// Question is nil for one that only [exclude] names.
	*record.Question
	digest           string
	public, excluded bool
	// matched is true once an excluded question has been met in a row.
	matched atomic.Bool
	// contested is true once a row has given a public question's id to other text, which may be private.
	contested atomic.Bool
	// current is true, for each kind of row, once one has been met that is stamped with today's wording.
	current [rowKinds]atomic.Bool
}

func listQuestions(in *Input) map[questionKey]*listedQuestion {
	listed := make(map[questionKey]*listedQuestion, len(in.Questions))
	for i := range in.Questions {
		q := &in.Questions[i]
		listed[keyOf(q.ID)] = &listedQuestion{Question: q, digest: record.Digest(q.Text), public: q.Public || in.Site.QuestionsPublic}
	}
	for _, id := range in.Site.Exclude.Questions {
		if listed[keyOf(id)] == nil {
			listed[keyOf(id)] = &listedQuestion{}
		}
		listed[keyOf(id)].excluded = true
	}
	delete(listed, 0)
	return listed
}

func privateQuestions(in *Input) *leak.Scanner {
	secrets := new(leak.Scanner)
	for _, q := range in.Questions {
		if !q.Public && !in.Site.QuestionsPublic {
			secrets.AddQuestion(q.ID, q.Text)
			for _, text := range q.Translations {
				secrets.AddQuestion(q.ID, text)
			}
		}
	}
	return secrets
}

// questionIDs keeps the ids of the questions that have enough verdicts to be reported on.
type questionIDs struct {
	// sightings is shared by keys with the same low bits, which can only make an id be kept sooner.
	sightings [1 << 20]atomic.Uint32
	byKey     sync.Map
}

// see counts a verdict on a question, and reports whether its id is now kept.
func (q *questionIDs) see(key questionKey, id string) bool {
	if q.sightings[key%uint64(len(q.sightings))].Add(1) < audit.MinQuestionVerdicts {
		return false
	}
	if _, kept := q.byKey.Load(key); !kept {
		q.byKey.Store(key, strings.Clone(id))
	}
	return true
}

func (q *questionIDs) id(key questionKey) string {
	id, _ := q.byKey.Load(key)
	text, _ := id.(string)
	return text
}

// recentKeys remembers keys cheaply, and forgets some.
type recentKeys [1 << 14]questionKey

func (r *recentKeys) slot(key questionKey) *questionKey { return &r[key%uint64(len(r))] }

// numbering numbers questions from 1, in order of key.
type numbering struct {
	keys   []questionKey
	recent recentKeys
	// starts indexes keys by their leading bits. Hashes are spread evenly, so that all but finds a key.
	starts []uint32
	shift  int
}

func (n *numbering) add(key questionKey) {
	if slot := n.recent.slot(key); key != 0 && *slot != key {
		*slot, n.keys = key, append(n.keys, key)
	}
}

func (n *numbering) finish() {
	slices.Sort(n.keys)
	n.keys = slices.Compact(n.keys)
	width := bits.Len(uint(len(n.keys)))
	n.starts, n.shift = make([]uint32, 1<<width), 64-width
	for i, key := range slices.Backward(n.keys) {
		n.starts[key>>n.shift] = uint32(i)
	}
}

// number takes a key that was added, or 0, which stays 0.
func (n *numbering) number(key questionKey) uint32 {
	if key == 0 {
		return 0
	}
	i := n.starts[key>>n.shift]
	for n.keys[i] != key {
		i++
	}
	return i + 1
}

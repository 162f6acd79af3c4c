package analysis

import (
	"cmp"
	"maps"
	"runtime"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/pbench-site/pbench-site/scoring/rating"
)

// maxAuditedJudges bounds the judges that are audited one by one. A crowd has thousands.
const maxAuditedJudges = 12

// dataset is the publishable rows, numbered by name and so free of the order in which they came.
type dataset struct {
	*collector
	tally
	// models, traits and judges are those with scored rows. Models and judges are in order of name.
	models []*model
	traits []*trait
	judges []*judge
	// audited are the busiest judges. A verdict's Judge is a place in it, or its length for any other.
	audited   []*judge
	questions numbering
	// responses are sorted by model and question.
	responses []response
	repeats   int
	inputs    digest
	// anchor is a model's number, or rating.NoAnchor.
	anchor int
}

type trait struct {
	id   string
	hash uint64
	// size and questions count its verdicts, and the questions that they name.
	size, questions int
	verdicts        []rating.Verdict
	ratings         *rating.Ratings
}

type judge struct {
	name               string
	hash               uint64
	verdicts, failures int
	number             uint16
}

func (c *collector) dataset() *dataset {
	d := &dataset{collector: c, tally: newTally(), anchor: rating.NoAnchor}
	var chunks [][]verdict
	for _, s := range c.sinks {
		d.add(&s.tally)
		chunks, s.chunks = append(chunks, s.chunks...), nil
	}
	traits, judges := make([]trait, len(c.traits.all)), make([]judge, len(c.judges.all))
	for i, l := range c.traits.all {
		traits[i] = trait{id: l.name, hash: xxhash.Sum64String(l.name)}
	}
	for i, l := range c.judges.all {
		judges[i] = judge{name: l.name, hash: xxhash.Sum64String(l.name)}
	}
	d.gatherResponses()
	d.countVerdicts(chunks, traits, judges)
	d.questions.finish()
	d.models = c.roster.where((*model).scored)
	for i, m := range d.models {
		m.number = uint16(i)
	}
	d.orderTraits(traits)
	d.orderJudges(judges)
	d.renumber(chunks, traits, judges)
	// The chunks were half of the heap. Left to itself, the runtime would grow it before it reused them.
	runtime.GC()
	return d
}

func (t *tally) add(other *tally) {
	t.rows += other.rows
	t.hiddenRows += other.hiddenRows
	t.simulated = t.simulated || other.simulated
	t.date = max(t.date, other.date)
	maps.Copy(t.reworded, other.reworded)
	for reason, rows := range other.leftOut {
		t.leftOut[reason] += rows
	}
	for serial, rows := range other.promptRows {
		t.countPrompt(uint32(serial), rows)
	}
}

// gatherResponses keeps the counted responses, each once. Those with no question are never repeats of each other.
func (d *dataset) gatherResponses() {
	all := slices.Concat(d.counters.done...)
	d.counters.done = nil
	slices.SortFunc(all, func(a, b response) int {
		if a.model != b.model {
			return cmp.Compare(a.model.id, b.model.id)
		}
		return cmp.Or(cmp.Compare(a.question, b.question), cmp.Compare(a.hash, b.hash), cmp.Compare(a.status, b.status))
	})
	distinct := slices.CompactFunc(all, func(a, b response) bool { return sameQuestion(a, b) && a.hash == b.hash })
	d.repeats, d.responses = len(all)-len(distinct), distinct[:0]
	for _, r := range distinct {
		if r.status != counted {
			d.leftOut[leftOutAs[r.status]]++
			continue
		}
		if n := len(d.responses); n == 0 || !sameQuestion(r, d.responses[n-1]) {
			r.model.answered++
		}
		d.responses = append(d.responses, r)
		d.questions.add(r.question)
		d.inputs.add(mix(r.model.hash, r.question, r.hash))
	}
}

func sameQuestion(a, b response) bool {
	return a.model == b.model && a.question == b.question && a.question != 0
}

// needsQuestions is false where the verdicts' questions could change nothing that was asked for.
func (d *dataset) needsQuestions() bool {
	return d.Only == "" || rating.Unit(d.Site.Bootstrap.Unit) == rating.ByQuestion
}

func (d *dataset) countVerdicts(chunks [][]verdict, traits []trait, judges []judge) {
	models, needsQuestions := d.roster.arrived, d.needsQuestions()
	for _, chunk := range chunks {
		for i := range chunk {
			v := &chunk[i]
			a, b, trait, judge := models[v.a-1], models[v.b-1], &traits[v.trait()], &judges[v.judge()]
			if v.outcome() == failed {
				judge.failures++
				continue
			}
			a.verdicts++
			b.verdicts++
			trait.size++
			judge.verdicts++
			if !needsQuestions {
				v.question = 0
				continue
			}
			d.questions.add(v.question)
			d.inputs.add(mix(trait.hash+uint64(v.outcome()), v.question, a.hash, b.hash, judge.hash))
		}
	}
}

// orderTraits follows traits.toml, and then the ids.
func (d *dataset) orderTraits(traits []trait) {
	// Places are negative, so that an unlisted trait, at 0, comes last.
	place := map[string]int{}
	for i, t := range d.Site.Traits {
		place[t.ID] = i - len(d.Site.Traits)
	}
	for i := range traits {
		if t := &traits[i]; t.size > 0 {
			t.verdicts = make([]rating.Verdict, 0, t.size)
			d.traits = append(d.traits, t)
		}
	}
	slices.SortFunc(d.traits, func(a, b *trait) int { return cmp.Or(cmp.Compare(place[a.id], place[b.id]), cmp.Compare(a.id, b.id)) })
}

func (d *dataset) orderJudges(judges []judge) {
	for i := range judges {
		if judges[i].verdicts+judges[i].failures > 0 {
			d.judges = append(d.judges, &judges[i])
		}
	}
	byName := func(a, b *judge) int { return cmp.Compare(a.name, b.name) }
	slices.SortFunc(d.judges, byName)
	named := slices.DeleteFunc(slices.Clone(d.judges), func(j *judge) bool { return j.name == "" })
	slices.SortStableFunc(named, func(a, b *judge) int { return cmp.Compare(b.verdicts+b.failures, a.verdicts+a.failures) })
	d.audited = slices.SortedFunc(slices.Values(named[:min(len(named), maxAuditedJudges)]), byName)
	for _, j := range d.judges {
		j.number = uint16(len(d.audited))
	}
	for i, j := range d.audited {
		j.number = uint16(i)
	}
}

// renumber deals the verdicts out to their traits, letting go of each chunk as it is done.
func (d *dataset) renumber(chunks [][]verdict, traits []trait, judges []judge) {
	models := d.roster.arrived
	for i, chunk := range chunks {
		for _, v := range chunk {
			if t := &traits[v.trait()]; v.outcome() != failed {
				t.verdicts = append(t.verdicts, rating.Verdict{
					Question: d.questions.number(v.question), A: models[v.a-1].number, B: models[v.b-1].number,
					Judge: judges[v.judge()].number, Outcome: v.outcome(),
				})
			}
		}
		chunks[i] = nil
	}
}

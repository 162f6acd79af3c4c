package analysis

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/cespare/xxhash/v2"

	"github.com/pbench-site/pbench-site/generator/config"
	"github.com/pbench-site/pbench-site/generator/diag"
	"github.com/pbench-site/pbench-site/generator/results"
)

// model is one model, under all its names.
type model struct {
	id   string
	hash uint64
	// entry is nil for a model that no models.toml lists.
	entry *config.Model
	// serial counts from 1 in order of arrival. It is 0 until a row names the model.
	serial             uint16
	excluded, revealed bool
	// hidden is true by entry or by stamp, even of a revealed model.
	hidden atomic.Bool
	// admitted is true once one of its rows has been taken for publishable.
	admitted atomic.Bool
	// number is its place among the scored models, in order of id.
	number uint16
	// verdicts and answered count its scored verdicts and the questions that it has a counted response to.
	verdicts, answered int
}

func (m *model) keptOut() bool { return m.hidden.Load() && !m.revealed }
func (m *model) scored() bool  { return m.verdicts+m.answered > 0 }

func (m *model) admit() {
	// A store on every row would make the cores fight over the cache line.
	if !m.admitted.Load() {
		m.admitted.Store(true)
	}
}

// stampHidden hides the model, unless data/models.toml has since revealed it.
func (m *model) stampHidden() {
	if m.entry == nil && !m.hidden.Load() {
		m.hidden.Store(true)
	}
}

func (m *model) names() []string {
	if m.entry == nil {
		return []string{m.id}
	}
	return append(m.entry.IDs(), m.entry.Name)
}

// roster knows every model by each of its names.
type roster struct {
	in     *Input
	mu     sync.Mutex
	byName map[string]*model
	// arrived holds the models that rows name, each at its serial less one.
	arrived []*model
	// published counts those that the limit applies to.
	published int
}

// newRoster starts from the entries and settings, and from the ids that are already known to be stamped hidden.
func newRoster(in *Input, stamped []string) *roster {
	r := &roster{in: in, byName: map[string]*model{}}
	for i := range in.Site.Models {
		entry := &in.Site.Models[i]
		m := r.named(entry.ID)
		m.entry = entry
		m.hidden.Store(entry.Hidden)
		for _, alias := range entry.Aliases {
			r.byName[cleanName(alias)] = m
		}
	}
	for _, name := range in.Site.Exclude.Models {
		r.named(name).excluded = true
	}
	for _, name := range in.Reveal {
		r.named(name).revealed = true
	}
	for _, id := range stamped {
		r.named(id).stampHidden()
	}
	return r
}

func (r *roster) named(name string) *model {
	name = cleanName(name)
	m := r.byName[name]
	if m == nil {
		m = &model{id: strings.Clone(name), hash: xxhash.Sum64String(name)}
		r.byName[m.id] = m
	}
	return m
}

// arrive gives the model that a row names.
func (r *roster) arrive(name string, stamped bool) (*model, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	m := r.named(name)
	if stamped {
		m.stampHidden()
	}
	if m.serial != 0 {
		return m, nil
	}
	if m.id == "" {
		return nil, diag.New("a row names no model")
	}
	if !m.excluded && !m.keptOut() {
		r.published++
	}
	// The second bound is on excluded and hidden models too, and keeps serials within 16 bits.
	if r.published > results.MaxModels || len(r.arrived) == 16*results.MaxModels {
		return nil, diag.New("the archives name more than %d models, which is the limit", results.MaxModels).
			Suggest("check that the model columns hold names, and not ids of rows or responses")
	}
	r.arrived = append(r.arrived, m)
	m.serial = uint16(len(r.arrived))
	return m, nil
}

// find gives the model of a name, or nil, and adds none.
func (r *roster) find(name string) *model {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.byName[cleanName(name)]
}

// where lists the models that pass a test, in order of id.
func (r *roster) where(test func(*model) bool) []*model {
	all := slices.SortedFunc(maps.Values(r.byName), func(a, b *model) int { return cmp.Compare(a.id, b.id) })
	return slices.DeleteFunc(slices.Compact(all), func(m *model) bool { return !test(m) })
}

func ids(models []*model) (ids []string) {
	for _, m := range models {
		ids = append(ids, m.id)
	}
	return ids
}

package harness

import (
	"cmp"
	"errors"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/pbench-site/pbench-site/generator/config"
	"github.com/pbench-site/pbench-site/generator/diag"
	"github.com/pbench-site/pbench-site/generator/harness/dispatch"
	"github.com/pbench-site/pbench-site/generator/harness/provider"
)

// defaultMaxTokens leaves a reasoning model room to think, and is short enough not to need streaming.
const defaultMaxTokens = 8192

// calleeKey tells a contestant from a judge, since one id may be both, with other settings.
type calleeKey struct {
	judge bool
	id    string
}

// callee returns a contestant or judge as it is called, which lasts for the whole run.
func (s *session) callee(key calleeKey, endpoint config.Endpoint, system string) *dispatch.Model {
	if s.callees[key] == nil {
		settings := s.providers[endpoint.Provider]
		endpoint.MaxTokens = cmp.Or(endpoint.MaxTokens, defaultMaxTokens)
		s.callees[key] = &dispatch.Model{
			ID: key.id, Endpoint: endpoint, System: system, Cache: provider.CachePricesOf(settings, endpoint.NameAtProvider(key.id), endpoint.Price),
		}
	}
	return s.callees[key]
}

// service returns a provider, ready to be called, or nil if the settings lack it.
func (s *session) service(id string) (*dispatch.Service, error) {
	settings, listed := s.providers[id]
	if listed && s.services[id] == nil {
		client, err := provider.New(settings, os.Getenv)
		if err != nil {
			return nil, err
		}
		s.clients, s.services[id] = append(s.clients, client), dispatch.NewService(settings, client, client.Batches())
	}
	return s.services[id], nil
}

// connect checks every key and price that some requests need, so that none is found wanting after money has been spent.
func (s *session) connect(requests []dispatch.Request) (problems error) {
	models, errs := map[*dispatch.Model]bool{}, map[string]error{}
	var unpriced []string
	for _, request := range requests {
		if m := request.Model; !models[m] {
			models[m] = true
			m.Service, errs[m.Provider] = s.service(m.Provider)
			if m.Price == nil {
				unpriced = append(unpriced, m.ID)
			}
		}
	}
	if s.site.Run.MaxCost != nil && unpriced != nil {
		return diag.New("a spending cap needs a price for %s", strings.Join(distinct(unpriced), ", ")).
			Suggest("add price = { input = …, output = … }, in dollars per million tokens; both are 0 for a free model")
	}
	for _, id := range slices.Sorted(maps.Keys(errs)) {
		problems = errors.Join(problems, errs[id])
	}
	return problems
}

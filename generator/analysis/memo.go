package analysis

import (
	"strings"
)

// memo is a sink's own copy of answers that take a lock to find.
type memo[T any] struct {
	lastName string
	last     *T
	known    map[string]memoEntry[T]
	find     func(name string) (*T, error)
}

type memoEntry[T any] struct {
	name  string
	value *T
}

func newMemo[T any](find func(string) (*T, error)) memo[T] {
	return memo[T]{known: map[string]memoEntry[T]{}, find: find}
}

// get leaves an error in err, so that a row's names can be looked up together and checked once.
func (m *memo[T]) get(name string, err *error) *T {
	if m.last != nil && name == m.lastName {
		return m.last
	}
	entry, ok := m.known[name]
	if !ok {
		value, failure := m.find(name)
		if failure != nil {
			*err = failure
			return new(T)
		}
		entry = memoEntry[T]{strings.Clone(name), value}
		m.known[entry.name] = entry
	}
	m.lastName, m.last = entry.name, entry.value
	return entry.value
}

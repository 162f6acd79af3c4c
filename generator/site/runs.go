package site

import "iter"

// runsOf yields each run of neighbouring items that share a key, with that key.
func runsOf[T any, K comparable](items []T, keyOf func(T) K) iter.Seq2[K, []T] {
	return func(yield func(K, []T) bool) {
		for start, end := 0, 0; start < len(items); start = end {
			key := keyOf(items[start])
			for end < len(items) && keyOf(items[end]) == key {
				end++
			}
			if !yield(key, items[start:end:end]) {
				return
			}
		}
	}
}

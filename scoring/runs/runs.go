// Package runs sorts a list, and splits it into runs of neighbours that belong together.
package runs

import "iter"

// Split yields the runs of list in order. A run goes on for as long as together(first, next) holds, where first is
// the run's first item. Sort list beforehand to get each group once. The runs share list's memory.
func Split[T any](list []T, together func(a, b T) bool) iter.Seq[[]T] {
	return func(yield func([]T) bool) {
		for start, end := 0, 0; start < len(list); start = end {
			for end = start + 1; end < len(list) && together(list[start], list[end]); {
				end++
			}
			if !yield(list[start:end:end]) {
				return
			}
		}
	}
}

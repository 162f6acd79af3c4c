package runs

import (
	"cmp"
	"slices"
)

// Sort orders list by a key, and keeps items with equal keys in their order. A long list gets a radix sort, which
// puts millions of verdicts in order of question several times as fast as comparing them does.
func Sort[T any](list []T, key func(T) uint64) {
	const digitBits, digits = 9, 1 << 9
	if len(list) < digits {
		slices.SortStableFunc(list, func(a, b T) int { return cmp.Compare(key(a), key(b)) })
		return
	}
	first, varying := key(list[0]), uint64(0)
	for _, item := range list {
		varying |= key(item) ^ first
	}
	from, to := list, make([]T, len(list))
	for shift := 0; varying>>shift != 0; shift += digitBits {
		for varying>>shift&1 == 0 {
			shift++
		}
		var next [digits + 1]int
		for _, item := range from {
			next[key(item)>>shift%digits+1]++
		}
		for digit := range digits {
			next[digit+1] += next[digit]
		}
		for _, item := range from {
			digit := key(item) >> shift % digits
			to[next[digit]] = item
			next[digit]++
		}
		from, to = to, from
	}
	copy(list, from)
}

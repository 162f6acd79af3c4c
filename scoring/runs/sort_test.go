package runs

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSortIsStableAtAnyLengthAndWidthOfKey(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, length := range []int{0, 1, 511, 512, 5000} {
		for _, mask := range []uint64{0, 1, 0xFF, 1 << 63, 0xF000_0000_0F00, math.MaxUint64} {
			list := make([][2]uint64, length)
			for i := range list {
				list[i] = [2]uint64{random.Uint64()&mask | 4, uint64(i)}
			}
			want := slices.SortedStableFunc(slices.Values(list), func(a, b [2]uint64) int { return cmp.Compare(a[0], b[0]) })
			if Sort(list, func(item [2]uint64) uint64 { return item[0] }); !slices.Equal(list, want) {
				t.Errorf("%d items with keys in %x are out of order", length, mask)
			}
		}
	}
}

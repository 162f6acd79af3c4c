package analysis

import "fmt"

// mix hashes a few numbers, in order, with the finaliser of SplitMix64.
func mix(values ...uint64) (hash uint64) {
	for _, value := range values {
		hash = (hash ^ value) + 0x9E3779B97F4A7C15
		hash = (hash ^ hash>>30) * 0xBF58476D1CE4E5B9
		hash = (hash ^ hash>>27) * 0x94D049BB133111EB
		hash ^= hash >> 31
	}
	return hash
}

// digest identifies a multiset of rows. It is a sum of their hashes, so their order is lost and their repeats are not.
// It shows that inputs have changed, and is no signature.
type digest [2]uint64

func (d *digest) add(row uint64) {
	d[0] += row
	d[1] += mix(row)
}

func (d digest) String() string { return fmt.Sprintf("%016x%016x", d[0], d[1]) }

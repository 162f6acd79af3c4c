package cluster

import "math"

// Merge joins two nodes. Of n rows, node i is row i, and node n+i is merge i. Left is the lower number.
type Merge struct {
	Left, Right int
	Height      float64
}

// Tree is a dendrogram.
type Tree struct {
	// Merges runs from the lowest join to the root.
	Merges []Merge
	// Order lists the rows as leaves from left to right, so that no branches cross.
	Order []int
}

// Ward joins, again and again, the two clusters whose union adds least to the sum of squares.
// Merges, heights and order are those of R's hclust(method = "ward.D2").
func (d Distances) Ward() Tree {
	n := len(d)
	if n == 0 {
		return Tree{}
	}
	l := newLinkage(d)
	var tree Tree
	for step := range n - 1 {
		i, j := l.closestPair()
		tree.Merges = append(tree.Merges, Merge{min(l.node[i], l.node[j]), max(l.node[i], l.node[j]), math.Sqrt(l.cost[i][j])})
		l.join(i, j)
		l.node[i] = n + step
	}
	tree.Order = tree.appendLeaves(nil, 2*n-2)
	return tree
}

func (t Tree) appendLeaves(leaves []int, node int) []int {
	n := len(t.Merges) + 1
	if node < n {
		return append(leaves, node)
	}
	merge := t.Merges[node-n]
	return t.appendLeaves(t.appendLeaves(leaves, merge.Left), merge.Right)
}

// linkage holds the clusters that are left, each in the slot of its first row.
type linkage struct {
	cost [][]float64 // the squared height at which two slots would join
	size []float64   // 0 for a slot that has been given up
	node []int
	next []int // the cheapest later slot, or -1
}

func newLinkage(d Distances) *linkage {
	n := len(d)
	l := &linkage{cost: square(n), size: make([]float64, n), node: make([]int, n), next: make([]int, n)}
	for i := range d {
		l.size[i], l.node[i] = 1, i
		for j, distance := range d[i] {
			l.cost[i][j] = distance * distance
		}
	}
	for i := range d {
		l.findNext(i)
	}
	return l
}

func (l *linkage) findNext(i int) {
	best := -1
	for j := i + 1; j < len(l.size); j++ {
		if l.size[j] > 0 && (best < 0 || l.cost[i][j] < l.cost[i][best]) {
			best = j
		}
	}
	l.next[i] = best
}

func (l *linkage) closestPair() (i, j int) {
	i, j = 0, l.next[0] // slot 0 is never given up
	for slot, next := range l.next {
		if next >= 0 && l.cost[slot][next] < l.cost[i][j] {
			i, j = slot, next
		}
	}
	return i, j
}

// join moves slot j into slot i, by the Lance-Williams formula for Ward's criterion. A union is never closer to a third
// cluster than both its parts were, so only the slots that pointed at one of them need to look again.
func (l *linkage) join(i, j int) {
	ni, nj := l.size[i], l.size[j]
	for k, nk := range l.size {
		if nk > 0 && k != i && k != j {
			sum := float64((ni+nk)*l.cost[i][k]) + float64((nj+nk)*l.cost[j][k]) - float64(nk*l.cost[i][j])
			l.cost[i][k] = sum / (ni + nj + nk)
			l.cost[k][i] = l.cost[i][k]
		}
	}
	l.size[i], l.size[j], l.next[j] = ni+nj, 0, -1
	for k, next := range l.next {
		if next == i || next == j {
			l.findNext(k)
		}
	}
}

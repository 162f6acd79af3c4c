package cluster

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
)

// reference is what R makes of some rows. testdata/reference.R writes it.
type reference struct {
	Name                            string
	Rows, Loadings, Scores          [][]float64
	Merges                          [][2]int
	Order, Clusters                 []int
	Heights, Silhouettes, Explained []float64
}

func forEachReference(t *testing.T, check func(*testing.T, reference)) {
	t.Helper()
	data, err := os.ReadFile("testdata/reference.json")
	if err != nil {
		t.Fatal(err)
	}
	var references []reference
	if err := json.Unmarshal(data, &references); err != nil {
		t.Fatal(err)
	}
	for _, r := range references {
		t.Run(r.Name, func(t *testing.T) { check(t, r) })
	}
}

const tolerance = 1e-10

func TestWardMatchesR(t *testing.T) {
	forEachReference(t, func(t *testing.T, r reference) {
		tree := NewDistances(r.Rows).Ward()
		for i, want := range r.Merges {
			if got := tree.Merges[i]; [2]int{got.Left, got.Right} != want || math.Abs(got.Height-r.Heights[i]) > tolerance {
				t.Fatalf("merge %d = %v, want %v at %v", i, got, want, r.Heights[i])
			}
		}
		if !slices.Equal(tree.Order, r.Order) {
			t.Errorf("order = %v, want %v", tree.Order, r.Order)
		}
	})
}

func TestCutsMatchR(t *testing.T) {
	forEachReference(t, func(t *testing.T, r reference) {
		d := NewDistances(r.Rows)
		tree := d.Ward()
		for i, want := range r.Silhouettes {
			if got := d.silhouette(tree.Cut(i + 2)); math.Abs(got-want) > tolerance {
				t.Errorf("silhouette of %d clusters = %v, want %v", i+2, got, want)
			}
		}
		clusters, renumbered := tree.BestCut(d, 8), map[int]int{}
		for _, row := range tree.Order {
			if renumbered[r.Clusters[row]] == 0 {
				renumbered[r.Clusters[row]] = len(renumbered) + 1
			}
			if want := renumbered[r.Clusters[row]]; clusters[row] != want {
				t.Errorf("row %d is in cluster %d, want %d", row, clusters[row], want)
			}
		}
	})
}

func TestComponentsMatchR(t *testing.T) {
	forEachReference(t, func(t *testing.T, r reference) {
		components, err := Components(r.Rows)
		if err != nil {
			t.Fatal(err)
		}
		for i, c := range components {
			if floats.Max(r.Loadings[i]) < -floats.Min(r.Loadings[i]) {
				floats.Scale(-1, r.Loadings[i])
				floats.Scale(-1, r.Scores[i])
			}
			if math.Abs(c.Explained-r.Explained[i]) > tolerance ||
				!floats.EqualApprox(c.Loadings, r.Loadings[i], tolerance) || !floats.EqualApprox(c.Scores, r.Scores[i], tolerance) {
				t.Errorf("component %d = %v, want %v, %v, %v", i, c, r.Explained[i], r.Loadings[i], r.Scores[i])
			}
		}
	})
}

func TestIdenticalRowsAreOneClusterAtTheOrigin(t *testing.T) {
	rows := slices.Repeat([][]float64{{0.1, 0.7}}, 5)
	d := NewDistances(rows)
	if got := d.Ward().BestCut(d, 8); !slices.Equal(got, []int{1, 1, 1, 1, 1}) {
		t.Errorf("clusters = %v", got)
	}
	components, err := Components(rows)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range components {
		if c.Explained != 0 || !slices.Equal(c.Scores, make([]float64, 5)) {
			t.Errorf("component = %v, want zeros", c)
		}
	}
}

func TestFewRows(t *testing.T) {
	for n := range 3 {
		rows := [][]float64{{0}, {1}}[:n]
		d := NewDistances(rows)
		if got := d.Ward().BestCut(d, 8); !slices.Equal(got, slices.Repeat([]int{1}, n)) {
			t.Errorf("%d rows: clusters = %v", n, got)
		}
		if _, err := Components(rows); (err != nil) != (n < 2) {
			t.Errorf("%d rows: error = %v", n, err)
		}
	}
}

func TestNearestBreaksTiesByRow(t *testing.T) {
	d := NewDistances([][]float64{{5}, {1}, {0}, {-1}, {0}})
	for count, want := range map[int][]int{0: {}, 2: {4, 1}, 9: {4, 1, 3, 0}} {
		if got := d.Nearest(2, count); !slices.Equal(got, want) {
			t.Errorf("nearest %d = %v, want %v", count, got, want)
		}
	}
}

func BenchmarkTwoThousandModels(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	rows := make([][]float64, 2000)
	for i := range rows {
		for range 30 {
			rows[i] = append(rows[i], random.NormFloat64())
		}
	}
	for b.Loop() {
		d := NewDistances(rows)
		d.Ward().BestCut(d, 8)
		for row := range rows {
			d.Nearest(row, 3)
		}
		if _, err := Components(rows); err != nil {
			b.Fatal(err)
		}
	}
}

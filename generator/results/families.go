package results

// Families says who writes like whom. It needs three models that share two traits.
type Families struct {
	// Traits are those that the models were compared on.
	Traits []string `json:"traits"`
	// Points are in the order of the dendrogram's leaves.
	Points []Point `json:"points"`
	// Merges is the dendrogram, from its lowest join to its root.
	Merges []Merge `json:"merges"`
	// Axes are the first two principal components.
	Axes []Axis `json:"axes"`
}

// Point places one model on the map.
type Point struct {
	Model string  `json:"model"`
	X     float64 `json:"x"`
	Y     float64 `json:"y"`
	// Cluster counts from 1, in the order of the leaves.
	Cluster int `json:"cluster"`
	// Neighbours are the closest models, nearest first.
	Neighbours []Neighbour `json:"neighbours"`
}

// Neighbour is a model at some distance: the root mean square of the differences in z-score.
type Neighbour struct {
	Model    string  `json:"model"`
	Distance float64 `json:"distance"`
}

// Merge joins two nodes. Node i is Points[i], and node len(Points)+i is Merges[i].
type Merge struct {
	Left   int     `json:"left"`
	Right  int     `json:"right"`
	Height float64 `json:"height"`
}

// Axis is a principal component.
type Axis struct {
	// Explained is its share of the variance, from 0 to 1.
	Explained float64 `json:"explained"`
	// Loadings has a weight for each of the Traits.
	Loadings []float64 `json:"loadings"`
}

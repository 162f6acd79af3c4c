package rating

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

const (
	// quickTolerance is the error, in log odds, that quick steps may leave.
	quickTolerance = 0.005 / Scale
	maxQuickSteps  = 40
	maxInversions  = 8
)

// linearisation is the inverse of the information at one point, from which quick steps guess it nearby.
// Most of a change in the inverse is on its diagonal, where it follows 1 ÷ a model's total weight.
type linearisation struct {
	// inverse is the whole matrix, row by row.
	inverse []float64
	// resistance is the variance of each pair's difference.
	resistance []float64
	// own is 1 ÷ each model's total weight.
	own []float64
}

func newLinearisation(d *design) *linearisation {
	return &linearisation{make([]float64, d.models*d.models), make([]float64, len(d.edges)), make([]float64, d.models)}
}

// take copies what the solver last inverted.
func (l *linearisation) take(s *solver) {
	n := s.models
	for i := range n {
		for j := i; j < n; j++ {
			l.inverse[i*n+j], l.inverse[j*n+i] = s.matrix.Data[i*n+j], s.matrix.Data[i*n+j]
		}
	}
	clear(l.own)
	for r, e := range s.edges {
		l.resistance[r] = s.variance(r, s.matrix)
		l.own[e.a] += s.weights[r]
		l.own[e.b] += s.weights[r]
	}
	for i, weight := range l.own {
		l.own[i] = reciprocal(weight)
	}
}

// reciprocal is 1 ÷ x, or 0 for a model that has no games.
func reciprocal(x float64) float64 {
	if x == 0 {
		return 0
	}
	return 1 / x
}

// refitPlan is what all refits of one solution share.
type refitPlan struct {
	*solution
	start *linearisation
	// backbone lists the pairs of a spanning tree. While each keeps a game, no model is cut off.
	backbone []int
	// rowEnds[a] is the end of the pairs whose first model is a.
	rowEnds []int
}

func newRefitPlan(s *solution) *refitPlan {
	d := s.solver.design
	plan := &refitPlan{solution: s, start: newLinearisation(d), rowEnds: make([]int, d.models)}
	plan.start.take(s.solver)
	busiest := make([]int, len(d.edges))
	for r, e := range d.edges {
		busiest[r], plan.rowEnds[e.a] = r, r+1
	}
	for a := 1; a < d.models; a++ {
		plan.rowEnds[a] = max(plan.rowEnds[a], plan.rowEnds[a-1])
	}
	slices.SortFunc(busiest, func(r, other int) int { return cmp.Compare(d.games[other], d.games[r]) })
	groups := make(groups, d.models)
	groups.reset()
	for _, r := range busiest {
		if groups.join(int(d.edges[r].a), int(d.edges[r].b), 1) {
			plan.backbone = append(plan.backbone, r)
		}
	}
	return plan
}

// refitter fits one resample after another, each from the full fit. It serves one goroutine.
type refitter struct {
	plan *refitPlan
	// design holds the resample's counts.
	design
	beta   []float64
	groups groups
	cutOff []bool

	nodes          []node
	chances        []float64
	gradient, step []float64
	// safe and local are made on first need: most fields never invert again.
	safe  *solver
	local *linearisation
}

// node holds a model's terms in one quick step.
type node struct {
	odds, weight float64
	// drift is how far 1 ÷ weight has moved from the linearisation.
	drift float64
	// force is the penalised score, and stiffness the weight that leverage adds.
	force, stiffness float64
}

func newRefitter(plan *refitPlan) *refitter {
	n, edges := len(plan.models), plan.solver.edges
	return &refitter{
		plan:   plan,
		design: design{models: n, edges: edges, games: make([]float64, len(edges)), score: make([]float64, len(edges))},
		beta:   make([]float64, n), groups: make(groups, n), cutOff: make([]bool, n),
		nodes: make([]node, n), chances: make([]float64, len(edges)), gradient: make([]float64, n), step: make([]float64, n),
	}
}

// refit fits the counts in games and score, and writes each model's Elo, or NaN if it is cut off.
// Unless told to be exact, it trusts the guessed leverages wherever the quick steps settle.
func (f *refitter) refit(elo []float64, exact bool) error {
	f.dropCutOff()
	copy(f.beta, f.plan.theta)
	settled := f.settle(f.plan.start)
	if exact || !settled {
		if err := f.finish(); err != nil {
			return err
		}
	}
	for i, cutOff := range f.cutOff {
		if elo[i] = f.beta[i]; cutOff {
			elo[i] = math.NaN()
		}
	}
	toElo(elo, f.plan.basis)
	return nil
}

// dropCutOff marks the models outside the group to be rated, and removes their games.
func (f *refitter) dropCutOff() {
	clear(f.cutOff)
	if !slices.ContainsFunc(f.plan.backbone, func(r int) bool { return f.games[r] == 0 }) {
		return
	}
	f.groups.reset()
	for r, e := range f.edges {
		if f.games[r] > 0 {
			f.groups.join(int(e.a), int(e.b), int(f.games[r]))
		}
	}
	rated := f.groups.chosen(f.plan.anchor)
	for i := range f.cutOff {
		f.cutOff[i] = f.groups.root(i) != rated
	}
	for r, e := range f.edges {
		if f.cutOff[e.a] {
			f.games[r], f.score[r] = 0, 0
		}
	}
}

// finish inverts afresh until that no longer moves the fit. If quick steps still fail, the safe solver starts over.
func (f *refitter) finish() error {
	if f.safe == nil {
		f.safe, f.local = newSolver(&f.design), newLinearisation(&f.design)
	}
	for range maxInversions {
		if f.safe.invertAt(f.beta) != nil {
			break
		}
		f.local.take(f.safe)
		before := slices.Clone(f.beta)
		if !f.settle(f.local) {
			break
		}
		// The guessed leverages are exact where they were taken, and err by a small part of the distance from there.
		if floats.Distance(before, f.beta, math.Inf(1)) < 10*quickTolerance {
			return nil
		}
	}
	copy(f.beta, f.plan.theta)
	return f.safe.solve(f.beta, quickTolerance/10)
}

// settle takes quick steps, and reports whether they converged.
func (f *refitter) settle(l *linearisation) bool {
	last := 0.0
	for range maxQuickSteps {
		f.weigh(l)
		f.pull(l)
		size := f.move(l)
		// Steps that shrink by a steady ratio r leave size · r ÷ (1 − r) still to go.
		if size < quickTolerance/10 || size < 20*quickTolerance && size*size < quickTolerance*(last-size) {
			return true
		}
		last = size
	}
	return false
}

// weigh sets each pair's chance and each model's weight.
func (f *refitter) weigh(l *linearisation) {
	nodes := f.nodes
	for i, beta := range f.beta {
		nodes[i] = node{odds: math.Exp(beta)}
	}
	start := 0
	for a, end := range f.plan.rowEnds {
		edges, games, chances := f.edges[start:end], f.games[start:end], f.chances[start:end]
		odds, weight := nodes[a].odds, nodes[a].weight
		for r, e := range edges {
			b := &nodes[e.b]
			p := odds / (odds + b.odds)
			w := games[r] * p * (1 - p)
			chances[r] = p
			weight += w
			b.weight += w
		}
		nodes[a].weight, nodes[a].drift = weight, reciprocal(weight)-l.own[a]
		start = end
	}
}

// pull sets each model's penalised score, with guessed leverages.
func (f *refitter) pull(l *linearisation) {
	nodes, start := f.nodes, 0
	for a, end := range f.plan.rowEnds {
		edges, games, score := f.edges[start:end], f.games[start:end], f.score[start:end]
		chances, resistance := f.chances[start:end], l.resistance[start:end]
		drift, force, stiffness := nodes[a].drift, nodes[a].force, nodes[a].stiffness
		for r, e := range edges {
			b, p := &nodes[e.b], chances[r]
			spread := p * (1 - p)
			leverage := games[r] * spread * (resistance[r] + drift + b.drift)
			residual := score[r] - games[r]*p + leverage*(0.5-p)
			force += residual
			b.force -= residual
			stiffness += leverage * spread
			b.stiffness += leverage * spread
		}
		f.gradient[a], nodes[a].stiffness = force, stiffness
		start = end
	}
}

// move steps with the guessed inverse, and returns the step's size.
func (f *refitter) move(l *linearisation) float64 {
	n := f.models
	for i, node := range f.nodes {
		f.step[i] = floats.Dot(l.inverse[i*n:(i+1)*n], f.gradient) + (reciprocal(node.weight+node.stiffness)-l.own[i])*f.gradient[i]
	}
	if floats.HasNaN(f.step) {
		return math.NaN()
	}
	return takeStep(f.beta, f.step)
}

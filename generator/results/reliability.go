package results

// Reliability holds the diagnostics that stand beside the ratings.
type Reliability struct{}

package results

import (
	"cmp"
	"slices"
)

// Basis is a way of measuring a feature that counts something.
type Basis string

// The bases. The first is the published method's, and the others take length out of a count.
const (
	PerResponse      Basis = "mean"
	PerThousandWords Basis = "per_1000_words"
	ShareOfResponses Basis = "share"
)

// Bases lists them all.
var Bases = []Basis{PerResponse, PerThousandWords, ShareOfResponses}

// Rate is a model's count on another basis than the mean, with its 95% interval.
type Rate struct {
	Value float64 `json:"value"`
	Lower float64 `json:"lower"`
	Upper float64 `json:"upper"`
	// Z is the value's z-score among the models.
	Z float64 `json:"z"`
}

// On gives the feature with its rates on a basis in place of its means, from highest to lowest, or nil if it has no such rates.
func (f *Feature) On(basis Basis) *Feature {
	if basis == PerResponse {
		return f
	}
	on := *f
	on.Share, on.Values = basis == ShareOfResponses, nil
	for _, v := range f.Values {
		rate := v.Share
		if basis == PerThousandWords {
			rate = v.PerThousandWords
		}
		if rate != nil {
			v.Mean, v.Lower, v.Upper, v.Z = rate.Value, rate.Lower, rate.Upper, rate.Z
			on.Values = append(on.Values, v)
		}
	}
	if on.Values == nil {
		return nil
	}
	slices.SortStableFunc(on.Values, func(a, b Value) int { return cmp.Compare(b.Mean, a.Mean) })
	return &on
}

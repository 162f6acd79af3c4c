package analysis

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/pbench-site/pbench-site/generator/config"
	"github.com/pbench-site/pbench-site/generator/dataset"
	"github.com/pbench-site/pbench-site/generator/results"
	"github.com/pbench-site/pbench-site/scoring/style"
)

// Proposal is an ask that a judge proposed, and what its test showed.
type Proposal struct {
	results.Difference
	Pattern config.Pattern
	// SameAs names a feature, or a clearer finding, that already says what this one does.
	SameAs string
	// Examples has a yes of the model that has more, from each question on which the other has a no.
	Examples []Quotation
}

// Quotation is the words of a response that earned a yes.
type Quotation struct {
	Model, Text string
	Question    dataset.Question
}

// Holds reports whether the proposal is a finding: a real difference that nothing else names.
func (p Proposal) Holds() bool { return p.Real() && p.SameAs == "" }

// TestProposals decides the asks at some places among the site's patterns, as compare would: in one family with all the
// other features and traits. The clearest come first.
func TestProposals(ctx context.Context, d *dataset.Dataset, base, candidate string, asks []int) (proposals []Proposal, err error) {
	r, two := Describe(d), [2]int{d.Number(base), d.Number(candidate)}
	r.Features, r.Method.Tests = features(d), countTests(d)
	if r.Paired, err = pairFeatures(ctx, d, r.Features, [][2]int{two}); err != nil {
		return nil, err
	}
	claims := results.ClaimsOf(r)
	for _, ask := range asks {
		p := Proposal{Pattern: d.Site.Patterns[ask], Difference: claims.FeatureDifference(d.Site.Patterns[ask].ID, base, candidate)}
		more, fewer := two[0], two[1]
		if p.Change > 0 {
			more, fewer = fewer, more
		}
		p.Examples = quotations(d, ask, more, fewer)
		proposals = append(proposals, p)
	}
	slices.SortStableFunc(proposals, func(a, b Proposal) int { return cmp.Compare(b.Strength(), a.Strength()) })
	merge(d, two, proposals)
	return proposals, nil
}

// quotations come in order of the questions' hashes, so the first few are as typical as any.
func quotations(d *dataset.Dataset, ask, more, fewer int) (found []Quotation) {
	noes := map[uint32]bool{}
	for _, r := range answersOf(d, fewer) {
		if answer, _ := d.Answer(r, ask); answer.Yes != nil && !*answer.Yes {
			noes[r.Question] = true
		}
	}
	for _, r := range answersOf(d, more) {
		if answer, _ := d.Answer(r, ask); answer.Quotation != "" && noes[r.Question] {
			found, noes[r.Question] = append(found, Quotation{d.Models[more].ID, answer.Quotation, d.Questions[r.Question]}), false
		}
	}
	return found
}

// merge marks each real difference whose answers follow from a feature that the site has, or from a clearer finding.
func merge(d *dataset.Dataset, two [2]int, proposals []Proposal) {
	vectors := vectorsOf(slices.Concat(answersOf(d, two[0]), answersOf(d, two[1])))
	for i := range proposals {
		p := &proposals[i]
		own := columnOf(d, p.ID)
		for column, f := range d.Features {
			other := slices.IndexFunc(proposals, func(p Proposal) bool { return p.ID == f.ID })
			if known := other < 0 || other < i && proposals[other].Holds(); p.Holds() && known && follows(vectors, own, column) {
				p.SameAs = f.ID
			}
		}
	}
}

// sameAnswers is the correlation from which two columns of yes and no say the same. With half of them yes, nine in ten agree.
const sameAnswers = 0.8

// follows reports whether an ask's answers only say if a feature is above some value, or below it.
// The values that are tried are the feature's least, and each twentieth of the way up.
func follows(vectors []style.Vector, ask, feature int) bool {
	var answers, values []float64
	for _, v := range vectors {
		if !math.IsNaN(v[ask] + v[feature]) {
			answers, values = append(answers, v[ask]), append(values, v[feature])
		}
	}
	sorted, above := slices.Sorted(slices.Values(values)), make([]float64, len(values))
	for at := 0; at < len(sorted); at += max(1, len(sorted)/20) {
		for i, value := range values {
			above[i] = style.Vote(value > sorted[at])
		}
		if len(values) >= results.MinComparedQuestions && math.Abs(stat.Correlation(answers, above, nil)) >= sameAnswers {
			return true
		}
	}
	return false
}

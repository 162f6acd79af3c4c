package dataset

import (
	"cmp"
	"slices"

	"github.com/pbench-site/pbench-site/generator/record"
	"github.com/pbench-site/pbench-site/generator/results"
	"github.com/pbench-site/pbench-site/generator/roster"
)

var leftOutAs = map[record.Status]string{
	record.Truncated: results.TruncatedResponse, record.Filtered: results.FilteredResponse, record.Empty: results.BlankResponse,
}

// pendingResponse is one that may yet prove to repeat another. Unless leftOut is empty, it cannot be counted.
type pendingResponse struct {
	Response
	leftOut string
}

// measure counts a usable response's features, and offers its text to all that keep some.
func (s *sink) measure(r *record.Response, ruling *roster.Ruling, kept *Response, answer string) {
	from, key := s.reader, keyOf(r.Question)
	if from.keep.Features {
		counted := s.counter().Count(answer)
		kept.Features, kept.Plain = counted.Values, counted.Plain
		from.prose.offer(ruling.A.ID, key, kept.Hash, s.counter().Prose())
		from.sampler.offerResponse(key, ruling, kept.Hash, answer, r.SetupDigest != "")
	}
	if from.keep.Answers != nil && ruling.Question != nil {
		from.keep.Answers(kept.Hash, answer)
	}
}

// addResponses takes each response once. A row that marks one as unusable outranks an equal row that does not.
func (d *Dataset) addResponses(all []pendingResponse) {
	slices.SortFunc(all, func(a, b pendingResponse) int {
		return cmp.Or(compareResponses(a.Response, b.Response), cmp.Compare(b.leftOut, a.leftOut), cmp.Compare(d.Origins[a.Origin].Date, d.Origins[b.Origin].Date),
			cmp.Compare(d.Origins[a.Origin].Values, d.Origins[b.Origin].Values))
	})
	d.Responses = make([]Response, 0, len(all))
	for i, r := range all {
		switch {
		case i > 0 && SameQuestion(all[i-1].Response, r.Response) && all[i-1].Hash == r.Hash:
			d.LeftOut[RepeatedResponse]++
			if n := len(d.Responses); n > 0 && compareResponses(d.Responses[n-1], r.Response) == 0 && d.Origins[all[i-1].Origin].Values != d.Origins[r.Origin].Values {
				d.repeats = append(d.repeats, r.Response)
			}
		case r.leftOut != "":
			d.LeftOut[r.leftOut]++
			d.Unusable = append(d.Unusable, Unusable{d.Models[r.Model].ID, d.Questions[r.Question].ID})
		default:
			d.Responses = append(d.Responses, r.Response)
		}
	}
}

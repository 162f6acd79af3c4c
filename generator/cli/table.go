package cli

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"

	"github.com/pbench-site/pbench-site/generator/diag"
	"github.com/pbench-site/pbench-site/generator/results"
	"github.com/pbench-site/pbench-site/scoring/runs"
)

const simulatedNotice = "Simulated data: the models are fictional."

const newQuestionsHeading = "On new questions"

// sheet is text for a terminal. Names come last on a line, so that no width or direction of theirs upsets the columns.
type sheet struct{ bytes.Buffer }

// newSheet begins with a notice if the data is simulated.
func newSheet(simulated bool) *sheet {
	s := &sheet{}
	if simulated {
		s.linef(simulatedNotice)
	}
	return s
}

func (s *sheet) linef(format string, args ...any) { fmt.Fprintf(s, format+"\n", args...) }

// heading starts a block.
func (s *sheet) heading(format string, args ...any) {
	if s.Len() > 0 {
		s.linef("")
	}
	s.linef(format, args...)
}

// plain keeps a name from driving the terminal.
func plain(name string) string {
	if strings.ContainsFunc(name, func(r rune) bool { return !strconv.IsGraphic(r) && r != '\u200c' && r != '\u200d' }) {
		return strconv.QuoteToGraphic(name)
	}
	return name
}

func marked(model string, provisional bool) string {
	if provisional {
		return plain(model) + " (provisional)"
	}
	return plain(model)
}

// star marks a difference that is more than noise.
func star(significant bool) string {
	if significant {
		return "*"
	}
	return " "
}

// formatTable lays out one of the tables for reading.
func formatTable(r *results.Results, table results.Table, bySlice bool) []byte {
	s := newSheet(r.Simulated)
	if filter := r.Method.Filter.String(); filter != "" {
		s.linef("Only the rows with %s.", plain(filter))
	}
	s.table(r, table)
	if bySlice && table.BySlice() != table {
		for i := range r.Slices {
			s.sliceHeading(&r.Slices[i])
			s.table(r.Within(&r.Slices[i]), table)
		}
	}
	return s.Bytes()
}

func (s *sheet) table(r *results.Results, table results.Table) {
	switch table {
	case results.RatingsTable:
		s.ratings(r.Traits)
	case results.IndicesTable:
		s.indices(r.Indices)
	case results.FeaturesTable:
		s.features(r.Features)
	case results.PhrasesTable:
		s.phrases(r.Voice.Signatures)
	case results.AdjustedTable:
		s.adjusted(results.ClaimsOf(r).Rankings)
	case results.ShiftsTable:
		s.shifts(r)
	}
}

func (s *sheet) sliceHeading(slice *results.Slice) { s.heading("== %s ==", plain(slice.ID())) }

// shifts marks the real ones.
func (s *sheet) shifts(r *results.Results) {
	s.heading("Each model's Elo on a slice, less its Elo elsewhere. * is more than noise, allowing for all these tests.")
	for i := range r.Slices {
		s.sliceHeading(&r.Slices[i])
		for shifts := range runs.Split(r.Slices[i].Shifts, func(a, b results.SliceShift) bool { return a.Trait == b.Trait }) {
			s.heading("%s", plain(r.Slices[i].Trait(shifts[0].Trait).Name))
			s.linef("%7s   %16s  %s", "Shift", "95% interval", "Model")
			for _, x := range shifts {
				s.linef("%+7.1f %s %16s  %s", x.Elo, star(x.Significant), fmt.Sprintf("%+.0f to %+4.0f", x.Lower, x.Upper), marked(x.Model, x.Provisional))
			}
		}
	}
}

func (s *sheet) ratings(traits []results.Trait) {
	for _, trait := range traits {
		s.heading("%s (%s)", plain(trait.Name), diag.Count(trait.Verdicts, "verdict"))
		s.linef("%5s %7s %16s %17s %11s %9s  %s", "Rank", "Elo", "95% interval", newQuestionsHeading, "Percentile", "Verdicts", "Model")
		for _, r := range trait.Ratings {
			s.linef("%5d %7.1f %16s %17s %11.1f %9d  %s", r.Rank, r.Elo, fmt.Sprintf("%.0f to %4.0f", r.Lower, r.Upper),
				fmt.Sprintf("%.0f to %4.0f", r.QuestionLower, r.QuestionUpper), r.Percentile, r.Comparisons, marked(r.Model, r.Provisional))
		}
		for _, unrated := range trait.Unrated {
			s.linef("%70s  %s", "unrated: "+spaced(unrated.Reason), plain(unrated.Model))
		}
	}
}

// indices does not call its intervals 95% ones: they are wider, with all of a model's traits at their bounds at once.
func (s *sheet) indices(indices []results.Index) {
	for _, index := range indices {
		s.heading("%s", plain(index.Name))
		s.linef("%7s %16s %17s %7s  %s", "Score", "Interval", newQuestionsHeading, "z", "Model")
		for _, score := range index.Scores {
			s.linef("%7.1f %16s %17s %+7.2f  %s", score.Score, fmt.Sprintf("%.1f to %5.1f", score.Lower, score.Upper),
				fmt.Sprintf("%.1f to %5.1f", score.QuestionLower, score.QuestionUpper), score.Z, marked(score.Model, score.Provisional))
		}
		for _, unscored := range index.Unscored {
			s.linef("%50s  %s (lacks %s)", "no score", plain(unscored.Model), plain(strings.Join(unscored.Missing, ", ")))
		}
	}
}

func (s *sheet) features(features []results.Feature) {
	for _, feature := range features {
		s.heading("%s", plain(feature.ID))
		s.linef("%10s %22s %16s %6s %10s  %s", "Mean", "95% interval", "Per 1,000 words", "Share", "Questions", "Model")
		for _, v := range feature.Values {
			rate, share := "", ""
			if v.PerThousandWords != nil && v.Share != nil {
				rate, share = fmt.Sprintf("%.2f", v.PerThousandWords.Value), fmt.Sprintf("%.0f%%", 100*v.Share.Value)
			}
			s.linef("%10.2f %22s %16s %6s %10d  %s", v.Mean, fmt.Sprintf("%.2f to %7.2f", v.Lower, v.Upper), rate, share, v.Questions, marked(v.Model, v.Provisional))
		}
	}
}

func (s *sheet) phrases(signatures []results.Signature) {
	for _, signature := range signatures {
		s.heading("%s (%s)", plain(signature.Model), diag.Count(signature.Questions, "question"))
		if len(signature.Phrases) == 0 {
			s.linef("No phrase stands out.")
			continue
		}
		s.linef("%7s %7s  %-8s %s", "Share", "Field", "Kind", "Phrase")
		for _, p := range signature.Phrases {
			s.linef("%6.1f%% %6.1f%%  %-8s %s", 100*p.Share, 100*p.FieldShare, p.Kind, plain(p.Text))
		}
	}
}

// adjusted gives what each feature is worth, and then the ratings with those held equal.
func (s *sheet) adjusted(rankings []*results.Ranking) {
	for _, k := range rankings {
		control := k.Audit.Length
		s.heading("%s, at equal length and formatting (%s)", plain(k.Data.Name), diag.Count(control.Verdicts, "verdict"))
		if len(control.Ratings) == 0 {
			s.linef("  not adjusted: %s", spaced(control.Effect.Unsupported))
			continue
		}
		s.linef("%7s %16s  %s", "Elo", "95% interval", "For twice as many")
		for _, feature := range results.StyleFeatures {
			if e := control.EffectOf(feature); e.Unsupported != "" {
				s.linef("%24s  %s (%s)", "not held equal", feature, spaced(e.Unsupported))
			} else {
				s.linef("%+7.1f %16s  %s", e.Value, fmt.Sprintf("%+.0f to %+4.0f", e.Lower, e.Upper), feature)
			}
		}
		s.heading("%7s %16s %7s  %s", "Elo", "95% interval", "Change", "Model")
		for _, r := range control.Ratings {
			s.linef("%7.1f %16s %+7.1f  %s", r.Elo, fmt.Sprintf("%.0f to %4.0f", r.Lower, r.Upper), r.Change, marked(r.Model, k.Rating(r.Model).Provisional))
		}
	}
}

// spaced turns an id such as not_connected into words.
func spaced(id string) string { return strings.ReplaceAll(id, "_", " ") }

package results

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Table names one of the tidy tables: a row for each estimate.
type Table string

// The tables that results can be written as.
const (
	RatingsTable  Table = "ratings"
	IndicesTable  Table = "indices"
	FeaturesTable Table = "features"
	PhrasesTable  Table = "phrases"
	// AdjustedTable has the ratings at equal length and formatting.
	AdjustedTable Table = "adjusted"
	// These have the rows of the whole, and then those of each slice.
	SliceRatingsTable  Table = "ratings_by_slice"
	SliceIndicesTable  Table = "indices_by_slice"
	SliceFeaturesTable Table = "features_by_slice"
	// ShiftsTable has how each model differs on each slice from itself elsewhere.
	ShiftsTable Table = "shifts"
)

// Tables lists every table.
var Tables = []Table{RatingsTable, IndicesTable, FeaturesTable, PhrasesTable, AdjustedTable, SliceRatingsTable, SliceIndicesTable, SliceFeaturesTable, ShiftsTable}

var controlCode = regexp.MustCompile(`[^\P{Cc}\t\n]`)

// TextCell keeps a spreadsheet from running text as a formula, by putting an apostrophe before any that starts like one.
// It is for text only: a negative number must stay a number. A control code is spelled out, since a table may go to a terminal.
func TextCell(text string) string {
	text = controlCode.ReplaceAllStringFunc(text, func(code string) string { return strings.Trim(strconv.Quote(code), `"`) })
	if strings.IndexAny(text, "\t\n") == 0 || strings.IndexAny(strings.TrimLeftFunc(text, unicode.IsSpace), "=+-@＝＋－＠") == 0 {
		return "'" + text
	}
	return text
}

// tableRows gives each table's header and rows.
var tableRows = map[Table]func(*Results) [][]string{
	RatingsTable:       (*Results).ratingRows,
	IndicesTable:       (*Results).indexRows,
	FeaturesTable:      (*Results).featureRows,
	PhrasesTable:       (*Results).phraseRows,
	AdjustedTable:      (*Results).adjustedRows,
	SliceRatingsTable:  bySlice((*Results).ratingRows),
	SliceIndicesTable:  bySlice((*Results).indexRows),
	SliceFeaturesTable: bySlice((*Results).featureRows),
	ShiftsTable:        (*Results).shiftRows,
}

// WriteCSV writes one table, with a header: the rows of some models, or of all if none is named.
// Simulated, confidential and filtered results say so in a last column.
func (r *Results) WriteCSV(w io.Writer, table Table, models ...string) error {
	if tableRows[table] == nil {
		return fmt.Errorf("there is no table %q: expected one of %q", table, Tables)
	}
	rows := tableRows[table](r)
	if column := slices.Index(rows[0], "model"); len(models) > 0 {
		rows = append(rows[:1], slices.DeleteFunc(rows[1:], func(cells []string) bool {
			return !slices.ContainsFunc(models, func(model string) bool { return TextCell(model) == cells[column] })
		})...)
	}
	if r.Simulated {
		stamp(rows, "simulated", "true")
	}
	if r.Confidential {
		stamp(rows, "confidential", "true")
	}
	if filter := r.Method.Filter.String(); filter != "" {
		stamp(rows, "filter", TextCell(filter))
	}
	return csv.NewWriter(w).WriteAll(rows)
}

func stamp(rows [][]string, column, value string) {
	rows[0] = append(rows[0], column)
	for i := 1; i < len(rows); i++ {
		rows[i] = append(rows[i], value)
	}
}

func row(values ...any) []string {
	cells := make([]string, len(values))
	for i, value := range values {
		switch value := value.(type) {
		case string:
			cells[i] = TextCell(value)
		case float64:
			cells[i] = string(appendNumber(nil, value))
		case int:
			cells[i] = strconv.Itoa(value)
		case bool:
			cells[i] = strconv.FormatBool(value)
		}
	}
	return cells
}

func (r *Results) ratingRows() [][]string {
	rows := [][]string{strings.Fields("trait model elo lower upper percentile comparisons provisional standard_error z rank rank_from rank_to question_lower question_upper")}
	for _, trait := range r.Traits {
		for _, x := range trait.Ratings {
			rows = append(rows, row(trait.ID, x.Model, x.Elo, x.Lower, x.Upper, x.Percentile, x.Comparisons, x.Provisional,
				x.StandardError, x.Z, x.Rank, x.RankFrom, x.RankTo, x.QuestionLower, x.QuestionUpper))
		}
	}
	return rows
}

func (r *Results) indexRows() [][]string {
	rows := [][]string{strings.Fields("index model z score lower upper joint_lower joint_upper provisional question_lower question_upper")}
	for _, index := range r.Indices {
		for _, x := range index.Scores {
			rows = append(rows, row(index.ID, x.Model, x.Z, x.Score, x.Lower, x.Upper, x.JointLower, x.JointUpper, x.Provisional,
				x.QuestionLower, x.QuestionUpper))
		}
	}
	return rows
}

func (r *Results) featureRows() [][]string {
	rows := [][]string{strings.Fields("feature model mean lower upper z questions provisional per_1000_words per_1000_words_lower per_1000_words_upper share share_lower share_upper")}
	for _, feature := range r.Features {
		for _, x := range feature.Values {
			mean := row(feature.ID, x.Model, x.Mean, x.Lower, x.Upper, x.Z, x.Questions, x.Provisional)
			rows = append(rows, slices.Concat(mean, x.PerThousandWords.cells(), x.Share.cells()))
		}
	}
	return rows
}

// cells gives a rate's part of a row of CSV, which is blank if there is none.
func (r *Rate) cells() []string {
	if r == nil {
		return make([]string, 3)
	}
	return row(r.Value, r.Lower, r.Upper)
}

func (r *Results) phraseRows() [][]string {
	rows := [][]string{strings.Fields("model phrase share field_share kind uses questions strength longer")}
	if r.Voice == nil {
		return rows
	}
	for _, s := range r.Voice.Signatures {
		for _, p := range s.Phrases {
			rows = append(rows, row(s.Model, p.Text, p.Share, p.FieldShare, string(p.Kind), p.Uses, s.Questions, p.Strength, strings.Join(p.Longer, " | ")))
		}
	}
	return rows
}

func (r *Results) adjustedRows() [][]string {
	rows := [][]string{strings.Fields("trait model elo lower upper change")}
	if r.Reliability != nil {
		for _, t := range r.Reliability.Traits {
			for _, x := range t.Length.Ratings {
				rows = append(rows, row(t.Trait, x.Model, x.Elo, x.Lower, x.Upper, x.Change))
			}
		}
	}
	return rows
}

// bySlice lists a table's rows for the whole and then for each slice, after a field and a value that are blank for the whole.
func bySlice(table func(*Results) [][]string) func(*Results) [][]string {
	return func(r *Results) [][]string {
		rows := [][]string{append([]string{"field", "value"}, table(new(Results))[0]...)}
		for _, s := range append([]Slice{{Traits: r.Traits, Indices: r.Indices, Features: r.Features}}, r.Slices...) {
			for _, cells := range table(s.estimates())[1:] {
				rows = append(rows, append(row(s.Field, s.Value), cells...))
			}
		}
		return rows
	}
}

func (r *Results) shiftRows() [][]string {
	rows := [][]string{strings.Fields("field value trait model elo lower upper significant provisional")}
	for _, s := range r.Slices {
		for _, x := range s.Shifts {
			rows = append(rows, row(s.Field, s.Value, x.Trait, x.Model, x.Elo, x.Lower, x.Upper, x.Significant, x.Provisional))
		}
	}
	return rows
}

// BySlice gives the table that has the slices' rows as well, or the table itself if there is no such.
func (t Table) BySlice() Table {
	return cmp.Or(map[Table]Table{RatingsTable: SliceRatingsTable, IndicesTable: SliceIndicesTable, FeaturesTable: SliceFeaturesTable}[t], t)
}

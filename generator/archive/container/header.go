package container

import (
	"encoding/csv"
	"io"
	"strings"

	"github.com/pbench-site/pbench-site/generator/diag"
)

// maxTitleLines is how far down a table's header is looked for.
const maxTitleLines = 50

// layout is how a table is written.
type layout struct {
	header    *Header
	delimiter byte
	// padded says that spaces follow the delimiters, as in "a, b". Elsewhere such a space belongs to its cell.
	padded bool
	// firstRow is the number of the line after the header.
	firstRow   int
	titleLines int
}

func (l layout) format() string {
	if l.delimiter == '\t' {
		return "TSV"
	}
	return "CSV"
}

func (l layout) newCSVReader(source io.Reader) *csv.Reader {
	reader := csv.NewReader(source)
	reader.Comma, reader.TrimLeadingSpace, reader.FieldsPerRecord = rune(l.delimiter), l.padded, -1
	return reader
}

// findHeader picks the header and the delimiter together: the first line that makes a known header of
// several columns, else of one. Failing both, it takes the first of the widest lines, for an error to show.
func findHeader(head string, known func(*Header) bool) (layout, error) {
	best, bestRank := layout{header: &Header{Names: []string{""}}, delimiter: ',', firstRow: 1}, 0
	var above []string
	for line := range strings.Lines(head) {
		if len(above) == maxTitleLines {
			break
		}
		for _, delimiter := range []byte(",;\t|") {
			candidate := parseHeader(line, delimiter)
			candidate.firstRow = len(above) + 2
			rank := filled(candidate.header.Names)
			if known(candidate.header) {
				if rank > 1 {
					return candidate.below(above)
				}
				rank = headSize
			}
			if rank > bestRank {
				best, bestRank = candidate, rank
			}
		}
		above = append(above, line)
	}
	if bestRank == headSize {
		return best.below(above[:best.firstRow-2])
	}
	return best, nil
}

func parseHeader(line string, delimiter byte) layout {
	l := layout{header: &Header{}, delimiter: delimiter}
	l.padded = delimiter != '\t' && strings.Contains(line, string(delimiter)+" ")
	// A line that does not parse has no names, and so is no header.
	if names, err := l.newCSVReader(strings.NewReader(line)).Read(); err == nil {
		l.header.Names = names
	}
	return l
}

// below counts the title lines above the header. One as wide as the table may be a row that sorting moved there.
func (l layout) below(above []string) (layout, error) {
	width := filled(l.header.Names)
	for i, line := range above {
		cells := filled(parseHeader(line, l.delimiter).header.Names)
		if cells > 0 {
			l.titleLines++
		}
		if cells == width && width > 1 && !strings.HasPrefix(line, "#") && strings.Contains(line, string(l.delimiter)+" ") == l.padded {
			return l, diag.At(diag.Place{Line: i + 1}, "this looks like a row, but the header is below it, on line %d", l.firstRow-1).
				Suggest("move the header to the top, or delete the line")
		}
	}
	return l, nil
}

func filled(cells []string) int {
	count := 0
	for _, cell := range cells {
		if hasText(cell) {
			count++
		}
	}
	return count
}

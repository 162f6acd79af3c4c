package container

import (
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pbench-site/pbench-site/generator/diag"
)

// table reads CSV and TSV. Records with a quoted cell go through encoding/csv. Other lines need only
// be cut at the delimiter, which is several times faster and can be done by whoever takes the batch.
type table struct {
	*lines
	layout
	quoted *csv.Reader
	// start, size and delimiters are those of the record that quoted is reading.
	start, size, delimiters int
	// cells holds the cells of the quoted records of the batch in hand.
	cells []string
}

// maxDelimiters bounds the memory of one quoted record, for each cell of which encoding/csv spends 40 bytes.
const maxDelimiters = 2_000_000

// piece is either a run of lines with no quoted cell, or the cells of one record.
type piece struct {
	line  int
	text  string
	cells []string
	err   error
}

func (r *Reader) readTable(content io.Reader, head string) error {
	found, err := findHeader(head, r.Known)
	r.Format, r.TitleLines = found.format(), found.titleLines
	t := &table{lines: newLines(content), layout: found}
	if err != nil {
		return err
	}
	for t.line < found.firstRow {
		if err := t.fill(); err != nil {
			return ignoreEOF(err)
		}
		t.take(len(t.firstLine()))
	}
	t.quoted = found.newCSVReader(t)
	t.quoted.ReuseRecord = true
	for {
		pieces, err := t.nextPieces()
		if err := r.Send(found.rows(pieces)); err != nil {
			return err
		}
		if err != nil {
			return ignoreEOF(err)
		}
	}
}

// nextPieces reads about one batch. The pieces are good even beside an error.
func (t *table) nextPieces() ([]piece, error) {
	pieces := make([]piece, 0, len(t.cells)/len(t.header.Names)+1)
	t.cells = make([]string, 0, len(t.cells)+len(t.cells)/8)
	for size := 0; size < batchSize/2; {
		if err := t.fill(); err != nil {
			return pieces, err
		}
		if n := t.unquotedLength(t.block); n > 0 {
			text, line := t.take(n)
			pieces = append(pieces, piece{line: line, text: text})
			size += n
			continue
		}
		record, err := t.readQuoted()
		if err != nil {
			return pieces, err
		}
		pieces = append(pieces, record)
		size += t.size
	}
	return pieces, nil
}

// unquotedLength measures the whole lines at the start of text in which no cell opens with a quote.
// A quote inside a cell, as in 12" model, is just a character.
func (l layout) unquotedLength(text string) int {
	for at := 0; ; at++ {
		next := strings.IndexByte(text[at:], '"')
		if next < 0 {
			return len(text)
		}
		at += next
		before := text[:at]
		if l.padded {
			before = strings.TrimRight(before, " ")
		}
		if before == "" || before[len(before)-1] == '\n' || before[len(before)-1] == l.delimiter {
			return strings.LastIndexByte(before, '\n') + 1
		}
	}
}

func (t *table) readQuoted() (piece, error) {
	t.start, t.size, t.delimiters = t.line, 0, 0
	record, err := t.quoted.Read()
	if t.delimiters > maxDelimiters {
		return piece{}, diag.At(diag.Place{Line: t.start}, "the row has over %d of %q, or a quote in it never closes", maxDelimiters, t.delimiter)
	}
	if t.size > MaxRow {
		return piece{}, diag.At(diag.Place{Line: t.start}, "the row is over the limit of %d MB, or a quote in it never closes", MaxRow>>20)
	}
	if _, ok := errors.AsType[*csv.ParseError](err); ok {
		return piece{line: t.start, err: errQuote}, nil
	}
	first := len(t.cells)
	t.cells = append(t.cells, record...)
	return piece{line: t.start, cells: t.cells[first:]}, err
}

var errQuote = diag.New("a quote is out of place or never closes").
	Suggest(`wrap a cell that holds quotes in quotes, and double those inside: "say ""hi"""`)

// Read gives encoding/csv a line at a time, so that it never takes text beyond its record.
func (t *table) Read(p []byte) (int, error) {
	if t.size > MaxRow || t.delimiters > maxDelimiters {
		return 0, errLongRow(t.start)
	}
	if err := t.fill(); err != nil {
		return 0, err
	}
	n := min(len(p), len(t.block))
	if end := strings.IndexByte(t.block[:n], '\n'); end >= 0 {
		n = end + 1
	}
	text, _ := t.take(n)
	t.size += n
	t.delimiters += strings.Count(text, string(t.delimiter))
	return copy(p, text), nil
}

func (l layout) rows(pieces []piece) Batch {
	return func(yield func(*Row) bool) {
		row := &Row{Header: l.header}
		var cells []string
		for _, piece := range pieces {
			if piece.text == "" {
				row.Line, row.Cells, row.Err = piece.line, piece.cells, piece.err
				if l.settle(row, false) && !yield(row) {
					return
				}
				continue
			}
			valid := utf8.ValidString(piece.text)
			row.Line = piece.line
			for line := range strings.Lines(piece.text) {
				cells = l.split(cells[:0], line)
				row.Cells, row.Err = cells, nil
				if l.settle(row, valid) && !yield(row) {
					return
				}
				row.Line++
			}
		}
	}
}

// split cuts a line with no quoted cell. Whatever lies beyond the header's columns stays in one cell.
func (l layout) split(cells []string, line string) []string {
	line = strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
	for range l.header.Names {
		end := strings.IndexByte(line, l.delimiter)
		if end < 0 {
			break
		}
		cells, line = append(cells, line[:end]), line[end+1:]
	}
	cells = append(cells, line)
	if l.padded {
		for i, cell := range cells {
			cells[i] = strings.TrimLeft(cell, " ")
		}
	}
	return cells
}

// settle sets the row's Err if its cells are unsound. It returns false for what is no row at all:
// an empty one, or the header again, as in files that were joined.
func (l layout) settle(row *Row, validUTF8 bool) bool {
	if row.Err != nil {
		return true
	}
	names := l.header.Names
	if len(row.Cells) > len(names) {
		extra := strings.Join(row.Cells[len(names):], string(l.delimiter))
		if strings.Trim(extra, " "+string(l.delimiter)) != "" {
			row.Err = diag.New("the row has more cells than the header's %d", len(names)).
				Suggest("wrap a cell that holds %q in quotes", l.delimiter)
			return true
		}
		row.Cells = row.Cells[:len(names)]
	}
	if !validUTF8 && slices.ContainsFunc(row.Cells, func(cell string) bool { return !utf8.ValidString(cell) }) {
		row.Err = errNotUTF8
		return true
	}
	return slices.ContainsFunc(row.Cells, hasText) && !slices.EqualFunc(row.Cells, names, isName)
}

func hasText(cell string) bool { return strings.TrimSpace(cell) != "" }

func isName(cell, name string) bool { return strings.TrimPrefix(cell, bom) == name }

package container

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/transform"
)

// lines reads text in blocks of whole lines. Rows are slices of a block, which spares them an allocation each.
type lines struct {
	source io.Reader
	// block is the text not yet taken, and line the number of its first line.
	block string
	line  int
	// partial is the start of the line that follows block.
	partial []byte
	err     error
}

func newLines(source io.Reader) *lines { return &lines{source: source, line: 1} }

// fill makes block hold at least one line, or returns io.EOF.
func (l *lines) fill() error {
	for l.block == "" {
		if l.err != nil {
			return l.err
		}
		start := len(l.partial)
		l.partial = slices.Grow(l.partial, batchSize)
		var n int
		n, l.err = io.ReadFull(l.source, l.partial[start:start+batchSize])
		l.partial = l.partial[:start+n]
		fresh := l.partial[start:]

		firstEnd := bytes.IndexByte(fresh, '\n')
		if firstEnd < 0 {
			firstEnd = n
		}
		if start+firstEnd > MaxRow {
			l.err = errLongRow(l.line)
			return l.err
		}
		if errors.Is(l.err, io.EOF) || errors.Is(l.err, io.ErrUnexpectedEOF) {
			l.block, l.err = string(l.partial), io.EOF
		} else if firstEnd < n {
			end := start + bytes.LastIndexByte(fresh, '\n') + 1
			l.block = string(l.partial[:end])
			l.partial = l.partial[:copy(l.partial, l.partial[end:])]
		}
	}
	return nil
}

// take removes the first n bytes of block, and returns them with the number of their first line.
func (l *lines) take(n int) (text string, line int) {
	text, line = l.block[:n], l.line
	l.block = l.block[n:]
	l.line += strings.Count(text, "\n")
	return text, line
}

// firstLine is the first line of block, with its line end.
func (l *lines) firstLine() string {
	if end := strings.IndexByte(l.block, '\n'); end >= 0 {
		return l.block[:end+1]
	}
	return l.block
}

// ignoreEOF turns the end of a file into success.
func ignoreEOF(err error) error {
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// newlines turns carriage returns into line feeds. Unlike runes.Map, it leaves bad UTF-8 to be reported.
type newlines struct{ transform.NopResetter }

func (newlines) Transform(dst, src []byte, atEOF bool) (nDst, nSrc int, err error) {
	return transform.Nop.Transform(dst, bytes.ReplaceAll(src, []byte("\r"), []byte("\n")), atEOF)
}

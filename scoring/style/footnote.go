package style

import (
	"bytes"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
)

// A note stays where it was written, as a paragraph that begins with its marker. goldmark's own extension would drop
// notes that nothing refers to, and link the others by ids, which clash where a page shows several responses.

// footnote is the marker of a note, in the text or at the start of the note.
type footnote struct {
	ast.Text
	label []byte
}

// footnoteLabels holds the labels that a response defines.
type footnoteLabels map[string]bool

// footnoteLabel returns the label of the [^label] that a line begins with, or nil.
func footnoteLabel(line []byte) []byte {
	const longest = 64
	rest, ok := bytes.CutPrefix(line[:min(len(line), longest)], []byte("[^"))
	if !ok {
		return nil
	}
	if end := bytes.IndexAny(rest, "[] \n"); end > 0 && rest[end] == ']' {
		return rest[:end]
	}
	return nil
}

func definesFootnote(line, label []byte) bool {
	return label != nil && bytes.HasPrefix(line[len("[^]")+len(label):], []byte(":"))
}

// footnoteBlockParser begins a new paragraph at each note.
type footnoteBlockParser struct {
	parser.BlockParser
	labels footnoteLabels
}

func (footnoteBlockParser) Trigger() []byte             { return []byte("[") }
func (footnoteBlockParser) CanInterruptParagraph() bool { return true }

func (p footnoteBlockParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	line, _ := reader.PeekLine()
	line = bytes.TrimLeft(line, " \t")
	label := footnoteLabel(line)
	if !definesFootnote(line, label) {
		return nil, parser.NoChildren
	}
	p.labels[string(label)] = true
	return p.BlockParser.Open(parent, reader, pc)
}

// parseMarker reads the markers of notes that exist. Any other [^abc] is text.
func (labels footnoteLabels) parseMarker(parent ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, _ := block.PeekLine()
	label := footnoteLabel(line)
	if label == nil || !labels[string(label)] {
		return nil
	}
	block.Advance(len("[^]") + len(label))
	if !parent.HasChildren() && definesFootnote(line, label) {
		block.Advance(len(":"))
	}
	return &footnote{label: label}
}

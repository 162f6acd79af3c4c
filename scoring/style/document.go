package style

import (
	"bytes"

	"github.com/yuin/goldmark/v2/ast"
	east "github.com/yuin/goldmark/v2/extension/ast"
	"github.com/yuin/goldmark/v2/renderer/html"
	"github.com/yuin/goldmark/v2/util"
)

// document is what the features are counted from: a response's prose, and a tally of its markup.
type document struct {
	prose
	words, sentences                    int
	paragraphs, lists, headings, tables int
	bold, italics                       spans
	listDepth                           int
	// folded is the text in lower case, once something has asked for it.
	folded []byte
}

// spans counts continuous stretches of one kind of emphasis: a span inside another, or touching it, adds nothing.
type spans struct {
	spans int
	depth int
	// end is the place in the prose at which the last one ended.
	end int
}

func (d *document) read(root ast.Node, source []byte) {
	d.begin(len(source))
	d.children(root, source)
	d.finish()
}

// readPlain reads text without markup, in which blank lines part the paragraphs.
func (d *document) readPlain(source []byte) {
	d.begin(len(source))
	before := 0
	for line := range bytes.Lines(source) {
		if len(bytes.TrimSpace(line)) == 0 {
			d.endParagraph(before)
			before = d.characters
		}
		d.write(line)
	}
	d.endParagraph(before)
	d.finish()
}

func (d *document) begin(size int) {
	*d = document{prose: d.prose}
	d.reset(size)
}

func (d *document) finish() {
	d.words, d.sentences = d.countWords(), d.countSentences()
}

func (d *document) children(parent ast.Node, source []byte) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		if _, isInline := node.(ast.InlineNode); isInline {
			d.inline(node, source)
		} else {
			d.block(node, source)
		}
	}
}

func (d *document) block(node ast.Node, source []byte) {
	switch node.(type) {
	case *ast.Paragraph:
		if html.IsInTightBlock(node) {
			break // It is only the text of a list's item.
		}
		before := d.characters
		d.children(node, source)
		d.endParagraph(before)
		return
	case *ast.List:
		if d.listDepth == 0 {
			d.lists++
		}
		d.listDepth++
		defer func() { d.listDepth-- }()
	case *ast.Heading:
		d.headings++
	case *east.Table:
		d.tables++
	case *ast.CodeBlock:
		d.leaveOut()
	}
	d.children(node, source)
	d.endBlock()
}

// endParagraph counts a paragraph if it added to the characters that there were before it.
func (d *document) endParagraph(before int) {
	if d.characters > before {
		d.paragraphs++
	}
	d.endBlock()
}

func (d *document) inline(node ast.Node, source []byte) {
	switch node := node.(type) {
	case *ast.Text:
		d.write(util.StringToReadOnlyBytes(node.Value.Value(source)))
		if node.SoftLineBreak() || node.HardLineBreak() {
			d.space('\n')
		}
	case *lineBreak:
		d.space('\n')
	case *ast.Emphasis:
		d.emphasis(&d.italics, node, source)
	case *ast.Strong:
		d.emphasis(&d.bold, node, source)
	case *ast.CodeSpan, *ast.Image, *address:
		d.leaveOut()
	default:
		d.children(node, source)
	}
}

func (d *document) emphasis(s *spans, node ast.Node, source []byte) {
	if s.depth == 0 && s.end != len(d.runes) {
		s.spans++
	}
	s.depth++
	d.children(node, source)
	s.depth--
	s.end = len(d.runes)
}

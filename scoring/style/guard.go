package style

import (
	"bytes"
	"errors"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
)

// Several of goldmark's steps take quadratic time or memory on unlucky text. The wrappers in this file charge each
// such step to a budget as parsing goes, so code blocks and long but simple text cost nothing, and no clock is involved.
// Of 6,980 public responses in Korean, Japanese and English, the largest of 237 KB, none used 3% of its steps.
const (
	maxBytes = 1 << 20
	maxLines = 100_000
	// maxDepth bounds the open blocks. A quotation takes one, and a level of a list two.
	maxDepth = 100

	baseSteps    = 4_000_000
	stepsPerByte = 16

	nodeSteps      = 100 // making a node, priced for its memory
	containerSteps = 20  // carrying a list or quotation over one line
	bytesPerStep   = 8   // searching
)

var errPastLimit = errors.New("too large or too tangled to parse")

// budget is the number of steps that the parser may still take.
type budget int64

func (b *budget) spend(times, steps int) {
	if *b -= budget(times) * budget(steps); *b < 0 {
		panic(errPastLimit)
	}
}

func (b *budget) search(length int) {
	b.spend(1, 1+length/bytesPerStep)
}

// guardedContainer bounds the nesting of lists and quotations, and the record that goldmark keeps of each on each line.
type guardedContainer struct {
	parser.BlockParser
	budget *budget
}

func (g guardedContainer) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	node, state := g.BlockParser.Open(parent, reader, pc)
	if node != nil {
		if len(pc.OpenedBlocks()) > maxDepth {
			panic(errPastLimit)
		}
		g.budget.spend(1, nodeSteps)
	}
	return node, state
}

func (g guardedContainer) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	g.budget.spend(1, containerSteps)
	return g.BlockParser.Continue(node, reader, pc)
}

// inlineParser wakes at any byte of its trigger. It charges for the nodes of a parse that otherwise runs in linear time.
type inlineParser struct {
	trigger string
	parse   func(parent ast.Node, block text.Reader, pc parser.Context) ast.Node
	budget  *budget
}

func (p inlineParser) Trigger() []byte { return []byte(p.trigger) }

func (p inlineParser) Parse(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	node := p.parse(parent, block, pc)
	if node != nil {
		p.budget.spend(1, nodeSteps)
	}
	return node
}

// parseCodeSpan charges for unmatched backticks, each of which searches the rest of its block and makes a node per line.
func (m *markdown) parseCodeSpan(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	node := parser.NewCodeSpanParser().Parse(parent, block, pc)
	if unmatched, ok := node.(*ast.Text); ok {
		line, _ := block.Position()
		m.budget.search(blockEnd(parent) - unmatched.Pos())
		m.budget.spend(len(linesOf(parent))-line, containerSteps)
	}
	return node
}

type linkParser interface {
	parser.InlineParser
	parser.CloseBlocker
}

// guardedLinks charges each closing bracket for a search of its block, and passes over blocks that can hold no link.
type guardedLinks struct {
	linkParser
	budget *budget
	// defined is true if the response may define link references, so that any bracket may be a link.
	defined bool
	// block is the last block that was looked at, and inline says whether it holds a "](".
	block  ast.Node
	inline bool
}

func (g *guardedLinks) Parse(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	source := block.Source()[linesOf(parent)[0].Start:blockEnd(parent)]
	if g.block != parent {
		g.block, g.inline = parent, bytes.Contains(source, []byte("]("))
		if lines := len(linesOf(parent)); g.defined || g.inline {
			g.budget.spend(lines, lines/2) // each line of a label or title is looked up from the block's end
		}
	}
	if !g.defined && !g.inline {
		return nil
	}
	if block.Peek() == ']' && pc.IsInLinkLabel() {
		g.budget.search(len(source))
	}
	node := inlineParser{parse: g.linkParser.Parse, budget: g.budget}.Parse(parent, block, pc)
	if link, ok := node.(*ast.Link); ok {
		g.budget.spend(1, len(link.Destination.Bytes(block.Source()))) // a reference repeats its address in the HTML
	}
	return node
}

// Transform reads link reference definitions, each of which copies the lines of its paragraph.
func (g *guardedLinks) Transform(node *ast.Paragraph, reader text.Reader, pc parser.Context) {
	lines := node.Source()
	if len(lines) == 0 {
		return
	}
	line := lines[0].Bytes(reader.Source())
	if !bytes.HasPrefix(line, []byte("[")) || !bytes.Contains(line, []byte("]:")) || footnoteLabel(line) != nil {
		return
	}
	g.budget.spend(len(lines), len(lines))
	g.defined = true
	parser.LinkReferenceParagraphTransformer.Transform(node, reader, pc)
}

// tableGuard charges for a table's cells before they are made: short rows are padded to the full width.
type tableGuard struct{ budget *budget }

func (g tableGuard) Transform(node *ast.Paragraph, reader text.Reader, _ parser.Context) {
	lines := node.Source()
	if len(lines) < 2 {
		return
	}
	widest, ruled := 0, false
	for i, segment := range lines {
		line := segment.Bytes(reader.Source())
		pipes, isRule := bytes.Count(line, []byte("|")), len(bytes.TrimLeft(line, "|-: \t\n")) == 0
		widest, ruled = max(widest, pipes), ruled || isRule && pipes > 0
		if isRule && pipes == 0 {
			lines[i].Padding = 4 // goldmark would take a lone dash for a table's rule, unless it is indented as code is.
		}
	}
	if ruled {
		g.budget.spend(len(lines), widest*nodeSteps)
	}
}

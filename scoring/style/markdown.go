package style

import (
	"fmt"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"
)

// markdown is the one parser of responses, for counting and for display. It serves one goroutine.
//
// It reads CommonMark with tables, task lists, strikethrough, footnotes, formulas and bare addresses.
// Of HTML it reads only <br>, and the rest stays text.
type markdown struct {
	parser    parser.Parser
	budget    budget
	links     guardedLinks
	footnotes footnoteLabels
	// source is the text that the last tree points into.
	source []byte
}

func newMarkdown() *markdown {
	m := &markdown{footnotes: footnoteLabels{}}
	m.links = guardedLinks{linkParser: parser.NewLinkParser().(linkParser), budget: &m.budget}
	budget := &m.budget
	m.parser = parser.New(
		parser.WithDefaultParsers(false),
		parser.WithExtensions(extension.NewTableParser(), extension.NewTaskListItemParser()),
		parser.WithBlockParsers(inOrder[parser.BlockParser](
			parser.NewSetextHeadingParser(),
			parser.NewThematicBreakParser(),
			guardedContainer{parser.NewListParser(), budget},
			guardedContainer{parser.NewListItemParser(), budget},
			parser.NewCodeBlockParser(),
			parser.NewATXHeadingParser(),
			parser.NewFencedCodeBlockParser(),
			guardedContainer{parser.NewBlockquoteParser(), budget},
			&formulaBlockParser{budget: budget},
			footnoteBlockParser{parser.NewParagraphParser(), m.footnotes},
			parser.NewParagraphParser(),
		)...),
		parser.WithInlineParsers(inOrder[parser.InlineParser](
			inlineParser{"`", m.parseCodeSpan, budget},
			inlineParser{`$\`, parseFormula, budget},
			inlineParser{"[", m.footnotes.parseMarker, budget},
			inlineParser{"<", parseLineBreak, budget},
			inlineParser{":.@", parseAddress, budget},
			inlineParser{"*_~", emphasisParser{budget}.parse, budget},
			&m.links,
		)...),
		parser.WithParagraphTransformers(inOrder[parser.ParagraphTransformer](&m.links, tableGuard{budget})...),
	)
	return m
}

// inOrder puts parsers after goldmark's for tasks, whose priority is 0, and before that for tables, whose priority is 200.
func inOrder[T any](parsers ...T) []util.PrioritizedValue[T] {
	ordered := make([]util.PrioritizedValue[T], len(parsers))
	for i, p := range parsers {
		ordered[i] = util.Prioritized(p, 1+i)
	}
	return ordered
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// parse returns the tree of an answer, or an error if it has to be read as plain text. Either way it sets m.source.
func (m *markdown) parse(answer string) (root ast.Node, err error) {
	if strings.Contains(answer, "\r") {
		answer = lineEnds.Replace(answer)
	}
	if len(answer) > maxBytes || strings.Count(answer, "\n") >= maxLines {
		m.source = append(m.source[:0], answer...)
		return nil, errPastLimit
	}
	m.source = appendCommonMark(m.source[:0], answer)
	m.budget = budget(baseSteps + stepsPerByte*len(answer))
	m.links.defined, m.links.block = false, nil
	clear(m.footnotes)

	// goldmark cannot be told to stop, so the guard unwinds it. A fault in the parser also costs only this response its markup.
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case error:
			err = cause
		default:
			err = fmt.Errorf("parsing Markdown: %v", cause)
		}
	}()
	return m.parser.Parse(m.source), nil
}

func linesOf(block ast.Node) []text.Segment { return block.(ast.BlockNode).Source() }

// blockEnd returns the offset in the source at which a block's text ends.
func blockEnd(block ast.Node) int {
	lines := linesOf(block)
	return lines[len(lines)-1].Stop
}

// take moves past the next bytes of a line, and gives them as a node's value.
func take(block text.Reader, length int) text.SingleLineValue {
	_, segment := block.PeekLine()
	block.Advance(length)
	return text.NewSingleLineValueFromSegment(segment.WithStop(segment.Start+length), block.Decoder())
}

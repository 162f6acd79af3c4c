package style

import (
	"bytes"
	"regexp"
	"unicode/utf8"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"
)

// Formulas become code nodes that keep their delimiters: both are left out of the prose, and shown as their source.

var (
	environment = regexp.MustCompile(`^\\begin(\{(?:equation|align|aligned|alignat|gather|gathered|multline|eqnarray|split|cases|array|displaymath|math|[pbBvV]?matrix)\*?\})`)
	// bracketed is what escaped brackets hold, as in \[1\] or \[citation needed\].
	bracketed = regexp.MustCompile(`^(?:\d|[\pL\d][\pL\d ,.'-]*[\pL\d.])$`)
)

// formulaDelimiters returns the delimiter that a text begins with and the one that closes it, or nil.
func formulaDelimiters(source []byte) (opener, closer []byte) {
	switch {
	case len(source) < 2:
	case source[0] == '$':
		if length := runLength(source); length <= 2 {
			return source[:length], source[:length]
		}
	case source[0] != '\\':
	case source[1] == '(':
		return source[:2], []byte(`\)`)
	case source[1] == '[':
		return source[:2], []byte(`\]`)
	case source[1] == 'b':
		if match := environment.FindSubmatch(source); match != nil {
			return match[0], append([]byte(`\end`), match[1]...)
		}
	}
	return nil, nil
}

// formulaLength returns the length of the formula that a text begins with, or 0.
// No search passes the next opener of the same kind, so all searches together take linear time.
func formulaLength(source, opener, closer []byte) int {
	rest := source[len(opener):]
	if next := indexUnescaped(rest, opener); next >= 0 {
		rest = rest[:next+len(opener)]
	}
	end := indexUnescaped(rest, closer)
	if end < 0 {
		return 0
	}
	body, length := rest[:end], len(opener)+end+len(closer)
	switch {
	case opener[0] == '$' && !isDollarFormula(body, source[length:], len(opener) == 2),
		string(opener) == `\[` && bracketed.Match(body),
		bytes.Contains(body, []byte("```")):
		return 0
	}
	return length
}

func indexUnescaped(source, delimiter []byte) int {
	for at := 0; ; at++ {
		next := bytes.Index(source[at:], delimiter)
		if next < 0 {
			return -1
		}
		at += next
		if backslashes := at - len(bytes.TrimRight(source[:at], `\`)); backslashes%2 == 0 {
			return at
		}
	}
}

// isDollarFormula tells a formula from the text between two prices or two shell variables.
func isDollarFormula(body, after []byte, display bool) bool {
	trimmed := bytes.TrimSpace(body)
	if len(trimmed) == 0 || bytes.ContainsAny(trimmed[:1], "),/") || bytes.IndexByte(body, '`') >= 0 {
		return false
	}
	signs := bytes.ContainsAny(body, `\^_={<>+`)
	if !signs && readsAsWords(trimmed) {
		return false
	}
	if display {
		return !bytes.HasPrefix(after, []byte("$"))
	}
	last := body[len(body)-1]
	wrapped := bytes.IndexByte(body, '\n') >= 0 && bytes.IndexByte(body, '\\') < 0
	if wrapped || util.IsSpace(body[0]) != util.IsSpace(last) {
		return false
	}
	if len(after) > 0 && (util.IsAlphaNumeric(after[0]) || after[0] == '{') { // $n$th, but not $5-$10 or $HOME/$USER
		return 'a' <= after[0] && after[0] <= 'z' && (util.IsAlphaNumeric(last) || last == '}' || last == ')')
	}
	// "$ 5 - $ 10" is two prices.
	return signs || !util.IsSpace(last) || !util.IsNumeric(trimmed[0]) || len(after) < 2 || !util.IsNumeric(after[1])
}

// readsAsWords says whether a text has Chinese, Japanese or Korean in it, or both a space and a word of three letters.
// The name of a function, as in log(n), is no word.
func readsAsWords(body []byte) bool {
	letters, spaced := 0, bytes.ContainsAny(body, " \n")
	for at := 0; at < len(body); {
		r, size := utf8.DecodeRune(body[at:])
		at += size
		switch kindOf(r) {
		case syllable:
			return true
		case letter:
			letters++
		default:
			letters = 0
		}
		if letters >= 3 && spaced && (at == len(body) || body[at] != '(' && !util.IsAlphaNumeric(body[at])) {
			return true
		}
	}
	return false
}

// parseFormula reads a formula within a block.
func parseFormula(parent ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, segment := block.PeekLine()
	if line[0] == '$' {
		if length := runLength(line); length > 2 {
			return ast.NewText(take(block, length))
		}
	}
	source, length := block.Source()[segment.Start:blockEnd(parent)], boxedLength(line)
	opener, closer := formulaDelimiters(line)
	if opener != nil {
		length = formulaLength(source, opener, closer)
	}
	if length == 0 || len(opener) == 1 && isCurrencySign(block.PrecedingCharacter(), source[:length]) {
		return nil
	}
	var lines text.ValueBuilder
	end := segment.Start + length
	for segment.Stop < end {
		lines.AddSegment(segment)
		block.AdvanceLine()
		_, segment = block.PeekLine()
	}
	lines.AddSegment(segment.WithStop(end))
	block.Advance(end - segment.Start)
	return ast.NewCodeSpan(lines.Build())
}

// boxedLength returns the length of the \boxed{…} that a line begins with, or 0. Models write it without delimiters.
func boxedLength(line []byte) int {
	boxed := []byte(`\boxed{`)
	if !bytes.HasPrefix(line, boxed) {
		return 0
	}
	for at, depth := len(boxed), 1; at < len(line) && !bytes.HasPrefix(line[at:], boxed); at++ {
		switch line[at] {
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return at + 1
			}
		}
	}
	return 0
}

// isCurrencySign says whether a dollar sign belongs to what stands before it, as in US$, 5$ or $$, and not to H$_2$O.
func isCurrencySign(before rune, formula []byte) bool {
	k := kindOf(before)
	return (before == '$' || k == digit || k == capital) && !bytes.ContainsAny(formula, `\^_`)
}

// formulaBlockParser reads a displayed formula of several lines, which might otherwise pass for lists and headings.
type formulaBlockParser struct {
	budget *budget
	// end is the offset in the source at which the latest formula ends.
	end int
}

func (*formulaBlockParser) Trigger() []byte { return []byte(`$\`) }

func (p *formulaBlockParser) Open(_ ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	_, segment := reader.PeekLine()
	start := segment.Start + max(pc.BlockOffset()-segment.Padding, 0)
	opener, closer := formulaDelimiters(reader.Source()[start:segment.Stop])
	if len(opener) < 2 || opener[1] == '(' {
		return nil, parser.NoChildren
	}
	end := start + formulaLength(reader.Source()[start:], opener, closer)
	if end <= segment.Stop || p.closesInline(opener, reader.Source(), pc) {
		return nil, parser.NoChildren
	}
	p.end = end
	reader.AdvanceToEOL()
	return ast.NewCodeBlock(ast.CodeBlockKindFenced, text.NewLines([]text.Segment{text.NewSegment(start, segment.Stop)})), parser.NoChildren
}

// closesInline says whether a delimiter at the start of a line belongs to a formula that the paragraph above began.
func (p *formulaBlockParser) closesInline(opener, source []byte, pc parser.Context) bool {
	paragraph, ok := pc.LastOpenedBlock().Node.(*ast.Paragraph)
	if !ok || len(paragraph.Source()) == 0 {
		return false
	}
	above := source[paragraph.Source()[0].Start:blockEnd(paragraph)]
	p.budget.search(len(above))
	return bytes.Count(above, []byte("$$"))%2 == 1 ||
		opener[0] != '$' && bytes.Count(above, []byte(`\[`)) > bytes.Count(above, []byte(`\]`))
}

func (p *formulaBlockParser) Continue(node ast.Node, reader text.Reader, _ parser.Context) parser.State {
	_, segment := reader.PeekLine()
	if segment.Stop < p.end {
		node.(*ast.CodeBlock).Value.AppendSegment(segment)
		reader.AdvanceToEOL()
		return parser.Continue | parser.NoChildren
	}
	segment = segment.WithStop(max(p.end, segment.Start))
	node.(*ast.CodeBlock).Value.AppendSegment(segment)
	reader.Advance(segment.Len())
	return parser.Close
}

func (*formulaBlockParser) Close(ast.Node, text.Reader, parser.Context) {}
func (*formulaBlockParser) CanInterruptParagraph() bool                 { return true }
func (*formulaBlockParser) CanAcceptIndentedLine() bool                 { return false }

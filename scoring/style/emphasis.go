package style

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/v2/ast"
	east "github.com/yuin/goldmark/v2/extension/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"
)

// emphasisParser reads runs of *, _ and ~. It differs from CommonMark where that misreads what was meant:
// emphasis may end in punctuation next to Chinese, Japanese or Korean text, which has no space to put there;
// 2*3*4 is a product; and 5~10 is a range, since strikethrough takes two tildes.
type emphasisParser struct{ budget *budget }

func (p emphasisParser) parse(_ ast.Node, block text.Reader, pc parser.Context) ast.Node {
	line, _ := block.PeekLine()
	char, length := line[0], runLength(line)
	after := ' '
	if length < len(line) {
		after, _ = utf8.DecodeRune(line[length:])
	}
	opens, closes := flanking(char, length, block.PrecedingCharacter(), after)
	if !opens && !closes && length == 1 {
		return nil
	}
	if !opens && !closes {
		return ast.NewText(take(block, length))
	}
	var processor parser.DelimiterProcessor = p
	if char == '~' {
		processor = strikethrough{p}
	}
	delimiter := parser.NewDelimiter(opens, closes, length, char, processor)
	delimiter.Value = take(block, length)
	pc.PushDelimiter(delimiter)
	return delimiter
}

// flanking says whether a run of delimiters can open and can close a span.
func flanking(char byte, length int, before, after rune) (opens, closes bool) {
	product := length == 1 && kindOf(before) == digit && kindOf(after) == digit
	if product || char == '~' && length != 2 || after == emojiSelector || after == keycap {
		return false, false
	}
	spaceBefore, spaceAfter := unicode.IsSpace(before), unicode.IsSpace(after)
	markBefore, markAfter := isMark(before), isMark(after)
	unspaced := char != '_' && (isEastAsian(before) || isEastAsian(after))
	left := !spaceAfter && (!markAfter || spaceBefore || markBefore || unspaced)
	right := !spaceBefore && (!markBefore || spaceAfter || markAfter || unspaced)
	if char == '_' {
		return left && (!right || markBefore), right && (!left || markAfter)
	}
	return left, right
}

func isMark(r rune) bool {
	return !kindOf(r).inWord() && util.IsPunctRune(r)
}

func (emphasisParser) IsDelimiter(b byte) bool { return b == '*' || b == '_' || b == '~' }

// CanOpenCloser charges for the distance, since goldmark has walked back over every delimiter between the two.
func (p emphasisParser) CanOpenCloser(opener, closer *parser.Delimiter) bool {
	p.budget.search(closer.Pos() - opener.Pos())
	return opener.Char == closer.Char
}

func (emphasisParser) OnMatch(consumes int) ast.Node {
	if consumes == 2 {
		return ast.NewStrong()
	}
	return ast.NewEmphasis()
}

type strikethrough struct{ emphasisParser }

func (strikethrough) OnMatch(int) ast.Node { return east.NewStrikethrough() }

// runLength counts how often a text's first byte stands in a row.
func runLength(line []byte) int {
	return len(line) - len(bytes.TrimLeft(line, string(line[:1])))
}

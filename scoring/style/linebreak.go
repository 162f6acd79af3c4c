package style

import (
	"regexp"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
)

// lineBreak is <br>, the one HTML tag that is read. A table's cell has no other way to break a line.
type lineBreak struct{ ast.Text }

var breakTag = regexp.MustCompile(`^(?i:<br ?/?>|</br>)`)

func parseLineBreak(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, _ := block.PeekLine()
	tag := breakTag.Find(line[:min(len(line), len("<br />"))])
	if tag == nil {
		return nil
	}
	block.Advance(len(tag))
	return &lineBreak{}
}

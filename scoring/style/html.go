package style

import (
	"bytes"
	"fmt"
	"strings"
	"sync"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	east "github.com/yuin/goldmark/v2/extension/ast"
	"github.com/yuin/goldmark/v2/renderer/html"
	"github.com/yuin/goldmark/v2/util"
)

var parsers = sync.Pool{New: func() any { return newMarkdown() }}

// HTML renders the [Answer] of an untrusted response as it is read for counting. It is safe for concurrent use.
//
// The result can stand inside any block of a page. It makes no request and holds no script, style, id, heading or form
// control: raw HTML is shown as text, an image as its alt text and a formula as its source, and only http, https and
// mailto addresses are links. It uses the classes heading, scroll, plain, align-center and align-right.
func HTML(response string) string {
	m := parsers.Get().(*markdown)
	defer parsers.Put(m)
	root, err := m.parse(Answer(response))
	r := renderer{source: m.source}
	if bytes.ContainsFunc(m.source, isRightToLeft) {
		r.direction = Direction(string(m.source))
	}
	if err != nil {
		r.WriteString(`<pre class="plain" tabindex="0"` + r.dir(ast.NewDocument()) + ">")
		r.text(m.source)
		r.WriteString("</pre>\n")
	} else {
		r.children(root)
	}
	return strings.ToValidUTF8(r.String(), "\ufffd")
}

// renderer writes only the tags that are spelled out in this file. A node that it does not know gives just its content.
type renderer struct {
	strings.Builder
	source []byte
	inLink bool
	// direction is that of the whole response. It is empty if no letter runs right to left, and then no block needs one.
	direction string
}

func (r *renderer) text(text []byte) {
	r.Write(util.EscapeHTML(bytes.ReplaceAll(text, []byte{0}, []byte("\ufffd"))))
}

var checkboxes = map[extension.TaskStatus]string{extension.TaskStatusActive: "☐ ", extension.TaskStatusCompleted: "☑\ufe0e "}

func (r *renderer) children(parent ast.Node) {
	if status, isTask := extension.TaskStatusOf(parent.Parent()); isTask && parent.PreviousSibling() == nil {
		r.WriteString(checkboxes[status])
	}
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		r.node(node)
	}
}

func (r *renderer) wrap(before string, node ast.Node, after string) {
	r.WriteString(before)
	r.children(node)
	r.WriteString(after)
}

func (r *renderer) node(node ast.Node) {
	switch node := node.(type) {
	case *ast.Paragraph:
		if html.IsInTightBlock(node) {
			r.children(node)
		} else {
			r.wrap("<p"+r.dir(node)+">", node, "</p>\n")
		}
	case *ast.Heading:
		r.wrap(`<p class="heading"`+r.dir(node)+">", node, "</p>\n")
	case *ast.Blockquote:
		r.wrap("<blockquote"+r.dir(node)+">\n", node, "</blockquote>\n")
	case *ast.List:
		r.list(node)
	case *ast.ListItem:
		r.wrap("<li>", node, "</li>\n")
	case *ast.ThematicBreak:
		r.WriteString("<hr>\n")
	case *ast.CodeBlock:
		r.WriteString(`<pre tabindex="0"><code>`)
		r.text(node.Value.Bytes(r.source))
		r.WriteString("</code></pre>\n")
	case *east.Table:
		r.wrap(`<div class="scroll" tabindex="0"`+r.dir(node)+"><table>\n", node, "</tbody></table></div>\n")
	case *east.TableHeader:
		r.wrap("<thead><tr>", node, "</tr></thead>\n<tbody>")
	case *east.TableRow:
		r.wrap("<tr>", node, "</tr>\n")
	case *east.TableCell:
		r.cell(node)
	default:
		r.inline(node)
	}
}

func (r *renderer) list(node *ast.List) {
	switch {
	case !node.IsOrdered():
		r.wrap("<ul"+r.dir(node)+">\n", node, "</ul>\n")
	case node.Start == 1:
		r.wrap("<ol"+r.dir(node)+">\n", node, "</ol>\n")
	default:
		r.wrap(fmt.Sprintf("<ol start=\"%d\"%s>\n", node.Start, r.dir(node)), node, "</ol>\n")
	}
}

func (r *renderer) cell(node *east.TableCell) {
	tag, class := "td", ""
	// An empty header, as in a table's corner, heads nothing.
	if node.Parent().Kind() == east.KindTableHeader && node.HasChildren() {
		tag = "th"
	}
	if node.Alignment == east.AlignCenter || node.Alignment == east.AlignRight {
		class = ` class="align-` + node.Alignment.String() + `"`
	}
	r.wrap("<"+tag+class+">", node, "</"+tag+">")
}

func (r *renderer) inline(node ast.Node) {
	switch node := node.(type) {
	case *ast.Text:
		r.text([]byte(node.Value.Value(r.source)))
		// Models write for chat windows, which break the line at every newline.
		if node.HardLineBreak() || node.SoftLineBreak() {
			r.WriteString("<br>\n")
		}
	case *ast.CodeSpan:
		r.WriteString("<code>")
		r.text([]byte(node.Value.Value(r.source)))
		r.WriteString("</code>")
	case *ast.Emphasis:
		r.wrap("<em>", node, "</em>")
	case *ast.Strong:
		r.wrap("<strong>", node, "</strong>")
	case *east.Strikethrough:
		r.wrap("<del>", node, "</del>")
	case *ast.Link:
		r.link(node.Destination.Value(r.source), func() { r.children(node) })
	case *address:
		r.link(node.scheme+string(node.written), func() { r.text(node.written) })
	case *lineBreak:
		r.WriteString("<br>")
	case *footnote:
		r.WriteString("<sup>")
		r.text(node.label)
		r.WriteString("</sup>")
	default:
		r.children(node)
	}
}

// link writes content, as a link if the address is of a safe kind and no link is open.
func (r *renderer) link(url string, content func()) {
	safe := hasPrefixFold(url, "https://") || hasPrefixFold(url, "http://") || hasPrefixFold(url, "mailto:")
	if !safe || r.inLink {
		content()
		return
	}
	href := string(util.URLEscape([]byte(url))) // It leaves no quotation mark, angle bracket or bare ampersand.
	r.WriteString(`<a href="` + href + `" rel="nofollow noopener ugc">`)
	start := r.Len()
	r.inLink = true
	content()
	r.inLink = false
	if r.Len() == start { // a link needs a name
		r.WriteString(href)
	}
	r.WriteString("</a>")
}

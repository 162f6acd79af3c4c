package site

import (
	"bytes"
	"fmt"
	"html/template"
	"net/url"
	"path"
	"strings"
	texttemplate "text/template"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/renderer/html"
	"github.com/yuin/goldmark/v2/text"
	htmlparser "golang.org/x/net/html"

	"github.com/pbench-site/pbench-site/generator/diag"
	"github.com/pbench-site/pbench-site/generator/glossary"
	"github.com/pbench-site/pbench-site/generator/locale"
)

// markdown is for the maintainer's own documents, so it lets HTML through. Responses never come here.
func (d *document) markdown() (parser.Parser, html.Renderer) {
	reading := []parser.Option{parser.WithExtensions(extension.NewGFMParser(), extension.NewFootnoteParser()), parser.WithAutoHeadingID(), parser.WithAttribute()}
	writing := []html.Option{html.WithExtensions(extension.NewGFMHTMLRenderer(), extension.NewFootnoteHTMLRenderer()), html.WithUnsafe()}
	if locale.Unspaced(d.language) {
		reading, writing = append(reading, parser.WithEscapedSpace()), append(writing, html.WithLineBreakStrategy(html.SimpleEastAsianLineBreakStrategy))
	}
	return parser.New(reading...), html.New(writing...)
}

const scrollingBox = `<div class="scroll" tabindex="0">`

// scrollingTables keeps a wide table from widening the page. One that is written in HTML may have attributes.
var scrollingTables = strings.NewReplacer(
	"<table>", scrollingBox+"<table>", "<table ", scrollingBox+"<table ", "<table\n", scrollingBox+"<table\n", "</table>", "</table></div>",
	"<pre>", `<pre tabindex="0">`,
)

// article is a document with its figures filled in.
type article struct {
	HTML     template.HTML
	Contents []heading
	// Language is set where it is not the page's.
	Language string
}

type heading struct {
	ID   string
	HTML template.HTML
}

// render runs the document as a template, then as Markdown. Charts and partials are HTML already,
// so comments stand in for them until the Markdown is rendered.
func (d *document) render(e *edition, set *templateSet) (article, error) {
	var blocks []string
	hold := func(block template.HTML, err error) (string, error) {
		mark := fmt.Sprintf("<!--block %d-->", len(blocks)/2)
		blocks = append(blocks, mark, string(block))
		return "\n" + mark + "\n", err
	}
	funcs := factFuncs(e)
	funcs["chart"] = func(id string) (string, error) { return hold(set.placeFigure(e.today, id)) }
	funcs["partial"] = func(name string) (string, error) { return hold(set.execute(name, e.today)) }
	parsed, err := texttemplate.New(d.file).Funcs(funcs).Parse(d.text)
	if err != nil {
		return article{}, err
	}
	var source, out bytes.Buffer
	if err := parsed.Execute(&source, factsOf(e)); err != nil {
		return article{}, err
	}
	reader, writer := d.markdown()
	tree := reader.Parse(source.Bytes())
	check := func(written, target string) {
		if name := localPath(target); name != "" && !e.site.holds(path.Join(e.words.Code, name)) {
			e.site.Log.Warn(diag.At(diag.Place{File: d.file}, "the link to %s leads nowhere", written))
		}
	}
	inMarkdown, inHTML := linksOf(tree, source.Bytes())
	for _, target := range inMarkdown {
		written := target.Value(source.Bytes())
		*target = text.NewSingleLineValue(pageOfLink(written), text.IdentityDecoder)
		check(written, pageOfLink(written))
	}
	for _, target := range inHTML {
		check(target, target)
	}
	if err := writer.Render(&out, source.Bytes(), tree); err != nil {
		return article{}, err
	}
	a := article{HTML: template.HTML(strings.NewReplacer(blocks...).Replace(scrollingTables.Replace(out.String())))}
	if d.language != e.words.Code {
		a.Language = d.language
	}
	a.Contents, err = contentsOf(writer, tree, source.Bytes())
	return a, err
}

// contentsOf lists the second-level headings.
func contentsOf(writer html.Renderer, tree ast.Node, source []byte) ([]heading, error) {
	var headings []heading
	for node := tree.FirstChild(); node != nil; node = node.NextSibling() {
		if h, ok := node.(*ast.Heading); ok && h.Level == 2 {
			var out bytes.Buffer
			for child := h.FirstChild(); child != nil; child = child.NextSibling() {
				if err := writer.Render(&out, source, child); err != nil {
					return nil, err
				}
			}
			id, _ := h.Attribute("id")
			headings = append(headings, heading{id.Value(source), template.HTML(out.String())})
		}
	}
	return headings, nil
}

// targets lists what the document's links and pictures point to, whether they are written in Markdown or in HTML.
func (d *document) targets() []string {
	reader, _ := d.markdown()
	source := []byte(d.text)
	inMarkdown, targets := linksOf(reader.Parse(source), source)
	for _, target := range inMarkdown {
		targets = append(targets, target.Value(source))
	}
	return targets
}

// linksOf finds the targets of links and pictures. Those in Markdown can be changed in place.
func linksOf(tree ast.Node, source []byte) (inMarkdown []*text.SingleLineValue, inHTML []string) {
	var markup []byte
	var visit func(ast.Node)
	visit = func(node ast.Node) {
		switch node := node.(type) {
		case *ast.Link:
			inMarkdown = append(inMarkdown, &node.Destination)
		case *ast.Image:
			inMarkdown = append(inMarkdown, &node.Destination)
		case *ast.RawHTML:
			markup = append(markup, node.Value.Bytes(source)...)
		case *ast.HTMLBlock:
			markup = append(markup, node.Value.Bytes(source)...)
		}
		for child := node.FirstChild(); child != nil; child = child.NextSibling() {
			visit(child)
		}
	}
	visit(tree)
	for tags := htmlparser.NewTokenizer(bytes.NewReader(markup)); tags.Next() != htmlparser.ErrorToken; {
		for _, attribute := range tags.Token().Attr {
			switch attribute.Key {
			case "src", "href", "poster":
				inHTML = append(inHTML, attribute.Val)
			case "srcset":
				for candidate := range strings.SplitSeq(attribute.Val, ",") {
					address, _, _ := strings.Cut(strings.TrimSpace(candidate), " ")
					inHTML = append(inHTML, address)
				}
			}
		}
	}
	return inMarkdown, inHTML
}

// localPath gives the file that a link names, from the language's folder, or "" for an anchor or an outside address.
func localPath(target string) string {
	link, err := url.Parse(target)
	if err != nil || link.Scheme != "" || link.Host != "" || link.Path == "" || path.IsAbs(link.Path) {
		return ""
	}
	return path.Clean(link.Path)
}

// pageOfLink turns a link to a neighbouring document, which works in an editor, into one to its page.
func pageOfLink(target string) string {
	link, err := url.Parse(target)
	if err != nil || link.Scheme != "" || link.Host != "" {
		return target
	}
	name, isDocument := strings.CutSuffix(path.Clean(link.Path), ".md")
	if !isDocument {
		return target
	}
	link.Path = glossary.PageName(name) + ".html"
	return link.String()
}

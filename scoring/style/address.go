package style

import (
	"bytes"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"
)

// address is a URL or an e-mail address that is written out.
type address struct {
	ast.Text
	written []byte
	// scheme is what a link to it needs in front, if anything.
	scheme string
}

// parseAddress finds addresses, bare or in angle brackets. It wakes at the "://", "www." or "@" and takes the start
// back from the text before, which is far cheaper than trying each word and also works where words have no spaces.
func parseAddress(parent ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, segment := block.PeekLine()
	previous, ok := parent.LastChild().(*ast.Text)
	if !ok || previous.Value.Index().Stop != segment.Start || len(line) < 3 || line[1] == ' ' {
		return nil
	}
	source := block.Source()
	before := previous.Value.Bytes(source)
	scheme, back, forward := findAddress(before, line)
	if back == 0 || forward == 0 {
		return nil
	}
	node := &address{written: source[segment.Start-back : segment.Start+forward], scheme: scheme}
	if bytes.HasSuffix(before[:len(before)-back], []byte("<")) && bytes.HasPrefix(line[forward:], []byte(">")) {
		back, forward = back+1, forward+1
	}
	previous.Value = previous.Value.WithStop(segment.Start - back)
	block.Advance(forward)
	return node
}

var mailDomain = regexp.MustCompile(`^@(?:[A-Za-z0-9-]+\.)+[A-Za-z]{2,}`)

// findAddress returns how far an address reaches back into before and forward into line. Either is 0 if there is none.
func findAddress(before, line []byte) (scheme string, back, forward int) {
	switch {
	case bytes.HasPrefix(line, []byte("://")):
		if back = tail(before, "+"); back > 0 {
			forward = urlLength(line, len("://"))
		}
	case line[0] == '.':
		if back = tail(before, ""); bytes.EqualFold(before[len(before)-back:], []byte("www")) {
			return "https://", back, urlLength(line, len("."))
		}
	case line[0] == '@':
		back, forward = tail(before, "._%+-"), len(mailDomain.Find(line))
		if bytes.HasSuffix(before[:len(before)-back], []byte("mailto:")) {
			return "", back + len("mailto:"), forward
		}
		return "mailto:", back, forward
	}
	return "", back, forward
}

// tail measures the run of ASCII letters, digits and the given marks that ends a text, up to the 64 bytes of a mailbox name.
func tail(before []byte, marks string) int {
	before = before[max(len(before)-64, 0):]
	return len(before) - len(bytes.TrimRightFunc(before, func(r rune) bool {
		return r < utf8.RuneSelf && util.IsAlphaNumeric(byte(r)) || strings.ContainsRune(marks, r)
	}))
}

// urlLength returns where the URL ends whose host begins at line[host], or 0 if it has none.
// Closing punctuation and brackets that it did not open belong to the sentence.
func urlLength(line []byte, host int) int {
	end, brackets, slashes, previous := 0, 0, 0, rune(0)
	for at := host; at < len(line); {
		r, size := utf8.DecodeRune(line[at:])
		switch r {
		case '(', '[':
			brackets++
		case ')', ']':
			brackets--
		case '/':
			slashes++
		}
		if brackets < 0 || !continuesURL(previous, r, slashes) {
			break
		}
		at, previous = at+size, r
		if !strings.ContainsRune(".,:;!?*_~'([", r) {
			end = at
		} else if end == 0 && r != '[' {
			break
		}
	}
	return end
}

func continuesURL(previous, r rune, slashes int) bool {
	switch k := kindOf(r); {
	case k == syllable:
		// Such text follows a URL with no space. It is part of one only as a whole name, as in /wiki/東京 or ?q=東京.
		return kindOf(previous) == syllable || previous == '=' || slashes > 1 && strings.ContainsRune("/#_-(", previous)
	case r >= utf8.RuneSelf:
		return k.inWord() || k == extender
	}
	return r > ' ' && !strings.ContainsRune("<>\"`|", r) && (r != '*' || previous != '*')
}

package style

import (
	"bytes"
	"html"
	"regexp"

	"github.com/yuin/goldmark/util"
)

var entity = regexp.MustCompile(`^&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,31});`)

// unescape resolves the backslash escapes and entities that goldmark leaves in the tree.
// It does both in one pass, so that neither is read into the result of the other.
func unescape(source []byte) []byte {
	if bytes.IndexByte(source, '\\') < 0 && bytes.IndexByte(source, '&') < 0 {
		return source
	}
	resolved := make([]byte, 0, len(source))
	for at := 0; at < len(source); at++ {
		switch source[at] {
		case '\\':
			if at+1 < len(source) && util.IsPunct(source[at+1]) {
				at++
			}
		case '&':
			if characters, length := readEntity(source[at:]); length > 0 {
				resolved = append(resolved, characters...)
				at += length - 1
				continue
			}
		}
		resolved = append(resolved, source[at])
	}
	return resolved
}

func readEntity(source []byte) (characters []byte, length int) {
	match := entity.Find(source[:min(len(source), 34)])
	if match == nil {
		return nil, 0
	}
	if match[1] == '#' {
		return []byte(html.UnescapeString(string(match))), len(match)
	}
	if named, ok := util.LookUpHTML5EntityByName(string(match[1 : len(match)-1])); ok {
		return named.Characters, len(match)
	}
	return nil, 0
}

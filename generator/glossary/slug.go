package glossary

import (
	"crypto/sha256"
	"encoding/base32"
	"fmt"
	"regexp"
	"strings"
	"unicode"
)

const longestSlug = 64

var (
	plainID  = regexp.MustCompile(`^[a-z0-9]+([._-][a-z0-9]+)*$`)
	reserved = regexp.MustCompile(`^(index$|all$|(con|prn|aux|nul|com\d|lpt\d)(\.|$))`)
	unsafe   = regexp.MustCompile(`[^a-z0-9]+`)
)

// Slug names an id's file. An id that is safe on every disk is its own slug. Any other gets "--" and a hash,
// which no plain id holds, so a slug is unique and never depends on what other ids exist.
func Slug(id string) string {
	if len(id) <= longestSlug && plainID.MatchString(id) && !reserved.MatchString(id) {
		return id
	}
	readable := unsafe.ReplaceAllString(strings.ToLower(id), "-")
	readable = strings.Trim(readable[:min(len(readable), longestSlug-10)], "-")
	if readable == "" {
		readable = "x"
	}
	sum := sha256.Sum256([]byte(id))
	return readable + "--" + strings.ToLower(base32.StdEncoding.EncodeToString(sum[:5]))
}

// Visible spells out the characters that would hide in a name, or reorder the text around it.
func Visible(name string) string {
	var out strings.Builder
	for _, r := range name {
		if unicode.IsControl(r) || r >= '\u202a' && r <= '\u202e' || r >= '\u2066' && r <= '\u2069' {
			fmt.Fprintf(&out, "[U+%04X]", r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// PageName names the page of a document, as its author would expect: "About us" is about-us.
func PageName(name string) string {
	if name = strings.Join(strings.Fields(strings.ToLower(name)), "-"); name == "index" {
		return name
	}
	return Slug(name)
}

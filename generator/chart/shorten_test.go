package chart

import (
	"encoding/json"
	"os"
	"slices"
	"testing"
	"unicode/utf8"
)

// The browser's code is held to the same fixtures by browser/test/shorten.test.js.
func TestShortenedNamesStayApart(t *testing.T) {
	var cases []struct {
		About       string
		Room        int
		Names, Want []string
	}
	data, err := os.ReadFile("../site/browser/testdata/names.json")
	if err == nil {
		err = json.Unmarshal(data, &cases)
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		got := shortenNames(c.Names, func(text string) bool { return utf8.RuneCountInString(text) <= c.Room })
		if !slices.Equal(got, c.Want) {
			t.Errorf("%s: got %q, want %q", c.About, got, c.Want)
		}
	}
}

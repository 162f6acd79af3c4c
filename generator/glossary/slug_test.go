package glossary

import (
	"regexp"
	"strings"
	"testing"
)

func TestPlainIDsAreTheirOwnSlugs(t *testing.T) {
	for _, id := range []string{"gpt-4.1", "bottom_line_summary", "console", "7b"} {
		if got := Slug(id); got != id {
			t.Errorf("Slug(%q) = %q", id, got)
		}
	}
}

func TestSlugsAreSafeAndNeverShared(t *testing.T) {
	safe := regexp.MustCompile(`^[a-z0-9][a-z0-9._-]{0,62}[a-z0-9]$`)
	seen := map[string]string{"index": "the list page", "all": "the whole selection", "con": "Windows", "nul.txt": "Windows"}
	for _, id := range []string{
		"gpt-4", "GPT-4", "gpt 4", "GPT 4", "gpt/4", "gpt--4", "gpt-4.", "../x", "..", "CON", "con", "nul.txt", "index", "all", "=1+1",
		"模型", "مدل", "a\u202eb", "</script>", Slug("GPT 4"), strings.Repeat("x", 300), strings.Repeat("x", 301),
	} {
		slug := Slug(id)
		if !safe.MatchString(slug) {
			t.Errorf("Slug(%q) = %q, which is not safe", id, slug)
		}
		if other, taken := seen[slug]; taken {
			t.Errorf("%q shares %q with %s", id, slug, other)
		}
		seen[slug] = id
	}
}

func TestVisibleSpellsOutOverridesOnly(t *testing.T) {
	if got, want := Visible("a\u202eb\n می\u200cرود"), "a[U+202E]b[U+000A] می\u200cرود"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

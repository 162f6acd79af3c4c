package locale

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"strings"

	"github.com/BurntSushi/toml"
	"golang.org/x/text/language"
	"golang.org/x/text/language/display"

	"github.com/pbench-site/pbench-site/generator/config"
)

// Draft returns a new language's message file and its path: the English text, with the site's traits and indices, ready to be translated.
func Draft(site *config.Site, tag language.Tag) (path string, text []byte, err error) {
	english, err := fs.ReadFile(site.Layers[0], fileOf(English))
	if err != nil {
		return "", nil, err
	}
	code, direction := tag.String(), "ltr"
	name := cmp.Or(display.Self.Name(tag), code)
	if writtenIn(code, "Arab", "Hebr", "Thaa", "Syrc", "Nkoo", "Adlm") {
		direction = "rtl"
	}
	out := bytes.NewBufferString(strings.NewReplacer(
		`name = "English"`, fmt.Sprintf("name = %q", name), `tag = "en"`, fmt.Sprintf("tag = %q", code),
		`direction = "ltr"`, fmt.Sprintf("direction = %q", direction),
	).Replace(string(english)))
	add := func(table, id string, original, translated config.Wording) {
		if header := fmt.Sprintf("\n[%s]\n", toml.Key{table, id}); err == nil && !bytes.Contains(english, []byte(header)) {
			out.WriteString(header)
			err = toml.NewEncoder(out).Encode(struct {
				Name       string `toml:"name"`
				Definition string `toml:"definition,omitempty"`
			}{cmp.Or(translated.Name, original.Name, id), cmp.Or(translated.Definition, original.Definition)})
		}
	}
	for _, index := range site.Indices {
		add("indices", index.ID, index.Wording, index.Translations[code])
	}
	for _, trait := range site.Traits {
		add("traits", trait.ID, trait.Wording, trait.Translations[code])
	}
	return fileOf(code), out.Bytes(), err
}

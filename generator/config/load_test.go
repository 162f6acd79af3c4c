package config_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"

	"github.com/pbench-site/pbench-site/generator/config"
)

type files = map[string]string

var builtin = fstest.MapFS{
	"config.toml":                 {Data: []byte("demo = true")},
	"content/en/index.md":         {Data: []byte("built in")},
	"content/en/method.md":        {Data: []byte("built in")},
	"data/traits.toml":            {Data: []byte("[[trait]]\nid = 'humorous'")},
	"data/questions/public.jsonl": {},
}

// load reads a site of those files from the working folder, so that places are relative.
func load(t *testing.T, site files) (*config.Site, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range site {
		if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return config.Load(".", builtin)
}

func mustLoad(t *testing.T, site files) *config.Site {
	t.Helper()
	loaded, err := load(t, site)
	if err != nil {
		t.Fatal(err)
	}
	return loaded
}

func TestAnEmptyFolderInheritsTraitsButNoSettings(t *testing.T) {
	site := mustLoad(t, nil)
	if !reflect.DeepEqual(site.Settings, config.Defaults()) || len(site.Traits) != 1 {
		t.Errorf("got %+v with traits %v", site.Settings, site.Traits)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const text = "title = \"Ünï 人\"\r\nbase_url = 'https://example.org/x'\r\ndate = 2026-03-31\r\nlanguages = ['EN', ' pt-BR']\r\n[bootstrap]\r\nresamples = 0\r\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	for _, saved := range []string{text, "\ufeff" + text, utf16} {
		site := mustLoad(t, files{"config.toml": saved})
		if site.Title != "Ünï 人" || site.BaseURL != "https://example.org/x/" || site.Date != "2026-03-31" || site.Bootstrap.Resamples != 0 ||
			!slices.Equal(site.Languages, []string{"en", "pt-BR"}) {
			t.Errorf("%q gave %+v", saved, site.Settings)
		}
	}
}

func TestFaultsNameTheirPlace(t *testing.T) {
	const models, traits = "data/models.toml", "data/traits.toml"
	for _, c := range []struct{ file, text, want string }{
		{"config.toml", "# a = b\ntitel = 'x'", "config.toml:2: unknown key \"titel\"\n  did you mean \"title\"?"},
		{"config.toml", "title = 'a'\nTitle = 'b'", "config.toml:2: unknown key \"Title\"\n  did you mean \"title\"?"},
		{"config.toml", "title = '''\n[x]\na = b'''\n[bootstrap]\nresample = 1", `config.toml:5: unknown key "bootstrap.resample"`},
		{"config.toml", "[bootstrap]\nanchor = 'a'", "anchor belongs at the top of the file"},
		{"config.toml", "seed = 1", "seed belongs under [bootstrap]"},
		{"config.toml", "samples = {questions_per_trait = 1}\nbootstrap.seed = -1", "config.toml:2: bootstrap.seed must be a whole number, 0 or more"},
		{"config.toml", "languages = 'en'", "config.toml:1: languages must be a list"},
		{"config.toml", "languages = ['../x']", `"../x" is not a language tag`},
		{"config.toml", "\nbase_url = 'example.org'", "config.toml:2: the base URL must be"},
		{"config.toml", "[bootstrap]\nunit = 'row'", "config.toml:2: unit must be"},
		{"config.toml", "[archives.winners]\nleft = 'a'\n'=' = 'draw'", `config.toml:3: the winner "=" must stand for`},
		{"config.toml", "title = “x”", "straight quotes"},
		{"config.toml", `private_dir = "C:\Users\me"`, "forward slashes"},
		{models, "[[model]]\nid = 'a'\nreleased = 'May'\n[[model]]\nid = 'b'\nreleased = 2026-01-01", `models.toml:3: model.released: "May" is not a date`},
		{models, "[[model]]\nid = 'a'\n[[model]]\nid = 'b'\nalias = []\n[[model]]\nid = 'c'", "models.toml:5: unknown key \"model.alias\"\n  did you mean \"aliases\"?"},
		{models, "[model]\nid = 'a'", "each headed [[model]]"},
		{models, "[[model]]\nid = 'a'\n[[model]]\nname = 'B'", "models.toml:3: this [[model]] has no id"},
		{models, "[[model]]\nid = 'a'\n[[model]]\nid = 'b'\naliases = [' a']", `models.toml:4: "a" already names the model at`},
		{traits, "[[trait]]\nid = 'a b'\n[[trait]]\nid = 'A-B'", `traits.toml:4: the trait "a_b" is defined twice`},
		{traits, "[[trait]]\nid = 'a'\n[trait.translations.zh]\nnam = ''\n[[trait]]\nid = 'b'\n[trait.translations.zh]\nname = ''", "traits.toml:4: unknown key"},
		{traits, "[[trait]]\nid = 'witty'\n[[index]]\nid = 'i'\ntraits = ['wity']", "traits.toml:5: the trait \"wity\" has no [[trait]] entry\n  did you mean \"witty\"?"},
	} {
		if _, err := load(t, files{c.file: c.text}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s\ngot  %v\nwant %s", c.text, err, c.want)
		}
	}
}

func TestThePrivateFolderHidesModels(t *testing.T) {
	site := files{
		"config.toml":       "private_dir = 'vault'",
		"data/models.toml":  "[[model]]\nid = 'open'",
		"vault/models.toml": "[[model]]\nid = ' secret '",
	}
	if models := mustLoad(t, site).Models; len(models) != 2 || models[0].Hidden || !models[1].Hidden || models[1].ID != "secret" {
		t.Errorf("got %+v", models)
	}
	site["vault/models.toml"] = "[[model]]\nid = 'open'"
	if _, err := load(t, site); err == nil || !strings.Contains(err.Error(), "hidden here, but public at") {
		t.Errorf("a model in both lists gave %v", err)
	}
}

func TestOwnFilesLieOverBuiltInOnes(t *testing.T) {
	site := mustLoad(t, files{"content/en/index.md": "own", "content/en/about.md": "own", "content/en/.#about.md": "", "data/private/x": ""})
	names, err := fs.Glob(site.Files, "content/*/*.md")
	if want := []string{"content/en/about.md", "content/en/index.md", "content/en/method.md"}; err != nil || !slices.Equal(names, want) {
		t.Errorf("got %v, %v", names, err)
	}
	for name, want := range (files{"content/en/index.md": "own", "content/en/method.md": "built in"}) {
		if got, err := fs.ReadFile(site.Files, name); err != nil || string(got) != want {
			t.Errorf("%s is %q, %v", name, got, err)
		}
	}
	for _, name := range []string{"data/private/x", "config.toml", "data/questions/public.jsonl"} {
		if _, err := fs.Stat(site.Files, name); err == nil {
			t.Errorf("the renderer can reach %s", name)
		}
	}
}

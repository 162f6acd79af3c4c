package starter

import (
	"errors"
	"io/fs"

	"golang.org/x/text/language"

	"github.com/pbench-site/pbench-site/generator/config"
	"github.com/pbench-site/pbench-site/generator/diag"
	"github.com/pbench-site/pbench-site/generator/locale"
	"github.com/pbench-site/pbench-site/generator/publish"
)

// AddLanguage writes the files that a translator needs, and returns their paths. It leaves those that exist alone.
func AddLanguage(site *config.Site, tag language.Tag) (written []string, err error) {
	path, messages, err := locale.Draft(site, tag)
	if err != nil {
		return nil, err
	}
	methodology, err := fs.ReadFile(site.Files, "content/"+locale.English+"/methodology.md")
	if err != nil {
		return nil, err
	}
	for _, file := range []struct {
		path string
		text []byte
	}{{path, messages}, {"content/" + tag.String() + "/methodology.md", methodology}} {
		if _, err := fs.Stat(site.Files, file.path); !errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err := publish.CreateFile(site.Path(file.path), file.text); err != nil {
			return written, err
		}
		written = append(written, site.Path(file.path))
	}
	if len(written) == 0 {
		return nil, diag.New("the site has the language %q already, so nothing was written", tag).
			Suggest("to change a message, set it in %s", path)
	}
	return written, nil
}

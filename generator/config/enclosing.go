package config

import (
	"os"
	"path/filepath"

	"github.com/pbench-site/pbench-site/generator/diag"
)

// Has reports whether the site has a file or folder of its own at a fixed path.
func (s *Site) Has(name string) bool {
	_, err := os.Stat(s.Path(name))
	return err == nil
}

// SuggestSource gives another hint for something that was not found, if the folder is not a site but lies inside one.
func (s *Site) SuggestSource(problem diag.Diagnostic) diag.Diagnostic {
	dir, err := filepath.Abs(s.Dir)
	if err != nil || s.Has(SettingsFile) {
		return problem
	}
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if outer := (Site{Dir: filepath.Dir(dir)}); outer.Has(SettingsFile) && outer.Has("data") {
			return problem.Suggest("the site folder seems to be %s: run the command there, or name it with --source", outer.Dir)
		}
	}
	return problem
}

package pipeline

import (
	"io/fs"
	"os"
	"slices"
	"sync"

	"github.com/pbench-site/pbench-site/generator/config"
)

// pageCheck returns the leak check for pages and reports. A code name may well be a word that the built-in templates,
// styles or scripts use, such as "canvas", and a question may quote a licence that they include. That gives nothing away, so long as none of the site's own files has it.
func (j *Job) pageCheck(outcome *Outcome) func(output string, data []byte) error {
	harmless := sync.OnceValue(func() map[string]bool { return j.builtinOnlyNames(outcome) })
	return func(output string, data []byte) error {
		for _, hit := range outcome.Secrets.Scan(data) {
			if !harmless()[hit.Name] {
				return leakError{hit, output}
			}
		}
		return nil
	}
}

// builtinOnlyNames finds the secrets that are in the built-in files, and in nothing else that pages are made from.
func (j *Job) builtinOnlyNames(outcome *Outcome) map[string]bool {
	names := map[string]bool{}
	mark := func(data []byte, harmless bool) {
		for _, hit := range outcome.Secrets.Scan(data) {
			names[hit.Name] = harmless
		}
	}
	for _, root := range config.Inherited {
		// A built-in file that cannot be read excuses nothing.
		_ = fs.WalkDir(j.options.Builtin, root, func(path string, _ fs.DirEntry, _ error) error {
			data, _ := fs.ReadFile(j.options.Builtin, path)
			mark(data, true)
			return nil
		})
	}
	site := j.Site
	numbers, err := outcome.JSON()
	if err != nil {
		return nil
	}
	mark(numbers, false)
	for _, text := range []string{site.Title, site.Author, site.License, site.BaseURL} {
		mark([]byte(text), false)
	}
	for _, file := range slices.Concat(j.pageFiles(), j.releaseFiles()) {
		data, _ := os.ReadFile(file) // What cannot be read is on no page.
		mark(data, false)
		mark([]byte(file), false)
	}
	return names
}

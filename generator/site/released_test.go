package site_test

import (
	"path"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/pbench-site/pbench-site/generator/site"
	"github.com/pbench-site/pbench-site/generator/site/sitetest"
)

// Users override a layout by editing a copy of it, so whatever a released layout reads must stay readable.
func TestCopiesOfTheFirstReleasesLayoutsStillRender(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds several whole sites")
	}
	t.Parallel()
	archive, err := txtar.ParseFile("testdata/first-release.txtar")
	sitetest.Check(t, err)
	files := sitetest.Files{"config.toml": `languages = ["en"]`}
	for _, file := range archive.Files {
		files[file.Name] = string(file.Data)
	}
	folder := sitetest.Folder(t, files)
	for name, built := range sites {
		t.Run(name, func(t *testing.T) {
			in := sitetest.Input(folder, built(t).Results)
			in.Releases = built(t).Releases
			sitetest.Render(t, in)
			sitetest.Report(t, in, site.ReportOptions{})
			sitetest.Report(t, in, site.ReportOptions{Models: []string{in.Results.Models[0].ID}})
		})
	}
}

// A user's copy hides every template that the built-in file has gained since, so no other file may call one of those.
func TestACopyOfOneReleasedPartialStillRenders(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds several whole sites")
	}
	t.Parallel()
	archive, err := txtar.ParseFile("testdata/first-release.txtar")
	sitetest.Check(t, err)
	for _, file := range archive.Files {
		if path.Dir(file.Name) != "layouts/partials" {
			continue
		}
		t.Run(path.Base(file.Name), func(t *testing.T) {
			in := sitetest.Small(t, sitetest.Files{"config.toml": `languages = ["en"]`, file.Name: string(file.Data)})
			sitetest.Render(t, in)
			sitetest.Report(t, in, site.ReportOptions{Models: []string{in.Results.Models[0].ID}})
		})
	}
}

package browsertest

import (
	"slices"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/pbench-site/pbench-site/generator/site/sitetest"
)

func TestACopyOfTheReleasedComparePageListsFeatures(t *testing.T) {
	t.Parallel()
	const layout = "layouts/pages/compare.html"
	released := txtar.Parse([]byte(sitetest.Read(t, "generator/site/testdata/first-release.txtar"))).Files
	copied := released[slices.IndexFunc(released, func(file txtar.File) bool { return file.Name == layout })]
	in := sitetest.Small(t, sitetest.Files{"config.toml": `languages = ["en"]`, layout: string(copied.Data)})
	b := newTab(t, onDisk(t, sitetest.Render(t, in)))
	b.open("en/compare.html")
	b.expect("[data-habits] thead th:first-child", "Average per response")
	b.expect("[data-habits] a[href*=feature-words]", "Words")
}

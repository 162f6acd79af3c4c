package cli

import (
	"runtime/debug"
	"strings"

	"golang.org/x/mod/module"
)

// unversioned is the version of a build that the toolchain did not stamp, as under go run.
const unversioned = "devel"

// version is the module's version as the Go toolchain stamped it: a tag, or one made from a commit.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version
	}
	return unversioned
}

// revision gives the tag or commit that git knows a version by, if there is one.
func revision(version string) string {
	if version == unversioned {
		return ""
	}
	if commit, err := module.PseudoVersionRev(version); err == nil {
		return commit
	}
	return strings.TrimSuffix(version, "+dirty")
}

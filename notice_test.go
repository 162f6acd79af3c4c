package main

import (
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestTheNoticeNamesEveryLinkedModuleAndNoOther(t *testing.T) {
	var linked []string
	for _, system := range []string{"linux", "darwin", "windows"} {
		list := exec.CommandContext(t.Context(), "go", "list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}}{{end}}{{end}}", ".")
		list.Env, list.Stderr = append(os.Environ(), "GOOS="+system, "CGO_ENABLED=0"), t.Output()
		modules, err := list.Output()
		if err != nil {
			t.Fatal(err)
		}
		linked = append(linked, strings.Fields(string(modules))...)
	}
	notice, err := os.ReadFile("NOTICE.md")
	if err != nil {
		t.Fatal(err)
	}
	var named []string
	for _, match := range regexp.MustCompile("`(\\w+\\.\\w+[\\w.]*/[^`]+)`").FindAllStringSubmatch(string(notice), -1) {
		if named = append(named, match[1]); !slices.Contains(linked, match[1]) {
			t.Errorf("NOTICE.md names %s, which is not linked", match[1])
		}
	}
	for _, module := range slices.Compact(slices.Sorted(slices.Values(linked))) {
		if !slices.Contains(named, module) {
			t.Errorf("NOTICE.md lacks %s", module)
		}
	}
}

package matchmaking_test

import (
	"go/build"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"
)

// drawnLayers returns the row of each package in the design's diagram of the matcher, from the top.
func drawnLayers(t *testing.T) map[string]int {
	t.Helper()
	design, err := os.ReadFile("../docs/design.md")
	check(t, err)
	_, diagram, _ := strings.Cut(string(design), "\ncycle  ")
	diagram, _, _ = strings.Cut("cycle  "+diagram, "```")
	// A package's name is a word that stands apart, between the edges and its description.
	gap, word := regexp.MustCompile(` {2,}`), regexp.MustCompile(`^[a-z]+$`)
	rows := map[string]int{}
	for row, line := range strings.Split(diagram, "\n") {
		for _, part := range gap.Split(line, -1) {
			if word.MatchString(part) {
				rows[part] = row
			}
		}
	}
	return rows
}

func TestTheMatchersImportsPointDown(t *testing.T) {
	rows := drawnLayers(t)
	if rows["condor"] == 0 || rows["model"] == 0 {
		t.Fatalf("the diagram has only the packages %v", rows)
	}
	for name, row := range rows {
		dir := path.Join("internal", name)
		if name == "model" {
			dir = name
		}
		pkg, err := build.ImportDir(dir, 0)
		check(t, err)
		for _, imported := range pkg.Imports {
			if below, isLayer := rows[path.Base(imported)]; isLayer && below <= row {
				t.Errorf("%s imports %s, which is not drawn below it", name, imported)
			}
		}
	}
}

// Package known has the names of HTCondor's own knobs and attributes.
//
// The lists are in the directory names, with the script that makes them.
package known

import (
	"embed"
	"regexp"
	"strings"
)

//go:embed names/*.txt
var lists embed.FS

// list returns the lines of one of the lists, less its comments.
func list(name string) []string {
	text, _ := lists.ReadFile("names/" + name + ".txt") // the tests read every list
	var lines []string
	for line := range strings.Lines(string(text)) {
		if !strings.HasPrefix(line, "#") {
			lines = append(lines, strings.TrimSpace(line))
		}
	}
	return lines
}

// AnyOf returns a regular expression that matches a whole name if any of the
// given patterns does. They are parted by white space.
func AnyOf(patterns string) *regexp.Regexp {
	return regexp.MustCompile("^(?:" + strings.Join(strings.Fields(patterns), "|") + ")$")
}

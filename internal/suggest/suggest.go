// Package suggest finds the existing name that a misspelt one was meant to be.
//
// Names ignore letter case, as attributes, knobs and functions do. A wrong
// guess misleads more than none, so only a close name is offered.
package suggest

import (
	"iter"
	"strings"
)

// longest is the length beyond which a name is not compared: nobody typed it.
const longest = 100

// Nearest returns the one of names that is closest to name, if any is close
// enough to have been meant. Of equally close names it returns the first in
// alphabetical order. It never returns name itself, in any letter case.
func Nearest(name string, names iter.Seq[string]) (nearest string, ok bool) {
	return Within(name, names, min(len(name)/4, 3))
}

// Within is Nearest for names at most the given number of edits away. An edit
// adds, drops or changes a letter, or swaps two neighbours. Underscores are
// free, so request_memory is no edits from RequestMemory.
func Within(name string, names iter.Seq[string], edits int) (nearest string, ok bool) {
	if len(name) > longest {
		return "", false
	}
	var wantBuffer, gotBuffer [longest]byte
	want := fold(wantBuffer[:0], name)
	for candidate := range names {
		if len(candidate) > longest || strings.EqualFold(candidate, name) {
			continue
		}
		d := distance(want, fold(gotBuffer[:0], candidate), edits)
		if d < edits || d == edits && (!ok || candidate < nearest) {
			nearest, edits, ok = candidate, d, true
		}
	}
	return nearest, ok
}

// fold appends name in lower case and without underscores.
func fold(to []byte, name string) []byte {
	for _, c := range []byte(name) {
		if 'A' <= c && c <= 'Z' {
			c += 'a' - 'A'
		}
		if c != '_' {
			to = append(to, c)
		}
	}
	return to
}

// distance counts the edits from a to b, or returns more than limit.
func distance(a, b []byte, limit int) int {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	gap := max(len(a)-len(b), len(b)-len(a))
	if len(a) == 0 || len(b) == 0 || gap > limit {
		return gap
	}
	if limit == 0 {
		return 1
	}
	rest := min(distance(a[1:], b[1:], limit-1), distance(a[1:], b, limit-1), distance(a, b[1:], limit-1))
	if len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0] {
		rest = min(rest, distance(a[2:], b[2:], limit-1))
	}
	return rest + 1
}

package suggest

import (
	"slices"
	"strings"
)

// Slip returns the one of names that name is a slip of the fingers for. It is
// stricter than [Nearest], for a name that may be right as it is: sites coin
// their own freely.
func Slip(name string, names []string) (meant string, ok bool) {
	const tiny, short, long = 3, 6, 12
	edits := 1
	if len(name) >= long {
		edits = 2
	}
	meant, ok = Within(name, slices.Values(names), edits)
	switch {
	case !ok, len(name) < tiny:
		return "", false
	case letters(name) == letters(meant) && strings.ContainsAny(name+meant, "0123456789"): // Slot1 and Slot2
		return "", false
	case len(name) < short && len(meant) <= len(name) && !isAnagram(name, meant): // Rack and Rank
		return "", false
	}
	return meant, true
}

// letters returns those of a name, in lower case.
func letters(name string) string {
	return strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' {
			return r
		}
		return -1
	}, strings.ToLower(name))
}

func isAnagram(a, b string) bool {
	sorted := func(name string) []byte { return slices.Sorted(slices.Values([]byte(letters(name)))) }
	return slices.Equal(sorted(a), sorted(b))
}

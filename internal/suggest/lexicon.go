package suggest

import "strings"

// A Lexicon is a set of names that ignore case. The zero Lexicon is empty.
type Lexicon struct {
	names map[string]bool // in lower case

	// byStart has the names that can be offered, by first letter in lower case.
	byStart map[byte][]string
}

// Add adds names, and offers them as corrections.
func (x *Lexicon) Add(names ...string) {
	for _, name := range names {
		if name == "" || x.Has(name) {
			continue
		}
		x.Accept(name)
		start := strings.ToLower(name)[0]
		x.byStart[start] = append(x.byStart[start], name)
	}
}

// Accept adds names that are right as they are, but never what a slip meant.
func (x *Lexicon) Accept(names ...string) {
	if x.names == nil {
		x.names, x.byStart = map[string]bool{}, map[byte][]string{}
	}
	for _, name := range names {
		x.names[strings.ToLower(name)] = true
	}
}

// Has reports whether a name is in the lexicon.
func (x *Lexicon) Has(name string) bool { return x.names[strings.ToLower(name)] }

// Like returns the corrections that start with the same letter as name, since a
// slip seldom changes that. The caller must not change them.
func (x *Lexicon) Like(name string) []string {
	if name == "" {
		return nil
	}
	return x.byStart[strings.ToLower(name)[0]]
}

// Package byteset holds sets of bytes, such as delimiters and character classes.
package byteset

// A Set is a set of bytes. The zero Set is empty.
type Set [4]uint64

// Of returns the set of the bytes in s.
func Of(s string) (set Set) {
	for i := range len(s) {
		set.Add(s[i])
	}
	return set
}

// Ranges returns the bytes within each pair of inclusive bounds: "azAZ" is the
// ASCII letters.
func Ranges(bounds string) (set Set) {
	for ; len(bounds) >= 2; bounds = bounds[2:] {
		for c := int(bounds[0]); c <= int(bounds[1]); c++ {
			set.Add(byte(c))
		}
	}
	return set
}

// Add puts c in the set.
func (s *Set) Add(c byte) { s[c>>6] |= 1 << (c & 63) }

// Has reports whether c is in the set.
func (s *Set) Has(c byte) bool { return s[c>>6]>>(c&63)&1 != 0 }

// Union returns the bytes that are in either set.
func (s Set) Union(t Set) Set { return Set{s[0] | t[0], s[1] | t[1], s[2] | t[2], s[3] | t[3]} }

// Complement returns the bytes that are not in the set.
func (s Set) Complement() Set { return Set{^s[0], ^s[1], ^s[2], ^s[3]} }

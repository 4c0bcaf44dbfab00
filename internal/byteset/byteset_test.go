package byteset

import (
	"strings"
	"testing"
)

func TestSetsHoldJustTheirBytes(t *testing.T) {
	const members = "\x00>?@A\xfe\xff" // some lie on each side of a word's edge
	set := Ranges(">A\xfe\xff").Union(Of("\x00"))
	rest := set.Complement()
	for c := range 256 {
		if want := strings.IndexByte(members, byte(c)) >= 0; set.Has(byte(c)) != want || rest.Has(byte(c)) == want {
			t.Errorf("byte %d: the set has it: %t; its complement: %t", c, set.Has(byte(c)), rest.Has(byte(c)))
		}
	}
}

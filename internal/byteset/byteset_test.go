package byteset

import "testing"

func TestRunsUndoRanges(t *testing.T) {
	for _, bounds := range []string{"", "aa", "\x00\xff", "\x00\x3e\x40\x80\xff\xff", "09AZaz"} {
		var got []byte
		for low, high := range Ranges(bounds).Runs {
			got = append(got, low, high)
		}
		if string(got) != bounds {
			t.Errorf("the runs of %q are %q", bounds, got)
		}
	}
}

func TestMembership(t *testing.T) {
	set := Of("a\xff").Union(Of("\x00"))
	rest := set.Complement()
	for c := range 256 {
		if want := c == 'a' || c == 0xff || c == 0; set.Has(byte(c)) != want || rest.Has(byte(c)) == want {
			t.Errorf("byte %d is misplaced", c)
		}
	}
}

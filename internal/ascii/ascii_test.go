package ascii

import "testing"

func TestOnlyASCIILettersAreFolded(t *testing.T) {
	if got := string(AppendLower(nil, "@AZ[_É\xff")); got != "@az[_É\xff" {
		t.Errorf("got %q", got)
	}
	if !EqualFold("Az_", "aZ_") || EqualFold("é", "É") || EqualFold("@", "`") || EqualFold("a", "ab") {
		t.Error("EqualFold is wrong")
	}
}

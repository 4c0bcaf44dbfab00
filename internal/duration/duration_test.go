package duration

import (
	"testing"
	"time"
)

func TestParse(t *testing.T) {
	const padded = "2H"
	for text, want := range map[string]time.Duration{
		"68s": 68 * time.Second, "68": 68 * time.Second, "0": 0, "1.5h": 90 * time.Minute, padded: 2 * time.Hour,
		"7d": 168 * time.Hour, "0.5d": 12 * time.Hour, "1d12h30m": 36*time.Hour + 30*time.Minute,
	} {
		if got, err := Parse(text); got != want || err != nil {
			t.Errorf("Parse(%q) = %v, %v; want %v", text, got, err, want)
		}
	}
	for _, text := range []string{
		"", "d", "-1h", "1d-1h", "1h1d", "1d1d", "1d5", "nan", "nand", "infd", "1e3d", "1 day", "3651d", "99999999999h",
	} {
		if got, err := Parse(text); err == nil {
			t.Errorf("Parse(%q) = %v; want an error", text, got)
		}
	}
}

func TestFormat(t *testing.T) {
	for seconds, want := range map[int64]string{
		0: "0s", 60: "1m", 68: "68s", 330: "5m30s", 3600: "1h", 3719: "1h1m", Day: "24h", 2*Day + 4*Hour + 59: "2d4h",
	} {
		if got := Format(seconds); got != want {
			t.Errorf("Format(%d) = %q; want %q", seconds, got, want)
		}
	}
}

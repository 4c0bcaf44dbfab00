package timetext

import (
	"testing"
	"time"
)

func TestAbs(t *testing.T) {
	for text, want := range map[string]string{
		"2024-02-29T12:34:56Z":     "2024-02-29T12:34:56-00:00",
		"2024-02-29 12:34:56-0830": "2024-02-29T12:34:56-08:30",
		"20240229123456+05:30":     "2024-02-29T12:34:56+05:30",
		"2024-02-30":               "2024-03-01T00:00:00+02:00",
		"2024-03":                  "2024-02-29T00:00:00+02:00",
		"2024-1-5":                 "",
		"2024-02-29 12:34:56.7":    "",
		"202":                      "",
	} {
		got := ""
		if unix, offset, ok := ParseAbs(text, time.FixedZone("", 7200)); ok {
			got = string(AppendAbs(nil, unix, offset))
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestRel(t *testing.T) {
	for text, want := range map[string]string{
		"1+02:03:04":    "1+02:03:04",
		"1d 2h 3m 4.5s": "1+02:03:4.5",
		"90":            "01:30",
		"1:00":          "01:00",
		" -1h ":         "-01:00:00",
		"":              "00",
		"1:2:3:4":       "",
		"1w":            "",
	} {
		got := ""
		if seconds, ok := ParseRel(text); ok {
			got = string(AppendRel(nil, seconds))
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

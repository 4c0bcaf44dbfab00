package startd_test

import (
	"testing"

	"github.com/classads-go/classads/matchmaking/startd"
)

func BenchmarkReconfigure(b *testing.B) {
	const before = "START = Cpus > 0\nCONSUMPTION_POLICY = True\n"
	slots, _, err := advertise(before, "cpus=8,memory=16G,count=10000")
	if err != nil {
		b.Fatal(err)
	}
	for _, c := range [][2]string{
		{"same", before},
		{"changed", "START = TotalSlots <= 7\nCONSUMPTION_POLICY = False"},
		{"by-size", "START = TotalSlots <= $(DETECTED_CPUS)"},
		{"by-host", `START = TARGET.Home == "$(HOSTNAME)"`},
	} {
		cfg := parseConfig(c[1])
		b.Run(c[0], func(b *testing.B) {
			for b.Loop() {
				if _, _, err := startd.Reconfigure(cfg, slots); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

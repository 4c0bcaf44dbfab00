package startd_test

import (
	"fmt"
	"testing"
	"testing/fstest"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/startd"
)

func FuzzAdvertise(f *testing.F) {
	f.Add("cpus=1, memory=2G, disk=1/8, GPUs=1:Capability>7", "RANK = $(HOSTNAME)",
		"cpus=8,memory=16G,gpus=2,gpu.Capability=8,count=2")
	f.Add("25% t=auto", "MACHINE_RESOURCE_T = a b\nCONSUMPTION_POLICY = true", `cpus=8,memory=1,+A={1,"x"},u=1.5`)
	f.Fuzz(func(t *testing.T, slotType, more, spec string) {
		m, err := startd.ParseMachine(spec)
		text := fmt.Sprintf("%s\nNUM_SLOTS_TYPE_1 = 2\nSLOT_TYPE_1 = %s", more, slotType)
		cfg, cfgErr := config.Parse("c", text, config.Options{FS: fstest.MapFS{}})
		if err != nil || cfgErr != nil {
			return
		}
		startd.Check(cfg)
		m.Count, m.Attrs = 1, nil
		slots, _, _ := startd.Advertise(cfg, m)
		var used, total float64
		for _, slot := range slots {
			if _, backfill := slot.Lookup("BackfillSlot"); !backfill {
				used, total = used+number(slot, "Memory"), number(slot, "TotalMemory")
			}
		}
		if used > total*1.000001 {
			t.Errorf("the slots have %g of %g MiB", used, total)
		}
	})
}

func number(ad *classad.Ad, name string) float64 {
	x, _ := ad.Lookup(name)
	v, _ := x.Value()
	n, _ := v.Number()
	return n
}

package startd_test

import (
	"fmt"
	"log"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/startd"
)

func ExampleAdvertise() {
	cfg, err := config.Parse("site.conf", `
use feature : StaticSlots(1, 2, cpus=1, memory=2G)
use feature : PartitionableSlot(2, auto)
`, config.Options{})
	if err != nil {
		log.Fatal(err)
	}
	slots, _, err := startd.Advertise(cfg, startd.Machine{Cpus: 8, Memory: 16384})
	if err != nil {
		log.Fatal(err)
	}
	for _, slot := range slots {
		name, _ := slot.Lookup("Name")
		cpus, _ := slot.Lookup("Cpus")
		memory, _ := slot.Lookup("Memory")
		fmt.Println(name, cpus, memory)
	}
	// Output:
	// "slot1@node1" 1 2048
	// "slot2@node1" 1 2048
	// "slot3@node1" 6 12288
}

func ExampleReconfigure() {
	cfg, err := config.Parse("site.conf", "START = TotalSlots <= $(DETECTED_CPUS)", config.Options{})
	if err != nil {
		log.Fatal(err)
	}
	dump := []*classad.Ad{classad.MustParse("[DetectedCpus = 8; Start = true]")}
	slots, warnings, err := startd.Reconfigure(cfg, dump)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(slots[0])
	fmt.Println(warnings[0])
	// Output:
	// [DetectedCpus = 8; Start = TotalSlots <= 8]
	// site.conf:1: START differs from 1 of 1 slot ads; the configuration wins
}

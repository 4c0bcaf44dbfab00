package config_test

import (
	"fmt"
	"log"

	"github.com/classads-go/classads/matchmaking/config"
)

func Example() {
	cfg, err := config.Parse("site.conf", `use feature : PartitionableSlot
START = $(START) && TotalSlots <= $(MaxJobs) + 1
MaxJobs = 6
`, config.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, name := range []string{"START", "SLOT_TYPE_1"} {
		knob, err := cfg.Lookup(name)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%v: %s\n", knob.Position, knob.Value)
	}
	// Output:
	// site.conf:2: True && TotalSlots <= 6 + 1
	// site.conf:1: 100%
}

func ExampleConfig_WithFacts() {
	cfg, err := config.Parse("site.conf", "MEMORY = $(DETECTED_MEMORY) - 1024", config.Options{})
	if err != nil {
		log.Fatal(err)
	}
	_, err = cfg.Number("MEMORY", 0)
	fmt.Println(err)
	fmt.Println(cfg.WithFacts(config.Facts{"DETECTED_MEMORY": "16384"}).Number("MEMORY", 0))
	// Output:
	// site.conf:1: MEMORY: needs $(DETECTED_MEMORY), which depends on the machine
	// 15360 <nil>
}

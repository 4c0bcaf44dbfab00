package startd_test

import (
	"encoding/json"
	"errors"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/release"
	"github.com/classads-go/classads/matchmaking/startd"
)

// A recorded slot may have been claimed or split, which changes these.
var (
	ofClaims = regexp.MustCompile(`^(Entered.*|Remote.*|Job.*|TotalJobRunTime|AccountingGroup|DiskUsage)$`)
	ofUse    = regexp.MustCompile(`^(State|Activity|CurrentRank|Child.*|Cpus|Memory|Disk|NumDynamicSlots|TotalSlots)$`)
)

func TestAdvertiseGivesRecordedSlots(t *testing.T) {
	var all map[string][]struct{ Machine, Config string }
	if err := json.Unmarshal(must(os.ReadFile("testdata/machines.json")), &all); err != nil || len(all) != 53 {
		t.Fatal(len(all), err)
	}
	for name, machines := range all {
		text, recorded := scenario(t, name)
		made := make(map[string]*classad.Ad)
		for _, m := range machines {
			const domains = "UID_DOMAIN = example\nFILESYSTEM_DOMAIN = example\n"
			recordedWith := config.Options{Release: must(release.Parse("23.9.6"))}
			cfg := must(config.Parse("site.conf", domains+text+m.Config, recordedWith))
			ads, faults, err := startd.Advertise(cfg, must(startd.ParseMachine(m.Machine)))
			if err != nil || len(faults) > 0 {
				t.Fatal(name, faults, err)
			}
			for _, ad := range ads {
				made[show([]*classad.Ad{ad}, "Name")] = ad
			}
		}
		for _, want := range recorded {
			if _, dynamic := want.Lookup("DynamicSlot"); dynamic {
				continue
			}
			slot := show([]*classad.Ad{want}, "Name")
			idle := regexp.MustCompile(`^"Unclaimed"; [0-]$`).MatchString(show([]*classad.Ad{want},
				"State NumDynamicSlots"))
			for attr, x := range want.All() {
				if ofClaims.MatchString(attr.String()) || !idle && ofUse.MatchString(attr.String()) {
					continue
				}
				if got, _ := made[slot].Get(attr); !got.Equal(x) {
					t.Errorf("%s %s: %v = %v, want %v", name, slot, attr, got, x)
				}
			}
			delete(made, slot)
		}
		if len(made) > 0 {
			t.Errorf("%s: %d slots too many", name, len(made))
		}
	}
}

func advertise(text string, specs ...string) ([]*classad.Ad, []*startd.Fault, error) {
	var machines []startd.Machine
	for _, spec := range specs {
		machines = append(machines, must(startd.ParseMachine(spec)))
	}
	return startd.Advertise(parseConfig(text), machines...)
}

func TestAdvertise(t *testing.T) {
	const sizes = "Cpus Memory Disk GPUs"
	for _, c := range []struct{ name, config, machine, attrs, want string }{
		{"defaults", "", "", "Name SlotType " + sizes, `"slot1@node1"; "Partitionable"; 8; 16384; 1000; 3`},
		{"equal slots", "NUM_SLOTS = 2", "", sizes, "4; 8192; 500; 2\n4; 8192; 500; 1"},
		{
			"static", "NUM_CPUS = 2\nuse feature:StaticSlots", "", "SlotType " + sizes,
			"\"Static\"; 1; 8192; 500; 2\n\"Static\"; 1; 8192; 500; 1",
		},
		{"sizes", "NUM_CPUS = $(DETECTED_CPUS) * 2\nRESERVED_MEMORY = 384\nDISK = 5", "", sizes, "16; 16000; 5; 3"},
		{
			"thirds", "SLOT_TYPE_1 = 1/3\nNUM_SLOTS_TYPE_1 = 3", "", sizes,
			strings.TrimSpace(strings.Repeat("2; 5461; 334; 1\n", 3)),
		},
		{
			"shares", "SLOT_TYPE_1 = c=2 ram=4G 25% gpus=0\nNUM_SLOTS_TYPE_1 = 1\n" +
				"SLOT_TYPE_2 = cpus = auto, swap=5%\nNUM_SLOTS_TYPE_2 = 1",
			"", sizes, "2; 4096; 250; 0\n6; 12288; 750; 3",
		},
		{
			"backfill", "use feature:PartitionableSlot(1),PartitionableSlot(2)\nSLOT_TYPE_2_BACKFILL = true", "",
			"Cpus BackfillSlot", "8; -\n8; true",
		},
		{
			"GPUs", "use feature:GPUs\nSLOT_TYPE_1 = cpus=1, GPUs=2 : Capability >= 8\nNUM_SLOTS_TYPE_1 = 1",
			",gpu.Capability=8.5",
			"AssignedGPUs GPUs_GPU_1 GPUs_Capability", `"GPU-0,GPU-1"; [Capability = 8.5; Id = "GPU-1"]; 8.5`,
		},
		{
			"custom", "MACHINE_RESOURCE_Tape = a b c\nOFFLINE_MACHINE_RESOURCE_Tape = b", ",tokens=5",
			"Tape AssignedTape tokens", `2; "a,c"; 5`,
		},
		{
			"attributes", "STARTD_ATTRS = A B\nA = 1\nB = 2", `,+B="x,y",+Arch="aarch64"`, "A B Arch",
			`1; "x,y"; "aarch64"`,
		},
		{
			"names", "", ",name=big.example,count=2", "Name UidDomain",
			"\"slot1@big1.example\"; \"big1.example\"\n\"slot1@big2.example\"; \"big2.example\"",
		},
		{"by host", "N_node2 = 4\nNUM_CPUS = $(N_$(HOSTNAME):1)", ",count=3", "Cpus", "1\n4\n1"},
	} {
		ads, faults, err := advertise(c.config, "cpus=8,memory=16G,disk=1000,gpus=3"+c.machine)
		if err != nil || len(faults) > 0 {
			t.Errorf("%s: %v, %v", c.name, faults, err)
		}
		if diff := cmp.Diff(c.want, show(ads, c.attrs)); diff != "" {
			t.Errorf("%s: %s", c.name, diff)
		}
	}
}

func TestFaults(t *testing.T) {
	const one = "\nNUM_SLOTS_TYPE_1 = 1"
	for _, c := range []struct {
		config       string
		kind         startd.FaultKind
		fatal, check bool // whether it stops a startd, and shows with no machine
		want         string
	}{
		{
			"SLOT_TYPE_1 = cpus=16 disk=50%\nSLOT_TYPE_1 = $(SLOT_TYPE_1), GPUs=100%" + one, startd.MissingComma, false,
			true, `:1: .*read as cpus=16%.*gets 2.56 cpus`,
		},
		{"SLOT_TYPE_1 = cpus=4 memory=2048, disk=1/2" + one, startd.MissingComma, false, true, `read as cpus=4,`},
		{
			"SLOT_TYPE_1 = cpus=$(DETECTED_CPUS) memory=1G, disk=auto" + one, startd.MissingComma, false, true,
			`read as cpus=16,`,
		},
		{"SLOT_TYPE_1 = cpus=4", startd.UnusedSlotType, false, true, `NUM_SLOTS_TYPE_1 is not set`},
		{"if $(IsStartd)\nA += 1\nendif", startd.MisreadLine, false, true, `:2: \+=`},
		{"SLOT_TYPE_1 = memory=4*1024" + one, startd.MisreadShare, false, true, `read as memory=4,`},
		{"SLOT_TYPE_1 = memory=1.5G" + one, startd.MisreadShare, false, true, `read as memory=1024,`},
		{"SLOT_TYPE_1 = memory=512K" + one, startd.MisreadShare, false, true, `read as memory=512,`},
		{"SLOT_TYPE_1 = cpus=-1" + one, startd.MisreadShare, false, true, `read as cpus=100%`},
		{"Version = 5.0.0\nSTARTD_ATTRS = Version", startd.BadAttribute, false, true, `:1: .*Version = "5.0.0"`},
		{"SLOT_TYPE_1 = cpus=1, disk=1GB" + one, startd.AbsoluteShare, false, true, `disk=1GB.*percentage`},
		{"MEMORY = 4096 $(EXTRA)", startd.UndefinedMacro, false, true, `\$\(EXTRA\) is not defined`},
		{
			"MEMORY = $(NODE) + 2048\nSLOT_TYPE_1 = memory=4096" + one, startd.Overcommitted, true, true,
			`:2: .*need 4096 MiB.*has 2048 MiB.*\$\(NODE\) is not defined`,
		},
		{"MEMORY = $(NODE) - 2048", startd.Overcommitted, true, true, `-2048 MiB`},
		{"SLOT_TYPE_1 = 60%\nNUM_SLOTS_TYPE_1 = 2", startd.Overcommitted, true, true, `19.2 cpus`},
		{"SLOT_TYPE_1 = cpus=17" + one, startd.Overcommitted, true, false, `17 cpus`},
		{"NUM_SLOTS = 17", startd.Overcommitted, true, false, `17 cpus`},
		{"SLOT_TYPE_1 = GPUs=1:Capability>8" + one, startd.Overcommitted, true, false, `and has 0`},
		{"SLOT_TYPE_1 = cpus = 1" + one, startd.BadSlotType, true, true, `put commas`},
		{"SLOT_TYPE_1 = 4" + one, startd.BadSlotType, true, true, `names no resource`},
		{"SLOT_TYPE_1 = cpus=1/0" + one, startd.BadSlotType, true, true, `zero`},
		{"SLOT_TYPE_1 = tokens=1" + one, startd.BadSlotType, true, false, `lacks`},
		{"MACHINE_RESOURCE_Ram = 1", startd.BadSlotType, true, true, `reserved`},
		{"NUM_SLOTS_TYPE_1 = 1e9", startd.BadValue, true, true, `limit`},
		{"MACHINE_RESOURCE_INVENTORY_Tape = /bin/tapes", startd.Ignored, false, false, `never run`},
	} {
		_, faults, err := advertise(c.config, "cpus=16,memory=64G,gpus=1")
		if fatal, ok := errors.AsType[*startd.Fault](err); ok != c.fatal {
			t.Errorf("%q: the error is %v", c.config, err)
		} else if ok {
			faults = []*startd.Fault{fatal}
		}
		if len(faults) != 1 || faults[0].Kind != c.kind || !regexp.MustCompile(c.want).MatchString(faults[0].Error()) {
			t.Errorf("%q: got %v, want %s /%s/", c.config, faults, c.kind, c.want)
		}
		checked := startd.Check(parseConfig(c.config))
		if found := len(checked) > 0 && checked[len(checked)-1].Kind == c.kind; found != c.check {
			t.Errorf("%q: Check found %v", c.config, checked)
		}
	}
}

func TestCheckPassesSoundConfigs(t *testing.T) {
	texts := []string{
		"use feature:StaticSlots", "use feature:GPUs\nSLOT_TYPE_1 = GPUs=2, tokens=1\nNUM_SLOTS_TYPE_1 = 4",
		"M = $(DETECTED_MEMORY) - 1024\nMEMORY = $INT(M)\nRESERVED_DISK = 10\nSLOT_TYPE_1 = memory=$(MEMORY)\n" +
			"NUM_SLOTS_TYPE_1 = 1",
		"SLOT_TYPE_0_PARTITIONABLE = false", "SLOT_TYPE_1 = cpus=1\nNUM_SLOTS_TYPE_1 = $(NUM_CPUS)",
		"use policy:Desktop, Hold_If_Cpus_Exceeded",
	}
	for _, dir := range must(os.ReadDir(scenarios)) {
		if dir.IsDir() {
			text, _ := scenario(t, dir.Name())
			texts = append(texts, text)
		}
	}
	for _, text := range texts {
		if faults := startd.Check(parseConfig(text)); len(faults) > 0 {
			t.Errorf("%q: %v", text, faults)
		}
	}
}

func TestBadMachines(t *testing.T) {
	for spec, want := range map[string]string{
		"cpus=8":                         "needs cpus and memory",
		"cpus=8,memory=16X":              "memory=16X: want a size",
		"cpus=8 memory=16G":              "whole number",
		"cpus=8,mem=16":                  "the keys are",
		"cpus=8,memory=1,CPUS=2":         "twice",
		"cpus=8,memory=1,tokens=NaN":     "the keys are",
		"cpus=8,memory=1,+A=(":           "in pairs",
		"cpus=8,memory=1,+A=5.0.0":       "not an expression",
		"cpus=8,memory=1,name=$(X)":      "not a host's name",
		"cpus=8,memory=1,count=99999999": "from 1 to 1000000",
		"":                               "key=value",
	} {
		if _, err := startd.ParseMachine(spec); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", spec, err, want)
		}
	}
	if _, _, err := advertise("", "cpus=1,memory=1,count=2", "cpus=1,memory=1,name=NODE2"); err == nil {
		t.Error("two machines shared a name")
	}
}

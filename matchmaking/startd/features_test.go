package startd_test

import (
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/release"
	"github.com/classads-go/classads/matchmaking/startd"
)

func TestMixedGPUs(t *testing.T) {
	const machine = "cpus=8,memory=16G,gpus=4,gpu.Capability=8.0,gpu.Memory=40,gpu0.Capability=7.0,gpu2-3.Memory=80"
	ads, _, err := advertise(`SLOT_TYPE_1 = cpus=1, GPUs=1 : Memory > 40
SLOT_TYPE_2 = cpus=1, GPUs=2
SLOT_TYPE_3 = cpus=1, GPUs=2
SLOT_TYPE_3_BACKFILL = true
NUM_SLOTS_TYPE_1 = 1
NUM_SLOTS_TYPE_2 = 1
NUM_SLOTS_TYPE_3 = 1`, machine)
	want := `"GPU-2"; 8.0; 80` + "\n" + `"GPU-0,GPU-1"; -; 40` + "\n" + `"GPU-3,GPU-2"; 8.0; 80`
	if diff := cmp.Diff(want, show(ads, "AssignedGPUs GPUs_Capability GPUs_Memory")); diff != "" || err != nil {
		t.Error(diff, err)
	}
	_, _, err = advertise("SLOT_TYPE_1 = cpus=1, GPUs=2 : Capability < 8\nNUM_SLOTS_TYPE_1 = 1", machine)
	if err == nil || !strings.Contains(err.Error(), "needs 2 GPUs") {
		t.Errorf("too few that suit: %v", err)
	}
	for _, bad := range []string{"gpus=2,gpu2.X=1", "gpu0.X=1", "gpus=4,gpu3-1.X=1"} {
		if _, err := startd.ParseMachine("cpus=1,memory=1," + bad); err == nil {
			t.Errorf("%s was accepted", bad)
		}
	}
}

func TestSlotAttrs(t *testing.T) {
	const text = "NUM_SLOTS = 2\nSTARTD_SLOT_ATTRS = State SlotWeight Name Nope\n"
	const names = "slot1_State slot2_SlotWeight slot2_Name slot1_Nope"
	ads, _, _ := advertise(text, "cpus=4,memory=1G,count=2")
	want := strings.Repeat(`"Unclaimed"; Cpus; "slot2@node1"; -`+"\n", 2) +
		strings.Repeat(`"Unclaimed"; Cpus; "slot2@node2"; -`+"\n", 2)
	if diff := cmp.Diff(want, show(ads, names)+"\n"); diff != "" {
		t.Error(diff)
	}
	plain, _, _ := advertise("NUM_SLOTS = 2", "cpus=4,memory=1G")
	ads, _, err := startd.Reconfigure(parseConfig(text+"STARTD_EVAL_SLOT_ATTRS = true"), plain)
	if got := show(ads[:1], names); got != `"Unclaimed"; 2; "slot2@node1"; -` || err != nil {
		t.Error(got, err)
	}
}

func TestRequirementsClauses(t *testing.T) {
	const clauses = "SLOT_REQUIREMENTS_CLAUSES = A START Nope\nPSLOT_REQUIREMENTS_CLAUSES = P\n" +
		"DSLOT_REQUIREMENTS_CLAUSES = D\nA = 1\nP = 2\nD = 3\n"
	slots := []*classad.Ad{
		classad.MustParse(`[Requirements = START && (WithinResourceLimits); WithinResourceLimits = true]`),
		classad.MustParse(`[Requirements = START; DynamicSlot = true]`),
		classad.MustParse(`[Requirements = false]`),
	}
	for _, c := range []struct{ version, text, attrs, want, warning string }{
		{
			"25.13", clauses, "Requirements A",
			"A && START && WithinResourceLimits && P; 1\nA && START && D; 1\nfalse; 1", "lists Nope",
		},
		{
			"25.13", "STARTD_HEALTH_EXPRS = Disk > 1, Up", "Requirements Healthy",
			"Healthy && START && WithinResourceLimits; min({Disk > 1, Up, 1})\n" +
				"Healthy && START; min({Disk > 1, Up, 1})\nfalse; min({Disk > 1, Up, 1})", "",
		},
		{
			"25.10", "STARTD_ATTRS = Healthy\nHealthy = false", "Requirements",
			"Healthy && START && WithinResourceLimits\nHealthy && START\nfalse", "",
		},
		{"25.7.2", clauses, "Requirements", "START && (WithinResourceLimits)\nSTART\nfalse", "25.7.2 ignores SLOT_REQ"},
	} {
		cfg := must(config.Parse("c", c.text, config.Options{Release: must(release.Parse(c.version))}))
		ads, warnings, err := startd.Reconfigure(cfg, slots)
		if diff := cmp.Diff(c.want, show(ads, c.attrs)); diff != "" || err != nil {
			t.Errorf("%s: %s %v", c.text, diff, err)
		}
		if !strings.Contains(messages(warnings), c.warning) {
			t.Errorf("%s: got %v, want %s", c.text, warnings, c.warning)
		}
	}
}

func TestADrainingSlotKeepsItsStart(t *testing.T) {
	slots := []*classad.Ad{
		classad.MustParse(`[Start = Filler; Draining = true]`), classad.MustParse(`[Start = Filler]`),
	}
	ads, _, err := startd.Reconfigure(parseConfig("START = true\nRANK = 2"), slots)
	if got := show(ads, "Start Rank"); got != "Filler; 2\ntrue; 2" || err != nil {
		t.Error(got, err)
	}
}

func TestAStartdOverwritesItsOwnFigures(t *testing.T) {
	ads, faults, _ := advertise("TimeToLive = 300\nSTARTD_ATTRS = TimeToLive", "cpus=1,memory=1")
	if show(ads, "TimeToLive") != "2147483647" || len(faults) != 1 || faults[0].Kind != startd.Overwritten {
		t.Error(show(ads, "TimeToLive"), faults)
	}
}

func TestADescribedMachineIsIdleAndKnowsTheTime(t *testing.T) {
	ads, _, _ := advertise("use policy : Desktop\nSTART = $(START) && ClockDay == 6 && ClockMin == 90",
		"cpus=1,memory=1")
	saturday := time.Date(2027, 1, 2, 1, 30, 0, 0, time.UTC)
	for now, want := range map[time.Time]bool{saturday: true, saturday.Add(time.Minute): false} {
		env := eval.Env{Zone: time.UTC, Now: func() time.Time { return now }}
		if v, err := env.Attr("Start", ads[0], nil); !v.Equal(classad.Bool(want)) {
			t.Errorf("at %v: %v, %v", now, v, err)
		}
	}
}

func TestTheMachineBeatsADump(t *testing.T) {
	const dump = "DETECTED_CPUS = 2\nDETECTED_MEMORY = 100\nMEMORY = $(DETECTED_MEMORY) / 2\nSUBSYSTEM = TOOL"
	ads, _, err := advertise(dump, "cpus=16,memory=1000", "cpus=8,memory=500")
	if got := show(ads, "Cpus Memory"); got != "16; 500\n8; 250" || err != nil {
		t.Error(got, err)
	}
}

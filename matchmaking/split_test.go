package matchmaking_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	mm "github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/model"
)

// over returns the ad that text spells, laid over another.
func over(base, text string) *classad.Ad { return classad.MustParse("[" + base + ";" + text + "]") }

func pslot(text string) *classad.Ad {
	return over(`Name = "slot1@m"; PartitionableSlot = true; Cpus = 8; Memory = 16000; Disk = 100000; TotalSlots = 1;
		Start = true; Requirements = Start`, text)
}

func idleJob(text string) *classad.Ad {
	return over(
		`ClusterId = 1; ProcId = 0; Owner = "ann"; RequestCpus = 1; RequestMemory = 1000; RequestDisk = 10;
		Requirements = true`,
		text,
	)
}

const twoGPUs = `GPUs = 2; AssignedGPUs = "GPU-a,GPU-b"; AvailableGPUs = {GPUs_GPU_a, GPUs_GPU_b};
	GPUs_GPU_a = [Id = "GPU-a"; Capability = 7]; GPUs_GPU_b = [Id = "GPU-b"; Capability = 9]`

func TestSplitSizes(t *testing.T) {
	for _, test := range []struct{ name, slot, job, taken, cost string }{
		{"default rounding", "", "", "Cpus=1 Memory=1024 Disk=1024", "1"},
		{"disk quantum", "DiskQuantum = 100", "", "Cpus=1 Memory=1024 Disk=100", "1"},
		{"fits only unrounded", "Memory = 1000", "", "Cpus=1 Memory=1000 Disk=10", "1"},
		{
			"one chunk, not two", "ConsumptionMemory = quantize(RequestMemory, 5371)", "RequestMemory = 5371",
			"Cpus=1 Memory=5371 Disk=1024", "1",
		},
		{"half a cpu", "ConsumptionCpus = 0.5", "", "Cpus=0.5 Memory=1024 Disk=1024", "0.5"},
		{"the whole slot", "", "RequestCpus = TARGET.Cpus", "Cpus=8 Memory=1024 Disk=1024", "8"},
		{
			"custom resource", `MachineResources = "Cpus Memory Swap Tokens"; Tokens = 3`, "RequestTokens = 2",
			"Cpus=1 Memory=1024 Tokens=2", "1",
		},
		{
			"unlisted resource with a policy", "Tokens = 3; ConsumptionTokens = 1.5", "",
			"Cpus=1 Memory=1024 Disk=1024 Tokens=1.5", "1",
		},
		{"weight by memory", "SlotWeight = Memory / 512", "", "Cpus=1 Memory=1024 Disk=1024", "2"},
		{"part of a device takes it whole", twoGPUs, "RequestGPUs = 0.5", "Cpus=1 Memory=1024 Disk=1024 GPUs=1", "1"},
	} {
		split, err := mm.Split(pslot(test.slot), idleJob(test.job))
		if err != nil || split.Taken.String() != test.taken || split.Cost.String() != test.cost {
			t.Errorf(
				"%s: took %v at %v, %v; want %s at %s",
				test.name,
				split.Taken,
				split.Cost,
				err,
				test.taken,
				test.cost,
			)
		}
	}
}

func TestSplitRefusals(t *testing.T) {
	for _, test := range []struct {
		slot, job string
		cause     mm.Cause
		message   string
	}{
		{
			"", `Requirements = true && TARGET.OpSys == "LINUX"`, mm.JobRequirements,
			`the job's Requirements fail: TARGET.OpSys == "LINUX" is undefined`,
		},
		{"", "Requirements = undefined", mm.JobRequirements, "the job's Requirements is undefined"},
		{"Start = false", "", mm.SlotRequirements, "the slot's Requirements fail: Start is false"},
		{
			"Start = true && TotalSlots <= 1", "", mm.NewSlotRequirements,
			"the new dynamic slot's Requirements fail: TotalSlots <= 1 is false",
		},
		{
			`Start = DynamicSlot =!= true`, "", mm.NewSlotRequirements,
			"the new dynamic slot's Requirements fail: DynamicSlot =!= true is false",
		},
		{"", "RequestMemory = 16001", mm.ShortOfResource, "not enough Memory: 16001 MB needed, 16000 MB free"},
		{
			twoGPUs, "RequestGPUs = 2; RequireGPUs = Capability > 8", mm.ShortOfResource,
			"not enough GPUs: 2 needed, 1 free",
		},
		{"ConsumptionCpus = -1", "", mm.BadSize, "no amount of Cpus: -1 is -1"},
		{"ConsumptionCpus = TARGET.Cores", "", mm.BadSize, "no amount of Cpus: TARGET.Cores is undefined"},
		{
			"ConsumptionCpus = 0; ConsumptionMemory = 0; ConsumptionDisk = 0", "", mm.BadSize,
			"the job would take nothing of any resource",
		},
		{"", "RequestMemory = MemoryUsage", mm.BadSize, "no amount of Memory: RequestMemory is undefined"},
		{"PartitionableSlot = false", "", mm.NotPartitionable, "the slot is not partitionable"},
		{"", "RequestCpus = -1", mm.BadJob, "the job ad is refused: RequestCpus is -1; it must be from 0 to 1e+15"},
		{`Cpus = real("NaN")`, "", mm.BadSlot, "the slot ad is refused: Cpus is NaN; it must be from 0 to 1e+15"},
	} {
		_, err := mm.Split(pslot(test.slot), idleJob(test.job))
		if !errors.Is(err, test.cause) || err.Error() != test.message {
			t.Errorf("[%s] [%s]: %v; want %v: %s", test.slot, test.job, err, test.cause, test.message)
		}
	}
}

func TestSplitMakesTheAdsThatAStartdWould(t *testing.T) {
	p := mm.Policy{Env: testEnv()}
	slot := pslot(
		twoGPUs + `; SlotID = 1; NumDynamicSlots = 1; TotalSlots = 2; ChildName = {"slot1_4@m"}; ChildCpus = {2};
		Rank = TARGET.Urgency; MaxJobRetirementTime = 600`,
	)
	job := idleJob(
		`User = "ann@x"; AccountingGroup = "sci.ann"; Urgency = 3; RequestGPUs = 1; RequireGPUs = Capability > 8;
		ConcurrencyLimits = "Solver"`,
	)
	split, err := p.Split(slot, job)
	if err != nil {
		t.Fatal(err)
	}
	remainder := slot.With(attrsOf(`Cpus = 7; Memory = 14976; Disk = 98976; GPUs = 1; AvailableGPUs = {GPUs_GPU_a};
		NumDynamicSlots = 2; TotalSlots = 3; ChildName = {"slot1_4@m", "slot1_5@m"}; ChildCpus = {2, 1}`)...)
	if diff := cmp.Diff(remainder, split.Remainder); diff != "" {
		t.Errorf("remainder (-want +got):\n%s", diff)
	}
	dynamic := without(slot, "PartitionableSlot", "NumDynamicSlots", "ChildName", "ChildCpus").
		With(attrsOf(fmt.Sprintf(`
		Name = "slot1_5@m"; SlotType = "Dynamic"; DynamicSlot = true; DSlotId = 5; ParentSlotId = 1; TotalSlots = 3;
		Cpus = 1; Memory = 1024; Disk = 1024; GPUs = 1; AvailableGPUs = {GPUs_GPU_b}; AssignedGPUs = "GPU-b";
		TotalSlotCpus = 1; TotalSlotMemory = 1024; TotalSlotDisk = 1024; TotalSlotGPUs = 1;
		State = "Claimed"; Activity = "Busy"; RemoteUser = "ann@x"; RemoteOwner = "ann@x";
		AccountingGroup = "sci.ann@x";
		JobId = "1.0"; ConcurrencyLimits = "solver"; CurrentRank = 3.0; RetirementTimeRemaining = 600;
		JobStart = %d; EnteredCurrentState = %[1]d; EnteredCurrentActivity = %[1]d`, testNow))...)
	if diff := cmp.Diff(dynamic, split.Dynamic); diff != "" {
		t.Errorf("dynamic slot (-want +got):\n%s", diff)
	}
}

func attrsOf(text string) []classad.Attr {
	var attrs []classad.Attr
	for name, x := range classad.MustParse("[" + text + "]").All() {
		attrs = append(attrs, classad.Attr{Name: name, Expr: x})
	}
	return attrs
}

func TestMatchNeedsBothSides(t *testing.T) {
	for _, test := range []struct {
		job, slot string
		want      bool
		err       error
	}{
		{"Cpus > 1", "RequestCpus == 1", true, nil},
		{"Cpus > 100", "true", false, nil},
		{"true", "TARGET.Missing", false, nil},
		{"1", "0.5", true, nil},
		{"TARGET.Requirements", "TARGET.Requirements", false, eval.ErrDepth},
	} {
		got, err := mm.Match(pslot("Requirements = "+test.slot), idleJob("Requirements = "+test.job))
		if got != test.want || !errors.Is(err, test.err) {
			t.Errorf("%s against %s: %v, %v", test.job, test.slot, got, err)
		}
	}
}

func TestAmountsAreExact(t *testing.T) {
	var sum mm.Amount
	for range 20 {
		sum = sum.Add(model.AmountOf(0.1))
	}
	third := model.AmountOf(1.0 / 3)
	for want, got := range map[string]mm.Amount{
		"2":                 sum,
		"0.3":               model.AmountOf(0.30000000000000004),
		"2.1":               model.AmountOf(2.0999999999999996),
		"0.999999999":       third.Add(third).Add(third),
		"0.000000001":       model.AmountOf(1e-300),
		"9007199254740993":  model.AmountOf(1<<53 - 1).Add(model.AmountOf(2)),
		"-9007199254740993": model.AmountOf(-2).Sub(model.AmountOf(1<<53 - 1)),
	} {
		if got.String() != want || got.Decimal().String() != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
	if big := model.AmountOf(1e15); big.Add(model.AmountOf(1e-9)).Cmp(big) <= 0 {
		t.Error("a small addition to a large amount is lost")
	}
}

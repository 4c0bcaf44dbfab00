package startd_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/startd"
)

const scenarios = "../testdata/scenarios"

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func parseConfig(text string) *config.Config {
	return must(config.Parse("site.conf", text, config.Options{}))
}

func scenario(t *testing.T, name string) (text string, slots []*classad.Ad) {
	t.Helper()
	slots, _, err := classad.ReadFile(filepath.Join(scenarios, name, "slots.ads"))
	if err != nil {
		t.Fatal(err)
	}
	return string(must(os.ReadFile(filepath.Join(scenarios, name, "condor_config")))), slots
}

func messages[W fmt.Stringer](warnings []W) string {
	var b strings.Builder
	for _, w := range warnings {
		fmt.Fprintln(&b, w)
	}
	return b.String()
}

// show returns a line for each ad, with the named attributes.
func show(ads []*classad.Ad, names string) string {
	var lines []string
	for _, ad := range ads {
		var values []string
		for name := range strings.FieldsSeq(names) {
			text := "-"
			if x, ok := ad.Lookup(name); ok {
				text = x.String()
			}
			values = append(values, text)
		}
		lines = append(lines, strings.Join(values, "; "))
	}
	return strings.Join(lines, "\n")
}

func TestOwnConfigChangesNothing(t *testing.T) {
	for _, dir := range must(filepath.Glob(scenarios + "/*/slots.ads")) {
		name := filepath.Base(filepath.Dir(dir))
		text, slots := scenario(t, name)
		got, warnings, err := startd.Reconfigure(parseConfig(text), slots)
		if err != nil || len(warnings) > 0 {
			t.Fatalf("%s: %v, %v", name, warnings, err)
		}
		for i := range slots {
			if got[i] != slots[i] {
				t.Errorf("%s: slot %d was copied", name, i)
			}
		}
	}
}

func TestConsumptionPolicyTurnsOnAndOff(t *testing.T) {
	onText, on := scenario(t, "limit-consumption")
	offText, off := scenario(t, "limit-leftovers")
	times := []classad.Name{classad.NewName("EnteredCurrentState"), classad.NewName("EnteredCurrentActivity")}
	for _, c := range []struct {
		text     string
		from, to []*classad.Ad
	}{{onText, off, on}, {offText + "CONSUMPTION_POLICY = False\n", on, off}} {
		got, warnings, err := startd.Reconfigure(parseConfig(c.text), c.from)
		if err != nil || len(warnings) != 1 ||
			!strings.Contains(warnings[0].Message, "CONSUMPTION_POLICY differs from 3 of 3") {
			t.Fatalf("got %v, %v", warnings, err)
		}
		for i := range got {
			if !got[i].Without(times...).Equal(c.to[i].Without(times...)) {
				t.Errorf("got %v\nwant %v", got[i], c.to[i])
			}
		}
	}
}

const dump = `
[ Machine = "a.example"; SlotID = 1; SlotTypeID = 1; PartitionableSlot = true; TotalCpus = 8.0;
  TotalSlotCpus = 8; Cpus = 6;
  Start = true; Rank = 0.0; Rack = 1; ConsumptionCpus = 2; ConsumptionMemory = 9; ConsumptionDisk = 9; NumClaims = 3 ]
[ Machine = "a.example"; SlotID = 1; SlotTypeID = 1; DynamicSlot = true; TotalCpus = 8.0; TotalSlotCpus = 2; Cpus = 2;
  Start = true; Rank = 0.0; Rack = 1; ConsumptionCpus = 2; ConsumptionMemory = 9; ConsumptionDisk = 9;
  TotalJobRunTime = 100; RetirementTimeRemaining = 0 ]
[ Machine = "b.example"; SlotID = 2; SlotTypeID = 2; TotalCpus = 4.0; Cpus = 1; Start = Cpus > 0; Rank = 0.0 ]`

func TestReconfigure(t *testing.T) {
	for _, c := range []struct{ name, config, other, attrs, want, warnings string }{
		{name: "unset stays", attrs: "Start NumClaims", want: "true; 3\ntrue; -\nCpus > 0; -"},
		{
			name: "spelling is no change", config: "SLOT_TYPE_2_START = ((CPUS)>0)", attrs: "Start",
			want: "true\ntrue\nCpus > 0",
		},
		{name: "a RANK of zero is not none", config: "RANK = 0.0", attrs: "Rank", want: "0\n0\n0", warnings: "3 of 3"},
		{
			name: "prefixes", config: "START = 1\nSTARTD.START = 2\nSLOT_TYPE_2_START = 3\nSCHEDD.RANK = 4",
			attrs: "Start Rank", want: "2; 0.0\n2; 0.0\n3; 0.0",
			warnings: "site.conf:2: STARTD.START differs from 2 of 3 slot ads; the configuration wins\n" +
				"site.conf:3: SLOT_TYPE_2_START differs from 1 of 3 slot ads; the configuration wins\n",
		},
		{name: "cleared", config: "START =", attrs: "Start", want: "true\ntrue\ntrue", warnings: "1 of 3"},
		{
			name: "facts", config: "N = $(NUM_CPUS) / 2\nRANK = $INT(N)", attrs: "Rank", want: "4\n4\n2",
			warnings: "3 of 3",
		},
		{
			name:   "facts in a condition",
			config: "IsB = \"$(HOSTNAME)\" == \"b\"\nif $INT(IsB)\nRANK = $(DETECTED_CPUS)\nendif",
			attrs:  "Rank", want: "0.0\n0.0\n4", warnings: "site.conf:3: RANK differs from 1 of 3",
		},
		{
			name: "missing fact", config: "RANK = $(DETECTED_MEMORY)", attrs: "Rank", want: "0.0\n0.0\n0.0",
			warnings: "site.conf:1: RANK needs $(DETECTED_MEMORY)",
		},
		{
			name: "advertised", config: "STARTD_ATTRS = Rack, Row Cpus\nRow = 1\nSLOT2_Row = 2\nCpus = 9",
			attrs: "Rack Row Cpus", want: "1; 1; 6\n1; 1; 2\n-; 2; 1", warnings: "SLOT2_Row differs",
		},
		{
			name: "a type opts out", config: "STARTD_ATTRS = Rack\nRack = 5\nSLOT_TYPE_1_Rack =", attrs: "Rack",
			want: "-\n-\n5", warnings: "differs",
		},
		{
			name: "unquoted text", config: "STARTD_ATTRS = Rack\nRack = 5.0.0", attrs: "Rack", want: "-\n-\n-",
			warnings: `write Rack = "5.0.0"`,
		},
		{
			name: "per-machine amounts stay", config: "CONSUMPTION_POLICY = True", attrs: "ConsumptionCpus NumClaims",
			want: "2; 3\n2; -\n-; -",
		},
		{
			name: "amounts", config: "CONSUMPTION_CPUS = 1\nNUM_CLAIMS = 2*2", attrs: "ConsumptionCpus NumClaims",
			want: "1; 4\n1; -\n-; -", warnings: "NUM_CLAIMS differs from 1",
		},
		{
			name: "off", config: "CONSUMPTION_POLICY = False\nCONSUMPTION_CPUS = (", attrs: "ConsumptionCpus NumClaims",
			want: "-; -\n-; -\n-; -", warnings: "2 of 3",
		},
		{
			name: "retirement", config: "MAXJOBRETIREMENTTIME = $(HOUR)", attrs: "RetirementTimeRemaining",
			want: "-\n3500\n-", warnings: "3 of 3",
		},
		{
			name: "deleted lines", other: "SLOT_TYPE_2_START = x\nNUM_CLAIMS = 3\nSTARTD_ATTRS = Rack\nRack = 1",
			attrs: "Start NumClaims Rack", want: "true; 8; -\ntrue; -; -\ntrue; -; -", warnings: "differs",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			slots := must(classad.NewReader(strings.NewReader(dump), "dump").ReadAll())
			got, warnings, err := startd.Reconfigure(parseConfig(c.config).WithDefaultsFor(parseConfig(c.other)), slots)
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(c.want, show(got, c.attrs)); diff != "" {
				t.Error(diff)
			}
			if text := messages(warnings); !strings.Contains(text, c.warnings) || c.warnings == "" && text != "" {
				t.Errorf("warnings are %q, want %q", text, c.warnings)
			}
		})
	}
}

func TestBadPolicyIsRefused(t *testing.T) {
	slots := must(classad.NewReader(strings.NewReader(dump), "dump").ReadAll())
	for _, text := range []string{"START = $(NOPE) && x", "CONSUMPTION_POLICY = yes", "CONSUMPTION_CPUS = (",
		"NUM_CLAIMS = many", "RANK = $INT(x)"} {
		if _, _, err := startd.Reconfigure(parseConfig("\n"+text), slots); err == nil ||
			!strings.HasPrefix(err.Error(), "site.conf:2: ") {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

func TestMachineNameStaysText(t *testing.T) {
	slot := classad.MustParse(`[Machine = "x\" || true || \""; Start = false]`)
	got, warnings, err := startd.Reconfigure(parseConfig(`START = Site == "$(FULL_HOSTNAME)"`), []*classad.Ad{slot})
	if err != nil || got[0] != slot || len(warnings) != 1 {
		t.Errorf("got %v, %v, %v", got, warnings, err)
	}
}

func TestView(t *testing.T) {
	slots := must(classad.NewReader(strings.NewReader(dump), "dump").ReadAll())
	view := startd.NewView(parseConfig("X = $(NUM_CPUS) + 1\nSLOT_TYPE_2_FLAG = true"))
	var got []string
	for _, slot := range slots {
		x, _, err := view.Expr(slot, "X")
		_, defined, _ := view.Expr(slot, "NOPE")
		got = append(got, fmt.Sprint(x, err, defined, must(view.Bool(slot, "FLAG", false))))
	}
	want := []string{"8 + 1 <nil> false false", "8 + 1 <nil> false false", "4 + 1 <nil> false true"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestConsumptionPolicyCoversWhatTheSlotHas(t *testing.T) {
	slot := classad.MustParse(`[PartitionableSlot = true; Cpus = 4; Memory = 4096; GPUs = 1]`)
	got, _, err := startd.Reconfigure(parseConfig("CONSUMPTION_POLICY = True"), []*classad.Ad{slot})
	if text := show(got, "ConsumptionDisk WithinResourceLimits"); err != nil || strings.Contains(text, "Disk") ||
		!strings.Contains(text, "ConsumptionGPUs") {
		t.Errorf("got %s, %v", text, err)
	}
}

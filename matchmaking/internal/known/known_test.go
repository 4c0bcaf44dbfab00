package known_test

import (
	"testing"

	"github.com/classads-go/classads/matchmaking/internal/known"
)

func TestAttributes(t *testing.T) {
	for name, want := range map[string]bool{
		"hasdocker": true, "MachineAttrCpus0": true, "Slot12_State": true, "TotalSlotGPUs": true, "NiceUser": true,
		"Department": false, "": false,
	} {
		if known.IsAttribute(name) != want {
			t.Errorf("IsAttribute(%q) = %v", name, !want)
		}
	}
	for name, want := range map[string]known.Side{
		"HasDocker": known.SlotSide, "QDate": known.JobSide, "Requirements": known.AnySide, "MyType": known.AnySide,
	} {
		if got := known.DocumentedFor(name); got != want {
			t.Errorf("%s is documented for the %v", name, got)
		}
	}
}

func TestKnobs(t *testing.T) {
	for name, want := range map[string]string{
		"startd.slot_type_2_Start": "START", "s1.MAX_JOBS_RUNNING": "MAX_JOBS_RUNNING", "SLOT3_USER": "SLOT3_USER",
		"db.orders_LIMIT": "DB.ORDERS_LIMIT",
	} {
		if got := known.BareKnob(name); got != want {
			t.Errorf("BareKnob(%q) = %q", name, got)
		}
	}
	if !known.IsKnob("USE_AFS") || !known.IsKnob("SEC_READ_ENCRYPTION") || !known.IsInFamily("GROUP_QUOTA_X") {
		t.Error("a retired knob, or one of a family, is unknown")
	}
	if known.TypeOf("NUM_SLOTS_TYPE_7") != known.Number || known.TypeOf("NEGOTIATOR_DEPTH_FIRST") != known.Boolean {
		t.Error("a knob has the wrong type")
	}
}

package faults

import (
	"strings"
	"testing"
)

func TestEveryKindIsWorded(t *testing.T) {
	for kind := UncountedLeftovers; kind <= SpareMatch; kind++ {
		list := List{{Kind: kind, Subject: "Memory"}}
		if list.Cause() == "" || strings.Contains(list.Advice()+list.Fix(), "{") {
			t.Errorf("kind %d: %q, %q", kind, list.Advice(), list.Fix())
		}
		if list.Fix() == "" && !strings.Contains(list.Cause(), "no knob") {
			t.Errorf("%q has no cure, and does not say so", list.Cause())
		}
	}
}

func TestCuresAreWhole(t *testing.T) {
	for _, c := range []struct {
		list List
		want string
	}{
		{Of(LimitForgoesLeftovers), "set CONSUMPTION_POLICY = True and CLAIM_PARTITIONABLE_LEFTOVERS = False"},
		{Of(UnseenLimit, UncountedLeftovers), "set CLAIM_PARTITIONABLE_LEFTOVERS = False"},
		{List{{RoundedTwice, "Disk"}}, "set MODIFY_REQUEST_EXPR_REQUESTDISK = RequestDisk"},
		{
			List{{FractionalConsumption, "Cpus"}, {Kind: StaleSlot}},
			"write ceiling(...) around CONSUMPTION_CPUS, and set NUM_CLAIMS = 1",
		},
	} {
		if got := c.list.Fix(); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

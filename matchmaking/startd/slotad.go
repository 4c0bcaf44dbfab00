package startd

import (
	"math"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/spec"
	"github.com/classads-go/classads/matchmaking/release"
)

var startAndLimits = classad.MustParseExpr("START && (WithinResourceLimits)")

// childAttrs are those of its dynamic slots that a partitionable slot lists, beside
// their resources.
var childAttrs = []string{
	"Name", "State", "Activity", "CurrentRank", "RemoteUser", "RemoteOwner", "AccountingGroup",
	"RetirementTimeRemaining",
}

// ad returns a slot's ad, with the policy of a startd that has no knobs set.
func (l *layout) ad(view *View, detected *classad.Ad, index int) *classad.Ad {
	s := l.slots[index]
	var names []string
	for _, res := range l.resources {
		names = append(names, res.name)
	}
	running := view.root.config.Release()
	listed := slices.Insert(slices.Clone(names), standardResources, "Swap")
	attrs := append(append(exprs.Attrs(detected), idleAttrs(running)...),
		classad.NewAttr("Name", classad.String("")),
		classad.NewAttr("State", classad.String("Unclaimed")),
		classad.NewAttr("Activity", classad.String("Idle")),
		classad.NewAttr("SlotID", classad.Int(int64(index+1))),
		classad.NewAttr("SlotTypeID", classad.Int(int64(s.id))),
		classad.NewAttr("TotalSlots", classad.Int(int64(len(l.slots)))),
		classad.NewAttr("CurrentRank", classad.Real(0)),
		classad.NewAttr("RetirementTimeRemaining", classad.Int(0)),
		classad.NewAttr("MachineResources", strings.Join(listed, " ")),
	)
	for _, a := range policyAttrs {
		attrs = append(attrs, classad.Attr{Name: a.name, Expr: a.fallback})
	}
	for i, res := range l.resources {
		attrs = append(attrs, res.attrs(i, s.amounts[i])...)
		attrs = append(attrs, res.deviceAttrs(s.devices[i])...)
	}
	if s.backfill {
		attrs = append(attrs, classad.NewAttr("BackfillSlot", classad.Bool(true)))
	}
	if s.partitionable || running.Has(release.StaticSlotLimits) {
		attrs = append(attrs,
			classad.Attr{Name: attrRequirements, Expr: startAndLimits},
			classad.Attr{Name: attrWithinLimits, Expr: view.limits(names, false)})
	} else {
		attrs = append(attrs, classad.Attr{Name: attrRequirements, Expr: startAndLimits.Arg(0)})
	}
	if !s.partitionable {
		return classad.NewAd(append(attrs, classad.NewAttr("SlotType", "Static"))...)
	}
	attrs = append(attrs,
		classad.NewAttr("SlotType", classad.String("Partitionable")),
		classad.NewAttr("PartitionableSlot", classad.Bool(true)),
		classad.NewAttr("PslotRollupInformation", classad.Bool(true)),
		classad.NewAttr("NumDynamicSlots", classad.Int(0)),
	)
	for _, name := range append(names, childAttrs...) {
		attrs = append(attrs, classad.NewAttr("Child"+name, classad.List()))
	}
	return classad.NewAd(attrs...)
}

// attrs returns the sizes, each of the type that a startd gives it.
func (res *resource) attrs(index int, amount float64) []classad.Attr {
	own, total := spec.Number(math.Floor(amount)), spec.Number(res.total)
	slotTotal := own
	switch index {
	case cpus:
		own, total = spec.Number(math.Floor(amount+0.1)), classad.Real(res.total)
		slotTotal = own
	case disk:
		// Recorded startds round up, so the slots can add up to a few KiB more.
		own, slotTotal = spec.Number(math.Ceil(amount)), classad.Real(math.Ceil(amount))
	}
	return []classad.Attr{
		classad.NewAttr(res.name, own),
		classad.NewAttr("TotalSlot"+res.name, slotTotal),
		classad.NewAttr("Total"+res.name, total),
	}
}

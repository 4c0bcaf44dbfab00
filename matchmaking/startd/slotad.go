package startd

import (
	"math"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/spec"
)

var startAndLimits = classad.Binary(classad.OpAnd, classad.Ref(classad.NewName("START")), classad.Ref(attrWithinLimits).WithParens(1))

// ad returns a slot's ad, with the policy of a startd that has no knobs set.
func (l *layout) ad(view *View, detected, gpu *classad.Ad, index int) *classad.Ad {
	s := l.slots[index]
	var names []string
	for _, res := range l.resources {
		names = append(names, res.name)
	}
	attrs := append(attrsOf(detected),
		classad.NewAttr("Name", classad.String("")),
		classad.NewAttr("State", classad.String("Unclaimed")),
		classad.NewAttr("Activity", classad.String("Idle")),
		classad.NewAttr("SlotID", classad.Int(int64(index+1))),
		classad.NewAttr("SlotTypeID", classad.Int(int64(s.id))),
		classad.NewAttr("TotalSlots", classad.Int(int64(len(l.slots)))),
		classad.NewAttr("CurrentRank", classad.Real(0)),
		classad.NewAttr("RetirementTimeRemaining", classad.Int(0)),
		classad.NewAttr("MachineResources", classad.String(strings.Join(slices.Insert(slices.Clone(names), standardResources, "Swap"), " "))),
	)
	for _, a := range policyAttrs {
		attrs = append(attrs, classad.Attr{Name: a.name, Expr: a.fallback})
	}
	for i, res := range l.resources {
		attrs = append(attrs, res.attrs(i, s.amounts[i])...)
		attrs = append(attrs, res.deviceAttrs(s.devices[i], gpu)...)
	}
	if s.backfill {
		attrs = append(attrs, classad.NewAttr("BackfillSlot", classad.Bool(true)))
	}
	requirements := classad.Attr{Name: classad.NewName("Requirements"), Expr: startAndLimits}
	if !s.partitionable {
		requirements.Expr = startAndLimits.Arg(0)
		return classad.NewAd(append(attrs, requirements, classad.NewAttr("SlotType", classad.String("Static")))...)
	}
	attrs = append(attrs, requirements,
		classad.Attr{Name: attrWithinLimits, Expr: view.limits(names, false)},
		classad.NewAttr("SlotType", classad.String("Partitionable")),
		classad.NewAttr("PartitionableSlot", classad.Bool(true)),
		classad.NewAttr("PslotRollupInformation", classad.Bool(true)),
		classad.NewAttr("NumDynamicSlots", classad.Int(0)),
	)
	for _, name := range append(names, "Name", "State", "Activity", "CurrentRank", "RemoteUser", "RemoteOwner", "AccountingGroup", "RetirementTimeRemaining") {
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
	return []classad.Attr{classad.NewAttr(res.name, own), classad.NewAttr("TotalSlot"+res.name, slotTotal), classad.NewAttr("Total"+res.name, total)}
}

// deviceAttrs lists a slot's devices, with an ad of properties for each.
func (res *resource) deviceAttrs(ids []string, gpu *classad.Ad) []classad.Attr {
	if len(ids) == 0 {
		return nil
	}
	var properties *classad.Ad
	if res.name == gpus {
		properties = gpu
	}
	attrs := []classad.Attr{classad.NewAttr("Assigned"+res.name, classad.String(strings.Join(ids, ",")))}
	var available []classad.Expr
	for _, id := range ids {
		device := classad.NewAttr(res.name+"_"+strings.Map(nameRune, id), classad.Nested(properties.With(classad.NewAttr("Id", classad.String(id)))))
		attrs, available = append(attrs, device), append(available, classad.Ref(device.Name))
	}
	for name, x := range properties.All() {
		attrs = append(attrs, classad.Attr{Name: classad.NewName(res.name + "_" + name.String()), Expr: x})
	}
	return append(attrs, classad.Attr{Name: classad.NewName("Available" + res.name), Expr: classad.ListOf(available...)})
}

func nameRune(r rune) rune {
	if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' {
		return r
	}
	return '_'
}

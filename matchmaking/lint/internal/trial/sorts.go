package trial

import (
	"fmt"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/words"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/startd"
)

// A sort is an idle slot that stands for all that are split as it is.
type sort struct {
	*classad.Ad
	original *classad.Ad // as given, if the pool has it
}

func (s sort) isPartitionable() bool { return isTrue(s.Ad, "PartitionableSlot") }

func (s sort) consumes() bool {
	_, hasPolicy := s.Lookup("ConsumptionCpus")
	return hasPolicy && s.isPartitionable()
}

// findSorts returns one slot for each way in which the pool splits its slots or,
// with no pool, for each slot type on a sample machine.
func (t *trial) findSorts() []sort {
	slots, areGiven := t.pool.Slots.Ads(), true
	if len(slots) == 0 {
		slots, areGiven = t.sampleSlots(), false
	}
	var sorts []sort
	seen := map[string]bool{}
	for _, slot := range slots {
		key := traits(slot)
		if seen[key] || isTrue(slot, "DynamicSlot") {
			continue
		}
		seen[key] = true
		each := sort{Ad: emptied(slot)}
		if areGiven {
			each.original = slot
		}
		sorts = append(sorts, each)
	}
	return sorts
}

// traits returns text that slots share if they are split alike.
func traits(slot *classad.Ad) string {
	all := []any{exprs.Literal(slot, "SlotTypeID"), exprs.Literal(slot, "PartitionableSlot")}
	for _, name := range resourcesOf(slot) {
		if x, ok := slot.Lookup("Consumption" + name); ok {
			all = append(all, x.Hash())
		}
	}
	return fmt.Sprint(all...)
}

// sampleSlots returns the slots of the given machines, or else of the smallest
// made-up machine that the configuration fits. Faults are reported with the knobs.
func (t *trial) sampleSlots() []*classad.Ad {
	var slots []*classad.Ad
	for _, machine := range t.pool.Machines {
		machine.Count = 1
		ads, _, _ := startd.Advertise(t.site.Given, machine)
		slots = append(slots, ads...)
	}
	resources := map[string]float64{"GPUs": 8}
	for _, name := range t.site.Resources {
		if !strings.EqualFold(name, "GPUs") {
			resources[name] = 8
		}
	}
	for cpus := 32; len(slots) == 0 && cpus <= 2048 && !t.report.Stopped(); cpus *= 8 {
		machine := startd.Machine{Cpus: cpus, Memory: int64(cpus) * 8192, Resources: resources}
		slots, _, _ = startd.Advertise(t.site.Given, machine)
	}
	return slots
}

// emptied returns a slot as it is with nothing running.
func emptied(slot *classad.Ad) *classad.Ad {
	attrs := []classad.Attr{classad.NewAttr("State", "Unclaimed"), classad.NewAttr("Activity", "Idle")}
	for _, name := range resourcesOf(slot) {
		if total := exprs.Literal(slot, "TotalSlot"+name); exprs.IsNumber(total) {
			attrs = append(attrs, classad.NewAttr(name, total))
		}
	}
	return slot.With(attrs...).Without(
		classad.NewName("RemoteUser"), classad.NewName("RemoteOwner"), classad.NewName("JobId"), concurrencyLimits)
}

// openToAll returns a slot that takes any job that fits.
func openToAll(slot *classad.Ad) *classad.Ad {
	fits := classad.Bool(true).Expr()
	if limits := classad.NewName("WithinResourceLimits"); exprs.Has(slot, limits) {
		fits = classad.Ref(limits)
	}
	return slot.With(
		classad.NewAttr("Name", "slot1@trial"), classad.NewAttr("Requirements", fits), classad.NewAttr("Start", true))
}

// onMachines returns copies of a slot on as many machines. Each has its number in
// the given attributes, and if partitionable is that many times the size.
func (s sort) onMachines(count int, numbered ...classad.Name) []*classad.Ad {
	var ads []*classad.Ad
	for n := int64(1); n <= int64(count); n++ {
		host := fmt.Sprint("trial", n)
		attrs := []classad.Attr{classad.NewAttr("Name", "slot1@"+host), classad.NewAttr("Machine", host)}
		for _, name := range numbered {
			attrs = append(attrs, classad.Attr{Name: name, Expr: classad.Int(n).Expr()})
		}
		for _, name := range []string{"Cpus", "Memory"} {
			if size := int64(exprs.Float(exprs.Literal(s.Ad, name))) * n; s.isPartitionable() {
				attrs = append(attrs, classad.NewAttr(name, size),
					classad.NewAttr("Total"+name, size), classad.NewAttr("TotalSlot"+name, size))
			}
		}
		ads = append(ads, s.With(attrs...))
	}
	return ads
}

// resourcesOf returns the names of what a slot hands out.
func resourcesOf(slot *classad.Ad) []string {
	list, ok := exprs.Literal(slot, "MachineResources").Text()
	if !ok {
		list = "Cpus Memory Disk GPUs"
	}
	var names []string
	for name := range strings.FieldsSeq(list) {
		if exprs.IsNumber(exprs.Literal(slot, name)) && !strings.EqualFold(name, "Swap") {
			names = append(names, name)
		}
	}
	return names
}

// DescribeSlot says how much of each resource a slot has, as in "Cpus=2 Memory=512".
func DescribeSlot(slot *classad.Ad) string { return describe(slot, resourcesOf(slot)) }

// describe lists those of the named attributes that are not zero.
func describe(ad *classad.Ad, names []string) string {
	var amounts []string
	for _, name := range names {
		if amount := exprs.Literal(ad, name); amount.IsTrue() {
			amounts = append(amounts, fmt.Sprintf("%s=%v", words.Clip(name), amount))
		}
	}
	return strings.Join(amounts, " ")
}

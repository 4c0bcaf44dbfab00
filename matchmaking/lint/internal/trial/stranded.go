package trial

import (
	"fmt"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/internal/stranded"
	"github.com/classads-go/classads/matchmaking/lint/internal/expression"
	"github.com/classads-go/classads/matchmaking/lint/internal/report"
)

// A StrandFinder finds the partly used slots with free cpus and memory, which every
// waiting job is refused for want of something else.
type StrandFinder struct {
	Pool    *Pool
	demands map[string]*stranded.Demand // by list of resources
}

// Check looks at one slot.
func (f *StrandFinder) Check(r *report.Report, slot *classad.Ad, at classad.Position) {
	if f.Pool.Jobs.IsEmpty() || !isTrue(slot, "PartitionableSlot") || !isTrue(slot, "Cpus") || !isTrue(slot, "Memory") {
		return
	}
	pool, err := matchmaking.NewPool(matchmaking.Policy{Env: f.Pool.Env}, withTotals(slot))
	if err != nil {
		r.Skip(classad.Position{File: at.File}, "stranded resources, in slots that cannot be matched")
		return
	}
	for _, use := range pool.Slots() {
		short := f.demandFor(resourcesOf(slot)).RanOut(use)
		if short == "" || strings.EqualFold(short, "Cpus") || strings.EqualFold(short, "Memory") {
			continue
		}
		r.Tally(at, report.Stranded,
			fmt.Sprintf("this slot looks free but is not: %s ran out first, and no waiting job can use the %s "+
				"stranded behind it", short, describe(slot, []string{"Cpus", "Memory"})),
			fmt.Sprintf("test %s too before counting the slot as idle, or send it jobs that need less", short))
	}
}

// withTotals gives a slot that was written by hand a name, and its machine's totals
// where it has none of its own.
func withTotals(slot *classad.Ad) *classad.Ad {
	attrs := []classad.Attr{classad.NewAttr("Name", "slot1@trial")}
	for _, name := range resourcesOf(slot) {
		if total, ok := slot.Lookup("Total" + name); ok {
			attrs = append(attrs, classad.NewAttr("TotalSlot"+name, total))
		}
	}
	return expression.Underlay(slot, classad.NewAd(attrs...))
}

func (f *StrandFinder) demandFor(resources []string) *stranded.Demand {
	key := strings.Join(resources, " ")
	if f.demands == nil {
		f.demands = map[string]*stranded.Demand{}
	}
	if f.demands[key] == nil {
		f.demands[key] = stranded.NewDemand(f.Pool.Env, resources)
		for _, job := range f.Pool.Jobs.Ads() {
			if expression.IsIdle(job) {
				f.demands[key].Add(job, nil)
			}
		}
	}
	return f.demands[key]
}

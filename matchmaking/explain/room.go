package explain

import (
	"context"
	"fmt"
	"math"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/words"
	"github.com/classads-go/classads/matchmaking"
)

// leastWorthAsking is the part of a request below which a smaller one is no
// advice, if the job would fit an empty slot.
const leastWorthAsking = 0.25

// askForLess finds the largest request that takes no more than the slot has.
func (w *world) askForLess(ctx context.Context, f *finding) (edit, bool) {
	l, slot, name := f.lack, f.slot, "Request"+f.lack.resource
	if l.resource == "" || f.roomy != nil && l.part() < leastWorthAsking {
		return edit{}, false
	}
	if v := f.freest(); f.roomy == nil && v != nil && v.short[0].has.Float64() >= leastWorthAsking*l.has.Float64() {
		l, slot = v.short[0], v // the largest slot may be in use
	}
	asked, _ := w.policy.Env.Attr(name, w.job(), slot.SlotAd)
	most := int(min(math.Ceil(number(asked)), math.MaxInt32))
	less := sort.Search(most+1, func(less int) bool {
		fits := false
		job := w.job().With(classad.NewAttr(name, most-less))
		err := f.result.Pairs(ctx, job, func(p matchmaking.Pair) { fits = p.Need.Get(l.resource).Cmp(l.has) <= 0 }, slot.Slot)
		return fits && err == nil
	})
	return edit{sets: "job " + name, amount: less, exact: true, apply: func(w *world, less int) Edit {
		asked, _ := w.policy.Env.Attr(name, w.job(), slot.SlotAd) // before any edit that this one replaced
		e := w.setInJob(name, classad.Int(int64(most-less)).Expr())
		e.Text += ", down from " + valueText(asked)
		if less == most {
			e.Text += ", if it can do without"
		}
		return e
	}}, 0 < less && less <= most
}

// consumeAsAsked is for a consumption policy that makes too much of a request, or nothing.
func consumeAsAsked(f *finding, resource string) (edit, bool) {
	if f.slot == nil {
		return edit{}, false
	}
	_, consumes := f.slot.SlotAd.Lookup("Consumption" + resource)
	return startdKnob("CONSUMPTION_"+strings.ToUpper(resource), "TARGET.Request"+resource), consumes && resource != ""
}

// freest returns the slot that comes nearest of those that want only for the finding's resource, or nil.
func (f *finding) freest() (best *verdict) {
	for i := range f.verdicts {
		v := &f.verdicts[i]
		if v.reasons() == 1 && len(v.short) == 1 && v.short[0].resource == f.lack.resource && (best == nil || v.short[0].part() > best.short[0].part()) {
			best = v
		}
	}
	return best
}

// maxAddedSlots is the most slots that a change adds.
const maxAddedSlots = 1000

// addSlots adds empty copies of a slot that would take the job.
func (w *world) addSlots(f *finding) (edit, bool) {
	like := w.suitableWhenEmpty(f)
	if like == nil {
		return edit{}, false
	}
	return edit{sets: "copies of " + like.Slot, amount: min(len(w.state.Jobs), maxAddedSlots), apply: func(w *world, n int) Edit {
		name, empty := w.emptied(like.Slot, like.SlotAd) // as the other edits have left it
		w.state.Slots = slices.Clip(w.state.Slots)
		for i := 0; i < n && empty != nil; i++ {
			w.state.Slots = append(w.state.Slots, empty.With(classad.NewAttr("Name", fmt.Sprintf("slot1@added%d", len(w.state.Slots)))))
		}
		return Edit{
			Place: InPool, Name: name, Value: strconv.Itoa(n),
			Text: fmt.Sprintf("add %s like %s", words.Count(n, "empty slot"), name),
		}
	}}, true
}

// suitableWhenEmpty returns a slot that would match the job if it were empty, or nil.
func (w *world) suitableWhenEmpty(f *finding) *verdict {
	var roomy []*verdict
	for i := range f.verdicts {
		if _, short := f.lackWhenEmpty(&f.verdicts[i]); !short && !f.verdicts[i].isPart {
			roomy = append(roomy, &f.verdicts[i])
		}
	}
	slices.SortStableFunc(roomy, (*verdict).compare)
	for _, v := range roomy[:min(len(roomy), mostEmptied)] {
		_, empty := w.emptied(v.Slot, v.SlotAd)
		if matches, _ := w.policy.Match(empty, v.JobAd); matches {
			return v
		}
	}
	return nil
}

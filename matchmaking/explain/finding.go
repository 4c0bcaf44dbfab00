package explain

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/classads-go/classads/matchmaking"
)

// A finding is the one thing that most keeps a job idle.
type finding struct {
	*survey
	submitter string
	cause     matchmaking.Cause

	// The slot that comes nearest, and what stands in the way there: a clause, a
	// lack, or else the refusal.
	slot    *verdict
	clause  *tally
	lack    lack
	refusal *matchmaking.Refusal

	// roomy is a slot that would take the job if it were empty. If there is none,
	// lack is of the slot's whole size.
	roomy *verdict
	sizes map[string]matchmaking.Resources
}

// find diagnoses a job that the outcome left without a slot. It returns nil if
// the job took no part in the last cycle.
func (w *world) find(ctx context.Context, o *outcome) (*finding, error) {
	idle, err := o.last.Idle(ctx, w.id)
	if err != nil || len(idle) == 0 {
		return nil, err
	}
	f := &finding{submitter: idle[0].Submitter, refusal: idle[0].Refusal, cause: idle[0].Refusal.Cause}
	if f.cause == matchmaking.BadJob {
		return f, nil
	}
	if f.survey, err = w.takeSurvey(ctx, o.last, w.job()); err != nil {
		return nil, err
	}
	if f.blameStartd(w.id, o.wasted) {
		return f, nil
	}
	// A clause that seemed to fail for want of room may fail on the empty slot too.
	for tries := 0; f.conclude(idle[0].Refusal) && tries < mostEmptied; tries++ {
		if !w.failsWhenEmpty(f) {
			break
		}
	}
	return f, nil
}

// blameStartd is for a job that is matched to a slot which then refuses the
// claim, even if others would take it. That happens again in every cycle.
func (f *finding) blameStartd(job string, wasted []matchmaking.Waste) bool {
	at := slices.IndexFunc(wasted, func(x matchmaking.Waste) bool { return x.Job == job && x.Refusal != nil })
	byStartd := f.cause == matchmaking.NewSlotRequirements || f.cause == matchmaking.SlotRequirements && f.takers() > 0
	if at >= 0 && (byStartd || f.cause == matchmaking.NextCycle) && f.blameSlot(wasted[at].Slot) {
		return true
	}
	return byStartd && f.takers() > 0 && f.blameSlot(f.refusal.Slot)
}

// blameSlot reports whether the named slot has a clause to blame.
func (f *finding) blameSlot(name string) bool {
	at := slices.IndexFunc(f.verdicts, func(v verdict) bool { return v.Slot == name && len(v.failed) > 0 })
	if at >= 0 {
		f.blame(&f.verdicts[at])
	}
	return at >= 0
}

func (f *finding) blame(v *verdict) {
	f.slot, f.clause = v, slices.MaxFunc(v.failed, func(a, b *tally) int { return len(a.refused) - len(b.refused) })
	f.cause, f.blamed = f.clause.cause(v), f.clause
}

// mostEmptied is how many slots are emptied, to see whether the job would match them.
const mostEmptied = 8

// conclude weighs the matcher's reason against the survey. It reports whether
// the job would seem to fit some slot that was empty.
func (f *finding) conclude(reason *matchmaking.Refusal) bool {
	f.cause, f.refusal, f.roomy, f.lack = reason.Cause, reason, nil, lack{}
	if f.slot = f.nearest(); f.slot == nil || f.takers() > 0 {
		return false
	}
	// A clause that no slot gets past matters more than a limit, which will ease.
	if len(f.slot.failed) > 0 {
		f.blame(f.slot)
		return false
	}
	f.measure()
	switch {
	case f.roomy == nil:
		f.cause = matchmaking.ShortOfResource
	case isPoolWide(f.cause):
	case f.cause == matchmaking.Retiring && f.slot.refusal.Cause == matchmaking.SlotClaimed: // it may be next in line
	case len(f.slot.short) > 0:
		f.cause, f.lack = matchmaking.ShortOfResource, worst(f.slot.short)
	default:
		f.cause, f.refusal = f.slot.refusal.Cause, f.slot.refusal
	}
	return f.roomy != nil
}

// failsWhenEmpty finds a clause that the finding's slot would fail with no job on
// it, such as one for a kind of GPU that it lacks, and holds it against the slot.
func (w *world) failsWhenEmpty(f *finding) bool {
	if len(f.slot.short) == 0 {
		return false
	}
	emptied := verdict{Pair: f.slot.Pair}
	if _, emptied.SlotAd = w.emptied(f.slot.Slot, f.slot.SlotAd); emptied.SlotAd == nil {
		return false
	}
	for _, t := range f.tallies {
		if t.forRoom == 0 || !slices.Contains(t.refused, f.slot) {
			continue
		}
		my, target := emptied.ads(t.side)
		if f.steps < baseSteps && !f.holds(t.expr, my, target) {
			t.forRoom, f.slot.SlotAd = t.forRoom-1, emptied.SlotAd
			f.slot.fail(t)
			return true
		}
	}
	return false
}

// isPoolWide reports whether a cause holds whichever slot is free.
func isPoolWide(cause matchmaking.Cause) bool {
	return cause == matchmaking.ConcurrencyLimit || cause == matchmaking.GroupQuota || cause == matchmaking.Ceiling
}

func worst(lacks []lack) lack {
	return slices.MinFunc(lacks, func(a, b lack) int { return cmp.Compare(a.part(), b.part()) })
}

// measure looks for a slot that has no clause against the job and is large
// enough when empty. Failing that, it makes the largest the nearest.
func (f *finding) measure() {
	var largest *verdict
	var least lack
	for i := range f.verdicts {
		v := &f.verdicts[i]
		if len(v.failed) > 0 || v.isPart {
			continue
		}
		switch l, short := f.lackWhenEmpty(v); {
		case !short && (f.roomy == nil || v.compare(f.roomy) < 0):
			f.roomy = v
		case short && (largest == nil || l.part() > least.part()):
			largest, least = v, l
		}
	}
	if f.roomy == nil {
		f.slot, f.lack = largest, least
	} else {
		f.slot = f.roomy
	}
}

func (f *finding) lackWhenEmpty(v *verdict) (most lack, short bool) {
	if len(v.short) == 0 {
		return most, false
	}
	if f.sizes == nil {
		f.sizes = make(map[string]matchmaking.Resources, len(f.verdicts))
		for _, use := range f.result.Slots() {
			f.sizes[use.Name] = use.Total
		}
	}
	total, listed := f.sizes[v.Slot]
	for _, l := range v.short {
		if listed {
			l.has = total.Get(l.resource)
		}
		if l.need.Cmp(l.has) > 0 && (!short || l.part() < most.part()) {
			most, short = l, true
		}
	}
	return most, short
}

// key is the same for two findings if the same thing is in the way, whatever its figures.
func (f *finding) key() string {
	switch {
	case f.clause != nil:
		return f.clause.key()
	case f.cause == matchmaking.ShortOfResource:
		return fmt.Sprint(f.lack.resource, f.roomy == nil)
	case isPoolWide(f.cause):
		return f.cause.String() + f.refusal.Name
	}
	return f.cause.String()
}

// isBeside reports whether next is another clause that was there all along, as in
// Size > 9 && Size < 5, and not what an edit has made of the finding's own.
func (f *finding) isBeside(next *finding) bool {
	return f.clause != nil && next.clause != nil && slices.ContainsFunc(f.slot.failed, func(t *tally) bool {
		return t != f.clause && t.side == next.clause.side && t.expr.Equal(next.clause.expr)
	})
}

func (t *tally) key() string {
	names := []string{string(t.side)}
	for part := range firstParts(t.expr) {
		names = append(names, part.Name().Lower())
	}
	return strings.Join(names, " ")
}

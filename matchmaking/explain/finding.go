package explain

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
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

// blameStartd is for a job that some slots would take, but that is matched to one
// which then refuses the claim. That happens again in every cycle.
func (f *finding) blameStartd(job string, wasted []matchmaking.Waste) bool {
	slot := f.refusal.Slot
	switch at := slices.IndexFunc(wasted, func(x matchmaking.Waste) bool { return x.Job == job && x.Refusal != nil }); {
	case f.cause == matchmaking.NextCycle && at >= 0:
		slot = wasted[at].Slot
	case f.cause != matchmaking.NewSlotRequirements && f.cause != matchmaking.SlotRequirements || f.takers() == 0:
		return false
	}
	for i := range f.verdicts {
		if v := &f.verdicts[i]; v.Slot == slot && len(v.failed) > 0 {
			f.blame(v)
			return true
		}
	}
	return false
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

func (t *tally) key() string {
	names := []string{string(t.side)}
	for part := range firstParts(t.expr) {
		names = append(names, part.Name().Lower())
	}
	return strings.Join(names, " ")
}

// because words the finding, to follow "Job 1.0 is idle: ".
func (f *finding) because(w *world) string {
	r := f.refusal
	switch {
	case f.clause != nil:
		return f.becauseOfClause()
	case f.cause == matchmaking.ShortOfResource && f.lack.resource != "":
		return f.becauseOfLack()
	}
	switch f.cause {
	case matchmaking.ConcurrencyLimit:
		return f.becauseOfLimit()
	case matchmaking.GroupQuota:
		return fmt.Sprintf("its group %s has used up its quota; the job needs %v of it, and %v is left", r.Name, r.Need, r.Have)
	case matchmaking.Ceiling:
		return fmt.Sprintf("%s is at its ceiling; the job needs %v of it, and %v is left", r.Name, r.Need, r.Have)
	case matchmaking.FairShare:
		return fmt.Sprintf("it matches %s, but %s has had its fair share", count(f.takers(), "slot"), f.submitter)
	case matchmaking.SlotClaimed:
		return "the slots that suit it are claimed or full, and it may not preempt the jobs there"
	case matchmaking.PreemptionRequirements:
		return fmt.Sprintf("the slots that suit it are claimed or full, and PREEMPTION_REQUIREMENTS protects the job on the nearest: `%s` is %s",
			brief(r.Clause), valueText(r.Value))
	case matchmaking.Retiring:
		return fmt.Sprintf("the slots that suit it are claimed or full, and the job on the nearest has %v s of retirement time left", r.Need)
	case matchmaking.SplitOnce:
		return r.Slot + " has room, but " + w.whyNoLeftovers()
	case matchmaking.NumClaims:
		return fmt.Sprintf("%s has room, but NUM_CLAIMS lets it take only %v jobs a cycle", r.Slot, r.Have)
	case matchmaking.NextCycle:
		return r.Slot + " would take it now, but did not when its turn came"
	case matchmaking.BadSlot:
		return fmt.Sprintf("%s cannot be used: %v", r.Slot, r.Err)
	}
	return r.Error()
}

func (f *finding) becauseOfClause() string {
	t := f.clause
	d := f.diagnose(t, f.slot)
	clause, all := d.quote(t.expr), len(t.refused) == len(f.verdicts)
	var lead string
	switch {
	case f.cause == matchmaking.NewSlotRequirements:
		lead = fmt.Sprintf("%s matches, but the dynamic slot split from it would fail %s in its %s", f.slot.Slot, clause, t.in)
	case t.side == JobSide && all:
		lead = fmt.Sprintf("no slot satisfies %s in its %s", clause, t.in)
	case t.side == JobSide:
		lead = fmt.Sprintf("no slot takes it, and the nearest fails %s in the job's %s", clause, t.in)
	case all:
		lead = fmt.Sprintf("every slot's %s refuses it at %s", t.in, clause)
	default:
		lead = fmt.Sprintf("no slot takes it, and the nearest refuses it at %s in its %s", clause, t.in)
	}
	if len(d.Hints) > 0 {
		return lead + ", as " + d.Hints[0].String()
	}
	var values []string
	for _, seen := range d.telling().Seen {
		if len(values) < 2 {
			values = append(values, seen.String())
		}
	}
	if len(values) == 0 {
		return lead
	}
	return lead + ", where " + strings.Join(values, " and ")
}

// telling returns the fault that saw most.
func (d *Diagnosis) telling() Fault {
	if len(d.Faults) == 0 {
		return Fault{}
	}
	return slices.MaxFunc(d.Faults, func(a, b Fault) int { return len(a.Seen) - len(b.Seen) })
}

// quote gives a clause or, if that is long, the part of it that is at fault.
func (d *Diagnosis) quote(clause classad.Expr) string {
	s := text(clause)
	if len(s) > maxBrief || s == tooLong {
		s = cmp.Or(d.telling().Expr, s)
	}
	return "`" + clip(s) + "`"
}

func (f *finding) becauseOfLack() string {
	l := f.lack
	need, has, short := quantity(l.resource, l.need), figure(l.resource, l.has), figure(l.resource, l.need.Sub(l.has))
	switch {
	case f.roomy == nil && l.has.Float64() == 0:
		return fmt.Sprintf("it needs %s, and no slot that suits it has any", need)
	case f.roomy == nil:
		return fmt.Sprintf("it needs %s, and the largest slot that suits it has %s in all, which is %s short", need, has, short)
	case l.has.Float64() == 0:
		return fmt.Sprintf("it needs %s, and the slots that suit it are full: the nearest has none left", need)
	}
	return fmt.Sprintf("it needs %s, and the slots that suit it are too full: the nearest has %s free, which is %s short", need, has, short)
}

func (f *finding) becauseOfLimit() string {
	use, ok := f.limitInUse()
	if !ok {
		return f.refusal.Error()
	}
	return fmt.Sprintf("the concurrency limit %s is reached, with %v of %v in use and %v more needed", use.Name, use.InUse, use.Max, use.Weight)
}

// limitInUse returns the figures of the limit that the refusal names.
func (f *finding) limitInUse() (matchmaking.LimitUse, bool) {
	for i := range f.verdicts {
		for _, use := range f.verdicts[i].Limits {
			if use.Name == f.refusal.Name {
				return use, true
			}
		}
	}
	return matchmaking.LimitUse{}, false
}

func (w *world) whyNoLeftovers() string {
	switch {
	case w.leftoversAreOff():
		return "with CLAIM_PARTITIONABLE_LEFTOVERS off and no consumption policy, a slot starts one job a cycle"
	case w.namesLimits():
		return "jobs with a concurrency limit cannot use a slot's leftovers, so it starts one of them a cycle"
	}
	return "it has had its one match of this cycle, and its leftovers went only to that match's submitter"
}

func (w *world) leftoversAreOff() bool {
	p := w.policy.Predict
	return p != nil && (p.NoLeftovers || p.NoStartdLeftovers)
}

func (w *world) namesLimits() bool {
	_, ok := w.job().Lookup("ConcurrencyLimits")
	return ok
}

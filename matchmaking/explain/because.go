package explain

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/words"
	"github.com/classads-go/classads/matchmaking"
)

// because words the finding, to follow "Job 1.0 is idle: ".
func (f *finding) because(w *world) string {
	r := f.refusal
	switch {
	case len(w.state.Slots) == 0:
		return "the pool has no slots"
	case f.clause != nil:
		return f.becauseOfClause()
	case f.cause == matchmaking.ShortOfResource && f.lack.resource != "":
		return f.becauseOfLack(w)
	}
	switch f.cause {
	case matchmaking.ConcurrencyLimit:
		return f.becauseOfLimit()
	case matchmaking.NoSlots:
		if w.constrainsSlots() {
			return fmt.Sprintf("no slot satisfies NEGOTIATOR_SLOT_CONSTRAINT, `%s`", brief(w.policy.SlotConstraint))
		}
	case matchmaking.GroupQuota:
		if at := w.groupNamed(r.Name); at >= 0 && w.policy.Shares.Groups[at].Quota == 0 {
			return fmt.Sprintf("its group %s has been given no quota", r.Name)
		}
		return fmt.Sprintf("its group %s has used up its quota; the job needs %v of it, and %v is left", r.Name, r.Need, r.Have)
	case matchmaking.Ceiling:
		return fmt.Sprintf("%s is at its ceiling; the job needs %v of it, and %v is left", r.Name, r.Need, r.Have)
	case matchmaking.FairShare:
		return fmt.Sprintf("it matches %s, but %s has had its fair share", words.Count(f.takers(), "slot"), f.submitter)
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
	case all && t.side == SlotSide && strings.EqualFold(text(t.expr), "START") && len(f.valuesOf(t, t.expr.Name())) == 1:
		return "every slot's START is " + d.Value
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
			if seen.Side == SlotSide && all && f.cause != matchmaking.NewSlotRequirements && f.spread(t, seen) != "" {
				seen.Side = "nearest slot"
			}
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

func (f *finding) becauseOfLack(w *world) string {
	l := f.lack
	need, has, short := quantity(l.resource, l.need), figure(l.resource, l.has), figure(l.resource, l.need.Sub(l.has))
	if asked := f.request(w.job(), l.resource, f.slot); asked > 0 && math.Ceil(asked) < l.need.Float64() && l.resource != "Disk" {
		need += " for its request of " + formatNumber(asked)
	}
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
	if use.Weight.Cmp(use.Max) > 0 {
		return fmt.Sprintf("it needs %v of the concurrency limit %s, whose cap is only %v", use.Weight, use.Name, use.Max)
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

// constrainsSlots reports whether the policy leaves out every slot.
func (w *world) constrainsSlots() bool {
	x := w.policy.SlotConstraint
	return !x.Equal(classad.Expr{}) && !slices.ContainsFunc(w.state.Slots, func(slot *classad.Ad) bool {
		v, _ := w.policy.Env.Eval(x, slot, nil)
		return v.IsTrue()
	})
}

func (w *world) leftoversAreOff() bool {
	p := w.policy.Predict
	return p != nil && (p.NoLeftovers || p.NoStartdLeftovers)
}

func (w *world) namesLimits() bool {
	_, ok := w.job().Lookup("ConcurrencyLimits")
	return ok
}

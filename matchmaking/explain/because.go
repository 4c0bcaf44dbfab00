package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/words"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/faults"
	"github.com/classads-go/classads/matchmaking/internal/triage"
)

// because words the finding, to follow "Job 1.0 is idle: ".
func (f *finding) because() string {
	r := f.refusal
	switch {
	case len(f.state.Slots) == 0:
		return "the pool has no slots"
	case f.clause != nil:
		return f.becauseOfClause()
	case f.lack != nil && f.lack.passes:
		return f.becauseOfUse()
	case f.lack != nil:
		return f.becauseOfSize()
	case f.slot != nil && f.slot.draining:
		return f.becauseOfDraining()
	case f.slot != nil && isClaim(f.cause):
		return f.becauseOfClaims()
	}
	switch f.cause {
	case matchmaking.ConcurrencyLimit:
		return f.becauseOfLimit()
	case matchmaking.NoSlots:
		if f.constrainsAllSlots() {
			return fmt.Sprintf("no slot satisfies NEGOTIATOR_SLOT_CONSTRAINT, %s", quoted(f.policy.SlotConstraint))
		}
	case matchmaking.GroupQuota:
		if at := f.groupNamed(r.Name); at >= 0 && f.policy.Shares.Groups[at].Quota == 0 {
			return fmt.Sprintf("its group %s has been given no quota", r.Name)
		}
		return fmt.Sprintf("its group %s has used up its quota; the job needs %v of it, and %v is left",
			r.Name, r.Need, r.Have)
	case matchmaking.Ceiling:
		return fmt.Sprintf("%s is at its ceiling; the job needs %v of it, and %v is left", r.Name, r.Need, r.Have)
	case matchmaking.FairShare:
		return fmt.Sprintf("it matches %s, but %s has had its fair share", words.Count(f.takers(), "slot"), f.submitter)
	case matchmaking.SplitOnce:
		return r.Slot + " has room, but " + cmp.Or(f.slowFaults().Cause(),
			"it has had its one match of this cycle, and its leftovers went only to that match's submitter and schedd")
	case matchmaking.NumClaims:
		return fmt.Sprintf("%s has room, but NUM_CLAIMS lets it take only %s a cycle",
			r.Slot, words.Count(int(r.Have.Float64()), "job"))
	case matchmaking.NextCycle:
		if r.Slot != "" {
			return r.Slot + " would take it now, but did not when its turn came"
		}
	case matchmaking.LeftoversTaken:
		return fmt.Sprintf("%s has room, but the schedd %s got its leftovers", r.Slot, r.Name)
	case matchmaking.NotOffered:
		if r.Name == "MAX_JOBS_RUNNING" {
			return "its schedd offers only as many of a submitter's jobs as MAX_JOBS_RUNNING leaves room for, " +
				"and earlier jobs that do not start take up that room"
		}
	case matchmaking.BadSlot:
		return fmt.Sprintf("%s cannot be used: %v", r.Slot, r.Err)
	}
	return r.Error()
}

func (f *finding) becauseOfClause() string {
	t := f.clause
	if my, _ := t.adsOn(f.slot); !exprs.Has(my, nameRequirements) {
		whose := "the job's ad"
		if t.side == SlotSide {
			whose = "the ad of " + f.slot.Slot
		}
		return whose + " has no Requirements, so it matches nothing; give whole ads, as -long prints them"
	}
	d := f.diagnose(t, f.slot)
	clause, all := d.quote(t.expr), len(t.refused) == len(f.verdicts)
	var lead string
	switch {
	case t.side == SlotSide && t.isConstantOn(f.slot) && (t.expr.IsConstant() || t.expr.Name().Lower() == "start"):
		return f.becauseClosed(d)
	case f.cause == matchmaking.NewSlotRequirements:
		lead = fmt.Sprintf("%s matches, but the dynamic slot split from it would fail %s in its %s",
			f.slot.Slot, clause, t.in)
	case t.side == JobSide && all:
		lead = fmt.Sprintf("no slot satisfies %s in the job's %s", clause, t.in)
	case t.side == JobSide:
		lead = fmt.Sprintf("no slot takes it, and the nearest fails %s in the job's %s", clause, t.in)
	case all:
		lead = fmt.Sprintf("every slot's %s refuses it at %s", t.in, clause)
	default:
		lead = fmt.Sprintf("no slot takes it, and the nearest refuses it at %s in its %s", clause, t.in)
	}
	// Clauses that are never reached cannot be why another fails.
	if at := slices.IndexFunc(d.Hints, func(h Hint) bool { return h.Kind != DeadClauses }); at >= 0 {
		return lead + ", as " + d.Hints[at].String()
	}
	seen := d.mostTelling()
	for i, s := range seen {
		if s.Side == SlotSide && all && !f.slot.failedLate && f.spread(t, s.part.Expr.Name()) != "" {
			seen[i].Side = "nearest slot"
		}
	}
	if f.slot.eases {
		return lead + where(seen) + "; " + f.slot.Slot + " would take it once free"
	}
	return lead + where(seen)
}

// where gives the first values that were seen, to follow a clause.
func where(seen []Seen) string {
	const most = 3
	var values []string
	for _, s := range seen[:min(len(seen), most)] {
		s.Value = words.Clip(s.Value)
		values = append(values, s.String())
	}
	if len(values) == 0 {
		return ""
	}
	return ", where " + words.List(values)
}

// becauseClosed is for a slot that refuses every job.
func (f *finding) becauseClosed(d *Diagnosis) string {
	t := f.clause
	what := "START is " + d.Value
	if t.expr.IsConstant() {
		what = fmt.Sprintf("%s is %s, whatever the job", t.in, d.Value)
	}
	if len(t.refused) == len(f.verdicts) && f.spread(t, t.expr.Name()) == "" {
		return "every slot's " + what
	}
	return "no slot takes it, and on the nearest, " + what
}

// telling returns the fault that saw most attributes that are there.
func (d *Diagnosis) telling() Fault {
	if len(d.Faults) == 0 {
		return Fault{}
	}
	present := func(f Fault) int { return len(slices.DeleteFunc(slices.Clone(f.Seen), Seen.isMissing)) }
	return slices.MaxFunc(d.Faults, func(a, b Fault) int { return present(a) - present(b) })
}

// mostTelling returns what that fault saw, and then what is there of what the others saw.
func (d *Diagnosis) mostTelling() []Seen {
	all := slices.Clone(d.telling().Seen)
	for _, fault := range d.Faults {
		for _, seen := range fault.Seen {
			isSame := func(old Seen) bool { return old.Side == seen.Side && strings.EqualFold(old.Name, seen.Name) }
			if !seen.Missing && !slices.ContainsFunc(all, isSame) {
				all = append(all, seen)
			}
		}
	}
	return all
}

func (s Seen) isMissing() bool { return s.Missing }

// quote gives a clause or, if that is long, the parts of it that are at fault: one
// for each alternative, or else the most telling.
func (d *Diagnosis) quote(clause classad.Expr) string {
	const mostAlternatives = 3
	if exprs.Show(clause) == text(clause) || len(d.Faults) == 0 {
		return quoted(clause)
	}
	var alternatives []string
	for _, fault := range d.Faults {
		if !fault.part.Value.IsTrue() {
			alternatives = append(alternatives, exprs.Show(fault.part.Expr))
		}
	}
	if len(alternatives) == len(d.Faults) && len(alternatives) <= mostAlternatives {
		return backquote(strings.Join(alternatives, " || "))
	}
	return quoted(d.telling().part.Expr)
}

// becauseOfSize is for a job that no slot would hold even if it were empty.
func (f *finding) becauseOfSize() string {
	s := f.shortage(f.slot, *f.lack)
	others := "no slot that otherwise suits it"
	switch {
	case s.Require != "" && s.Has == 0:
		return fmt.Sprintf("no %s suits it: none satisfies %s in the job's Require%s%s",
			strings.TrimSuffix(s.Resource, "s"), backquote(words.Clip(s.Require)), s.Resource, where(s.Seen))
	case s.Require != "":
		return fmt.Sprintf("it needs %s that satisfy %s, and a slot has at most %s of those",
			s.needed(), backquote(words.Clip(s.Require)), s.figure(s.Has))
	case s.Has == 0 && f.count(func(v *verdict) bool { return v.total.Get(s.Resource).Float64() > 0 }) == 0:
		return fmt.Sprintf("it needs %s, and no slot has any", s.needed())
	case s.Has == 0:
		return fmt.Sprintf("it needs %s, and %s has any", s.needed(), others)
	}
	return fmt.Sprintf("it needs %s, and the largest slot that suits it has %s in all, which is %s short",
		s.needed(), s.figure(s.Has), words.Figure(s.Resource, s.Need-s.Has))
}

// becauseOfUse is for a job that would fit, but for the jobs that are running.
func (f *finding) becauseOfUse() string {
	s := f.shortage(f.slot, *f.lack)
	if s.Require != "" {
		return fmt.Sprintf("the %s that satisfy %s are in use, and %s would take it once free",
			s.Resource, backquote(words.Clip(s.Require)), words.Count(f.onceFree(), "slot"))
	}
	free := "none"
	if s.Has > 0 {
		free = s.figure(s.Has)
	}
	return fmt.Sprintf("%s; it needs %s, and the nearest has %s free", f.allInUse(), s.needed(), free)
}

func (f *finding) allInUse() string {
	if !f.slot.isOnceFree() {
		return "the slots that suit it are claimed, and it may not preempt the jobs there"
	}
	if n := f.onceFree(); n != 1 {
		return fmt.Sprintf("the %s that suit it are in use, and would take it once free", words.Count(n, "slot"))
	}
	return fmt.Sprintf("the one slot that suits it, %s, is in use, and would take it once free", f.slot.Slot)
}

func (f *finding) becauseOfClaims() string {
	r := f.refusal
	switch {
	case f.cause == matchmaking.PreemptionRequirements && !r.Clause.IsConstant():
		return fmt.Sprintf("%s; PREEMPTION_REQUIREMENTS protects the job on the nearest, as %s is %s",
			f.allInUse(), quoted(r.Clause), showValue(r.Value))
	case f.cause == matchmaking.Retiring && f.slot.contested != nil:
		return fmt.Sprintf("%s; the job on the nearest has %v s of retirement time left", f.allInUse(), r.Need)
	}
	return f.allInUse()
}

func (f *finding) becauseOfDraining() string {
	reason := ""
	if text, _ := exprs.Literal(f.slot.SlotAd, "DrainReason").Text(); text != "" {
		reason = " (" + words.Clip(text) + ")"
	}
	const effect = "until the draining ends or is cancelled"
	if n := f.count(func(v *verdict) bool { return v.draining && v.suits() }); n > 1 {
		return fmt.Sprintf("the %s that it fits are draining%s, and refuse it %s",
			words.Count(n, "slot"), reason, effect)
	}
	return fmt.Sprintf("the one slot that it fits, %s, is draining%s, and refuses it %s", f.slot.Slot, reason, effect)
}

func (f *finding) becauseOfLimit() string {
	use, ok := f.limitInUse()
	switch {
	case !ok:
		return f.refusal.Error()
	case use.Weight.Cmp(use.Max) > 0:
		return fmt.Sprintf("it needs %v of the concurrency limit %s, whose cap is only %v",
			use.Weight, use.Name, use.Max)
	}
	return fmt.Sprintf("the concurrency limit %s is reached, with %v of %v in use and %v more needed",
		use.Name, use.InUse, use.Max, use.Weight)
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

// slowFaults returns the fault, if any, that keeps the job off a slot's leftovers.
func (w world) slowFaults() faults.List {
	switch p := w.policy.Predict; {
	case p == nil:
	case p.NoLeftovers || p.NoStartdLeftovers:
		return faults.Of(faults.OneMatchPerSlot)
	case triage.HasLimits(w.job()):
		return faults.Of(faults.LimitForgoesLeftovers)
	}
	return nil
}

// constrainsAllSlots reports whether the policy leaves out every slot.
func (w world) constrainsAllSlots() bool {
	x := w.policy.SlotConstraint
	return !x.Equal(classad.Expr{}) && !slices.ContainsFunc(w.state.Slots, func(slot *classad.Ad) bool {
		v, _ := w.policy.Env.Eval(x, slot, nil)
		return v.IsTrue()
	})
}

// groupNamed returns a group's position in the policy, or -1.
func (w world) groupNamed(name string) int {
	return slices.IndexFunc(w.policy.Shares.Groups, func(g matchmaking.Group) bool {
		return strings.EqualFold(g.Name, name)
	})
}

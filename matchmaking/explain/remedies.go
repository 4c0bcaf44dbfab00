package explain

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/startd"
)

// remedies proposes edits against a finding: those to the job first, then the
// smallest. They are guesses, until a search has tried them.
func (w *world) remedies(ctx context.Context, f *finding) []edit {
	var edits []edit
	add := func(e edit, ok bool) {
		if ok {
			edits = append(edits, e)
		}
	}
	add(stopPreemption(), statusOf(w.job()) == statusRunning && !w.policy.Preemption.Off)
	switch f.cause {
	case matchmaking.JobRequirements, matchmaking.SlotRequirements, matchmaking.NewSlotRequirements:
		if f.clause != nil {
			add(roundUp(f))
			add(countNewSlot(f))
			if f.clause.measures("GPUs") { // those of the right kind may only be in use
				add(w.addSlots(f))
				return append(edits, w.clauseRemedies(f)...)
			}
			edits = append(edits, w.clauseRemedies(f)...)
			add(w.addSlots(f))
		}
	case matchmaking.ShortOfResource:
		add(w.askForLess(ctx, f))
		add(w.addSlots(f))
		add(consumeAsAsked(f, f.lack.resource))
	case matchmaking.NoSlots:
		add(liftSlotConstraint(), w.constrainsSlots())
	case matchmaking.BadSize:
		add(setInJob("Request"+cmp.Or(f.refusal.Name, "Cpus"), classad.Int(1).Expr()), true)
		add(consumeAsAsked(f, f.refusal.Name))
	case matchmaking.ConcurrencyLimit:
		add(w.raiseLimit(f))
	case matchmaking.GroupQuota:
		edits = append(edits, w.groupRemedies(f)...)
		add(w.addSlots(f))
	case matchmaking.Ceiling:
		add(w.raiseCeiling(f))
	case matchmaking.FairShare, matchmaking.NextCycle:
		add(w.spellOutLimits(f))
		add(favour(f), true)
		add(w.addSlots(f))
	case matchmaking.SlotClaimed, matchmaking.PreemptionRequirements, matchmaking.Retiring:
		add(startdKnob("MAXJOBRETIREMENTTIME", "0"), f.cause == matchmaking.Retiring)
		add(allowPreemption(), f.cause == matchmaking.SlotClaimed && f.refusal.Name != f.submitter && !w.policy.Preemption.Off)
		add(w.addSlots(f))
	case matchmaking.SplitOnce:
		add(allowLeftovers(), w.leftoversAreOff() && !w.namesLimits())
		add(startdKnob("CONSUMPTION_POLICY", "True"), true)
		add(w.addSlots(f))
	case matchmaking.NumClaims:
		claims := int(f.refusal.Have.Float64())
		add(edit{amount: len(w.state.Jobs), apply: func(w *world, n int) Edit {
			return w.setStartdKnob("NUM_CLAIMS", strconv.Itoa(claims+n))
		}}, true)
	}
	return edits
}

func setInJob(name string, x classad.Expr) edit {
	return edit{sets: "job " + name, apply: func(w *world, _ int) Edit { return w.setInJob(name, x) }}
}

func (w *world) setInJob(name string, x classad.Expr) Edit {
	w.setJob(w.job().With(classad.NewAttr(name, x)))
	return Edit{Place: InJob, Name: name, Value: text(x), Text: fmt.Sprintf("set %s = %s in the job", name, brief(x))}
}

func knobEdit(name, value string) Edit {
	return Edit{Place: InConfig, Name: name, Value: value, Text: fmt.Sprintf("configure %s = %s", name, value)}
}

func startdKnob(name, value string) edit {
	return edit{sets: name, apply: func(w *world, _ int) Edit { return w.setStartdKnob(name, value) }}
}

// setStartdKnob changes no slot if the knob cannot be applied, and the trial then fails.
func (w *world) setStartdKnob(name, value string) Edit {
	if cfg, err := config.Parse("", name+" = "+value, config.Options{Env: w.policy.Env}); err == nil {
		if slots, _, err := startd.Reconfigure(cfg, w.state.Slots); err == nil {
			w.state.Slots = slots
		}
	}
	return knobEdit(name, value)
}

// goFirst puts the job ahead of its submitter's others, if any of those started.
func (w *world) goFirst(f *finding, o *outcome) (edit, bool) {
	ahead := map[string]bool{}
	for _, start := range o.started {
		if start.Submitter == f.submitter {
			ahead[start.Job] = true
		}
	}
	// No order of jobs gets past a clause that has nothing to do with usage.
	if len(ahead) == 0 || f.roomy == nil && f.lack.resource != "" || f.clause != nil && !f.clause.readsUsage() {
		return edit{}, false
	}
	highest := int64(math.MinInt32)
	for _, job := range w.state.Jobs {
		if ahead[matchmaking.JobID(job)] {
			priority, _ := exprs.Literal(job, "JobPrio").Int()
			highest = max(highest, priority)
		}
	}
	return edit{sets: "job JobPrio", removes: f.cause, apply: func(w *world, _ int) Edit {
		e := w.setInJob("JobPrio", classad.Int(highest+1).Expr())
		e.Text += ", to go ahead of its submitter's other jobs"
		return e
	}}, true
}

// readsUsage reports whether the clause may have failed for what other jobs took.
func (t *tally) readsUsage() bool {
	key := t.key()
	return strings.Contains(key, "inuse") || strings.Contains(key, "totalslots") || t.forRoom > 0
}

// roundUp is for a job that would take a fraction, which no dynamic slot holds.
func roundUp(f *finding) (edit, bool) {
	for resource, need := range f.slot.Need.All() {
		whole := math.Ceil(need.Float64())
		if f.cause != matchmaking.NewSlotRequirements || whole == need.Float64() {
			continue
		}
		if x, ok := f.slot.SlotAd.Lookup("Consumption" + resource); ok {
			return startdKnob("CONSUMPTION_"+strings.ToUpper(resource), "ceiling("+text(x)+")"), true
		}
		return setInJob("Request"+resource, classad.Int(int64(whole)).Expr()), true
	}
	return edit{}, false
}

// spellOutLimits is for a schedd that takes limits in an expression for none.
func (w *world) spellOutLimits(f *finding) (edit, bool) {
	const name = "ConcurrencyLimits"
	at := slices.IndexFunc(f.verdicts, func(v verdict) bool { return v.refusal == nil })
	if x, _ := w.job().Lookup(name); x.IsConstant() || at < 0 {
		return edit{}, false
	}
	v, _ := f.env.Attr(name, w.job(), f.verdicts[at].SlotAd)
	return setInJob(name, v.Expr()), v.Kind() == classad.StringKind
}

// ample is an amount of a limit or a quota that is enough for the whole queue.
func (w *world) ample(each matchmaking.Amount) int {
	const weightPerJob = 64
	return int(min(float64(len(w.state.Jobs))*max(math.Ceil(each.Float64()), weightPerJob), math.MaxInt32/2))
}

func (w *world) raiseLimit(f *finding) (edit, bool) {
	use, ok := f.limitInUse()
	return edit{amount: w.ample(use.Weight), apply: func(w *world, n int) Edit {
		limit := math.Floor(use.Max.Float64()) + float64(n)
		limits := map[string]float64{}
		maps.Copy(limits, w.policy.Limits)
		maps.DeleteFunc(limits, func(name string, _ float64) bool { return strings.EqualFold(name, use.Name) })
		limits[use.Name], w.policy.Limits = limit, limits
		e := knobEdit(strings.ToUpper(use.Name)+"_LIMIT", formatNumber(limit))
		e.Text += ", up from " + use.Max.String()
		return e
	}}, ok
}

// groupNamed returns a group's position in the policy, or -1.
func (w *world) groupNamed(name string) int {
	return slices.IndexFunc(w.policy.Shares.Groups, func(g matchmaking.Group) bool { return strings.EqualFold(g.Name, name) })
}

func (w *world) groupRemedies(f *finding) []edit {
	at := w.groupNamed(f.refusal.Name)
	if at < 0 { // the root, whose quota is what the groups leave of the pool
		return nil
	}
	group := func(w *world) *matchmaking.Group {
		w.policy.Shares.Groups = slices.Clone(w.policy.Shares.Groups)
		return &w.policy.Shares.Groups[at]
	}
	was := w.policy.Shares.Groups[at]
	raise := edit{amount: w.ample(f.refusal.Need), apply: func(w *world, n int) Edit {
		group(w).Quota = math.Floor(was.Quota) + float64(n)
		return knobEdit("GROUP_QUOTA_"+was.Name, formatNumber(group(w).Quota))
	}}
	if was.Dynamic {
		percent := int(was.Quota * 100)
		raise = edit{amount: 100 - percent, apply: func(w *world, n int) Edit {
			group(w).Quota = float64(percent+n) / 100
			return knobEdit("GROUP_QUOTA_DYNAMIC_"+was.Name, formatNumber(group(w).Quota))
		}}
	}
	surplus := edit{apply: func(w *world, _ int) Edit {
		group(w).AcceptSurplus = true
		return knobEdit("GROUP_ACCEPT_SURPLUS_"+was.Name, "True")
	}}
	return []edit{raise, surplus}
}

// setForSubmitter does what condor_userprio would with the given option.
func (w *world) setForSubmitter(f *finding, name, option string, value int) Edit {
	ad := classad.NewAd(classad.NewAttr("Name", f.submitter), classad.NewAttr(name, value))
	w.state.Submitters = append(slices.Clip(w.state.Submitters), ad)
	return Edit{
		Place: InSubmitter, Name: name, Value: strconv.Itoa(value),
		Text: fmt.Sprintf("run condor_userprio %s %s %d", option, f.submitter, value),
	}
}

func (w *world) raiseCeiling(f *finding) (edit, bool) {
	ceiling := 0
	for _, ad := range w.state.Submitters {
		name, _ := exprs.Literal(ad, "Name").Text()
		if was, ok := exprs.Literal(ad, "Ceiling").Number(); ok && (name == f.submitter || strings.HasPrefix(f.submitter, name+"@")) {
			ceiling = int(min(was, math.MaxInt32/2))
		}
	}
	return edit{amount: w.ample(f.refusal.Need), apply: func(w *world, n int) Edit {
		return w.setForSubmitter(f, "Ceiling", "-setceiling", ceiling+n)
	}}, true
}

// favour gives the submitter a better priority factor, from a list of round ones.
func favour(f *finding) edit {
	factors := []int{500, 200, 100, 50, 20, 10, 5, 2, 1}
	return edit{sets: "PriorityFactor", amount: len(factors), apply: func(w *world, n int) Edit {
		return w.setForSubmitter(f, "PriorityFactor", "-setfactor", factors[n-1])
	}}
}

func allowLeftovers() edit {
	return edit{apply: func(w *world, _ int) Edit {
		w.policy.Predict = new(*w.policy.Predict)
		w.policy.Predict.NoLeftovers, w.policy.Predict.NoStartdLeftovers = false, false
		return knobEdit("CLAIM_PARTITIONABLE_LEFTOVERS", "True")
	}}
}

func liftSlotConstraint() edit {
	return edit{apply: func(w *world, _ int) Edit {
		w.policy.SlotConstraint = alwaysTrue
		return knobEdit("NEGOTIATOR_SLOT_CONSTRAINT", "True")
	}}
}

func allowPreemption() edit {
	const byPriority = "RemoteUserPrio > TARGET.SubmitterUserPrio * 1.2"
	return edit{apply: func(w *world, _ int) Edit {
		w.policy.Preemption.Requirements = classad.MustParseExpr(byPriority)
		return knobEdit("PREEMPTION_REQUIREMENTS", byPriority)
	}}
}

func stopPreemption() edit {
	return edit{apply: func(w *world, _ int) Edit {
		w.policy.Preemption.Off = true
		return knobEdit("NEGOTIATOR_CONSIDER_PREEMPTION", "False")
	}}
}

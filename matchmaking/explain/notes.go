package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/words"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/internal/cycle"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/faults"
	"github.com/classads-go/classads/matchmaking/internal/triage"
)

// note adds a sentence to the report, unless it is there already.
func (in *inquiry) note(format string, args ...any) {
	if sentence := fmt.Sprintf(format, args...); !slices.Contains(in.report.Notes, sentence) {
		in.report.Notes = append(in.report.Notes, sentence)
	}
}

// noteFault adds what HTCondor did, why, and the whole cure.
func (in *inquiry) noteFault(what string, found faults.List) {
	if fix := found.Fix(); fix != "" {
		in.note("%s, because %s. To cure that, %s.", what, found.Cause(), fix)
	} else {
		in.note("%s, because %s.", what, found.Cause())
	}
}

// showCycles reports what the cycles so far did to the job's limits, and the bounds
// that they overran.
func (in *inquiry) showCycles() error {
	limits, err := in.limits()
	in.report.Limits = limits
	examiner := triage.New(in.policy, in.state)
	for _, overrun := range in.course.Overruns {
		r := overrun.Refusal
		isTheJobs := func(l Limit) bool { return r.Cause == matchmaking.ConcurrencyLimit && l.Name == r.Name }
		switch {
		case slices.Contains(overrun.Jobs, in.id):
			in.noteFault(fmt.Sprintf("HTCondor starts it past a bound (%v)", r), examiner.Overrun(overrun))
		case slices.ContainsFunc(limits, isTheJobs):
			in.noteFault("HTCondor starts other jobs past the limit "+r.Name, examiner.Overrun(overrun))
		}
	}
	return err
}

// limits returns the job's concurrency limits after the cycles, and the starts under each.
func (in *inquiry) limits() ([]Limit, error) {
	if !triage.HasLimits(in.job()) {
		return nil, nil
	}
	c := in.course
	var limits []Limit
	positions := map[string]int{}
	err := cycle.Of(c.Last).Pairs(in.ctx, in.job(), func(p cycle.Pair) {
		for _, use := range p.Limits {
			if _, known := positions[use.Name]; !known {
				positions[use.Name] = len(limits)
				limits = append(limits, Limit{LimitUse: use})
			}
			limits[positions[use.Name]].Slots++
		}
	})
	for _, start := range slices.Concat(c.Started...) {
		if err != nil || !triage.HasLimits(start.Ad) {
			continue
		}
		err = cycle.Of(c.Last).Pairs(in.ctx, start.Ad, func(p cycle.Pair) {
			for _, use := range p.Limits {
				if at, known := positions[use.Name]; known {
					limits[at].add(start)
				}
			}
		}, start.Slot)
	}
	return limits, err
}

func (l *Limit) add(start matchmaking.Start) {
	if start.Leftover {
		l.Uncounted = append(l.Uncounted, start.Job)
	} else {
		l.Counted = append(l.Counted, start.Job)
	}
}

// noteWait adds what else bears on why the job waits.
func (in *inquiry) noteWait(f *finding) {
	in.noteWaste(f)
	if f.takers() == 0 && !isPoolWide(f.cause) {
		f.noteSlotsWithRoom()
	}
	if f.lack != nil && !f.lack.passes {
		f.noteSize()
	}
}

func (in *inquiry) noteWaste(f *finding) {
	examiner := triage.New(in.policy, in.state)
	if waste := wasteOf(f.result, in.id); waste != nil {
		what := fmt.Sprintf("It is matched to %s, whose startd then refuses the claim", waste.Slot)
		in.noteFault(what, examiner.Waste(f.result, *waste))
		return
	}
	for _, waste := range f.result.Wasted {
		var what string
		switch {
		case waste.Refusal == nil && inOneCluster(waste.Ad, in.job()):
			what = "The schedd drops matches made for its cluster"
		case lostRace(waste) && endsWithCycle(f.cause) && scheddOf(waste.Ad) == scheddOf(in.job()):
			what = fmt.Sprintf("Its schedd loses the rest of %s to %s", waste.Slot, waste.Refusal.Name)
		default:
			continue
		}
		in.noteFault(what, examiner.Waste(f.result, waste))
		return
	}
}

func lostRace(w matchmaking.Waste) bool {
	return w.Refusal != nil && w.Refusal.Cause == matchmaking.LeftoversTaken
}

// noteSlotsWithRoom says why the slots that could hold the job now refuse it, unless
// the answer has said so. People who see such slots ask that first.
func (f *finding) noteSlotsWithRoom() {
	const mostReasons = 3
	type reason struct {
		clause  *tally
		cause   matchmaking.Cause
		example *verdict
		slots   int
	}
	var reasons []reason
	total, answered := 0, 0
	for i := range f.verdicts {
		v := &f.verdicts[i]
		if !v.hasRoom {
			continue
		}
		total++
		if slices.Contains(v.failed, f.clause) || len(v.failed) == 0 && v.obstacle() == f.cause {
			answered++
		}
		r := reason{cause: v.obstacle(), example: v}
		if len(v.failed) > 0 && !v.draining {
			r = reason{clause: v.mainClause(), example: v}
		}
		at := slices.IndexFunc(reasons, func(old reason) bool { return old.clause == r.clause && old.cause == r.cause })
		if at < 0 {
			at = len(reasons)
			reasons = append(reasons, r)
		}
		reasons[at].slots++
	}
	if answered == total || f.skipped > 0 {
		return
	}
	slices.SortStableFunc(reasons, func(a, b reason) int { return b.slots - a.slots })
	var parts []string
	rest := total
	for _, r := range reasons[:min(len(reasons), mostReasons)] {
		why := reasonOfMany(r.cause, r.example)
		if r.clause != nil {
			why = f.shortReason(r.clause, r.example)
		}
		if len(reasons) > 1 {
			why += " (" + words.Number(r.slots) + ")"
		}
		parts = append(parts, why)
		rest -= r.slots
	}
	if rest > 0 {
		parts = append(parts, "other reasons ("+words.Number(rest)+")")
	}
	if total == 1 {
		f.note("%s has room for it now, but refuses it: %s.", reasons[0].example.Slot, parts[0])
	} else {
		f.note("%s have room for it now, but refuse it: %s.", words.Count(total, "slot"), strings.Join(parts, "; "))
	}
}

// mainClause returns the clause that closes the slot to all jobs or, if none does,
// the one of its failures that is commonest.
func (v *verdict) mainClause() *tally {
	for _, t := range v.failed {
		if t.side == SlotSide && t.isConstantOn(v) {
			return t
		}
	}
	return slices.MinFunc(v.failed, commonestFirst)
}

// shortReason says in a few words that a clause fails on a slot.
func (s *survey) shortReason(t *tally, v *verdict) string {
	switch my, _ := t.adsOn(v); {
	case !exprs.Has(my, nameRequirements):
		return fmt.Sprintf("the %s has no Requirements", t.side)
	case t.expr.IsConstant():
		return fmt.Sprintf("the %s's %s is %s", t.side, t.in, exprs.Show(t.expr))
	case t.side == SlotSide && t.expr.Name().Lower() == "start":
		return "the slot's START is " + s.diagnose(t, v).Value
	}
	return fmt.Sprintf("%s fails in the %s's %s", s.diagnose(t, v).quote(t.expr), t.side, t.in)
}

// noteSize adds what else bears on a job that no slot would ever hold.
func (f *finding) noteSize() {
	// A request this many times the largest slot was likely written in a smaller unit.
	const absurd = 100
	s := f.shortage(f.slot, *f.lack)
	unit := map[string]string{"memory": "MB", "disk": "KB"}[strings.ToLower(s.Resource)]
	if unit != "" && s.Has > 0 && s.Request > absurd*s.Has {
		f.note("Request%s is %s, and counts in %s.", s.Resource, words.Real(s.Request), unit)
	}
	if x, ok := f.slot.SlotAd.Lookup("Consumption" + s.Resource); ok && s.Request <= s.Has {
		f.note("The request would fit, but the slot's CONSUMPTION_%s is %s.", strings.ToUpper(s.Resource), quoted(x))
	}
	if n := f.orphans(); n > 0 {
		f.note("The input lacks the parents of some dynamic slots, and %s of those may be on a machine that suits it.",
			words.Number(n))
	}
}

// orphans counts the dynamic slots whose parents are not in the input, that have no
// clause against the job, and whose machines have enough of what it lacks.
func (f *finding) orphans() int {
	return f.count(func(v *verdict) bool {
		return len(v.failed) == 0 && isDynamic(v.SlotAd) &&
			exprs.Float(exprs.Literal(v.SlotAd, "Total"+f.lack.resource)) >= f.lack.need
	})
}

// jobHints diagnoses what a schedd evaluates with no slot at hand: the job's
// requests and its periodic policy.
func (w world) jobHints() []Hint {
	var hints []Hint
	evaluator, steps := w.policy.Env.NewEvaluator(), 0
	for name, x := range w.job().All() {
		lower := name.Lower()
		if x.IsConstant() || !strings.HasPrefix(lower, "request") && !strings.HasPrefix(lower, "periodic") {
			continue
		}
		_, _ = evaluator.Eval(x, w.job(), nil) // for its cost, which a trace does not tell
		steps += evaluator.Steps()
		if steps >= baseSteps || len(hints) >= maxHints {
			break
		}
		d := diagnoser{env: w.policy.Env, ads: [2]*classad.Ad{w.job()}, sides: [2]Side{JobSide, SlotSide}}
		for _, h := range d.diagnose(x).Hints {
			if h.Kind == NoTarget {
				h.Advice = "it has a value only where the job is paired with a slot"
			}
			h.Text = fmt.Sprintf("%s is %s: %s", words.Clip(name.String()), d.Value, h.Text)
			hints = append(hints, h)
		}
	}
	return hints
}

// matchHints finds Requirements that hold on a slot for a doubtful reason.
func (s *survey) matchHints(slot string) []Hint {
	at := slices.IndexFunc(s.verdicts, func(v verdict) bool { return v.Slot == slot && v.refusal == nil })
	if at < 0 {
		return nil
	}
	var hints []Hint
	for _, side := range []Side{JobSide, SlotSide} {
		my, target := s.verdicts[at].ads(side)
		for _, h := range s.diagnoser(side, my, target).diagnose(classad.Ref(nameRequirements)).Hints {
			h.Text = fmt.Sprintf("in the %s's Requirements, %s", side, h.Text)
			hints = append(hints, h)
		}
	}
	return hints
}

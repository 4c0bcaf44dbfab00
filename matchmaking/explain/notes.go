package explain

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/words"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
)

// jobHints diagnoses what a schedd evaluates with no slot at hand: the job's
// requests and its periodic policy.
func (w *world) jobHints() []Hint {
	var hints []Hint
	evaluator, steps := w.policy.Env.NewEvaluator(), 0
	for name, x := range w.job().All() {
		if lower := name.Lower(); x.IsConstant() || !strings.HasPrefix(lower, "request") && !strings.HasPrefix(lower, "periodic") {
			continue
		}
		_, _ = evaluator.Eval(x, w.job(), nil) // for its cost, which a trace does not tell
		if steps += evaluator.Steps(); steps >= baseSteps || len(hints) >= maxHints {
			break
		}
		d := diagnoser{env: w.policy.Env, ads: [2]*classad.Ad{w.job()}, sides: [2]Side{JobSide, SlotSide}}
		for _, h := range d.diagnose(x).Hints {
			if h.Kind == NoTarget {
				h.Advice = "it has a value only where the job is paired with a slot"
			}
			h.Text = fmt.Sprintf("%s is %s: %s", clip(name.String()), d.Value, h.Text)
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

// limits returns the job's concurrency limits after the cycles, and the starts under each.
func (w *world) limits(ctx context.Context, o *outcome) ([]Limit, error) {
	if !w.namesLimits() {
		return nil, nil
	}
	var limits []Limit
	positions := map[string]int{}
	err := o.last.Pairs(ctx, w.job(), func(p matchmaking.Pair) {
		for _, use := range p.Limits {
			at, known := positions[use.Name]
			if !known {
				at, limits = len(limits), append(limits, Limit{LimitUse: use})
				positions[use.Name] = at
			}
			limits[at].Slots++
		}
	})
	limited := map[string]*classad.Ad{}
	for _, job := range w.state.Jobs {
		if _, ok := job.Lookup("ConcurrencyLimits"); ok {
			limited[matchmaking.JobID(job)] = job
		}
	}
	for _, start := range o.started {
		if job := limited[start.Job]; job != nil && err == nil {
			err = o.last.Pairs(ctx, job, func(p matchmaking.Pair) {
				for _, use := range p.Limits {
					if at, known := positions[use.Name]; known {
						limits[at].add(start)
					}
				}
			}, start.Slot)
		}
	}
	return limits, err
}

func (l *Limit) add(start Start) {
	if start.Leftover {
		l.Uncounted = append(l.Uncounted, start.Job)
	} else {
		l.Counted = append(l.Counted, start.Job)
	}
}

// mistakes returns what HTCondor did wrong that bears on the job.
func (w *world) mistakes(o *outcome, limits []Limit) []string {
	var notes []string
	for _, overrun := range o.overruns {
		lead := fmt.Sprintf("HTCondor starts %s past a bound", words.Count(len(overrun.Jobs), "job"))
		switch r := overrun.Refusal; {
		case slices.Contains(overrun.Jobs, w.id):
			lead = "HTCondor starts it past a bound"
		case r.Cause != matchmaking.ConcurrencyLimit || !slices.ContainsFunc(limits, func(l Limit) bool { return l.Name == r.Name }):
			continue
		}
		note := fmt.Sprintf("%s (%v)", lead, overrun.Refusal)
		if overrun.Cure != "" {
			note += "; " + overrun.Cure + " stops that"
		}
		if note += "."; !slices.Contains(notes, note) {
			notes = append(notes, note)
		}
	}
	if o.start != nil {
		return notes
	}
	if at := slices.IndexFunc(o.wasted, func(x matchmaking.Waste) bool { return x.Job == w.id && x.Refusal != nil }); at >= 0 {
		return append(notes, fmt.Sprintf("The negotiator matches it to %s, whose startd then refuses the claim.", o.wasted[at].Slot))
	}
	cluster, _, _ := strings.Cut(w.id, ".")
	if slices.ContainsFunc(o.wasted, func(x matchmaking.Waste) bool { return x.Refusal == nil && strings.HasPrefix(x.Job, cluster+".") }) {
		notes = append(notes, "The schedd drops matches made for its cluster: as the schedd reads the jobs, none suits them.")
	}
	return notes
}

// passes reports whether a cause ends with the cycle.
func passes(cause matchmaking.Cause) bool {
	switch cause {
	case matchmaking.SplitOnce, matchmaking.NumClaims, matchmaking.NextCycle, matchmaking.FairShare:
		return true
	}
	return false
}

// pace runs on until the job's cluster has started, and says how long that takes.
func (w *world) pace(ctx context.Context, o *outcome, moreCycles int) (string, error) {
	cluster, waiting := exprs.Literal(w.job(), "ClusterId"), map[string]bool{w.id: true}
	for _, job := range w.state.Jobs {
		if !isUndefined(cluster) && exprs.Literal(job, "ClusterId").Equal(cluster) && statusOf(job) == statusIdle {
			waiting[matchmaking.JobID(job)] = true
		}
	}
	all, last, lastCycle := len(waiting), 0, o.cycles+moreCycles
	for seen := 0; ; {
		for ; seen < len(o.started); seen++ {
			if start := o.started[seen]; waiting[start.Job] {
				delete(waiting, start.Job)
				last = start.Cycle
			}
		}
		if len(waiting) == 0 || o.settled || o.cycles >= lastCycle {
			break
		}
		if err := w.step(ctx, o); err != nil {
			return "", err
		}
	}
	switch {
	case all == 1 || last < 2:
		return "", nil
	case len(waiting) > 0:
		return fmt.Sprintf("Starting %d of its cluster's %d jobs takes %d cycles.", all-len(waiting), all, last), nil
	}
	return fmt.Sprintf("Starting its cluster's %d jobs takes %d cycles.", all, last), nil
}

// stranding says what is left unused behind the resource that ran out.
func (f *finding) stranding(shortages []Shortage) string {
	at := slices.IndexFunc(shortages, func(s Shortage) bool { return s.Resource == f.lack.resource })
	if f.cause != matchmaking.ShortOfResource || f.roomy == nil || at < 0 {
		return ""
	}
	s := shortages[at]
	var left []string
	for name := range f.slot.Size.All() {
		if amount, ok := s.Stranded[name]; ok {
			left = append(left, quantity(name, amount))
		}
	}
	if len(left) == 0 {
		return ""
	}
	return fmt.Sprintf("%s ran out first on %s, stranding %s.", s.Resource, words.Count(s.Only, "slot"), list(left))
}

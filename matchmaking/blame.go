package matchmaking

import (
	"fmt"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
)

const (
	// costlySteps is far above what any real policy takes. What an evaluation takes
	// beyond it counts against the ads involved.
	costlySteps = 10_000

	// budgetsPerAd is how many whole evaluation budgets one ad may spend on costly
	// evaluations before it is refused, so that staying just under the budget
	// cannot stall a cycle either.
	budgetsPerAd = 10

	// maxSuspects bounds the search for the ad at fault.
	maxSuspects = 256
)

// abandoned reports whether work on the request should stop.
func (m *matcher) abandoned(r *request) bool { return m.halted != nil || r != nil && r.fault != nil }

// chargeFor deals with an evaluation that was costly or cut short.
func (m *matcher) chargeFor(p *pairing, from side, x classad.Expr, start bookmark, steps int, err error) {
	reads := &m.reads
	reads.job = append(reads.job[:start.job], distinct(reads.job[start.job:])...)
	reads.slot = append(reads.slot[:start.slot], distinct(reads.slot[start.slot:])...)

	r, s := p.request, p.slot
	if r == nil {
		if err != nil {
			m.setAside(s, fmt.Errorf("%s: %w", brief(x), err))
		}
		return
	}
	if err == nil {
		if call := m.moment[onCall]; s.debtCall != call {
			s.debt, s.debtCall = 0, call
		}
		excess := int64(steps - costlySteps)
		r.debt, s.debt = r.debt+excess, s.debt+excess
		if max(r.debt, s.debt) < m.allowance() {
			return
		}
	}
	guilty := m.culprit(p, from, x, start)
	if guilty == slotSide && from == jobSide && steps < costlySteps {
		return // a cycle in an attribute that only this job asks for costs only this pair
	}
	if err == nil {
		innocent, owed := &s.debt, r.debt
		if guilty == slotSide {
			innocent, owed = &r.debt, s.debt
		}
		if *innocent = 0; owed < m.allowance() {
			return
		}
		err = fmt.Errorf("%w: more than %d steps over several evaluations", eval.ErrBudget, m.allowance())
	}
	if err = fmt.Errorf("%s: %w", brief(x), err); guilty == slotSide {
		m.setAside(s, err)
	} else {
		m.refuseJob(r, err)
	}
}

func (m *matcher) allowance() int64 {
	if steps := m.policy.Env.MaxSteps; steps > 0 {
		return budgetsPerAd * int64(steps)
	}
	return budgetsPerAd * eval.DefaultMaxSteps
}

// culprit decides which ad made an evaluation costly. Each can reach into the
// other, so the owner of x need not be at fault. A slot is to blame only if it
// is costly even when the job's attributes are reduced to plain values; a job
// thus cannot get a sound slot left out.
func (m *matcher) culprit(p *pairing, from side, x classad.Expr, start bookmark) side {
	isCostly := func(x classad.Expr, my, target *classad.Ad) (classad.Value, bool) {
		v, err := m.fields.Eval(x, my, target)
		return v, err != nil || m.fields.Steps() >= costlySteps
	}
	jobNames, slotNames := m.reads.job[start.job:], m.reads.slot[start.slot:]
	if len(jobNames) > maxSuspects {
		return jobSide
	}
	var tamed []classad.Attr
	for _, name := range jobNames {
		if y, ok := p.job.Get(name); ok {
			v, costly := isCostly(y, p.job, nil)
			if costly {
				return jobSide
			}
			tamed = append(tamed, attr(name, tame(v)))
		}
	}
	suspects := []classad.Expr{x}
	if from == jobSide {
		suspects = nil
		for _, name := range slotNames[:min(len(slotNames), maxSuspects)] {
			y, _ := p.ad.Get(name)
			suspects = append(suspects, y)
		}
	}
	tameJob := classad.NewAd(tamed...)
	for _, y := range suspects {
		if _, costly := isCostly(y, p.ad, tameJob); costly {
			return slotSide
		}
	}
	return jobSide
}

// tame returns a value like v that can cost nothing, even as a pattern, a name or
// text to evaluate.
func tame(v classad.Value) classad.Expr {
	switch {
	case v.Kind() >= classad.ListKind:
		return classad.Expr{}
	case v.Kind() == classad.StringKind:
		return text("0")
	}
	return v.Expr()
}

// distinct drops repeats in place, keeping the order.
func distinct(names []classad.Name) []classad.Name {
	seen := map[classad.NameKey]bool{}
	kept := names[:0]
	for _, name := range names {
		if !seen[name.Key()] {
			seen[name.Key()] = true
			kept = append(kept, name)
		}
	}
	return kept
}

// setAside takes a slot off offer. Its claims stand.
func (m *matcher) setAside(s *slot, err error) {
	s.fault = err
	if s.id != detached {
		m.withdraw(s)
		m.report(Problem{Slot: s.name, Err: err})
	}
}

// refuseJob ends work on a job, and spares its like the same cost.
func (m *matcher) refuseJob(r *request, err error) {
	r.fault = err
	if r.kind != nil {
		r.kind.premise.add(r, m.reads.job, m.reads.depends, &m.moment)
		r.kind.fault, m.memo.hasFaults = err, true
	}
}

// report keeps a problem for a cycle's result. A Pool reports through refusals.
func (m *matcher) report(p Problem) {
	if !m.live {
		m.problems = append(m.problems, p)
	}
}

package search

import (
	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
)

// withoutClock turns a term such as time() + MaxRuntime > x into MaxRuntime > x - now, whose
// measure need not be worked out again when time passes. It leaves other terms as they are.
func (ix *Index) withoutClock(t term) term {
	x := t.probe.measure.Expr
	if t.probe.kind != measureProbe || x.Op() != classad.OpAdd && x.Op() != classad.OpSub || t.probe.measure.Demand != 0 {
		return t
	}
	m, isDifference := t.probe.measure, x.Op() == classad.OpSub
	now := float64(ix.evaluator.Now().Unix())
	if m.Negated {
		now = -now
	}
	switch {
	case isTime(x.Arg(0)):
		m.Expr, m.Negated = x.Arg(1), m.Negated != isDifference
	case isTime(x.Arg(1)) && isDifference:
		m.Expr, now = x.Arg(0), -now
	case isTime(x.Arg(1)):
		m.Expr = x.Arg(0)
	default:
		return t
	}
	return term{ix.probes.measure(&m), t.above - now}
}

func isTime(x classad.Expr) bool { return exprs.IsCall(x, "time") && x.Len() == 0 }

// Drifts reports whether any answer has rested on the clock or on a submitter's priority, which
// change while nothing happens.
func (ix *Index) Drifts() bool {
	names := ix.jobs.names
	return ix.jobs.readsClock || ads.Contains(names, ads.SubmitterUserPrio) || ads.Contains(names, ads.SubmittorPrio)
}

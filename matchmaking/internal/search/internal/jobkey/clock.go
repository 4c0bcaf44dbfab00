package jobkey

import (
	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/queue"
)

// withoutClock turns a term such as time() + MaxRuntime > x into MaxRuntime > x - now, whose
// measure need not be worked out again when time passes. It leaves other terms as they are.
// The rate is how much the part that it took out grows in a second.
func (pr *Prober) withoutClock(t Term) (_ Term, rate float64) {
	x := t.probe.measure.Expr
	isSum := x.Op() == classad.OpAdd || x.Op() == classad.OpSub
	if t.probe.kind != measureProbe || !isSum || t.probe.measure.Demand != 0 {
		return t, 0
	}
	m, isDifference := t.probe.measure, x.Op() == classad.OpSub
	rate = 1
	if m.Negated {
		rate = -1
	}
	switch {
	case isTime(x.Arg(0)):
		m.Expr, m.Negated = x.Arg(1), m.Negated != isDifference
	case isTime(x.Arg(1)) && isDifference:
		m.Expr, rate = x.Arg(0), -rate
	case isTime(x.Arg(1)):
		m.Expr = x.Arg(0)
	default:
		return t, 0
	}
	return Term{pr.probes.measure(&m), t.above - rate*float64(pr.evaluator.Now().Unix())}, rate
}

func isTime(x classad.Expr) bool { return exprs.IsCall(x, "time") && x.Len() == 0 }

var currentTime = classad.NewName("CurrentTime")

// isClock reports whether a measure's expression is just the time, for a job.
func isClock(x classad.Expr, r *queue.Request) bool {
	_, hasOwn := r.Get(currentTime)
	return isTime(x) || x.Op() == classad.OpRef && x.Name().Equal(currentTime) && !hasOwn
}

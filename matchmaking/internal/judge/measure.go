package judge

import (
	"math"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/basis"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/queue"
)

// Measure works out a measure. It is NaN, and so meets no bound, if it is no exact
// number for this job or would need a slot.
func (j *Judge) Measure(r *queue.Request, m *basis.Measure) (float64, *basis.Reads) {
	p := &j.measuring
	p.openAlone(j, r, noSlot)
	if m.Demand == 0 {
		return p.measure(m, m.Expr), &p.reads
	}
	p.reads.Job = append(p.reads.Job, ads.Requirements)
	for _, clause := range j.Clauses(r) {
		switch {
		case clause.Op() == m.Demand && clause.Arg(0).Identical(m.Expr):
			return p.measure(m, clause.Arg(1)), &p.reads
		case clause.Op() == exprs.Mirror(m.Demand) && clause.Arg(1).Identical(m.Expr):
			return p.measure(m, clause.Arg(0)), &p.reads
		}
	}
	return math.NaN(), &p.reads
}

func (p *Pair) measure(m *basis.Measure, x classad.Expr) float64 {
	number, ok := exprs.ExactNumber(p.Eval(Side(m.InJob), x))
	isLacked := func(name classad.Name) bool { return ads.Contains(m.Lacks, name) }
	if !ok || !p.needsNoSlot(&p.last, isLacked, m.AvoidsRequests) {
		return math.NaN()
	}
	if m.Negated {
		return -number
	}
	return number
}

// needsNoSlot reports whether an evaluation would give the same value on any slot that lacks
// the names for which isLacked is true.
func (p *Pair) needsNoSlot(r *basis.Reads, isLacked func(classad.Name) bool, avoidsRequests bool) bool {
	if r.IsOpaque() || r.Parts != 0 || avoidsRequests && r.IncludesRequests() {
		return false
	}
	for _, name := range r.Slot {
		if !isLacked(name) {
			return false
		}
	}
	return true
}

// isMeasure reports whether an evaluation depended on the job alone.
func (h *hearing) isMeasure(r *basis.Reads) bool {
	slot, family := h.slot(), h.Slot.Family()
	isLacked := func(name classad.Name) bool { return !exprs.Has(slot, name) && !family.HandsOut(name) }
	return h.needsNoSlot(r, isLacked, h.seesRewrites())
}

// groundsOfBound adds that a measure, whose expression was the last to be evaluated, is
// above a number. If it is no measure, the grounds are all that it read.
func (h *hearing) groundsOfBound(m basis.Measure, above float64) {
	if !h.isMeasure(&h.last) {
		h.groundsOfLast()
		return
	}
	h.addBound(m, &h.last, above)
}

func (h *hearing) addBound(m basis.Measure, reads *basis.Reads, above float64) {
	m.Lacks, m.AvoidsRequests = reads.Slot, h.seesRewrites()
	h.grounds.Bounds = append(h.grounds.Bounds, basis.Bound{Measure: m, Above: above})
}

// addFailedComparison adds that "measure op limit" is false.
func (h *hearing) addFailedComparison(m basis.Measure, reads *basis.Reads, op classad.Op, limit float64) {
	m.Negated = op == classad.OpGt || op == classad.OpGe
	if m.Negated {
		limit = -limit
	}
	if op == classad.OpLt || op == classad.OpGt {
		limit = math.Nextafter(limit, math.Inf(-1)) // to equal the limit also fails
	}
	h.addBound(m, reads, limit)
}

// boundComparison adds a bound for the operands of x, of which the given comparison is false. It
// reports whether they are a measure and another number.
func (h *hearing) boundComparison(from Side, x classad.Expr, failed classad.Op, isDemand bool) bool {
	var numbers [2]float64
	var reads [2]basis.Reads
	for i := range numbers {
		number, ok := exprs.ExactNumber(h.Eval(from, x.Arg(i)))
		if !ok {
			return false
		}
		numbers[i], reads[i] = number, h.last
	}
	for i, op := range [...]classad.Op{failed, exprs.Mirror(failed)} {
		other := 1 - i
		// A constant in the slot's policy is the same for every job, and so tells none apart.
		if !h.isMeasure(&reads[i]) || !isDemand && len(reads[i].Job) == 0 && !reads[i].Clock {
			continue
		}
		m := basis.Measure{InJob: from == JobSide, Expr: x.Arg(i)}
		if isDemand && !h.isMeasure(&reads[other]) {
			m.Expr, m.Demand = x.Arg(other), exprs.Mirror(op)
			h.grounds.Clause = classad.Expr{}
		}
		h.addFailedComparison(m, &reads[i], op, numbers[other])
		h.groundsOf(&reads[other])
		return true
	}
	return false
}

// tooLittleLeft adds a bound for a false comparison such as RetireTime - time() > 3600, which
// stays false as the measure that is subtracted grows. It reports whether x is one.
func (h *hearing) tooLittleLeft(from Side, x classad.Expr) bool {
	left := x.Arg(0)
	if x.Op() != classad.OpGt && x.Op() != classad.OpGe || left.Op() != classad.OpSub {
		return false
	}
	var reads [2]basis.Reads
	for i, fixed := range [...]classad.Expr{left.Arg(0), x.Arg(1)} {
		if _, ok := exprs.ExactNumber(h.Eval(from, fixed)); !ok {
			return false
		}
		reads[i] = h.last
	}
	subtracted, ok := exprs.ExactNumber(h.Eval(from, left.Arg(1)))
	if !ok || !h.isMeasure(&h.last) {
		return false
	}
	h.addFailedComparison(basis.Measure{InJob: from == JobSide, Expr: left.Arg(1)}, &h.last, classad.OpLt, subtracted)
	h.groundsOf(&reads[0])
	h.groundsOf(&reads[1])
	return true
}

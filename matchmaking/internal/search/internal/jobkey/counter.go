package jobkey

import "math"

// The counters. A term can only ask that a number be high, so most are negated.
const (
	clockProbe            = iota // the time
	minusClockProbe              // minus the time
	sameCallProbe                // minus the number of the call
	minusRefundsProbe            // minus the number of refunds
	minusMaxIdleProbe            // minus Allowance.MaxIdle
	minusMaxPriorityProbe        // minus Allowance.MaxPriority
	mayPreemptProbe              // 0 if Allowance.MaxPriority is not negative, and else -1
	sameBudgetProbe              // minus Allowance.Serial
	counterCount
)

// An Allowance is the most that a search may spend on an idle slot, and on preempting by priority.
// MaxPriority is negative if it may preempt only by rank. Serial is that of its budget, or 0.
type Allowance struct {
	MaxIdle, MaxPriority float64
	Serial               int64
}

// Allow sets the counters for a search.
func (pr *Prober) Allow(a Allowance) {
	pr.readCounters()
	pr.forgetLead()
	pr.setCounter(minusMaxIdleProbe, -a.MaxIdle)
	pr.setCounter(minusMaxPriorityProbe, -a.MaxPriority)
	pr.setCounter(mayPreemptProbe, -oneIf(a.MaxPriority < 0))
	pr.setCounter(sameBudgetProbe, math.NaN())
	if a.Serial != 0 {
		pr.setCounter(sameBudgetProbe, -float64(a.Serial))
	}
}

// readCounters sets the counters that are the same for every search.
func (pr *Prober) readCounters() {
	now := float64(pr.evaluator.Now().Unix())
	pr.setCounter(clockProbe, now)
	pr.setCounter(minusClockProbe, -now)
	pr.setCounter(sameCallProbe, -float64(pr.evaluator.Call()))
	pr.setCounter(minusRefundsProbe, -float64(pr.ledger.Refunds()))
}

func (pr *Prober) setCounter(counter int, value float64) {
	p := &pr.probes.counters[counter]
	p.value, p.class = value, pr.classes.serial
}

// atLeastNow returns a term that is met while a counter has at least its present value.
func atLeastNow(p *probe) Term { return Term{p, math.Nextafter(p.value, math.Inf(-1))} }

// TooDearIdle returns a term for the searches that may not spend so much on an idle slot.
func (pr *Prober) TooDearIdle(cost float64) Term {
	return Term{&pr.probes.counters[minusMaxIdleProbe], -cost}
}

// TooDearByPriority returns a term for the searches that may not spend so much on preempting by priority.
func (pr *Prober) TooDearByPriority(cost float64) Term {
	return Term{&pr.probes.counters[minusMaxPriorityProbe], -cost}
}

// MayPreemptByPriority returns a term for the searches that are not only for preemption by rank.
func (pr *Prober) MayPreemptByPriority() Term {
	return Term{&pr.probes.counters[mayPreemptProbe], -0.5}
}

// SameBudget returns a term for the searches that have the present one's budget.
func (pr *Prober) SameBudget() Term { return atLeastNow(&pr.probes.counters[sameBudgetProbe]) }

// SameCall returns a term that is met until the matcher's present call ends.
func (pr *Prober) SameCall() Term { return atLeastNow(&pr.probes.counters[sameCallProbe]) }

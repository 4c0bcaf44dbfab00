package judge

import (
	"fmt"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/basis"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
)

// maxSuspects bounds the search for the ad at fault.
const maxSuspects = 256

// cutShort deals with an evaluation that ran out of budget or depth, or panicked.
func (p *Pair) cutShort(from Side, x classad.Expr, err error) {
	if !p.blames {
		p.last.Impure = true
		return
	}
	wasCheap := !p.judge.wasCostly()
	err = fmt.Errorf("%s: %w", exprs.Show(x), err)
	switch {
	case p.partial == nil || p.culprit(from, x) == JobSide:
		p.request.Fault = err
	case from == JobSide && wasCheap:
		// The job read a slot attribute that refers to itself. Other jobs may never read it, so
		// only this pair fails, and the slot stays on offer.
	default:
		p.judge.inv.SetAside(p.partial.Slot(), err)
	}
}

// wasCostly reports whether the last evaluation spent half its budget or more.
func (j *Judge) wasCostly() bool { return j.evaluator.Steps() >= j.policy.Env.MaxSteps/2 }

// culprit decides which ad had the last evaluation cut short. Each can reach into the
// other, so the owner of x need not be at fault. A slot is to blame only if it fails
// even when the job's attributes are reduced to plain values. A job thus cannot get a
// sound slot left out.
func (p *Pair) culprit(from Side, x classad.Expr) Side {
	var read basis.Reads
	read.Add(&p.last)
	if len(read.Job) > maxSuspects {
		return JobSide
	}
	var tamed []classad.Attr
	for _, name := range read.Job {
		if y, ok := p.job.Get(name); ok {
			v, err := p.judge.evaluator.Eval(y, p.job, nil, nil)
			if err != nil || p.judge.wasCostly() {
				return JobSide
			}
			tamed = append(tamed, ads.Attr(name, tame(v)))
		}
	}
	suspects := []classad.Expr{x}
	if from == JobSide {
		suspects = nil
		for _, name := range read.Slot[:min(len(read.Slot), maxSuspects)] {
			y, _ := p.slot().Get(name)
			suspects = append(suspects, y)
		}
	}
	tameJob := classad.NewAd(tamed...)
	for _, y := range suspects {
		if _, err := p.judge.evaluator.Eval(y, p.slot(), tameJob, nil); err != nil {
			return SlotSide
		}
	}
	return JobSide
}

// tame returns a stand-in for v that is cheap to use, even as a pattern, a name or
// text to evaluate.
func tame(v classad.Value) classad.Expr {
	switch {
	case v.Kind() >= classad.ListKind:
		return classad.Undefined().Expr()
	case v.Kind() == classad.StringKind:
		return classad.String("0").Expr()
	}
	return v.Expr()
}

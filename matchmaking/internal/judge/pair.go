package judge

import (
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/internal/rawad"
	"github.com/classads-go/classads/matchmaking/internal/basis"
	"github.com/classads-go/classads/matchmaking/internal/inventory"
	"github.com/classads-go/classads/matchmaking/internal/queue"
	"github.com/classads-go/classads/matchmaking/internal/supply"
	"github.com/classads-go/classads/matchmaking/model"
)

// A Side is one of the two ads in a pair.
type Side bool

// The sides.
const (
	JobSide  Side = true
	SlotSide Side = false
)

// noSlot stands in for the slot where a job is evaluated alone.
var noSlot = classad.NewAd()

// A Pair evaluates expressions between a job and a slot, and keeps what they read.
type Pair struct {
	judge   *Judge
	request *queue.Request

	rewrites    []classad.Attr // requests that the slot's policy replaces
	job         *classad.Ad
	hasStanding bool

	// These have the memory of job once it is rewritten, and of the ad of cut.
	rewritten, carved rawad.Overlay

	// The slot is a partial ad, which is completed as it is read, or else a fixed ad.
	partial *inventory.Partial
	fixed   *classad.Ad
	cut     inventory.Partial // what partial points to for a slot that is yet to be made

	// blames says that an evaluation that is cut short is a fault in one of the ads.
	// Otherwise it only counts as impure, so that nothing is concluded from it.
	blames bool

	reads   basis.Reads // of all evaluations since the pair was opened
	last    basis.Reads // of the latest
	watched eval.Reads
}

// open starts a pair of a job and a slot of the inventory.
func (p *Pair) open(j *Judge, r *queue.Request, s *inventory.Slot) {
	p.judge, p.request, p.blames = j, r, true
	p.reads.Reset()
	p.pairWith(s, nil)
}

// openAlone starts a pair of a job and a fixed ad, which belongs to no slot that could be blamed.
func (p *Pair) openAlone(j *Judge, r *queue.Request, slot *classad.Ad) {
	p.judge, p.request, p.blames = j, r, false
	p.reads.Reset()
	p.partial, p.fixed = nil, slot
	p.rewrite(nil)
}

// pairWith turns to a slot as it is, and to the job with some requests replaced.
func (p *Pair) pairWith(s *inventory.Slot, rewrites []classad.Attr) {
	p.partial = p.judge.inv.Partial(s)
	p.rewrite(rewrites)
}

// pairWithCut turns to the dynamic slot that a cut would make.
func (p *Pair) pairWithCut(s *inventory.Slot, cut *supply.Cut) {
	p.judge.inv.PartialCut(&p.cut, s, cut, &p.carved)
	p.partial = &p.cut
}

// rewrite turns to the job with some requests replaced.
func (p *Pair) rewrite(rewrites []classad.Attr) {
	r := p.request
	p.rewrites, p.job = rewrites, r.Visible
	p.hasStanding = p.judge.readsStanding || !r.HasStanding()
	if p.judge.readsStanding {
		p.job = r.Ad()
	}
	if len(rewrites) > 0 {
		p.job = p.rewritten.With(p.job, rewrites)
	}
}

func (p *Pair) slot() *classad.Ad {
	if p.partial != nil {
		return p.partial.Ad()
	}
	return p.fixed
}

// ads returns MY and TARGET for an expression on the given side. They last until the pair turns
// to other ads.
func (p *Pair) ads(from Side) (my, target *classad.Ad) {
	if from == JobSide {
		return p.job, p.slot()
	}
	return p.slot(), p.job
}

// withAds completes a refusal with MY and TARGET, in a form that may be kept.
func (p *Pair) withAds(from Side, r model.Refusal) model.Refusal {
	my, target := p.ads(from)
	r.My, r.Target = rawad.Keep(my), rawad.Keep(target)
	return r
}

// Attr evaluates an attribute of one side that matchmaking never changes, such as Rank.
func (p *Pair) Attr(from Side, name classad.Name) classad.Value {
	start := p.reads.Mark()
	v := p.Eval(from, p.lookUp(from, name))
	p.last.Job, p.last.Slot = p.reads.Job[start.Job:], p.reads.Slot[start.Slot:]
	return v
}

func (p *Pair) lookUp(from Side, name classad.Name) classad.Expr {
	if from == JobSide {
		p.reads.Job = append(p.reads.Job, name)
	} else {
		p.reads.Slot = append(p.reads.Slot, name)
	}
	my, _ := p.ads(from)
	x, _ := my.Get(name)
	return x
}

// Eval evaluates x on one side. Once either ad has a fault, the value is error.
func (p *Pair) Eval(from Side, x classad.Expr) classad.Value {
	if x.Op() == classad.OpLiteral {
		p.last = basis.Reads{}
		v, _ := x.Value()
		return v
	}
	if p.request.Fault != nil || p.partial != nil && p.partial.Slot().Fault() != nil {
		p.last = basis.Reads{Sources: basis.Sources{Impure: true}}
		p.reads.Impure = true
		return classad.Error()
	}
	start := p.reads.Mark()
	for {
		v, err := p.evalOnce(from, x, start)
		if p.complete() {
			continue
		}
		if err != nil {
			p.cutShort(from, x, err)
		}
		p.reads.Join(p.last.Sources)
		return v
	}
}

// evalOnce evaluates x on the ads as they are, with its reads following start.
func (p *Pair) evalOnce(from Side, x classad.Expr, start basis.Mark) (classad.Value, error) {
	w, job, slot := &p.watched, p.reads.Job[:start.Job], p.reads.Slot[:start.Slot]
	w.Clock, w.Impure, w.WholeMy, w.WholeTarget = false, false, false, false
	var v classad.Value
	var err error
	if from == JobSide {
		w.My, w.Target = job, slot
		v, err = p.judge.evaluator.Eval(x, p.job, p.slot(), w)
		p.reads.Job, p.reads.Slot = w.My, w.Target
		p.last.Sources = basis.Sources{WholeJob: w.WholeMy, WholeSlot: w.WholeTarget}
	} else {
		w.My, w.Target = slot, job
		v, err = p.judge.evaluator.Eval(x, p.slot(), p.job, w)
		p.reads.Job, p.reads.Slot = w.Target, w.My
		p.last.Sources = basis.Sources{WholeJob: w.WholeTarget, WholeSlot: w.WholeMy}
	}
	p.last.Job, p.last.Slot = p.reads.Job[start.Job:], p.reads.Slot[start.Slot:]
	p.last.Clock, p.last.Impure = w.Clock, w.Impure
	return v, err
}

// complete brings up to date any derived attribute of either ad that the last evaluation
// read. It reports whether the evaluation must be run again.
func (p *Pair) complete() bool {
	again := false
	if !p.hasStanding && (p.last.WholeJob || slices.ContainsFunc(p.last.Job, queue.MayBeStanding)) {
		p.judge.readsStanding, again = true, true
		p.rewrite(p.rewrites)
	}
	if p.partial == nil {
		return again
	}
	parts, added := p.judge.inv.Complete(p.partial, p.last.Slot, p.last.WholeSlot)
	p.last.Parts = parts
	p.last.Clock = p.last.Clock || parts&inventory.Timed != 0
	return again || added
}

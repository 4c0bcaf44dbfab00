// Package judge decides whether one slot takes one job, and at what size and rank.
//
// A decision is a [Verdict]: an offer or a refusal, with all that was read to reach
// it. The judge changes no slot, except to set aside one that cannot be evaluated,
// and no verdict depends on an earlier one.
package judge

import (
	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/account"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/basis"
	"github.com/classads-go/classads/matchmaking/internal/inventory"
	"github.com/classads-go/classads/matchmaking/internal/queue"
	"github.com/classads-go/classads/matchmaking/internal/ranking"
	"github.com/classads-go/classads/matchmaking/internal/supply"
	"github.com/classads-go/classads/matchmaking/model"
)

// Rules are the ways in which judges may differ. The zero Rules are strict, and each
// field is one thing that HTCondor does otherwise.
type Rules struct {
	// WholeSlotCost matches a partitionable slot that has no consumption policy as if
	// it were static, at the weight of all that it has left (matchmaker.cpp).
	WholeSlotCost bool

	// TrustsRequirements asks nothing of a slot but its Requirements, or its
	// NegotiatorRequirements: not its devices, nor the dynamic slot that it would make.
	TrustsRequirements bool

	// Float32Ranks makes large ranks tie (EvalNegotiatorMatchRank in matchmaker.cpp).
	Float32Ranks bool

	// EvictsAmountsOnly supposes that evicting a dynamic slot gives back its amounts and
	// changes nothing else (pslotMultiMatch in matchmaker.cpp).
	EvictsAmountsOnly bool

	// TruncatesRounding drops the fraction of a rounded request (Resource.cpp).
	TruncatesRounding bool

	// IgnoresRequire hands out devices whatever RequireGPUs says, where there is a
	// consumption policy (Resource.cpp).
	IgnoresRequire bool
}

// A Judge judges the slots of one inventory. It is for one goroutine.
//
// The slices in what its methods return are reused by the next call of the same
// method, unless its comment says otherwise.
type Judge struct {
	rules     Rules
	policy    *model.Policy
	inv       *inventory.Inventory
	ledger    *account.Ledger
	evaluator *ads.Evaluator

	// countsAsStandard says that the policy has not replaced the functions that
	// tooFewMatches reasons about.
	countsAsStandard bool

	requests int64

	// readsStanding is set once any evaluation has read a job's standing. From then
	// on every job is given it, rather than be evaluated twice.
	readsStanding bool

	// The clauses of the last job's Requirements, which the next job often shares.
	requirements classad.Expr
	clauses      []classad.Expr

	// Likewise the last job's custom requests.
	lastJob *classad.Ad
	custom  []classad.Name

	// These are working space. Each kind of method has its own, so that one may call another.
	judging, preempting        hearing
	sizing, measuring, ranking Pair
	evicting                   basis.Reads
}

// New returns a judge for an inventory.
func New(p *model.Policy, rules Rules, inv *inventory.Inventory, l *account.Ledger, e *ads.Evaluator) *Judge {
	return &Judge{
		rules: rules, policy: p, inv: inv, ledger: l, evaluator: e,
		countsAsStandard: isStandard(p.Env.Funcs, nameCountMatches) && isStandard(p.Env.Funcs, nameEvalInEach),
		clauses:          []classad.Expr{{}},
	}
}

// A Question puts a job to a slot.
type Question struct {
	Request *queue.Request
	Slot    *inventory.Slot

	// Sizing, if not nil, is what [Judge.Size] would return.
	Sizing *Sizing

	// RankOnly allows no preemption but that by the slot's Rank.
	RankOnly bool

	// WantGrounds asks for [Verdict.Grounds], which cost a little more.
	WantGrounds bool
}

// An Offer is the terms on which a slot would take a job.
type Offer struct {
	inventory.Deal
	Mode ranking.Mode

	// Emptied is a trial copy of the slot without the deal's victims, if it has any.
	Emptied *inventory.Slot
}

// A Verdict is the answer to a Question.
type Verdict struct {
	// Takes says whether Offer or Refusal is set.
	Takes   bool
	Offer   Offer
	Refusal model.Refusal

	// Rewrites are the requests that stand replaced in the job ad of the refusal, and
	// ClauseReads the job attributes that its clause read.
	Rewrites    []classad.Attr
	ClauseReads []classad.Name

	// Any job and slot that agree with these on Reads get the same verdict.
	Reads *basis.Reads

	// Grounds are set for a refusal, and by [Judge.MayPreempt], if they were asked for.
	Grounds *basis.Grounds
}

// Why returns a copy of the refusal that names the slot.
func (v *Verdict) Why() *model.Refusal {
	refusal := v.Refusal
	refusal.Slot = v.Offer.Slot.Name()
	return &refusal
}

// A hearing is the state of one judgement, from its question to its verdict.
type hearing struct {
	Pair
	Question
	verdict Verdict
	grounds basis.Grounds

	// sized marks the end of what the job's Requirements read. Once they have passed, a
	// refusal can rest only on the job's size and on what was read after this mark.
	sized basis.Mark
}

func (h *hearing) open(j *Judge, q Question) {
	h.Pair.open(j, q.Request, q.Slot)
	h.Question, h.sized = q, basis.Mark{}
	h.verdict = Verdict{Reads: &h.reads}
	h.verdict.Offer.Slot, h.verdict.Offer.Cost = q.Slot, q.Slot.Weight()
	h.grounds.Reset()
	if q.WantGrounds {
		h.verdict.Grounds = &h.grounds
	}
}

// close returns the verdict. If either ad has proved unusable, that is the refusal.
func (h *hearing) close(takes bool) Verdict {
	switch {
	case h.Request.Fault != nil:
		takes = h.refuse(model.Refusal{Cause: model.BadJob, Err: h.Request.Fault})
	case h.Slot.Fault() != nil:
		takes = h.refuse(model.Refusal{Cause: model.BadSlot, Err: h.Slot.Fault()})
	}
	h.verdict.Takes, h.verdict.Rewrites = takes, h.rewrites
	return h.verdict
}

// refuse records a refusal, and returns false.
func (h *hearing) refuse(r model.Refusal) bool {
	h.verdict.Refusal = r
	return false
}

// Splits reports whether the judge divides the family's slots, or takes them whole.
func (j *Judge) Splits(f *supply.Family) bool {
	return f.Style == supply.ByConsumption || f.Style == supply.ByRounding && !j.rules.WholeSlotCost
}

// Judge decides whether a slot that is on offer takes a job as things stand. Shares
// and quotas are left aside, and so are limits that are the same on every slot.
func (j *Judge) Judge(q Question) Verdict {
	h := &j.judging
	h.open(j, q)
	var takes bool
	if j.Splits(q.Slot.Family()) {
		takes = h.split()
	} else {
		takes = (q.Slot.Holder() == nil || h.mayPreempt()) && h.matches(j.requirementsOf(q.Slot))
	}
	if takes && !j.rules.TrustsRequirements {
		takes = h.hasWhatIsRequested() && h.isUncontested()
	}
	return h.close(takes && h.withinLimits())
}

// Match decides only whether the Requirements of a job and a slot accept each other.
func (j *Judge) Match(q Question) Verdict {
	h := &j.judging
	h.open(j, q)
	return h.close(h.matches(q.Slot.Requirements()))
}

// Matches is Match for a caller that does not ask why.
func (j *Judge) Matches(r *queue.Request, s *inventory.Slot) (bool, *basis.Reads) {
	p := &j.measuring
	p.open(j, r, s)
	return p.Attr(JobSide, ads.Requirements).IsTrue() && p.Eval(SlotSide, s.Requirements()).IsTrue(), &p.reads
}

func (j *Judge) requirementsOf(s *inventory.Slot) classad.Expr {
	if j.rules.TrustsRequirements {
		if x, ok := s.Base().Get(ads.NegotiatorRequirements); ok {
			return x
		}
	}
	return s.Requirements()
}

func (h *hearing) matches(slotRequirements classad.Expr) bool {
	if !h.requires(JobSide, h.lookUp(JobSide, ads.Requirements), model.JobRequirements) {
		return false
	}
	h.sized = h.reads.Mark()
	return h.requires(SlotSide, slotRequirements, model.SlotRequirements)
}

// requires reports whether x is true. If it is not, the refusal names the first
// clause that fails.
func (h *hearing) requires(from Side, x classad.Expr, cause model.Cause) bool {
	value := h.Eval(from, x)
	if value.IsTrue() {
		return true
	}
	f := h.firstFailure(from, x, value)
	refusal := h.withAds(from, model.Refusal{Cause: cause, Clause: f.clause, Value: f.value})
	h.verdict.ClauseReads = h.last.Job
	if h.WantGrounds {
		h.groundsOfFailure(from, &f, cause)
	}
	return h.refuse(refusal)
}

// withinLimits sets the offer's limits. Limits that are an expression can differ from
// slot to slot, so they are checked here.
func (h *hearing) withinLimits() bool {
	offer := &h.verdict.Offer
	if !h.Request.LimitsVary {
		offer.Limits = h.Request.Limits
		return true
	}
	start := h.reads.Mark()
	h.pairWith(h.Slot, nil)
	offer.Limits = h.limits()
	h.reads.Limits = true
	if refusal := h.judge.ledger.CheckLimits(offer.Limits); refusal != nil {
		h.groundsOfReads(start)
		return h.refuse(*refusal)
	}
	return true
}

// LimitsOn evaluates a job's concurrency limits against a slot. A list that cannot be
// read is a fault in the job.
func (j *Judge) LimitsOn(r *queue.Request, s *inventory.Slot) account.Limits {
	if !r.LimitsVary {
		return r.Limits
	}
	j.measuring.open(j, r, s)
	return j.measuring.limits()
}

func (p *Pair) limits() account.Limits {
	list, _ := p.Attr(JobSide, ads.ConcurrencyLimits).Text()
	limits, err := account.ParseLimits(list)
	if err != nil && p.request.Fault == nil {
		p.request.Fault = err
	}
	return limits
}

// CountsSlots reports whether every slot weighs 1, whatever its SlotWeight.
func (j *Judge) CountsSlots() bool { return j.policy.CountSlots }

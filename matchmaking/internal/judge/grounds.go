package judge

import (
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/basis"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/inventory"
	"github.com/classads-go/classads/matchmaking/internal/supply"
	"github.com/classads-go/classads/matchmaking/model"
)

// anyPart is used where the parts of the slot that were read are not known.
const anyPart = ^inventory.Part(0)

// groundsOfReads makes the grounds all that has been read since a mark.
func (h *hearing) groundsOfReads(start basis.Mark) {
	if h.WantGrounds {
		reads := h.reads.Since(start)
		h.grounds.AddReads(&reads)
		h.grounds.SlotParts = anyPart
	}
}

// groundsOfSize makes the grounds the job's size, and all that has been read of it
// since its own Requirements.
func (h *hearing) groundsOfSize() {
	if !h.WantGrounds {
		return
	}
	h.grounds.Reset()
	h.groundsOfReads(h.sized)
	if h.Sizing != nil {
		h.grounds.AddReads(&h.Sizing.Reads)
	}
}

// groundsOfLast adds all that the last evaluation read.
func (h *hearing) groundsOfLast() { h.groundsOf(&h.last) }

func (h *hearing) groundsOf(r *basis.Reads) {
	h.grounds.AddReads(r)
	h.grounds.SlotParts |= r.Parts
	if r.WholeSlot {
		h.grounds.SlotParts |= inventory.Amounts
	}
	for _, resource := range h.Slot.Family().Resources {
		if ads.Contains(r.Slot, resource.Name) {
			h.grounds.SlotParts |= inventory.Amounts
		}
		if ads.Contains(r.Slot, resource.Available) {
			h.grounds.ReadsDevices = true
		}
	}
}

// groundsOfFailure finds the grounds for a clause that is not true.
func (h *hearing) groundsOfFailure(from Side, f *failure, cause model.Cause) {
	g := &h.grounds
	if f.erratic {
		g.Unsure = true
		return
	}
	h.noteFollowed(from, f)
	isOwnClause := cause == model.JobRequirements
	if isOwnClause && (f.outer.Op() == classad.OpAnd || f.outer.IsZero()) {
		g.Job = append(g.Job, ads.Requirements) // they are missing, or too long to take apart
	} else if isOwnClause {
		g.Clause = f.outer
	}
	h.groundsOfNotTrue(from, f.clause, isOwnClause && f.depth == 0, 0)

	readsRequest := g.WholeJob || slices.ContainsFunc(g.Job, ads.MayBeRewritten)
	switch {
	case cause == model.NewSlotRequirements:
		// A cap on TotalSlots fails whatever the size, and so for most other jobs.
		if readsRequest || g.ReadsDevices || g.SlotParts&(inventory.Amounts|inventory.Identity) != 0 {
			h.groundsOfSize()
		}
	case readsRequest && h.seesConsumption():
		h.groundsOfConsumption()
	}
}

// seesConsumption reports whether the job's requests stand replaced by what they consume.
func (h *hearing) seesConsumption() bool {
	return h.Sizing != nil && h.Slot.Family().Style == supply.ByConsumption
}

// seesRewrites reports whether this job, or another in its place, could have requests replaced.
func (h *hearing) seesRewrites() bool { return h.seesConsumption() || h.partial == &h.cut }

// groundsOfConsumption adds what lies behind the replaced requests that were read.
func (h *hearing) groundsOfConsumption() {
	family := h.Slot.Family()
	read := slices.Clip(h.grounds.Job)
	for i, r := range family.Resources {
		if h.grounds.WholeJob || ads.Contains(read, r.Request) || ads.Contains(read, r.Original) {
			h.pairWith(h.Slot, nil)
			h.supplyRequests(family, nil)
			h.Eval(SlotSide, family.Consumption[i])
			h.groundsOfLast()
			h.grounds.Job = ads.AppendNew(h.grounds.Job, r.Request)
		}
	}
}

// noteFollowed adds the job attributes that led to a failing clause.
func (h *hearing) noteFollowed(from Side, f *failure) {
	if from == SlotSide {
		return
	}
	for _, ref := range f.followed[:f.depth] {
		h.noteReference(ref)
	}
}

// noteReference adds the job attribute that ref names to the grounds.
func (h *hearing) noteReference(ref classad.Expr) {
	h.grounds.Job = ads.AppendNew(h.grounds.Job, ref.Name())
	if exprs.ScopeOf(ref) == exprs.My {
		h.grounds.Job = ads.AppendNew(h.grounds.Job, ref.Arg(0).Name())
	}
}

// maxNesting bounds how far groundsOfNotTrue goes into an expression.
const maxNesting = 4

// groundsOfNotTrue adds grounds on which x is not true, given that it was the last to be
// evaluated. isDemand says that x is itself one of the job's clauses.
func (h *hearing) groundsOfNotTrue(from Side, x classad.Expr, isDemand bool, nesting int) {
	whole := h.last // later evaluations add to the reads, and leave these as they are
	switch {
	case nesting == maxNesting || x.Height() >= maxClauses || whole.IsOpaque():
	case x.Op() == classad.OpOr && h.noneTrue(from, x, nesting):
		return
	case exprs.IsOrdering(x.Op()) && (h.tooFewMatches(from, x) || h.boundComparison(from, x, x.Op(), isDemand)):
		return
	case whole.Clock && (h.tooLittleLeft(from, x) || h.branchNotTrue(from, x, nesting)):
		return
	}
	h.groundsOf(&whole)
}

// groundsOfTrue adds grounds on which an expression of the slot's is true, given that it is.
func (h *hearing) groundsOfTrue(x classad.Expr, nesting int) {
	switch {
	case nesting == maxNesting || x.Height() >= maxClauses:
	case x.Op() == classad.OpAnd:
		for _, term := range exprs.Terms(x, classad.OpAnd) {
			h.groundsOfTrue(term, nesting+1)
		}
		return
	case x.Op() == classad.OpOr && h.Eval(SlotSide, x.Arg(0)).IsTrue():
		h.groundsOfTrue(x.Arg(0), nesting+1)
		return
	case x.Op() == classad.OpOr:
		h.groundsOfLast() // the left operand must not turn to error
		h.groundsOfTrue(x.Arg(1), nesting+1)
		return
	case exprs.IsOrdering(x.Op()) && h.boundComparison(SlotSide, x, exprs.Opposite(x.Op()), false):
		return
	}
	h.Eval(SlotSide, x)
	h.groundsOfLast()
}

// noneTrue adds grounds for each operand of ||. It reports false if one is true after
// all, as when an error came before it.
func (h *hearing) noneTrue(from Side, x classad.Expr, nesting int) bool {
	var buf [8]classad.Expr
	for _, term := range exprs.AppendTerms(buf[:0], x, classad.OpOr) {
		if !h.partNotTrue(from, term, nesting) {
			return false
		}
	}
	return true
}

// partNotTrue adds grounds on which part of a clause is not true, and reports whether it is not.
func (h *hearing) partNotTrue(from Side, part classad.Expr, nesting int) bool {
	value := h.Eval(from, part)
	if value.IsTrue() {
		return false
	}
	f := h.firstFailure(from, part, value)
	if f.erratic {
		return false
	}
	h.noteFollowed(from, &f)
	h.groundsOfNotTrue(from, f.clause, false, nesting+1)
	return true
}

var nameIfThenElse = classad.NewName("ifThenElse")

// branchNotTrue adds grounds for a condition and for the branch that it chooses. It reports
// whether x is such a choice.
func (h *hearing) branchNotTrue(from Side, x classad.Expr, nesting int) bool {
	isCall := exprs.IsCall(x, nameIfThenElse.Lower()) && isStandard(h.judge.policy.Env.Funcs, nameIfThenElse)
	if !isCall && x.Op() != classad.OpCond || x.Len() != 3 {
		return false
	}
	condition := h.Eval(from, x.Arg(0))
	if condition.Kind() != classad.BoolKind {
		return false
	}
	h.groundsOfLast()
	if condition.IsTrue() {
		return h.partNotTrue(from, x.Arg(1), nesting)
	}
	return h.partNotTrue(from, x.Arg(2), nesting)
}

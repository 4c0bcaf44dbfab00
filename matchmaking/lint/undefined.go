package lint

import (
	"errors"
	"fmt"
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
)

// Stages of a job's life, as what its ad has gained by then. What a running job
// still lacks comes with its first update, or with a hold or an exit.
var (
	queuedJob = classad.MustParse(`[MyType = "Job"; Owner = "user"; JobStatus = 1; JobUniverse = 5; QDate = time(); EnteredCurrentStatus = time();
		RequestCpus = 1; RequestMemory = 128; RequestDisk = 1024; DiskUsage = 1; ImageSize = 1; NumJobStarts = 0;
		RemoteWallClockTime = 0.0; RemoteUserCpu = 0.0; RemoteSysCpu = 0.0; CumulativeSuspensionTime = 0]`)
	startedJob = classad.MustParse(`[JobStartDate = time(); JobCurrentStartDate = time(); JobCurrentStartExecutingDate = time();
		ShadowBday = time(); LastMatchTime = time(); RemoteHost = "slot1@node";
		CpusProvisioned = 1; MemoryProvisioned = 128; DiskProvisioned = 1024]`)
	busySlot = classad.MustParse(`[State = "Claimed"; Activity = "Busy"; Cpus = 1; Memory = 128; Disk = 1024]`)

	measured = wordSet(`MemoryUsage ResidentSetSize ResidentSetSize_RAW ProportionalSetSizeKb CpusUsage GPUsUsage GPUsAverageUsage GPUsMemoryUsage
		BlockReadKbytes BlockWriteKbytes BlockReads BlockWrites BytesSent BytesRecvd NetworkIn NetworkOut IOWait ScratchDirFileCount`)
	fromNegotiator = wordSet(`SubmitterUserPrio SubmitterUserResourcesInUse SubmitterGroupResourcesInUse SubmitterGroupQuota`)
)

// checkValue evaluates an expression that HTCondor acts on at the moments when
// it is likeliest to be undefined.
func (s *subject) checkValue() {
	if s.role == noRole && !mentions(s.expr, classad.NewName(s.name).Lower()) {
		return
	}
	if _, err := s.eval(s.expr, s.ad, nil); err != nil {
		fix := "simplify the expression"
		if errors.Is(err, eval.ErrDepth) {
			fix = "make sure that no attribute leads back to itself"
		}
		s.note(BadValue, s.expr, fix, "%s, so the value is error", clip(err.Error()))
		return
	}
	running := classad.NewAttr("JobStatus", 2)
	switch {
	case s.role == slotPolicy:
		s.blameUndefined(underlay(s.ad, busySlot), underlay(startedJob, queuedJob).With(running))
	case s.role == requirement && s.side == slotSide:
		// START is checked by itself, and need not be again as part of Requirements.
		if !mentions(s.expr, "start") {
			s.blameUndefined(s.ad, queuedJob)
		}
	case s.role.isAlone(), s.role == requirement:
		job := underlay(s.ad, queuedJob)
		if !s.blameUndefined(job, nil) && s.role == jobPolicy && isIdle(job) {
			s.blameUndefined(underlay(job, startedJob).With(running), nil)
		}
	}
}

// blameUndefined reports whether the expression is undefined for want of an
// attribute that a rule knows about.
func (s *subject) blameUndefined(my, target *classad.Ad) bool {
	if s.value(s.expr, my, target).Kind() != classad.UndefinedKind {
		return false
	}
	// A trace is costly, and any Requirements is undefined with no slot.
	matters := func(name classad.Name) bool { return s.isLate(name) || fromNegotiator[name.Lower()] }
	if !s.role.isAlone() && !slices.ContainsFunc(s.reads.My, matters) && !slices.ContainsFunc(s.reads.Target, matters) {
		return false
	}
	trace, _ := s.in.Env.Trace(s.expr, my, target) // one that is cut short blames nothing
	return s.blame(trace, classad.Expr{})
}

func (s *subject) isLate(name classad.Name) bool {
	return s.role != exitPolicy && (measured[name.Lower()] || has(startedJob, name))
}

// blame follows the undefined parts of a trace down to a missing attribute.
// The reference that is written in the subject itself, if passed, is via.
func (s *subject) blame(t *eval.Trace, via classad.Expr) bool {
	if t == nil || t.Skipped || t.Value.Kind() != classad.UndefinedKind {
		return false
	}
	r, isReference := asReference(t.Expr)
	if isReference && (t.From == eval.Nowhere || s.isLate(r.name)) {
		return s.noteMissing(t.Expr, r, via)
	}
	parts := t.Parts
	if isReference && isUndefined(via) {
		via = t.Expr
	} else if t.Expr.Op() == classad.OpElvis && len(parts) > 0 && parts[0].Expr.Equal(t.Expr.Arg(0)) {
		parts = parts[1:] // that is the guard
	}
	return slices.ContainsFunc(parts, func(part *eval.Trace) bool { return s.blame(part, via) })
}

func (s *subject) noteMissing(x classad.Expr, r reference, via classad.Expr) bool {
	name, lower := clip(r.name.String()), r.name.Lower()
	culprit := x
	if !isUndefined(via) {
		culprit = via
	}
	needsSlot := r.scope == inTarget || r.scope == unscoped && (exclusive[slotSide][lower] || s.slots.has(r.name) && !s.jobs.has(r.name) && !s.isLate(r.name))
	switch {
	case s.role.isAlone() && needsSlot:
		s.note(NeedsSlot, culprit, fmt.Sprintf("give a value for when there is no slot, as in (%s ?: 1)", show(x)),
			"undefined wherever the job is evaluated without a slot, because %s refers to TARGET and there is none", show(x))
	case s.isLate(r.name) && (r.scope != inTarget || s.side == slotSide):
		fix, when := fmt.Sprintf("guard it with %s =!= undefined &&", show(x)), "it starts"
		if s.role == request {
			fix = fmt.Sprintf("give a first value, as in (%s ?: 1)", show(x))
		}
		if measured[lower] {
			when = "it has run for a while"
		}
		s.note(LateAttribute, culprit, fix, "undefined because the job has no %s until %s", name, when)
	case s.role == requirement && fromNegotiator[lower]:
		s.note(NegotiatorOnly, culprit, fmt.Sprintf("guard it with isUndefined(%s) ||", show(x)),
			"only the negotiator knows %s, so this is undefined when the match is checked again, and matches are dropped", name)
	case s.role.isAlone() && !s.isKnob && !s.names.knows(lower) && !isDerived(lower):
		s.note(LateAttribute, culprit, fmt.Sprintf("set it, or guard it with %s =!= undefined &&", show(x)), "undefined because the job has no %s", name)
	default:
		return false
	}
	return true
}

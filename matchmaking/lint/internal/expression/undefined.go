package expression

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/internal/words"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/known"
	"github.com/classads-go/classads/matchmaking/lint/internal/report"
)

// Stages of a job's life, as what its ad has gained by then. What a running job
// still lacks comes with its first update, or with a hold or an exit.
var (
	queuedJob = classad.MustParse(`[MyType = "Job"; Owner = "user"; JobStatus = 1; JobUniverse = 5; QDate = time();
		EnteredCurrentStatus = time(); RequestCpus = 1; RequestMemory = 128; RequestDisk = 1024; DiskUsage = 1;
		ImageSize = 1; NumJobStarts = 0; RemoteWallClockTime = 0.0; RemoteUserCpu = 0.0; RemoteSysCpu = 0.0;
		CumulativeSuspensionTime = 0]`)
	startedJob = classad.MustParse(`[JobStartDate = time(); JobCurrentStartDate = time();
		JobCurrentStartExecutingDate = time(); ShadowBday = time(); LastMatchTime = time(); RemoteHost = "slot1@node";
		CpusProvisioned = 1; MemoryProvisioned = 128; DiskProvisioned = 1024]`)
	busySlot = classad.MustParse(`[State = "Claimed"; Activity = "Busy"; Cpus = 1; Memory = 128; Disk = 1024]`)

	measured = known.AnyOf(`memoryusage residentsetsize(_raw)? proportionalsetsizekb cpususage
		gpus(average|memory)?usage block(read|write)(s|kbytes) bytes(sent|recvd) network(in|out) iowait
		scratchdirfilecount`)
)

// isLate reports whether a job gains an attribute only as it runs.
func isLate(name classad.Name) bool {
	return exprs.Has(startedJob, name) || measured.MatchString(name.Lower())
}

func isFromNegotiator(name classad.Name) bool {
	switch name.Lower() {
	case "submitteruserprio", "submitteruserresourcesinuse", "submittergroupresourcesinuse", "submittergroupquota":
		return true
	}
	return false
}

// Queued returns a job with what every job has in the queue, where it lacks that.
func Queued(job *classad.Ad) *classad.Ad { return Underlay(job, queuedJob) }

// Underlay returns ad, with the attributes of defaults that it lacks.
func Underlay(ad, defaults *classad.Ad) *classad.Ad {
	var lacking []classad.Attr
	for name, x := range defaults.All() {
		if !exprs.Has(ad, name) {
			lacking = append(lacking, classad.Attr{Name: name, Expr: x})
		}
	}
	return ad.With(lacking...)
}

// checkUndefined evaluates an expression that HTCondor acts on at the moments when
// it is likeliest to be undefined.
func (s *scrutiny) checkUndefined() {
	if s.Role <= JobFormula && !exprs.Mentions(s.Expr, strings.ToLower(s.Name)) {
		return
	}
	if _, err := s.evaluator.Eval(s.Expr, s.Ad, nil); err != nil {
		fix := "simplify the expression"
		if errors.Is(err, eval.ErrDepth) {
			fix = "make sure that no attribute leads back to itself"
		}
		s.note(report.BadValue, s.Expr, fix, "%s, so the value is error", words.Clip(err.Error()))
		return
	}
	running := classad.NewAttr("JobStatus", 2)
	switch {
	case s.Role == SlotPolicy:
		s.blameUndefined(Underlay(s.Ad, busySlot), Queued(startedJob).With(running))
	case s.Role == Requirement && s.Side == known.SlotSide:
		// START is checked by itself, and need not be again as part of Requirements.
		if !exprs.Mentions(s.Expr, "start") {
			s.blameUndefined(s.Ad, queuedJob)
		}
	case s.Role.needsValueAlone(), s.Role == Requirement:
		job := Queued(s.Ad)
		if !s.blameUndefined(job, nil) && s.Role == JobPolicy && IsIdle(job) {
			s.blameUndefined(Underlay(job, startedJob).With(running), nil)
		}
	}
}

// blameUndefined reports whether the expression is undefined for want of an
// attribute that a rule knows about.
func (s *scrutiny) blameUndefined(my, target *classad.Ad) bool {
	if s.value(s.Expr, my, target).Kind() != classad.UndefinedKind {
		return false
	}
	// A trace is costly, and any Requirements is undefined with no slot.
	matters := func(name classad.Name) bool { return s.comesTooLate(name) || isFromNegotiator(name) }
	if !s.Role.needsValueAlone() &&
		!slices.ContainsFunc(s.reads.My, matters) && !slices.ContainsFunc(s.reads.Target, matters) {
		return false
	}
	trace, _ := s.Env.Trace(s.Expr, my, target) // one that is cut short blames nothing
	return s.blame(trace, classad.Expr{})
}

// comesTooLate reports whether the expression is evaluated before the job has an
// attribute. A system policy that counts from a job's start is meant to wait for it.
func (s *scrutiny) comesTooLate(name classad.Name) bool {
	waitsForStart := s.IsKnob && s.Role == JobPolicy && exprs.Has(startedJob, name)
	return s.Role != ExitPolicy && !waitsForStart && isLate(name)
}

// blame follows the undefined parts of a trace down to a missing attribute. Once it
// has passed a reference that is written in the subject itself, that is via.
func (s *scrutiny) blame(t *eval.Trace, via classad.Expr) bool {
	if t == nil || t.Skipped || t.Value.Kind() != classad.UndefinedKind {
		return false
	}
	isReference := exprs.IsReference(t.Expr)
	if isReference && via.IsZero() {
		via = t.Expr
	}
	if isReference && (t.From == eval.Nowhere || s.comesTooLate(t.Expr.Name())) {
		return s.noteMissing(t.Expr, via)
	}
	parts := t.Parts
	if t.Expr.Op() == classad.OpElvis && len(parts) > 0 && parts[0].Expr.Equal(t.Expr.Arg(0)) {
		parts = parts[1:] // that is the guard
	}
	return slices.ContainsFunc(parts, func(part *eval.Trace) bool { return s.blame(part, via) })
}

// noteMissing reports whether there is a rule for the attribute that ref lacks.
func (s *scrutiny) noteMissing(ref, culprit classad.Expr) bool {
	scope, name, shown := exprs.ScopeOf(ref), ref.Name(), exprs.Show(ref)
	switch {
	case s.Role.needsValueAlone() && (scope == exprs.Target || scope == exprs.Either && s.isOfSlots(name)):
		fix := insteadOfSlots(name)
		if s.Role == Request {
			fix = fmt.Sprintf("give a value for when there is no slot, as in (%s ?: 1)", shown)
		}
		s.note(report.NeedsSlot, culprit, fix,
			"undefined wherever the job is evaluated without a slot, because %s refers to TARGET and there is none",
			shown)
	case s.comesTooLate(name) && (scope != exprs.Target || s.Side == known.SlotSide):
		s.noteLate(ref, culprit)
	case s.Role == Requirement && isFromNegotiator(name):
		s.note(report.NegotiatorOnly, culprit, fmt.Sprintf("guard it with isUndefined(%s) ||", shown),
			"only the negotiator knows %s, so this is undefined when the match is checked again, "+
				"and matches are dropped", name)
	case s.Role.needsValueAlone() && !s.IsKnob && !s.Exists(name.String()):
		s.note(report.LateAttribute, culprit, fmt.Sprintf("set it, or guard it with %s =!= undefined &&", shown),
			"undefined because the job has no %s", words.Clip(name.String()))
	default:
		return false
	}
	return true
}

func (s *scrutiny) noteLate(ref, culprit classad.Expr) {
	shown, when := exprs.Show(ref), "it has run for a while"
	if exprs.Has(startedJob, ref.Name()) {
		when = "it starts"
	}
	fix := fmt.Sprintf("guard it with %s =!= undefined &&", shown)
	switch s.Role {
	case Request:
		fix = fmt.Sprintf("give a first value, as in (%s ?: 1)", shown)
	case Requirement: // a guard that is false would keep the job from ever starting
		fix = fmt.Sprintf("guard it with %s =?= undefined ||", shown)
	}
	s.note(report.LateAttribute, culprit, fix, "undefined because the job has no %s until %s", ref.Name(), when)
}

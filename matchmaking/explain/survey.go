package explain

import (
	"cmp"
	"errors"
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/cycle"
)

// A survey puts one job to every slot, and keeps all of each slot's reasons.
//
// It tells reasons that last from those that pass. A slot with room for the job is
// examined as it stands. A full one is examined as it would be with no job on it,
// and if nothing is against the job then, it would take the job once free.
type survey struct {
	*inquiry
	result    *matchmaking.Result
	subject   *classad.Ad // the job
	evaluator *eval.Evaluator

	verdicts []verdict
	ledger   clauseLedger

	steps   int
	skipped int // slots whose clauses were not counted, for want of steps
}

// The clauses of all slots together may take baseSteps, and stepsPerSlot more
// for each slot. Real policies take a few hundred a slot.
const (
	baseSteps    = 10_000_000
	stepsPerSlot = 2_000
)

// batchSize is how many slots are asked and examined together: few enough that
// their ads stay in the processor's cache from the one to the other.
const batchSize = 64

// takeSurvey asks the named slots, or all of them, as a cycle left them.
func (in *inquiry) takeSurvey(result *matchmaking.Result, job *classad.Ad, slots ...string) (*survey, error) {
	s := &survey{
		inquiry: in, result: result, subject: job, evaluator: in.policy.Env.NewEvaluator(), ledger: newClauseLedger(),
	}
	err := cycle.Of(result).Pairs(in.ctx, job, func(p cycle.Pair) {
		s.verdicts = append(s.verdicts, verdict{Pair: p, total: p.Size, inUse: p.Holder != ""})
	}, slots...)
	if err != nil {
		return nil, err
	}
	names := make(map[string]bool, len(s.verdicts))
	for i := range s.verdicts {
		names[s.verdicts[i].Slot] = true
	}
	empty := emptied(in.policy, in.state.Slots, s.markUse())
	kept := s.verdicts[:0]
	for batch := range slices.Chunk(s.verdicts, batchSize) {
		if err := s.ask(batch); err != nil {
			return nil, err
		}
		for _, v := range batch {
			// A dynamic slot that refuses says nothing that its parent does not.
			if v.refusal != nil && v.Holder != "" && isDynamic(v.SlotAd) && parentAmong(v.Slot, names) != "" {
				continue
			}
			kept = append(kept, v)
			s.examine(&kept[len(kept)-1], cmp.Or(empty[v.Slot], v.SlotAd))
		}
	}
	s.verdicts = kept
	return s, in.ctx.Err()
}

// markUse gives each verdict its slot's whole size, and returns the slots in use
// that are no part of another.
func (s *survey) markUse() map[string]bool {
	uses := map[string]matchmaking.SlotUse{}
	whole := map[string]bool{}
	for _, use := range s.result.Slots() {
		uses[use.Name], whole[use.Name] = use, true
	}
	inUse := map[string]bool{}
	for i := range s.verdicts {
		v := &s.verdicts[i]
		if use, ok := uses[v.Slot]; ok && use.Partitionable {
			v.total, v.inUse = use.Total, !use.Total.Equal(use.Free)
		}
		if v.inUse && (whole[v.Slot] || parentAmong(v.Slot, whole) == "") {
			inUse[v.Slot] = true
		}
	}
	return inUse
}

// ask gets the matcher's answers.
func (s *survey) ask(batch []verdict) error {
	names := make([]string, len(batch))
	for i := range batch {
		names[i] = batch[i].Slot
	}
	candidates, err := s.result.Candidates(s.ctx, s.subject, names...)
	for _, c := range candidates {
		batch[slices.Index(names, c.Slot)].refusal = c.Refusal
	}
	return err
}

// examine finds every reason that a slot has to refuse. empty is the slot with no
// job on it.
func (s *survey) examine(v *verdict, empty *classad.Ad) {
	var passing []lack
	if v.refusal != nil {
		v.draining = v.refusal.Cause == matchmaking.Draining || ads.IsDraining(v.SlotAd)
		if v.Holder != "" && s.mayPreempt(v) {
			v.contested = v.SlotAd
		}
		passing = s.lacks(v, v.Size)
		v.hasRoom = len(passing) == 0 && v.Holder == ""
		if !v.hasRoom {
			v.SlotAd = empty
			v.short = s.lacks(v, v.total)
		}
	}
	s.countClauses(v)
	switch {
	case v.hasRoom && v.inUse && len(v.failed) > 0:
		v.eases = !slices.ContainsFunc(v.failed, func(t *tally) bool { return !s.isTrueOn(t, v.JobAd, empty) })
	case v.refusal == nil || len(v.failed)+len(v.short) > 0 || v.draining:
	case (v.hasRoom || v.needsClaim) && isClause(v.refusal.Cause):
		s.failLate(v)
	case v.hasRoom && v.refusal.Cause == matchmaking.ShortOfResource:
		// Only the startd's rounding makes the job too large.
		r := v.refusal
		v.hasRoom = false
		v.short = []lack{{resource: r.Name, need: r.Need.Float64(), has: r.Have.Float64(), passes: v.inUse}}
	case !v.hasRoom && !s.newSlotRefuses(v) && v.Holder == "":
		for _, l := range passing {
			l.passes = true
			v.short = append(v.short, l)
		}
	}
}

func (s *survey) isTrueOn(t *tally, job, slot *classad.Ad) bool {
	if t.side == JobSide {
		return s.eval(t.expr, job, slot).IsTrue()
	}
	return s.eval(t.expr, slot, job).IsTrue()
}

// newSlotRefuses reports whether the dynamic slot that the job would get of an
// emptied slot refuses it, and if so holds that against the slot.
func (s *survey) newSlotRefuses(v *verdict) bool {
	if !isPartitionable(v.SlotAd) {
		return false
	}
	_, err := s.policy.Split(v.SlotAd, s.subject)
	refusal, ok := errors.AsType[*matchmaking.Refusal](err)
	if !ok || refusal.Cause != matchmaking.NewSlotRequirements {
		return false
	}
	v.refusal = refusal
	s.failLate(v)
	return true
}

// failLate counts the clause that the matcher names, since a startd can refuse
// what the negotiator's ads allow.
func (s *survey) failLate(v *verdict) {
	side := SlotSide
	if v.refusal.Cause == matchmaking.JobRequirements {
		side = JobSide
	}
	v.failedLate = true
	s.ledger.tallyOfRefusal(side, v.refusal.Clause).refuse(v)
}

func isClause(cause matchmaking.Cause) bool {
	return cause == matchmaking.JobRequirements || cause == matchmaking.SlotRequirements ||
		cause == matchmaking.NewSlotRequirements
}

// eval evaluates x on the survey's account. Once its steps are spent, all is undefined.
func (s *survey) eval(x classad.Expr, my, target *classad.Ad) classad.Value {
	if s.isSpent() {
		return classad.Undefined()
	}
	v, _ := s.evaluator.Eval(x, my, target)
	s.steps += s.evaluator.Steps()
	return v
}

func (s *survey) isSpent() bool { return s.steps >= baseSteps }

// nearest returns the refusing slot that comes nearest to taking the job, or nil.
func (s *survey) nearest() *verdict {
	var best *verdict
	for i := range s.verdicts {
		if v := &s.verdicts[i]; v.refusal != nil && (best == nil || v.compare(best) < 0) {
			best = v
		}
	}
	return best
}

// count returns how many slots satisfy is.
func (s *survey) count(is func(*verdict) bool) int {
	n := 0
	for i := range s.verdicts {
		if is(&s.verdicts[i]) {
			n++
		}
	}
	return n
}

func (s *survey) takers() int { return s.count(func(v *verdict) bool { return v.refusal == nil }) }

func (s *survey) onceFree() int { return s.count((*verdict).isOnceFree) }

// obstacles sums up the reasons that are neither clauses nor shortages, commonest first.
func (s *survey) obstacles() []Obstacle {
	var all []Obstacle
	for i := range s.verdicts {
		v := &s.verdicts[i]
		cause := v.obstacle()
		if cause == 0 {
			continue
		}
		if cause == matchmaking.Retiring && v.contested == nil {
			cause = matchmaking.SlotClaimed
		}
		inUse := isClaim(cause) && v.isOnceFree()
		at := slices.IndexFunc(all, func(o Obstacle) bool { return o.Cause == cause && o.InUse == inUse })
		if at < 0 {
			at = len(all)
			all = append(all, Obstacle{Cause: cause, Reason: reasonOfMany(cause, v), InUse: inUse})
		}
		all[at].Slots++
		if v.reasons() == 1 {
			all[at].Only++
		}
	}
	slices.SortStableFunc(all, func(a, b Obstacle) int { return b.Slots - a.Slots })
	return all
}

// isClaim reports whether a cause is that another job has the slot.
func isClaim(cause matchmaking.Cause) bool {
	return cause == matchmaking.SlotClaimed || cause == matchmaking.PreemptionRequirements ||
		cause == matchmaking.Retiring
}

var outranks = classad.MustParseExpr("MY.Rank > MY.CurrentRank")

// mayPreempt reports whether the policy or a claimed slot's Rank might let the job take it.
func (s *survey) mayPreempt(v *verdict) bool {
	requirements := s.policy.Preemption.Requirements
	constant, _ := requirements.Value()
	return !requirements.IsConstant() || constant.IsTrue() || s.eval(outranks, v.SlotAd, v.JobAd).IsTrue()
}

// reasonOfMany words a slot's obstacle so that it holds for all slots with that cause.
func reasonOfMany(cause matchmaking.Cause, v *verdict) string {
	switch cause {
	case matchmaking.Draining:
		return "draining"
	case matchmaking.SlotClaimed:
		return "claimed by another job"
	case matchmaking.Retiring:
		return "claimed by a job that has retirement time left"
	}
	return v.refusal.Error()
}

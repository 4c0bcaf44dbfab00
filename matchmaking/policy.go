package matchmaking

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
)

// A Policy is the part of a pool's configuration that its slot ads do not
// carry. The zero Policy is strict matchmaking with HTCondor's default ranks,
// rounding and shares; an expression left unset takes HTCondor's default.
// Comments name the configuration knob that a field stands for.
//
// A Policy is safe to share between goroutines as long as nothing changes it.
type Policy struct {
	// Env supplies the functions, the clock and the budget of each evaluation.
	Env eval.Env

	// Slots that match a job are ordered by PreJobRank, then the job's Rank, then
	// PostJobRank, highest first, then by their order in the input. Both have the
	// slot as MY (NEGOTIATOR_PRE_JOB_RANK, NEGOTIATOR_POST_JOB_RANK).
	PreJobRank, PostJobRank classad.Expr

	// Rounding sizes the dynamic slots of a slot that has no consumption policy.
	// SlotRounding, if set, chooses it slot by slot instead; its error refuses the slot.
	Rounding     Rounding
	SlotRounding func(slot *classad.Ad) (Rounding, error)

	// SlotWeight is what a slot costs if its ad does not say (SLOT_WEIGHT). With
	// CountSlots every slot costs 1 (NEGOTIATOR_USE_SLOT_WEIGHTS = False).
	SlotWeight classad.Expr
	CountSlots bool

	// Limits are the concurrency limits, by name in any case (NAME_LIMIT). The key
	// "db.*" is the default for names such as "db.orders", and "*" for all others.
	Limits map[string]float64

	Shares     Shares
	Preemption Preemption

	// Only slots and jobs that satisfy these take part in a cycle
	// (NEGOTIATOR_SLOT_CONSTRAINT, NEGOTIATOR_JOB_CONSTRAINT).
	SlotConstraint, JobConstraint classad.Expr

	// Predict, if set, makes a cycle give what HTCondor would start, faults
	// included. Nothing but [Policy.Negotiate] looks at it.
	Predict *Prediction
}

// Rounding rewrites a job's requests before a slot is split. Each expression
// has the job as MY, and sees the requests rounded before it, in the order of
// the fields (MODIFY_REQUEST_EXPR_REQUESTCPUS and its kin).
type Rounding struct {
	Cpus, Disk, Memory classad.Expr

	// A job that fits only as submitted gets just what it asked for, unless
	// rounding is Required (MUST_MODIFY_REQUEST_EXPRS).
	Required bool
}

// Shares says how a pool is divided between submitters.
type Shares struct {
	// DefaultFactor scales the priority of a submitter that has no factor of its
	// own; zero means 1000 (DEFAULT_PRIO_FACTOR).
	DefaultFactor float64

	// HalfLife is how fast a [Pool] forgets past usage; zero means a day
	// (PRIORITY_HALFLIFE).
	HalfLife time.Duration

	// Domain completes the submitter name of a job that has no User (UID_DOMAIN).
	Domain string

	// Groups are the accounting groups (GROUP_NAMES).
	Groups []Group

	// GroupOrder gives groups their turns, lowest first (GROUP_SORT_EXPR).
	GroupOrder classad.Expr

	// ScaleQuotas shrinks fixed quotas that add up to more than their parent has
	// (NEGOTIATOR_ALLOW_QUOTA_OVERSUBSCRIPTION = False).
	ScaleQuotas bool

	// Rounds is how often a cycle may hand out unused quota; zero means 3
	// (GROUP_QUOTA_MAX_ALLOCATION_ROUNDS).
	Rounds int
}

// A Group is an accounting group. The submitter "sci.astro.ann" belongs to the
// group "sci.astro", whose parent "sci" must be listed too.
type Group struct {
	Name string

	// Quota is in units of slot weight (GROUP_QUOTA_name) or, if Dynamic, a
	// fraction of the parent's quota (GROUP_QUOTA_DYNAMIC_name).
	Quota   float64
	Dynamic bool

	// AcceptSurplus lets the group use quota that its siblings leave unused.
	// Autoregroup lets its submitters compete for what is left at the end.
	AcceptSurplus, Autoregroup bool

	// Factor, unless zero, replaces the default factor (GROUP_PRIO_FACTOR_name).
	Factor float64
}

// Preemption says when a cycle may take a slot from a running job. A slot that
// ranks a new job above its present one may always be taken, unless Off is set.
type Preemption struct {
	Off bool // NEGOTIATOR_CONSIDER_PREEMPTION = False

	// Requirements must hold for one submitter to take another's slot; by default
	// it never does. Rank chooses between victims. Both have the slot as MY
	// (PREEMPTION_REQUIREMENTS, PREEMPTION_RANK).
	Requirements, Rank classad.Expr

	// Early reserves a slot whose job still has retirement time
	// (NEGOTIATOR_CONSIDER_EARLY_PREEMPTION).
	Early bool

	// Partitionable evicts dynamic slots until their parent can take the job, in
	// place of handing one over as it is (ALLOW_PSLOT_PREEMPTION).
	Partitionable bool
}

// A Prediction holds the knobs that only choose among HTCondor's ways of
// running a cycle. Its zero value has HTCondor's defaults.
type Prediction struct {
	NoLeftovers bool // CLAIM_PARTITIONABLE_LEFTOVERS = False
	NoCache     bool // NEGOTIATOR_MATCHLIST_CACHING = False
	DepthFirst  bool // NEGOTIATOR_DEPTH_FIRST = True

	// NoStartdLeftovers turns leftovers off on the execute machines alone, which a
	// slot with a consumption policy ignores.
	NoStartdLeftovers bool
}

// ErrPolicy is wrapped by the error for a Policy that makes no sense.
var ErrPolicy = errors.New("invalid policy")

var (
	defaultPreJobRank = classad.MustParseExpr(
		`10000000 * MY.Rank + 1000000 * (RemoteOwner =?= undefined) - 100000 * Cpus - Memory`)
	defaultPostJobRank = classad.MustParseExpr(
		`(RemoteOwner =?= undefined) * (ifThenElse(isUndefined(KFlops), 1000, KFlops) - SlotID - 1.0e10 * (Offline =?= true))`)
	defaultPreemptionRank = classad.MustParseExpr(
		`RemoteUserPrio * 1000000 - ifThenElse(isUndefined(TotalJobRunTime), 0, TotalJobRunTime)`)
	defaultGroupOrder = classad.MustParseExpr(
		`AccountingGroup =?= "<none>" ? 3.4e38 : GroupQuota > 0 ? GroupResourcesInUse / GroupQuota : 3.3e38`)
	defaultRounding = Rounding{
		Cpus:   classad.MustParseExpr(`quantize(RequestCpus, {1})`),
		Disk:   classad.MustParseExpr(`quantize(RequestDisk, {TARGET.DiskQuantum ?: 1024})`),
		Memory: classad.MustParseExpr(`quantize(RequestMemory, {128})`),
	}
)

// withDefaults returns the policy with every unset field filled in.
func (p Policy) withDefaults() Policy {
	p.PreJobRank = exprOr(p.PreJobRank, defaultPreJobRank)
	p.PostJobRank = exprOr(p.PostJobRank, defaultPostJobRank)
	p.SlotWeight = exprOr(p.SlotWeight, classad.Ref(nameCpus))
	p.SlotConstraint = exprOr(p.SlotConstraint, boolean(true))
	p.JobConstraint = exprOr(p.JobConstraint, boolean(true))
	p.Preemption.Requirements = exprOr(p.Preemption.Requirements, boolean(false))
	p.Preemption.Rank = exprOr(p.Preemption.Rank, defaultPreemptionRank)
	p.Shares.GroupOrder = exprOr(p.Shares.GroupOrder, defaultGroupOrder)
	p.Shares.DefaultFactor = cmp.Or(p.Shares.DefaultFactor, 1000)
	p.Shares.HalfLife = cmp.Or(p.Shares.HalfLife, 24*time.Hour)
	p.Shares.Rounds = cmp.Or(p.Shares.Rounds, 3)
	if p.Env.Now == nil {
		p.Env.Now = time.Now
	}
	return p
}

func (p *Policy) roundingOf(slot *classad.Ad) (r Rounding, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("SlotRounding: %w: %v", eval.ErrPanic, cause)
		}
	}()
	if r = p.Rounding; p.SlotRounding != nil {
		r, err = p.SlotRounding(slot)
	}
	r.Cpus = exprOr(r.Cpus, defaultRounding.Cpus)
	r.Disk = exprOr(r.Disk, defaultRounding.Disk)
	r.Memory = exprOr(r.Memory, defaultRounding.Memory)
	return r, err
}

func exprOr(x, fallback classad.Expr) classad.Expr {
	if x.Equal(classad.Expr{}) {
		return fallback
	}
	return x
}

func (s *Shares) validate() error {
	if !inRange(s.DefaultFactor) || s.HalfLife < 0 || s.Rounds < 0 {
		return fmt.Errorf("%w: a default factor, half-life or number of rounds is out of range", ErrPolicy)
	}
	for _, g := range s.Groups {
		switch {
		case g.Name == "" || strings.EqualFold(g.Name, rootGroupName):
			return fmt.Errorf("%w: a group cannot be named %q", ErrPolicy, g.Name)
		case !inRange(g.Quota) || g.Dynamic && g.Quota > 1:
			return fmt.Errorf("%w: group %q has the quota %v", ErrPolicy, g.Name, g.Quota)
		case !inRange(g.Factor):
			return fmt.Errorf("%w: group %q has the factor %v", ErrPolicy, g.Name, g.Factor)
		}
	}
	return nil
}

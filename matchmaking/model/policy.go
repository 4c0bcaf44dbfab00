package model

import (
	"time"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/matchmaking/release"
)

// A Policy is the part of a pool's configuration that its slot ads do not
// carry. The zero Policy is strict matchmaking with HTCondor's default ranks,
// rounding and shares; an expression left unset takes HTCondor's default, while
// one set to undefined is undefined. Comments name the configuration knob that a
// field stands for.
//
// A Policy is safe to share between goroutines as long as nothing changes it.
type Policy struct {
	// Env supplies the functions, the clock and the budget of each evaluation. If
	// its MaxSteps is not set, the budget is [DefaultMaxSteps].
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

	// Schedd, if set, gives the settings of the schedd that a job's GlobalJobId
	// names, or of "" for a job that has none. Only a cycle looks at it.
	Schedd func(name string) Schedd

	// JobAttrs are the attributes of a job that its slot shows (STARTD_JOB_ATTRS).
	// SlotAttrs are those of a slot that every slot of its machine shows, under
	// names such as slot1_State (STARTD_SLOT_ATTRS).
	JobAttrs, SlotAttrs []string

	// Release is the version of HTCondor to follow where versions differ.
	Release release.Version

	// Predict, if set, makes a cycle give what HTCondor would start, faults
	// included. Only Negotiate looks at it.
	Predict *Prediction
}

// DefaultMaxSteps is the budget of one evaluation in a cycle or a pool. It is far
// below that of package eval, because one job is evaluated against many slots.
const DefaultMaxSteps = 200_000

// A Schedd holds the settings of one job queue.
type Schedd struct {
	// MaxRunning, if set, caps the jobs that run (MAX_JOBS_RUNNING). If it is nil, a
	// strict cycle has no cap, and a prediction has HTCondor's 10,000.
	MaxRunning *int

	// Domain, unless "", replaces the domain in the names of its submitters
	// (ACCOUNTING_DOMAIN).
	Domain string

	// A job for which Start is false is not offered. The job is JOB in it
	// (START_VANILLA_UNIVERSE).
	Start classad.Expr

	// An idle job for which one of these is true never starts. They go by the names
	// of their knobs (SYSTEM_PERIODIC_HOLD, SYSTEM_PERIODIC_REMOVE and their kin).
	Holds []classad.Attr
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

	// NiceUserFactor is that of a submitter whose name starts with nice-user; zero
	// means 1e10 (NICE_USER_PRIO_FACTOR).
	NiceUserFactor float64

	// HalfLife is how fast a Pool forgets past usage; zero means a day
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

	// RoundRobinRate, unless zero, makes groups take turns, each time with up to that
	// much more weight (GROUP_QUOTA_ROUND_ROBIN_RATE).
	RoundRobinRate float64

	// Only slots that satisfy PoolConstraint count towards the weight that is shared
	// out (NEGOTIATOR_SLOT_POOLSIZE_CONSTRAINT).
	PoolConstraint classad.Expr

	// Only submitters that satisfy SubmitterConstraint get a turn. It sees Name,
	// ScheddName and IdleJobs (NEGOTIATOR_SUBMITTER_CONSTRAINT).
	SubmitterConstraint classad.Expr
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

	GlobalJobPrios bool // USE_GLOBAL_JOB_PRIOS = True
	LooseQuotas    bool // NEGOTIATOR_STRICT_ENFORCE_QUOTA = False

	// These have the negotiator evaluate a preemption's requirements or rank again
	// before it uses a cached candidate (PREEMPTION_REQUIREMENTS_STABLE = False,
	// PREEMPTION_RANK_STABLE = False).
	UnstableRequirements, UnstableRank bool
}

package ads

import (
	"cmp"
	"fmt"
	"time"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/matchmaking/model"
)

// These are HTCondor's defaults (param_info.in).
var (
	defaultPreJobRank = classad.MustParseExpr(
		`10000000 * MY.Rank + 1000000 * (RemoteOwner =?= undefined) - 100000 * Cpus - Memory`)
	defaultPostJobRank = classad.MustParseExpr(`(RemoteOwner =?= undefined) *
		(ifThenElse(isUndefined(KFlops), 1000, KFlops) - SlotID - 1.0e10 * (Offline =?= true))`)
	defaultPreemptionRank = classad.MustParseExpr(
		`RemoteUserPrio * 1000000 - ifThenElse(isUndefined(TotalJobRunTime), 0, TotalJobRunTime)`)
	defaultGroupOrder = classad.MustParseExpr(
		`AccountingGroup =?= "<none>" ? 3.4e38 : GroupQuota > 0 ? GroupResourcesInUse / GroupQuota : 3.3e38`)
	defaultRounding = model.Rounding{
		Cpus:   classad.MustParseExpr(`quantize(RequestCpus, {1})`),
		Disk:   classad.MustParseExpr(`quantize(RequestDisk, {TARGET.DiskQuantum ?: 1024})`),
		Memory: classad.MustParseExpr(`quantize(RequestMemory, {128})`),
	}
)

// WithDefaults returns a copy of the policy with every unset field filled in. The
// matcher's other packages take only such a policy.
func WithDefaults(p model.Policy) *model.Policy {
	always, never := classad.Bool(true).Expr(), classad.Bool(false).Expr()
	p.PreJobRank = ExprOr(p.PreJobRank, defaultPreJobRank)
	p.PostJobRank = ExprOr(p.PostJobRank, defaultPostJobRank)
	p.SlotWeight = ExprOr(p.SlotWeight, classad.Ref(Cpus.Name))
	p.SlotConstraint = ExprOr(p.SlotConstraint, always)
	p.JobConstraint = ExprOr(p.JobConstraint, always)
	p.Preemption.Requirements = ExprOr(p.Preemption.Requirements, never)
	p.Preemption.Rank = ExprOr(p.Preemption.Rank, defaultPreemptionRank)
	p.Shares.GroupOrder = ExprOr(p.Shares.GroupOrder, defaultGroupOrder)
	p.Shares.PoolConstraint = ExprOr(p.Shares.PoolConstraint, always)
	p.Shares.SubmitterConstraint = ExprOr(p.Shares.SubmitterConstraint, always)
	p.Shares.DefaultFactor = cmp.Or(p.Shares.DefaultFactor, 1000)
	p.Shares.NiceUserFactor = cmp.Or(p.Shares.NiceUserFactor, 1e10)
	p.Shares.HalfLife = cmp.Or(p.Shares.HalfLife, 24*time.Hour)
	p.Shares.Rounds = cmp.Or(p.Shares.Rounds, 3)
	if p.Env.Now == nil {
		p.Env.Now = time.Now
	}
	if p.Env.MaxSteps <= 0 {
		p.Env.MaxSteps = model.DefaultMaxSteps
	}
	return &p
}

// RoundingOf returns the rounding that the policy gives a slot, with its defaults.
func RoundingOf(p *model.Policy, slot *classad.Ad) (r model.Rounding, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("SlotRounding: %w: %v", eval.ErrPanic, cause)
		}
	}()
	r = p.Rounding
	if p.SlotRounding != nil {
		r, err = p.SlotRounding(slot)
	}
	r.Cpus = ExprOr(r.Cpus, defaultRounding.Cpus)
	r.Disk = ExprOr(r.Disk, defaultRounding.Disk)
	r.Memory = ExprOr(r.Memory, defaultRounding.Memory)
	return r, err
}

// ExprOr returns x, or the fallback if x was left unset.
func ExprOr(x, fallback classad.Expr) classad.Expr {
	if x.IsZero() {
		return fallback
	}
	return x
}

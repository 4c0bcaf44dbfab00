package policy

import (
	"slices"
	"strings"
	"time"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/internal/known"
)

// unset is an expression that leaves a field of a Policy at its default.
var unset classad.Expr

// policy returns the part of a Policy that the negotiator's knobs decide.
func (k knobs) policy() matchmaking.Policy {
	zero := classad.Int(0).Expr()
	return matchmaking.Policy{
		PreJobRank:     k.expr("NEGOTIATOR_PRE_JOB_RANK", zero),
		PostJobRank:    k.expr("NEGOTIATOR_POST_JOB_RANK", zero),
		SlotWeight:     k.expr("SLOT_WEIGHT", unset),
		CountSlots:     !k.flag("NEGOTIATOR_USE_SLOT_WEIGHTS", true),
		SlotConstraint: k.expr("NEGOTIATOR_SLOT_CONSTRAINT", unset),
		JobConstraint:  k.expr("NEGOTIATOR_JOB_CONSTRAINT", unset),
		Limits:         k.limits(),
		Shares:         k.shares(),
		Preemption: matchmaking.Preemption{
			Off: !k.flag("NEGOTIATOR_CONSIDER_PREEMPTION", true),
			// With the knob emptied, HTCondor asks nothing of a preemption (matchmaker.cpp).
			Requirements:  k.expr("PREEMPTION_REQUIREMENTS", classad.Bool(true).Expr()),
			Rank:          k.expr("PREEMPTION_RANK", zero),
			Early:         k.flag("NEGOTIATOR_CONSIDER_EARLY_PREEMPTION", false),
			Partitionable: k.flag("ALLOW_PSLOT_PREEMPTION", false),
		},
	}
}

func (k knobs) shares() matchmaking.Shares {
	const longestHalfLife, mostRounds = 1e9, 1000
	halfLife := min(k.number("PRIORITY_HALFLIFE", 0), longestHalfLife)
	rounds := k.number(k.firstSet("GROUP_QUOTA_MAX_ALLOCATION_ROUNDS", "HFS_MAX_ALLOCATION_ROUNDS"), 0)
	poolSize := k.firstSet("NEGOTIATOR_SLOT_POOLSIZE_CONSTRAINT", "GROUP_DYNAMIC_MACH_CONSTRAINT")
	return matchmaking.Shares{
		DefaultFactor:       k.number("DEFAULT_PRIO_FACTOR", 0),
		NiceUserFactor:      k.number("NICE_USER_PRIO_FACTOR", 0),
		HalfLife:            time.Duration(halfLife * float64(time.Second)),
		Domain:              k.domain("UID_DOMAIN"),
		Groups:              k.groups(),
		GroupOrder:          k.expr("GROUP_SORT_EXPR", unset),
		ScaleQuotas:         !k.flag("NEGOTIATOR_ALLOW_QUOTA_OVERSUBSCRIPTION", true),
		Rounds:              int(min(rounds, mostRounds)),
		RoundRobinRate:      k.roundRobinRate(),
		PoolConstraint:      k.expr(poolSize, unset),
		SubmitterConstraint: k.expr("NEGOTIATOR_SUBMITTER_CONSTRAINT", unset),
	}
}

// roundRobinRate returns 0 for a rate that no group can reach, as the default is.
func (k knobs) roundRobinRate() float64 {
	name := k.firstSet("GROUP_QUOTA_ROUND_ROBIN_RATE", "HFS_ROUND_ROBIN_RATE")
	if rate, err := k.cfg.Number(name, 0); err == nil && rate > matchmaking.MaxAmount {
		return 0
	}
	return k.number(name, 0)
}

// limits finds the knobs that cap concurrency limits, which can have any name
// that ends in _LIMIT.
func (k knobs) limits() map[string]float64 {
	const defaultKnob = "concurrency_limit_default"
	limits := map[string]float64{}
	for name := range k.cfg.Names() {
		lower := strings.ToLower(name)
		key, isLimit := strings.CutSuffix(lower, "_limit")
		if prefix, ok := strings.CutPrefix(lower, defaultKnob+"_"); ok {
			key, isLimit = prefix+".*", true
		} else if lower == defaultKnob {
			key, isLimit = "*", true
		}
		if !isLimit {
			continue
		}
		// Other knobs end in _LIMIT too, so one that is no number is only suspect.
		knob, err := k.cfg.Lookup(name)
		if err == nil && !knob.Defined() {
			continue
		}
		if f, numberErr := knob.Number(); err == nil && numberErr == nil {
			limits[key] = f
		} else if !known.IsKnob(name) || strings.HasPrefix(lower, defaultKnob) {
			k.note(knob, "is not a number, so it caps no concurrency limit")
		}
	}
	return limits
}

func (k knobs) groups() []matchmaking.Group {
	list := k.lookup("GROUP_NAMES")
	surplus, regroup := k.flag("GROUP_ACCEPT_SURPLUS", false), k.flag("GROUP_AUTOREGROUP", false)
	names := list.List()
	slices.SortStableFunc(names, func(a, b string) int { return strings.Count(a, ".") - strings.Count(b, ".") })

	var groups []matchmaking.Group
	listed := map[string]bool{"": true, "<none>": true}
	for _, name := range names {
		lower := strings.ToLower(name)
		parent := lower[:max(strings.LastIndexByte(lower, '.'), 0)]
		switch {
		case listed[lower]:
			continue
		case !listed[parent] || slices.Contains(strings.Split(name, "."), ""):
			k.note(list, "lacks the parent of "+name+", so HTCondor ignores that group")
			continue
		}
		listed[lower] = true
		g := matchmaking.Group{
			Name:          name,
			Quota:         k.number("GROUP_QUOTA_"+name, -1),
			AcceptSurplus: k.flag("GROUP_ACCEPT_SURPLUS_"+name, surplus),
			Autoregroup:   k.flag("GROUP_AUTOREGROUP_"+name, regroup),
			Factor:        k.number("GROUP_PRIO_FACTOR_"+name, 0),
		}
		if g.Quota < 0 {
			dynamic := "GROUP_QUOTA_DYNAMIC_" + name
			g.Quota, g.Dynamic = k.number(dynamic, 0), true
			if g.Quota > 1 {
				k.fail(k.lookup(dynamic).Errorf("is %v; it must be a fraction from 0 to 1", g.Quota))
			}
		}
		groups = append(groups, g)
	}
	return groups
}

// Package policy turns an HTCondor configuration into a [matchmaking.Policy].
//
// A pool's policy is in two places. The negotiator's knobs become the fields of
// a Policy; the startd's, such as START and CONSUMPTION_*, are attributes of
// slot ads. [Read] gives the first, and [Apply] both.
package policy

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/startd"
)

// A Site is a configuration, applied to some slots.
type Site struct {
	// Policy is strict. To predict HTCondor instead, use [Site.Predicting].
	Policy matchmaking.Policy

	// Prediction holds the knobs that only a prediction follows.
	Prediction matchmaking.Prediction

	// Slots are the slot ads, with the knobs that the configuration sets in place
	// of what they said.
	Slots []*classad.Ad

	// Notes name the knobs that replaced what the ads said, and those that
	// HTCondor passes over.
	Notes []classad.Warning

	// Warnings are all that the configuration's author should hear: the Notes, and
	// then [Unmodelled]. A caller that reports [Gaps] needs only the Notes.
	Warnings []classad.Warning
}

// Predicting returns the policy under which a cycle gives what HTCondor would start.
func (s *Site) Predicting() matchmaking.Policy {
	p := s.Policy
	p.Predict = new(s.Prediction)
	return p
}

// Read is [Apply] with no slots.
func Read(cfg *config.Config) (*Site, error) { return Apply(cfg, nil) }

// Apply reads the policy from a configuration, and lays the startd's part of it
// over the slots. An error in the configuration is a [*config.Error].
func Apply(cfg *config.Config, slots []*classad.Ad) (*Site, error) {
	site := &Site{}
	var err error
	site.Slots, site.Notes, err = startd.Reconfigure(cfg, slots)
	if err != nil {
		return nil, err
	}
	k := &knobs{cfg: cfg.For("NEGOTIATOR")}
	site.Policy = k.policy()
	site.Prediction = matchmaking.Prediction{
		NoLeftovers:       !k.flagFor(cfg.For("SCHEDD"), "CLAIM_PARTITIONABLE_LEFTOVERS", true),
		NoStartdLeftovers: !k.flagFor(cfg.For("STARTD"), "CLAIM_PARTITIONABLE_LEFTOVERS", true),
		NoCache:           !k.flag("NEGOTIATOR_MATCHLIST_CACHING", true),
		DepthFirst:        k.flag("NEGOTIATOR_DEPTH_FIRST", false),
	}
	site.Policy.Env = k.withUserMaps(cfg)
	site.Policy.SlotRounding = k.rounding(cfg, site.Slots)
	k.doubtQuotes(cfg)
	site.Notes = append(site.Notes, k.warnings...)
	site.Warnings = slices.Concat(site.Notes, Unmodelled(cfg))
	if k.err != nil {
		return nil, k.err
	}
	return site, nil
}

// knobs reads a configuration, and keeps the first error.
type knobs struct {
	cfg      *config.Config
	err      error
	warnings []classad.Warning
}

func (k *knobs) policy() matchmaking.Policy {
	zero := classad.Int(0).Expr()
	return matchmaking.Policy{
		PreJobRank:     k.expr("NEGOTIATOR_PRE_JOB_RANK", zero),
		PostJobRank:    k.expr("NEGOTIATOR_POST_JOB_RANK", zero),
		SlotWeight:     k.expr("SLOT_WEIGHT", classad.Expr{}),
		CountSlots:     !k.flag("NEGOTIATOR_USE_SLOT_WEIGHTS", true),
		SlotConstraint: k.expr("NEGOTIATOR_SLOT_CONSTRAINT", classad.Expr{}),
		JobConstraint:  k.expr("NEGOTIATOR_JOB_CONSTRAINT", classad.Expr{}),
		Limits:         k.limits(),
		Shares: matchmaking.Shares{
			DefaultFactor: k.number("DEFAULT_PRIO_FACTOR", 0),
			HalfLife:      time.Duration(min(k.number("PRIORITY_HALFLIFE", 0), 1e9) * float64(time.Second)),
			Domain:        k.domain(),
			Groups:        k.groups(),
			GroupOrder:    k.expr("GROUP_SORT_EXPR", classad.Expr{}),
			ScaleQuotas:   !k.flag("NEGOTIATOR_ALLOW_QUOTA_OVERSUBSCRIPTION", true),
			Rounds:        int(min(k.number("GROUP_QUOTA_MAX_ALLOCATION_ROUNDS", k.number("HFS_MAX_ALLOCATION_ROUNDS", 0)), 1000)),
		},
		Preemption: matchmaking.Preemption{
			Off: !k.flag("NEGOTIATOR_CONSIDER_PREEMPTION", true),
			// With the knob emptied, HTCondor asks nothing of a preemption.
			Requirements:  k.expr("PREEMPTION_REQUIREMENTS", classad.Bool(true).Expr()),
			Rank:          k.expr("PREEMPTION_RANK", zero),
			Early:         k.flag("NEGOTIATOR_CONSIDER_EARLY_PREEMPTION", false),
			Partitionable: k.flag("ALLOW_PSLOT_PREEMPTION", false),
		},
	}
}

func (k *knobs) lookup(name string) config.Knob {
	knob, err := k.cfg.Lookup(name)
	k.err = cmp.Or(k.err, err)
	return knob
}

func (k *knobs) warn(knob config.Knob, message string) {
	k.warnings = append(k.warnings, classad.Warning{Position: knob.Where(), Message: knob.Name + " " + message})
}

// doubtQuotes warns of a policy expression in quotes, as other configuration
// languages would have it. Here that makes a string, which is never true.
func (k *knobs) doubtQuotes(cfg *config.Config) {
	for _, view := range []*config.Config{cfg.For("STARTD"), k.cfg} {
		for name := range view.Names() {
			if !expressionKnob.MatchString(name) {
				continue
			}
			knob, _ := view.Lookup(name)
			x, _ := knob.Expr()
			doubt := classad.Warning{Position: knob.Where(), Message: knob.Name + " is a string, not an expression; remove the quotes"}
			if v, _ := x.Value(); v.Kind() == classad.StringKind && !slices.Contains(k.warnings, doubt) {
				k.warnings = append(k.warnings, doubt)
			}
		}
	}
}

var expressionKnob = regexp.MustCompile(`(?i)^(SLOT_TYPE_\d+_)?(START|RANK|SLOT_WEIGHT|CONSUMPTION_\w+|MODIFY_REQUEST_EXPR_\w+|` +
	`PREEMPTION_(REQUIREMENTS|RANK)|NEGOTIATOR_(PRE|POST)_JOB_RANK|NEGOTIATOR_(SLOT|JOB)_CONSTRAINT|GROUP_SORT_EXPR)$`)

// expr returns the knob's expression, or ifEmpty if it has none.
func (k *knobs) expr(name string, ifEmpty classad.Expr) classad.Expr {
	x, defined, err := k.cfg.Expr(name)
	k.err = cmp.Or(k.err, err)
	return settled(x, defined, ifEmpty)
}

// settled keeps a written "undefined" from reading as a Policy's unset field.
func settled(x classad.Expr, defined bool, ifEmpty classad.Expr) classad.Expr {
	switch {
	case !defined:
		return ifEmpty
	case x.Equal(classad.Expr{}):
		return classad.Unary(classad.OpPlus, x)
	}
	return x
}

func (k *knobs) flag(name string, fallback bool) bool { return k.flagFor(k.cfg, name, fallback) }

func (k *knobs) flagFor(cfg *config.Config, name string, fallback bool) bool {
	b, err := cfg.Bool(name, fallback)
	k.err = cmp.Or(k.err, err)
	return b
}

// number returns a knob that must not be negative.
func (k *knobs) number(name string, fallback float64) float64 {
	knob := k.lookup(name)
	if !knob.Defined() {
		return fallback
	}
	f, err := knob.Number()
	if err == nil && !(0 <= f && f <= matchmaking.MaxAmount) {
		err = knob.Errorf("is %v; it must be from 0 to %v", f, float64(matchmaking.MaxAmount))
	}
	k.err = cmp.Or(k.err, err)
	return f
}

// domain is UID_DOMAIN, unless that is left to the machine.
func (k *knobs) domain() string {
	if knob := k.lookup("UID_DOMAIN"); knob.Set && len(knob.Missing) == 0 {
		return knob.Value
	}
	return ""
}

// limits finds the knobs that cap concurrency limits, which can have any name
// that ends in _LIMIT.
func (k *knobs) limits() map[string]float64 {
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
		} else if !isBuiltIn(name) || strings.HasPrefix(lower, defaultKnob) {
			k.warn(knob, "is not a number, so it caps no concurrency limit")
		}
	}
	return limits
}

func isBuiltIn(name string) bool {
	for known := range config.Defaults() {
		if strings.EqualFold(known, name) {
			return true
		}
	}
	return false
}

func (k *knobs) groups() []matchmaking.Group {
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
			k.warn(list, "lacks the parent of "+name+", so HTCondor ignores that group")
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
			if g.Quota, g.Dynamic = k.number(dynamic, 0), true; g.Quota > 1 {
				k.err = cmp.Or(k.err, k.lookup(dynamic).Errorf("is %v; it must be a fraction from 0 to 1", g.Quota))
			}
		}
		groups = append(groups, g)
	}
	return groups
}

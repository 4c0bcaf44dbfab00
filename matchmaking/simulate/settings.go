package simulate

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/internal/ads"
)

// settings are the knobs about time. Intervals are in seconds.
type settings struct {
	// period is the time from one cycle to the next, and soonest that if one is asked for.
	period, soonest int64

	// A startd tests its claims at the polling interval. A starter first reports on its job
	// after firstReport.
	polling, firstReport int64

	defrag defragSettings

	schedds map[string]*scheddSettings // by name
	startds map[int64]*startdSettings  // by slot type
}

type scheddSettings struct {
	asksForCycles bool
	periodic      int64 // 0 if policies are never tested

	holds, releases, removals []classad.Expr
}

type startdSettings struct{ preempt, wantHold, workLife classad.Expr }

type defragSettings struct {
	interval int64 // 0 if nothing is drained
	perHour  float64
	graceful bool

	maxDraining, maxWhole int64 // negative for no limit

	requirements, rank, whole, cancel classad.Expr
}

// readSettings reads the knobs for some schedds and slots. The error is a [*config.Error].
func readSettings(cfg *config.Config, schedds []string, slots []*classad.Ad) (*settings, error) {
	var err error
	negotiator, startd := knobs{cfg.For("NEGOTIATOR"), &err}, knobs{cfg.For("STARTD"), &err}
	delay, least := negotiator.whole("NEGOTIATOR_CYCLE_DELAY", 20), negotiator.whole("NEGOTIATOR_MIN_INTERVAL", 5)
	s := &settings{
		soonest:     max(delay, least, 1),
		polling:     max(startd.whole("POLLING_INTERVAL", 5), 1),
		firstReport: max(knobs{cfg.For("STARTER"), &err}.whole("STARTER_INITIAL_UPDATE_INTERVAL", 8), 0),
		defrag:      knobs{cfg.For("DEFRAG"), &err}.defrag(knobs{cfg.For("MASTER"), &err}),
		schedds:     map[string]*scheddSettings{},
		startds:     map[int64]*startdSettings{},
	}
	s.period = max(negotiator.whole("NEGOTIATOR_INTERVAL", 60), s.soonest)
	for _, name := range schedds {
		view := cfg.For("SCHEDD")
		if local := name[:strings.IndexAny(name+".", ".@")]; local != "" {
			view = view.Named(local)
		}
		s.schedds[name] = knobs{view, &err}.schedd()
	}
	for _, slot := range slots {
		if kind := slotType(slot); s.startds[kind] == nil {
			s.startds[kind] = startd.startd(kind)
		}
	}
	return s, err
}

var slotTypeID = classad.NewName("SlotTypeID")

// slotType returns the 2 in SLOT_TYPE_2. A dynamic slot has it negated.
func slotType(slot *classad.Ad) int64 {
	id, _ := ads.Literal(slot, slotTypeID).Int()
	return max(id, -id)
}

// knobs reads one daemon's view of a configuration, and keeps the first error.
type knobs struct {
	cfg *config.Config
	err *error
}

func (k knobs) fail(err error) { *k.err = cmp.Or(*k.err, err) }

func (k knobs) number(name string, fallback float64) float64 {
	number, err := k.cfg.Number(name, fallback)
	k.fail(err)
	if math.IsNaN(number) {
		return fallback
	}
	return min(max(number, math.MinInt32), math.MaxInt32)
}

func (k knobs) whole(name string, fallback float64) int64 { return int64(k.number(name, fallback)) }

func (k knobs) list(name string) []string {
	list, err := k.cfg.List(name)
	k.fail(err)
	return list
}

// expr returns the first of the named knobs that has a value, or else the fallback.
func (k knobs) expr(fallback string, names ...string) classad.Expr {
	for _, name := range names {
		x, defined, err := k.cfg.Expr(name)
		k.fail(err)
		if defined {
			return x
		}
	}
	return classad.MustParseExpr(fallback)
}

func (k knobs) startd(slotType int64) *startdSettings {
	own := "SLOT_TYPE_" + strconv.FormatInt(slotType, 10) + "_"
	return &startdSettings{
		preempt:  k.expr("false", own+"PREEMPT", "PREEMPT"),
		wantHold: k.expr("false", own+"WANT_HOLD", "WANT_HOLD"),
		workLife: k.expr("-1", own+"CLAIM_WORKLIFE", "CLAIM_WORKLIFE"),
	}
}

func (k knobs) schedd() *scheddSettings {
	asks, err := k.cfg.Bool("SCHEDD_SEND_RESCHEDULE", true)
	k.fail(err)
	return &scheddSettings{
		asksForCycles: asks,
		periodic:      max(k.whole("PERIODIC_EXPR_INTERVAL", 60), 0),
		holds:         k.policies("SYSTEM_PERIODIC_HOLD"),
		releases:      k.policies("SYSTEM_PERIODIC_RELEASE"),
		removals:      k.policies("SYSTEM_PERIODIC_REMOVE"),
	}
}

// policies returns a system policy and its named kin. Like a schedd, it passes over those that
// do not parse (user_job_policy.cpp).
func (k knobs) policies(base string) []classad.Expr {
	names := []string{base}
	for _, tag := range k.list(base + "_NAMES") {
		if !strings.EqualFold(tag, "NAMES") {
			names = append(names, base+"_"+tag)
		}
	}
	var policies []classad.Expr
	for _, name := range names {
		if x, defined, err := k.cfg.Expr(name); defined && err == nil && mayBeTrue(x) {
			policies = append(policies, x)
		}
	}
	return policies
}

func mayBeTrue(x classad.Expr) bool {
	v, isLiteral := x.Value()
	return !isLiteral || v.IsTrue()
}

func (k knobs) defrag(master knobs) defragSettings {
	isDefrag := func(daemon string) bool { return strings.EqualFold(daemon, "DEFRAG") }
	if !slices.ContainsFunc(master.list("DAEMON_LIST"), isDefrag) {
		return defragSettings{}
	}
	schedule := strings.ToLower(strings.Join(k.list("DEFRAG_DRAINING_SCHEDULE"), " "))
	s := defragSettings{
		interval:     max(k.whole("DEFRAG_INTERVAL", 600), 0),
		perHour:      k.number("DEFRAG_DRAINING_MACHINES_PER_HOUR", 0),
		graceful:     schedule != "quick" && schedule != "fast",
		maxDraining:  k.whole("DEFRAG_MAX_CONCURRENT_DRAINING", -1),
		maxWhole:     k.whole("DEFRAG_MAX_WHOLE_MACHINES", -1),
		requirements: k.expr("true", "DEFRAG_REQUIREMENTS"),
		rank:         k.expr("0", "DEFRAG_RANK"),
		whole:        k.expr("false", "DEFRAG_WHOLE_MACHINE_EXPR"),
		cancel:       k.expr("false", "DEFRAG_CANCEL_REQUIREMENTS"),
	}
	// HTCondor drains nothing if it polls less often than hourly (Defrag::config in defrag.cpp).
	if s.perHour <= 0 || s.interval > hour || s.maxDraining == 0 || s.maxWhole == 0 {
		s.interval = 0
	}
	return s
}

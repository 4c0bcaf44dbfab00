package lint

import (
	"regexp"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
)

// A side is a party to a match.
type side uint8

const (
	anySide side = iota
	jobSide
	slotSide
)

func (s side) other() side { return [...]side{anySide, slotSide, jobSide}[s] }

func (s side) String() string { return [...]string{"ad", "job", "slot"}[s] }

// sideOf tells a job's ad from a slot's.
func sideOf(ad *classad.Ad) side {
	myType, typed := exprs.Literal(ad, "MyType").Text()
	switch myType = strings.ToLower(myType); {
	case myType == "job":
		return jobSide
	case myType == "machine" || myType == "slot":
		return slotSide
	case typed && myType != "":
		return anySide
	case hasAny(ad, "SlotID", "SlotType", "PartitionableSlot", "Start", "Cpus", "Memory", "Arch", "OpSys"):
		return slotSide
	case hasAny(ad, "ClusterId", "JobStatus", "JobUniverse", "Owner", "Cmd", "RequestCpus", "RequestMemory", "RequestDisk", "RequestGPUs",
		"PeriodicHold", "PeriodicRemove", "PeriodicRelease", "ConcurrencyLimits"):
		return jobSide
	}
	return anySide
}

func hasAny(ad *classad.Ad, names ...string) bool {
	for _, name := range names {
		if _, ok := ad.Lookup(name); ok {
			return true
		}
	}
	return false
}

// A role is what HTCondor uses an expression for.
type role uint8

const (
	noRole      role = iota
	quantity         // a rank, a weight or a time
	request          // a job's, which must be a number even without a slot
	condition        // any other that must be a boolean
	requirement      // one side's part in a match
	jobPolicy        // tested all through a job's life, without a slot
	exitPolicy       // tested once a job has ended or been held, without a slot
	slotPolicy       // tested while a job runs, with the slot as MY
)

func (r role) isBoolean() bool { return r >= condition }

// isAlone reports whether an expression is evaluated with no TARGET.
func (r role) isAlone() bool { return r == request || r == jobPolicy || r == exitPolicy }

func roleOfAttribute(name classad.Name, of side) role {
	switch lower := name.Lower(); lower {
	case "requirements", "start":
		return requirement
	case "periodichold", "periodicremove", "periodicvacate":
		return jobPolicy
	case "periodicrelease", "onexithold", "onexitremove":
		return exitPolicy
	case "rank", "slotweight":
		return quantity
	default:
		// RequestedChroot and its kin are no amounts.
		if of != slotSide && strings.HasPrefix(lower, "request") && !strings.HasPrefix(lower, "requested") {
			return request
		}
		if of == slotSide && strings.HasPrefix(lower, "consumption") {
			return quantity
		}
	}
	return noRole
}

// An expressionKnob is a family of knobs that a daemon evaluates against ads.
type expressionKnob struct {
	daemon string
	side   side // whose ad is MY
	role   role
	names  *regexp.Regexp
}

func anyOf(patterns string) *regexp.Regexp {
	return regexp.MustCompile("^(?:" + strings.Join(strings.Fields(patterns), "|") + ")$")
}

// expressionKnobs is in order of priority.
var expressionKnobs = []expressionKnob{
	{"STARTD", slotSide, requirement, anyOf(`START`)},
	{"STARTD", slotSide, slotPolicy, anyOf(`(PREEMPT|SUSPEND|KILL|WANT_HOLD)(_VANILLA|_VM)?`)},
	{"STARTD", slotSide, condition, anyOf(`(CONTINUE|WANT_SUSPEND|WANT_VACATE)(_VANILLA|_VM)? IS_OWNER START_BACKFILL EVICT_BACKFILL`)},
	{"STARTD", slotSide, quantity, anyOf(`RANK SLOT_WEIGHT MAXJOBRETIREMENTTIME MACHINEMAXVACATETIME WANT_HOLD_SUBCODE CONSUMPTION_\w+`)},
	{"STARTD", jobSide, quantity, anyOf(`MODIFY_REQUEST_EXPR_REQUEST\w+`)},
	{"STARTD", slotSide, noRole, anyOf(`WANT_HOLD_REASON HIBERNATE UNHIBERNATE DAEMON_SHUTDOWN(_FAST)? SINGULARITY_(JOB|IMAGE_EXPR)`)},
	{"NEGOTIATOR", slotSide, condition, anyOf(`PREEMPTION_REQUIREMENTS NEGOTIATOR_SLOT_(POOLSIZE_)?CONSTRAINT`)},
	{"NEGOTIATOR", slotSide, quantity, anyOf(`NEGOTIATOR_(PRE|POST)_JOB_RANK PREEMPTION_RANK`)},
	{"NEGOTIATOR", jobSide, condition, anyOf(`NEGOTIATOR_JOB_CONSTRAINT`)},
	{"NEGOTIATOR", anySide, quantity, anyOf(`GROUP_SORT_EXPR`)},
	{"SCHEDD", jobSide, noRole, anyOf(`(SYSTEM_PERIODIC|SUBMIT_REQUIREMENT)_\w+_(REASON|SUBCODE)`)},
	{"SCHEDD", jobSide, jobPolicy, anyOf(`SYSTEM_PERIODIC_(HOLD|REMOVE|VACATE)(_\w+)?`)},
	{"SCHEDD", jobSide, exitPolicy, anyOf(`SYSTEM_PERIODIC_RELEASE(_\w+)?`)},
	{"SCHEDD", anySide, condition, anyOf(`SUBMIT_REQUIREMENT_\w+ START_(LOCAL|SCHEDULER|VANILLA)_UNIVERSE`)},
	{"SUBMIT", jobSide, requirement, anyOf(`APPEND_REQUIREMENTS APPEND_REQ_VANILLA`)},
	{"SUBMIT", jobSide, quantity, anyOf(`(APPEND|DEFAULT)_RANK(_VANILLA)?`)},
	{"SUBMIT", jobSide, request, anyOf(`JOB_DEFAULT_REQUEST(CPUS|MEMORY|DISK)`)},
	{"DEFRAG", slotSide, condition, anyOf(`DEFRAG_(CANCEL_)?REQUIREMENTS DEFRAG_WHOLE_MACHINE_EXPR`)},
	{"DEFRAG", slotSide, quantity, anyOf(`DEFRAG_RANK`)},
}

var (
	// notExpressions are the knobs that the families above take in by accident.
	notExpressions = anyOf(`CONSUMPTION_POLICY \w+_NAMES \w+_IS_WARNING`)
	slotPrefix     = regexp.MustCompile(`^SLOT(_TYPE_)?\d+_`)
)

// expressionKnobOf returns the family of a knob, named in upper case, or nil.
func expressionKnobOf(name string) *expressionKnob {
	name = slotPrefix.ReplaceAllString(name, "")
	for i, k := range expressionKnobs {
		if k.names.MatchString(name) && !notExpressions.MatchString(name) {
			return &expressionKnobs[i]
		}
	}
	return nil
}

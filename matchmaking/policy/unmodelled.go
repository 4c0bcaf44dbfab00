package policy

import (
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/config"
)

// unmodelled are the knobs that change which jobs a cycle starts, and that no
// Policy follows, by the daemon that reads them.
var unmodelled = []struct{ daemon, knobs string }{
	{"NEGOTIATOR", `
		ACCOUNTANT_LOCAL_DOMAIN CLASSAD_USER_LIBS CLASSAD_USER_PYTHON_MODULES FORCE_NEGOTIATOR_SLOT_WEIGHT
		GROUP_DYNAMIC_MACH_CONSTRAINT GROUP_QUOTA_ROUND_ROBIN_RATE HFS_ROUND_ROBIN_RATE MATCH_WORKING_CM_SLOTS
		NEGOTIATOR_CLASSAD_USER_MAP_NAMES NEGOTIATOR_CROSS_SLOT_PRIOS NEGOTIATOR_DISCOUNT_SUSPENDED_RESOURCES
		NEGOTIATOR_IGNORE_JOB_RANKS NEGOTIATOR_IGNORE_USER_PRIORITIES NEGOTIATOR_MATCH_EXPRS
		NEGOTIATOR_MAX_TIME_PER_CYCLE NEGOTIATOR_MAX_TIME_PER_PIESPIN NEGOTIATOR_MAX_TIME_PER_SCHEDD
		NEGOTIATOR_MAX_TIME_PER_SUBMITTER NEGOTIATOR_RESOURCE_REQUEST_LIST_SIZE NEGOTIATOR_SLOT_POOLSIZE_CONSTRAINT
		NEGOTIATOR_STRICT_ENFORCE_QUOTA NEGOTIATOR_SUBMITTER_CONSTRAINT NEGOTIATOR_TRIM_SHUTDOWN_THRESHOLD
		NEGOTIATOR_USE_WEIGHTED_DEMAND NICE_USER_PRIO_FACTOR PREEMPTION_RANK_STABLE PREEMPTION_REQUIREMENTS_STABLE
		REMOTE_PRIO_FACTOR REMOVE_SIGNIFICANT_ATTRIBUTES REMOVE_SIGNIFICANT_ATTRIBUTES_REGEX
		STRICT_CLASSAD_EVALUATION USE_GLOBAL_JOB_PRIOS USE_RESOURCE_REQUEST_COUNTS`},
	{"SCHEDD", `
		ADD_SIGNIFICANT_ATTRIBUTES CLAIM_RECYCLING_CONSIDER_LIMITS CURB_MATCHMAKING
		ENABLE_CLAIMABLE_PARTITIONABLE_SLOTS JOB_TRANSFORM_NAMES MAX_JOBS_RUNNING MAX_PENDING_STARTD_CONTACTS
		MAX_RUNNING_JOBS_PER_OWNER SCHEDD_CLASSAD_USER_MAP_NAMES SCHEDD_SLOT_WEIGHT SCHEDD_USE_SLOT_WEIGHT
		SIGNIFICANT_ATTRIBUTES START_VANILLA_UNIVERSE`},
	{"STARTD", `
		IS_OWNER PREEMPT STARTD_CLASSAD_USER_MAP_NAMES STARTD_PARTITIONABLE_SLOT_ATTRS STARTD_SLOT_ATTRS`},
}

// Unmodelled returns a warning for each knob that the configuration changes,
// that would change what a cycle starts, and that a Policy cannot follow.
func Unmodelled(cfg *config.Config) []classad.Warning {
	var warnings []classad.Warning
	report := func(knob config.Knob, when string) {
		warnings = append(warnings, classad.Warning{
			Position: knob.Where(),
			Message:  knob.Name + " is not modelled" + when + "; the result is as if it had its default",
		})
	}
	for _, group := range unmodelled {
		view := cfg.For(group.daemon)
		for name := range strings.FieldsSeq(group.knobs) {
			if knob, err := view.Lookup(name); knob.Set && (err != nil || !isDefault(knob, name)) {
				report(knob, "")
			}
		}
	}
	negotiator := cfg.For("NEGOTIATOR")
	groups, _ := negotiator.Lookup("GROUP_NAMES")
	weights, _ := negotiator.Lookup("NEGOTIATOR_USE_SLOT_WEIGHTS")
	if groups.Defined() && weights.Set && !isDefault(weights, weights.Name) {
		report(weights, " in how groups round their quotas")
	}
	return warnings
}

func isDefault(knob config.Knob, name string) bool {
	standard, _ := config.Default().Lookup(name)
	if strings.EqualFold(knob.Value, standard.Value) {
		return true
	}
	// A switch with no default is off.
	on, err := knob.Bool()
	if standardOn, standardErr := standard.Bool(); standardErr == nil && isSwitch(standard.Value) {
		return err == nil && isSwitch(knob.Value) && on == standardOn
	}
	return !standard.Defined() && strings.EqualFold(knob.Value, "false") && !strings.Contains(name, "CONSTRAINT") && !strings.HasPrefix(name, "START_")
}

func isSwitch(value string) bool {
	switch strings.ToLower(value) {
	case "true", "false", "0", "1":
		return true
	}
	return false
}

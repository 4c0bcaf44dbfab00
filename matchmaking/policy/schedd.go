package policy

import (
	"errors"
	"math"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/words"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/internal/known"
)

// scheddKnobs are those that can differ from one schedd of a Policy to the next.
var scheddKnobs = known.AnyOf(`MAX_JOBS_RUNNING ACCOUNTING_DOMAIN START_VANILLA_UNIVERSE SCHEDD_NAME
	SYSTEM_PERIODIC_(HOLD|REMOVE)(_\w+)?`)

// schedds returns the settings of each schedd. One that is named s1.example or
// s1@example runs under the local name s1, unless a SCHEDD_NAME says otherwise.
func (r *reading) schedds() func(name string) matchmaking.Schedd {
	view := r.cfg.For("SCHEDD")
	common := r.knobsOf(view).schedd()
	byName := map[string]matchmaking.Schedd{}
	seen := map[string]bool{}
	for name := range view.Names() {
		local, knob, hasPrefix := strings.Cut(strings.ToUpper(name), ".")
		if !hasPrefix || seen[local] || known.IsDaemon(local) || !scheddKnobs.MatchString(knob) {
			continue
		}
		seen[local] = true
		own, key := r.knobsOf(view.Named(local)), strings.ToLower(local)
		if named, _ := view.Lookup(local + ".SCHEDD_NAME"); named.Defined() {
			key = strings.ToLower(strings.TrimSuffix(named.Value, "@"))
		}
		byName[key] = own.schedd()
	}
	return func(name string) matchmaking.Schedd {
		name = strings.ToLower(name)
		beforeHost, _, _ := strings.Cut(name, "@")
		firstLabel, _, _ := strings.Cut(beforeHost, ".")
		for _, key := range []string{name, beforeHost, firstLabel} {
			if s, ok := byName[key]; ok {
				return s
			}
		}
		return common
	}
}

func (k knobs) schedd() matchmaking.Schedd {
	s := matchmaking.Schedd{Domain: k.domain("ACCOUNTING_DOMAIN")}
	// The default depends on the schedd's host, so it is left to the matcher.
	if knob := k.lookup("MAX_JOBS_RUNNING"); knob.Set && knob.Defined() && k.hasFacts(knob) {
		most, err := knob.Number()
		k.fail(err)
		s.MaxRunning = new(int(max(min(most, math.MaxInt32), 0)))
	}
	if knob := k.lookup("START_VANILLA_UNIVERSE"); knob.Defined() {
		s.Start = k.jobPolicy(knob)
	}
	for _, base := range []string{"SYSTEM_PERIODIC_HOLD", "SYSTEM_PERIODIC_REMOVE"} {
		// The named policies come before the plain one (user_job_policy.cpp).
		var names []string
		for _, tag := range k.union(base + "_NAMES") {
			if !strings.EqualFold(tag, "NAMES") {
				names = append(names, base+"_"+tag)
			}
		}
		for _, name := range append(names, base) {
			if x := k.jobPolicy(k.lookup(name)); !x.IsZero() {
				s.Holds = append(s.Holds, classad.NewAttr(name, x))
			}
		}
	}
	return s
}

// hasFacts reports whether a knob can be had in full, and otherwise notes why not.
func (k knobs) hasFacts(knob config.Knob) bool {
	if len(knob.Missing) > 0 {
		k.note(knob, "needs "+words.List(knob.Missing)+" of the schedd's host, so it is not applied")
	}
	return len(knob.Missing) == 0
}

// jobPolicy returns a knob's expression, or the unset one. Like a schedd, it passes
// over a knob that does not parse (user_job_policy.cpp).
func (k knobs) jobPolicy(knob config.Knob) classad.Expr {
	if !knob.Defined() || !k.hasFacts(knob) {
		return unset
	}
	x, err := knob.Expr()
	if errors.Is(err, classad.ErrLimit) {
		k.fail(err)
	}
	if err != nil {
		k.note(knob, "is not an expression, so the schedd ignores it")
		return unset
	}
	return x
}

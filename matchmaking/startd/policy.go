package startd

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/words"
	"github.com/classads-go/classads/matchmaking/config"
)

// A policy is what a configuration says of one sort of slot.
type policy struct {
	settings     []*setting
	consumption  *consumption
	requirements *requirements
}

// A setting is an attribute that a knob decides.
type setting struct {
	classad.Attr
	knob    config.Knob
	removed bool // the startd would not advertise it
	numeric bool // 0 and 0.0 mean the same
}

// policyAttrs are advertised by every startd, with a value to use if the knob
// is not defined.
var policyAttrs = [...]struct {
	name     classad.Name
	knob     string
	fallback classad.Expr
}{
	{attrStart, "START", classad.Bool(true).Expr()},
	{attrRank, "RANK", classad.Real(0).Expr()},
	{attrSlotWeight, "SLOT_WEIGHT", classad.Ref(attrCpus)},
	{attrRetirement, "MAXJOBRETIREMENTTIME", classad.Int(0).Expr()},
}

// policy reads the policy for a slot whose MachineResources is r.text.
func (r *reader) policy() (*policy, error) {
	resources := resourceNames(r.text)
	settings, err := r.advertised(resources)
	if err != nil {
		return nil, err
	}
	req, err := r.requirements(settings)
	if err != nil {
		return nil, err
	}
	for _, a := range policyAttrs {
		s, err := r.setting(a.name, a.fallback, a.knob)
		if err != nil {
			return nil, err
		}
		// An ad's Rank of 0.0 stands for no RANK, with which a startd takes the job's
		// own Rank for the claim's. A RANK of zero must not look like that.
		if a.knob == "RANK" && sameNumber(s.Expr, a.fallback) {
			s.numeric = false
			if !isBlank(s.knob) {
				s.Expr = classad.Int(0).Expr()
			}
		}
		if s.knob.Set {
			settings = append(settings, s)
		}
	}
	c, err := r.consumption(resources)
	return &policy{settings, c, req}, err
}

// setting reads an attribute from a knob. If that needs a fact which is not to
// be had, it counts as not set.
func (r *reader) setting(name classad.Name, fallback classad.Expr, knob string) (*setting, error) {
	s := &setting{Attr: classad.Attr{Name: name, Expr: fallback}, numeric: true}
	var err error
	s.knob, err = r.slotKnob(knob)
	if r.lacksFact(&s.knob) {
		return s, nil
	}
	if err == nil && !isBlank(s.knob) {
		s.Expr, err = r.view.parse(s.knob)
	}
	return s, err
}

// lacksFact warns of a knob that cannot be expanded, and marks it as not set.
func (r *reader) lacksFact(knob *config.Knob) bool {
	if len(knob.Missing) == 0 {
		return false
	}
	r.warn(faultf(MissingFact, *knob, "%s needs $(%s), which the machine's ad does not tell, so it is not applied",
		knob.Name, strings.Join(knob.Missing, "), $(")))
	knob.Set = false
	return true
}

func (r *reader) warn(f *Fault) { r.faults = append(r.faults, f) }

// advertised reads the knobs that STARTD_ATTRS and its kin name.
func (r *reader) advertised(resources []string) ([]*setting, error) {
	var settings []*setting
	seen := make(map[classad.NameKey]bool)
	isNew := func(name classad.Name) bool {
		repeated := seen[name.Key()]
		seen[name.Key()] = true
		return !repeated && !isStartdsOwn(name, resources)
	}
	for _, list := range r.attrLists() {
		knob, err := r.knob(list)
		if r.lacksFact(&knob) {
			continue
		}
		if err != nil {
			return nil, err
		}
		for _, item := range knob.List() {
			name := classad.NewName(item)
			if isOverwritten(name) {
				r.warnOfOverwritten(name, knob)
			}
			if !isNew(name) {
				continue
			}
			s, err := r.advertisedKnob(name)
			if err != nil {
				return nil, err
			}
			if s != nil && (s.knob.Set || knob.Set) {
				settings = append(settings, s)
			}
		}
	}
	return append(settings, r.withdrawn(isNew)...), nil
}

func (r *reader) attrLists() []string {
	return []string{
		"STARTD_ATTRS", r.typed("STARTD_ATTRS"), r.numbered("STARTD_ATTRS"),
		"STARTD_EXPRS", "STARTD_LATCH_EXPRS", "SYSTEM_STARTD_ATTRS",
	}
}

// withdrawn removes what only the other side of a comparison advertises.
func (r *reader) withdrawn(isNew func(classad.Name) bool) []*setting {
	other := r.scope.config.Counterpart()
	if other == nil {
		return nil
	}
	var settings []*setting
	for _, list := range r.attrLists() {
		knob, _ := other.Lookup(list) // the other side's run reports its errors
		r.need(knob.Missing)
		for _, item := range knob.List() {
			if name := classad.NewName(item); isNew(name) {
				removal := &setting{Attr: classad.Attr{Name: name}, knob: config.Knob{Name: list}, removed: true}
				settings = append(settings, removal)
			}
		}
	}
	return settings
}

func (r *reader) numbered(name string) string { return fmt.Sprintf("SLOT%d_%s", r.slotID, name) }

// advertisedKnob returns nil for a knob that the configuration leaves alone.
func (r *reader) advertisedKnob(name classad.Name) (*setting, error) {
	plain := name.String()
	knob, err := r.firstOf(r.typed(r.numbered(plain)), r.numbered(plain), r.typed(plain), plain)
	if own, _ := r.knob(r.typed(plain)); len(own.Definitions) > 0 && isBlank(own) {
		knob, err = own, nil // how one slot type opts out
	}
	if r.lacksFact(&knob) || !knob.Set && isBlank(knob) {
		return nil, nil
	}
	s := &setting{Attr: classad.Attr{Name: name}, knob: knob, removed: isBlank(knob)}
	if err != nil || s.removed {
		return s, err
	}
	s.Expr, err = r.view.parse(knob)
	if _, unparsed := errors.AsType[*classad.SyntaxError](err); unparsed && !errors.Is(err, classad.ErrLimit) {
		quoted := classad.String(words.Clip(strings.TrimSpace(knob.Value)))
		r.warn(faultf(BadAttribute, knob, "%s is advertised but is not an expression, so the startd leaves it out",
			knob.Name).withFix(fmt.Sprintf("if it is text, write %s = %s", knob.Name, quoted)))
		s.removed, err = true, nil
	}
	return s, err
}

// isOverwritten reports whether the startd replaces an attribute of STARTD_ATTRS
// with a figure of its own (Resource.cpp). A 23.9.6 startd replaced each of these.
func isOverwritten(name classad.Name) bool {
	switch name.Lower() {
	case "timetolive", "mycurrenttime", "clockmin", "clockday", "keyboardidle", "consoleidle",
		"loadavg", "condorloadavg", "totalloadavg", "totalcondorloadavg", "enteredcurrentstate",
		"enteredcurrentactivity", "currentrank", "retirementtimeremaining", "acceptedwhiledraining",
		"numdynamicslots", "numpids", "jobstarts", "detectedcpus", "detectedmemory", "totalvirtualmemory",
		"lastbenchmark", "daemonstarttime", "monitorselfage", "hasvm":
		return true
	}
	return false
}

func (r *reader) warnOfOverwritten(name classad.Name, list config.Knob) {
	if knob, _ := r.slotKnob(name.String()); knob.Set && !isBlank(knob) {
		r.warn(faultf(Overwritten, knob, "%s is in %s, but a startd replaces it with its own %v",
			knob.Name, list.Name, name).withFix("give it another name"))
	}
}

// isStartdsOwn reports whether the startd sets an attribute whatever
// STARTD_ATTRS says.
func isStartdsOwn(name classad.Name, resources []string) bool {
	if isOverwritten(name) {
		return true
	}
	switch name.Lower() {
	case "name", "machine", "state", "activity", "requirements", "start", "rank", "slotweight", "maxjobretirementtime",
		"slotid", "slottype", "slottypeid", "partitionableslot", "dynamicslot", "machineresources", "totalslots":
		return true
	}
	resource := strings.TrimPrefix(strings.TrimPrefix(name.Lower(), "total"), "slot")
	return slices.ContainsFunc(resources, func(r string) bool { return strings.EqualFold(r, resource) })
}

// resourceNames returns cpus and memory, then the others that a
// MachineResources attribute lists, but for swap.
func resourceNames(list string) []string {
	names := []string{"Cpus", "Memory"}
	seen := map[string]bool{"cpus": true, "memory": true, "swap": true}
	for _, name := range (config.Knob{Value: list}).List() {
		if folded := strings.ToLower(name); !seen[folded] {
			seen[folded] = true
			names = append(names, name)
		}
	}
	return names
}

package lint

import (
	"errors"
	"fmt"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/startd"
)

// faultRules has the rule and the usual fix for the faults of a startd. The
// other kinds are no mistakes, or are found for every daemon alike.
var faultRules = map[startd.FaultKind]struct {
	rule Rule
	fix  string
}{
	startd.MissingComma:   {MissingComma, "put a comma between the items"},
	startd.MisreadShare:   {BadSlotType, "write a percentage, a fraction, a whole amount or auto"},
	startd.AbsoluteShare:  {AbsoluteShare, "write a percentage, a fraction or auto"},
	startd.BadSlotType:    {BadSlotType, "correct the slot type"},
	startd.Overcommitted:  {Overcommitted, "ask for less, or give one slot type the rest with auto"},
	startd.UndefinedMacro: {UndefinedMacro, "define it on every machine, or give a default as in $(NAME:value)"},
	startd.UnusedSlotType: {IgnoredSetting, "set the number of slots, or remove the slot type"},
}

// checkSlots reports what a startd would make of the slot types: on any machine,
// or on those given.
func (s *site) checkSlots() {
	faults := startd.Check(s.given)
	var outcome string
	var onMachines []*startd.Fault
	for _, machine := range s.in.Machines {
		machine.Count = 1
		slots, warnings, err := startd.Advertise(s.given, machine)
		onMachines = append(onMachines, warnings...)
		if fault, ok := errors.AsType[*startd.Fault](err); ok {
			onMachines = append(onMachines, fault)
		} else if err != nil {
			s.err = err
		} else if outcome == "" {
			outcome = describeSlots(slots)
		}
	}
	// A machine's own figures say more than the same fault without them.
	type key struct {
		classad.Position
		startd.FaultKind
	}
	shown := map[key]bool{}
	for i, f := range append(onMachines, faults...) {
		if k := (key{f.Position, f.Kind}); i < len(onMachines) || !shown[k] {
			shown[k] = i < len(onMachines)
			s.noteFault(f, outcome)
		}
	}
}

func (s *site) noteFault(f *startd.Fault, outcome string) {
	known, ok := faultRules[f.Kind]
	if isRefusal(f) {
		s.err = f
	}
	if !ok || f.Kind == startd.UndefinedMacro && s.lacksOnlyOthersMacros(f.Knob) {
		return
	}
	cause, fix := splitAdvice(f.Message, known.fix)
	if f.Kind == startd.MissingComma {
		fix = known.fix
		if outcome != "" {
			cause += ", so " + outcome
		}
	}
	s.add(f.Position, known.rule, cause, fix)
	s.broken[f.Position] = true
}

// lacksOnlyOthersMacros reports whether the other configurations define all that
// a knob lacks.
func (s *site) lacksOnlyOthersMacros(name string) bool {
	knob, _ := s.view("STARTD").lookup(name)
	for _, use := range knob.Uses {
		if !use.Defined && !use.HasDefault && !s.isSetElsewhere(use.Name) {
			return false
		}
	}
	return len(s.in.Configs) > 1
}

// describeSlots says what the first slot of each type gets.
func describeSlots(slots []*classad.Ad) string {
	var each []string
	seen := map[string]bool{}
	for _, slot := range slots {
		if id := exprs.Literal(slot, "SlotTypeID").String(); !seen[id] {
			seen[id] = true
			each = append(each, fmt.Sprintf("slot%v gets %s", exprs.Literal(slot, "SlotID"), describeResources(slot, resourcesOf(slot))))
		}
	}
	return strings.Join(each, " and ")
}

func describeResources(slot *classad.Ad, names []string) string {
	var amounts []string
	for _, name := range names {
		if amount := exprs.Literal(slot, name); amount.IsTrue() {
			amounts = append(amounts, fmt.Sprintf("%s=%v", clip(name), amount))
		}
	}
	return strings.Join(amounts, " ")
}

// resourcesOf returns the names of what a slot hands out.
func resourcesOf(slot *classad.Ad) []string {
	list, ok := exprs.Literal(slot, "MachineResources").Text()
	if !ok {
		list = "Cpus Memory Disk GPUs"
	}
	var names []string
	for name := range strings.FieldsSeq(list) {
		if isNumber(exprs.Literal(slot, name)) && !strings.EqualFold(name, "Swap") {
			names = append(names, name)
		}
	}
	return names
}

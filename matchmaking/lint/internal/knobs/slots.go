package knobs

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/lint/internal/report"
	"github.com/classads-go/classads/matchmaking/lint/internal/trial"
	"github.com/classads-go/classads/matchmaking/startd"
)

// faultRules has the rule and the usual fix for the faults of a startd. The
// other kinds are no mistakes, or are found for every daemon alike.
var faultRules = map[startd.FaultKind]struct {
	rule report.Rule
	fix  string
}{
	startd.MissingComma:   {report.MissingComma, "put a comma between the items"},
	startd.MisreadShare:   {report.BadSlotType, "write a percentage, a fraction, a whole amount or auto"},
	startd.AbsoluteShare:  {report.AbsoluteShare, "write a percentage, a fraction or auto"},
	startd.BadSlotType:    {report.BadSlotType, "correct the slot type"},
	startd.Overcommitted:  {report.Overcommitted, "ask for less, or give one slot type the rest with auto"},
	startd.UnusedSlotType: {report.IgnoredSetting, "set the number of slots, or remove the slot type"},
}

// checkSlots reports what a startd would make of the slot types: on any machine,
// or on those given.
func (s *Site) checkSlots() {
	var outcome string
	var onMachines []*startd.Fault
	for _, machine := range s.machines {
		machine.Count = 1
		slots, warnings, err := startd.Advertise(s.given, machine)
		onMachines = append(onMachines, warnings...)
		if fault, ok := errors.AsType[*startd.Fault](err); ok {
			onMachines = append(onMachines, fault)
		} else if err != nil {
			s.report.Stop(err)
		} else if outcome == "" {
			outcome = describeSlots(slots)
		}
	}
	// A machine's own figures say more than the same fault without them.
	anywhere := slices.DeleteFunc(startd.Check(s.given), func(f *startd.Fault) bool {
		return slices.ContainsFunc(onMachines, func(g *startd.Fault) bool {
			return g.Position == f.Position && g.Kind == f.Kind
		})
	})
	all := slices.Concat(onMachines, anywhere)
	isUnsure := false // whether another file has what the sizes lack
	for _, f := range all {
		if report.IsRefusal(f) {
			s.report.Stop(f)
		}
		if (f.Kind == startd.UndefinedMacro || f.Kind == startd.BadSlotType) && s.noteLackingSize(f) {
			isUnsure = true
		}
	}
	for _, f := range all {
		lacksMacro := slices.ContainsFunc(s.undefined, func(m undefinedMacro) bool { return m.at == f.Position })
		if f.Kind == startd.Overcommitted && !isUnsure || f.Kind != startd.Overcommitted && !lacksMacro {
			s.noteFault(f, outcome)
		}
	}
}

// noteLackingSize records the macros that a size lacks, and reports whether another
// file may define one.
func (s *Site) noteLackingSize(f *startd.Fault) (isElsewhere bool) {
	knob, _ := s.view("STARTD").lookup(f.Knob) // it reports a failure
	for _, use := range knob.Uses {
		if !use.Defined && !use.HasDefault && !slices.Contains(knob.Missing, use.Name) {
			effect := fmt.Sprintf("%s expands to %s", knob.Name, exprs.Quote(knob.Value))
			s.noteUndefined(undefinedMacro{name: use.Name, at: f.Position, effect: effect})
			isElsewhere = isElsewhere || s.isPartial || s.isSetElsewhere(use.Name)
		}
	}
	return isElsewhere
}

func (s *Site) noteFault(f *startd.Fault, outcome string) {
	usual, isMistake := faultRules[f.Kind]
	if !isMistake || f.Kind == startd.UnusedSlotType && (s.isPartial || s.isSetElsewhere(countOf(f.Knob))) {
		return
	}
	cause := f.Cause
	if f.Kind == startd.MissingComma && outcome != "" {
		cause += ", so " + outcome
	}
	s.add(f.Position, usual.rule, cause, cmp.Or(f.Fix, usual.fix))
}

// countOf returns the knob that says how many slots of a type there are.
func countOf(slotType string) string {
	return "NUM_SLOTS_TYPE_" + slotType[strings.LastIndexByte(slotType, '_')+1:]
}

// describeSlots says what the first slot of each type gets.
func describeSlots(slots []*classad.Ad) string {
	var each []string
	seen := map[string]bool{}
	for _, slot := range slots {
		if id := exprs.Literal(slot, "SlotTypeID").String(); !seen[id] {
			seen[id] = true
			each = append(each, fmt.Sprintf("slot%v gets %s", exprs.Literal(slot, "SlotID"), trial.DescribeSlot(slot)))
		}
	}
	return strings.Join(each, " and ")
}

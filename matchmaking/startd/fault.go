package startd

import (
	"errors"
	"fmt"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/config"
)

// A Fault is something wrong with how a configuration describes slots. One that
// keeps a startd from starting is returned as an error, the rest as warnings.
type Fault struct {
	classad.Warning
	Kind FaultKind
	// Knob is the knob at fault, unless the kind is BadValue or MisreadLine.
	Knob string

	cause error
}

// Error returns the position and the message.
func (f *Fault) Error() string { return f.String() }

// Unwrap returns the error from package config behind a [BadValue], else nil.
func (f *Fault) Unwrap() error { return f.cause }

// A FaultKind says what sort of thing a [Fault] is.
type FaultKind string

// The kinds of fault.
const (
	// MissingComma is two items of a slot type that are read as one.
	MissingComma FaultKind = "missing-comma"
	// MisreadShare is a share that is read otherwise than it looks.
	MisreadShare FaultKind = "misread-share"
	// AbsoluteShare is an amount of disk or swap, which older releases refuse.
	AbsoluteShare FaultKind = "absolute-share"
	// BadSlotType is a slot type or a resource that a startd refuses.
	BadSlotType FaultKind = "bad-slot-type"
	// Overcommitted means that the slots need more than the machine has.
	Overcommitted FaultKind = "overcommitted"
	// UndefinedMacro is a size that is built from a macro with no value.
	UndefinedMacro FaultKind = "undefined-macro"
	// BadAttribute is an advertised knob that never reaches the ad.
	BadAttribute FaultKind = "bad-attribute"
	// MissingFact is a knob that needs a fact which the machine's ad lacks.
	MissingFact FaultKind = "missing-fact"
	// UnusedSlotType is a SLOT_TYPE_n with no NUM_SLOTS_TYPE_n.
	UnusedSlotType FaultKind = "unused-slot-type"
	// MisreadLine is one of [config.Config.Warnings], on a line that only a
	// startd or only some machines read.
	MisreadLine FaultKind = "misread-line"
	// Ignored is a setting that has no effect here.
	Ignored FaultKind = "ignored"
	// BadValue is any other knob that does not expand, parse or evaluate.
	BadValue FaultKind = "bad-value"
)

func faultf(kind FaultKind, knob config.Knob, format string, args ...any) *Fault {
	return &Fault{classad.Warning{Position: knob.Where(), Message: fmt.Sprintf(format, args...)}, kind, knob.Name, nil}
}

// asFault turns an error from package config into a Fault.
func asFault(err error) *Fault {
	if f, ok := errors.AsType[*Fault](err); ok {
		return f
	}
	f := &Fault{Warning: classad.Warning{Message: err.Error()}, Kind: BadValue, cause: err}
	if placed, ok := errors.AsType[*config.Error](err); ok {
		f.Position, f.Message = placed.Position, placed.Err.Error()
	}
	return f
}

// faults are warnings without repeats. Machines that differ would word one
// fault in many ways, so only the first few at a place are kept.
type faults struct {
	list []*Fault
	seen map[classad.Warning]int
}

func (fs *faults) add(added ...*Fault) {
	const perPlace = 8
	for _, f := range added {
		if fs.seen == nil {
			fs.seen = make(map[classad.Warning]int)
		}
		place := classad.Warning{Position: f.Position}
		if fs.seen[f.Warning] == 0 && fs.seen[place] < perPlace {
			fs.seen[f.Warning]++
			fs.seen[place]++
			fs.list = append(fs.list, f)
		}
	}
}

// excerpt shortens a value for a message.
func excerpt(s string) string {
	const longest = 60
	if len(s) > longest {
		return fmt.Sprintf("%.*s...", longest, s)
	}
	return s
}

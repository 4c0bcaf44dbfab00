package startd

import (
	"errors"
	"fmt"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/internal/macro"
)

// A Fault is something wrong with how a configuration describes slots. One that
// keeps a startd from starting is returned as an error, the rest as warnings.
type Fault struct {
	classad.Warning
	Kind FaultKind
	// Knob is the knob at fault, unless the kind is BadValue or MisreadLine.
	Knob string
	// Cause and Fix are the two parts of the message. Fix may be empty.
	Cause, Fix string

	err error
}

// Error returns the position and the message.
func (f *Fault) Error() string { return f.String() }

// Unwrap returns the error from package config behind a [BadValue], else nil.
func (f *Fault) Unwrap() error { return f.err }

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
	// Overwritten is an advertised knob that the startd replaces with its own value.
	Overwritten FaultKind = "overwritten"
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

func newFault(kind FaultKind, position classad.Position, cause string) *Fault {
	return &Fault{Warning: classad.Warning{Position: position, Message: cause}, Kind: kind, Cause: cause}
}

func faultf(kind FaultKind, knob config.Knob, format string, args ...any) *Fault {
	f := newFault(kind, knob.Where(), fmt.Sprintf(format, args...))
	f.Knob = knob.Name
	return f
}

// withFix sets the fix, and returns f.
func (f *Fault) withFix(fix string) *Fault {
	f.Fix, f.Message = fix, macro.WithFix(f.Cause, fix)
	return f
}

// asFault turns an error from package config into a Fault.
func asFault(err error) *Fault {
	if f, ok := errors.AsType[*Fault](err); ok {
		return f
	}
	f := newFault(BadValue, classad.Position{}, err.Error())
	if placed, ok := errors.AsType[*config.Error](err); ok {
		f = newFault(BadValue, placed.Position, placed.Err.Error()).withFix(placed.Fix)
	}
	f.err = err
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

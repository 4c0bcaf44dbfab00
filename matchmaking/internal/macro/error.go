package macro

import (
	"errors"
	"fmt"
	"strings"

	"github.com/classads-go/classads/classad"
)

// ErrCommand means that the text would have HTCondor run a program.
var ErrCommand = errors.New("commands in a file are never run")

// An Error is a fault in a file, and where it is.
type Error struct {
	Position classad.Position
	Err      error
	// Fix says what to do about it, and may be empty.
	Fix string
}

// Error returns the position, if known, the cause and the fix.
func (e *Error) Error() string {
	return classad.Warning{Position: e.Position, Message: WithFix(fmt.Sprint(e.Err), e.Fix)}.String()
}

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

// WithFix joins a cause and its fix, if it has one, into a message.
func WithFix(cause, fix string) string {
	if fix == "" {
		return cause
	}
	return cause + "; " + fix
}

// A fixable error carries its fix up to where the error gets a position.
type fixable struct {
	error
	fix string
}

func (f fixable) Unwrap() error { return f.error }

// Fixable returns err with a fix, which [At] puts in the [Error].
func Fixable(err error, fix string) error { return fixable{err, fix} }

// At gives err a position, unless it is nil or has one.
func At(position classad.Position, err error) error {
	if !needsPlace(err) {
		return err
	}
	f, _ := errors.AsType[fixable](err)
	return &Error{Position: position, Err: err, Fix: f.fix}
}

func needsPlace(err error) bool {
	if err == nil {
		return false
	}
	_, placed := errors.AsType[*Error](err)
	return !placed
}

// LimitError returns a [classad.ErrLimit] whose format shows the limit.
func LimitError(format string, limit int) error {
	return fmt.Errorf("%w: "+format, classad.ErrLimit, limit)
}

// Quote shows the start of some input in a message.
func Quote(s string) string {
	const longest = 60
	if len(s) > longest {
		return fmt.Sprintf("%q...", strings.ToValidUTF8(s[:longest], ""))
	}
	return fmt.Sprintf("%q", s)
}

package config

import (
	"errors"
	"fmt"
	"strings"

	"github.com/classads-go/classads/classad"
)

// Causes of an [Error] that a caller may want to tell apart with [errors.Is].
// Passing one of the [Limits] gives [classad.ErrLimit].
var (
	// ErrCommand means that the configuration would have HTCondor run a program.
	ErrCommand = errors.New("commands in a configuration are never run")
	// ErrMissingFact means that a value depends on one of the [Facts] that was
	// not given.
	ErrMissingFact = errors.New("depends on the machine")
)

// An Error is a fault in a configuration, and where it is.
type Error struct {
	Position classad.Position
	Err      error
}

// Error returns the position, if known, and the cause.
func (e *Error) Error() string {
	return classad.Warning{Position: e.Position, Message: e.Err.Error()}.String()
}

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

// at gives err a position, unless it has one.
func at(position classad.Position, err error) error {
	if needsPlace(err) {
		return &Error{position, err}
	}
	return err
}

func needsPlace(err error) bool {
	_, placed := errors.AsType[*Error](err)
	return err != nil && !placed
}

func limitError(format string, limit int) error {
	return fmt.Errorf("%w: "+format, classad.ErrLimit, limit)
}

func missingFactError(facts []string) error {
	return fmt.Errorf("needs $(%s), which %w", strings.Join(facts, "), $("), ErrMissingFact)
}

// quote shows the start of some input in a message.
func quote(s string) string {
	const longest = 60
	if len(s) > longest {
		return fmt.Sprintf("%q...", strings.ToValidUTF8(s[:longest], ""))
	}
	return fmt.Sprintf("%q", s)
}

package eval

import (
	"errors"
	"fmt"
	"math/bits"

	"github.com/classads-go/classads/classad"
)

// The limits of an [Env] that sets none.
const (
	DefaultMaxSteps = 5_000_000
	DefaultMaxBytes = 64 << 20
	DefaultMaxDepth = 1000
)

// The reasons for which an evaluation is cut short. Test with [errors.Is].
var (
	ErrBudget = errors.New("evaluation budget exceeded")
	ErrDepth  = errors.New("evaluation too deep")
	ErrPanic  = errors.New("function panicked")
)

const (
	// maxLevels bounds the summed heights of the expressions under way, so that
	// the Go stack holds any walk over them: 250,000, or half that on 32 bits.
	maxLevels = 125_000 * bits.UintSize / 32

	// detourLevels is the stack that a lazy call or a reference takes, in levels.
	detourLevels = 4

	// A step is about ten nanoseconds of work. These are the bytes of a string that
	// it pays to compare, to hash, and to make a name of.
	bytesPerStep  = 32
	hashedPerStep = 128
	speltPerStep  = 4

	// valueBytes is the size of a value, a list element or a scope.
	valueBytes = 24
)

// A budget is what an evaluation has left.
type budget struct {
	steps, bytes, depth, levels int

	// err is why the evaluation was cut short. From then on steps is negative,
	// so that every part returns at once, and unspent is what it had been.
	err     error
	unspent int
}

// abort cuts the whole evaluation short, as a cycle does in HTCondor's
// classad/attrrefs.cpp: not even isError can catch it. The first reason stands.
func (e *Evaluator) abort(reason error) classad.Value {
	if e.err == nil {
		e.err, e.unspent = reason, max(e.steps, 0)
	}
	e.steps = -1
	return classad.Error()
}

// step pays for one step. If it reports false, outOfSteps must follow.
func (e *Evaluator) step() bool {
	e.steps--
	return e.steps >= 0
}

// charge pays for work and memory, and reports whether the evaluation goes on.
func (e *Evaluator) charge(steps, bytes int) bool {
	// As unsigned numbers, charges that have overflowed are too large.
	if e.steps < 0 || uint(steps) > uint(e.steps) {
		e.outOfSteps()
		return false
	}
	if uint(bytes) > uint(e.bytes) {
		e.abort(fmt.Errorf("%w: the limit is %d bytes", ErrBudget, e.env.MaxBytes))
		return false
	}
	e.steps -= steps
	e.bytes -= bytes
	return true
}

func (e *Evaluator) outOfSteps() classad.Value {
	e.steps = -1
	if e.err != nil {
		return classad.Error()
	}
	return e.abort(fmt.Errorf("%w: the limit is %d steps", ErrBudget, e.env.MaxSteps))
}

// descend pays for following a reference to x. If it reports true, ascend must
// come after.
func (e *Evaluator) descend(x classad.Expr) bool {
	levels := x.Height() + detourLevels
	if e.depth == 0 || e.levels < levels {
		e.tooDeep()
		return false
	}
	e.depth--
	e.levels -= levels
	return true
}

func (e *Evaluator) ascend(x classad.Expr) {
	e.depth++
	e.levels += x.Height() + detourLevels
}

func (e *Evaluator) tooDeep() classad.Value {
	switch {
	case e.err != nil:
		return classad.Error()
	case e.depth == 0:
		const cause = "%w: a reference cycle, or a chain past the limit of %d references"
		return e.abort(fmt.Errorf(cause, ErrDepth, e.env.MaxDepth))
	}
	return e.abort(fmt.Errorf("%w: the limit is %d levels, all references together", ErrDepth, maxLevels))
}

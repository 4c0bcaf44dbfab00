// Package traps finds the parts of an expression that do not mean what they seem to.
//
// There is one set of rules, and two ways to apply it. [Detector.InExpr] reads an
// expression as it is written, with what is known of the ads that it will meet.
// [Detector.InTrace] reads the parts that one evaluation reached, with the values
// that they had.
package traps

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/funcs"
	"github.com/classads-go/classads/matchmaking/internal/census"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
)

// A Kind is a sort of trap.
type Kind string

// The kinds of trap.
const (
	SwallowedComparison Kind = "swallowed-comparison" // a > b is undefined ? 1 : 2
	NotBoolean          Kind = "not-boolean"          // a number where a condition belongs
	QuotedClause        Kind = "quoted-clause"        // a string where a condition belongs
	Precedence          Kind = "precedence"           // true || a && b
	UnknownFunction     Kind = "unknown-function"     // isDefined(a)
	BadArguments        Kind = "bad-arguments"        // ifThenElse(a, b)
	NotAKeyword         Kind = "not-a-keyword"        // a isnt null
	SingleQuotes        Kind = "single-quotes"        // a == 'text'
	QuotedTwice         Kind = "quoted-twice"         // a == "x", where a is "\"x\""
	CaseSensitive       Kind = "case-sensitive"       // a =?= "x", where a is "X"
	KindsDiffer         Kind = "kinds-differ"         // a > "2", where a is a number
	NeverTrue           Kind = "never-true"           // a > 8 && a < 4
	AlwaysTrue          Kind = "always-true"          // a != 1 || a != 2
)

// A Trap is a part of an expression that misleads.
type Trap struct {
	Kind Kind
	Part classad.Expr

	// Cause says what the part really does, and Fix what to do about it.
	Cause, Fix string

	// If Mends is set, the fix is to write Meant in place of Part.
	Mends bool
	Meant classad.Expr
}

// MaxTraps is the most traps that one search returns.
const MaxTraps = 20

// A Use is what an expression's value is for.
type Use uint8

// The uses. Each has the rules of those before it, and more.
const (
	AnyUse          Use = iota
	Condition           // it must be a boolean
	Requirement         // it is one side's part in a match
	JobRequirements     // as submitted, so no macro has left a constant clause as a switch
)

// Ads say what is known of the ads that an expression is evaluated in.
type Ads interface {
	// Has reports whether a reference may find its attribute.
	Has(ref classad.Expr) bool

	// Values returns what an operand is known to give.
	Values(x classad.Expr) *census.Values
}

// A Detector finds traps. It is for one goroutine.
type Detector struct {
	functions *funcs.Table
	evaluator *eval.Evaluator
	reads     eval.Reads
}

// NewDetector returns a detector that knows the functions of env.
func NewDetector(env eval.Env) *Detector {
	d := &Detector{functions: cmp.Or(env.Funcs, funcs.Standard()), evaluator: env.NewEvaluator()}
	d.evaluator.Watch(&d.reads)
	return d
}

// InExpr returns the traps in x, outermost first and from left to right.
func (d *Detector) InExpr(x classad.Expr, use Use, ads Ads) []Trap {
	s := search{Detector: d, whole: x, use: use, ads: ads}
	for part, parent := range exprs.Parts(x) {
		if s.isFull() {
			break
		}
		s.checkPart(part, parent)
		if part.Op() == classad.OpAd {
			s.checkNestedCalls(part)
		}
	}
	s.checkResult()
	return s.found
}

// A search is the state of one look at an expression.
type search struct {
	*Detector
	whole classad.Expr
	use   Use
	ads   Ads

	found   []Trap
	strings map[string]bool // see hasString
}

// checkPart applies the rules for one node of the tree.
func (s *search) checkPart(x, parent classad.Expr) {
	switch op := x.Op(); {
	case op == classad.OpCall:
		s.checkCall(x)
	case op == classad.OpCond:
		s.checkConditional(x)
	case op == classad.OpOr && parent.Op() != op:
		s.checkAlternatives(x)
	case op == classad.OpAnd && parent.Op() != op:
		s.checkContradiction(exprs.Terms(x, op))
	case exprs.IsComparison(op):
		s.checkComparison(x)
	case exprs.IsReference(x):
		s.checkName(x, parent)
	}
}

func (s *search) isFull() bool { return len(s.found) >= MaxTraps }

// add records a trap that no one edit of the part is sure to mend.
func (s *search) add(kind Kind, part classad.Expr, fix, format string, args ...any) {
	s.record(Trap{Kind: kind, Part: part, Cause: fmt.Sprintf(format, args...), Fix: fix})
}

// mend records a trap whose fix is to write meant in place of part.
func (s *search) mend(kind Kind, part, meant classad.Expr, fix, format string, args ...any) {
	s.record(Trap{Kind: kind, Part: part, Cause: fmt.Sprintf(format, args...), Fix: fix, Mends: true, Meant: meant})
}

func (s *search) record(t Trap) {
	if !s.isFull() && !slices.ContainsFunc(s.found, func(old Trap) bool { return old.Cause == t.Cause }) {
		s.found = append(s.found, t)
	}
}

// value evaluates x in one ad, which is also its own TARGET, and leaves what that
// read in s.reads. An evaluation that is cut short gives error.
func (s *search) value(x classad.Expr, ad *classad.Ad) classad.Value {
	s.reads.Reset()
	v, _ := s.evaluator.Eval(x, ad, ad)
	return v
}

// values returns what an operand is known to give.
func (s *search) values(x classad.Expr) *census.Values {
	if x.IsConstant() {
		return census.ValuesOf(x)
	}
	return s.ads.Values(x)
}

// hasString reports whether the whole expression has the given string literal.
func (s *search) hasString(want string) bool {
	if s.strings == nil {
		s.strings = map[string]bool{}
		for x := range s.whole.Walk() {
			if text, ok := exprs.Text(x); ok {
				s.strings[text] = true
			}
		}
	}
	return s.strings[want]
}

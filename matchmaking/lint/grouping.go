package lint

import (
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
)

// checkConditional finds a ?: whose condition took in the operand before it.
func (s *subject) checkConditional(x classad.Expr) {
	condition := x.Arg(0)
	if isBare(condition, classad.OpAnd, classad.OpOr) && s.numericBranch(x) {
		// Only the last clause touches the conditional.
		s.checkConditional(x.WithArgs(condition.Arg(1), x.Arg(1), x.Arg(2)))
		return
	}
	// In a > b is undefined ? c : d, the test is outside the operator it split.
	outer, rebuild := condition, func(last classad.Expr) classad.Expr { return last }
	if isIdentity(condition.Op()) && isUndefined(condition.Arg(1)) {
		outer = condition.Arg(0)
		rebuild = func(last classad.Expr) classad.Expr { return condition.WithArgs(last, condition.Arg(1)) }
	}
	if condition.Parens() > 0 || outer.Parens() > 0 || !s.isSwallowed(x, outer) {
		return
	}
	read := condition.WithParens(1)
	if isIdentity(condition.Op()) && isUndefined(condition.Arg(1)) {
		read = condition.WithArgs(outer.WithParens(1), condition.Arg(1)).WithParens(1)
	}
	meant := outer.WithArgs(outer.Arg(0), classad.Cond(rebuild(outer.Arg(1)), x.Arg(1), x.Arg(2)))
	result := ""
	if exprs.IsComparison(outer.Op()) && s.numericBranch(x) {
		result = " and gives a number, not a boolean"
	}
	s.note(SwallowedComparison, x, "write "+show(meant), "?: binds loosest, so this reads %s ? ...%s", showWithParens(read), result)
}

func showWithParens(x classad.Expr) string { return "(" + show(x) + ")" }

// isSwallowed reports whether outer, in the condition of x, was meant to have
// the conditional as its right operand.
func (s *subject) isSwallowed(x, outer classad.Expr) bool {
	op, isWhole := outer.Op(), outer.Op() == x.Arg(0).Op() && !isIdentity(outer.Op())
	switch {
	case !exprs.IsComparison(op) && !isArithmetic(op):
		return false
	case exprs.IsComparison(op) && (exprs.IsCall(outer.Arg(1), "isundefined") || exprs.IsComparison(outer.Arg(1).Op()) && outer.Arg(1).Parens() > 0):
		// Nobody asks whether an amount is greater than a truth.
		return op >= classad.OpLt
	case isWhole:
		return (op == classad.OpAdd || op == classad.OpMul) && s.isTruth(outer.Arg(1))
	}
	// A test for undefined: the branches use the right operand, and not the left.
	last, ok := asReference(outer.Arg(1))
	if !ok || !isIdentity(x.Arg(0).Op()) || !isUndefined(x.Arg(0).Arg(1)) {
		return false
	}
	branches := classad.ListOf(x.Arg(1), x.Arg(2))
	for first := range references(outer.Arg(0)) {
		if mentions(branches, first.name.Lower()) {
			return false
		}
		break
	}
	return mentions(branches, last.name.Lower()) || exprs.IsComparison(op) && s.numericBranch(x)
}

// isTruth reports whether x is plainly a boolean.
func (s *subject) isTruth(x classad.Expr) bool {
	if r, ok := asReference(x); ok {
		_, known := s.valuesOf(r).sample[classad.BoolKind]
		name := r.name.String()
		return known || strings.HasPrefix(name, "Has") || strings.HasPrefix(name, "Is") || strings.HasPrefix(name, "Want")
	}
	return exprs.IsComparison(x.Op()) || exprs.IsCall(x, "isundefined")
}

func (s *subject) numericBranch(x classad.Expr) bool {
	return s.isAmount(x.Arg(1), true) || s.isAmount(x.Arg(2), true)
}

// isAmount reports whether x is a number that does not stand for a boolean, as
// 0, 1 and a remainder may. Only in a branch does an attribute's value count.
func (s *subject) isAmount(x classad.Expr, inBranch bool) bool {
	v, _ := literal(x)
	if r, ok := asReference(x); ok && inBranch {
		v = s.valuesOf(r).most
	}
	if f, _ := v.Number(); isNumber(v) {
		return f != 0 && f != 1
	}
	isTest := func(x classad.Expr) bool { return exprs.IsComparison(x.Op()) || isLogic(x.Op()) }
	return isArithmetic(x.Op()) && x.Op() != classad.OpMod && !isTest(x.Arg(0)) && !isTest(x.Arg(1))
}

// checkType finds a policy that gives a number or a string for a boolean, and a
// request or a rank that gives a string.
func (s *subject) checkType() {
	if str, ok := text(s.expr); ok && (s.role == request || s.role == quantity) {
		s.note(BadValue, s.expr, "write a number or an expression, without quotes or a unit", "%s is a string, where HTCondor needs a number", quote(str))
	}
	if !s.role.isBoolean() {
		return
	}
	type result struct{ x, branchOf classad.Expr }
	for stack := []result{{x: s.expr}}; len(stack) > 0 && !s.isFull(); {
		top := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		switch x := top.x; {
		case isLogic(x.Op()):
			for i := x.Len() - 1; i >= 0; i-- {
				stack = append(stack, result{x: x.Arg(i)})
			}
		case x.Op() == classad.OpCond, exprs.IsCall(x, "ifthenelse"):
			if s.numericBranch(x) {
				s.noteNumber(x)
			} else {
				stack = append(stack, result{x.Arg(2), x}, result{x.Arg(1), x})
			}
		case x.Op() == classad.OpElvis && s.isAmount(x.Arg(1), false), s.isAmount(x, false):
			s.noteNumber(x)
		default:
			if str, ok := text(x); ok {
				s.note(NotBoolean, x, "remove the quotes", "%s is a string, not a boolean, so it is never true", quote(str))
			}
		}
	}
}

func (s *subject) noteNumber(x classad.Expr) {
	const counts = "gives a number, not a boolean, and any number but 0 counts as true"
	condition := x.Arg(0)
	if x.Op() != classad.OpCond || !exprs.IsComparison(condition.Op()) || condition.Parens() > 0 {
		s.note(NotBoolean, x, "compare the number with something", "%s %s", show(x), counts)
		return
	}
	s.note(SwallowedComparison, x, "put parentheses around the conditional, and compare with that",
		"?: binds loosest, so this reads %s ? ... and %s", showWithParens(condition), counts)
}

// checkAlternatives looks at the terms of an || chain.
func (s *subject) checkAlternatives(alternatives []classad.Expr) {
	s.checkTautology(alternatives)
	n := len(alternatives) - 1
	last, before := alternatives[n], alternatives[:n]
	if !isBare(last, classad.OpAnd) {
		if s.isSubmitted() && slices.ContainsFunc(before, s.isAlwaysTrue) {
			s.note(AlwaysTrue, last, "remove it, or join the clauses with &&", "an alternative is always true, so the clauses after || can never matter")
		}
		return
	}
	clauses := exprs.Terms(last, classad.OpAnd)
	appended := exprs.Join(classad.OpAnd, clauses[1:])
	var effect string
	switch {
	case slices.ContainsFunc(before, s.isAlwaysTrue):
		effect = "the clauses after || can never matter"
	case s.role == requirement && bypassesRequest(before, clauses[1:]), continuesList(before, clauses):
		effect = show(appended) + " applies only to the last alternative"
	default:
		return
	}
	first := exprs.Join(classad.OpOr, before)
	meant := classad.Binary(classad.OpAnd, classad.Binary(classad.OpOr, first, clauses[0]), appended)
	s.note(Precedence, last, "write "+show(meant), "&& binds tighter than ||, so this reads %s and %s",
		show(classad.Binary(classad.OpOr, first, last.WithParens(1))), effect)
}

// isAlwaysTrue reports whether x is true with no ad to look at.
func (s *subject) isAlwaysTrue(x classad.Expr) bool {
	// Evaluating each level of a nest of chains in full would be quadratic.
	if x.Height() > 2 || !s.value(x, nil, nil).IsTrue() {
		return false
	}
	for range references(x) {
		return false
	}
	return !s.reads.Clock && !s.reads.Impure
}

// bypassesRequest reports whether the clauses hold a test that a request fits,
// such as condor_submit appends, and the alternatives do not.
func bypassesRequest(alternatives, clauses []classad.Expr) bool {
	for _, resource := range []string{"cpus", "memory", "disk", "gpus"} {
		tests := func(x classad.Expr) bool {
			return exprs.IsComparison(x.Op()) && mentions(x, resource) && mentions(x, "request"+resource)
		}
		knows := func(x classad.Expr) bool { return mentions(x, resource) || mentions(x, "request"+resource) }
		if slices.ContainsFunc(clauses, tests) && !slices.ContainsFunc(alternatives, knows) {
			return true
		}
	}
	return false
}

// continuesList recognises X == "a" || X == "b" && more.
func continuesList(alternatives, clauses []classad.Expr) bool {
	first := clauses[0]
	isItem := func(x classad.Expr) bool {
		_, isString := text(x.Arg(1))
		return isString && (x.Op() == classad.OpEq || x.Op() == classad.OpIs) && x.Arg(0).Equal(first.Arg(0))
	}
	return isItem(first) && !slices.ContainsFunc(alternatives, func(x classad.Expr) bool { return !isItem(x) })
}

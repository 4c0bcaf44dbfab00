package traps

import (
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
)

// checkConditional finds a ?: whose condition took in the operand before it.
func (s *search) checkConditional(x classad.Expr) {
	condition, isLastClause := x.Arg(0), false
	if (isBare(condition, classad.OpAnd) || isBare(condition, classad.OpOr)) && s.hasAmountBranch(x) {
		// Only the last clause touches the conditional.
		for isBare(condition, classad.OpAnd) || isBare(condition, classad.OpOr) {
			condition, isLastClause = condition.Arg(1), true
		}
	}
	// In a > b is undefined ? c : d, the test is outside the operator that it split.
	split := condition
	if testsForUndefined(condition) {
		split = condition.Arg(0)
	}
	if condition.Parens() > 0 || split.Parens() > 0 || !s.isSwallowed(x, condition, split) {
		return
	}
	read, meantCondition := condition, split.Arg(1)
	if testsForUndefined(condition) {
		read = condition.WithArgs(split.WithParens(1), condition.Arg(1))
		meantCondition = condition.WithArgs(split.Arg(1), condition.Arg(1))
	}
	meant := split.WithArgs(split.Arg(0), classad.Cond(meantCondition, x.Arg(1), x.Arg(2)))
	cause := "?: binds loosest, so this reads (" + exprs.Show(read) + ") ? ..."
	if exprs.IsComparison(split.Op()) && s.hasAmountBranch(x) {
		cause += " and gives a number, not a boolean"
	}
	s.record(Trap{
		Kind: SwallowedComparison, Part: x, Cause: cause, Fix: "write " + exprs.Show(meant),
		Mends: !isLastClause, Meant: meant,
	})
}

// isBare reports whether x has the operator, and no parentheses around it.
func isBare(x classad.Expr, op classad.Op) bool { return x.Op() == op && x.Parens() == 0 }

func testsForUndefined(x classad.Expr) bool {
	return exprs.IsIdentity(x.Op()) && exprs.IsUndefined(x.Arg(1))
}

// isSwallowed reports whether split, in the condition of x, was meant to have the
// conditional as its right operand.
func (s *search) isSwallowed(x, condition, split classad.Expr) bool {
	op, left, right := split.Op(), split.Arg(0), split.Arg(1)
	isTest := exprs.IsCall(right, "isundefined") || exprs.IsComparison(right.Op()) && right.Parens() > 0
	switch {
	case !exprs.IsComparison(op) && !exprs.IsArithmetic(op):
		return false
	case exprs.IsComparison(op) && isTest:
		return exprs.IsOrdering(op) // nobody asks whether an amount is greater than a truth
	case !testsForUndefined(condition):
		return (op == classad.OpAdd || op == classad.OpMul) && s.isTruth(right)
	case !exprs.IsReference(right):
		return false
	}
	// The test was meant for the right operand if the branches use that, and not the left.
	branches := classad.ListOf(x.Arg(1), x.Arg(2))
	for first := range exprs.References(left) {
		if exprs.Mentions(branches, first.Name().Lower()) {
			return false
		}
		break
	}
	return exprs.Mentions(branches, right.Name().Lower()) || exprs.IsComparison(op) && s.hasAmountBranch(x)
}

// isTruth reports whether x is plainly a boolean.
func (s *search) isTruth(x classad.Expr) bool {
	if !exprs.IsReference(x) {
		return exprs.IsComparison(x.Op()) || exprs.IsCall(x, "isundefined")
	}
	name := x.Name().String()
	return s.values(x).HasKind(classad.BoolKind) ||
		strings.HasPrefix(name, "Has") || strings.HasPrefix(name, "Is") || strings.HasPrefix(name, "Want")
}

// hasAmountBranch reports whether a ?: or an ifThenElse can give an amount.
func (s *search) hasAmountBranch(x classad.Expr) bool {
	for _, branch := range []classad.Expr{x.Arg(1), x.Arg(2)} {
		if isAmount(branch) || exprs.IsReference(branch) && isAmount(s.values(branch).Most.Expr()) {
			return true
		}
	}
	return false
}

// isAmount reports whether x is a number that does not stand for a boolean, as 0,
// 1, a remainder and a sum of tests may.
func isAmount(x classad.Expr) bool {
	if v, _ := exprs.Scalar(x); exprs.IsNumber(v) {
		return exprs.Float(v) != 0 && exprs.Float(v) != 1
	}
	isTest := func(x classad.Expr) bool { return exprs.IsComparison(x.Op()) || exprs.IsLogic(x.Op()) }
	return exprs.IsArithmetic(x.Op()) && x.Op() != classad.OpMod && !isTest(x.Arg(0)) && !isTest(x.Arg(1))
}

// checkResult finds a condition that gives a number or a string. What the whole
// gives is of no interest while its parts are wrong.
func (s *search) checkResult() {
	if s.use < Condition || len(s.found) > 0 {
		return
	}
	for pending := []classad.Expr{s.whole}; len(pending) > 0 && !s.isFull(); {
		x := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		isChoice := x.Op() == classad.OpCond || exprs.IsCall(x, "ifthenelse")
		switch text, isText := exprs.Text(x); {
		case isText:
			s.noteString(x, text)
		case isAmount(x), isChoice && s.hasAmountBranch(x), x.Op() == classad.OpElvis && isAmount(x.Arg(1)):
			s.noteNumber(x)
		case isChoice:
			pending = append(pending, x.Arg(2), x.Arg(1))
		case exprs.IsLogic(x.Op()):
			pending = append(pending, x.Arg(1), x.Arg(0))
		}
	}
}

func (s *search) noteString(x classad.Expr, text string) {
	meant, err := classad.ParseExpr(text)
	s.record(Trap{
		Kind: QuotedClause, Part: x, Cause: exprs.Quote(text) + " is a string, not a boolean, so it is never true",
		Fix: "remove the quotes", Mends: err == nil, Meant: meant,
	})
}

func (s *search) noteNumber(x classad.Expr) {
	const effect = "gives a number, not a boolean, and any number but 0 counts as true"
	condition := x.Arg(0)
	if x.Op() != classad.OpCond || !exprs.IsComparison(condition.Op()) || condition.Parens() > 0 {
		s.add(NotBoolean, x, "compare the number with something", "%s %s", exprs.Show(x), effect)
		return
	}
	s.add(SwallowedComparison, x, "put parentheses around the conditional, and compare with that",
		"?: binds loosest, so this reads (%s) ? ... and %s", exprs.Show(condition), effect)
}

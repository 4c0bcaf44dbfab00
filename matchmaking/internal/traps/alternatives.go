package traps

import (
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
)

// checkAlternatives looks at a chain of ||, and above all for clauses that were
// appended to one.
func (s *search) checkAlternatives(chain classad.Expr) {
	alternatives := exprs.Terms(chain, classad.OpOr)
	s.checkTautology(alternatives)
	before, last := alternatives[:len(alternatives)-1], alternatives[len(alternatives)-1]
	if !isBare(last, classad.OpAnd) {
		if s.use == JobRequirements && slices.ContainsFunc(before, s.isAlwaysTrue) {
			s.add(AlwaysTrue, last, "remove it, or join the clauses with &&",
				"an alternative is always true, so the clauses after || can never matter")
		}
		return
	}
	clauses := exprs.Terms(last, classad.OpAnd)
	appended := exprs.Join(classad.OpAnd, clauses[1:])
	var effect string
	switch {
	case slices.ContainsFunc(before, s.isAlwaysTrue):
		effect = "the clauses after || can never matter"
	case s.use >= Requirement && bypassesRequest(before, clauses[1:]), continuesList(before, clauses[0]):
		effect = exprs.Show(appended) + " applies only to the last alternative"
	default:
		return
	}
	first := exprs.Join(classad.OpOr, before)
	read := classad.Binary(classad.OpOr, first, last.WithParens(1))
	meant := classad.Binary(classad.OpAnd, classad.Binary(classad.OpOr, first, clauses[0]), appended)
	s.mend(Precedence, chain, meant, "write "+exprs.Show(meant),
		"&& binds tighter than ||, so this reads %s and %s", exprs.Show(read), effect)
}

// isAlwaysTrue reports whether x is true with no ad to look at.
func (s *search) isAlwaysTrue(x classad.Expr) bool {
	// Evaluating each level of a nest of chains in full would be quadratic.
	if x.Height() > 2 || !s.value(x, nil).IsTrue() {
		return false
	}
	for range exprs.References(x) {
		return false
	}
	return !s.reads.Clock && !s.reads.Impure
}

// bypassesRequest reports whether the clauses have a test that a request fits,
// such as condor_submit appends, and the alternatives do not.
func bypassesRequest(alternatives, clauses []classad.Expr) bool {
	for _, resource := range []string{"cpus", "memory", "disk", "gpus"} {
		request := "request" + resource
		tests := func(x classad.Expr) bool {
			return exprs.IsComparison(x.Op()) && exprs.Mentions(x, resource) && exprs.Mentions(x, request)
		}
		mentions := func(x classad.Expr) bool { return exprs.Mentions(x, resource) || exprs.Mentions(x, request) }
		if slices.ContainsFunc(clauses, tests) && !slices.ContainsFunc(alternatives, mentions) {
			return true
		}
	}
	return false
}

// continuesList recognises X == "a" || X == "b" && more, given X == "b" as next.
func continuesList(alternatives []classad.Expr, next classad.Expr) bool {
	isItem := func(x classad.Expr) bool {
		_, isText := exprs.Text(x.Arg(1))
		return isText && (x.Op() == classad.OpEq || x.Op() == classad.OpIs) && x.Arg(0).Equal(next.Arg(0))
	}
	return isItem(next) && !slices.ContainsFunc(alternatives, func(x classad.Expr) bool { return !isItem(x) })
}

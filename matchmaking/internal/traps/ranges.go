package traps

import (
	"math"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/known"
)

// checkContradiction finds clauses that no value satisfies together.
func (s *search) checkContradiction(clauses []classad.Expr) {
	for _, g := range s.testGroups(clauses) {
		all := exprs.Join(classad.OpAnd, g.terms)
		if trues, _ := s.outcomes(g, all); trues == 0 {
			s.add(NeverTrue, all, "correct the clauses, or join them with || if either will do",
				"no value of %s makes %s true", exprs.Show(g.tested), exprs.Show(all))
		}
	}
}

// checkTautology finds X != a || X != b.
func (s *search) checkTautology(alternatives []classad.Expr) {
	for _, g := range s.testGroups(alternatives) {
		all := exprs.Join(classad.OpOr, g.terms)
		if trues, falses := s.outcomes(g, all); trues > 0 && falses == 0 && slices.ContainsFunc(g.terms, isInequality) {
			s.add(AlwaysTrue, all, "join the clauses with &&",
				"no value of %s makes %s false", exprs.Show(g.tested), exprs.Show(all))
		}
	}
}

// isInequality leaves out the tests for undefined, of which a tautology is an idiom.
func isInequality(x classad.Expr) bool {
	return exprs.IsComparison(x.Op()) && x.Op() != classad.OpEq && x.Op() != classad.OpIs &&
		!exprs.IsUndefined(x.Arg(1))
}

// A testGroup is terms that compare one attribute with constants and do nothing
// else. Values at and around the constants give all their outcomes.
type testGroup struct {
	tested    classad.Expr
	terms     []classad.Expr
	constants []classad.Value
}

// mostConstants bounds a group. What is impossible for some terms is so for all.
const mostConstants = 48

// testGroups returns the groups of two or more among the terms of a chain.
func (s *search) testGroups(chain []classad.Expr) []*testGroup {
	type key struct {
		scope exprs.Scope
		name  classad.NameKey
	}
	var groups []*testGroup
	index := map[key]*testGroup{}
	for _, term := range chain {
		tested, constants, ok := s.soleTest(term)
		if !ok {
			continue
		}
		k := key{exprs.ScopeOf(tested), tested.Name().Key()}
		if known.HolderOf(tested.Name()) != known.AnySide {
			k.scope = exprs.Either // only one ad of a match has it, so all scopes mean that one
		}
		if index[k] == nil {
			index[k] = &testGroup{tested: tested}
		}
		if g := index[k]; len(g.constants) < mostConstants {
			g.terms, g.constants = append(g.terms, term), append(g.constants, constants...)
			if len(g.terms) == 2 {
				groups = append(groups, g)
			}
		}
	}
	return groups
}

// soleTest returns the one attribute that a small term tests, and its constants.
func (s *search) soleTest(term classad.Expr) (tested classad.Expr, constants []classad.Value, ok bool) {
	const tallest = 6
	if term.Height() > tallest {
		return tested, nil, false
	}
	for pending := []classad.Expr{term}; len(pending) > 0; {
		x := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		switch {
		case exprs.IsReference(x) && (!ok || x.Equal(tested)):
			tested, ok = x, true
		case exprs.IsLogic(x.Op()), exprs.IsCall(x, "isundefined"):
			pending = slices.AppendSeq(pending, x.Args())
		case exprs.IsComparison(x.Op()):
			variable, constant, isProbed := s.splitComparison(x)
			if !isProbed {
				return tested, nil, false
			}
			pending, constants = append(pending, variable), append(constants, constant)
		default:
			return tested, nil, false
		}
	}
	return tested, constants, ok
}

// splitComparison returns the operands of a comparison with a constant, if values
// around the constant give all its outcomes. A misplaced undefined has its own rule.
func (s *search) splitComparison(x classad.Expr) (variable classad.Expr, constant classad.Value, ok bool) {
	variable, fixed := x.Arg(0), x.Arg(1)
	if isFixed(variable) {
		variable, fixed = fixed, variable
	}
	if !isFixed(fixed) {
		return variable, constant, false
	}
	constant = s.value(fixed, nil)
	switch constant.Kind() {
	case classad.ErrorKind:
		return variable, constant, false
	case classad.UndefinedKind:
		return variable, constant, exprs.IsIdentity(x.Op())
	case classad.StringKind:
		return variable, constant, !exprs.IsOrdering(x.Op())
	}
	return variable, constant, true
}

// isFixed reports whether x is a literal, or arithmetic on literals.
func isFixed(x classad.Expr) bool {
	if exprs.IsArithmetic(x.Op()) || x.Op() == classad.OpNeg {
		return isFixed(x.Arg(0)) && isFixed(x.Arg(1))
	}
	return x.Op() == classad.OpLiteral
}

// outcomes evaluates x, which is made of the group's terms, on each value that
// could make a difference.
func (s *search) outcomes(g *testGroup, x classad.Expr) (trues, falses int) {
	probes := []classad.Value{classad.Undefined(), classad.Bool(true), classad.Bool(false), classad.String("\x01")}
	for _, v := range g.constants {
		probes = append(probes, v)
		if f := exprs.Float(v); exprs.IsNumber(v) {
			above, below := math.Nextafter(f, math.Inf(1)), math.Nextafter(f, math.Inf(-1))
			probes = append(probes, classad.Real(f), classad.Int(int64(f)), classad.Real(above), classad.Real(below))
		}
		if text, ok := v.Text(); ok {
			probes = append(probes, classad.String(strings.ToUpper(text)), classad.String(strings.ToLower(text)))
		}
	}
	for _, v := range probes {
		ad := classad.NewAd(classad.Attr{Name: g.tested.Name(), Expr: v.Expr()})
		if b, ok := s.value(x, ad).Bool(); ok && b {
			trues++
		} else if ok && v.Kind() != classad.UndefinedKind {
			falses++
		}
	}
	return trues, falses
}

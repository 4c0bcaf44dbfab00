package expression

import (
	"fmt"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/words"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/known"
	"github.com/classads-go/classads/matchmaking/lint/internal/report"
)

// checkOptional finds a clause such as Exempt != true, which is meant to be true of
// the ads that do not set the attribute, and is undefined for just those.
func (s *scrutiny) checkOptional() {
	if !s.Role.isBoolean() {
		return
	}
	var guarded map[classad.NameKey]bool
	// Below anything but &&, || and a choice, undefined may be dealt with.
	for pending := []classad.Expr{s.Expr}; len(pending) > 0 && !s.isFull(); {
		clause := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		op := clause.Op()
		if op == classad.OpAnd || op == classad.OpOr || op == classad.OpCond || exprs.IsCall(clause, "ifthenelse") {
			pending = append(pending, clause.Arg(2), clause.Arg(1), clause.Arg(0))
			continue
		}
		test, ok := asExclusion(clause)
		if !ok {
			continue
		}
		if guarded == nil {
			guarded = guardedNames(s.Expr)
		}
		if who := s.whoLacks(test); who != "" && !guarded[test.ref.Name().Key()] {
			s.note(report.OptionalAttribute, clause, "write "+test.total(), "%s is undefined, and so not true, for %s",
				exprs.Show(clause), who)
		}
	}
}

// An exclusion is a test that an attribute does not have some value.
type exclusion struct {
	ref      classad.Expr
	excluded classad.Value

	// isSure is unset for X == false, which may be meant to ask that X be set.
	isSure bool
}

// asExclusion recognises !X, X != constant and X == false.
func asExclusion(x classad.Expr) (e exclusion, ok bool) {
	ref, other := x.Arg(0), x.Arg(1)
	if ref.IsConstant() {
		ref, other = other, ref
	}
	v, isScalar := exprs.Scalar(other)
	switch {
	case !exprs.IsReference(ref):
	case x.Op() == classad.OpNot:
		return exclusion{ref, classad.Bool(true), true}, true
	case x.Op() == classad.OpNe && isScalar && v.Kind() > classad.ErrorKind:
		return exclusion{ref, v, true}, true
	case x.Op() == classad.OpEq && v.Equal(classad.Bool(false)):
		return exclusion{ref, classad.Bool(true), false}, true
	}
	return e, false
}

// total returns the test in a form that is true where the attribute is missing.
func (e exclusion) total() string {
	ref, excluded := exprs.Show(e.ref), exprs.Show(e.excluded.Expr())
	if e.excluded.Kind() == classad.BoolKind {
		return ref + " =!= " + excluded
	}
	// =!= would also tell apart strings by their case, and 1 from 1.0.
	return fmt.Sprintf("(%s =?= undefined || %[1]s != %s)", ref, excluded)
}

// guardedNames returns the attributes for whose absence an expression allows.
func guardedNames(x classad.Expr) map[classad.NameKey]bool {
	guarded := map[classad.NameKey]bool{}
	for part, parent := range exprs.Parts(x) {
		op := parent.Op()
		isGuard := exprs.IsIdentity(op) || op == classad.OpElvis || exprs.IsCall(parent, "isundefined")
		if isGuard && exprs.IsReference(part) {
			guarded[part.Name().Key()] = true
		}
	}
	return guarded
}

// whoLacks describes the ads that lack the attribute, if most do, and else returns "".
func (s *scrutiny) whoLacks(e exclusion) string {
	name, holder := e.ref.Name(), s.holderOf(e.ref)
	if holder == known.AnySide || s.isOwn(e.ref) || s.IsConfigured(name.String()) || isLate(name) {
		return ""
	}
	isOwnAd := !s.IsKnob && holder == s.Side
	ads, isBuiltIn := s.Census(holder), known.IsAttribute(name.String())
	switch {
	case isOwnAd, isBuiltIn && (ads.IsEmpty() || s.Role == ExitPolicy):
		return "" // the first has its own rule, and HTCondor may yet set the second
	case ads.IsEmpty() && e.isSure && holder == known.JobSide && e.excluded.Kind() == classad.BoolKind:
		return "every job that does not set " + words.Clip(name.String())
	case 2*ads.Count(name) < len(ads.Ads()) && (!isBuiltIn || ads.Has(name)) && (e.isSure || !ads.Has(name)):
		return fmt.Sprintf("%s of the %s given, for want of %s", words.Number(len(ads.Ads())-ads.Count(name)),
			words.Count(len(ads.Ads()), holder.String()), words.Clip(name.String()))
	}
	return ""
}

// holderOf returns the side in which a reference must find its attribute, or
// [known.AnySide] if that is open.
func (s *scrutiny) holderOf(ref classad.Expr) known.Side {
	scope, name := exprs.ScopeOf(ref), ref.Name()
	own, other := s.Side, s.Side.Other()
	if s.Role == Admission {
		own, other = known.AnySide, known.JobSide
	}
	switch {
	case scope == exprs.My, s.Role.hasNoTarget():
		return own
	case scope == exprs.Target, s.Role == Admission, !s.IsKnob:
		return other
	case s.Census(own).Has(name):
		return own
	case s.Census(other).Has(name), !s.Census(own).IsEmpty():
		return other
	}
	return known.AnySide
}

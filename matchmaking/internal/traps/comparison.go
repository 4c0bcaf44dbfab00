package traps

import (
	"slices"
	"strconv"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/suggest"
	"github.com/classads-go/classads/matchmaking/internal/census"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/spec"
)

// An operand is one side of a comparison, and what it could be.
type operand struct {
	classad.Expr
	values *census.Values
}

func (s *search) checkComparison(x classad.Expr) {
	first, second := x.Arg(0), x.Arg(1)
	if first.IsConstant() {
		first, second = second, first
	}
	if exprs.IsUndefined(second) {
		s.checkUndefinedTest(x, first)
		return
	}
	a, b := operand{first, s.values(first)}, operand{second, s.values(second)}
	if !exprs.IsOrdering(x.Op()) {
		s.checkStrings(x, a, b)
	}
	s.checkKinds(x, a, b)
}

// checkUndefinedTest finds tested == undefined.
func (s *search) checkUndefinedTest(x, tested classad.Expr) {
	if exprs.IsIdentity(x.Op()) || tested.IsConstant() {
		return
	}
	op := classad.OpIsnt
	if x.Op() == classad.OpEq {
		op = classad.OpIs
	}
	meant := classad.Binary(op, tested, classad.Undefined().Expr())
	s.mend(NeverTrue, x, meant, "write "+exprs.Show(meant),
		"%s is always undefined, as only =?= and =!= can test for undefined", exprs.Show(x))
}

// checkStrings finds strings that are unequal only by case, quotes or a slip.
func (s *search) checkStrings(x classad.Expr, a, b operand) {
	if b.values.StringCount() > 1 {
		a, b = b, a
	}
	if b.values.StringCount() != 1 {
		return
	}
	text, standard := b.values.Strings()[0], &census.Values{}
	if exprs.IsReference(a.Expr) {
		standard = census.Standard(a.Name())
	}
	// An expression that has both spellings allows for both.
	differs := func(other string) bool { return other != text && (a.IsConstant() || !s.hasString(other)) }

	spellings := slices.Concat(a.values.Spellings(text), standard.Spellings(text))
	if i := slices.IndexFunc(spellings, differs); i >= 0 && exprs.IsIdentity(x.Op()) {
		s.noteCase(x, a, b, spellings[i], text)
	}
	requoted := slices.Concat(a.values.Spellings(`"`+text+`"`), a.values.Spellings("'"+text+"'"))
	if inner, ok := Unquote(text); ok {
		requoted = a.values.Spellings(inner)
	}
	if i := slices.IndexFunc(requoted, differs); i >= 0 {
		s.add(QuotedTwice, x, "store and compare the string without quote marks of its own",
			"%s is %s and is compared with %s: one value itself contains quote marks, so they are not equal",
			exprs.Show(a.Expr), exprs.Quote(requoted[i]), exprs.Quote(text))
	}
	if len(spellings) > 0 || standard.StringCount() < 2 || !b.IsConstant() {
		return
	}
	if near, ok := suggest.Slip(text, standard.Strings()); ok {
		s.mend(NeverTrue, x, replaceOperand(x, b.Expr, classad.String(near).Expr()), "write "+exprs.Quote(near),
			"%s is never %s", exprs.Show(a.Expr), exprs.Quote(text))
	}
}

// noteCase reports that a, which is spelt one way, is compared with b, spelt another.
func (s *search) noteCase(x classad.Expr, a, b operand, ofA, ofB string) {
	// Where the attribute is missing, == and != give undefined, so the other
	// spelling is the safer fix.
	meant := replaceOperand(x, b.Expr, classad.String(ofA).Expr())
	fix := "write " + exprs.Quote(ofA) + ", or use == or !=, which ignore case"
	if !b.IsConstant() {
		meant, fix = classad.Binary(classad.OpEq, x.Arg(0), x.Arg(1)), "use == or !=, which ignore case"
		if x.Op() == classad.OpIsnt {
			meant = classad.Binary(classad.OpNe, x.Arg(0), x.Arg(1))
		}
	}
	s.mend(CaseSensitive, x, meant, fix,
		"%s is %s and is compared with %s: these differ only in case, and %v compares case",
		exprs.Show(a.Expr), exprs.Quote(ofA), exprs.Quote(ofB), x.Op())
}

func replaceOperand(x, old, with classad.Expr) classad.Expr {
	if x.Arg(1).Equal(old) {
		return x.WithArgs(x.Arg(0), with)
	}
	return x.WithArgs(with, x.Arg(1))
}

// Unquote returns what is inside a string that was quoted twice.
func Unquote(s string) (inner string, ok bool) {
	if len(s) < 2 || s[0] != s[len(s)-1] || s[0] != '"' && s[0] != '\'' {
		return "", false
	}
	inner = s[1 : len(s)-1]
	return inner, !strings.Contains(inner, s[:1])
}

// checkKinds finds a comparison of a string with a number or a boolean.
func (s *search) checkKinds(x classad.Expr, a, b operand) {
	if _, ok := soleKind(a.values).Text(); ok {
		a, b = b, a
	}
	other := soleKind(a.values)
	text, isText := soleKind(b.values).Text()
	if _, isNumeric := other.Number(); !isText || !isNumeric {
		return
	}
	result := "error"
	if exprs.IsIdentity(x.Op()) {
		result = "always " + strconv.FormatBool(x.Op() == classad.OpIsnt)
	}
	const cause = "%s is %s, as %s is %s and %s is %s"
	args := []any{exprs.Show(x), result, exprs.Show(a.Expr), kindOf(other), exprs.Show(b.Expr), "a string"}
	meant, isSpelt := spelt(text, a.Name().Lower()+" "+b.Name().Lower())
	switch {
	case isSpelt && b.IsConstant():
		fix := "write " + meant.String() + " for " + exprs.Quote(text)
		s.mend(KindsDiffer, x, replaceOperand(x, b.Expr, meant.Expr()), fix, cause, args...)
	case isSpelt:
		fix := "set " + exprs.Show(b.Expr) + " to " + meant.String() + ", and not " + exprs.Quote(text)
		s.add(KindsDiffer, x, fix, cause, args...)
	case exprs.IsIdentity(x.Op()): // this may be how an attribute's two types are told apart
	case a.IsConstant():
		s.add(KindsDiffer, x, "compare it with a string", cause, args...)
	default:
		s.add(KindsDiffer, x, "compare it with "+kindOf(other), cause, args...)
	}
}

// soleKind returns one of the values if all that are defined are strings, or all
// are numbers or booleans. Otherwise it returns undefined.
func soleKind(values *census.Values) classad.Value {
	samples := slices.DeleteFunc(values.Samples(), func(v classad.Value) bool { return v.Kind() <= classad.ErrorKind })
	if len(samples) == 0 || values.IsOpen || len(samples) > 1 && values.HasKind(classad.StringKind) {
		return classad.Undefined()
	}
	return samples[0]
}

func kindOf(v classad.Value) string {
	if exprs.IsNumber(v) {
		return "a number"
	}
	return "a " + v.Kind().String()
}

// spelt returns the number or boolean that a string spells. A size such as "2GB"
// is one, if the names of the attributes, in lower case, give it a unit.
func spelt(s, names string) (classad.Value, bool) {
	if x, err := classad.ParseExpr(s); err == nil {
		v, _ := exprs.Scalar(x)
		if _, ok := v.Number(); ok {
			return v, true
		}
	}
	unit := spec.MiB
	if strings.Contains(names, "disk") {
		unit = spec.KiB
	} else if !strings.Contains(names, "memory") {
		return classad.Undefined(), false
	}
	size, err := spec.Field{Value: s}.Size(unit)
	return classad.Int(size), err == nil
}

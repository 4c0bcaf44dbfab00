package fuzz

import (
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/eval/oracle"
)

// writtenDifference returns a difference that turns on how a case is written,
// rather than on the values that it meets.
func writtenDifference(env eval.Env, d Disagreement) string {
	parts := reachable(d.Case)
	has := func(test func(classad.Expr) bool) bool { return slices.ContainsFunc(parts, test) }
	listsNames := d.Case.Op == oracle.Refs || has(calls("unresolved"))
	switch {
	case d.Theirs.Type == oracle.Syntax && strings.Contains(d.Case.String(), "1969-12-31T23:59:59"):
		return "the last second of 1969"
	case listsNames && (has(calls("splitTime")) || has(func(x classad.Expr) bool { return hasOddBase(env, d.Case, x) })):
		return "the references in an odd selection"
	case d.Case.Op == oracle.Refs && strings.Contains(d.Theirs.String(), "'parent'"):
		return "the name 'parent' in quotes"
	case has(calls("evalInEachContext", "countMatches")) && has(selectsFromWritten):
		return "a list or ad written in evalInEachContext"
	case has(func(x classad.Expr) bool { return calls("userHome")(x) && (x.Len() == 0 || x.Len() > 2) }):
		return endsEvaluation
	case d.Case.Op != oracle.Flatten:
		return ""
	case d.Ours.Type == oracle.Text && withoutParens(d.Ours) == withoutParens(d.Theirs):
		return "flattening that loses parentheses"
	case has(func(x classad.Expr) bool { return refersToAd(env, d.Case, x) }):
		return "flattening after a reference to an ad"
	case strings.Contains(d.Theirs.String(), "error") && has(isLogical):
		return "flattening the operand that && or || skips"
	case d.Theirs.Value.Kind() == classad.ErrorKind && has(calls(in(listMakers+" splitTime")...)):
		return flattensCompound
	case has(dropsConstant):
		return "flattening that drops a constant"
	}
	return ""
}

// reachable returns every part of the case's expression, and of each attribute
// that they name.
func reachable(c Case) (parts []classad.Expr) {
	named := map[string]bool{}
	var visit func(classad.Expr)
	visit = func(root classad.Expr) {
		for x := range root.Walk() {
			parts = append(parts, x)
			name := x.Name().Lower()
			if x.Op() == classad.OpIndex || calls("eval")(x) { // The last operand may spell a name or more.
				v, _ := x.Arg(x.Len() - 1).Value()
				text, _ := v.Text()
				inner, _ := classad.ParseExpr(text)
				visit(inner)
			}
			if name == "" || named[name] {
				continue
			}
			named[name] = true
			for _, ad := range [...]*classad.Ad{c.My, c.Target} {
				if definition, ok := ad.Lookup(name); ok {
					visit(definition)
				}
			}
		}
	}
	if c.Op == oracle.Match {
		c.Expr = classad.Ref(requirementsName)
	}
	visit(c.Expr)
	return parts
}

func calls(names ...string) func(classad.Expr) bool {
	return func(x classad.Expr) bool {
		return x.Op() == classad.OpCall &&
			slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, x.Name().String()) })
	}
}

func isReference(x classad.Expr) bool {
	return x.Op() == classad.OpRef || x.Op() == classad.OpRootRef || x.Op() == classad.OpSelect
}

func isScope(x classad.Expr) bool {
	return x.Op() == classad.OpRef && slices.Contains(in("my self target other parent"), x.Name().Lower())
}

// hasOddBase reports whether x subscripts a whole scope, or selects from anything
// but a reference to an ad or a plain name that is undefined.
func hasOddBase(env eval.Env, c Case, x classad.Expr) bool {
	base := x.Arg(0)
	if x.Op() != classad.OpSelect || isScope(base) {
		return x.Op() == classad.OpIndex && isScope(base)
	}
	v, _ := env.Eval(base, c.My, c.Target)
	if v.Kind() == classad.AdKind {
		return !isReference(base)
	}
	return !isUndefined(v) || base.Op() != classad.OpRef || base.Parens() > 0
}

// selectsFromWritten reports whether x selects from, or subscripts, an expression
// that spells out a list or an ad with names in it.
func selectsFromWritten(x classad.Expr) bool {
	if x.Op() != classad.OpSelect && x.Op() != classad.OpIndex {
		return false
	}
	for part := range x.Arg(0).Walk() {
		if part.Op() == classad.OpAd || part.Op() == classad.OpList && !part.IsConstant() {
			return true
		}
	}
	return false
}

func refersToAd(env eval.Env, c Case, x classad.Expr) bool {
	if !isReference(x) || isScope(x) {
		return false
	}
	// Inside a nested ad, parent.name may mean what name does here.
	return slices.ContainsFunc([]classad.Expr{x, classad.Ref(x.Name())}, func(ref classad.Expr) bool {
		v, _ := env.Eval(ref, c.My, c.Target)
		return v.Kind() == classad.AdKind
	})
}

func isLogical(x classad.Expr) bool { return x.Op() == classad.OpAnd || x.Op() == classad.OpOr }

func withoutParens(reply oracle.Reply) string {
	return strings.NewReplacer("(", "", ")", "").Replace(reply.String())
}

// dropsConstant reports whether x is one of the operators that HTCondor regroups,
// with another of them as an operand.
func dropsConstant(x classad.Expr) bool {
	regroups := func(x classad.Expr) bool {
		return x.Op().IsBinary() && slices.Contains(in("+ * && || & | ^"), x.Op().String())
	}
	return regroups(x) && slices.ContainsFunc(slices.Collect(x.Args()), regroups)
}

package known

import (
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/eval/fuzz/internal/shape"
	"github.com/classads-go/classads/eval/oracle"
)

// writtenDifference returns a difference that turns on how a case is written,
// rather than on the values that it meets.
func writtenDifference(env eval.Env, q question, ours, theirs oracle.Reply) string {
	parts := reachable(q)
	has := func(test func(classad.Expr) bool) bool { return slices.ContainsFunc(parts, test) }
	listsNames := q.op == oracle.Refs || has(calls("unresolved"))
	isOddSelection := func(x classad.Expr) bool { return hasOddBase(env, q, x) }
	switch {
	case listsNames && (has(calls("splitTime")) || has(isOddSelection)):
		return "the references in an odd selection"
	case q.op == oracle.Refs && strings.Contains(theirs.String(), "'parent'"):
		return "the name 'parent' in quotes"
	case has(calls("evalInEachContext", "countMatches")) && has(selectsFromWritten):
		return "a list or ad written in evalInEachContext"
	case has(func(x classad.Expr) bool { return shape.IsCall(x, "userHome") && (x.Len() == 0 || x.Len() > 2) }):
		return endsEvaluation
	case q.op != oracle.Flatten:
		return ""
	case ours.Type == oracle.Text && withoutParens(ours) == withoutParens(theirs):
		return "flattening that loses parentheses"
	case has(func(x classad.Expr) bool { return refersToAd(env, q, x) }):
		return "flattening after a reference to an ad"
	case strings.Contains(theirs.String(), "error") && has(isLogical):
		return "flattening the operand that && or || skips"
	case theirs.Value.Kind() == classad.ErrorKind && has(calls(in(listMakers+" splitTime")...)):
		return flattensCompound
	case has(dropsConstant):
		return "flattening that drops a constant"
	}
	return ""
}

// reachable returns every part of the case's expression, and of each attribute
// that they name.
func reachable(q question) (parts []classad.Expr) {
	named := map[string]bool{}
	var visit func(classad.Expr)
	visit = func(root classad.Expr) {
		for x := range root.Walk() {
			parts = append(parts, x)
			name := x.Name().Lower()
			if x.Op() == classad.OpIndex || shape.IsCall(x, "eval") { // The last operand may spell a name or more.
				v, _ := x.Arg(x.Len() - 1).Value()
				text, _ := v.Text()
				inner, _ := classad.ParseExpr(text)
				visit(inner)
			}
			if name == "" || named[name] {
				continue
			}
			named[name] = true
			for _, ad := range [...]*classad.Ad{q.my, q.target} {
				if definition, ok := ad.Lookup(name); ok {
					visit(definition)
				}
			}
		}
	}
	if q.op == oracle.Match {
		q.expr = classad.Ref(classad.NewName("Requirements"))
	}
	visit(q.expr)
	return parts
}

func calls(names ...string) func(classad.Expr) bool {
	return func(x classad.Expr) bool { return shape.IsCall(x, names...) }
}

func isReference(x classad.Expr) bool {
	return x.Op() == classad.OpRef || x.Op() == classad.OpRootRef || x.Op() == classad.OpSelect
}

// hasOddBase reports whether x subscripts a whole scope, or selects from anything
// but a reference to an ad or a plain name that is undefined.
func hasOddBase(env eval.Env, q question, x classad.Expr) bool {
	base := x.Arg(0)
	if x.Op() != classad.OpSelect || shape.IsScope(base) {
		return x.Op() == classad.OpIndex && shape.IsScope(base)
	}
	v, _ := env.Eval(base, q.my, q.target)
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

func refersToAd(env eval.Env, q question, x classad.Expr) bool {
	if !isReference(x) || shape.IsScope(x) {
		return false
	}
	// Inside a nested ad, parent.name may mean what name does here.
	return slices.ContainsFunc([]classad.Expr{x, classad.Ref(x.Name())}, func(ref classad.Expr) bool {
		v, _ := env.Eval(ref, q.my, q.target)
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

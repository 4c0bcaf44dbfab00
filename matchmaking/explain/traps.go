package explain

import (
	"fmt"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
)

// lookForTraps searches all that was evaluated for parts that do not mean what they seem to.
func (d *diagnoser) lookForTraps(t *eval.Trace) {
	if t.Skipped {
		return
	}
	switch x := t.Expr; {
	case isNull(x) && t.From == eval.Nowhere:
		d.hint(Hint{
			Kind: NullKeyword, Text: text(x) + " is an attribute reference, not a keyword", Advice: "write undefined",
		}.mending(x, classad.Expr{}))
	case x.Op() == classad.OpCond:
		d.checkConditional(t)
	case x.Op() == classad.OpOr:
		d.checkAlternatives(x)
	case exprs.IsComparison(x.Op()):
		d.checkComparison(t)
	}
	for _, part := range t.Parts {
		d.lookForTraps(part)
	}
}

// checkQuoted finds a clause that was put in quotes whole, and so is only text.
func (d *diagnoser) checkQuoted(t *eval.Trace) {
	s, isText := t.Value.Text()
	if !isText || len(s) > maxText {
		return
	}
	h := Hint{Kind: QuotedClause, Text: valueText(t.Value) + " is a string, which is never true"}
	if meant, err := classad.ParseExpr(s); err == nil && t.Expr.IsConstant() {
		h.Advice = "remove the quotes"
		h = h.mending(t.Expr, meant)
	}
	d.hint(h)
}

// checkConditional finds a > b is undefined ? 1 : 2, which was meant as a > (...).
func (d *diagnoser) checkConditional(t *eval.Trace) {
	condition := t.Expr.Arg(0)
	inner := condition.Arg(0)
	if !isNumber(t.Value) || !exprs.IsComparison(condition.Op()) || !exprs.IsComparison(inner.Op()) || condition.Parens()+inner.Parens() > 0 {
		return
	}
	grouped := condition.WithArgs(inner.WithParens(1), condition.Arg(1))
	d.hint(Hint{
		Kind:   SwallowedTest,
		Text:   fmt.Sprintf("it gives a number, not a boolean: ?: binds loosest, so it reads (%s) ? ...", brief(grouped)),
		Advice: "put the conditional in parentheses",
	})
}

// checkAlternatives finds true || a && b, where clauses were appended to an ||.
func (d *diagnoser) checkAlternatives(x classad.Expr) {
	first, rest := x.Arg(0), x.Arg(1)
	if v, _ := first.Value(); !v.IsTrue() || rest.Op() != classad.OpAnd || rest.Parens() > 0 {
		return
	}
	d.hint(Hint{
		Kind:   DeadClauses,
		Text:   fmt.Sprintf("the clauses after || can never matter: it reads %s || (%s)", text(first), brief(rest)),
		Advice: "put the || in parentheses",
	})
}

// checkComparison finds operands that differ only in how they are written.
func (d *diagnoser) checkComparison(t *eval.Trace) {
	values, ok := operands(t)
	if !ok {
		return
	}
	x, both := t.Expr, valueText(values[0])+" and "+valueText(values[1])
	left, leftIsText := values[0].Text()
	right, rightIsText := values[1].Text()
	exact := map[classad.Op]classad.Op{classad.OpIs: classad.OpEq, classad.OpIsnt: classad.OpNe}
	switch loose, isExact := exact[x.Op()]; {
	case leftIsText != rightIsText:
		d.checkKinds(x, values)
	case left == right:
	case strings.EqualFold(left, right) && isExact:
		d.hint(Hint{
			Kind: CaseDiffers, Text: both + " differ only in case, and =?= and =!= compare case",
			Advice: loose.String() + " ignores it",
		}.mending(x, classad.Binary(loose, x.Arg(0), x.Arg(1))))
	case !strings.EqualFold(left, right) && strings.EqualFold(strings.Trim(left, `"'`), strings.Trim(right, `"'`)):
		d.hint(Hint{
			Kind: QuotedTwice, Text: "it compares " + both + ": the value itself contains quote marks",
			Advice: "remove them where it is set",
		})
	}
}

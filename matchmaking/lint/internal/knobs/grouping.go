package knobs

import (
	"fmt"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/words"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/lint/internal/report"
)

// checkGrouping reports a macro, operand i of x, if its text will not stay together.
func (v *view) checkGrouping(ln *line, m config.Reference, x classad.Expr, i int) bool {
	source := v.resolve(ln, m)
	if source == nil || !ln.isOwn && !source.isOwn || !fallsApart(source.skeleton, x, i) {
		return false
	}
	ln.isRegrouped = true
	inner, outer := source.skeleton.Op(), x.Op()
	if !ln.isOwn {
		user := "the default of " + ln.knob
		if ln.Template != "" {
			user = "use " + ln.Template
		}
		cause := fmt.Sprintf("%s has a bare %s, and %s puts it next to an operator that takes only part of it",
			words.Clip(source.knob), symbol(inner), user)
		v.report.Add(source.Position, report.Precedence, cause, "put parentheses around the whole value")
		return true
	}
	macro := words.Clip(ln.Text[m.Start:m.End])
	cause := fmt.Sprintf("%s: %s is %s, with a bare %s, so the %s next to it takes only part of that",
		words.Clip(ln.knob), macro, words.Clip(source.Text), symbol(inner), symbol(outer))
	if inner == classad.OpOr && outer == classad.OpAnd {
		cause += ": a || b && c reads a || (b && c)"
	}
	v.report.Add(ln.Position, report.Precedence, cause, "write ("+macro+")")
	return true
}

// resolve returns the line that gives a macro its shape, past any that only name
// another.
func (v *view) resolve(ln *line, m config.Reference) *line {
	const mostAliases = 20
	for range mostAliases {
		ln = v.source(ln, m)
		if ln == nil || !ln.parses {
			return nil
		}
		alias, isAlias := ln.macroAt(ln.skeleton)
		if !isAlias || ln.skeleton.Parens() > 0 {
			return ln
		}
		m = alias
	}
	return nil
}

// fallsApart reports whether the text of inner, put in place of operand i of outer,
// means something else than it would in parentheses.
func fallsApart(inner, outer classad.Expr, i int) bool {
	isInfix := func(op classad.Op) bool { return op.IsBinary() || op == classad.OpCond }
	if inner.Parens() > 0 || !isInfix(inner.Op()) || !isInfix(outer.Op()) && !outer.Op().IsUnary() ||
		associates(outer.Op(), inner.Op()) {
		return false
	}
	// The printer adds parentheses just where the grammar needs them.
	blanks := func(x classad.Expr) []classad.Expr { return slices.Repeat([]classad.Expr{{}}, x.Len()) }
	args := blanks(outer)
	args[i] = inner.WithArgs(blanks(inner)...)
	return strings.Contains(outer.WithArgs(args...).WithParens(0).String(), "(")
}

// associates reports whether a outer (b inner c) is the same without parentheses.
func associates(outer, inner classad.Op) bool {
	switch outer {
	case classad.OpAnd, classad.OpOr, classad.OpElvis:
		return inner == outer
	case classad.OpAdd:
		return inner == classad.OpAdd || inner == classad.OpSub
	case classad.OpMul, classad.OpNeg:
		return inner == classad.OpMul || inner == classad.OpDiv
	}
	return false
}

func symbol(op classad.Op) string {
	if op == classad.OpCond {
		return "? :"
	}
	return op.String()
}

// checkTrueAlternative finds true || x, where the true is written on the line
// or is the knob's default. One that a macro brings in is a switch.
func (v *view) checkTrueAlternative(ln *line, alternatives []classad.Expr) {
	// With && after it, the rules for expressions show the grouping.
	if last := alternatives[len(alternatives)-1]; last.Op() == classad.OpAnd && last.Parens() == 0 {
		return
	}
	first, cause, fix := alternatives[0], "the first alternative is true", "remove it, or join the clauses with &&"
	m, isMacro := ln.macroAt(first)
	if isMacro && isSelf(m, ln.knob) && ln.earlier != nil && ln.earlier.Position.Line == 0 &&
		!v.isPartial && !v.isSetElsewhere(m.Name) {
		first, cause = ln.earlier.skeleton, fmt.Sprintf("$(%s) is %s by default", m.Name, ln.earlier.Text)
		fix = "join the clauses with &&, or leave out $(" + m.Name + ") ||"
	}
	if value, _ := exprs.Scalar(first); value.IsTrue() {
		v.report.Add(ln.Position, report.AlwaysTrue,
			fmt.Sprintf("%s: %s, so the clauses after || can never matter", words.Clip(ln.knob), cause), fix)
	}
}

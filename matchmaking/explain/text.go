package explain

import (
	"fmt"
	"math"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/words"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
)

// maxText bounds the text of an expression in a report.
const maxText = 16 << 10

// text returns all of x, if it is of any ordinary length.
func text(x classad.Expr) string {
	s, err := classad.Printer{MaxBytes: maxText}.Append(nil, x.WithParens(0))
	if err != nil {
		return "(too long to show)"
	}
	return string(s)
}

// quoted returns x as it stands in a sentence.
func quoted(x classad.Expr) string { return backquote(exprs.Show(x)) }

func backquote(s string) string { return "`" + s + "`" }

func showValue(v classad.Value) string { return exprs.Show(v.Expr()) }

func isUndefined(v classad.Value) bool { return v.Kind() == classad.UndefinedKind }

// String gives the attribute's value, or its spread if it has one.
func (s Seen) String() string {
	name := words.Clip(s.Name)
	if s.Side != "" {
		name = fmt.Sprintf("the %s's %s", s.Side, name)
	}
	switch {
	case s.Spread != "":
		return name + " is " + s.Spread
	case s.Missing:
		return name + " is missing"
	}
	return name + " is " + s.Value
}

// String says what the job needs, and how near the slots come.
func (s Shortage) String() string {
	need := s.needed()
	if s.Require != "" {
		need += " with " + s.Require
	}
	has := "at most " + s.figure(s.Has)
	if s.Has == 0 {
		has = "none"
	}
	if s.InUse {
		has += " free"
	}
	return fmt.Sprintf("needs %s, has %s", need, has)
}

// needed gives the need, and the request if a slot's policy has raised that.
func (s Shortage) needed() string {
	need := words.Quantity(s.Resource, s.Need)
	if s.Request > 0 && math.Ceil(s.Request) < s.Need && !strings.EqualFold(s.Resource, "Disk") {
		need += " for its request of " + words.Real(s.Request)
	}
	return need
}

// figure gives an amount that is less than the need, and never rounds it up to that.
func (s Shortage) figure(amount float64) string {
	figure := words.Figure(s.Resource, amount)
	if figure == words.Figure(s.Resource, s.Need) {
		return "just under " + figure
	}
	return figure
}

// String says how many jobs fit, and what stops the next.
func (f Fit) String() string {
	if f.Jobs == 0 {
		return "no job like this: " + f.Until
	}
	text := words.Count(f.Jobs, "job") + " like this; then " + f.Until
	if left := quantities(f.Left); f.RunsOut != "" && left != "" {
		text += ", with " + left + " left"
	}
	return text
}

func quantities(r matchmaking.Resources) string {
	var amounts []string
	for name, amount := range r.All() {
		if amount.Float64() != 0 {
			amounts = append(amounts, words.Quantity(name, amount.Float64()))
		}
	}
	return words.List(amounts)
}

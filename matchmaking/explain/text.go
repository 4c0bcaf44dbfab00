package explain

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/words"
	"github.com/classads-go/classads/matchmaking"
)

const (
	// maxText bounds the text of an expression, and maxBrief its share of a sentence.
	maxText  = 16 << 10
	maxBrief = 100

	tooLong = "(too long to show)"
)

func text(x classad.Expr) string {
	s, err := classad.Printer{MaxBytes: maxText}.Append(nil, x.WithParens(0))
	if err != nil {
		return tooLong
	}
	return string(s)
}

func brief(x classad.Expr) string { return clip(text(x)) }

func clip(s string) string {
	if cut := fmt.Sprintf("%.*s", maxBrief, s); len(cut) < len(s) {
		return cut + "..."
	}
	return s
}

func valueText(v classad.Value) string { return brief(v.Expr()) }

// quantity spells an amount of a resource, as in "4 Cpus" or "2048 MB of Memory".
func quantity(resource string, amount matchmaking.Amount) string {
	switch lower := strings.ToLower(resource); {
	case lower == "memory" || lower == "disk":
		return figure(resource, amount) + " of " + resource
	case amount.Float64() == 1 && (lower == "cpus" || lower == "gpus"):
		return "1 " + resource[:len(resource)-1]
	}
	return amount.String() + " " + resource
}

// figure is an amount with its unit, if it has one.
func figure(resource string, amount matchmaking.Amount) string {
	// Amounts stay in smaller units up to a few TB, as single machines have.
	const million, manyTB = 1 << 20, 8
	in := func(f float64, unit string) string { return formatNumber(math.Round(f*100)/100) + unit }
	switch lower, f := strings.ToLower(resource), amount.Float64(); {
	case lower == "memory" && f >= manyTB*million:
		return in(f/million, " TB")
	case lower == "memory":
		return amount.String() + " MB"
	case lower == "disk" && f >= manyTB*1024*million:
		return in(f/1024/million, " TB")
	case lower == "disk" && f >= million:
		return in(f/million, " GB")
	case lower == "disk":
		return amount.String() + " KB"
	}
	return amount.String()
}

func formatNumber(f float64) string { return strconv.FormatFloat(f, 'f', -1, 64) }

func list(items []string) string {
	if n := len(items) - 1; n > 0 {
		return strings.Join(items[:n], ", ") + " and " + items[n]
	}
	return strings.Join(items, "")
}

// String gives the attribute's value, or its spread if it has one.
func (s Seen) String() string {
	name := clip(s.Name)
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
	need := quantity(s.Resource, s.Need)
	if s.Request > 0 && 2*s.Request <= s.Need.Float64() && s.Resource != "Disk" {
		need += " (asks for " + formatNumber(s.Request) + ")"
	}
	return fmt.Sprintf("needs %s; the best of them has %s", need, figure(s.Resource, s.Has))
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
			amounts = append(amounts, quantity(name, amount))
		}
	}
	return list(amounts)
}

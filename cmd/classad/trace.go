package main

import (
	"fmt"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/eval/oracle"
	"github.com/classads-go/classads/internal/terminal"
)

const (
	traceWidth      = 80
	traceValueWidth = 16
	traceMaxIndent  = 36

	// tracePartBytes bounds the text of one part, or a large expression would be
	// printed once for every level of the trace.
	tracePartBytes = 16 << 10
)

// printTrace prints a line for each part: its value, then its text, indented.
func (a *app) printTrace(part *eval.Trace, depth int) {
	value := "skipped"
	if !part.Skipped {
		value = terminal.Clip(partText(part.Value.Expr()), traceValueWidth)
	}
	indent := strings.Repeat(" ", min(2*depth, traceMaxIndent))
	note := traceNote(part)
	room := traceWidth - traceValueWidth - 2 - len(indent) - len(note)
	text := terminal.Clip(partText(part.Expr), room)
	fmt.Fprintf(a.stdout, "%-*s  %s%s%s\n", traceValueWidth, value, indent, text, note)
	for _, inner := range part.Parts {
		a.printTrace(inner, depth+1)
	}
}

func traceNote(part *eval.Trace) string {
	op := part.Expr.Op()
	switch {
	case part.Truncated:
		return "  (parts left out)"
	case part.From != eval.Nowhere:
		return "  (" + part.From.String() + " ad)"
	case !part.Skipped && part.Value.Kind() == classad.UndefinedKind && (op == classad.OpRef || op == classad.OpSelect):
		return "  (not found)"
	}
	return ""
}

func partText(x classad.Expr) string {
	text, err := classad.Printer{MaxBytes: tracePartBytes}.Append(nil, x.WithParens(0))
	if err != nil {
		return "(too long to show)"
	}
	return string(text)
}

// A tracePart is an eval.Trace in JSON. Expr and Value are ClassAd text.
type tracePart struct {
	Expr      string      `json:"expr"`
	Value     string      `json:"value,omitempty"`
	Skipped   bool        `json:"skipped,omitempty"`
	From      string      `json:"from,omitempty"`
	Truncated bool        `json:"truncated,omitempty"`
	Parts     []tracePart `json:"parts,omitempty"`
}

func newTracePart(t *eval.Trace) tracePart {
	part := tracePart{
		Expr: terminal.Escape(partText(t.Expr)), Skipped: t.Skipped, From: t.From.String(), Truncated: t.Truncated,
	}
	if !t.Skipped {
		part.Value = terminal.Escape(partText(t.Value.Expr()))
	}
	for _, inner := range t.Parts {
		part.Parts = append(part.Parts, newTracePart(inner))
	}
	return part
}

// printEvalJSON prints the whole trace, or its value as --batch would.
func (a *app) printEvalJSON(t *eval.Trace, withParts bool) error {
	if withParts {
		return a.printJSON(newTracePart(t))
	}
	return a.printJSON(oracle.ValueReply(t.Value))
}

package macro

import (
	"fmt"

	"github.com/classads-go/classads/classad"
)

// A Warning is a doubt about a file that does not stop it from being read.
type Warning struct {
	// Warning has the position, and a message made of the cause and the fix.
	classad.Warning
	Kind WarningKind
	// Knob is the name that the line sets, if the warning is of a definition.
	Knob string
	// Fix may be empty.
	Cause, Fix string
}

// NewWarning returns a Warning with its message filled in.
func NewWarning(kind WarningKind, position classad.Position, cause, fix string) Warning {
	return Warning{
		Warning: classad.Warning{Position: position, Message: WithFix(cause, fix)},
		Kind:    kind,
		Cause:   cause,
		Fix:     fix,
	}
}

// A WarningKind says what sort of thing a [Warning] is.
type WarningKind string

// The kinds of warning. Package config documents them.
const (
	Misread        WarningKind = "misread"
	Ignored        WarningKind = "ignored"
	Remark         WarningKind = "remark"
	MissingFile    WarningKind = "missing-file"
	SkippedCommand WarningKind = "skipped-command"
	NeedsFact      WarningKind = "needs-fact"
)

// IsMistake reports whether the text does not do what it seems to.
func (k WarningKind) IsMistake() bool { return k == Misread || k == Ignored }

// LeavesOut reports whether HTCondor may read lines that were not read here.
func (k WarningKind) LeavesOut() bool {
	return k == MissingFile || k == SkippedCommand || k == NeedsFact
}

// maxWarnings keeps a file of the wrong kind from burying the first few.
const maxWarnings = 100

// Warnings collects warnings, without repeats. The zero value is empty.
type Warnings struct {
	List   []Warning
	seen   map[Warning]bool
	counts map[WarningKind]int
}

// IsFull reports whether further warnings of a kind are dropped.
func (ws *Warnings) IsFull(kind WarningKind) bool { return ws.counts[kind] > maxWarnings }

// Add adds a warning, unless there are too many of its kind.
func (ws *Warnings) Add(w Warning) {
	if ws.seen[w] || ws.IsFull(w.Kind) {
		return
	}
	if ws.seen == nil {
		ws.seen, ws.counts = make(map[Warning]bool), make(map[WarningKind]int)
	}
	ws.seen[w] = true
	ws.counts[w.Kind]++
	if ws.counts[w.Kind] > maxWarnings {
		cause := fmt.Sprintf("more than %d such warnings, and the rest are not shown", maxWarnings)
		w = NewWarning(w.Kind, w.Position, cause, "")
	}
	ws.List = append(ws.List, w)
}

// Warn adds a warning that is of no definition.
func (ws *Warnings) Warn(kind WarningKind, position classad.Position, cause, fix string) {
	ws.Add(NewWarning(kind, position, cause, fix))
}

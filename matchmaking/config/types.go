package config

import (
	"errors"
	"fmt"
	"strings"

	"github.com/classads-go/classads/matchmaking/internal/macro"
)

// The types in this file are shared with submit files, which are written in the
// same language.

// Causes of an [Error] that a caller may want to tell apart with [errors.Is].
// Passing one of the [Limits] gives classad.ErrLimit.
var (
	// ErrCommand means that the configuration would have HTCondor run a program.
	ErrCommand = macro.ErrCommand
	// ErrMissingFact means that a value depends on one of the [Facts] that was
	// not given.
	ErrMissingFact = errors.New("depends on the machine")
)

func missingFactError(facts []string) error {
	return fmt.Errorf("needs $(%s), which %w", strings.Join(facts, "), $("), ErrMissingFact)
}

// An Error is a fault in a configuration. Its fields are:
//
//	Position classad.Position
//	Err      error  // the cause
//	Fix      string // what to do about it; may be empty
type Error = macro.Error

// A Warning is a doubt that does not stop a file from being read. Its fields are:
//
//	classad.Warning   // the Position, and a Message made of Cause and Fix
//	Kind  WarningKind
//	Knob  string      // what the line sets, if the doubt is of a definition
//	Cause string
//	Fix   string      // may be empty
type Warning = macro.Warning

// A WarningKind says what sort of thing a [Warning] is. Its method IsMistake
// reports whether the text does not do what it seems to, and LeavesOut whether
// HTCondor may read lines that were not read here.
type WarningKind = macro.WarningKind

// The kinds of warning.
const (
	// Misread is text that HTCondor reads otherwise than it looks, without a
	// word. It is a mistake.
	Misread = macro.Misread
	// Ignored is text that HTCondor passes over. It is a mistake.
	Ignored = macro.Ignored
	// Remark is the text of a "warning :" line, or a note on how an answer was
	// reached.
	Remark = macro.Remark
	// MissingFile is a file or a directory that would have been read. It leaves
	// lines out.
	MissingFile = macro.MissingFile
	// SkippedCommand is a program whose output would have been read: see
	// [Options.SkipCommands]. It leaves lines out.
	SkippedCommand = macro.SkippedCommand
	// NeedsFact is a line that depends on one of the [Facts] that was not given.
	// It leaves lines out.
	NeedsFact = macro.NeedsFact
)

// A Definition is one line or block that sets a knob. Its fields are:
//
//	Position classad.Position
//	Text     string // the value as written; an append is spelt $(NAME) more
//	Template string // the template, if Position is that of a "use" line
//
// Its method References returns each [Reference] in the text, from left to right.
type Definition = macro.Definition

// A Reference is a macro in the text of a [Definition]. Its fields are:
//
//	Name       string // the knob; empty for a function, such as $INT(NAME)
//	HasDefault bool   // whether it is like $(NAME:default)
//	Start, End int    // its offsets in the text
type Reference = macro.Reference

// A Use is a reference from one knob's value to another knob. Its fields are:
//
//	Name, In   string           // the knob referred to, and the one that refers
//	Position   classad.Position // where In is set, or the nearest knob that led to it
//	Defined    bool             // whether Name has a value
//	HasDefault bool             // whether it is like $(NAME:default)
type Use = macro.Use

package config

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/matchmaking/internal/macro"
)

// A Knob is a setting, and how it came by its value.
type Knob struct {
	// Name is spelt as in the definition, with its daemon prefix if it has one.
	Name string
	// Value has its macros expanded. It is empty if the knob is not defined.
	Value string
	// Raw is the value before that, with only self-references replaced.
	Raw string
	// Set reports whether the files set the knob, if only to nothing.
	// Otherwise Value is a built-in default or a fact.
	Set bool
	// Position is that of the last definition in the files.
	Position classad.Position
	// Definitions are all the lines that set it, in order.
	Definitions []Definition
	// Uses are the macros that were expanded, at any depth.
	Uses []Use
	// Facts are those that went into the value. Missing are those among them
	// that were not given, and so expanded to nothing.
	Facts, Missing []string

	env   eval.Env
	lines []int // see LinePosition
}

// Lookup returns the named knob, ignoring case. An unknown knob is no error; a
// function that fails, a cycle and a passed limit are, and then all but Value
// is still filled in.
func (c *Config) Lookup(name string) (Knob, error) {
	c = c.orDefault()
	key := macro.Key(name)
	knob := Knob{Name: name, env: c.source.Env}
	if c.err != nil {
		return knob, c.err
	}
	knob.Set = c.other != nil && c.other.written(key) != nil
	var needed needs
	settings := c.source.settings()
	x := macro.Expander{Settings: &settings, Scope: c.scope(&needed), NoteUses: true}
	e, missing := x.Scope(key)
	if missing {
		x.Missing = []string{key}
	}
	var err error
	if e != nil {
		knob.Name, knob.Raw, knob.Position = e.Name, e.Raw, e.Written.Position
		knob.Definitions, knob.lines = history(e), e.Lines
		knob.Set = knob.Set || e.IsWritten()
		knob.Value, err = x.Value(e)
	}
	knob.Uses, knob.Facts, knob.Missing = x.Uses, needed.facts, x.Missing
	if err != nil && len(knob.Missing) > 0 {
		err = knob.Errorf("%w", missingFactError(knob.Missing))
	}
	return knob, err
}

// history returns the lines behind an entry, in order.
func history(e *macro.Entry) []Definition {
	var all []Definition
	for ; e.IsWritten(); e = e.Previous {
		all = append(all, e.Written)
	}
	slices.Reverse(all)
	return all
}

// Definitions returns the lines that set a knob, in order, and expands nothing.
// A built-in default or a fact that they start from comes first, with no position.
// The plain knob's lines come before those under a daemon's prefix.
func (c *Config) Definitions(name string) []Definition {
	c = c.orDefault()
	key := macro.Key(name)
	var all []Definition
	start := c.find(key)
	if start.IsWritten() {
		all, start = history(c.table.Get(key)), defaults()[key]
		for _, prefix := range slices.Backward(c.ownPrefixes()) {
			all = append(all, history(c.table.Get(prefix+"."+key))...)
		}
	}
	if start != nil {
		all = slices.Insert(all, 0, Definition{Text: start.Raw})
	}
	return all
}

// Defined reports whether the knob has a value. An empty one does not count.
func (k Knob) Defined() bool { return k.Value != "" }

// Errorf returns an [*Error] at the knob's position that starts with its name.
func (k Knob) Errorf(format string, args ...any) error {
	return &Error{Position: k.Where(), Err: fmt.Errorf("%s: %w", k.Name, fmt.Errorf(format, args...))}
}

// Where returns the position to blame for the value: the knob's own or, for a
// built-in default, that of the first knob from the files that it leads through.
func (k Knob) Where() classad.Position {
	if k.Position.Line == 0 {
		for _, use := range k.Uses {
			if use.Position.Line > 0 {
				return use.Position
			}
		}
	}
	return k.Position
}

// LinePosition returns where a line of the raw value was written, counting from
// 0. Unless the value is one block, that is the knob's own position.
func (k Knob) LinePosition(line int) classad.Position {
	position := k.Position
	if line >= 0 && line < len(k.lines) {
		position.Line = k.lines[line]
	}
	return position
}

// Expr parses the value as a ClassAd expression. Like the other conversions, it
// fails with [ErrMissingFact] if the value is incomplete.
func (k Knob) Expr() (classad.Expr, error) {
	if len(k.Missing) > 0 {
		return classad.Expr{}, k.Errorf("%w", missingFactError(k.Missing))
	}
	x, err := macro.ParseExpr(k.Value)
	if syntax, ok := errors.AsType[*classad.SyntaxError](err); ok {
		syntax.Position = classad.Position{} // it is within the expansion, not the file
		return x, k.Errorf("%s is not an expression: %w%s", macro.Quote(k.Value), err, k.undefinedHint())
	}
	return x, err
}

// undefinedHint names the likeliest cause of a value that makes no sense.
func (k Knob) undefinedHint() string {
	for _, use := range k.Uses {
		if !use.Defined && !use.HasDefault {
			return fmt.Sprintf(" ($(%s) is not defined)", use.Name)
		}
	}
	return ""
}

// Number evaluates the value, which may be any constant expression.
func (k Knob) Number() (float64, error) {
	if n, err := strconv.ParseInt(macro.Trim(k.Value), 10, 64); err == nil && len(k.Missing) == 0 {
		return float64(n), nil
	}
	return k.evaluate("a number")
}

// Bool evaluates the value as a condition. As in the daemons, "yes" and "no"
// are errors.
func (k Knob) Bool() (bool, error) {
	f, err := k.evaluate("true or false")
	return f != 0, err
}

func (k Knob) evaluate(want string) (float64, error) {
	x, err := k.Expr()
	if err != nil {
		return 0, err
	}
	v, err := k.env.Eval(x, nil, nil)
	if err != nil {
		return 0, k.Errorf("%w", err)
	}
	f, ok := v.Number()
	if !ok || math.IsNaN(f) {
		return 0, k.Errorf("%s is not %s%s", macro.Quote(k.Value), want, k.undefinedHint())
	}
	return f, nil
}

// List splits the value at commas and white space.
func (k Knob) List() []string { return macro.SplitList(k.Value) }

// Expr returns a knob as an expression, and whether it is defined.
func (c *Config) Expr(name string) (x classad.Expr, defined bool, err error) {
	k, err := c.Lookup(name)
	if err != nil || k.isBlank() {
		return x, false, err
	}
	x, err = k.Expr()
	return x, err == nil, err
}

// Bool returns a knob as a boolean, or fallback if it is not defined.
func (c *Config) Bool(name string, fallback bool) (bool, error) {
	k, err := c.Lookup(name)
	if err != nil || k.isBlank() {
		return fallback, err
	}
	return k.Bool()
}

// Number returns a knob as a number, or fallback if it is not defined.
func (c *Config) Number(name string, fallback float64) (float64, error) {
	k, err := c.Lookup(name)
	if err != nil || k.isBlank() {
		return fallback, err
	}
	return k.Number()
}

// List returns the items of a knob, none if it is not defined.
func (c *Config) List(name string) ([]string, error) {
	k, err := c.Lookup(name)
	if err == nil && len(k.Missing) > 0 {
		return nil, k.Errorf("%w", missingFactError(k.Missing))
	}
	return k.List(), err
}

// isBlank reports whether the knob would be empty on any machine.
func (k Knob) isBlank() bool { return macro.Trim(k.Value) == "" && len(k.Missing) == 0 }

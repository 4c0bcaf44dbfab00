package macro

import (
	"fmt"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
)

// An Expander replaces macros. It remembers each name's value, so it serves
// only while its Scope stays the same, or until [Expander.Reset].
type Expander struct {
	*Settings
	Scope Scope
	// NoteUses has the references that are followed listed in Uses.
	NoteUses bool

	Uses []Use
	// Missing are the keys that the Scope reported as missing.
	Missing []string
	// Drew reports whether a random choice was made.
	Drew bool

	// only, if set, picks the keys whose references are replaced, by their raw
	// text. It leaves all else as written.
	only func(key string) bool
	// placeholder is what a missing value expands to.
	placeholder string

	active []*Entry          // the entries being expanded, outermost first
	values map[*Entry]string // those that are done
	work   int64             // bytes scanned or copied
	draws  uint64            // random numbers taken for the innermost entry
	used   map[Use]bool

	// What follows only saves time, when one Expander serves many jobs.
	keys   map[string]string // by name
	buffer []byte            // a stack of the results that pass is building
}

// A Use is a reference from one value to another.
type Use struct {
	// Name is the one referred to, and In the one that refers to it.
	Name, In string
	// Position is where In is set, or else the nearest entry that led to it.
	Position classad.Position
	// Defined reports whether Name has a value.
	Defined bool
	// HasDefault reports whether the reference is like $(NAME:default).
	HasDefault bool
}

// Reset forgets the values, the work and the draws so far.
func (x *Expander) Reset() {
	if x.keys == nil {
		x.keys = make(map[string]string)
	}
	clear(x.values)
	x.work, x.draws, x.Drew = 0, 0, false
}

// Work returns how many bytes have been scanned or copied.
func (x *Expander) Work() int64 { return x.work }

// Value returns an entry's value with its macros replaced.
func (x *Expander) Value(e *Entry) (string, error) {
	if !strings.Contains(e.Raw, "$") {
		return e.Raw, nil
	}
	value, err := x.compute(e)
	return restoreDollars(value), err
}

// Expand returns text with its macros replaced.
func (x *Expander) Expand(text string) (string, error) {
	text, err := x.expand(text)
	return restoreDollars(text), err
}

func (x *Expander) key(name string) string {
	const most = 64
	key, known := x.keys[name]
	if !known {
		key = Key(name)
		if x.keys != nil && len(x.keys) < most {
			x.keys[name] = key
		}
	}
	return key
}

func (x *Expander) find(key string) *Entry {
	e, missing := x.Scope(key)
	if missing && !slices.Contains(x.Missing, key) {
		x.Missing = append(x.Missing, key)
	}
	return e
}

// value returns an entry's expansion, but for $(DOLLAR).
func (x *Expander) value(e *Entry) (string, error) {
	if x.only != nil || !strings.Contains(e.Raw, "$") {
		return e.Raw, nil
	}
	if value, done := x.values[e]; done {
		return value, nil
	}
	value, err := x.compute(e)
	if x.values == nil {
		x.values = make(map[*Entry]string)
	}
	x.values[e] = value
	return value, err
}

func (x *Expander) compute(e *Entry) (string, error) {
	if i := slices.Index(x.active, e); i >= 0 {
		return "", cycleError(x.active[i:])
	}
	if len(x.active) >= x.Limits.Depth {
		return "", LimitError("macros refer to each other more than %d deep", x.Limits.Depth)
	}
	outerDraws := x.draws
	x.active, x.draws = append(x.active, e), 0
	value, err := x.expand(e.Raw)
	if needsPlace(err) {
		err = At(x.position(), fmt.Errorf("%s: %w", e.Name, err))
	}
	x.active, x.draws = x.active[:len(x.active)-1], outerDraws
	return value, err
}

func cycleError(cycle []*Entry) error {
	const shown = 8
	var path strings.Builder
	for _, e := range cycle[:min(len(cycle), shown)] {
		path.WriteString(e.Name + " -> ")
	}
	if len(cycle) > shown {
		path.WriteString("... -> ")
	}
	return fmt.Errorf("the macros form a cycle: %s%s", &path, cycle[0].Name)
}

// position returns that of the innermost entry that is from the files.
func (x *Expander) position() classad.Position {
	for _, e := range slices.Backward(x.active) {
		if e.IsWritten() {
			return e.Written.Position
		}
	}
	return classad.Position{}
}

// check refuses a result of the given size, or too much work so far.
func (x *Expander) check(size int) error {
	switch limit := x.Limits.ValueBytes; {
	case size > limit:
		return LimitError("the value expands to more than %d bytes", limit)
	case x.work/workPerValue > int64(limit):
		return fmt.Errorf("%w: macro expansion handles more than %d times %d bytes",
			classad.ErrLimit, workPerValue, limit)
	}
	return nil
}

// expand repeats until no macro is left, since what one yields can complete
// another: $(LIMIT_$(KIND)).
func (x *Expander) expand(text string) (string, error) {
	for again := true; again && strings.Contains(text, "$"); {
		var err error
		text, again, err = x.pass(text)
		if err != nil {
			return "", err
		}
	}
	return text, x.check(len(text))
}

// pass replaces the macros in text from left to right.
func (x *Expander) pass(text string) (result string, changed bool, err error) {
	start := len(x.buffer)
	defer func() { x.buffer = x.buffer[:start] }()
	copied, waiting := 0, -1 // waiting is where a macro's name needs an inner one
	x.work += int64(len(text))
	for i := 0; ; {
		skip := strings.IndexByte(text[i:], '$')
		if skip < 0 {
			break
		}
		i += skip
		m := scanMacro(text[i:])
		x.work += int64(m.stop)
		replacement, replaced, err := x.replace(m)
		if err == nil {
			x.work += int64(len(replacement))
			err = x.check(len(x.buffer) - start + len(replacement))
		}
		if err != nil {
			return "", false, err
		}
		if replaced {
			x.buffer = append(append(x.buffer, text[copied:i]...), replacement...)
			copied, changed = i+m.size, true
			if i == waiting {
				break
			}
		} else if m.stop > 0 {
			waiting = i + m.stop
		}
		i += m.size
	}
	if !changed {
		return text, false, nil
	}
	x.buffer = append(x.buffer, text[copied:]...)
	return string(x.buffer[start:]), true, nil
}

// replace returns what a macro stands for, or false if it stays as written.
func (x *Expander) replace(m macro) (string, bool, error) {
	switch m.kind {
	case plainMacro:
		name, fallback, hasDefault := strings.Cut(m.body, ":")
		k := x.key(name)
		if k == "DOLLAR" && !hasDefault || x.only != nil && !x.only(k) {
			return "", false, nil
		}
		e := x.find(k)
		defined := e != nil && e.Raw != ""
		x.note(Use{Name: name, Defined: defined, HasDefault: hasDefault})
		if e == nil && !hasDefault && slices.Contains(x.Missing, k) {
			return x.placeholder, true, nil
		}
		if !defined {
			return fallback, true, nil
		}
		value, err := x.value(e)
		return value, true, err
	case functionMacro:
		if x.only != nil && (m.function[0] != 'F' || !x.only(Key(m.body))) {
			return "", false, nil
		}
		value, err := x.call(m.function, m.body)
		if needsPlace(err) {
			err = fmt.Errorf("$%s: %w", m.function, err)
		}
		return value, true, err
	}
	return "", false, nil
}

func (x *Expander) note(use Use) {
	if !x.NoteUses || len(x.active) == 0 {
		return
	}
	use.In, use.Position = x.active[len(x.active)-1].Name, x.position()
	if x.used == nil {
		x.used = make(map[Use]bool)
	}
	if !x.used[use] {
		x.used[use] = true
		x.Uses = append(x.Uses, use)
	}
}

// knob returns the expansion of the knob that a function's argument names.
func (x *Expander) knob(name string) (value string, exists bool, err error) {
	e := x.find(Key(name))
	if e == nil {
		return "", false, nil
	}
	x.note(Use{Name: name, Defined: e.Raw != ""})
	value, err = x.value(e)
	x.work += int64(len(value))
	return restoreDollars(value), true, err
}

// argument returns the value of the knob that text names, or else text itself.
func (x *Expander) argument(text string) (string, error) {
	value, exists, err := x.knob(text)
	if !exists {
		return text, nil
	}
	return value, err
}

package config

import (
	"fmt"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
)

// An expander replaces macros, for one lookup or one line of a file.
type expander struct {
	config *Config
	limits Limits
	// only, if set, picks the keys whose references are replaced, by their raw
	// text. It leaves all else as written.
	only func(key string) bool
	// placeholder is what a missing fact expands to.
	placeholder string

	active []*entry          // the knobs being expanded, outermost first
	values map[*entry]string // those that are done
	work   int64             // bytes scanned or copied
	draws  uint64            // random numbers taken for the innermost knob

	uses           []Use
	used           map[Use]bool
	facts, missing []string
	usedSubsystem  bool
}

func newExpander(c *Config) *expander { return &expander{config: c, limits: c.source.Limits} }

// find is [Config.find], noting what the answer depends on.
func (x *expander) find(k string) *entry {
	e := x.config.find(k)
	if e != nil && e.written.Position.Line > 0 && !isSubsystemFlag(k) {
		return e
	}
	if _, given := x.config.facts[k]; (given || isDetected(k)) && !slices.Contains(x.facts, k) {
		x.facts = append(x.facts, k)
		if !given {
			x.missing = append(x.missing, k)
		}
	}
	x.usedSubsystem = x.usedSubsystem || k == "SUBSYSTEM" || k == "LOCALNAME" || isSubsystemFlag(k)
	return e
}

// value returns a knob's expansion, but for $(DOLLAR).
func (x *expander) value(e *entry) (string, error) {
	if x.only != nil || !strings.Contains(e.raw, "$") {
		return e.raw, nil
	}
	if value, done := x.values[e]; done {
		return value, nil
	}
	if i := slices.Index(x.active, e); i >= 0 {
		return "", cycleError(x.active[i:])
	}
	if len(x.active) >= x.limits.Depth {
		return "", limitError("macros refer to each other more than %d deep", x.limits.Depth)
	}
	outerDraws := x.draws
	x.active, x.draws = append(x.active, e), 0
	value, err := x.expand(e.raw)
	if needsPlace(err) {
		err = &Error{x.position(), fmt.Errorf("%s: %w", e.name, err)}
	}
	x.active, x.draws = x.active[:len(x.active)-1], outerDraws
	if x.values == nil {
		x.values = make(map[*entry]string)
	}
	x.values[e] = value
	return value, err
}

func cycleError(cycle []*entry) error {
	const shown = 8
	var path strings.Builder
	for _, e := range cycle[:min(len(cycle), shown)] {
		path.WriteString(e.name + " -> ")
	}
	if len(cycle) > shown {
		path.WriteString("... -> ")
	}
	return fmt.Errorf("the macros form a cycle: %s%s", &path, cycle[0].name)
}

// position returns that of the innermost knob that is from the files.
func (x *expander) position() classad.Position {
	for _, e := range slices.Backward(x.active) {
		if e.written.Position.Line > 0 {
			return e.written.Position
		}
	}
	return classad.Position{}
}

// check refuses a result of the given size, or too much work so far.
func (x *expander) check(size int) error {
	switch limit := x.limits.ValueBytes; {
	case size > limit:
		return limitError("the value expands to more than %d bytes", limit)
	case x.work/workPerValue > int64(limit):
		return fmt.Errorf("%w: macro expansion handles more than %d times %d bytes", classad.ErrLimit, workPerValue, limit)
	}
	return nil
}

// expand repeats until no macro is left, since what one yields can complete
// another: $(LIMIT_$(KIND)).
func (x *expander) expand(text string) (string, error) {
	for again := true; again && strings.Contains(text, "$"); {
		var err error
		if text, again, err = x.pass(text); err != nil {
			return "", err
		}
	}
	return text, x.check(len(text))
}

// pass replaces the macros in text from left to right.
func (x *expander) pass(text string) (result string, changed bool, err error) {
	var out strings.Builder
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
			err = x.check(out.Len() + len(replacement))
		}
		if err != nil {
			return "", false, err
		}
		if replaced {
			out.WriteString(text[copied:i])
			out.WriteString(replacement)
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
	out.WriteString(text[copied:])
	return out.String(), true, nil
}

// replace returns what a macro stands for, or false if it stays as written.
func (x *expander) replace(m macro) (string, bool, error) {
	switch m.kind {
	case plainMacro:
		name, fallback, hasDefault := strings.Cut(m.body, ":")
		k := key(name)
		if k == "DOLLAR" && !hasDefault || x.only != nil && !x.only(k) {
			return "", false, nil
		}
		e := x.find(k)
		defined := e != nil && e.raw != ""
		x.note(Use{Name: name, Defined: defined, HasDefault: hasDefault})
		if e == nil && !hasDefault && isDetected(k) {
			return x.placeholder, true, nil
		}
		if !defined {
			return fallback, true, nil
		}
		value, err := x.value(e)
		return value, true, err
	case functionMacro:
		if x.only != nil && (m.function[0] != 'F' || !x.only(key(m.body))) {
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

func (x *expander) note(use Use) {
	if len(x.active) == 0 {
		return
	}
	use.In, use.Position = x.active[len(x.active)-1].name, x.position()
	if x.used == nil {
		x.used = make(map[Use]bool)
	}
	if !x.used[use] {
		x.used[use] = true
		x.uses = append(x.uses, use)
	}
}

// knob returns the expansion of the knob that a function's argument names.
func (x *expander) knob(name string) (value string, exists bool, err error) {
	e := x.find(key(name))
	if e == nil {
		return "", false, nil
	}
	x.note(Use{Name: name, Defined: e.raw != ""})
	value, err = x.value(e)
	x.work += int64(len(value))
	return restoreDollars(value), true, err
}

// argument returns the value of the knob that text names, or else text itself.
func (x *expander) argument(text string) (string, error) {
	value, exists, err := x.knob(text)
	if !exists {
		return text, nil
	}
	return value, err
}

package config

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
)

// A loader reads the files into a Config's table.
type loader struct {
	*Config
	limits Limits

	open       []string // the files being read, outermost first
	filesRead  int
	bytesRead  int
	work       int64 // bytes of macro expansion
	warned     map[classad.Warning]bool
	extensions map[string]*strings.Builder // by key: see replaceSelf
}

// read gives c a table of its own. c must not be shared yet.
func (c *Config) read() {
	c.table = &table{entries: make(map[string]*entry), prefixes: make(map[string]bool)}
	l := &loader{
		Config:     c,
		limits:     c.source.Limits,
		warned:     make(map[classad.Warning]bool),
		extensions: make(map[string]*strings.Builder),
	}
	mainFile := classad.Position{File: c.source.mainPath, Line: 1}
	if c.err = at(mainFile, l.readText(mainFile.File, c.source.mainText)); c.err == nil {
		c.err = l.readLocal()
	}
}

// maxWarnings keeps a file that is no configuration from burying the first few.
const maxWarnings = 100

func (l *loader) warn(position classad.Position, format string, args ...any) {
	if len(l.warnings) > maxWarnings {
		return
	}
	w := classad.Warning{Position: position, Message: fmt.Sprintf(format, args...)}
	if l.warned[w] {
		return
	}
	l.warned[w] = true
	if len(l.warnings) == maxWarnings {
		w.Message = fmt.Sprintf("more than %d warnings; the rest are not shown", maxWarnings)
	}
	l.warnings = append(l.warnings, w)
}

// remark is warn for a line that is no mistake.
func (l *loader) remark(position classad.Position, message string) {
	if l.remarks == nil {
		l.remarks = make(map[classad.Warning]bool)
	}
	if len(l.warnings) < maxWarnings {
		l.remarks[classad.Warning{Position: position, Message: message}] = true
	}
	l.warn(position, "%s", message)
}

func (l *loader) readText(file, text string) error {
	l.filesRead++
	l.bytesRead += len(text)
	switch {
	case l.filesRead > l.limits.Files:
		return limitError("more than %d files are read", l.limits.Files)
	case l.bytesRead > l.limits.InputBytes:
		return limitError("the files hold more than %d bytes", l.limits.InputBytes)
	}
	l.open = append(l.open, file)
	defer func() { l.open = l.open[:len(l.open)-1] }()
	return l.readLines(&scanner{loader: l, rest: text, file: file})
}

func (l *loader) readLines(s *scanner) error {
	var branches branches
	for {
		line, position, err := s.next()
		if err != nil {
			return err
		}
		if line == "" {
			return branches.checkClosed()
		}
		if len(branches) > 0 {
			line = cmp.Or(strings.TrimPrefix(line, ":"), line) // an old way to hide a line from older releases
		}
		handled, err := branches.follow(l, line, position)
		if !handled && branches.active() {
			err = l.execute(s, line, position)
		}
		if err != nil {
			return at(position, err)
		}
	}
}

func (l *loader) execute(s *scanner, line string, position classad.Position) error {
	st, ok := cutStatement(line)
	if !ok {
		if line[0] == '[' && !strings.ContainsAny(line, blanks) {
			return nil // a section heading, as in an INI file
		}
		return fmt.Errorf(`%s is not NAME = value%s`, quote(line), strayLineHint(line))
	}
	if st.op == ":" {
		switch key(strings.TrimPrefix(st.name, "@")) {
		case "USE":
			return l.use(s, st, position)
		case "INCLUDE":
			return l.include(st, position)
		case "ERROR":
			return l.message(s, st, position, true)
		case "WARNING":
			return l.message(s, st, position, false)
		}
	}
	return l.assign(s, st, position)
}

func (l *loader) message(s *scanner, st statement, position classad.Position, fatal bool) error {
	text, _, err := l.expandNow(st.value, position)
	if err != nil {
		return err
	}
	const longest = 500
	if len(text) > longest {
		text = quote(text)
	}
	if s.template != "" {
		text = "use " + s.template + ": " + text
	}
	if fatal {
		return errors.New("error: " + text)
	}
	l.remark(position, text)
	return nil
}

func (l *loader) assign(s *scanner, st statement, position classad.Position) error {
	name, complete, err := l.expandNow(st.name, position)
	if err != nil {
		return err
	}
	if complete && !isName(name) {
		return fmt.Errorf("%s is not a knob's name, which has only letters, digits and _ . /%s", quote(name), strayLineHint(name))
	}
	from := s.from
	if st.op == "@=" {
		if st.value, err = s.block(st.value); err != nil {
			return err
		}
	}
	if !complete {
		return nil
	}
	if s.template == "" {
		l.checkTraps(name, st, position, from)
	}
	k := key(name)
	raw, err := l.replaceSelf(k, st.value)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	previous := l.entries[k]
	if previous == nil {
		l.order = append(l.order, k)
	} else {
		previous.raw = "" // only the history needs it now
	}
	if prefix, _, ok := strings.Cut(k, "."); ok {
		l.prefixes[prefix] = true
	}
	l.entries[k] = &entry{name, raw, Definition{position, st.value, s.template}, previous}
	return nil
}

// replaceSelf replaces the references in text to the knob with key k by the
// value that it has so far. Other macros wait until the knob is asked for.
func (l *loader) replaceSelf(k, text string) (string, error) {
	extension := l.extensions[k]
	delete(l.extensions, k)
	if !strings.Contains(text, "$") {
		return text, nil
	}
	x := l.expander()
	defer l.absorb(x)
	unprefixed := strings.TrimPrefix(k, l.subsystem+".")
	x.only = func(name string) bool { return name == k || name == unprefixed }

	// Appending to a list line after line would take quadratic time, so the
	// value grows in place.
	if m := scanMacro(text); m.kind == plainMacro && key(m.body) == k && x.find(k) == l.entries[k] && l.entries[k] != nil {
		if extension == nil {
			extension = new(strings.Builder)
			extension.WriteString(l.entries[k].raw)
			x.work += int64(extension.Len())
		}
		rest, err := x.expand(text[m.size:])
		if err != nil {
			return "", err
		}
		extension.WriteString(rest)
		l.extensions[k] = extension
		return extension.String(), x.check(extension.Len())
	}
	return x.expand(text)
}

func (l *loader) expander() *expander {
	x := newExpander(l.Config)
	x.work = l.work
	return x
}

// absorb notes what an expansion cost, and what it made the table depend on.
func (l *loader) absorb(x *expander) {
	l.work = x.work
	l.readSubsystem = l.readSubsystem || x.usedSubsystem
	for _, fact := range x.facts {
		if !slices.Contains(l.readFacts, fact) {
			l.readFacts = append(l.readFacts, fact)
		}
	}
}

// expandNow expands text on the spot. If it lacks a fact, it warns and reports
// that the result is not complete.
func (l *loader) expandNow(text string, position classad.Position) (result string, complete bool, err error) {
	if !strings.Contains(text, "$") {
		return text, true, nil
	}
	x := l.expander()
	defer l.absorb(x)
	result, err = x.expand(text)
	l.warnOfMissing(x, position)
	if len(x.missing) > 0 && !errors.Is(err, classad.ErrLimit) {
		err = nil
	}
	return restoreDollars(result), len(x.missing) == 0, err
}

func (l *loader) warnOfMissing(x *expander, position classad.Position) {
	if len(x.missing) > 0 {
		l.remark(position, fmt.Sprintf("this line is passed over wherever the machine's $(%s) is not known", x.missing[0]))
	}
}

func isName(s string) bool {
	for i := range len(s) {
		if !isNameByte(s[i]) {
			return false
		}
	}
	return s != ""
}

func isNameByte(c byte) bool { return isWordByte(c) || c == '.' || c == '/' }

func isWordByte(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || c == '_'
}

package macro

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/release"
)

// A Reader reads texts into its Table.
type Reader struct {
	Settings
	Files *Files
	// Scope finds the names in conditions, in file names and in a value's
	// references to itself. It must consult the Table.
	Scope Scope
	// Templates holds the text of each template by category and name, as keys.
	Templates map[string]map[string]string
	// Prefixes are the keys, such as STARTD, under which PREFIX.X stands for X.
	Prefixes []string
	// SkipCommands makes an include of a command a warning, and not an error.
	SkipCommands bool
	// Statement, unless nil, makes the text a submit file or a transform. It is
	// given each line that is no definition, and may read on from s.
	Statement func(line string, position classad.Position, s *Scanner) error

	Table
	Warnings
	// Drew reports whether a random choice was made.
	Drew bool

	expanding  Expander
	open       []string // the files being read, outermost first
	filesRead  int
	bytesRead  int
	work       int64                       // bytes of macro expansion
	extensions map[string]*strings.Builder // by key: see replaceSelf
}

// ReadText reads the text of a file.
func (r *Reader) ReadText(file, text string) error {
	return r.read(&Scanner{rest: text, file: file})
}

// ReadValue reads a value that is itself a text of many lines. Given the number
// of one, from 0, locate tells where it was written.
func (r *Reader) ReadValue(value string, locate func(line int) classad.Position) error {
	return r.read(&Scanner{rest: value, locate: locate})
}

func (r *Reader) read(s *Scanner) error {
	r.filesRead++
	r.bytesRead += len(s.rest)
	switch {
	case r.filesRead > r.Limits.Files:
		return LimitError("more than %d files are read", r.Limits.Files)
	case r.bytesRead > r.Limits.InputBytes:
		return LimitError("the files hold more than %d bytes", r.Limits.InputBytes)
	}
	r.open = append(r.open, s.file)
	defer func() { r.open = r.open[:len(r.open)-1] }()
	return r.readLines(s)
}

func (r *Reader) readLines(s *Scanner) error {
	s.reader = r
	var branches branches
	for {
		line, position, err := s.Next()
		if err != nil {
			return err
		}
		if line == "" {
			return branches.checkClosed()
		}
		if len(branches) > 0 {
			// A leading colon hid a line from releases that had no conditions.
			line = cmp.Or(strings.TrimPrefix(line, ":"), line)
		}
		handled, err := branches.follow(r, line, position)
		if !handled && branches.active() {
			err = r.execute(s, line, position)
		}
		if err != nil {
			return At(position, err)
		}
	}
}

func (r *Reader) execute(s *Scanner, line string, position classad.Position) error {
	st, ok := cutStatement(line, r.Release)
	switch st.keyword() {
	case "USE":
		return r.use(s, st, position)
	case "INCLUDE":
		return r.include(st, position)
	case "ERROR":
		return r.message(s, st, position, true)
	case "WARNING":
		return r.message(s, st, position, false)
	}
	switch {
	case r.Statement != nil && (!ok || !st.isDefinition()):
		return r.Statement(line, position, s)
	case ok:
		return r.assign(s, st, position)
	case line[0] == '[' && !strings.ContainsAny(line, Blanks):
		return nil // This is a section heading, as in an INI file.
	}
	return StrayLine(line, "is not NAME = value")
}

// IsStatement reports whether a [Reader] would hand a line to its Statement.
func IsStatement(line string, running release.Version) bool {
	word, _ := CutWord(line)
	if line == "" || line[0] == '#' || slices.Contains([]string{"IF", "ELIF", "ELSE", "ENDIF"}, Key(word)) {
		return false
	}
	st, ok := cutStatement(line, running)
	return !ok || !st.isDefinition() && st.keyword() == ""
}

func (r *Reader) message(s *Scanner, st statement, position classad.Position, fatal bool) error {
	text, _, err := r.ExpandNow(st.value, position)
	if err != nil {
		return err
	}
	const longest = 500
	if len(text) > longest {
		text = Quote(text)
	}
	text = strings.ReplaceAll(text, Unknown, "")
	if s.template != "" {
		text = "use " + s.template + ": " + text
	}
	if fatal {
		return errors.New("error: " + text)
	}
	r.Warn(Remark, position, text, "")
	return nil
}

func (r *Reader) assign(s *Scanner, st statement, position classad.Position) error {
	name, complete, err := r.ExpandNow(st.name, position)
	if err != nil {
		return err
	}
	if r.Statement != nil && st.op == "=" {
		name, st.value = attributeCommand(name, st.value)
	}
	if complete && !IsName(name) {
		return StrayLine(name, "is not a name, which has only letters, digits and _ . /")
	}
	from := s.from
	var lines []int
	if st.op == "@=" {
		st.value, lines, err = s.block(st.value)
	}
	if err != nil || !complete {
		return err
	}
	if s.template == "" {
		r.checkTraps(name, st, position, from)
	}
	if st.op == "+=" {
		if e, _ := r.Scope(Key(name)); e != nil && e.Raw != "" {
			st.value = "$(" + name + ")" + st.joint + st.value
		}
	}
	if err := r.Define(name, Definition{Position: position, Text: st.value, Template: s.template}); err != nil {
		return err
	}
	if e := r.Get(Key(name)); lines != nil && e.Raw == st.value {
		e.Lines = lines
	}
	return nil
}

// attributeCommand turns a submit file's +Name into MY.Name, and -Name into the
// same with no value.
func attributeCommand(name, value string) (string, string) {
	if attribute, ok := strings.CutPrefix(name, "+"); ok {
		return "MY." + attribute, value
	}
	if attribute, ok := strings.CutPrefix(name, "-"); ok {
		return "MY." + attribute, ""
	}
	return name, value
}

// Define sets a name, as a line NAME = value does.
func (r *Reader) Define(name string, d Definition) error {
	key := Key(name)
	raw, err := r.replaceSelf(key, d.Text)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	r.set(key, &Entry{Name: name, Raw: raw, Written: d})
	return nil
}

// replaceSelf replaces the references in text to the name with the given key by
// the value that it has so far. Other macros wait until the name is asked for.
func (r *Reader) replaceSelf(key, text string) (string, error) {
	extension := r.extensions[key]
	delete(r.extensions, key)
	if !strings.Contains(text, "$") {
		return text, nil
	}
	x := r.expander()
	defer r.charge(x)
	unprefixed := r.unprefixed(key)
	x.only = func(name string) bool { return name == key || name == unprefixed }

	earlier := r.Get(key)
	first := scanMacro(text)
	if earlier == nil || first.kind != plainMacro || Key(first.body) != key || x.find(key) != earlier {
		return x.expand(text)
	}
	// Appending to a list line after line would take quadratic time, so the
	// value grows in place.
	if extension == nil {
		extension = new(strings.Builder)
		extension.WriteString(earlier.Raw)
		x.work += int64(extension.Len())
	}
	rest, err := x.expand(text[first.size:])
	if err != nil {
		return "", err
	}
	extension.WriteString(rest)
	if r.extensions == nil {
		r.extensions = make(map[string]*strings.Builder)
	}
	r.extensions[key] = extension
	return extension.String(), x.check(extension.Len())
}

func (r *Reader) unprefixed(key string) string {
	for _, prefix := range r.Prefixes {
		if rest, ok := strings.CutPrefix(key, prefix+"."); ok {
			return rest
		}
	}
	return key
}

// expander returns an Expander that goes on from the work done so far. The
// caller passes it to charge when done.
func (r *Reader) expander() *Expander {
	r.expanding = Expander{Settings: &r.Settings, Scope: r.Scope, work: r.work, buffer: r.expanding.buffer}
	return &r.expanding
}

func (r *Reader) charge(x *Expander) {
	r.work = x.work
	r.Drew = r.Drew || x.Drew
}

// Unknown stands in a result of [Reader.ExpandNow] for a value that is missing.
// No file can hold it.
const Unknown = "\x00"

// ExpandNow expands text with the definitions read so far. If a value is
// missing, it warns and reports that the result is not complete.
func (r *Reader) ExpandNow(text string, position classad.Position) (result string, complete bool, err error) {
	if !strings.Contains(text, "$") {
		return text, true, nil
	}
	x := r.expander()
	defer r.charge(x)
	x.placeholder = Unknown
	result, err = x.Expand(text)
	if len(x.Missing) == 0 {
		return result, true, err
	}
	cause := fmt.Sprintf("this line is passed over wherever the machine's $(%s) is not known", x.Missing[0])
	r.Warn(NeedsFact, position, cause, "")
	if !errors.Is(err, classad.ErrLimit) {
		err = nil
	}
	return result, false, err
}

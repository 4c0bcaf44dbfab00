package submit

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/macro"
)

// A builder makes the ads of one queue statement, in steps that each turn a few
// commands into attributes.
//
// As in HTCondor, the first job of a cluster is the base of the others, which hold
// only what differs. So after one job has run every step on that base, a step runs
// again only if it may come out otherwise: it made a difference before, one of its
// commands varies, or an attribute that it looks at has changed.
type builder struct {
	*submission
	position classad.Position // of the queue statement
	expander macro.Expander
	err      error // the first; the steps need not check

	steps   []*step
	running *step
	origin  classad.Position // of the running step's first command

	base  *classad.Ad
	edits []classad.Attr

	attributes map[string]*attribute // by spelling
	byKey      map[classad.NameKey]*attribute
	requests   []*attribute // those whose name starts with Request
	commands   map[string]*command

	clauses     clauses
	lastClauses []classad.Expr
	lastJoined  classad.Expr
}

type step struct {
	run    func(*builder)
	always bool
	due    bool // for the job at hand
}

// An attribute is what a builder knows of one name.
type attribute struct {
	name    classad.Name
	readers []*step // the steps that get or set it
	edit    int     // its index in the edits, if the name there is its own
}

// A command is what a builder knows of one name in the submit file.
type command struct {
	entry  *macro.Entry // nil if the name is not defined
	varies bool
	known  bool // whether value has been worked out
	value  value
}

// usualNames is about how many attributes and commands the steps ask for.
const usualNames = 100

func newBuilder(s *submission, position classad.Position) *builder {
	b := &builder{
		submission: s,
		position:   position,
		attributes: make(map[string]*attribute, usualNames),
		byKey:      make(map[classad.NameKey]*attribute, usualNames),
		commands:   make(map[string]*command, usualNames),
	}
	settings := s.reader.Settings
	b.expander = macro.Expander{Settings: &settings, Scope: s.find}
	for _, run := range b.plan() {
		b.steps = append(b.steps, &step{run: run})
	}
	b.rebase(s.clusterAd)
	return b
}

// rebase makes an ad the base of the jobs to come.
func (b *builder) rebase(base *classad.Ad) {
	b.base = base
	for name := range base.All() {
		if isRequest(name) {
			b.attribute(name.String())
		}
	}
	for _, s := range b.steps {
		s.always, s.due = false, true
	}
}

// The work charged for running a step, for an attribute in which a job differs from
// its cluster, and for planning a step, in bytes of macro expansion.
const stepCost, editCost, planCost = 16, 48, 128

// build returns the next job.
func (b *builder) build() (*classad.Ad, error) {
	b.edits = b.edits[:0]
	b.expander.Seed = uint64(b.cluster.value)<<32 + uint64(b.proc.value)
	for _, s := range b.steps {
		if s.due || s.always {
			b.running, b.origin = s, classad.Position{}
			s.run(b)
			s.due = false
			b.fail(b.site.err)
			b.fail(b.spend(stepCost))
		}
		if b.err != nil {
			return nil, b.err
		}
	}
	if err := b.spend(editCost * int64(len(b.edits))); err != nil {
		return nil, macro.At(b.position, err)
	}
	job := b.ad()
	if b.proc.value == 0 {
		b.clusterAd = flatten(job)
		b.rebase(b.clusterAd)
		return b.clusterAd, nil
	}
	return job, nil
}

// flatten returns an equal ad that is cheap to copy with changes.
func flatten(ad *classad.Ad) *classad.Ad { return classad.NewAd(exprs.Attrs(ad)...) }

// ad returns the job as it is so far.
func (b *builder) ad() *classad.Ad { return b.base.With(b.edits...) }

func isRequest(name classad.Name) bool { return strings.HasPrefix(name.Lower(), "request") }

// A spelling is a name in the forms in which ads and tables hold it.
type spelling struct {
	name classad.Name
	key  string
}

// spelling remembers the forms, for a file with many queue statements.
func (s *submission) spelling(text string) spelling {
	forms, known := s.spellings[text]
	if !known {
		forms = spelling{classad.NewName(text), macro.Key(text)}
		s.spellings[text] = forms
	}
	return forms
}

func (b *builder) attribute(text string) *attribute {
	a := b.attributes[text]
	if a != nil {
		return a
	}
	name := b.spelling(text).name
	a = b.byKey[name.Key()]
	if a == nil {
		a = &attribute{name: name}
		b.byKey[name.Key()] = a
		if isRequest(name) {
			// The last step, which writes Requirements, looks at every request.
			a.readers = append(a.readers, b.steps[len(b.steps)-1])
			b.requests = append(b.requests, a)
		}
	}
	b.attributes[text] = a
	return a
}

func (b *builder) isEdited(a *attribute) bool {
	return a.edit < len(b.edits) && b.edits[a.edit].Name.Equal(a.name)
}

func (b *builder) read(a *attribute) (classad.Expr, bool) {
	if !slices.Contains(a.readers, b.running) {
		a.readers = append(a.readers, b.running)
	}
	if b.isEdited(a) {
		return b.edits[a.edit].Expr, true
	}
	return b.base.Get(a.name)
}

// get returns an attribute of the job so far.
func (b *builder) get(name string) (classad.Expr, bool) { return b.read(b.attribute(name)) }

func (b *builder) has(name string) bool {
	_, ok := b.get(name)
	return ok
}

// literal returns an attribute that is written as a value, or else undefined.
func (b *builder) literal(name string) classad.Value {
	x, _ := b.get(name)
	v, _ := x.Value()
	return v
}

// text returns an attribute that is written as a string, or else "".
func (b *builder) text(name string) string {
	text, _ := b.literal(name).Text()
	return text
}

func (b *builder) set(name string, x classad.Expr) {
	a := b.attribute(name)
	old, had := b.read(a)
	if had && old.Identical(x) {
		return
	}
	if !b.isEdited(a) {
		a.edit = len(b.edits)
		b.edits = append(b.edits, classad.Attr{Name: a.name})
	}
	b.edits[a.edit].Expr = x
	if !b.running.always && b.origin.Line > 0 && b.result.Origins[a.name.Key()].Line == 0 {
		b.result.Origins[a.name.Key()] = b.origin
	}
	b.running.always = true
	for _, reader := range a.readers {
		reader.due = true
	}
}

func (b *builder) setString(name, text string) { b.set(name, classad.String(text).Expr()) }
func (b *builder) setInt(name string, n int64) { b.set(name, classad.Int(n).Expr()) }
func (b *builder) setBool(name string, v bool) { b.set(name, classad.Bool(v).Expr()) }

// setDefault sets an attribute that the job does not have yet.
func (b *builder) setDefault(name string, v classad.Value) {
	if !b.has(name) {
		b.set(name, v.Expr())
	}
}

// command returns the first of the commands that the file defines, if only as
// nothing.
func (b *builder) command(names ...string) value {
	for _, name := range names {
		c := b.lookUp(name)
		if c.entry == nil {
			continue
		}
		if !c.known || c.varies {
			b.expand(c)
		}
		b.running.always = b.running.always || c.varies
		if b.origin.Line == 0 && c.value.given() {
			b.origin = c.value.position
		}
		return c.value
	}
	return value{}
}

func (b *builder) lookUp(name string) *command {
	c := b.commands[name]
	if c == nil {
		key := b.spelling(name).key
		c = &command{entry: cmp.Or(b.variables[key], b.reader.Get(key)), varies: b.variables[key] != nil}
		b.commands[name] = c
	}
	return c
}

func (b *builder) expand(c *command) {
	b.expander.Reset()
	b.sawVariable = false
	text, err := b.expander.Value(c.entry)
	c.value = value{name: c.entry.Name, text: macro.Trim(text), position: c.entry.Written.Position}
	c.varies = c.varies || b.sawVariable || b.expander.Drew
	if !c.known {
		b.used[c.entry], b.values[c.entry] = true, cmp.Or(b.values[c.entry], c.value.text)
	}
	c.known = true
	if err == nil {
		err = b.spend(b.expander.Work())
	}
	b.fail(macro.At(c.value.position, err))
}

func (b *builder) fail(err error) {
	if b.err == nil {
		b.err = err
	}
}

// refuse fails on account of a value or, if that is the zero value, of the queue
// statement.
func (b *builder) refuse(v value, cause, fix string) {
	if v.name == "" {
		v.position = b.position
	}
	b.fail(v.fault(errors.New(cause), fix))
}

func (b *builder) warn(v value, cause, fix string) {
	w := macro.NewWarning(config.Ignored, v.position, cause, fix)
	w.Knob = v.name
	b.reader.Add(w)
}

// expr parses a value. If that fails, so does the job.
func (b *builder) expr(v value) classad.Expr {
	x, err := b.exprs.Parse(v.text)
	if err != nil {
		b.fail(v.fault(err, expressionFix(v.text)))
	}
	return x
}

// formula parses an expression that this package wrote.
func (b *builder) formula(text string) classad.Expr {
	return b.expr(value{text: text, position: b.position})
}

// setExpr sets an attribute to a value, if that is given.
func (b *builder) setExpr(name string, v value) {
	if v.given() {
		b.set(name, b.expr(v))
	}
}

// boolean evaluates a value as a condition, which is false if none is given.
func (b *builder) boolean(v value) bool {
	if !v.given() {
		return false
	}
	n, ok := b.evaluate(v.text).Number()
	if !ok {
		b.refuse(v, macro.Quote(v.text)+" is not true or false", "")
	}
	return n != 0
}

// integer evaluates a value as a number, and drops any fraction.
func (b *builder) integer(v value) int64 {
	result := b.evaluate(v.text)
	if n, ok := result.Int(); ok {
		return n
	}
	f, ok := result.Number()
	if !ok || !(math.Abs(f) < math.MaxInt64) {
		b.refuse(v, fmt.Sprintf("%s is not a whole number", macro.Quote(v.text)), "")
		return 0
	}
	return int64(f)
}

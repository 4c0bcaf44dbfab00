package startd

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/internal/ads"
)

// A View answers for a configuration as the startd behind a slot ad would:
// SLOT_TYPE_n_X comes before STARTD.X and that before X, and the machine's
// facts are taken from the ad. Slots that agree in all that matters share one
// answer and one parsed expression, so asking for every slot is cheap.
//
// Facts that the configuration already has hold for every slot.
//
// A View is not safe for concurrent use. Its memory grows with the number of
// distinct answers; drop it along with the slots.
type View struct {
	root   *scope
	knobs  map[string]config.Knob  // those that are the same on every machine
	exprs  map[string]classad.Expr // by text
	asked  map[string]bool         // the facts that some answer needed
	known  []config.Warning        // those that the caller has from the configuration
	faults faults
}

// A scope is the configuration with some facts filled in.
type scope struct {
	config   *config.Config
	settled  []string          // the facts that were looked for, found or not
	narrower map[string]*scope // by further facts and their values
	answers  map[question]*answer
}

type question struct {
	kind             questionKind
	text             string
	slotType, slotID int64
}

type questionKind uint8

const (
	askKnob questionKind = iota
	askExpr
	askBool
	askPolicy
	askLayout
	askSharing
)

type answer struct {
	value any
	err   error
	needs []string // facts without which it does not count
}

// NewView returns the startds' view of cfg.
func NewView(cfg *config.Config) *View {
	v := &View{
		known: cfg.Warnings(),
		knobs: make(map[string]config.Knob),
		exprs: make(map[string]classad.Expr),
		asked: make(map[string]bool),
	}
	v.root = v.newScope(cfg.For("STARTD"), nil)
	return v
}

// newScope passes on the warnings from lines that only this scope reads.
func (v *View) newScope(cfg *config.Config, settled []string) *scope {
	isOpen := func(fact string) bool { return !slices.Contains(settled, fact) }
	if !slices.ContainsFunc(cfg.MissingFacts(), isOpen) {
		for _, w := range cfg.Warnings() {
			if !slices.Contains(v.known, w) {
				v.faults.add(newFault(MisreadLine, w.Position, w.Cause).withFix(w.Fix))
			}
		}
	}
	return &scope{config: cfg, settled: settled}
}

// Lookup returns a knob for the given slot.
func (v *View) Lookup(slot *classad.Ad, name string) (config.Knob, error) {
	return ask(v, slot, question{kind: askKnob, text: name}, func(r *reader) (config.Knob, error) {
		return r.slotKnob(name)
	})
}

// Expr returns a knob for the given slot as an expression, and whether it is
// defined.
func (v *View) Expr(slot *classad.Ad, name string) (x classad.Expr, defined bool, err error) {
	found, err := ask(v, slot, question{kind: askExpr, text: name}, func(r *reader) (*classad.Expr, error) {
		knob, err := r.slotKnob(name)
		if err != nil || isBlank(knob) {
			return nil, err
		}
		x, err := v.parse(knob)
		return &x, err
	})
	if found == nil || err != nil {
		return x, false, err
	}
	return *found, true, nil
}

// Bool returns a knob for the given slot as a boolean, or fallback if it is not
// defined.
func (v *View) Bool(slot *classad.Ad, name string, fallback bool) (bool, error) {
	found, err := ask(v, slot, question{kind: askBool, text: name}, func(r *reader) (*bool, error) {
		knob, err := r.slotKnob(name)
		if err != nil || isBlank(knob) {
			return nil, err
		}
		b, err := knob.Bool()
		return &b, err
	})
	if found == nil || err != nil {
		return fallback, err
	}
	return *found, nil
}

// ask computes an answer with no facts, then with those that it turned out to
// need, and so on, remembering each step.
func ask[T any](v *View, slot *classad.Ad, q question, compute func(*reader) (T, error)) (T, error) {
	slotType, _ := ads.Literal(slot, attrSlotTypeID).Int()
	q.slotType = max(slotType, -slotType) // old releases negate a dynamic slot's
	for s := v.root; ; {
		a := s.answers[q]
		if a == nil {
			a = v.answer(s, q, func(r *reader) (any, error) { return compute(r) })
		}
		if len(a.needs) == 0 {
			value, _ := a.value.(T)
			return value, a.err
		}
		s = v.narrow(s, a.needs, slot)
	}
}

func (v *View) answer(s *scope, q question, compute func(*reader) (any, error)) *answer {
	r := &reader{view: v, scope: s, question: q}
	a := new(answer)
	r.need(s.config.MissingFacts())
	if len(r.needs) == 0 {
		a.value, a.err = compute(r)
	}
	a.needs = r.needs
	if len(a.needs) == 0 {
		v.faults.add(r.faults...)
	}
	if s.answers == nil {
		s.answers = make(map[question]*answer)
	}
	s.answers[q] = a
	return a
}

// maxScopes bounds the memory taken when every host reads the files its own way.
const maxScopes = 1024

func (v *View) narrow(s *scope, needs []string, slot *classad.Ad) *scope {
	var id strings.Builder
	for _, name := range needs {
		id.WriteString(name + "=" + fact(slot, name) + "\n")
	}
	if next := s.narrower[id.String()]; next != nil {
		return next
	}
	facts := make(config.Facts, len(needs))
	for _, name := range needs {
		v.asked[name] = true
		if value := fact(slot, name); value != "" {
			facts[name] = value
		}
	}
	next := v.newScope(s.config.WithFacts(facts), slices.Concat(s.settled, needs))
	if s.narrower == nil || len(s.narrower) >= maxScopes {
		s.narrower = make(map[string]*scope)
	}
	s.narrower[id.String()] = next
	return next
}

// isGiven reports whether the configuration came with a fact. One that its
// files set, as a dump does, yields to the machine's.
func (v *View) isGiven(fact string) bool {
	knob, _ := v.root.config.Lookup(fact)
	return knob.Defined() && !knob.Set
}

func (v *View) parse(knob config.Knob) (classad.Expr, error) {
	if x, ok := v.exprs[knob.Value]; ok && len(knob.Missing) == 0 {
		return x, nil
	}
	x, err := knob.Expr()
	if err == nil {
		v.exprs[knob.Value] = x
	}
	return x, err
}

// A reader looks knobs up for one question, and notes the facts that they lack.
type reader struct {
	view  *View
	scope *scope
	question
	needs  []string
	faults []*Fault
}

func (r *reader) need(facts []string) {
	for _, name := range facts {
		if !slices.Contains(r.scope.settled, name) && !slices.Contains(r.needs, name) {
			r.needs = append(r.needs, name)
		}
	}
}

func (r *reader) knob(name string) (config.Knob, error) {
	if knob, ok := r.view.knobs[name]; ok {
		return knob, nil
	}
	knob, err := r.scope.config.Lookup(name)
	open := slices.DeleteFunc(slices.Clone(knob.Facts), r.view.isGiven)
	r.need(open)
	// The root answers only if no fact decides which lines are read.
	if r.scope == r.view.root && err == nil && len(open) == 0 {
		r.view.knobs[name] = knob
	}
	return knob, err
}

// slotKnob is knob, with the slot type's own setting first.
func (r *reader) slotKnob(name string) (config.Knob, error) {
	return r.firstOf(r.typed(name), name)
}

func (r *reader) typed(name string) string {
	return "SLOT_TYPE_" + strconv.FormatInt(r.slotType, 10) + "_" + name
}

// firstOf returns the first of the knobs that is defined, or else the last. It
// counts as set if one that was passed over is.
func (r *reader) firstOf(names ...string) (knob config.Knob, err error) {
	var passed config.Knob
	for _, name := range names {
		knob, err = r.knob(name)
		if err != nil || !isBlank(knob) {
			break
		}
		if knob.Set && !passed.Set {
			passed = knob
		}
	}
	if passed.Set && !knob.Set {
		knob.Set, knob.Name, knob.Position = true, passed.Name, cmp.Or(passed.Position, knob.Position)
	}
	return knob, err
}

// isBlank reports whether the knob would be empty on any machine.
func isBlank(knob config.Knob) bool {
	return strings.TrimSpace(knob.Value) == "" && len(knob.Missing) == 0
}

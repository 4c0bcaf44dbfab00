package startd

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
)

// Reconfigure returns the slots as their startds would advertise them after
// reading cfg. A knob that cfg sets replaces what the ads say, and what it
// leaves unset stays as they have it. No slot is resized.
//
// The knobs are START, RANK, SLOT_WEIGHT, MAXJOBRETIREMENTTIME, NUM_CLAIMS,
// CONSUMPTION_*, WithinResourceLimits, STARTD_SLOT_ATTRS, STARTD_HEALTH_EXPRS,
// *_REQUIREMENTS_CLAUSES and those that STARTD_ATTRS names, each with its
// SLOT_TYPE_n_ and STARTD. forms. Turning CONSUMPTION_POLICY on or off adds or
// removes all that goes with it. A slot that is draining keeps its Start.
//
// An ad that needs no change is returned as it is. There is one warning for
// each knob that changed any ad, and one for each that could not be applied.
func Reconfigure(cfg *config.Config, slots []*classad.Ad) ([]*classad.Ad, []classad.Warning, error) {
	e := newEditor(NewView(cfg))
	result := make([]*classad.Ad, len(slots))
	for i, slot := range slots {
		ad, err := e.reconfigure(slot)
		if err != nil {
			return nil, nil, err
		}
		result[i] = ad
	}
	if err := e.view.shareSlotAttrs(result); err != nil {
		return nil, nil, err
	}
	var warnings []classad.Warning
	for _, f := range e.view.faults.list {
		warnings = append(warnings, f.Warning)
	}
	for _, c := range e.changes {
		warnings = append(warnings, classad.Warning{Position: c.position, Message: fmt.Sprintf(
			"%s differs from %d of %d slot ads; the configuration wins", c.knob, c.slots, len(slots))})
	}
	return result, warnings, nil
}

// An editor applies policies to slot ads, one at a time.
type editor struct {
	view     *View
	bySlotID bool // whether there may be a knob like SLOT2_Rack

	slot    *classad.Ad
	serial  int
	added   []classad.Attr
	removed []classad.Name

	changes []*change
	byKnob  map[string]*change
}

// A change counts the ads that a knob altered.
type change struct {
	knob       string
	position   classad.Position
	slots      int
	lastSerial int
}

var numberedKnob = regexp.MustCompile(`(?i)SLOT\d+_`)

func newEditor(view *View) *editor {
	cfg := view.root.config
	isNumbered := slices.ContainsFunc(slices.Collect(cfg.Names()), numberedKnob.MatchString)
	return &editor{view: view, bySlotID: isNumbered || len(cfg.MissingFacts()) > 0, byKnob: make(map[string]*change)}
}

// resourceList returns the slot's MachineResources. An ad written by hand may
// lack that, and then has disk and GPUs only if it gives an amount of them.
func resourceList(slot *classad.Ad) string {
	if list, ok := ads.Literal(slot, attrMachineResources).Text(); ok {
		return list
	}
	return strings.Join(slices.DeleteFunc([]string{"Disk", "GPUs"}, func(name string) bool {
		_, has := slot.Lookup(name)
		return !has
	}), " ")
}

func (e *editor) reconfigure(slot *classad.Ad) (*classad.Ad, error) {
	q := question{kind: askPolicy, text: resourceList(slot)}
	if e.bySlotID {
		q.slotID, _ = ads.Literal(slot, attrSlotID).Int()
	}
	p, err := ask(e.view, slot, q, (*reader).policy)
	if err != nil {
		return nil, err
	}

	e.slot, e.added, e.removed = slot, e.added[:0], e.removed[:0]
	e.serial++
	for _, s := range p.settings {
		// While a slot drains, its Start is the one that condor_drain gave.
		if !s.Name.Equal(attrStart) || !ads.IsDraining(slot) {
			e.apply(s)
		}
	}
	p.requirements.apply(e)
	if err := p.consumption.apply(e); err != nil {
		return nil, err
	}
	if len(e.removed) > 0 {
		slot = slot.Without(e.removed...)
	}
	if len(e.added) > 0 {
		slot = slot.With(e.added...)
	}
	if slices.ContainsFunc(e.added, func(a classad.Attr) bool { return a.Name.Equal(attrRetirement) }) {
		slot = e.withRetirement(slot)
	}
	return slot, nil
}

// withRetirement works out anew how long a running job may stay. If that
// depends on the job's ad, which is not at hand, the old figure stands.
func (e *editor) withRetirement(slot *classad.Ad) *classad.Ad {
	ran, running := ads.Literal(slot, attrJobRunTime).Number()
	if !running {
		return slot
	}
	v, err := e.view.root.config.Env().Eval(classad.Ref(attrRetirement), slot, nil)
	allowed, ok := v.Number()
	if err != nil || !ok || math.IsNaN(allowed-ran) {
		return slot
	}
	left := int64(min(max(allowed-ran, 0), math.MaxInt32))
	return slot.With(classad.Attr{Name: attrRetirementLeft, Expr: classad.Int(left).Expr()})
}

// apply changes the slot, unless it says the same already.
func (e *editor) apply(s *setting) {
	old, ok := e.slot.Get(s.Name)
	switch {
	case s.removed:
		e.remove(s.Name, &s.knob)
	case ok && old.Equal(s.Expr):
		// Ads from one reader share equal expressions. Joining them makes the
		// next comparison instant, and keeps all the slots on one tree.
		s.Expr = old
	case !ok || !s.numeric || !sameNumber(old, s.Expr):
		e.set(s.Attr, &s.knob)
	}
}

func sameNumber(x, y classad.Expr) bool {
	v, _ := x.Value()
	w, _ := y.Value()
	a, aOK := v.Number()
	b, bOK := w.Number()
	return aOK && bOK && a == b
}

func (e *editor) set(attr classad.Attr, cause *config.Knob) {
	e.added = append(e.added, attr)
	e.count(cause)
}

func (e *editor) remove(name classad.Name, cause *config.Knob) {
	if exprs.Has(e.slot, name) {
		e.removed = append(e.removed, name)
		e.count(cause)
	}
}

func (e *editor) count(cause *config.Knob) {
	c := e.byKnob[cause.Name]
	if c == nil {
		c = &change{knob: cause.Name, position: cause.Where()}
		e.byKnob[cause.Name] = c
		e.changes = append(e.changes, c)
	}
	if c.lastSerial != e.serial {
		c.slots, c.lastSerial = c.slots+1, e.serial
	}
}

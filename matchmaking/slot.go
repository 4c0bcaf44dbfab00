package matchmaking

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
)

// detached is the id of a slot that is in no index.
const detached = -1

// A slot is a slot ad that was given, and what has happened to it since.
type slot struct {
	// What a search looks at first.
	room     room // +Inf where the ad gives no plain number
	weight   Amount
	family   *family
	refusals []*condition // jobs that meet one are refused, until the slot changes
	id       int32        // its place in the input, which breaks ties
	offered  bool

	name           string
	base           *classad.Ad
	partitionable  bool
	dynamic        bool
	offline        bool
	given, free    []Amount // by family resource: what base shows, and what is left
	fault          error
	debt, debtCall int64 // costly steps, and the call that ran them up

	// sketch is the ad that evaluation sees, or nil if it has to be made again.
	sketch       *classad.Ad
	sketchedFor  int64 // the machine's count of dynamic slots
	correct      slotTraits
	watchesUsage bool

	machine *machine
	// givenSlots is the ad's TotalSlots, or -1 if it has none. givenDynamic is how
	// many of the machine's dynamic slots that counts.
	givenSlots, givenDynamic int64

	// holder has the whole slot.
	holder *claim

	// These are for a partitionable slot.
	children []*claim
	carved   int        // children that base does not reflect
	departed []string   // children that base reflects, but that have ended
	devices  [][]device // the free ones, by family resource; nil until needed
	highest  int        // the highest number that a child has; -1 until needed
	reserved int        // the highest among dynamic slots that have an ad, but no claim
	lent     bool       // free is the negotiator's guess: see predict.go
	matches  int        // how often a prediction has matched the slot in this cycle
}

// A machine is the slots that count towards one TotalSlots.
type machine struct {
	name    string
	slots   []*slot
	dynamic int64
}

// readSlot makes a slot of an ad. It is in no inventory yet.
func (m *matcher) readSlot(ad *classad.Ad) (*slot, error) {
	fields := m.record(ad)
	s := &slot{
		id:            detached,
		name:          fields.text(nameName),
		base:          ad,
		partitionable: fields.flag(namePartitionable),
		dynamic:       fields.flag(nameDynamicSlot),
		offline:       fields.flag(nameOffline) || strings.EqualFold(fields.text(nameState), "Matched"),
		givenSlots:    max(fields.integer(nameTotalSlots, -1), -1),
		highest:       -1,
		machine:       noMachine,
	}
	s.family = m.familyOf(&fields, s.partitionable)
	s.free = make([]Amount, len(s.family.resources))
	for i, r := range s.family.resources {
		f := fields.number(r.name, 0)
		// A Pool's slot is overdrawn if its machine shrank under its claims.
		if !inRange(f) && (!m.live || !inRange(-f)) {
			return s, outOfRange(r.name.String(), f)
		}
		s.free[i] = amountOf(f)
	}
	if s.given = s.free; fields.err != nil {
		return s, fields.err
	}
	s.measure()
	weight, err := m.weigh(m.pair(nil, s, nil), s.free)
	s.weight = weight
	return s, err
}

// noMachine belongs to slots that are in no inventory. Nothing changes it.
var noMachine = &machine{}

// blankSlot returns a slot with no ad, against which a job is evaluated alone.
func blankSlot(f *family) *slot {
	return &slot{id: detached, family: f, givenSlots: -1, machine: noMachine}
}

// measure follows a change to free.
func (s *slot) measure() {
	s.sketch = nil
	for axis, i := range s.family.onAxis {
		x, present := s.base.Get(standardResources[axis].name)
		switch {
		case i >= 0 && (x.IsConstant() || !s.isPristine()):
			s.room[axis] = s.free[i].float
		case present:
			s.room[axis] = math.Inf(1)
		}
	}
}

// isPristine reports whether base still shows the slot's resources and children.
func (s *slot) isPristine() bool { return s.carved == 0 && len(s.departed) == 0 && !s.lent }

// weigh returns the weight of the slot in p, which has the given amounts.
func (m *matcher) weigh(p pairing, amounts []Amount) (Amount, error) {
	if m.policy.CountSlots {
		return amountOf(1), nil
	}
	f := p.slot.family
	if f.weighedBy >= 0 {
		if weight := amounts[f.weighedBy]; weight.float > 0 {
			return weight, nil
		}
		return Amount{}, nil
	}
	start := m.reads.bookmark()
	defer m.reads.rewind(start)
	p.request, p.job = nil, nil
	weight, ok := m.eval(&p, slotSide, f.weight).Number()
	if !ok {
		if weight, ok = m.eval(&p, slotSide, m.policy.SlotWeight).Number(); !ok {
			weight = 1
		}
	}
	if weight < 0 && slices.ContainsFunc(amounts, func(a Amount) bool { return a.float < 0 }) {
		weight = 0
	}
	if !inRange(weight) {
		return Amount{}, outOfRange(fmt.Sprintf("SlotWeight (%s)", brief(f.weight)), weight)
	}
	return amountOf(weight), p.slot.fault
}

// resources returns amounts of the slot's resources, in a form that callers may keep.
func (s *slot) resources(amounts []Amount) Resources {
	return Resources{kinds: s.family.resources, amounts: amounts}
}

package matchmaking

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/slotname"
)

// An inventory is a matcher's slots.
type inventory struct {
	slots    []*slot // by id; nil where one was removed
	byName   map[string]*slot
	machines map[string]*machine
	families families
	weight   Amount // of all slots, claimed or not
}

// load adds slots as a collector would list them, claims and dynamic slots
// included. It returns the ads that it could not add.
func (m *matcher) load(ads []*classad.Ad) (rest []*classad.Ad) {
	m.slots = slices.Grow(m.slots, len(ads))
	m.byName, m.machines = make(map[string]*slot, len(ads)), make(map[string]*machine, len(ads))
	for i, ad := range ads {
		if m.spend(stepsPerAd); m.halted != nil {
			return nil
		}
		if !m.loadSlot(ad, i) {
			rest = append(rest, ad)
		}
	}
	for _, s := range m.slots {
		if s.dynamic {
			m.adopt(s)
		}
	}
	for _, s := range m.slots {
		s.givenDynamic = s.machine.dynamic
		m.offer(s)
	}
	return rest
}

func (m *matcher) loadSlot(ad *classad.Ad, position int) bool {
	fields := m.record(ad)
	if !m.live && !fields.eval(m.policy.SlotConstraint, nil).IsTrue() && fields.err == nil {
		// Unlike HTCondor, a strict cycle counts a claim that it may not touch.
		if !m.predicting && isClaimed(&fields) {
			s, _ := m.readSlot(ad)
			_ = m.readClaim(s, &fields) // what is wrong with it matters to no match
		}
		return false
	}
	s, err := m.readSlot(ad)
	if s.name == "" {
		s.name = "#" + strconv.Itoa(position+1)
		s.base, s.sketch = s.base.With(attr(nameName, text(s.name))), nil
	}
	if kind := fields.text(nameMyType); kind != "" && !strings.EqualFold(kind, "Machine") && !strings.EqualFold(kind, "Slot") {
		m.problems = append(m.problems, Problem{Slot: s.name, Err: fmt.Errorf("its MyType is %q, not \"Machine\"", kind)})
		return false
	}
	if m.byName[s.name] != nil {
		m.problems = append(m.problems, Problem{Slot: s.name, Err: fmt.Errorf("%w name; the first is used", ErrDuplicate)})
		return false
	}
	m.insert(s)
	// A bad ad's claim still counts against its limits.
	if claimErr := m.readClaim(s, &fields); err == nil {
		err = claimErr
	}
	if err != nil {
		s.fault = err
		m.problems = append(m.problems, Problem{Slot: s.name, Err: err})
	}
	return true
}

// insert adds a slot, but does not offer it yet.
func (m *matcher) insert(s *slot) {
	s.id = int32(len(m.slots))
	m.slots = append(m.slots, s)
	m.index.stamps = append(m.index.stamps, unlisted)
	m.byName[s.name] = s
	m.weight = m.weight.Add(s.weight)
	m.join(s)

	name := machineName(s)
	if s.machine = m.machines[name]; s.machine == nil {
		s.machine = &machine{name: name}
		m.machines[name] = s.machine
	}
	s.machine.slots = append(s.machine.slots, s)
}

// machineName returns the name of the startd, which is what follows the first
// @: one host can run several.
func machineName(s *slot) string {
	if _, startd, ok := strings.Cut(s.name, "@"); ok {
		return startd
	}
	return s.name
}

// remove undoes insert.
func (m *matcher) remove(s *slot) {
	m.withdraw(s)
	m.slots[s.id] = nil
	delete(m.byName, s.name)
	m.weight = m.weight.Sub(s.weight)
	m.leave(s.family)
	if s.machine.slots = slices.DeleteFunc(s.machine.slots, func(t *slot) bool { return t == s }); len(s.machine.slots) == 0 {
		delete(m.machines, s.machine.name)
	}
}

// adopt links a dynamic slot that was given to its parent, if that was given too.
func (m *matcher) adopt(s *slot) {
	names, number := slotname.Parents(s.name)
	var parent *slot
	for _, name := range names {
		parent = cmp.Or(parent, m.byName[name])
	}
	switch c := s.holder; {
	case parent == nil || !parent.partitionable:
	case c == nil || s.fault != nil:
		parent.reserved = max(parent.reserved, number)
	default:
		c.host, c.number, c.inHost = parent, number, true
		c.cut.devices = m.readDevices(s.base, s.family)
		parent.children = append(parent.children, c)
		parent.machine.dynamic++
	}
}

// offer puts the slot on offer if a job could have it, and notes that it has changed.
func (m *matcher) offer(s *slot) {
	s.offered = s.fault == nil && !s.offline && (s.holder == nil || m.isContestable(s))
	m.index.touch(s)
}

func (m *matcher) withdraw(s *slot) {
	s.offered = false
	m.index.touch(s)
}

// changed follows a change to a partitionable slot's children or free resources.
func (m *matcher) changed(s *slot) {
	weight, err := m.weigh(m.pair(nil, s, nil), s.free)
	if err != nil && s.fault == nil {
		m.setAside(s, err)
	}
	m.weight = m.weight.Add(weight.Sub(s.weight))
	s.weight = weight
	m.index.touch(s)
	if !m.reads.everTotalSlots {
		return
	}
	for _, sibling := range s.machine.slots {
		if sibling != s && sibling.offered {
			m.index.touch(sibling)
		}
	}
}

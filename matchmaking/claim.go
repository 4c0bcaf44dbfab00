package matchmaking

import (
	"cmp"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/slotname"
)

// defaultVacateTime is HTCondor's MACHINEMAXVACATETIME, in seconds.
const defaultVacateTime = 600

// A claim is a job's hold on a whole slot, or on a cut of a partitionable one.
type claim struct {
	submitter *submitter
	weight    Amount
	limits    limitList

	// slot is nil for a dynamic slot that was split off here, which has no ad
	// until one is asked for. host is the parent of a dynamic slot.
	slot, host *slot

	// origin is the ad, and family the resources, that cut was taken from.
	origin *classad.Ad
	family *family
	cut    cut
	number int  // the 3 in slot1_3
	inHost bool // the host's base ad reflects this claim

	// job and since are set for a claim that was granted here.
	job   *job
	since int64

	// These come from the ad of a slot that was claimed already.
	jobID      string
	rank       float64
	retirement float64
	lingers    bool // if preempted, the job still has more than its vacate time

	// successor will have the slot once its job has retired.
	successor *claim
}

func (c *claim) id() string {
	if c.job != nil {
		return c.job.id()
	}
	return c.jobID
}

// parent returns the static or partitionable slot that the claim is on.
func (c *claim) parent() *slot {
	if c.host != nil {
		return c.host
	}
	return c.slot
}

func isClaimed(slot *record) bool {
	state := slot.text(nameState)
	return strings.EqualFold(state, "Claimed") || strings.EqualFold(state, "Preempting") ||
		state == "" && slot.text(nameRemoteUser) != ""
}

// readClaim gives the slot the holder that its ad shows, if any.
func (m *matcher) readClaim(s *slot, fields *record) error {
	if s.partitionable || !isClaimed(fields) {
		return fields.err
	}
	user := fields.text(nameAccountingGroup, nameRemoteUser)
	c, err := m.givenClaim(s, user, fields.text(nameJobID), fields.text(nameConcurrencyLimits))
	c.weight, c.rank = s.weight, fields.number(nameCurrentRank, 0)
	if left := fields.number(nameRetirementLeft, 0); left > 0 {
		c.retirement, c.lingers = min(left, MaxAmount), left > fields.number(nameMaxVacate, defaultVacateTime)
	}
	s.holder = c
	m.ledger.charge(c)

	if next := fields.text(namePreemptingGroup, namePreemptingUser); next != "" && err == nil {
		c.successor, err = m.givenClaim(s, next, fields.text(namePreemptingJob), fields.text(namePreemptingLimits))
		if !m.predicting { // HTCondor charges a successor only in the cycle that matches it
			c.successor.weight = s.weight
		}
		m.ledger.charge(c.successor)
	}
	return cmp.Or(fields.err, err)
}

func (m *matcher) givenClaim(s *slot, user, jobID, limits string) (*claim, error) {
	c := &claim{
		submitter: m.ledger.submitter(m.qualify(user, "")),
		slot:      s, origin: s.base, family: s.family, cut: cut{sizes: s.free}, jobID: jobID,
	}
	var err error
	c.limits, err = parseLimits(limits)
	return c, err
}

// grant gives the job what was offered, and returns the claims that this ended.
// If the slot's job has retirement time left, the new claim is only its successor.
func (m *matcher) grant(j *job, o *offer) (c *claim, ended []*claim) {
	s := o.slot
	c = &claim{
		submitter: j.submitter, weight: o.cost, limits: o.limits,
		origin: s.base, family: s.family, job: j, since: m.now.Unix(),
	}
	switch old := s.holder; {
	case s.partitionable:
		for _, victim := range o.victims {
			m.release(victim)
		}
		ended = o.victims
		c.host, c.cut, c.number = s, o.cut, s.nextNumber()
		m.giveOut(s, c)
		m.weight = m.weight.Add(c.weight)
		m.changed(s)
	case old != nil && old.lingers:
		c.slot, c.cut.sizes, old.successor = s, s.free, c
		m.withdraw(s)
	default:
		c.slot, c.cut.sizes = s, s.free
		if old != nil {
			ended = []*claim{old}
			m.handOver(old, c)
		}
		s.holder = c
		m.withdraw(s)
	}
	m.ledger.charge(c)
	return c, ended
}

// handOver passes a slot from one claim to the next. A dynamic slot keeps its size.
func (m *matcher) handOver(old, next *claim) {
	m.ledger.refund(old)
	m.moment[onRelease]++
	next.slot.base = unclaimedAd(next.slot.base)
	if host := old.host; host != nil {
		next.host, next.cut, next.number = host, old.cut, old.number
		m.takeBack(host, old)
		m.giveOut(host, next)
		m.changed(host)
	}
}

// release ends a claim, and gives back exactly what it took.
func (m *matcher) release(c *claim) {
	m.ledger.refund(c)
	if c.successor != nil {
		m.ledger.refund(c.successor)
	}
	m.moment[onRelease]++
	if c.host == nil {
		s := c.slot
		s.holder = nil
		if c.job == nil {
			s.base = unclaimedAd(s.base)
			m.reconsider(s)
		}
		m.offer(s)
		return
	}
	if c.slot != nil {
		m.remove(c.slot)
	} else {
		m.weight = m.weight.Sub(c.weight)
	}
	m.takeBack(c.host, c)
	m.changed(c.host)
}

// giveOut takes the claim's cut from a partitionable slot.
func (m *matcher) giveOut(s *slot, c *claim) {
	s.free = slices.Clone(s.free)
	for i, r := range c.family.resources {
		if at := s.family.position(r, i); at >= 0 {
			s.free[at] = s.free[at].Sub(c.cut.sizes[i])
			m.takeDevices(s, at, c.cut.of(i))
		}
	}
	s.children = append(s.children, c)
	if s.highest >= 0 {
		s.highest = max(s.highest, c.number)
	}
	s.carved++
	s.machine.dynamic++
	s.measure()
}

// takeBack undoes giveOut, also for a child that came with the slot's ad.
func (m *matcher) takeBack(s *slot, c *claim) {
	s.free = slices.Clone(s.free)
	for i, r := range c.family.resources {
		if at := s.family.position(r, i); at >= 0 {
			s.free[at] = s.free[at].Add(c.cut.sizes[i])
			m.returnDevices(s, at, c.cut.of(i), c.inHost)
		}
	}
	s.children = slices.DeleteFunc(s.children, func(child *claim) bool { return child == c })
	if c.inHost {
		s.departed = append(s.departed, c.slot.name)
	} else {
		s.carved--
	}
	if c.number >= s.highest {
		s.highest = -1
	}
	if s.isPristine() {
		s.devices = nil
	}
	s.machine.dynamic--
	s.measure()
}

// position returns where the family has the resource, or -1. It is nearly
// always at the hint.
func (f *family) position(r *resource, hint int) int {
	if hint < len(f.resources) && f.resources[hint] == r {
		return hint
	}
	return slices.IndexFunc(f.resources, func(own *resource) bool { return own.name.Equal(r.name) })
}

// nextNumber returns the number for the slot's next dynamic slot: one past the
// highest in use.
func (s *slot) nextNumber() int {
	if s.highest < 0 {
		s.highest = max(s.highestUnseenNumber(), s.reserved)
		for _, c := range s.children {
			s.highest = max(s.highest, c.number)
		}
	}
	return s.highest + 1
}

// highestUnseenNumber accounts for children that the slot's ad tells of, but
// whose own ads were not given.
func (s *slot) highestUnseenNumber() int {
	count, _ := literal(s.base, nameNumDynamicSlots).Int()
	if count <= int64(len(s.children)-s.carved+len(s.departed)) {
		return 0
	}
	highest := int(min(count, 1<<30))
	names, _ := literal(s.base, nameChildName).List()
	for _, v := range names {
		name, _ := v.Text()
		_, number := slotname.Parents(name)
		highest = max(highest, number)
	}
	return highest
}

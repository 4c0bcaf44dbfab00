package matchmaking

import (
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/slotname"
)

// childPrefix starts the lists in which a partitionable slot repeats an
// attribute of each of its dynamic slots, such as ChildCpus.
const childPrefix = "child"

// claimAttrs are the attributes that a claim brings to a slot.
var claimAttrs = []classad.Name{
	nameRemoteUser, nameRemoteOwner, nameAccountingGroup, nameConcurrencyLimits, nameJobID, nameGlobalJobID,
	nameJobStart, nameTotalJobRunTime, namePreemptingUser, namePreemptingGroup, namePreemptingJob, namePreemptingLimits,
}

// resized sketches the slot's ad: its resources and TotalSlots are up to date.
func (s *slot) resized() *classad.Ad {
	var buf [8]classad.Attr
	attrs := buf[:0]
	if total := s.totalSlots(); total != s.givenSlots {
		attrs = append(attrs, attr(nameTotalSlots, integer(total)))
	}
	if !s.isPristine() {
		attrs = s.family.appendCut(attrs, &cut{s.free, s.devices}, s.given)
	}
	if len(attrs) == 0 {
		return s.base
	}
	return s.base.With(attrs...)
}

// sketchCut sketches the ad of the dynamic slot that c would make.
func (s *slot) sketchCut(c *cut) *classad.Ad {
	var buf [8]classad.Attr
	attrs := s.family.appendCut(s.appendTotalSlots(buf[:0], 1), c, s.given)
	for i, free := range s.devices {
		if free != nil && c.of(i) == nil {
			attrs = append(attrs, attr(s.family.resources[i].available, classad.ListOf()))
		}
	}
	return s.base.With(attrs...)
}

// totalSlots returns the slot's TotalSlots, or -1 if its ad has none.
func (s *slot) totalSlots() int64 {
	if s.givenSlots < 0 {
		return -1
	}
	return s.givenSlots + s.machine.dynamic - s.givenDynamic
}

func (s *slot) appendTotalSlots(attrs []classad.Attr, more int64) []classad.Attr {
	if s.givenSlots < 0 {
		return attrs
	}
	return append(attrs, attr(nameTotalSlots, integer(s.totalSlots()+more)))
}

// appendCut adds the attributes that show c. It leaves out amounts that are 0
// both in c and in given, if that is not nil.
func (f *family) appendCut(attrs []classad.Attr, c *cut, given []Amount) []classad.Attr {
	for i, r := range f.resources {
		if given == nil || given[i].float != 0 || c.sizes[i].float != 0 {
			attrs = append(attrs, attr(r.name, c.sizes[i].expr()))
		}
		if devices := c.of(i); devices != nil {
			attrs = append(attrs, attr(r.available, deviceList(devices)))
		}
	}
	return attrs
}

// export returns the slot's ad as its startd would advertise it now.
func (m *matcher) export(s *slot) *classad.Ad { return m.exportWith(s, m.exportChildren(s)) }

// exportChildren returns the ads of the slot's children, with nil for those that
// its base ad reflects.
func (m *matcher) exportChildren(s *slot) []*classad.Ad {
	if s.carved == 0 {
		return nil
	}
	ads := make([]*classad.Ad, len(s.children))
	for i, c := range s.children {
		if !c.inHost {
			ads[i] = m.exportClaim(c)
		}
	}
	return ads
}

func (m *matcher) exportWith(s *slot, children []*classad.Ad) *classad.Ad {
	ad := s.resized()
	switch c := s.holder; {
	case s.carved > 0 || len(s.departed) > 0:
		return m.withChildren(s, ad, children)
	case c != nil && c.job != nil:
		return m.claimedAd(ad, c)
	case c != nil && c.successor != nil && c.successor.job != nil:
		next := c.successor
		return ad.With(
			attr(nameActivity, text("Retiring")),
			attr(namePreemptingUser, text(next.submitter.name)),
			attr(namePreemptingJob, text(next.id())),
			attr(namePreemptingLimits, text(next.limits.text)),
		)
	}
	return ad
}

// exportClaim returns the ad of the slot that the claim holds.
func (m *matcher) exportClaim(c *claim) *classad.Ad {
	if c.slot != nil {
		return m.export(c.slot)
	}
	return m.claimedAd(c.host.dynamicAd(c, 0), c)
}

// dynamicAd returns the ad of the dynamic slot for c, as it is before a job has
// it. The machine has more dynamic slots than it counts so far.
func (s *slot) dynamicAd(c *claim, more int64) *classad.Ad {
	attrs := []classad.Attr{
		attr(nameName, text(slotname.Dynamic(s.name, c.number))),
		attr(nameSlotType, text("Dynamic")),
		attr(nameDynamicSlot, boolean(true)),
		attr(nameDSlotID, integer(c.number)),
	}
	if id, ok := c.origin.Get(nameSlotID); ok {
		attrs = append(attrs, attr(nameParentSlotID, id))
	}
	attrs = c.family.appendCut(s.appendTotalSlots(attrs, more), &c.cut, nil)

	dropped := append(childLists(c.origin), namePartitionable, nameNumDynamicSlots, nameNumClaims)
	for i, r := range c.family.resources {
		attrs = append(attrs, attr(r.total, c.cut.sizes[i].expr()))
		if devices := c.cut.of(i); len(devices) > 0 {
			attrs = append(attrs, attr(r.assigned, deviceIDs(devices)))
			continue
		}
		dropped = append(dropped, r.assigned)
		if list, _ := c.origin.Get(r.available); list.Len() > 0 {
			attrs = append(attrs, attr(r.available, classad.ListOf()))
		}
	}
	return c.origin.Without(dropped...).With(attrs...)
}

func childLists(ad *classad.Ad) []classad.Name {
	var names []classad.Name
	for name, x := range ad.All() {
		if x.Op() == classad.OpList && strings.HasPrefix(name.Lower(), childPrefix) {
			names = append(names, name)
		}
	}
	return names
}

// withChildren brings a partitionable slot's count and lists of children up to date.
func (m *matcher) withChildren(s *slot, ad *classad.Ad, children []*classad.Ad) *classad.Ad {
	var attrs []classad.Attr
	if count, ok := literal(s.base, nameNumDynamicSlots).Int(); ok {
		attrs = append(attrs, attr(nameNumDynamicSlots, integer(count+int64(s.carved-len(s.departed)))))
	}
	names, _ := s.base.Get(nameChildName)
	for _, list := range childLists(s.base) {
		old, _ := s.base.Get(list)
		var elements []classad.Expr
		for i := range old.Len() {
			if !slices.ContainsFunc(s.departed, func(name string) bool { return names.Arg(i).Equal(text(name)) }) {
				elements = append(elements, old.Arg(i))
			}
		}
		for _, child := range children {
			if child == nil {
				continue
			}
			x, _ := child.Lookup(list.Lower()[len(childPrefix):])
			fields := m.record(child)
			elements = append(elements, fields.eval(x, nil).Expr())
		}
		attrs = append(attrs, attr(list, classad.ListOf(elements...)))
	}
	return ad.With(attrs...)
}

// claimedAd adds a claim that was granted here to its slot's ad.
func (m *matcher) claimedAd(ad *classad.Ad, c *claim) *classad.Ad {
	slot, job := m.record(ad), m.record(c.job.ad)
	user := m.qualify(job.text(nameUser, nameOwner), "")
	attrs := []classad.Attr{
		attr(nameState, text("Claimed")),
		attr(nameActivity, text("Busy")),
		attr(nameRemoteUser, text(user)),
		attr(nameRemoteOwner, text(user)),
		attr(nameJobID, text(c.id())),
		attr(nameJobStart, integer(c.since)),
		attr(nameEnteredState, integer(c.since)),
		attr(nameEnteredActivity, integer(c.since)),
		attr(nameCurrentRank, float(m.rankOnClaim(&slot, &job))),
		attr(nameRetirementLeft, integer(retirementOnClaim(&slot, &job))),
	}
	if c.submitter.name != user {
		attrs = append(attrs, attr(nameAccountingGroup, text(c.submitter.name)))
	}
	if c.limits.text != "" {
		attrs = append(attrs, attr(nameConcurrencyLimits, text(c.limits.text)))
	}
	return ad.With(attrs...)
}

func (m *matcher) rankOnClaim(slot, job *record) float64 {
	rank, _ := slot.ad.Get(nameRank)
	if m.borrowsJobRank(rank) {
		slot, job = job, slot
		rank, _ = slot.ad.Get(nameRank)
	}
	return numberOrZero(slot.eval(rank, job.ad))
}

// retirementOnClaim is what the slot grants, unless the job asks for less.
func retirementOnClaim(slot, job *record) int64 {
	granted, _ := slot.ad.Get(nameMaxRetirement)
	seconds := numberOrZero(slot.eval(granted, job.ad))
	if asked := job.number(nameMaxRetirement, seconds); asked < seconds {
		seconds = asked
	}
	return int64(min(max(seconds, 0), MaxAmount))
}

// unclaimedAd takes a claim out of the ad that showed it.
func unclaimedAd(ad *classad.Ad) *classad.Ad {
	return ad.Without(claimAttrs...).With(
		attr(nameState, text("Unclaimed")),
		attr(nameActivity, text("Idle")),
		attr(nameCurrentRank, float(0)),
		attr(nameRetirementLeft, integer(0)),
	)
}

// withHolderStanding adds what the matchmaker tells policies about a slot's holder.
func (m *matcher) withHolderStanding(s *slot, ad *classad.Ad) *classad.Ad {
	if s.holder == nil {
		return ad
	}
	holder := s.holder.submitter
	attrs := []classad.Attr{
		attr(nameRemotePrio, float(holder.priority())),
		attr(nameRemoteInUse, float(holder.shown)),
	}
	if g := holder.group; m.ledger.hasGroups() {
		attrs = append(attrs,
			attr(nameRemoteGroup, text(g.Name)),
			attr(nameRemoteGroupInUse, float(g.shown)),
			attr(nameRemoteGroupQuota, float(g.quota)),
		)
	}
	return ad.With(attrs...)
}

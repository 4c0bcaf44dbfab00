package inventory

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/account"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/queue"
	"github.com/classads-go/classads/matchmaking/internal/slotad"
	"github.com/classads-go/classads/matchmaking/internal/slotname"
	"github.com/classads-go/classads/matchmaking/internal/supply"
	"github.com/classads-go/classads/matchmaking/model"
)

// Load fills an empty inventory with slots as a collector would list them, claims
// and dynamic slots included. It returns the ads that take no part; those that are
// wrong are also named by [Inventory.TakeProblems]. It ends early if the evaluator
// is halted.
func (inv *Inventory) Load(slotAds []*classad.Ad) (leftOut []*classad.Ad) {
	inv.slots, inv.logged = make([]*Slot, 0, len(slotAds)), make([]bool, 0, len(slotAds))
	inv.byName, inv.machines = make(map[string]*Slot, len(slotAds)), make(map[string]*Machine, len(slotAds))
	l := loader{Inventory: inv, parents: map[*Slot]*Slot{}}
	for position, ad := range slotAds {
		inv.evaluator.Spend(ads.StepsPerAd)
		if inv.evaluator.Halted() != nil {
			return nil
		}
		if !l.load(ad, position) {
			leftOut = append(leftOut, ad)
		}
	}
	l.link()
	return leftOut
}

// A loader is a Load in progress.
type loader struct {
	*Inventory

	// A name such as slot_1@n fits two parents, n and slot@n. Ads list such a slot
	// after its parent, so parents has the last partitionable slot before each.
	lastParent *Slot
	parents    map[*Slot]*Slot
}

func (l *loader) load(ad *classad.Ad, position int) bool {
	fields := l.evaluator.Fields(ad)
	if !l.rules.Live && !fields.Eval(l.policy.SlotConstraint, nil).IsTrue() && fields.Err == nil {
		if !l.rules.ForgetsHiddenClaims && slotad.IsClaimed(&fields) {
			s, _ := l.readSlot(ad)
			_ = l.readClaim(s, &fields) // what is wrong with it matters to no match
		}
		return false
	}
	s, err := l.readSlot(ad)
	if s.name == "" {
		s.rename("#" + strconv.Itoa(position+1))
	}
	if s.dynamic && slotname.IsAmbiguous(s.name) {
		l.placeAmbiguous(s)
	}
	if problem := l.checkIdentity(s, fields.Text(ads.MyType)); problem != nil {
		l.problems = append(l.problems, model.Problem{Slot: s.name, Err: problem})
		return false
	}
	l.insert(s)
	if s.partitionable {
		l.lastParent = s
	}
	// A bad ad's claim still counts against its limits.
	claimErr := l.readClaim(s, &fields)
	if err := cmp.Or(err, claimErr); err != nil {
		l.SetAside(s, err)
	}
	return true
}

func (l *loader) checkIdentity(s *Slot, myType string) error {
	if myType != "" && !strings.EqualFold(myType, "Machine") && !strings.EqualFold(myType, "Slot") {
		return fmt.Errorf("its MyType is %q, not \"Machine\"", myType)
	}
	if l.byName[s.name] != nil {
		return fmt.Errorf("%w name; the first is used", model.ErrDuplicate)
	}
	return nil
}

// placeAmbiguous gives a dynamic slot to the parent that it follows. If a child of
// the other parent has its name, it takes the next that is free.
func (l *loader) placeAmbiguous(s *Slot) {
	names, number := slotname.Parents(s.name)
	parent := l.lastParent
	if parent == nil || !slices.Contains(names, parent.name) {
		return
	}
	l.parents[s] = parent
	for other := l.byName[s.name]; other != nil && l.parents[other] != nil; other = l.byName[s.name] {
		if l.parents[other] == parent && other.base.Equal(s.base) {
			return // a true duplicate
		}
		number++
		s.rename(slotname.Dynamic(parent.name, number))
	}
}

func (s *Slot) rename(name string) {
	s.name, s.base, s.partial.ad = name, s.base.With(ads.Text(ads.Name, name)), nil
}

// link joins dynamic slots to their parents and the rest to their machines, and
// notes what each ad reflects already.
func (l *loader) link() {
	for _, s := range l.slots {
		if !s.dynamic {
			l.enrol(s)
		}
	}
	for _, s := range l.slots {
		if s.dynamic && !l.adopt(s) {
			l.enrol(s)
		}
	}
	for _, s := range l.slots {
		s.givenDynamic, s.partial.ad = s.machine.dynamic, nil
		s.unseen = max(s.unseen-len(s.children), 0)
		slices.SortStableFunc(s.children, func(a, b *Claim) int { return cmp.Compare(a.number, b.number) })
		l.findInLists(s)
		if s.backfill {
			s.primaryUse = s.machine.held(s.family, false)
		}
	}
	l.shuffled = !slices.IsSortedFunc(l.slots, func(a, b *Slot) int { return cmp.Compare(a.order, b.order) })
}

// findInLists tells each of a slot's children its place in lists such as ChildName.
func (l *loader) findInLists(s *Slot) {
	if len(s.children) == 0 {
		return
	}
	names, _ := s.base.Get(ads.ChildName)
	for i := range names.Len() {
		name, _ := exprs.Text(names.Arg(i))
		if child := l.byName[name]; child != nil && child.Host() == s {
			child.holder.listedAt = int32(i + 1)
		}
	}
}

// adopt makes a dynamic slot a child of its parent, if both are fit for that.
func (l *loader) adopt(s *Slot) bool {
	names, number := slotname.Parents(s.name)
	parent := l.parents[s]
	for _, name := range names {
		parent = cmp.Or(parent, l.byName[name])
	}
	if parent == nil || !parent.partitionable || parent.dynamic {
		return false
	}
	c := s.holder
	if c == nil || s.fault != nil {
		parent.floorNumber = max(parent.floorNumber, number)
		parent.unseen--
		return false
	}
	c.host, c.number, c.inHost = parent, number, true
	c.cut.Devices = supply.ReadDevices(l.evaluator.Fields(s.base), s.family.Resources)
	parent.children = append(parent.children, c)
	s.machine, s.order = parent.machine, parent.order+int64(min(number, slotad.MaxNumber))
	s.machine.dynamic++
	return true
}

// readSlot makes a slot of an ad. It is in no inventory yet.
func (inv *Inventory) readSlot(ad *classad.Ad) (*Slot, error) {
	fields := inv.evaluator.Fields(ad)
	s := &Slot{
		name:          fields.Text(ads.Name),
		base:          ad,
		requirements:  inv.requirements.Read(ad),
		partitionable: fields.Flag(ads.PartitionableSlot),
		dynamic:       fields.Flag(ads.DynamicSlot),
		givenSlots:    max(fields.Int(ads.TotalSlots, -1), -1),
		highest:       -1,
		machine:       &inv.noMachine,
	}
	s.backfill = !s.dynamic && fields.Flag(ads.BackfillSlot)
	if s.partitionable {
		s.unseen = int(min(max(fields.Int(ads.NumDynamicSlots, 0), 0), slotad.MaxNumber))
	}
	s.unavailable = slotad.Unavailable(&fields, s.partitionable)

	s.family = inv.families.Of(&fields, s.partitionable)
	amounts := make([]model.Amount, len(s.family.Resources))
	s.given, s.own, s.free = amounts, amounts, amounts
	for i, r := range s.family.Resources {
		amount := fields.Number(r.Name, 0)
		if !ads.InRange(amount) && (!inv.rules.Live || !ads.InRange(-amount)) {
			return s, ads.OutOfRange(r.Name.String(), amount)
		}
		amounts[i] = model.AmountOf(amount)
	}
	if fields.Err != nil || errors.Is(s.unavailable, slotad.ErrAbsent) {
		return s, fields.Err
	}
	var err error
	s.weight, err = inv.weigh(s)
	return s, err
}

// readClaim gives the slot the holder that its ad shows, if any.
func (inv *Inventory) readClaim(s *Slot, fields *ads.Fields) error {
	if s.partitionable || errors.Is(s.unavailable, slotad.ErrAbsent) || !slotad.IsClaimed(fields) {
		return fields.Err
	}
	user := fields.Text(ads.AccountingGroup, ads.RemoteUser)
	c, err := inv.givenClaim(s, user, fields.Text(ads.JobID), fields.Text(ads.ConcurrencyLimits))
	if inv.rules.NamesSchedds && c.jobID != "" {
		c.jobID = queue.QualifiedID(queue.ScheddOf(fields.Text(ads.GlobalJobID)), c.jobID)
	}
	c.Weight = s.weight
	c.terms = claimTerms{
		settled: true, rank: fields.Number(ads.CurrentRank, 0),
		retirement: ads.NumberOrZero(fields.Value(ads.RetirementTimeRemaining)),
	}
	c.terms.readVacateTime(fields)
	s.holder = c
	inv.ledger.Add(&c.Charge)

	next := fields.Text(ads.PreemptingAccountingGroup, ads.PreemptingUser)
	if next != "" && err == nil {
		nextJob, nextLimits := fields.Text(ads.PreemptingJobID), fields.Text(ads.PreemptingConcurrencyLimits)
		c.successor, err = inv.givenClaim(s, next, nextJob, nextLimits)
		if !inv.rules.ForgetsHiddenClaims {
			c.successor.Weight = s.weight
		}
		inv.ledger.Add(&c.successor.Charge)
	}
	return cmp.Or(fields.Err, err)
}

func (inv *Inventory) givenClaim(s *Slot, user, jobID, limits string) (*Claim, error) {
	c := &Claim{
		slot: s, origin: s.base, family: s.family, cut: supply.Cut{Sizes: s.free},
		jobID: jobID, since: inv.evaluator.Now().Unix(), published: true,
	}
	c.Submitter = inv.ledger.Submitter(inv.ledger.Qualify(user, ""))
	var err error
	c.Limits, err = account.ParseLimits(limits)
	return c, err
}

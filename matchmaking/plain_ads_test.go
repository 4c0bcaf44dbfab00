package matchmaking_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	mm "github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/internal/account"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/model"
)

// A plainPool is the model that the matcher is checked against. It holds only the ads that
// it was given and a list of claims, and makes every other ad whole each time it needs one.
//
// It shares with the matcher the evaluator, the policy's defaults, and the working out of
// quotas and turns. It shares nothing of the inventory, the judge or the search.
type plainPool struct {
	policy   *model.Policy
	slots    []*plainSlot
	draining map[string]bool // by machine

	// submitters have a Name, a Priority, and perhaps a Ceiling and a Floor.
	submitters []*classad.Ad
	// books are made afresh for each call, and know the groups' quotas.
	books *account.Ledger

	// evicting are claims that are off their slot for a moment, while it is asked without them.
	evicting []*plainClaim

	// cutShort is set once an evaluation has failed. The model then predicts nothing.
	cutShort bool
}

type plainSlot struct {
	ad     *classad.Ad   // as it is when empty
	claims []*plainClaim // by number
}

type plainClaim struct {
	job    *classad.Ad
	slot   *plainSlot
	origin *classad.Ad // the slot's ad when the claim was cut from it
	number int         // of the dynamic slot, or 0 if the slot is taken whole
	cut    plainCut

	limits           string
	rank, retirement float64
	since            int64
	fresh            bool        // made in the present cycle, so that no job can preempt it
	successor        *plainClaim // waits for this claim's job to retire
}

// A plainCut is amounts by resource, and the elements of AvailableGPUs that go with them.
type plainCut struct {
	sizes map[string]mm.Amount
	gpus  []classad.Expr
}

// plainResources are those that every slot of the model lists.
var plainResources = []string{"Cpus", "Memory", "Disk", "GPUs", "Tokens"}

func (c plainCut) String() string {
	amounts := make([]mm.Amount, len(plainResources))
	for i, name := range plainResources {
		amounts[i] = c.sizes[name]
	}
	return model.NewResources(plainResources, amounts).String()
}

func newPlainPool(p mm.Policy, slots, submitters []*classad.Ad) *plainPool {
	m := &plainPool{policy: ads.WithDefaults(model.Policy(p)), draining: map[string]bool{}, submitters: submitters}
	for _, ad := range slots {
		m.slots = append(m.slots, &plainSlot{ad: ad})
	}
	return m
}

func attr(name string, x classad.Expr) classad.Attr {
	return classad.Attr{Name: classad.NewName(name), Expr: x}
}

func without(ad *classad.Ad, names ...string) *classad.Ad {
	var dropped []classad.Name
	for _, name := range names {
		dropped = append(dropped, classad.NewName(name))
	}
	return ad.Without(dropped...)
}

func has(ad *classad.Ad, name string) bool {
	_, ok := ad.Lookup(name)
	return ok
}

func textOf(ad *classad.Ad, name string) string {
	text, _ := exprs.Literal(ad, name).Text()
	return text
}

func (m *plainPool) now() int64 { return m.policy.Env.Now().Unix() }

func (m *plainPool) eval(x classad.Expr, my, target *classad.Ad) classad.Value {
	v, err := m.policy.Env.Eval(x, my, target)
	m.cutShort = m.cutShort || err != nil
	return v
}

func (m *plainPool) value(name string, my, target *classad.Ad) classad.Value {
	x, _ := my.Lookup(name)
	return m.eval(x, my, target)
}

func (s *plainSlot) name() string { return textOf(s.ad, "Name") }

func (s *plainSlot) machine() string {
	_, machine, _ := strings.Cut(s.name(), "@")
	return machine
}

func (s *plainSlot) isPartitionable() bool { return exprs.Literal(s.ad, "PartitionableSlot").IsTrue() }

// free returns what the slot's dynamic slots leave of it.
func (s *plainSlot) free() plainCut {
	free := plainCut{sizes: map[string]mm.Amount{}}
	for _, name := range plainResources {
		free.sizes[name] = model.AmountOf(exprs.Float(exprs.Literal(s.ad, name)))
	}
	gpus, _ := s.ad.Lookup("AvailableGPUs")
	free.gpus = slices.Collect(gpus.Args())
	if !s.isPartitionable() {
		return free
	}
	for _, c := range s.claims {
		for name, size := range c.cut.sizes {
			free.sizes[name] = free.sizes[name].Sub(size)
		}
		free.gpus = slices.DeleteFunc(free.gpus, func(gpu classad.Expr) bool {
			return slices.ContainsFunc(c.cut.gpus, gpu.Equal)
		})
	}
	return free
}

func (c *plainClaim) id() string { return mm.JobID(c.job) }

func (c *plainClaim) slotName() string {
	if c.number == 0 {
		return c.slot.name()
	}
	return strings.Replace(c.slot.name(), "@", fmt.Sprintf("_%d@", c.number), 1)
}

// gpuIDs returns the ids of the cut's GPUs. The one with the id x is described by GPUs_x.
func (c plainCut) gpuIDs() []string {
	var ids []string
	for _, gpu := range c.gpus {
		ids = append(ids, strings.TrimPrefix(gpu.String(), "GPUs_"))
	}
	return ids
}

func submitterOf(job *classad.Ad) string {
	return cmp.Or(textOf(job, "AccountingGroup"), textOf(job, "Owner"))
}

func (c plainCut) writeInto(ad *classad.Ad) *classad.Ad {
	var attrs []classad.Attr
	for _, name := range plainResources {
		attrs = append(attrs, attr(name, c.sizes[name].Expr()))
	}
	if has(ad, "AvailableGPUs") {
		attrs = append(attrs, attr("AvailableGPUs", classad.ListOf(c.gpus...)))
	}
	return ad.With(attrs...)
}

// withMachine adds what a slot shows of its machine, which is about to gain some slots.
func (m *plainPool) withMachine(ad *classad.Ad, s *plainSlot, gained int) *classad.Ad {
	static, dynamic := 0, gained
	var attrs []classad.Attr
	for _, sibling := range m.slots {
		if sibling.machine() != s.machine() {
			continue
		}
		static++
		state := "Unclaimed"
		if sibling.isPartitionable() {
			dynamic += len(sibling.claims)
		} else if len(sibling.claims) > 0 {
			state = "Claimed"
		}
		if slices.Contains(m.policy.SlotAttrs, "State") {
			local, _, _ := strings.Cut(sibling.name(), "@")
			attrs = append(attrs, classad.NewAttr(local+"_State", state))
		}
	}
	if given, ok := exprs.Literal(ad, "TotalSlots").Int(); ok {
		static = int(given)
	}
	return ad.With(append(attrs, classad.NewAttr("TotalSlots", static+dynamic))...)
}

// remainder returns the ad of a static or partitionable slot, without any holder.
func (m *plainPool) remainder(s *plainSlot) *classad.Ad {
	ad := m.withMachine(s.ad, s, 0)
	if !s.isPartitionable() {
		return ad
	}
	var names, cpus []classad.Expr
	for _, c := range s.claims {
		names = append(names, classad.String(c.slotName()).Expr())
		cpus = append(cpus, c.cut.sizes["Cpus"].Expr())
	}
	return s.free().writeInto(ad).With(
		classad.NewAttr("NumDynamicSlots", len(s.claims)),
		attr("ChildName", classad.ListOf(names...)),
		attr("ChildCpus", classad.ListOf(cpus...)),
	)
}

// vacant returns the ad of a claim's slot, without its holder.
func (m *plainPool) vacant(c *plainClaim) *classad.Ad {
	if c.number == 0 {
		return m.remainder(c.slot)
	}
	gained := 0
	if !slices.ContainsFunc(c.slot.claims, func(other *plainClaim) bool { return other.number == c.number }) {
		gained = 1
	}
	ad := without(c.origin, "PartitionableSlot", "NumDynamicSlots", "ChildName", "ChildCpus", "AssignedGPUs")
	attrs := []classad.Attr{
		classad.NewAttr("Name", c.slotName()),
		classad.NewAttr("SlotType", "Dynamic"),
		classad.NewAttr("DynamicSlot", true),
		classad.NewAttr("DSlotId", c.number),
		attr("ParentSlotId", exprs.Literal(ad, "SlotID").Expr()),
	}
	for _, name := range plainResources {
		attrs = append(attrs, attr("TotalSlot"+name, c.cut.sizes[name].Expr()))
	}
	if len(c.cut.gpus) > 0 {
		attrs = append(attrs, classad.NewAttr("AssignedGPUs", strings.Join(c.cut.gpuIDs(), ",")))
	}
	return m.withMachine(c.cut.writeInto(ad).With(attrs...), c.slot, gained)
}

func (m *plainPool) retirementLeft(c *plainClaim) float64 {
	return max(c.retirement-float64(m.now()-c.since), 0)
}

// advertised returns the ad of a claim's slot as a startd would give it.
func (m *plainPool) advertised(c *plainClaim) *classad.Ad {
	owner := textOf(c.job, "Owner")
	attrs := []classad.Attr{
		classad.NewAttr("State", "Claimed"),
		classad.NewAttr("Activity", "Busy"),
		classad.NewAttr("RemoteUser", owner),
		classad.NewAttr("RemoteOwner", owner),
		classad.NewAttr("JobId", c.id()),
		classad.NewAttr("JobStart", c.since),
		classad.NewAttr("CurrentRank", c.rank),
		classad.NewAttr("RetirementTimeRemaining", int64(m.retirementLeft(c))),
	}
	if submitter := submitterOf(c.job); submitter != owner {
		attrs = append(attrs, classad.NewAttr("AccountingGroup", submitter))
	}
	if age := m.now() - c.since; age > 0 {
		attrs = append(attrs, classad.NewAttr("TotalJobRunTime", age))
	}
	if c.limits != "" {
		attrs = append(attrs, classad.NewAttr("ConcurrencyLimits", c.limits))
	}
	for _, name := range m.policy.JobAttrs {
		if x, ok := c.job.Lookup(name); ok {
			attrs = append(attrs, attr(name, x))
		}
	}
	ad := m.vacant(c).With(attrs...)
	if next := c.successor; next != nil {
		ad = ad.With(
			classad.NewAttr("Activity", "Retiring"),
			classad.NewAttr("PreemptingUser", submitterOf(next.job)),
			classad.NewAttr("PreemptingJobId", next.id()),
			classad.NewAttr("PreemptingConcurrencyLimits", next.limits),
		)
	}
	return ad
}

// contested returns the ad of a claim's slot as another job sees it.
func (m *plainPool) contested(c *plainClaim) *classad.Ad {
	holder := m.books.Submitter(submitterOf(c.job))
	ad := m.advertised(c).With(
		classad.NewAttr("RemoteUserPrio", holder.Priority()),
		classad.NewAttr("RemoteUserResourcesInUse", holder.Usage()),
	)
	if !m.books.HasGroups() {
		return ad
	}
	return ad.With(
		classad.NewAttr("RemoteGroup", holder.Group.Name),
		classad.NewAttr("RemoteGroupResourcesInUse", holder.Group.Usage()),
		classad.NewAttr("RemoteGroupQuota", holder.Group.OwnQuota()),
	)
}

// withStanding returns a job's ad as slots see it during the turn of a group.
func (m *plainPool) withStanding(job *classad.Ad, negotiating *account.Group) *classad.Ad {
	s := m.books.Submitter(submitterOf(job))
	job = job.With(
		classad.NewAttr("SubmitterName", s.Name),
		classad.NewAttr("SubmitterUserPrio", s.Priority()),
		classad.NewAttr("SubmittorPrio", s.Priority()),
		classad.NewAttr("SubmitterUserResourcesInUse", s.Usage()),
		classad.NewAttr("SubmitterNegotiatingGroup", negotiating.Name),
		classad.NewAttr("SubmitterAutoregroup", negotiating.Regroups()),
	)
	if !m.books.HasGroups() {
		return job
	}
	return job.With(
		classad.NewAttr("SubmitterGroup", s.Group.Name),
		classad.NewAttr("SubmitterGroupResourcesInUse", s.Group.Usage()),
		classad.NewAttr("SubmitterGroupQuota", s.Group.OwnQuota()),
	)
}

// ads returns every slot's ad, by name.
func (m *plainPool) ads() map[string]*classad.Ad {
	all := map[string]*classad.Ad{}
	for _, s := range m.slots {
		all[s.name()] = m.remainder(s)
		for _, c := range s.claims {
			all[c.slotName()] = m.advertised(c)
		}
	}
	return all
}

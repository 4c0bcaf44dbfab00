// Package autocluster sorts jobs into kinds: those that agree on every attribute that matters
// for matching (autocluster.cpp).
package autocluster

import (
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/deal"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/queue"
	"github.com/classads-go/classads/matchmaking/internal/supply"
)

// An autocluster is a kind, and what makes a job one of it.
type autocluster struct {
	queue.Kind
	sample *classad.Ad

	// own are the attributes that matter for being named by the job's others.
	own []classad.Name
}

// A Sorter knows which job attributes matter to a pool.
type Sorter struct {
	// thorough says that all that strict matching reads matters, and not only what HTCondor
	// takes to.
	thorough bool

	names []classad.Name
	named map[classad.NameKey]bool

	// indirect says that some slot reaches attributes without naming them.
	indirect bool

	mentions map[uint32]*mentions // by the hash of the expression
	clusters map[uint64][]*autocluster
	kinds    int
	common   map[*queue.Kind]*classad.Ad // what is visible of all the jobs of a kind

	// values are those of the last autocluster to be found, for names and then its own.
	last   *autocluster
	values []classad.Expr
	own    []classad.Name

	attrs []classad.Attr // working space
}

// mentions are the references in one expression, which many ads share.
type mentions struct {
	expr     classad.Expr
	indirect bool

	// pending are those that may still make a name significant.
	pending []classad.Expr
}

// insignificant are names that slots mention, but that HTCondor does not take to be a
// job's (compute_significant_attrs in matchmaker.cpp).
var insignificant = [...]string{
	"currenttime", "lastheardfrom", "remoteuser", "remoteowner", "remoteuserprio", "remoteuserresourcesinuse",
	"remotegroupresourcesinuse", "totaljobruntime", "machinelastmatchtime", "jobcurrentstartdate", "jobstate",
	"mips", "kflops", "slotid", "dslotid", "partitionableslot", "dynamicslot", "offline", "remoteuserfloor",
}

// New finds the usual names, and whatever any slot or the policy may ask of a job.
func New(t *deal.Table) *Sorter {
	so := &Sorter{
		thorough: !t.Rules.Judge.TrustsRequirements,
		named:    map[classad.NameKey]bool{}, mentions: map[uint32]*mentions{}, clusters: map[uint64][]*autocluster{},
		common: map[*queue.Kind]*classad.Ad{},
	}
	for _, r := range ads.StandardResources {
		so.add(r.Request)
	}
	so.add(ads.Requirements, ads.Rank, ads.ConcurrencyLimits)

	slots := t.Inventory.Slots()
	for _, s := range slots {
		t.Evaluator.Spend(ads.StepsPerAd)
		for _, x := range s.Base().All() {
			if op := x.Op(); op != classad.OpLiteral && op != classad.OpList && op != classad.OpAd {
				so.addAskedBy(x, s.Base())
			}
		}
	}
	if len(slots) > 0 {
		p := t.Policy
		for _, x := range [...]classad.Expr{p.PreJobRank, p.PostJobRank, p.Preemption.Requirements, p.Preemption.Rank} {
			so.addAskedBy(x, slots[0].Base())
		}
	}
	if so.thorough {
		so.addSizing(t)
	}
	clear(so.mentions) // what is pending for a slot is not what is for a job
	return so
}

// addSizing adds what is read of a job to make its slot, which in HTCondor follows the match.
func (so *Sorter) addSizing(t *deal.Table) {
	for _, name := range t.Policy.JobAttrs {
		so.add(classad.NewName(name))
	}
	so.add(ads.Owner, ads.User)
	seen := map[*supply.Family]bool{}
	for _, s := range t.Inventory.Slots() {
		if f := s.Family(); !seen[f] {
			seen[f] = true
			for _, x := range [...]classad.Expr{f.Rounding.Cpus, f.Rounding.Disk, f.Rounding.Memory} {
				for ref := range exprs.References(x) {
					so.add(ref.Name())
				}
			}
		}
	}
}

// addDemands adds a job's attributes such as RequestFPGAs and RequireGPUs, which strict
// matching heeds whether or not a slot names them. No earlier job had those that are new.
func (so *Sorter) addDemands(job *classad.Ad) {
	for name := range job.All() {
		if strings.HasPrefix(name.Lower(), "requ") && !so.named[name.Key()] {
			so.add(name)
			so.last = nil
		}
	}
}

func (so *Sorter) add(names ...classad.Name) {
	for _, name := range names {
		if !so.named[name.Key()] && (so.thorough || !slices.Contains(insignificant[:], name.Lower())) {
			so.named[name.Key()] = true
			so.names = append(so.names, name)
		}
	}
}

// addAskedBy adds the names that an expression of a slot's would seek in a job.
func (so *Sorter) addAskedBy(x classad.Expr, slot *classad.Ad) {
	m := so.mentionsIn(x, exprs.My)
	so.indirect = so.indirect || m.indirect
	m.pending = slices.DeleteFunc(m.pending, func(ref classad.Expr) bool {
		if ref.Op() == classad.OpRef && exprs.Has(slot, ref.Name()) {
			return false // another slot may lack it
		}
		so.add(ref.Name())
		return true
	})
}

// mentionsIn returns what x mentions, but for references in one scope and to names that
// are significant already.
func (so *Sorter) mentionsIn(x classad.Expr, except exprs.Scope) *mentions {
	m := so.mentions[x.Hash()]
	if m != nil && m.expr.Equal(x) {
		return m
	}
	m = &mentions{expr: x}
	for part := range exprs.Parts(x) {
		scope := exprs.ScopeOf(part)
		switch {
		case scope == exprs.NoScope:
			m.indirect = m.indirect || exprs.IsCall(part, "eval") || exprs.ScopeNamed(part) != exprs.NoScope
		case scope != except && !so.named[part.Name().Key()]:
			m.pending = append(m.pending, part)
		}
	}
	const most = 1 << 12 // jobs may each have an expression of their own
	if len(so.mentions) >= most {
		clear(so.mentions)
	}
	so.mentions[x.Hash()] = m
	return m
}

// read sets so.values and so.own for a job, and reports whether it reaches any of its
// attributes without naming them.
func (so *Sorter) read(job *classad.Ad) (indirect bool) {
	so.values, so.own = so.values[:0], so.own[:0]
	for i := 0; i < len(so.names)+len(so.own); i++ { //nolint:intrange // so.own grows in the loop.
		x, _ := job.Get(nameAt(i, so.names, so.own))
		so.values = append(so.values, x)
		if x.IsConstant() {
			continue
		}
		m := so.mentionsIn(x, exprs.Target)
		indirect = indirect || m.indirect
		for _, ref := range m.pending {
			so.own = ads.AppendNew(so.own, ref.Name())
		}
	}
	return indirect
}

func nameAt(i int, names, more []classad.Name) classad.Name {
	if i < len(names) {
		return names[i]
	}
	return more[i-len(names)]
}

// agrees reports whether a job has so.values.
func (so *Sorter) agrees(job *classad.Ad, own []classad.Name) bool {
	for i, value := range so.values {
		if x, _ := job.Get(nameAt(i, so.names, own)); !x.Identical(value) {
			return false
		}
	}
	return true
}

// KindOf returns a job's kind.
func (so *Sorter) KindOf(job *classad.Ad) *queue.Kind {
	if so.thorough {
		so.addDemands(job)
	}
	return &so.autoclusterOf(job).Kind
}

func (so *Sorter) autoclusterOf(job *classad.Ad) *autocluster {
	if so.last != nil && so.agrees(job, so.last.own) {
		return so.last
	}
	indirect := so.read(job)
	var hash uint64
	for _, x := range so.values {
		hash = ads.MixHash(hash, x.Hash())
	}
	for _, c := range so.clusters[hash] {
		if so.agrees(c.sample, so.own) {
			so.last = c
			return c
		}
	}
	limits, _ := ads.Literal(job, ads.ConcurrencyLimits).Text()
	c := &autocluster{sample: job}
	c.Number = so.kinds
	so.kinds++
	c.Limits, c.Indirect, c.IndirectItself = strings.ToLower(limits), indirect || so.indirect, indirect
	if so.last != nil && ads.SameNames(so.last.own, so.own) {
		c.own = so.last.own
	} else {
		c.own = slices.Clone(so.own)
	}
	so.clusters[hash], so.last = append(so.clusters[hash], c), c
	return c
}

// Visible returns as much of a job as its schedd sends to the negotiator: the attributes
// that matter, its owner and its id (schedd_negotiate.cpp). That is as good as all of it,
// unless some expression reaches an attribute without naming it.
func (so *Sorter) Visible(job *classad.Ad) *classad.Ad {
	so.last = nil // its values are about to be replaced
	if !so.read(job) && !so.indirect {
		return job
	}
	return classad.NewAd(so.attrsOf(job, so.names, so.own, identifying[:])...)
}

// identifying are the attributes that a schedd sends though they need not matter.
var identifying = [...]classad.Name{ads.Owner, ads.ClusterID, ads.ProcID}

// VisibleOfKind is [Sorter.Visible] for a job whose kind is known, at less cost.
func (so *Sorter) VisibleOfKind(job *classad.Ad, kind *queue.Kind) *classad.Ad {
	if !kind.Indirect {
		return job
	}
	if so.common[kind] == nil {
		so.last = nil // its values are about to be replaced
		so.read(job)
		so.common[kind] = classad.NewAd(so.attrsOf(job, so.names, so.own)...)
	}
	return so.common[kind].With(so.attrsOf(job, identifying[:])...)
}

// attrsOf returns a job's attributes with some names, in a slice that the next call reuses.
func (so *Sorter) attrsOf(job *classad.Ad, lists ...[]classad.Name) []classad.Attr {
	so.attrs = so.attrs[:0]
	for _, names := range lists {
		so.attrs = ads.AppendAttrs(so.attrs, job, names)
	}
	return so.attrs
}

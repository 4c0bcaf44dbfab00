package condor

import (
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/deal"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
)

// An autocluster is the jobs that agree on every attribute that HTCondor takes to matter
// for matching (autocluster.cpp).
type autocluster struct {
	sample *classad.Ad

	// own are the attributes that matter for being named by the job's others.
	own []classad.Name

	// indirect says that some expression may reach an attribute without naming it.
	indirect bool

	rejectedIn int // the last turn in which the negotiator found it no slot
}

// significance knows which job attributes matter to a pool.
type significance struct {
	names []classad.Name
	named map[classad.NameKey]bool

	// indirect says that some slot reaches attributes without naming them.
	indirect bool

	mentions map[uint32]*mentions // by the hash of the expression
	clusters map[uint64][]*autocluster

	// values are those of the last autocluster to be found, for names and then its own.
	last   *autocluster
	values []classad.Expr
	own    []classad.Name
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

// init finds the usual names, and whatever any slot or the policy may ask of a job.
func (sig *significance) init(t *deal.Table) {
	sig.named, sig.mentions = map[classad.NameKey]bool{}, map[uint32]*mentions{}
	sig.clusters = map[uint64][]*autocluster{}
	for _, r := range ads.StandardResources {
		sig.add(r.Request)
	}
	sig.add(ads.Requirements, ads.Rank, ads.ConcurrencyLimits)

	slots := t.Inventory.Slots()
	for _, s := range slots {
		t.Evaluator.Spend(ads.StepsPerAd)
		for _, x := range s.Base().All() {
			if op := x.Op(); op != classad.OpLiteral && op != classad.OpList && op != classad.OpAd {
				sig.addAskedBy(x, s.Base())
			}
		}
	}
	if len(slots) > 0 {
		p := t.Policy
		for _, x := range [...]classad.Expr{p.PreJobRank, p.PostJobRank, p.Preemption.Requirements, p.Preemption.Rank} {
			sig.addAskedBy(x, slots[0].Base())
		}
	}
	clear(sig.mentions) // what is pending for a slot is not what is for a job
}

func (sig *significance) add(names ...classad.Name) {
	for _, name := range names {
		if !sig.named[name.Key()] && !slices.Contains(insignificant[:], name.Lower()) {
			sig.named[name.Key()] = true
			sig.names = append(sig.names, name)
		}
	}
}

// addAskedBy adds the names that an expression of a slot's would seek in a job.
func (sig *significance) addAskedBy(x classad.Expr, slot *classad.Ad) {
	m := sig.mentionsIn(x, exprs.My)
	sig.indirect = sig.indirect || m.indirect
	m.pending = slices.DeleteFunc(m.pending, func(ref classad.Expr) bool {
		if ref.Op() == classad.OpRef && exprs.Has(slot, ref.Name()) {
			return false // another slot may lack it
		}
		sig.add(ref.Name())
		return true
	})
}

// mentionsIn returns what x mentions, but for references in one scope and to names that
// are significant already.
func (sig *significance) mentionsIn(x classad.Expr, except exprs.Scope) *mentions {
	m := sig.mentions[x.Hash()]
	if m != nil && m.expr.Equal(x) {
		return m
	}
	m = &mentions{expr: x}
	for part := range exprs.Parts(x) {
		scope := exprs.ScopeOf(part)
		switch {
		case scope == exprs.NoScope:
			m.indirect = m.indirect || exprs.IsCall(part, "eval") || exprs.ScopeNamed(part) != exprs.NoScope
		case scope != except && !sig.named[part.Name().Key()]:
			m.pending = append(m.pending, part)
		}
	}
	const most = 1 << 12 // jobs may each have an expression of their own
	if len(sig.mentions) >= most {
		clear(sig.mentions)
	}
	sig.mentions[x.Hash()] = m
	return m
}

// read sets sig.values and sig.own for a job, and reports whether it reaches any of its
// attributes without naming them.
func (sig *significance) read(job *classad.Ad) (indirect bool) {
	sig.values, sig.own = sig.values[:0], sig.own[:0]
	for i := 0; i < len(sig.names)+len(sig.own); i++ {
		x, _ := job.Get(nameAt(i, sig.names, sig.own))
		sig.values = append(sig.values, x)
		if x.IsConstant() {
			continue
		}
		m := sig.mentionsIn(x, exprs.Target)
		indirect = indirect || m.indirect
		for _, ref := range m.pending {
			sig.own = ads.AppendNew(sig.own, ref.Name())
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

// agrees reports whether a job has sig.values.
func (sig *significance) agrees(job *classad.Ad, own []classad.Name) bool {
	for i, value := range sig.values {
		if x, _ := job.Get(nameAt(i, sig.names, own)); !x.Identical(value) {
			return false
		}
	}
	return true
}

// autoclusterOf returns a job's autocluster.
func (sig *significance) autoclusterOf(job *classad.Ad) *autocluster {
	if sig.last != nil && sig.agrees(job, sig.last.own) {
		return sig.last
	}
	indirect := sig.read(job)
	var hash uint64
	for _, x := range sig.values {
		hash = ads.MixHash(hash, x.Hash())
	}
	for _, c := range sig.clusters[hash] {
		if sig.agrees(c.sample, sig.own) {
			sig.last = c
			return c
		}
	}
	c := &autocluster{sample: job, indirect: indirect || sig.indirect}
	if sig.last != nil && ads.SameNames(sig.last.own, sig.own) {
		c.own = sig.last.own
	} else {
		c.own = slices.Clone(sig.own)
	}
	sig.clusters[hash], sig.last = append(sig.clusters[hash], c), c
	return c
}

// visible returns as much of a job as its schedd sends to the negotiator: the attributes
// that matter, its owner and its id (schedd_negotiate.cpp). That is as good as all of it,
// unless some expression reaches an attribute without naming it.
func (sig *significance) visible(job *classad.Ad) *classad.Ad {
	sig.last = nil // its values are about to be replaced
	if !sig.read(job) && !sig.indirect {
		return job
	}
	var attrs []classad.Attr
	for _, name := range slices.Concat(sig.names, sig.own, []classad.Name{ads.Owner, ads.ClusterID, ads.ProcID}) {
		if x, ok := job.Get(name); ok {
			attrs = append(attrs, ads.Attr(name, x))
		}
	}
	return classad.NewAd(attrs...)
}

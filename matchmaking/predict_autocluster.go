package matchmaking

import (
	"slices"

	"github.com/classads-go/classads/classad"
)

// formAutoclusters cuts each submitter's queue into runs.
func (p *prediction) formAutoclusters() {
	p.mentioned = map[uint32]mentions{}
	names := kindNames
	if len(p.jobs) > 1 { // a lone job is told apart from nothing
		names = p.significantNames()
	}
	clusters := map[uint64][]*autocluster{}
	p.queues = make(map[*submitter]*runQueue, len(p.active))
	for _, s := range p.active {
		q := &runQueue{}
		var last *run
		for i, j := range s.queue {
			p.bare = request{job: j}
			if last != nil && last.cluster.holds(&p.bare, &p.moment) {
				last.jobs = last.jobs[:len(last.jobs)+1]
				continue
			}
			last = &run{
				cluster: p.autoclusterOf(&p.bare, names, clusters), jobs: s.queue[i : i+1],
				inAll: len(q.all.runs), inUnlimited: len(q.unlimited.runs),
			}
			q.all.runs = append(q.all.runs, last)
			if limits, _ := literal(j.ad, nameConcurrencyLimits).Text(); limits == "" {
				q.unlimited.runs = append(q.unlimited.runs, last)
			}
		}
		p.queues[s] = q
	}
}

func (p *prediction) autoclusterOf(r *request, names []classad.Name, clusters map[uint64][]*autocluster) *autocluster {
	ad := r.job.ad
	c := &autocluster{}
	c.bindings = make([]binding, 0, len(names)+4)
	seen := map[classad.NameKey]bool{}
	note := func(name classad.Name) {
		if !seen[name.Key()] {
			seen[name.Key()] = true
			x, present := ad.Get(name)
			c.bindings = append(c.bindings, binding{name: name, expr: x, present: present})
		}
	}
	for _, name := range names {
		note(name)
	}
	var hash uint64
	for i := 0; i < len(c.bindings); i++ { //nolint:intrange // the list grows
		hash = mixHash(hash, c.bindings[i].expr.Hash())
		for _, ref := range p.referencesIn(c.bindings[i].expr) {
			if ref.scope != inTarget {
				note(ref.name)
			}
		}
	}
	if i := slices.IndexFunc(clusters[hash], func(old *autocluster) bool { return old.holds(r, &p.moment) }); i >= 0 {
		return clusters[hash][i]
	}
	var list clauseList
	requirements, _ := ad.Get(nameRequirements)
	list.add(requirements, ad, 0)
	c.clauses = list.clauses
	clusters[hash] = append(clusters[hash], c)
	return c
}

// insignificant are names that slots mention, but that HTCondor does not take
// to be a job's.
var insignificant = []string{
	"currenttime", "lastheardfrom", "remoteuser", "remoteowner", "remoteuserprio", "remoteuserresourcesinuse",
	"remotegroupresourcesinuse", "totaljobruntime", "machinelastmatchtime", "jobcurrentstartdate", "jobstate",
	"mips", "kflops", "slotid", "dslotid", "partitionableslot", "dynamicslot", "offline",
}

// significantNames returns the job attributes that tell autoclusters apart: the
// usual ones, and whatever any slot or the policy may ask of a job.
func (p *prediction) significantNames() []classad.Name {
	names := slices.Clone(kindNames)
	seen := map[classad.NameKey]bool{}
	ask := func(x classad.Expr, slot *classad.Ad) {
		for _, ref := range p.referencesIn(x) {
			if ref.scope == inMy || ref.settled {
				continue
			}
			if _, own := slot.Get(ref.name); own && ref.scope == inEither {
				continue
			}
			if ref.settled = true; !seen[ref.name.Key()] && !slices.Contains(insignificant, ref.name.Lower()) {
				seen[ref.name.Key()] = true
				names = append(names, ref.name)
			}
		}
	}
	for _, s := range p.slots {
		p.spend(stepsPerAd)
		for _, x := range s.base.All() {
			if op := x.Op(); op != classad.OpLiteral && op != classad.OpList {
				ask(x, s.base)
			}
		}
	}
	if len(p.slots) > 0 {
		policy := &p.policy
		for _, x := range []classad.Expr{policy.PreJobRank, policy.PostJobRank, policy.Preemption.Requirements, policy.Preemption.Rank} {
			ask(x, p.slots[0].base)
		}
	}
	return names
}

// A reference is a name that an expression mentions.
type reference struct {
	name    classad.Name
	scope   referenceScope
	settled bool // known to be significant, or never to be
}

type referenceScope uint8

const (
	inEither referenceScope = iota
	inMy
	inTarget
)

// mentions are the references in one expression, which many ads share.
type mentions struct {
	expr       classad.Expr
	references []*reference
}

func (p *prediction) referencesIn(x classad.Expr) []*reference {
	if x.IsConstant() {
		return nil
	}
	known, ok := p.mentioned[x.Hash()]
	if !ok || !known.expr.Equal(x) {
		known = mentions{x, appendReferences(nil, x)}
		p.mentioned[x.Hash()] = known
	}
	return known.references
}

func appendReferences(references []*reference, x classad.Expr) []*reference {
	if name, ok := scoped(x, nameTarget); ok {
		return append(references, &reference{name: name, scope: inTarget})
	}
	if name, ok := scoped(x, nameMy); ok {
		return append(references, &reference{name: name, scope: inMy})
	}
	if x.Op() == classad.OpRef {
		return append(references, &reference{name: x.Name()})
	}
	for operand := range x.Args() {
		references = appendReferences(references, operand)
	}
	return references
}

package matchmaking

import (
	"slices"

	"github.com/classads-go/classads/classad"
)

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

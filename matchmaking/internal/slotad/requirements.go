// Package slotad reads and changes slot ads as they stand, with no inventory behind them.
package slotad

import (
	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
)

// A RequirementsReader reads the Requirements of one slot after another.
type RequirementsReader struct {
	namesStart classad.Expr // the last that were found to mention Start
}

// Read returns a slot's Requirements, joined with its Start if they do not mention it. A startd
// always includes it.
func (r *RequirementsReader) Read(slot *classad.Ad) classad.Expr {
	requirements, given := slot.Get(ads.Requirements)
	switch {
	case !given, requirements.Identical(r.namesStart), !exprs.Has(slot, ads.Start):
		return requirements
	case reachesStart(requirements, nil):
		r.namesStart = requirements
		return requirements
	case reachesStart(requirements, slot):
		return requirements
	}
	return classad.Binary(classad.OpAnd, requirements, classad.Ref(ads.Start))
}

// reachesStart reports whether x mentions Start by way of the slot's attributes.
func reachesStart(x classad.Expr, slot *classad.Ad) bool {
	seen := map[classad.NameKey]bool{}
	for pending := []classad.Expr{x}; len(pending) > 0; pending = pending[1:] {
		for ref := range exprs.References(pending[0]) {
			name := ref.Name()
			if exprs.ScopeOf(ref) == exprs.Target || seen[name.Key()] {
				continue
			}
			if name.Equal(ads.Start) {
				return true
			}
			seen[name.Key()] = true
			if definition, ok := slot.Get(name); ok {
				pending = append(pending, definition)
			}
		}
	}
	return false
}

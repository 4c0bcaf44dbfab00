package basis

import (
	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/ads"
)

// A Measure is a number that can be worked out from a job alone, such as
// time() + TARGET.MaxRuntime. A slot that refuses one job for the size of such a
// number refuses all that have it larger.
type Measure struct {
	Expr  classad.Expr
	InJob bool // Expr is evaluated with the job as MY, and not the slot

	// Demand, if not zero, is a comparison of Expr with some limit. The measure is then
	// the limit that the job's own clauses set, as 2048 in TARGET.Memory >= 2048.
	Demand classad.Op

	// Lacks are the only names that may be sought in the slot, which has none of them.
	Lacks []classad.Name

	// AvoidsRequests says that the slot replaces requests, so none may be read.
	AvoidsRequests bool

	Negated bool
}

// Equal reports whether two measures are the same.
func (m *Measure) Equal(other *Measure) bool {
	return m.InJob == other.InJob && m.Demand == other.Demand && m.Negated == other.Negated &&
		m.AvoidsRequests == other.AvoidsRequests && m.Expr.Identical(other.Expr) && ads.SameNames(m.Lacks, other.Lacks)
}

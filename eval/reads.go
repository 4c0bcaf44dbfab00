package eval

import "github.com/classads-go/classads/classad"

// Reads is what evaluations depended on. If no flag is set, then any pair of ads
// that has identical expressions (see [classad.Expr.Identical]), or equally lacks
// them, for all the names read gives the same result in the same number of steps.
type Reads struct {
	// My and Target are the names sought in each ad, by whatever route, whether
	// they were there or not. A name may appear many times.
	My, Target []classad.Name

	// Clock is set if the time was read.
	Clock bool

	// Impure is set by random, and by any other function that is not Pure.
	Impure bool

	// WholeMy and WholeTarget are set if the ad itself was used as a value, as
	// in size(TARGET).
	WholeMy, WholeTarget bool
}

// Watch makes every later evaluation add to r, until Watch(nil).
func (e *Evaluator) Watch(r *Reads) { e.reads = r }

// Reset empties r and keeps its memory.
func (r *Reads) Reset() { *r = Reads{My: r.My[:0], Target: r.Target[:0]} }

// note records that a name is being sought in a scope.
func (e *Evaluator) note(name classad.Name, at int32) {
	switch r := e.reads; at {
	case myScope:
		r.My = append(r.My, name)
	case targetScope:
		r.Target = append(r.Target, name)
	}
	if e.tracer != nil {
		e.traceLookup(name, at)
	}
}

func (r *Reads) addWhole(at int32) {
	r.WholeMy = r.WholeMy || at == myScope
	r.WholeTarget = r.WholeTarget || at == targetScope
}

// onlyMy reports whether nothing was read but the MY ad.
func (r *Reads) onlyMy() bool { return len(r.Target) == 0 && !r.WholeTarget && !r.Clock && !r.Impure }

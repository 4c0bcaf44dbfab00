package search

import (
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/judge"
)

// jobClasses sorts jobs into those that the index cannot tell apart: they agree on
// every attribute that any of its answers has rested on. What is worked out for one
// job is tagged with its class, and serves the next job of that class.
type jobClasses struct {
	names      []classad.Name
	seen       [256]classad.NameKey // some of the names, by their hashes
	readsClock bool

	recent  []*jobClass // the last to be used comes first
	serial  int64       // of the present job's class
	created int64
	request int64 // the serial of the request that was classified last
}

type jobClass struct {
	serial int64

	// sample is the latest job of the class, and values are its attributes for as many
	// of the names as have been needed.
	sample judge.Request
	values []binding
	time   int64

	answers []answer // by slot id
}

// A binding is an attribute, or the lack of it.
type binding struct {
	expr    classad.Expr
	present bool
}

func (b binding) is(x classad.Expr, present bool) bool {
	return b.present == present && b.expr.Identical(x)
}

const (
	maxJobClasses = 32
	maxJobNames   = 512
)

// classify makes r's class the present one.
func (cs *jobClasses) classify(r *judge.Request, now int64) {
	if r.Serial == cs.request {
		return
	}
	cs.request = r.Serial
	if len(cs.names) >= maxJobNames {
		*cs = jobClasses{created: cs.created, request: cs.request}
	}
	cs.noteName(ads.ConcurrencyLimits)
	for _, name := range r.Custom {
		cs.noteName(name)
	}
	at := slices.IndexFunc(cs.recent, func(c *jobClass) bool { return cs.includes(c, r, now) })
	if at < 0 {
		if len(cs.recent) < maxJobClasses {
			cs.recent = append(cs.recent, &jobClass{})
		}
		at = len(cs.recent) - 1
		cs.created++
		oldest := cs.recent[at]
		*oldest = jobClass{serial: cs.created, values: oldest.values[:0], answers: oldest.answers}
	}
	class := moveToFront(cs.recent, at)
	class.sample, class.time, cs.serial = *r, now, class.serial
}

func moveToFront[T any](items []T, at int) T {
	item := items[at]
	copy(items[1:], items[:at])
	items[0] = item
	return item
}

func (cs *jobClasses) includes(c *jobClass, r *judge.Request, now int64) bool {
	if c.sample.Job == nil || c.sample.IdleOnly != r.IdleOnly || cs.readsClock && c.time != now {
		return false
	}
	for i, name := range cs.names {
		if i == len(c.values) {
			x, present := c.sample.Get(name)
			c.values = append(c.values, binding{x, present})
		}
		if !c.values[i].is(r.Get(name)) {
			return false
		}
	}
	return true
}

// note takes what was read of the present job to reach an answer.
func (cs *jobClasses) note(reads *judge.Reads) {
	for _, name := range reads.Job {
		cs.noteName(name)
	}
	cs.readsClock = cs.readsClock || reads.Clock
	if reads.Impure || reads.Limits || reads.WholeJob {
		cs.closeClass()
	}
}

func (cs *jobClasses) noteName(name classad.Name) {
	seen := &cs.seen[name.Hash()%uint32(len(cs.seen))]
	if *seen == name.Key() && *seen != (classad.NameKey{}) {
		return
	}
	if len(cs.names) >= maxJobNames {
		cs.closeClass()
		return
	}
	*seen, cs.names = name.Key(), ads.AppendNew(cs.names, name)
}

// closeClass lets no later job join the present class.
func (cs *jobClasses) closeClass() {
	if len(cs.recent) > 0 {
		cs.recent[0].sample.Job = nil
	}
}

// Class returns a number that two jobs share only if the index would give them the
// same answers while no slot changes, as would any verdict given to [Index.Rely].
func (ix *Index) Class(r *judge.Request) int64 {
	ix.begin(r)
	return ix.jobs.serial
}

// Rely takes what a verdict on the last job to be classed has read.
func (ix *Index) Rely(reads *judge.Reads) { ix.jobs.note(reads) }

package jobkey

import (
	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/basis"
	"github.com/classads-go/classads/matchmaking/internal/queue"
)

// jobClasses sorts jobs into those that the search cannot tell apart: they agree on
// every attribute that any of its answers has rested on. What is worked out for one
// job is tagged with its class, and serves the next job of that class.
type jobClasses struct {
	names      []classad.Name
	seen       [256]classad.NameKey // some of the names, by their hashes
	readsClock bool

	// byHash finds a class by its values for the first hashed of the names. It is emptied
	// when there are more names.
	byHash map[uint64]*jobClass
	hashed int

	// current is the present job's class, and values are that job's attributes, for as many
	// of the names as there were when it was classed.
	current *jobClass
	serial  int64 // current's
	values  []binding

	created int64
	request int64 // the serial of the request that was classed last
}

type jobClass struct {
	serial int64
	sample queue.Request // the latest job of the class
	time   int64
	closed bool // no later job may join it

	sizings []classSizing
}

// A binding is an attribute, or the lack of it.
type binding struct {
	expr    classad.Expr
	present bool
}

func (b binding) is(x classad.Expr, present bool) bool {
	return b.present == present && (!present || b.expr.Identical(x))
}

const (
	maxJobClasses = 1 << 12
	maxJobNames   = 512
)

// classify makes r's class the present one.
func (cs *jobClasses) classify(r *queue.Request, now int64) {
	if len(cs.names) >= maxJobNames {
		*cs = jobClasses{created: cs.created}
	}
	cs.request = r.Serial
	cs.noteName(ads.ConcurrencyLimits)
	for _, name := range r.Custom {
		cs.noteName(name)
	}
	if !cs.read(r) || !cs.isOpenTo(cs.current, r, now) {
		cs.current = cs.find(r, now)
	}
	cs.current.sample, cs.current.time, cs.serial = *r, now, cs.current.serial
}

// read sets cs.values for a job, and reports whether they are those of the job before it.
func (cs *jobClasses) read(r *queue.Request) bool {
	same := cs.current != nil
	for _, name := range cs.names[len(cs.values):] {
		var before binding
		if same {
			before.expr, before.present = cs.current.sample.Get(name)
		}
		cs.values = append(cs.values, before)
	}
	for i, name := range cs.names {
		value := &cs.values[i]
		if x, present := r.Get(name); !value.is(x, present) {
			*value, same = binding{x, present}, false
		}
	}
	return same
}

func (cs *jobClasses) isOpenTo(c *jobClass, r *queue.Request, now int64) bool {
	return !c.closed && c.sample.IdleOnly == r.IdleOnly && (!cs.readsClock || c.time == now)
}

// find returns the class for cs.values.
func (cs *jobClasses) find(r *queue.Request, now int64) *jobClass {
	if cs.byHash == nil || cs.hashed != len(cs.names) || len(cs.byHash) >= maxJobClasses {
		cs.byHash, cs.hashed = map[uint64]*jobClass{}, len(cs.names)
	}
	hash := uint64(oneIf(r.IdleOnly))
	for i := range cs.values {
		if cs.values[i].present {
			hash = ads.MixHash(hash+uint64(i), cs.values[i].expr.Hash())
		}
	}
	c := cs.byHash[hash]
	if c == nil || !cs.isOpenTo(c, r, now) || !cs.hasValues(&c.sample) {
		cs.created++
		c = &jobClass{serial: cs.created}
		cs.byHash[hash] = c
	}
	return c
}

func (cs *jobClasses) hasValues(r *queue.Request) bool {
	for i, name := range cs.names {
		if !cs.values[i].is(r.Get(name)) {
			return false
		}
	}
	return true
}

func (cs *jobClasses) note(reads *basis.Reads) {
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

func (cs *jobClasses) closeClass() {
	if cs.current != nil {
		cs.current.closed = true
	}
}

package matchmaking

import (
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
)

// A side is one of the two ads in a pairing.
type side bool

const (
	jobSide  side = true
	slotSide side = false
)

// A pairing is a job and a slot as evaluation sees them.
//
// Building exact ads for every pair would cost more than evaluating them, and
// few policies look at most of what changes. So both ads start as sketches, and
// an evaluation that reads something a sketch lacks is run again on the full ad.
type pairing struct {
	request     *request       // nil to evaluate the slot alone
	rewrites    []classad.Attr // requests that the slot's policy replaces
	job         *classad.Ad
	hasStanding bool

	slot    *slot
	cut     *cut // if set, the pairing is with the dynamic slot that it would make
	ad      *classad.Ad
	correct slotTraits // the attributes that ad has right, beyond a sketch's
}

func (m *matcher) pair(r *request, s *slot, rewrites []classad.Attr) pairing {
	if s.sketch == nil || s.sketchedFor != s.machine.dynamic {
		s.sketch, s.sketchedFor, s.correct = s.resized(), s.machine.dynamic, 0
	}
	p := pairing{request: r, rewrites: rewrites, slot: s, ad: s.sketch, correct: s.correct}
	if r != nil {
		p.hasStanding = m.reads.everStanding
		p.dressJob()
	}
	return p
}

// withCut pairs the same job with the dynamic slot that c would make.
func (p pairing) withCut(c *cut) pairing {
	p.cut, p.ad, p.correct = c, p.slot.sketchCut(c), 0
	return p
}

func (p *pairing) dressJob() {
	p.job = p.request.job.ad
	if p.hasStanding {
		p.job = p.request.adWithStanding()
	}
	if len(p.rewrites) > 0 {
		p.job = p.job.With(p.rewrites...)
	}
}

// ads returns MY and TARGET for an expression on the given side.
func (p *pairing) ads(from side) (my, target *classad.Ad) {
	if from == jobSide {
		return p.job, p.ad
	}
	return p.ad, p.job
}

// reads is what evaluations have depended on since it was last rewound.
type reads struct {
	job, slot []classad.Name
	depends   dependence
	watched   eval.Reads

	// narrows, if not nil, is a request whose kind is narrowed by every evaluation,
	// and not only by those that refuse it.
	narrows *request

	// Whether any evaluation has ever read these.
	everStanding, everTotalSlots bool
}

// A bookmark is a place in reads.
type bookmark struct {
	job, slot int
	depends   dependence
}

func (r *reads) bookmark() bookmark { return bookmark{len(r.job), len(r.slot), r.depends} }

func (r *reads) rewind(b bookmark) {
	r.job, r.slot, r.depends = r.job[:b.job], r.slot[:b.slot], b.depends
}

func (r *reads) clear() { r.rewind(bookmark{}) }

// eval evaluates x on one side of the pairing and notes what it read. If that
// is cut short, the ad at fault is refused and the value is error.
func (m *matcher) eval(p *pairing, from side, x classad.Expr) classad.Value {
	if x.Op() == classad.OpLiteral {
		v, _ := x.Value()
		return v
	}
	if m.abandoned(p.request) || p.slot.fault != nil {
		return classad.Error()
	}
	start := m.reads.bookmark()
	for {
		v, whole, err := m.evalOnce(p, from, x)
		if m.fillIn(p, start, whole) {
			m.reads.rewind(start)
			continue
		}
		if r := m.reads.narrows; r != nil {
			r.kind.premise.add(r, m.reads.job[start.job:], m.reads.depends, &m.moment)
		}
		steps := m.evaluator.Steps()
		m.spend(steps + 1)
		if err != nil || steps >= costlySteps {
			m.chargeFor(p, from, x, start, steps, err)
		}
		return v
	}
}

// evalAttr evaluates an attribute of one side, such as its Rank.
func (m *matcher) evalAttr(p *pairing, from side, name classad.Name) classad.Value {
	return m.eval(p, from, m.lookUp(p, from, name))
}

func (m *matcher) lookUp(p *pairing, from side, name classad.Name) classad.Expr {
	if from == jobSide {
		m.reads.job = append(m.reads.job, name)
	}
	my, _ := p.ads(from)
	x, _ := my.Get(name)
	return x
}

// wholeAds says which ads an evaluation used as values, reading who knows what.
type wholeAds struct{ job, slot bool }

func (m *matcher) evalOnce(p *pairing, from side, x classad.Expr) (classad.Value, wholeAds, error) {
	r, w := &m.reads, &m.reads.watched
	mine, theirs := &r.job, &r.slot
	if from == slotSide {
		mine, theirs = theirs, mine
	}
	*w = eval.Reads{My: *mine, Target: *theirs}
	my, target := p.ads(from)
	v, err := m.evaluator.Eval(x, my, target)
	*mine, *theirs = w.My, w.Target

	whole := wholeAds{job: w.WholeMy, slot: w.WholeTarget}
	if from == slotSide {
		whole.job, whole.slot = whole.slot, whole.job
	}
	if w.Clock {
		r.depends |= 1 << onClock
	}
	if w.Impure {
		r.depends |= 1 << onCall
	}
	if whole.job || whole.slot {
		r.depends |= 1 << onRequest
	}
	return v, whole, err
}

// fillIn completes whichever sketch lacked something that was read since start,
// and reports whether it did.
func (m *matcher) fillIn(p *pairing, start bookmark, whole wholeAds) bool {
	changed := false
	if p.request != nil && !p.hasStanding && (whole.job || slices.ContainsFunc(m.reads.job[start.job:], isStanding)) {
		m.reads.everStanding, p.hasStanding, changed = true, true, true
		p.dressJob()
	}
	read := slotTraitsOf(m.reads.slot[start.slot:])
	if whole.slot {
		read = allTraits
	}
	m.reads.everTotalSlots = m.reads.everTotalSlots || read&countsSlots != 0
	if s := p.slot; read&showsUsage != 0 && s.holder != nil && !s.watchesUsage {
		m.ledger.watch(s)
		p.correct = 0
	}
	if lacking := read & unsketched &^ p.correct; lacking != 0 {
		m.completeSlot(p, lacking)
		changed = true
	}
	return changed
}

func (m *matcher) completeSlot(p *pairing, lacking slotTraits) {
	s := p.slot
	if p.cut != nil {
		p.ad = s.dynamicAd(&claim{origin: s.base, family: s.family, cut: *p.cut, number: s.nextNumber()}, 1)
		p.correct = unsketched
		return
	}
	// The lists of children cost an ad for each, so they come last.
	var children []*classad.Ad
	if s.correct = describesSlot; lacking&listsChildren != 0 {
		s.correct, children = unsketched, m.exportChildren(s)
	}
	s.sketch = m.withHolderStanding(s, m.exportWith(s, children))
	p.ad, p.correct = s.sketch, s.correct
}

// slotTraits classify the slot attributes that matchmaking itself changes.
type slotTraits uint8

const (
	describesSlot slotTraits = 1 << iota // its name, type, totals or holder
	listsChildren                        // such as ChildCpus
	showsUsage                           // the usage of the slot's holder
	countsSlots                          // shared by all the slots of a machine

	unsketched = describesSlot | listsChildren // only a full ad has the right value
	allTraits  = unsketched | showsUsage | countsSlots
)

func slotTraitsOf(names []classad.Name) slotTraits {
	var traits slotTraits
	for _, name := range names {
		traits |= slotTrait(name.Lower())
	}
	return traits
}

func slotTrait(lower string) slotTraits {
	switch lower {
	case "totalslots":
		return countsSlots
	case "remoteuserresourcesinuse", "remotegroupresourcesinuse", "remotegroupquota":
		return describesSlot | showsUsage
	case "name", "slottype", "partitionableslot", "dynamicslot", "dslotid", "parentslotid",
		"numclaims", "numdynamicslots", "remoteuserprio", "remotegroup":
		return describesSlot
	}
	switch {
	case strings.HasPrefix(lower, childPrefix):
		return listsChildren
	case strings.HasPrefix(lower, "totalslot"), strings.HasPrefix(lower, "assigned"):
		return describesSlot
	}
	return 0
}

// isStanding reports whether a job attribute may be one that a standing supplies.
func isStanding(name classad.Name) bool { return strings.HasPrefix(name.Lower(), "submitt") }

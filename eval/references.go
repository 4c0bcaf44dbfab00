package eval

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/classads-go/classads/classad"
)

// References are the attributes that an expression mentions, directly or through
// other attributes, whether or not evaluation would reach them. Each list is in
// order of lower-case name.
type References struct {
	// Internal are the attributes found in the ad.
	Internal []classad.Name

	// External are the rest, and all those selected from TARGET.
	External []classad.Name
}

// References returns the attributes that x mentions as an attribute of my. It
// cannot see names that are computed, as in eval(s) or TARGET[s]; [Reads] can.
// It fails as [Env.Eval] does, on a cycle or a spent budget.
func (env Env) References(x classad.Expr, my *classad.Ad) (refs References, err error) {
	e := env.NewEvaluator()
	c := newCollector(e)
	if err := e.guard(x, my, nil, func() { c.walk(x, false) }); err != nil {
		return References{}, err
	}
	external := nameSet{}
	for _, ref := range c.external {
		external.add(leadingName(ref))
	}
	return References{Internal: c.internal.sorted(), External: external.sorted()}, nil
}

// unresolved returns the text of each external reference that x makes.
func (e *Evaluator) unresolved(x classad.Expr) []string {
	c := newCollector(e)
	c.anyBase = true
	c.follow(binding{expr: x, at: e.at}, false)
	var texts []string
	for _, ref := range c.external {
		text := e.referenceText(ref)
		if !e.charge(len(text)/bytesPerStep, len(text)) {
			return nil
		}
		texts = append(texts, text)
	}
	return texts
}

func (e *Evaluator) referenceText(ref classad.Expr) string {
	if ref.Op() != classad.OpSelect {
		return ref.Name().String()
	}
	base, err := classad.Printer{HTCondor: true, MaxBytes: max(e.bytes, 1)}.Append(nil, ref.Arg(0))
	if err != nil {
		e.charge(0, math.MaxInt)
	}
	return string(base) + "." + ref.Name().String()
}

type nameSet map[classad.NameKey]classad.Name

func (s nameSet) add(name classad.Name) {
	if _, ok := s[name.Key()]; !ok {
		s[name.Key()] = name
	}
}

func (s nameSet) sorted() []classad.Name {
	return slices.SortedFunc(maps.Values(s), func(a, b classad.Name) int { return cmp.Compare(a.Lower(), b.Lower()) })
}

// A collector gathers the references in an expression.
type collector struct {
	*Evaluator
	internal nameSet
	external []classad.Expr // names and paths, such as TARGET.a.b
	done     map[visit]bool
	anyBase  bool // an undefined base makes an external reference, even if it is no path
}

// A visit is a walk over one attribute of a top-level ad.
type visit struct {
	name   classad.NameKey
	at     int32
	inBase bool
}

func newCollector(e *Evaluator) *collector {
	return &collector{Evaluator: e, internal: nameSet{}, done: map[visit]bool{}}
}

// walk collects from x. Within the base of a selection, only the way to the ad
// counts: not what else the ad holds, nor what was missing on the way.
func (c *collector) walk(x classad.Expr, inBase bool) {
	if x.IsConstant() || !c.charge(1+x.Len(), 0) {
		return
	}
	switch x.Op() {
	case classad.OpRef, classad.OpRootRef, classad.OpSelect:
		c.reference(x, inBase)
	case classad.OpAd:
		// HTCondor's classad/classad.cpp seeks these names around the ad, so
		// [p = 1; q = p] mentions p.
		v, _ := x.Value()
		ad, _ := v.Ad()
		c.attributes(ad, c.at, inBase)
	default:
		for i := range x.Len() {
			c.walk(x.Arg(i), inBase)
		}
	}
}

func (c *collector) attributes(ad *classad.Ad, at int32, inBase bool) {
	if inBase || !c.charge(ad.Len(), 0) {
		return
	}
	for _, x := range ad.All() {
		c.follow(binding{expr: x, at: at}, false)
	}
}

func (c *collector) reference(x classad.Expr, inBase bool) {
	b, base := c.resolve(x, false)
	if x.Op() == classad.OpSelect {
		switch {
		case base == classad.AdKind:
			c.walk(x.Arg(0), true)
		case base == classad.UndefinedKind && (c.anyBase || isPath(x)):
			c.walk(x.Arg(0), true)
			c.addExternal(x, inBase)
			return
		default:
			c.walk(x.Arg(0), inBase)
			return
		}
	}
	switch {
	case !b.found():
		c.addExternal(classad.Ref(x.Name()), inBase)
	case b.whole:
		if c.reads != nil && !inBase {
			c.reads.addWhole(b.at)
		}
		c.attributes(c.adOf(b.at), b.at, inBase)
	case b.at <= targetScope:
		c.topAttribute(x.Name(), b, inBase)
	default:
		c.follow(b, inBase)
	}
}

func (c *collector) addExternal(ref classad.Expr, inBase bool) {
	if !inBase && c.charge(0, valueBytes) {
		c.external = append(c.external, ref.WithParens(0))
	}
}

func (c *collector) topAttribute(name classad.Name, b binding, inBase bool) {
	if _, ok := c.own(name, b.at); !ok {
		return // CurrentTime
	}
	c.internal.add(name)
	// Marking it only afterwards lets a cycle run into the depth limit.
	if v := (visit{name.Key(), b.at, inBase}); !c.done[v] {
		c.follow(b, inBase)
		c.done[v] = true
	}
}

func (c *collector) follow(b binding, inBase bool) {
	c.within(b, func() { c.walk(b.expr, inBase) })
}

// isPath reports whether x is a name other than MY, followed by selections and
// subscripts.
func isPath(x classad.Expr) bool {
	for x.Op() == classad.OpSelect || x.Op() == classad.OpIndex {
		x = x.Arg(0)
	}
	return x.Op() == classad.OpRootRef || x.Op() == classad.OpRef && !x.Name().Equal(myName)
}

// leadingName returns the attribute that a path starts with: a, for a.b and for
// TARGET.a[0].
func leadingName(path classad.Expr) classad.Name {
	var next classad.Expr
	for path.Op() == classad.OpSelect || path.Op() == classad.OpIndex {
		next, path = path, path.Arg(0)
	}
	if next.Op() == classad.OpSelect && path.Op() == classad.OpRef && meansTarget(path.Name()) {
		return next.Name()
	}
	return path.Name()
}

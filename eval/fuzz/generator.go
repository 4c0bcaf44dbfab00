package fuzz

import (
	"cmp"
	"iter"
	"slices"
	"time"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/eval/fuzz/internal/operand"
	"github.com/classads-go/classads/eval/oracle"
	"github.com/classads-go/classads/funcs"
)

// Options say what a [Generator] makes. The zero Options are ready to use.
type Options struct {
	// Funcs are the functions to call; nil means [funcs.Standard]. One that
	// HTCondor lacks is left out unless Pure, and gets arguments of every type
	// unless Samples call it.
	Funcs *funcs.Table
	// Attrs, if not empty, gives the attribute names to use, each with a value of
	// its usual type. A real job or slot ad will do. Its constants, and values
	// near them, become literals.
	Attrs *classad.Ad
	// Samples are expressions under test, or like them. Their constants and
	// attribute names are used as those of Attrs are. Each call in them shows what
	// that function's arguments look like, as inSubnet("10.1.2.3", "10.1.0.0/16").
	Samples []classad.Expr
	// Ops are the operations of cases; none means [oracle.Eval].
	Ops []oracle.Op
	// Depth is about how many levels an expression has at most; 0 means 4.
	Depth int
}

// A Generator makes expressions and ads over a vocabulary of attribute
// names, so that references often resolve. They never form a cycle. A Generator
// is not safe to share between goroutines. The zero Generator is New(0, Options{}).
type Generator struct {
	source     *operand.Source
	ops        []oracle.Op
	vocabulary []word
	hints      map[classad.NameKey][]classad.Value // see learnWords
	depth      int
	calls      callTable

	// The evaluator finds the value of an operand, for the next to be related to.
	// It has only the standard functions, since any others are under test.
	evaluator  *eval.Evaluator
	my, target *classad.Ad // of the case being made
}

// New returns a generator whose output is fixed by the seed.
func New(seed uint64, options Options) *Generator {
	return newGenerator(operand.Seeded(seed), options)
}

// FromBytes returns a generator that takes each choice from the next bytes of
// data, so that a fuzzing engine's small changes make small changes. When data
// runs out, it makes the simplest choices.
func FromBytes(data []byte, options Options) *Generator {
	return newGenerator(operand.FromBytes(data), options)
}

func newGenerator(source *operand.Source, options Options) *Generator {
	g := &Generator{source: source, ops: slices.Clone(options.Ops), depth: options.Depth}
	if len(g.ops) == 0 {
		g.ops = []oracle.Op{oracle.Eval}
	}
	if g.depth <= 0 {
		g.depth = 4
	}
	g.evaluator = frozen(eval.Env{Zone: time.UTC}, time.Unix(0, 0), 0).NewEvaluator()
	g.learnWords(options)
	g.calls = g.callTableOf(cmp.Or(options.Funcs, funcs.Standard()), options)
	source.Learn(classad.Nested(options.Attrs).Expr())
	for _, sample := range options.Samples {
		source.Learn(sample)
	}
	return g
}

// ready makes the zero Generator one of seed 0.
func (g *Generator) ready() {
	if g.source == nil {
		*g = *New(0, Options{})
	}
}

// Expr returns an expression of any type.
func (g *Generator) Expr() classad.Expr {
	g.ready()
	return g.compound(operand.Any, room{depth: 1 + g.source.Intn(g.depth), names: len(g.vocabulary)})
}

// Ad returns an ad with some of the attributes that expressions refer to, and
// always with Requirements.
func (g *Generator) Ad() *classad.Ad {
	g.ready()
	r := room{depth: g.depth / 2, names: len(g.vocabulary)}
	requirements := classad.Attr{Name: requirementsName, Expr: g.expr(operand.Bool, r)}
	return classad.NewAd(append(g.attrs(r, 2), requirements)...)
}

var requirementsName = classad.NewName("Requirements")

// Case returns a question for an evaluator. For [oracle.Eval] the expression is
// often a list, each element of which is a question of its own.
func (g *Generator) Case() Case {
	g.ready()
	c := Case{Op: pick(g, g.ops...)}
	switch {
	case c.Op == oracle.Match:
		c.My, c.Target = g.Ad(), g.Ad()
		return c
	case c.Op == oracle.Unparse:
		c.Expr = g.Expr()
		return c
	case c.Op == oracle.Eval && g.source.Intn(5) >= 2:
		c.Expr = g.probes()
		return c
	}
	ads := g.source.Intn(4)
	if ads > 0 {
		c.My = g.Ad()
	}
	if ads > 1 && c.Op != oracle.Refs {
		c.Target = g.Ad()
	}
	g.my, g.target = c.My, c.Target
	if c.Op == oracle.Eval && ads > 0 && g.oneIn(2) {
		c.Expr = g.lookups()
	} else {
		c.Expr = g.Expr()
	}
	g.my, g.target = nil, nil
	return c
}

// listLength is how many separate questions one case may ask. An operation deep
// in an expression seldom shows in its value, but each element of a list does.
const listLength = 32

// probes returns a list of single operations on literals.
func (g *Generator) probes() classad.Expr {
	probes := make([]classad.Expr, listLength)
	for i := range probes {
		if g.source.Intn(9) < 4 || len(g.calls.byResult[operand.Any]) == 0 {
			probes[i] = g.anyOperation(room{probe: true})
		} else {
			probes[i] = g.call(operand.Any, room{probe: true})
		}
	}
	return classad.ListOf(probes...)
}

// lookups returns a list of expressions that turn on where names are found.
func (g *Generator) lookups() classad.Expr {
	lookups := make([]classad.Expr, listLength/4)
	for i := range lookups {
		sort, r := pick(g, g.vocabulary...).sort, room{depth: 1, names: len(g.vocabulary)}
		if g.oneIn(2) {
			lookups[i] = g.nestedReference(sort, r)
		} else {
			lookups[i] = g.reference(sort, r)
		}
	}
	return classad.ListOf(lookups...)
}

// Cases returns the next n cases.
func (g *Generator) Cases(n int) iter.Seq[Case] {
	return func(yield func(Case) bool) {
		for range n {
			if !yield(g.Case()) {
				return
			}
		}
	}
}

func pick[T any](g *Generator, choices ...T) T { return operand.Pick(g.source, choices...) }

func (g *Generator) oneIn(n int) bool { return g.source.OneIn(n) }

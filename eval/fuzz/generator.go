package fuzz

import (
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval/oracle"
	"github.com/classads-go/classads/funcs"
)

// Options say what a [Generator] makes. The zero Options are ready to use.
type Options struct {
	// Funcs are the functions to call; nil means [funcs.Standard]. One that
	// HTCondor lacks gets arguments of every type, and is left out unless Pure.
	Funcs *funcs.Table
	// Attrs, if not empty, gives the attribute names to use, each with a value of
	// its usual type. A real job or slot ad will do.
	Attrs *classad.Ad
	// Ops are the operations of cases; none means [oracle.Eval].
	Ops []oracle.Op
	// Depth is about how many levels an expression has at most; 0 means 4.
	Depth int
}

// A Generator makes expressions and ads over a vocabulary of attribute
// names, so that references often resolve. They never form a cycle. A Generator
// is not safe to share between goroutines.
type Generator struct {
	// intn returns a number below n. Every choice puts the simplest first, so
	// that a run of zeros ends the expression.
	intn       func(n int) int
	ops        []oracle.Op
	vocabulary []word
	depth      int
	calls      [types][]signature // by result

	hasIfThenElse bool // which, alone among functions, has every type
}

// New returns a generator whose output is fixed by the seed.
func New(seed uint64, options Options) *Generator {
	return newGenerator(rand.New(rand.NewPCG(seed, 0)).IntN, options)
}

// FromBytes returns a generator that takes each choice from the next bytes of
// data, so that a fuzzing engine's small changes make small changes. When data
// runs out, it makes the simplest choices.
func FromBytes(data []byte, options Options) *Generator {
	return newGenerator(func(n int) int {
		choice := 0
		for span := n - 1; span > 0 && len(data) > 0; span >>= 8 {
			choice, data = choice<<8|int(data[0]), data[1:]
		}
		return choice % n
	}, options)
}

func newGenerator(intn func(int) int, options Options) *Generator {
	g := &Generator{intn: intn, ops: slices.Clone(options.Ops), depth: options.Depth, vocabulary: vocabularyOf(options.Attrs)}
	if len(g.ops) == 0 {
		g.ops = []oracle.Op{oracle.Eval}
	}
	if g.depth <= 0 {
		g.depth = 4
	}
	if options.Funcs == nil {
		options.Funcs = funcs.Standard()
	}
	g.hasIfThenElse = options.Funcs.Lookup(ifThenElseName) != nil
	for f := range options.Funcs.All() {
		for _, s := range signaturesOf(f) {
			g.calls[anyType] = append(g.calls[anyType], s)
			if s.result != anyType {
				g.calls[s.result] = append(g.calls[s.result], s)
			}
		}
	}
	return g
}

// Expr returns an expression of any type.
func (g *Generator) Expr() classad.Expr {
	return g.compound(anyType, room{depth: 1 + g.intn(g.depth), names: len(g.vocabulary)})
}

// Ad returns an ad with some of the attributes that expressions refer to, and
// always with Requirements.
func (g *Generator) Ad() *classad.Ad {
	r := room{depth: g.depth / 2, names: len(g.vocabulary)}
	requirements := classad.Attr{Name: requirementsName, Expr: g.expr(boolType, r)}
	return classad.NewAd(append(g.attrs(r, 2), requirements)...)
}

var (
	requirementsName = classad.NewName("Requirements")
	ifThenElseName   = classad.NewName("ifThenElse")
)

// Case returns a question for an evaluator.
func (g *Generator) Case() Case {
	c := Case{Op: pick(g, g.ops...)}
	if c.Op == oracle.Match {
		c.My, c.Target = g.Ad(), g.Ad()
		return c
	}
	c.Expr = g.Expr()
	if c.Op == oracle.Unparse {
		return c
	}
	ads := g.intn(4)
	if ads > 0 {
		c.My = g.Ad()
	}
	if ads > 1 && c.Op != oracle.Refs {
		c.Target = g.Ad()
	}
	return c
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

func pick[T any](g *Generator, choices ...T) T { return choices[g.intn(len(choices))] }

// oneIn is true once in n times, and false when the bytes have run out.
func (g *Generator) oneIn(n int) bool { return g.intn(n) == n-1 }

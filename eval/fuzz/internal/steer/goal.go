package steer

import (
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/eval/fuzz/internal/operand"
	"github.com/classads-go/classads/eval/fuzz/internal/shape"
	"github.com/classads-go/classads/internal/operator"
)

// A node is a part of the goal, with the attributes of MY written out. Each can be
// evaluated alone, since all were written in MY.
type node struct {
	expr classad.Expr
	form form
	// parts are the operands; a chain of && or || has one for each link.
	parts []*node
	// open are the positions of the parts that are not constant.
	open []int
	// outcomes are values that the node is known to take, and all of them if closed.
	outcomes []classad.Value
	closed   bool

	reading reading
	readIn  *classad.Ad // the target for which reading holds
}

// A form says how a node is measured and steered.
type form uint8

const (
	constant  form = iota // It reads nothing of the target, nor of chance.
	attribute             // It is an attribute of the target.
	chain                 // It is a && b && ... or a || b || ...
	choice                // It is a ? b : c or ifThenElse(a, b, c).
	operation             // It is any other operator or call with an open part.
	opaque                // It reads the target by some other way, as a nested ad may.
)

// A goal is an expression taken apart.
type goal struct {
	root  *node
	nodes []*node // all that are not constant
	// usual holds the sorts that the goal expects of each attribute of the target.
	usual map[classad.NameKey][]operand.Sort
}

// maxDepth bounds the recursion over a goal. What lies deeper is opaque.
const maxDepth = 2000

// A builder takes a goal apart.
type builder struct {
	*search
	written  map[classad.NameKey]*node // the attributes of MY; nil while one is being built
	learntMy bool
}

func (s *search) build(x classad.Expr) {
	s.usual = map[classad.NameKey][]operand.Sort{}
	b := builder{search: s, written: map[classad.NameKey]*node{}}
	s.root = b.node(x, 0)
}

func (b *builder) node(x classad.Expr, depth int) *node {
	definition, isMine := b.definition(x)
	if isMine && depth < maxDepth {
		key := x.Name().Key()
		if _, begun := b.written[key]; !begun {
			b.written[key] = nil
			b.written[key] = b.node(definition, depth+1)
		}
		if n := b.written[key]; n != nil {
			return n
		}
	}
	v, reads := b.watch(x, classad.NewAd())
	if len(reads.Target) == 0 && !reads.WholeTarget && !reads.Impure {
		b.source.Learn(v.Expr())
		return &node{expr: x, reading: fixedReading(v), outcomes: []classad.Value{v}, closed: true}
	}
	switch {
	case isMine || depth >= maxDepth || shape.IsTarget(x) || x.Op() == classad.OpIndex && shape.IsTarget(x.Arg(0)):
		return b.opaque(x)
	case x.Op() == classad.OpRef || x.Op() == classad.OpSelect && shape.IsTarget(x.Arg(0)):
		return b.add(&node{expr: x, form: attribute})
	}
	return b.compound(x, depth)
}

// definition returns the attribute of MY that x refers to.
func (b *builder) definition(x classad.Expr) (classad.Expr, bool) {
	if x.Op() == classad.OpRef || x.Op() == classad.OpSelect && shape.IsMy(x.Arg(0)) {
		return b.My.Get(x.Name())
	}
	return x, false
}

func (b *builder) compound(x classad.Expr, depth int) *node {
	n, operands := &node{expr: x, form: operation}, slices.Collect(x.Args())
	switch {
	case x.Op() == classad.OpAnd || x.Op() == classad.OpOr:
		n.form, operands = chain, operator.Links(x)
	case x.Op() == classad.OpCond || shape.IsCall(x, "ifThenElse") && x.Len() == 3:
		n.form = choice
	}
	for i, arg := range operands {
		n.parts = append(n.parts, b.node(arg, depth+1))
		if n.parts[i].form != constant {
			n.open = append(n.open, i)
		}
	}
	if len(n.open) == 0 {
		return b.evaluated(n, depth)
	}
	switch {
	case n.form == chain || x.Op() == classad.OpNot || isComparison(x.Op()):
		n.outcomes, n.closed = []classad.Value{classad.Bool(true), classad.Bool(false), classad.Undefined()}, true
	case n.form == choice:
		const most = 64
		n.outcomes = slices.Concat(n.parts[1].outcomes, n.parts[2].outcomes)
		n.closed = n.parts[1].closed && n.parts[2].closed && len(n.outcomes) <= most
		n.outcomes = n.outcomes[:min(len(n.outcomes), most)]
	}
	b.noteUses(n)
	return b.add(n)
}

// evaluated looks inside a call of eval on fixed text. Any other node that reads
// the target though its operands do not is opaque.
func (b *builder) evaluated(n *node, depth int) *node {
	if shape.IsCall(n.expr, "eval") && len(n.parts) == 1 {
		text, _ := n.parts[0].reading.value.Text()
		// The text may call eval on itself, so it gets only half of the depth that is left.
		if x, err := classad.ParseExpr(text); err == nil {
			return b.node(x, (depth+maxDepth+1)/2)
		}
	}
	return b.opaque(n.expr)
}

// opaque learns all the constants that such a node might meet.
func (b *builder) opaque(x classad.Expr) *node {
	b.source.Learn(x)
	if !b.learntMy {
		b.source.Learn(classad.Nested(b.My).Expr())
		b.learntMy = true
	}
	return b.add(&node{expr: x, form: opaque})
}

func (b *builder) add(n *node) *node {
	b.nodes = append(b.nodes, n)
	return n
}

// noteUses records what n expects of the attributes among its operands.
func (b *builder) noteUses(n *node) {
	for _, i := range n.open {
		if part := n.parts[i]; part.form == attribute {
			key := part.expr.Name().Key()
			other := n.parts[min(max(1-i, 0), len(n.parts)-1)].reading.value
			b.usual[key] = append(b.usual[key], operand.Expected(n.expr, i, other)...)
		}
	}
}

// watch evaluates x, and says what it read.
func (s *search) watch(x classad.Expr, target *classad.Ad) (v classad.Value, reads eval.Reads) {
	s.evaluator.Watch(&reads)
	v = s.evaluate(x, target)
	s.evaluator.Watch(nil)
	return v, reads
}

package pcre

import "github.com/classads-go/classads/internal/byteset"

type op uint8

const (
	opSet       op = iota // one byte out of set
	opAnchor              // a test of the position
	opConcat              // each of subs in turn
	opAlternate           // the first of subs that works
	opRepeat              // subs[0], from min to max times
	opCapture             // subs[0], remembered
	opAtomic              // subs[0], never retried
	opLook                // lookaround for subs[0]; text is the opening bracket
	opBackref             // what a group captured
	opIsSet               // whether a group has captured; only as a condition
	opCond                // if subs[0] then subs[1] else subs[2]
)

// unbounded is the max of * and +, and stands for any length that great.
const unbounded = 1 << 30

// A node is part of a pattern, with every flag already applied to it.
type node struct {
	op       op
	subs     []*node
	set      byteset.Set
	anchor   anchor
	text     string // see opLook; for opBackref and opIsSet, the group's name if any
	group    int
	min, max int
	lazy     bool // of a repeat
	caseless bool // of a backreference

	shortest, longest int // bounds on the length of a match
	size              int // nodes, with repeats written out
	traits            traits
}

// An anchor is a test of the position, as each engine spells it. Go's regexp
// has no spelling for some, and for others one that is right only if the
// subject does not end in a newline.
type anchor struct {
	linear, exact string
}

var (
	atStart        = anchor{`\A`, `\A`}
	atEnd          = anchor{`\z`, `\z`}
	atLastLineEnd  = anchor{`\z`, `(?=\n?\z)`}
	atLineStart    = anchor{`(?m:^)`, `(?:\A|(?<=\n)(?!\z))`}
	atLineEnd      = anchor{`(?m:$)`, `(?m:$)`}
	atBoundary     = anchor{`\b`, `\b`}
	atNonBoundary  = anchor{`\B`, `\B`}
	atSearchOrigin = anchor{"", `\G`}
)

// measured fills in the node's lengths, size and traits from those of its parts.
func measured(n node) *node {
	n.size = 1
	for i, sub := range n.subs {
		n.size, n.traits = sum(n.size, sub.size), n.traits|sub.traits
		switch {
		case n.op == opAlternate && i > 0, n.op == opCond && i == 2:
			n.shortest, n.longest = min(n.shortest, sub.shortest), max(n.longest, sub.longest)
		case n.op != opLook:
			n.shortest, n.longest = sum(n.shortest, sub.shortest), sum(n.longest, sub.longest)
		}
	}
	switch n.op {
	case opSet:
		n.shortest, n.longest = 1, 1
	case opBackref:
		n.longest = unbounded
	case opRepeat:
		n.shortest, n.longest = product(n.shortest, n.min), product(n.longest, n.max)
		if n.max == unbounded {
			n.size = product(n.size, max(n.min, 1))
		} else {
			n.size = product(n.size, max(n.max, 1))
		}
	}
	n.traits |= n.ownTraits()
	return &n
}

func sum(a, b int) int     { return int(min(int64(a)+int64(b), unbounded)) }
func product(a, b int) int { return int(min(int64(a)*int64(b), unbounded)) }

func setNode(set byteset.Set) *node   { return measured(node{op: opSet, set: set}) }
func anchorNode(a anchor) *node       { return measured(node{op: opAnchor, anchor: a}) }
func join(op op, subs ...*node) *node { return measured(node{op: op, subs: subs}) }

// traits are what a node, or any node below it, needs of an engine.
type traits uint8

const (
	// needsBacktracking marks a construct that Go's regexp lacks.
	needsBacktracking traits = 1 << iota
	// mindsFinalNewline marks an anchor that Go's regexp can only approximate.
	mindsFinalNewline
	// repeatsEmpty marks an endless loop whose body can match nothing. Go's regexp
	// agrees with PCRE on whether it matches, but not on where.
	repeatsEmpty
	// mindsDirection marks what may capture or commit differently if it is
	// matched backwards, and loopsOddly a loop that may.
	mindsDirection
	loopsOddly
)

// ownTraits returns what n adds to the traits of its parts.
func (n *node) ownTraits() (t traits) {
	if n.op > opCapture || n.anchor == atSearchOrigin {
		t |= needsBacktracking
	}
	if n.anchor == atLastLineEnd || n.anchor == atLineStart {
		t |= mindsFinalNewline
	}
	if n.op == opRepeat && n.max == unbounded && n.subs[0].shortest == 0 {
		t |= repeatsEmpty
	}
	if n.op == opCapture || n.op == opAtomic || n.op == opCond {
		t |= mindsDirection
	}
	if n.op == opRepeat && (n.longest == 0 || n.has(mindsDirection)) {
		t |= loopsOddly
	}
	return t
}

func (n *node) has(t traits) bool { return n.traits&t != 0 }

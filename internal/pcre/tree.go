package pcre

import (
	"strings"

	"github.com/classads-go/classads/internal/byteset"
)

type op uint8

const (
	opSet       op = iota // one byte out of first
	opText                // the bytes of text, in which anyInText is a dot
	opAnchor              // a test of the position
	opKeep                // \K: the match is said to start here
	opConcat              // each of subs in turn
	opAlternate           // the first of subs that works
	opRepeat              // subs[0], from min to max times
	opCapture             // subs[0], remembered
	opAtomic              // subs[0], never retried
	opLook                // lookaround for subs[0]
	opBackref             // what a group captured
	opIsSet               // whether a group has captured; only as a condition
	opCond                // if subs[0] then subs[1] else subs[2]
)

// unbounded is the max of * and +, and stands for any length that great.
const unbounded = 1 << 30

// A node is part of a pattern, with every flag already applied to it.
type node struct {
	op              op
	anchor          anchor
	lazy            bool // of a repeat
	caseless        bool // of a text or a backreference
	behind, negated bool // of a lookaround

	subs     []*node
	text     string // a literal; for opBackref and opIsSet, the group's name if any
	group    int
	min, max int

	first             byteset.Set // the bytes that a match can start with
	shortest, longest int         // bounds on the length of a match
	size              int         // nodes, with repeats written out
}

// An anchor is a test of the position.
type anchor uint8

const (
	atStart anchor = iota
	atEnd
	atLastLineEnd
	atLineStart
	atLineEnd
	atBoundary
	atNonBoundary
	atSearchOrigin
)

// measured fills in the node's first bytes, lengths and size from those of its parts.
func measured(n *node) *node {
	n.size = 1
	for i, sub := range n.subs {
		n.size = sum(n.size, sub.size)
		switch {
		case n.op == opLook:
		case n.op == opAlternate && i > 0, n.op == opCond && i == 2:
			n.first = n.first.Union(sub.first)
			n.shortest, n.longest = min(n.shortest, sub.shortest), max(n.longest, sub.longest)
		default:
			if n.shortest == 0 {
				n.first = n.first.Union(sub.first)
			}
			n.shortest, n.longest = sum(n.shortest, sub.shortest), sum(n.longest, sub.longest)
		}
	}
	switch n.op {
	case opSet:
		n.shortest, n.longest = 1, 1
	case opText:
		n.shortest, n.longest = len(n.text), len(n.text)
	case opBackref:
		n.first, n.longest = anyByte, unbounded
	case opRepeat:
		n.shortest, n.longest = product(n.shortest, n.min), product(n.longest, n.max)
		if n.max == unbounded {
			n.longest = unbounded // even for a body of no length, which PCRE refuses in a lookbehind
		}
		if !n.isSpan() {
			n.size = product(n.size, max(choose(n.max == unbounded, n.min, n.max), 1))
		}
	}
	return n
}

func sum(a, b int) int     { return int(min(int64(a)+int64(b), unbounded)) }
func product(a, b int) int { return int(min(int64(a)*int64(b), unbounded)) }

func setNode(set byteset.Set) *node   { return measured(&node{op: opSet, first: set}) }
func anchorNode(a anchor) *node       { return measured(&node{op: opAnchor, anchor: a}) }
func join(op op, subs ...*node) *node { return measured(&node{op: op, subs: subs}) }

// isSpan reports whether a repeat is a greedy run of bytes out of one set.
func (n *node) isSpan() bool { return !n.lazy && n.subs[0].op == opSet }

// isAnchored reports whether n can match only where a search starts.
func (n *node) isAnchored() bool {
	switch n.op {
	case opAnchor:
		return n.anchor == atStart || n.anchor == atSearchOrigin
	case opConcat, opCapture, opAtomic:
		return len(n.subs) > 0 && n.subs[0].isAnchored()
	case opAlternate:
		for _, branch := range n.subs {
			if !branch.isAnchored() {
				return false
			}
		}
		return true
	}
	return false
}

// appendPrefix appends literal bytes that every match of n starts with, in one
// case or the other. It stops at maxPrefix, and reports whether it got through n.
func (n *node) appendPrefix(prefix []byte) (_ []byte, complete bool) {
	switch {
	case n.op == opText, n.op == opSet && n.text != "":
		text := n.text[:min(len(n.text), maxPrefix-len(prefix))]
		if dot := strings.IndexByte(text, anyInText); dot >= 0 {
			text = text[:dot]
		}
		return append(prefix, text...), len(text) == len(n.text)
	case n.op == opAnchor, n.op == opKeep, n.op == opLook:
		return prefix, true
	case n.op == opConcat, n.op == opCapture, n.op == opAtomic, n.op == opAlternate && len(n.subs) == 1:
		for _, sub := range n.subs {
			prefix, complete = sub.appendPrefix(prefix)
			if !complete {
				return prefix, false
			}
		}
		return prefix, true
	}
	return prefix, false
}

package classad

import (
	"hash/maphash"
	"math"
	"math/bits"
	"slices"
)

// Equal reports whether two expressions are the same tree. Parentheses, the
// case of names and the order of an ad's attributes do not count.
func (x Expr) Equal(y Expr) bool {
	if x.c == y.c {
		return true
	}
	if x.Op() != y.Op() {
		return false
	}
	switch x.Op() {
	case OpLiteral:
		return equalLiterals(x.c, y.c)
	case OpRef, OpRootRef:
		return x.c.name().Equal(y.c.name())
	case OpAd:
		return x.c.bits == y.c.bits && x.c.ad().Equal(y.c.ad())
	}
	return x.c.bits == y.c.bits &&
		(x.c.ptr == y.c.ptr || x.Name().Equal(y.Name()) && slices.EqualFunc(x.c.operands(), y.c.operands(), Expr.Equal))
}

// Identical reports whether two expressions are equal and also written alike:
// with the same parentheses, quotes, case of names and order of attributes. Only
// then can no evaluation tell them apart, since unparse sees how they are written.
func (x Expr) Identical(y Expr) bool {
	return x.c == y.c || x.c.head == y.c.head && identicalParts(x, y)
}

// identicalParts compares expressions that have the same operator and parentheses.
func identicalParts(x, y Expr) bool {
	switch x.Op() {
	case OpLiteral:
		return equalLiterals(x.c, y.c)
	case OpRef, OpRootRef:
		return x.c.name().String() == y.c.name().String()
	}
	if x.c.bits != y.c.bits {
		return false
	}
	if x.Op() == OpAd {
		return slices.EqualFunc(x.c.ad().attrs(), y.c.ad().attrs(), identicalAttrs)
	}
	return x.Name().String() == y.Name().String() && slices.EqualFunc(x.c.operands(), y.c.operands(), Expr.Identical)
}

func identicalAttrs(a, b Attr) bool {
	return a.Name.String() == b.Name.String() && a.Expr.Identical(b.Expr)
}

func equalLiterals(a, b cell) bool {
	if a.head&^spellingBits != b.head&^spellingBits {
		return false
	}
	if a.kind() == StringKind {
		return a.text() == b.text()
	}
	return a.numberBits() == b.numberBits()
}

// numberBits makes every NaN the same one.
func (c cell) numberBits() uint64 {
	if k := c.kind(); (k == RealKind || k == RelTimeKind) && math.IsNaN(math.Float64frombits(c.bits)) {
		return math.MaxUint64
	}
	return c.bits
}

// Hash returns a hash that equal expressions share. It differs between
// processes, and does not walk the tree.
func (x Expr) Hash() uint32 {
	switch op := x.Op(); {
	case op >= OpAd:
		return x.c.storedHash()
	case op != OpLiteral:
		return x.c.name().Hash() + uint32(op)
	case x.c.kind() == StringKind:
		return uint32(maphash.String(hashSeed, x.c.text()))
	}
	return uint32(mix(uint64(x.c.kind()), x.c.numberBits()))
}

func mix(state, next uint64) uint64 {
	const odd = 0x9E3779B97F4A7C15
	hi, lo := bits.Mul64((bits.RotateLeft64(state, 29)^next)+odd, odd)
	return hi ^ lo
}

// A summary gathers what a list, ad or operator caches about its parts.
type summary struct {
	state    uint64
	height   int
	variable bool
}

func (s *summary) add(x Expr) {
	s.state = mix(s.state, uint64(x.Hash()))
	s.note(x)
}

func (s *summary) addUnordered(name Name, x Expr) {
	s.state += mix(uint64(name.Hash()), uint64(x.Hash()))
	s.note(x)
}

func (s *summary) note(x Expr) {
	s.height = max(s.height, x.Height())
	s.variable = s.variable || !x.IsConstant()
}

func (s *summary) hash(op Op) uint32 { return uint32(mix(s.state, uint64(op))) }

func (s *summary) head(op Op) uint64 {
	head := uint64(op) | uint64(min(s.height+1, maxHeight))<<heightShift
	switch op {
	case OpList:
		head |= kindHead(ListKind)
	case OpAd:
		head |= kindHead(AdKind)
	default:
		return head
	}
	if !s.variable {
		head |= constantBit
	}
	return head
}

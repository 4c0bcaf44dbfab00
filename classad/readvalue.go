package classad

import "hash/maphash"

// values are the texts that a Reader has decoded. Trees are kept apart, so that a
// stream of unique strings does not push them out.
type values struct {
	literals literalCache
	trees    table[string, Expr]
}

const (
	maxTreeBytes      = 64 << 20
	treeBytesPerInput = 8 // a typical tree's size over its text's
)

// value returns the expression at s in the unconsumed text.
func (r *Reader) value(s span) (Expr, error) {
	text := s.of(r.window.text())
	if n, ok := plainInteger(text); ok && r.Format != XML {
		return Int(n).Expr(), nil
	}
	literal := r.values.literals.slot(text)
	if literal.text == string(text) && len(text) > 0 {
		return literal.value, nil
	}
	if x, ok := r.values.trees.entries[string(text)]; ok {
		return x, nil
	}
	key := string(text)
	x, err := r.decode(key, s.from)
	switch {
	case err != nil:
	case x.Op() == OpLiteral && len(key) <= maxLiteralBytes:
		*literal = cachedLiteral{key, x}
		r.values.literals.stored++
	default:
		r.values.trees.put(key, x, treeBytesPerInput*len(key), maxTreeBytes)
	}
	return x, err
}

// decode decodes a value that is at offset in the unconsumed text.
func (r *Reader) decode(text string, offset int) (Expr, error) {
	x, fault := r.syntax.value(&r.parser, text)
	if fault != nil {
		return Expr{}, r.refuse(fault, offset)
	}
	if doubt := r.parser.doubt; doubt != nil {
		r.warn(r.positionAt(offset+doubt.offset), "%s", doubt.message)
		r.parser.doubt = nil
	}
	return x, nil
}

// plainInteger decodes up to 18 digits with no sign and no needless zero.
func plainInteger[T string | []byte](text T) (n int64, ok bool) {
	if len(text) == 0 || len(text) > 18 || text[0] == '0' && len(text) > 1 {
		return 0, false
	}
	for i := range len(text) {
		c := text[i]
		if !isDigit(c) {
			return 0, false
		}
		n = n*10 + int64(c-'0')
	}
	return n, true
}

// A literalCache has one slot for each hash, and the newest text takes it. Most
// new strings never come again, and this makes remembering them nearly free.
type literalCache struct {
	slots  []cachedLiteral
	stored int
}

type cachedLiteral struct {
	text  string
	value Expr
}

const (
	maxLiteralSlots = 8192
	maxLiteralBytes = 1 << 10
)

// slot returns the one slot in which text can be. The cache starts small, for the
// sake of a Reader of one ad.
func (c *literalCache) slot(text []byte) *cachedLiteral {
	if c.stored >= len(c.slots)/4 && len(c.slots) < maxLiteralSlots {
		old := c.slots
		c.slots = make([]cachedLiteral, max(32, 16*len(old)))
		for _, literal := range old {
			c.slots[c.index(maphash.String(hashSeed, literal.text))] = literal
		}
	}
	return &c.slots[c.index(maphash.Bytes(hashSeed, text))]
}

func (c *literalCache) index(hash uint64) uint64 { return hash & uint64(len(c.slots)-1) }

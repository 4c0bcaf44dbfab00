package classad

import "hash/maphash"

// values are the texts that a Reader has decoded. Trees are kept apart, so that a
// stream of unique strings does not push them out.
type values struct {
	literals literalCache
	trees    table[string, cachedTree]
}

type cachedTree struct {
	expr  Expr
	tally tally
}

// The trees that a Reader remembers cost nothing if the caller keeps every ad.
const (
	maxStreamedTreeBytes = 4 << 20
	maxKeptTreeBytes     = 64 << 20

	bytesPerToken = 24 // about what a token adds to a tree
)

// In a stream, a field whose values are new this many times running, such as a
// job's id, is then looked up only now and again. That leaves the room to values
// that repeat.
const (
	missesBeforeSampling = 256
	samplingInterval     = 16
)

// setValue gives f the value that is at s in the unconsumed text.
func (r *Reader) setValue(f *field, s span) error {
	text := s.of(r.window.text())
	if n, ok := plainInteger(text); ok && r.Format != XML {
		f.set(Int(n).Expr(), tally{tokens: 1})
		return nil
	}
	f.misses++
	if !r.keepsAll && f.misses > missesBeforeSampling && f.misses%samplingInterval != 0 {
		return r.decode(f, string(text), s.from)
	}
	literal := r.values.literals.slot(text)
	if literal.text == string(text) && len(text) > 0 {
		f.set(literal.value, tally{tokens: 1})
		f.misses = 0
		return nil
	}
	if known, ok := r.values.trees.entries[string(text)]; ok {
		f.set(known.expr, known.tally)
		f.misses = 0
		return nil
	}
	key := string(text)
	if err := r.decode(f, key, s.from); err != nil {
		return err
	}
	if f.tally == (tally{tokens: 1}) && len(key) <= maxLiteralBytes {
		*literal = cachedLiteral{key, f.value}
		r.values.literals.stored++
		return nil
	}
	budget := maxStreamedTreeBytes
	if r.keepsAll {
		budget = maxKeptTreeBytes
	}
	r.values.trees.put(key, cachedTree{f.value, f.tally}, len(key)+bytesPerToken*f.tally.tokens, budget)
	return nil
}

// decode gives f the value of text, which is at offset in the unconsumed text.
func (r *Reader) decode(f *field, text string, offset int) error {
	r.parser.reset(r.draft.tally.names)
	x, fault := r.syntax.value(&r.parser, text)
	if fault != nil {
		return r.refuse(fault, offset)
	}
	if doubt := r.parser.doubt; doubt != nil {
		r.warn(r.positionAt(offset+doubt.offset), "%s", doubt.message)
	}
	f.set(x, r.parser.tally)
	return nil
}

// plainInteger decodes up to 18 digits with no sign and no needless zero.
func plainInteger[T characters](text T) (n int64, ok bool) {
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

package pcre

import (
	"hash/maphash"
	"strings"
	"sync"
	"sync/atomic"
)

const (
	// The price of a pattern lies between the work of compiling it and that of
	// finding it again, since it must be the same either way.
	stepsPerPattern     = 4
	stepsPerNode        = 10
	patternBytesPerStep = 4

	// maxCacheWeight bounds a Cache to some tens of megabytes. A pattern weighs
	// about as much as its nodes.
	maxCacheWeight = 1 << 18
	bytesPerWeight = 32
	entryWeight    = 8
)

// A Cache compiles patterns and remembers them, until it is full and starts
// afresh. The zero Cache is ready, and safe to share between goroutines.
type Cache struct {
	entries sync.Map // cacheKey to *cacheEntry
	weight  atomic.Int64

	// recent holds entries by the hash of their pattern, and is faster to search.
	recent [256]atomic.Pointer[cacheEntry]
}

type cacheKey struct {
	pattern string
	flags   Flags
}

var hashSeed = maphash.MakeSeed()

type cacheEntry struct {
	key cacheKey
	re  *Regexp // only its size is set if there is an error
	err error
}

// Compile returns the compiled pattern. The charge is the same whether or not
// it was remembered, so that no result depends on what ran before.
func (c *Cache) Compile(m Meter, pattern string, flags Flags) (*Regexp, error) {
	if len(pattern) > maxSize {
		return nil, ErrUnsupported
	}
	if !m.Charge(stepsPerPattern+len(pattern)/patternBytesPerStep, 0) {
		return nil, ErrBudget
	}
	recent := &c.recent[maphash.String(hashSeed, pattern)%uint64(len(c.recent))]
	entry := recent.Load()
	if entry == nil || entry.key != (cacheKey{pattern, flags}) {
		entry = c.find(pattern, flags)
		recent.Store(entry)
	}
	switch {
	case !m.Charge(stepsPerNode*entry.re.size, 0):
		return nil, ErrBudget
	case entry.err != nil:
		return nil, entry.err
	}
	return entry.re, nil
}

func (c *Cache) find(pattern string, flags Flags) *cacheEntry {
	if entry, ok := c.entries.Load(cacheKey{pattern, flags}); ok {
		return entry.(*cacheEntry)
	}
	pattern = strings.Clone(pattern) // it may be part of a large text
	re, err := compile(pattern, flags)
	weight := int64(entryWeight + re.size + len(pattern)/bytesPerWeight)
	if c.weight.Add(weight) > maxCacheWeight {
		c.entries.Clear()
		for i := range c.recent {
			c.recent[i].Store(nil)
		}
		c.weight.Store(weight)
	}
	entry := &cacheEntry{cacheKey{pattern, flags}, re, err}
	c.entries.Store(entry.key, entry)
	return entry
}

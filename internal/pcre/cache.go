package pcre

import (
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
}

type cacheKey struct {
	pattern string
	flags   Flags
}

type cacheEntry struct {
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
	found, ok := c.entries.Load(cacheKey{pattern, flags})
	if !ok {
		found = c.add(strings.Clone(pattern), flags)
	}
	entry := found.(*cacheEntry)
	switch {
	case !m.Charge(stepsPerNode*entry.re.size, 0):
		return nil, ErrBudget
	case entry.err != nil:
		return nil, entry.err
	}
	return entry.re, nil
}

func (c *Cache) add(pattern string, flags Flags) *cacheEntry {
	re, err := compile(pattern, flags)
	weight := int64(entryWeight + re.size + len(pattern)/bytesPerWeight)
	if c.weight.Add(weight) > maxCacheWeight {
		c.entries.Clear()
		c.weight.Store(weight)
	}
	entry := &cacheEntry{re, err}
	c.entries.Store(cacheKey{pattern, flags}, entry)
	return entry
}

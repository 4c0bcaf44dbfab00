package explain

import (
	"slices"

	"github.com/classads-go/classads/classad"
)

// A census knows which names the slots have.
type census struct {
	slots   []*classad.Ad
	known   map[classad.NameKey]bool
	sampled []*classad.Ad
}

func (c *census) has(name classad.Name) bool {
	found, asked := c.known[name.Key()]
	if !asked {
		found = slices.ContainsFunc(c.slots, func(ad *classad.Ad) bool { _, ok := ad.Get(name); return ok })
		c.known[name.Key()] = found
	}
	return found
}

// sample returns slots that between them have nearly every name: some spread
// over the pool, and one with each number of attributes.
func (c *census) sample() []*classad.Ad {
	const spread = 100
	if c.sampled == nil {
		sizes := map[int]bool{}
		for i, ad := range c.slots {
			if !sizes[ad.Len()] || i%(len(c.slots)/spread+1) == 0 {
				sizes[ad.Len()] = true
				c.sampled = append(c.sampled, ad)
			}
		}
	}
	return c.sampled
}

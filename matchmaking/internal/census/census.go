// Package census sums up which attributes some ads have, and with what values.
package census

import "github.com/classads-go/classads/classad"

// A Census is the names and values in some ads. A nil Census has none. It works
// out values as they are asked for, so it is for one goroutine.
type Census struct {
	ads     []*classad.Ad
	names   []classad.Name
	holders map[classad.NameKey][]int32 // the ads that have each name
	values  map[classad.NameKey]*Values
}

// Of takes the census of some ads.
func Of(ads []*classad.Ad) *Census {
	c := &Census{ads: ads, holders: map[classad.NameKey][]int32{}, values: map[classad.NameKey]*Values{}}
	for i, ad := range ads {
		for name := range ad.All() {
			holders := c.holders[name.Key()]
			if holders == nil {
				c.names = append(c.names, name)
			}
			c.holders[name.Key()] = append(holders, int32(i))
		}
	}
	return c
}

// Ads returns the ads that were counted.
func (c *Census) Ads() []*classad.Ad {
	if c == nil {
		return nil
	}
	return c.ads
}

// IsEmpty reports whether there are no ads.
func (c *Census) IsEmpty() bool { return len(c.Ads()) == 0 }

// Names returns the attributes that any ad has, in the order they were met.
func (c *Census) Names() []classad.Name {
	if c == nil {
		return nil
	}
	return c.names
}

// Count returns how many of the ads have an attribute.
func (c *Census) Count(name classad.Name) int {
	if c == nil {
		return 0
	}
	return len(c.holders[name.Key()])
}

// Has reports whether any ad has an attribute.
func (c *Census) Has(name classad.Name) bool { return c.Count(name) > 0 }

// Values returns what the ads have for an attribute.
func (c *Census) Values(name classad.Name) *Values {
	if !c.Has(name) {
		return &Values{}
	}
	values := c.values[name.Key()]
	if values == nil {
		values = &Values{}
		for _, i := range c.holders[name.Key()] {
			x, _ := c.ads[i].Get(name)
			values.add(x)
		}
		c.values[name.Key()] = values
	}
	return values
}

package cycle

import (
	"context"

	"github.com/classads-go/classads/matchmaking/model"
)

// A Handle lets a public result carry its Cycle to sibling packages, and to no others: the
// result embeds it, and [Of] calls the method that this promotes.
type Handle struct{ cycle *Cycle }

// NewHandle returns a handle on a cycle.
func NewHandle(c *Cycle) Handle { return Handle{c} }

func (h Handle) held() *Cycle { return h.cycle }

// Of returns the cycle of a result. That of a zero result has no slots and no jobs.
func Of(result interface{ held() *Cycle }) *Cycle {
	if c := result.held(); c != nil {
		return c
	}
	// Neither call can fail with no ads, a valid policy and a context that never ends.
	c, _ := New(context.Background(), model.Policy{}, Ads{})
	_, _ = c.Negotiate(context.Background())
	return c
}

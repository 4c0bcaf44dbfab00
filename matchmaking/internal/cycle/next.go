package cycle

import (
	"context"
	"slices"

	"github.com/classads-go/classads/matchmaking/internal/deal"
)

// Next returns the pool as the last negotiation left it, ready for another. It may be c itself.
func (c *Cycle) Next(ctx context.Context) (*Cycle, error) {
	if c.goOn() {
		return c, nil
	}
	return New(ctx, *c.table.Policy, c.Ads())
}

// goOn makes the cycle ready for another negotiation, if that comes to the same as reading
// its ads afresh. It then keeps all that it has learnt.
func (c *Cycle) goOn() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	t := c.table
	isWaiting := func(grant deal.Grant) bool { return grant.Claim.IsWaiting() }
	shares := &t.Policy.Shares
	constrained := !t.Policy.SlotConstraint.IsConstant() || !shares.SubmitterConstraint.IsConstant() ||
		!shares.PoolConstraint.IsConstant()
	if constrained || len(c.log.Evicted) > 0 || slices.ContainsFunc(c.log.Grants, isWaiting) {
		return false
	}
	for _, grant := range c.log.Grants {
		t.Advertise(grant.Claim)
	}
	return true
}

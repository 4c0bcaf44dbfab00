package supply

import (
	"slices"

	"github.com/classads-go/classads/matchmaking/model"
)

// A Cut is the part of a partitionable slot that a job gets. Both lists go by the
// family's resources.
type Cut struct {
	Sizes   []model.Amount
	Devices [][]Device // nil if the job gets no named device
}

// DevicesOf returns the cut's devices of resource i.
func (c *Cut) DevicesOf(i int) []Device {
	if i < 0 || i >= len(c.Devices) {
		return nil
	}
	return c.Devices[i]
}

// Give sets the cut's devices of resource i, and its size to their number.
func (c *Cut) Give(i int, devices []Device) {
	if c.Devices == nil {
		c.Sizes, c.Devices = slices.Clone(c.Sizes), make([][]Device, len(c.Sizes))
	}
	c.Sizes[i], c.Devices[i] = model.AmountOf(float64(len(devices))), slices.Clone(devices)
}

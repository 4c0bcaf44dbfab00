package slotad

import (
	"errors"
	"strings"

	"github.com/classads-go/classads/matchmaking/internal/ads"
)

// The reasons that [Unavailable] gives.
var (
	ErrOffline = errors.New("it is offline, or matched already")
	ErrAbsent  = errors.New("it is absent, or wants no matching")
)

// Unavailable returns why a slot's ad keeps it from being matched, or nil.
func Unavailable(slot *ads.Fields, partitionable bool) error {
	wanted, stated := slot.Value(ads.WantMatching).Bool()
	switch {
	case slot.Flag(ads.Absent), partitionable && stated && !wanted:
		return ErrAbsent
	case slot.Flag(ads.Offline), strings.EqualFold(slot.Text(ads.State), "Matched"):
		return ErrOffline
	}
	return nil
}

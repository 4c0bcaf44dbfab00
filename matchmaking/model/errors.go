package model

import "errors"

// The errors that matchmaking's own wrap.
var (
	// ErrPolicy is for a Policy that makes no sense.
	ErrPolicy = errors.New("invalid policy")

	// ErrDuplicate is for a slot name or job id that is taken.
	ErrDuplicate = errors.New("duplicate")

	// ErrUnknownSlot is for a slot name that is not there.
	ErrUnknownSlot = errors.New("no such slot")
)

package forecast

import (
	"slices"

	"github.com/classads-go/classads/internal/words"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/policy"
)

// Caveats are what a result leaves out of account, so that a real pool may do otherwise.
type Caveats struct {
	// NotFollowed are the knobs and attributes that HTCondor would act on.
	NotFollowed []policy.Gap `json:"not_followed,omitempty"`

	// NotRead has a message for each part of the configuration that HTCondor may
	// read and that was not read here, such as a missing directory.
	NotRead []string `json:"not_read,omitempty"`
}

// CaveatsOf returns those of a configuration, and of a pool as [Trial.Prepare] gives it.
func CaveatsOf(cfg *config.Config, state matchmaking.State) Caveats {
	c := Caveats{NotFollowed: policy.Gaps(cfg, state, policy.OneMoment)}
	for _, w := range cfg.Warnings() {
		if w.Kind.LeavesOut() {
			c.NotRead = append(c.NotRead, w.String())
		}
	}
	return c
}

// Ignored names what is left out, in a few words for a headline. It is "" if nothing is.
func (c Caveats) Ignored() string {
	const mostNamed = 3
	var names []string
	for _, gap := range c.NotFollowed {
		if !slices.Contains(names, gap.Name) {
			names = append(names, gap.Name)
		}
	}
	if rest := len(names) - mostNamed; rest > 1 {
		names = append(names[:mostNamed], words.Count(rest, "other setting"))
	}
	if len(c.NotRead) > 0 {
		names = append(names, "the part of the configuration that was not read")
	}
	return words.List(names)
}

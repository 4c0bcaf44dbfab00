package search

import (
	"slices"

	"github.com/classads-go/classads/matchmaking/internal/queue"
	"github.com/classads-go/classads/matchmaking/internal/search/internal/jobkey"
)

// A Sieve passes over kinds of job that come up cycle after cycle in a full pool. It can tell
// without a look at the job that it meets a key which every slot refuses.
type Sieve struct {
	ix    *Index
	kinds *jobkey.KindMemo
}

// NewSieve returns an empty sieve.
func (ix *Index) NewSieve() *Sieve { return &Sieve{ix: ix, kinds: ix.jobs.NewKindMemo()} }

// Stops reports whether every slot is known to refuse a kind of job, whatever the budget. If it
// needs to, it calls prepare to make a request for such a job.
func (s *Sieve) Stops(kind *queue.Kind, rankOnly bool, prepare func(*queue.Request)) bool {
	ix := s.ix
	ix.sync()
	s.kinds.Begin(kind, rankOnly)
	for id := range tierCount {
		t := &ix.tiers[id]
		if t.members == 0 || rankOnly && (id == idleTier || id == fullTier) {
			continue
		}
		if !s.isRefusedIn(t, &t.unordered, prepare) && (len(t.views) == 0 || !s.isRefusedIn(t, t.views[0], prepare)) {
			return false
		}
	}
	return true
}

// Lasts returns the seconds before which the clock alone cannot undo the last answer of Stops,
// if that was yes. They may be infinite.
func (s *Sieve) Lasts() float64 { return s.kinds.Lasts() }

func (s *Sieve) isRefusedIn(t *tier, v *view, prepare func(*queue.Request)) bool {
	return v.root != nil && v.synced == t.arrived &&
		slices.ContainsFunc(v.root.refusals, func(k jobkey.Key) bool { return s.kinds.Meets(k, prepare) })
}

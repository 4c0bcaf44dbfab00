package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/classads-go/classads/classad"
)

// A clock is the value of --now. It stands still, so that a whole run sees one moment.
type clock struct {
	moment time.Time
	text   string
}

func (c *clock) now() time.Time { return c.moment }
func (c *clock) String() string { return c.text }
func (c *clock) Type() string   { return "UNIXTIME" }

func (c *clock) Set(text string) error {
	seconds, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		return errors.New("it takes seconds since 1970, as date +%s prints them")
	}
	c.moment, c.text = time.Unix(seconds, 0), text
	return nil
}

// nowFlag adds --now to cmd, and returns its clock.
func nowFlag(cmd *cobra.Command) func() time.Time {
	c := &clock{moment: time.Now()}
	cmd.Flags().Var(c, "now", "evaluate at this `UNIXTIME`, not at the present")
	return c.now
}

// clockOf returns the clock of cmd's --now, or else the system's.
func clockOf(cmd *cobra.Command) func() time.Time {
	if flag := cmd.Flags().Lookup("now"); flag != nil {
		if c, ok := flag.Value.(*clock); ok {
			return c.now
		}
	}
	return time.Now
}

// warnIfStale points out an old dump whose ads read the clock: by now its
// glideins have expired, and its timers have run out.
func (a *app) warnIfStale(slots []*classad.Ad, now time.Time) {
	var latest int64
	for _, slot := range slots {
		x, _ := slot.Lookup("LastHeardFrom")
		v, _ := x.Value()
		heard, _ := v.Int()
		latest = max(latest, heard)
	}
	const sample = 10
	isStale := latest > 0 && now.Sub(time.Unix(latest, 0)) > time.Hour
	if isStale && slices.ContainsFunc(slots[:min(len(slots), sample)], readsClock) {
		a.warn(fmt.Sprintf("the slot ads are from %s and read the clock; to see the pool as it was then, add --now %d",
			time.Unix(latest, 0).UTC().Format("2006-01-02 15:04 MST"), latest))
	}
}

func readsClock(ad *classad.Ad) bool {
	for _, x := range ad.All() {
		for part := range x.Walk() {
			if name := part.Name().Lower(); name == "currenttime" || name == "time" && part.Op() == classad.OpCall {
				return true
			}
		}
	}
	return false
}

// repeatableRand returns the same numbers in every run, so that a policy that
// calls random() does not differ from itself.
func repeatableRand() func() uint64 {
	var mu sync.Mutex
	source := rand.NewPCG(1, 1)
	return func() uint64 {
		mu.Lock()
		defer mu.Unlock()
		return source.Uint64()
	}
}

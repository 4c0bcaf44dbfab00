package main

import (
	"errors"
	"math/rand/v2"
	"strconv"
	"sync"
	"time"

	"github.com/spf13/cobra"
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

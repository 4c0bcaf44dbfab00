// Scheduler is a batch scheduler built on a matchmaking.Pool. The scheduler itself is in
// scheduler.go. This file gives it two machines, and a day's events in under a second.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"time"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking"
)

const tick = 10 * time.Millisecond

func main() {
	if err := run(context.Background(), func(words ...any) { fmt.Println(words...) }); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, say func(...any)) error {
	node := classad.MustParse(`[PartitionableSlot = true; Cpus = 2; Memory = 4096; Requirements = true]`)
	var policy matchmaking.Policy
	pool, err := matchmaking.NewPool(policy,
		node.With(classad.NewAttr("Name", "node1")), node.With(classad.NewAttr("Name", "node2")))
	if err != nil {
		return err
	}
	s := &scheduler{pool: pool, work: sleep, log: say, running: map[string]*worker{}, ended: make(chan *worker)}

	for _, event := range []struct {
		title string
		do    func() error
	}{
		{"ann and bob queue three jobs each, and share the pool", func() error {
			s.waiting = append(jobs("ann", 16, 28, 6), jobs("bob", 32, 35, 9)...)
			return nil
		}},
		{"a new policy lets a user with no jobs preempt one with several, but no gang", func() error {
			policy.Preemption.Requirements = classad.MustParseExpr(
				`RemoteUserResourcesInUse > 1 && SubmitterUserResourcesInUse == 0 && RemoteOwner != "mpi"`)
			s.waiting = append(s.waiting, jobs("cy", 7)...)
			return s.pool.SetPolicy(policy)
		}},
		{"the pool restarts from its saved ads", func() error { return s.restart(policy) }},
		{"node2 drains", func() error { return s.pool.SetDraining("node2", true) }},
		{"a gang of three waits, for node1 has room for only two", func() error {
			s.gangs = append(s.gangs, jobs("mpi", 2, 4, 6))
			return nil
		}},
		{"node2 is back", func() error { return s.pool.SetDraining("node2", false) }},
	} {
		say("--", event.title)
		if err := event.do(); err != nil {
			return err
		}
		if err := s.runFor(ctx, 10*tick); err != nil {
			return err
		}
	}
	return nil
}

// restart replaces the pool by one that is read from what it saved. The workers run on.
func (s *scheduler) restart(policy matchmaking.Policy) error {
	saved, err := json.Marshal(s.pool.Ads())
	if err != nil {
		return err
	}
	var ads []*classad.Ad
	if err := json.Unmarshal(saved, &ads); err != nil {
		return err
	}
	s.pool, err = matchmaking.NewPool(policy, ads...)
	return err
}

// jobs returns jobs of one owner that run for the given numbers of ticks.
func jobs(owner string, ticks ...int) []*classad.Ad {
	job := classad.MustParse(`[RequestCpus = 1; RequestMemory = 1024; Requirements = true]`)
	var ads []*classad.Ad
	for i, n := range ticks {
		name := fmt.Sprint(owner, i+1)
		ads = append(ads, job.With(
			classad.NewAttr("Name", name), classad.NewAttr("Owner", owner), classad.NewAttr("Ticks", n)))
	}
	return ads
}

// sleep is a job's work. A real one would call exec.CommandContext.
func sleep(ctx context.Context, job *classad.Ad) {
	x, _ := job.Lookup("Ticks")
	v, _ := x.Value()
	ticks, _ := v.Int()
	select {
	case <-time.After(time.Duration(ticks) * tick):
	case <-ctx.Done():
	}
}

package main

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking"
)

// A scheduler queues jobs, and runs a worker for each that the pool gives a claim. All its
// methods are called from one goroutine.
type scheduler struct {
	pool    *matchmaking.Pool
	work    func(context.Context, *classad.Ad)
	log     func(...any)
	waiting []*classad.Ad
	gangs   [][]*classad.Ad
	running map[string]*worker // by job id
	ended   chan *worker
}

type worker struct {
	job    *classad.Ad
	cancel context.CancelFunc
	exited chan struct{}
}

// runFor places jobs, and again whenever one ends, until the time is up.
func (s *scheduler) runFor(ctx context.Context, d time.Duration) error {
	for timeUp := time.After(d); ; {
		if err := s.place(ctx); err != nil {
			return err
		}
		select {
		case w := <-s.ended:
			if id := matchmaking.JobID(w.job); s.running[id] == w {
				s.log(id, "ends")
				s.pool.Release(s.pool.ClaimOf(id))
				delete(s.running, id)
			}
		case <-timeUp:
			return nil
		}
	}
}

// place starts whole gangs, then shares out what is idle, and then preempts.
func (s *scheduler) place(ctx context.Context) error {
	s.gangs = slices.DeleteFunc(s.gangs, func(gang []*classad.Ad) bool {
		claims, err := s.pool.ClaimAll(ctx, gang...)
		for i, claim := range claims {
			s.start(ctx, gang[i], claim)
		}
		return err == nil
	})
	claims, problems, err := s.pool.Negotiate(ctx, s.waiting)
	for _, claim := range claims {
		s.start(ctx, s.dequeue(claim.Job), claim)
	}
	for _, problem := range problems {
		err = errors.Join(err, problem)
	}
	for _, job := range slices.Clone(s.waiting) {
		err = errors.Join(err, s.preemptFor(ctx, job))
	}
	return err
}

func (s *scheduler) preemptFor(ctx context.Context, job *classad.Ad) error {
	plan, err := s.pool.Plan(ctx, job)
	if err != nil {
		return ctx.Err() // any other error only means that the job must wait
	}
	claim, victims, err := s.pool.Commit(ctx, plan)
	if err != nil {
		return err
	}
	for _, victim := range victims {
		s.log(victim.Job, "is preempted")
		w := s.running[victim.Job]
		w.cancel()
		<-w.exited // its slot is not free until then
		delete(s.running, victim.Job)
		s.waiting = slices.Insert(s.waiting, 0, w.job)
	}
	s.start(ctx, s.dequeue(claim.Job), claim)
	return nil
}

func (s *scheduler) start(ctx context.Context, job *classad.Ad, claim *matchmaking.Claim) {
	s.log(claim.Job, "starts on", claim.Slot)
	ctx, cancel := context.WithCancel(ctx)
	w := &worker{job, cancel, make(chan struct{})}
	s.running[claim.Job] = w
	go func() {
		defer cancel()
		s.work(ctx, job)
		close(w.exited)
		select {
		case s.ended <- w:
		case <-ctx.Done():
		}
	}()
}

func (s *scheduler) dequeue(id string) *classad.Ad {
	at := slices.IndexFunc(s.waiting, func(job *classad.Ad) bool { return matchmaking.JobID(job) == id })
	job := s.waiting[at]
	s.waiting = slices.Delete(s.waiting, at, at+1)
	return job
}

package cycle

import (
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/account"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/queue"
	"github.com/classads-go/classads/matchmaking/model"
)

// Ads returns the pool after the last negotiation. Ads that did not change are those of the input.
func (c *Cycle) Ads() Ads {
	c.mu.Lock()
	defer c.mu.Unlock()
	after := Ads{
		Slots:      append(c.table.Inventory.Ads(nil), c.leftOut...),
		Jobs:       slices.Clone(c.input.Jobs),
		Submitters: c.input.Submitters,
	}
	for i := range c.queue.Idle {
		job := &c.queue.Idle[i]
		switch claim := c.claims[job.Position]; {
		case claim != nil && !claim.IsWaiting():
			after.Jobs[job.Position] = job.Ad.With(
				ads.Int(ads.JobStatus, ads.StatusRunning),
				ads.Text(ads.RemoteHost, claim.SlotName()),
				ads.Int(ads.NumJobStarts, startsOf(job.Ad)+1),
			)
		case job.Withheld != nil && job.Withheld.Cause == model.Held && job.Withheld.Slot != "":
			after.Jobs[job.Position] = job.Ad.With(ads.Int(ads.JobStatus, ads.StatusHeld))
		}
	}
	c.requeueEvicted(after.Jobs)
	return after
}

func startsOf(job *classad.Ad) int64 {
	starts, _ := ads.Literal(job, ads.NumJobStarts).Int()
	return starts
}

// requeueEvicted finds an evicted job by the slot that it ran on or, if its ad does not say,
// by its id.
func (c *Cycle) requeueEvicted(jobs []*classad.Ad) {
	if len(c.log.Evicted) == 0 {
		return
	}
	slots, evicted := map[string]bool{}, map[string]bool{}
	for _, claim := range c.log.Evicted {
		if job := claim.Job(); job != nil {
			jobs[job.Position] = requeued(jobs[job.Position])
		} else {
			slots[claim.SlotName()], evicted[claim.JobID()] = true, true
		}
	}
	ids := queue.IDs(c.input.Jobs)
	for i, ad := range c.input.Jobs {
		if status, _ := ads.Literal(ad, ads.JobStatus).Int(); status != ads.StatusRunning {
			continue
		}
		if host, ok := ads.Literal(ad, ads.RemoteHost).Text(); slots[host] || !ok && evicted[ids[i]] {
			jobs[i] = requeued(ad)
		}
	}
}

// requeued makes a job idle again. A dump can show no start for one that has only just begun.
func requeued(job *classad.Ad) *classad.Ad {
	return job.Without(ads.RemoteHost).With(
		ads.Int(ads.JobStatus, ads.StatusIdle),
		ads.Int(ads.NumJobStarts, max(startsOf(job), 1)),
	)
}

// Slots returns how full each static and partitionable slot is.
func (c *Cycle) Slots() []model.SlotUse {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.table.Inventory.Uses()
}

// Submitters describes those that have idle jobs or claims, by name.
func (c *Cycle) Submitters() []model.SubmitterUse {
	c.mu.Lock()
	defer c.mu.Unlock()
	started, idle := c.countJobs()
	var uses []model.SubmitterUse
	for _, s := range c.table.Ledger.Submitters() {
		if s.HasClaims() || idle[s] > 0 {
			use := s.Use()
			use.Share, use.Started, use.Idle = c.division.ShareOf(s), started[s], idle[s]
			uses = append(uses, use)
		}
	}
	return uses
}

// Groups describes the accounting groups, parents before children.
func (c *Cycle) Groups() []model.GroupUse {
	c.mu.Lock()
	defer c.mu.Unlock()
	uses := c.table.Ledger.GroupUses()
	started, idle := c.countJobs()
	for _, s := range c.table.Ledger.Submitters() {
		for g := s.Group; g.Parent != nil; g = g.Parent {
			use := &uses[g.Index-1] // the root is not listed
			use.Started, use.Idle = use.Started+started[s], use.Idle+idle[s]
		}
	}
	return uses
}

// countJobs counts the jobs that the last negotiation started, and those that it left idle.
func (c *Cycle) countJobs() (started, idle map[*account.Submitter]int) {
	started, idle = map[*account.Submitter]int{}, map[*account.Submitter]int{}
	for _, grant := range c.log.Grants {
		if !grant.Claim.IsWaiting() {
			started[grant.Claim.Submitter]++
		}
	}
	for i := range c.queue.Idle {
		if job := &c.queue.Idle[i]; c.isIdle(job) {
			idle[job.Submitter]++
		}
	}
	return started, idle
}

func (c *Cycle) isIdle(job *queue.Job) bool {
	claim := c.claims[job.Position]
	return claim == nil && !job.Excluded || claim != nil && claim.IsWaiting()
}

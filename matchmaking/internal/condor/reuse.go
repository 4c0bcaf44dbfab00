package condor

import (
	"github.com/classads-go/classads/matchmaking/internal/inventory"
	"github.com/classads-go/classads/matchmaking/internal/queue"
)

// Reuse starts the line's first idle job that matches a claim's slot and has its concurrency
// limits. No share is consulted (FindRunnableJobForClaim in schedd.cpp).
func (d *Dealer) Reuse(c *inventory.Claim, line *queue.Line) *inventory.Claim {
	if line.First() == len(line.Runs) || line.Schedd.IsFull() {
		return nil
	}
	inv := d.table.Inventory
	run := d.schedds.runFor(line, inv.Image(c), c.Limits.Text, inv.LeastRank(c))
	if run == nil || d.schedds.substituter.missing(run.Jobs()[0].Ad, c.Parent()) != "" {
		return nil // a cycle will have such a job held
	}
	job := run.Take(0)
	job.CountRunning()
	return inv.Reuse(c, job)
}

package basis

import (
	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/inventory"
	"github.com/classads-go/classads/matchmaking/model"
)

// Grounds are conditions on a job, drawn from one verdict. Until the slot changes, it
// gives the same answer to the same question about every job that meets all of them. The
// fewer and looser they are, the more jobs need not be judged.
type Grounds struct {
	// Job are attributes that the job must have as this one has them, or equally lack.
	// The sources must be the same too.
	Job []classad.Name
	Sources

	// Clause, if not zero, is an operand of && that the job's Requirements must have.
	Clause classad.Expr

	// Bounds are measures of the job that must be above some number.
	Bounds []Bound

	// NotSubmitter, if not "", is a submitter whose job it must not be.
	NotSubmitter string

	// Until, if not 0, is the Unix time at which the refusal ends.
	Until float64

	// RankOnly says that the question must be RankOnly too.
	RankOnly bool

	// These are for the refusal of an eviction. Room, if not nil, are amounts that the
	// job must not fit in.
	Victims VictimRule
	Room    []model.Amount

	// Unsure says that nothing follows for any other job.
	Unsure bool

	// These are what the grounds took from the slot that can change.
	SlotParts    inventory.Part
	ReadsDevices bool
}

// A VictimRule says how the refusal of an eviction depends on which dynamic slots a job
// is allowed to evict.
type VictimRule uint8

// The rules.
const (
	AnyVictims    VictimRule = iota // it holds whichever they are
	NoMoreVictims                   // it holds for a job that may evict no others than this one may
	SameVictims                     // it holds for a job that may evict exactly the same ones
)

// A Bound is met by a job whose measure is above a number.
type Bound struct {
	Measure Measure
	Above   float64
}

// Reset empties the grounds and keeps their memory.
func (g *Grounds) Reset() { *g = Grounds{Job: g.Job[:0], Bounds: g.Bounds[:0]} }

// AddReads makes the grounds rest on all that was read of the job.
func (g *Grounds) AddReads(r *Reads) {
	g.Job = appendNames(g.Job, r.Job)
	g.Join(r.Sources)
}

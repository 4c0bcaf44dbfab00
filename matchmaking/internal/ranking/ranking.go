// Package ranking is the order in which a job prefers slots. Package judge works the
// scores out.
package ranking

// A Level is one of the keys by which a job orders slots. A later one only breaks
// the ties of those before it.
type Level int

// The levels.
const (
	PreJob  Level = iota // the policy's PreJobRank
	JobRank              // the job's Rank
	PostJob              // the policy's PostJobRank, then the mode, then the preemption's rank
	Levels
)

// A Score is how well a slot ranks at one level. Only PostJob has more than a Rank.
type Score struct {
	Rank, Preemption float64
	Mode             Mode
}

// Ranks are a slot's scores at all levels. The higher a rank, the better.
type Ranks struct {
	ByLevel    [Levels]float64
	Preemption float64
	Mode       Mode
}

// Set sets the score at one level.
func (r *Ranks) Set(level Level, s Score) {
	r.ByLevel[level] = s.Rank
	if level == PostJob {
		r.Preemption, r.Mode = s.Preemption, s.Mode
	}
}

// CompareAt is negative if r is the better at one level, and 0 if they tie there.
func (r *Ranks) CompareAt(level Level, other *Ranks) int {
	switch {
	case r.ByLevel[level] > other.ByLevel[level]:
		return -1
	case r.ByLevel[level] < other.ByLevel[level]:
		return 1
	case level != PostJob:
		return 0
	case r.Mode != other.Mode:
		return int(r.Mode) - int(other.Mode)
	case r.Preemption > other.Preemption:
		return -1
	case r.Preemption < other.Preemption:
		return 1
	}
	return 0
}

// Compare is negative if r outranks other, and 0 if they tie.
func (r *Ranks) Compare(other *Ranks) int {
	for level := range Levels {
		if order := r.CompareAt(level, other); order != 0 {
			return order
		}
	}
	return 0
}

// A Mode is how a job would come by a slot. Between slots that rank alike, the lower
// mode wins.
type Mode uint8

// The modes.
const (
	WhileIdle  Mode = iota
	ByRank          // the slot prefers the job to the one it runs
	ByPriority      // the policy prefers the job's submitter
	Barred          // the job cannot have the slot
)

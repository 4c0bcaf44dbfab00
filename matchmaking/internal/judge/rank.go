package judge

import (
	"math"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/inventory"
)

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

// Score ranks a slot for a job at one level, supposing that the slot takes the job.
func (j *Judge) Score(level Level, r *Request, s *inventory.Slot) (Score, *Reads) {
	p := &j.ranking
	p.open(j, r, s)
	return p.score(level, p.modeFor(level, s.Holder())), &p.reads
}

// ScoreExcerpt is Score on an ad with only some of a slot's attributes. The score is the slot's
// if no other attribute was read. An evaluation that is cut short makes the reads impure.
func (j *Judge) ScoreExcerpt(level Level, r *Request, slot *classad.Ad, holder *inventory.Claim) (Score, *Reads) {
	p := &j.ranking
	p.openAlone(j, r, slot)
	return p.score(level, p.modeFor(level, holder)), &p.reads
}

func (p *Pair) modeFor(level Level, holder *inventory.Claim) Mode {
	if holder == nil || level != PostJob {
		return WhileIdle
	}
	return min(p.judge.modeAt(ads.NumberOrZero(p.Attr(SlotSide, ads.Rank)), holder), ByPriority)
}

// Ranks ranks a slot at all levels, for a job that would come by it in the given mode.
func (j *Judge) Ranks(r *Request, s *inventory.Slot, mode Mode) (Ranks, *Reads) {
	p := &j.ranking
	p.open(j, r, s)
	var ranks Ranks
	for level := range Levels {
		ranks.Set(level, p.score(level, mode))
	}
	return ranks, &p.reads
}

func (p *Pair) score(level Level, mode Mode) Score {
	policy := p.judge.policy
	switch level {
	case PreJob:
		return Score{Rank: p.policyRank(policy.PreJobRank)}
	case JobRank:
		return Score{Rank: ads.NumberOrZero(p.Attr(JobSide, ads.Rank))}
	}
	score := Score{Rank: p.policyRank(policy.PostJobRank), Mode: mode}
	if mode != WhileIdle {
		score.Preemption = p.policyRank(policy.Preemption.Rank)
	}
	return score
}

// policyRank puts a slot last if the rank is no number.
func (p *Pair) policyRank(x classad.Expr) float64 {
	rank, ok := p.Eval(SlotSide, x).Number()
	switch {
	case !ok || math.IsNaN(rank):
		return math.Inf(-1)
	case p.judge.rules.Float32Ranks:
		return float64(float32(rank))
	}
	return rank
}

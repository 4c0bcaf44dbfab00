package judge

import (
	"math"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/basis"
	"github.com/classads-go/classads/matchmaking/internal/inventory"
	"github.com/classads-go/classads/matchmaking/internal/queue"
	"github.com/classads-go/classads/matchmaking/internal/ranking"
)

// Score ranks a slot for a job at one level, supposing that the slot takes the job.
func (j *Judge) Score(level ranking.Level, r *queue.Request, s *inventory.Slot) (ranking.Score, *basis.Reads) {
	p := &j.ranking
	p.open(j, r, s)
	return p.score(level, p.modeFor(level, s.Holder())), &p.reads
}

// ScoreExcerpt is Score on an ad with only some of a slot's attributes. The score is the slot's
// if no other attribute was read. An evaluation that is cut short makes the reads impure.
func (j *Judge) ScoreExcerpt(
	level ranking.Level, r *queue.Request, slot *classad.Ad, holder *inventory.Claim,
) (ranking.Score, *basis.Reads) {
	p := &j.ranking
	p.openAlone(j, r, slot)
	return p.score(level, p.modeFor(level, holder)), &p.reads
}

func (p *Pair) modeFor(level ranking.Level, holder *inventory.Claim) ranking.Mode {
	if holder == nil || level != ranking.PostJob {
		return ranking.WhileIdle
	}
	return min(p.judge.modeAt(ads.NumberOrZero(p.Attr(SlotSide, ads.Rank)), holder), ranking.ByPriority)
}

// ScoreIn is Score for a job that would come by the slot in the given mode.
func (j *Judge) ScoreIn(
	level ranking.Level, r *queue.Request, s *inventory.Slot, mode ranking.Mode,
) (ranking.Score, *basis.Reads) {
	p := &j.ranking
	p.open(j, r, s)
	return p.score(level, mode), &p.reads
}

// Ranks is ScoreIn at all levels.
func (j *Judge) Ranks(r *queue.Request, s *inventory.Slot, mode ranking.Mode) (ranking.Ranks, *basis.Reads) {
	p := &j.ranking
	p.open(j, r, s)
	var ranks ranking.Ranks
	for level := range ranking.Levels {
		ranks.Set(level, p.score(level, mode))
	}
	return ranks, &p.reads
}

func (p *Pair) score(level ranking.Level, mode ranking.Mode) ranking.Score {
	policy := p.judge.policy
	switch level {
	case ranking.PreJob:
		return ranking.Score{Rank: p.policyRank(policy.PreJobRank)}
	case ranking.JobRank:
		return ranking.Score{Rank: ads.NumberOrZero(p.Attr(JobSide, ads.Rank))}
	}
	score := ranking.Score{Rank: p.policyRank(policy.PostJobRank), Mode: mode}
	if mode != ranking.WhileIdle {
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

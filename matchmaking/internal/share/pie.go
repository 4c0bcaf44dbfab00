package share

import (
	"cmp"
	"math"

	"github.com/classads-go/classads/matchmaking/internal/account"
)

// A pieCut is the shares of one spin: in inverse proportion to priority.
type pieCut struct {
	size, idleLeft float64
	worst, sum     float64
	onlyIdle       bool
}

func (d *Division) cutPie(parties []*Party, r *Round) *pieCut {
	cut := &pieCut{
		size:     min(d.PoolSize(), r.pie),
		idleLeft: max(r.pie-r.Group.Usage(), 0),
		onlyIdle: d.Policy.Preemption.Off,
	}
	for _, p := range parties {
		cut.worst = max(cut.worst, p.Submitter.Priority())
	}
	for _, p := range parties {
		if state := d.accounts[p.Submitter]; state.counted != cut {
			state.counted = cut
			cut.sum += cut.worst / p.Submitter.Priority()
		}
	}
	for _, p := range parties {
		if state := d.accounts[p.Submitter]; !state.shared && !r.forFloors {
			state.share, state.shared = cut.shareOf(p.Submitter), true
		}
	}
	return cut
}

func (p *pieCut) shareOf(s *account.Submitter) float64 {
	fraction := p.worst / (s.Priority() * p.sum)
	return float64(fraction * p.size) // the conversion forbids a fused multiply-add
}

func (p *pieCut) limits(s *account.Submitter) (limit, idleLimit float64) {
	limit = max(p.shareOf(s)-s.Usage(), 0)
	idleLimit = min(limit, p.idleLeft)
	if p.onlyIdle {
		limit = idleLimit
	}
	return limit, idleLimit
}

// compare puts the best priority first, and then whoever has had less of their share.
func (p *pieCut) compare(a, b *Party) int {
	if order := cmp.Compare(a.Submitter.Priority(), b.Submitter.Priority()); order != 0 {
		return order
	}
	return cmp.Compare(p.served(a.Submitter), p.served(b.Submitter))
}

func (p *pieCut) served(s *account.Submitter) float64 {
	limit, _ := p.limits(s)
	if share := s.Usage() + limit; share > 0 {
		return s.Usage() / share
	}
	return math.Inf(1)
}

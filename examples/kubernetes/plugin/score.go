package plugin

import (
	"context"
	"math"

	v1 "k8s.io/api/core/v1"
	fwk "k8s.io/kube-scheduler/framework"
	"k8s.io/kubernetes/pkg/scheduler/framework"
)

// PreScore skips scoring when the nodes that passed all rank alike.
func (p *plugin) PreScore(_ context.Context, _ fwk.CycleState, _ *v1.Pod, nodes []fwk.NodeInfo) *fwk.Status {
	best, worst := math.MaxInt, 0
	for _, node := range nodes {
		tier := p.answers.of(node.Node().Name).tier
		best, worst = min(best, tier), max(worst, tier)
	}
	if best >= worst {
		return fwk.NewStatus(fwk.Skip)
	}
	return nil
}

// Score gives a node one point less for each tier above it. Ranks have no scale,
// so only their order can be turned into a score. Filter passes nodes of several
// tiers only if they are among the best minScored, which keeps a score in range.
func (p *plugin) Score(_ context.Context, _ fwk.CycleState, _ *v1.Pod, node fwk.NodeInfo) (int64, *fwk.Status) {
	tier := p.answers.of(node.Node().Name).tier
	return max(framework.MaxNodeScore-int64(tier), framework.MinNodeScore), nil
}

func (p *plugin) ScoreExtensions() framework.ScoreExtensions { return nil }

package plugin

import (
	"context"
	"errors"
	"sync"
	"time"

	v1 "k8s.io/api/core/v1"
	fwk "k8s.io/kube-scheduler/framework"
	"k8s.io/kubernetes/pkg/scheduler/framework"

	"github.com/classads-go/classads/examples/kubernetes/internal/ledger"
)

// An attempt is what the plugin remembers while the scheduler tries to place one pod.
type attempt struct {
	job *ledger.Job

	findBest sync.Once
	bestTier int // the best tier with a node that passes all filters

	unreserve func() // set by Reserve
	bindSent  bool   // set by PreBind
}

// Clone shares the attempt, as nothing in it depends on the pods that a copy of
// the state adds or removes.
func (a *attempt) Clone() fwk.StateData { return a }

func attemptOf(state fwk.CycleState) (*attempt, *fwk.Status) {
	data, err := state.Read(Name)
	if err != nil {
		return nil, fwk.AsStatus(errors.New("enable the plugin under multiPoint, since it needs its PreFilter"))
	}
	return data.(*attempt), nil
}

// refuse leaves a pod Unschedulable. The refusal is unresolvable because the
// plugin cannot tell the scheduler which evictions would lift it.
func refuse(reason string) *fwk.Status {
	return fwk.NewStatus(fwk.UnschedulableAndUnresolvable, reason)
}

// PreFilter puts the pod to every node.
func (p *plugin) PreFilter(
	ctx context.Context, state fwk.CycleState, pod *v1.Pod, nodes []fwk.NodeInfo,
) (*framework.PreFilterResult, *fwk.Status) {
	if err := p.catchUp(ctx); err != nil {
		return nil, fwk.AsStatus(err)
	}
	if !ledger.IsAnnotated(pod) {
		return nil, p.ask(ctx, state, pod)
	}
	if !p.pacer.allows(pod.Namespace, time.Now()) {
		// The scheduler retries an error after a backoff, and autoscalers ignore it.
		return nil, fwk.AsStatus(errOverShare)
	}
	var status *fwk.Status
	excess := timeExcess(ordinaryTime(len(nodes)), func() { status = p.ask(ctx, state, pod) })
	p.pacer.charge(pod.Namespace, time.Now(), excess)
	return nil, status
}

func (p *plugin) ask(ctx context.Context, state fwk.CycleState, pod *v1.Pod) *fwk.Status {
	job, err := ledger.NewJob(pod)
	if err != nil {
		return refuse(err.Error())
	}
	// Listing the pod before the ledger answers lets no change slip in between.
	p.waiting.add(pod)
	if p.ledger.Counts(pod.UID) {
		return refuse("an earlier bind of the pod failed, and may still take effect")
	}
	candidates, err := p.ledger.AppendCandidates(ctx, p.answers.candidates[:0], job)
	if err != nil {
		return fwk.AsStatus(err)
	}
	p.answers.reset(candidates)
	state.Write(Name, &attempt{job: job})
	return nil
}

func (p *plugin) PreFilterExtensions() framework.PreFilterExtensions { return nil }

// Filter passes a node that takes the pod.
//
// In a large cluster the scheduler scores only the first nodes that pass, and
// would miss the best. So where more nodes take the pod than it is sure to score,
// those that cannot win do not pass.
func (p *plugin) Filter(ctx context.Context, state fwk.CycleState, pod *v1.Pod, node fwk.NodeInfo) *fwk.Status {
	a, status := attemptOf(state)
	if status != nil {
		return status
	}
	answer := p.answers.of(node.Node().Name)
	if answer.refusal != "" {
		return refuse(answer.refusal)
	}
	if answer.tier <= p.answers.lastSureTier {
		return nil
	}
	a.findBest.Do(func() { a.bestTier = p.findBestTier(ctx, state, pod) })
	if answer.tier > a.bestTier {
		return refuse("node(s) rank below another that fits")
	}
	return nil
}

// findBestTier returns the tier of the best-ranked node that the other plugins
// pass. If there is none, it returns the last tier.
func (p *plugin) findBestTier(ctx context.Context, state fwk.CycleState, pod *v1.Pod) int {
	others := state.Clone()
	others.SetSkipFilterPlugins(state.GetSkipFilterPlugins().Clone().Insert(Name))
	tier := 0
	for _, taker := range p.answers.takers {
		tier = p.answers.of(taker.Slot).tier
		node, err := p.handle.SnapshotSharedLister().NodeInfos().Get(taker.Slot)
		if err == nil && p.handle.RunFilterPluginsWithNominatedPods(ctx, others, pod, node).IsSuccess() {
			break
		}
	}
	return tier
}

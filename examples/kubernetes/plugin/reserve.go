package plugin

import (
	"context"
	"time"

	v1 "k8s.io/api/core/v1"
	fwk "k8s.io/kube-scheduler/framework"
)

// bindDoubt is how long after it failed a bind might still take effect. It is the
// API server's default limit on the time of a request.
const bindDoubt = time.Minute

// Reserve checks the policy again and takes the claim, in one step.
func (p *plugin) Reserve(ctx context.Context, state fwk.CycleState, pod *v1.Pod, node string) *fwk.Status {
	a, status := attemptOf(state)
	if status != nil {
		return status
	}
	unreserve, err := p.ledger.Reserve(ctx, a.job, node)
	if err != nil {
		p.waiting.wake() // Another node may still take the pod.
		return refuse(refusedBy + ": " + err.Error())
	}
	a.unreserve = unreserve
	p.waiting.remove(pod)
	return nil
}

// PreBind notes that a bind is about to be sent.
func (p *plugin) PreBind(_ context.Context, state fwk.CycleState, _ *v1.Pod, _ string) *fwk.Status {
	a, status := attemptOf(state)
	if status == nil {
		a.bindSent = true
	}
	return status
}

// PreBindPreFlight asks for PreBind to be called.
func (p *plugin) PreBindPreFlight(context.Context, fwk.CycleState, *v1.Pod, string) *fwk.Status {
	return nil
}

// Unreserve gives the claim back. A bind that timed out or lost its connection may
// have placed the pod all the same, and the scheduler does not say how a bind
// failed, so the claim stays for as long as that can happen.
func (p *plugin) Unreserve(_ context.Context, state fwk.CycleState, pod *v1.Pod, _ string) {
	a, status := attemptOf(state)
	switch {
	case status != nil || a.unreserve == nil:
	case a.bindSent && p.exists(pod):
		time.AfterFunc(bindDoubt, a.unreserve)
	default:
		a.unreserve()
	}
}

func (p *plugin) exists(pod *v1.Pod) bool {
	current, err := p.pods.Pods(pod.Namespace).Get(pod.Name)
	return err == nil && current.UID == pod.UID
}

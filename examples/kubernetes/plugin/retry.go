package plugin

import (
	"context"
	"maps"
	"sync"
	"time"

	v1 "k8s.io/api/core/v1"
	"k8s.io/klog/v2"
	fwk "k8s.io/kube-scheduler/framework"
	"k8s.io/kubernetes/pkg/scheduler/framework"
	"k8s.io/kubernetes/pkg/scheduler/util"
)

// The pause after a round of retries leaves the scheduler time for other pods.
// Its bound is the scheduler's own longest backoff.
const (
	pausePerPod = 10 * time.Millisecond
	maxPause    = 10 * time.Second
)

// EventsToRegister names the changes that the scheduler's queue must have seen
// before a retry can succeed. The waitlist covers the rest.
func (p *plugin) EventsToRegister(context.Context) ([]fwk.ClusterEventWithHint, error) {
	return []fwk.ClusterEventWithHint{
		{Event: fwk.ClusterEvent{Resource: fwk.Node, ActionType: fwk.Add}},
		{Event: fwk.ClusterEvent{Resource: fwk.Pod, ActionType: fwk.Update}, QueueingHintFn: retryIfEdited},
	}, nil
}

// retryIfEdited retries a pod when its own ad may have changed.
func retryIfEdited(_ klog.Logger, waiting *v1.Pod, oldObj, newObj any) (fwk.QueueingHint, error) {
	old, pod, err := util.As[*v1.Pod](oldObj, newObj)
	if err != nil {
		return fwk.Queue, err
	}
	if pod.UID != waiting.UID {
		return fwk.QueueSkip, nil
	}
	// The generation counts changes to the spec, which has the requests.
	if old.Generation == pod.Generation &&
		maps.Equal(old.Annotations, pod.Annotations) && maps.Equal(old.Labels, pod.Labels) {
		return fwk.QueueSkip, nil
	}
	return fwk.Queue, nil
}

// A waitlist has the scheduler try pods again when the ledger changes, and as time
// passes. The scheduler's own events would not do: it can hear that a pod has
// ended before the ledger does, and it never hears of a new policy.
type waitlist struct {
	woken chan struct{}

	mu   sync.Mutex
	pods map[string]*v1.Pod // by UID
}

func newWaitlist() *waitlist {
	return &waitlist{woken: make(chan struct{}, 1), pods: map[string]*v1.Pod{}}
}

// add lists a pod for the next round only.
func (w *waitlist) add(pod *v1.Pod) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.pods[string(pod.UID)] = pod
}

func (w *waitlist) remove(pod *v1.Pod) {
	w.mu.Lock()
	defer w.mu.Unlock()
	delete(w.pods, string(pod.UID))
}

func (w *waitlist) takeAll() map[string]*v1.Pod {
	w.mu.Lock()
	defer w.mu.Unlock()
	pods := w.pods
	w.pods = map[string]*v1.Pod{}
	return pods
}

// wake asks for a round of retries.
func (w *waitlist) wake() {
	select {
	case w.woken <- struct{}{}:
	default: // One is due already.
	}
}

// run retries the listed pods when it is woken and at each interval, until ctx ends.
func (w *waitlist) run(ctx context.Context, interval time.Duration, queue framework.PodActivator) {
	ticks := time.Tick(interval)
	for {
		select {
		case <-ctx.Done():
			return
		case <-w.woken:
		case <-ticks:
		}
		if pods := w.takeAll(); len(pods) > 0 {
			queue.Activate(klog.FromContext(ctx), pods)
			sleep(ctx, min(time.Duration(len(pods))*pausePerPod, maxPause))
		}
	}
}

// sleep reports false if ctx ends first.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}

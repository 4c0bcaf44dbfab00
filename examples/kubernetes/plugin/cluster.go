package plugin

import (
	"context"
	"fmt"
	"time"

	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/tools/pager"
	"k8s.io/klog/v2"
)

// followCluster feeds the ledger from the scheduler's own informers. They show a
// pod that succeeds or fails as deleted.
func (p *plugin) followCluster() error {
	core := p.handle.SharedInformerFactory().Core().V1()
	nodes, err := core.Nodes().Informer().AddEventHandler(handler(p.ledger.SetNode, p.ledger.DeleteNode))
	if err != nil {
		return err
	}
	pods, err := core.Pods().Informer().AddEventHandler(handler(p.ledger.SetPod, p.ledger.DeletePod))
	if err != nil {
		return err
	}
	p.synced = []cache.InformerSynced{nodes.HasSynced, pods.HasSynced}
	return nil
}

func handler[T metav1.Object](set, remove func(T)) cache.ResourceEventHandler {
	return cache.ResourceEventHandlerFuncs{
		AddFunc: func(obj any) { set(obj.(T)) },
		UpdateFunc: func(old, obj any) {
			// After a gap in the watch, a namesake looks like an update.
			if old.(T).GetUID() != obj.(T).GetUID() {
				remove(old.(T))
			}
			set(obj.(T))
		},
		DeleteFunc: func(obj any) {
			if missed, ok := obj.(cache.DeletedFinalStateUnknown); ok {
				obj = missed.Obj
			}
			remove(obj.(T))
		},
	}
}

// catchUp returns once the ledger counts every pod that was on a node when this
// process first tried to place one, which it does only as the leader. An informer
// that has synced may still lack the last leader's binds.
func (p *plugin) catchUp(ctx context.Context) error {
	if p.caughtUp {
		return nil
	}
	if !cache.WaitForCacheSync(ctx.Done(), p.synced...) {
		return ctx.Err()
	}
	var missing sets.Set[types.UID]
	// The first list waits too, for binds that the last leader sent as it stepped down.
	err := wait.PollUntilContextCancel(ctx, time.Second, false, func(ctx context.Context) (bool, error) {
		uncounted, err := p.listUncounted(ctx)
		if err != nil {
			return false, err
		}
		// Waiting for later pods too might never end in a busy cluster.
		if missing == nil {
			missing = uncounted
		} else {
			missing = missing.Intersection(uncounted)
		}
		if len(missing) > 0 {
			klog.FromContext(ctx).Info("Placing no pod until all running pods are counted", "missing", len(missing))
		}
		return len(missing) == 0, nil
	})
	if err != nil {
		return fmt.Errorf("counting the running pods: %w", err)
	}
	p.caughtUp = true
	return nil
}

// listUncounted returns the pods that are on a node and not in the ledger. A list
// that names no resource version is never stale.
func (p *plugin) listUncounted(ctx context.Context) (sets.Set[types.UID], error) {
	pages := pager.New(func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
		return p.handle.ClientSet().CoreV1().Pods(metav1.NamespaceAll).List(ctx, options)
	})
	running := metav1.ListOptions{FieldSelector: "spec.nodeName!=,status.phase!=Succeeded,status.phase!=Failed"}
	uncounted := sets.New[types.UID]()
	err := pages.EachListItem(ctx, running, func(obj runtime.Object) error {
		if uid := obj.(*v1.Pod).UID; !p.ledger.Counts(uid) {
			uncounted.Insert(uid)
		}
		return nil
	})
	return uncounted, err
}

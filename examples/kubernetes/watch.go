package main

import (
	"context"

	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	corev1 "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/tools/cache"
)

// newExtender returns once the ledger holds all that is in the cluster, and keeps
// it so until ctx ends.
func newExtender(ctx context.Context, client corev1.CoreV1Interface, l *ledger) (*extender, error) {
	e := &extender{client: client, ledger: l}
	if err := e.fenceEarlierBinds(ctx); err != nil {
		return nil, err
	}
	_, err := follow(ctx, client, "nodes", &v1.Node{}, l.setNode, l.deleteNode)
	if err != nil {
		return nil, err
	}
	e.pods, err = follow(ctx, client, "pods", &v1.Pod{}, l.setPod, l.deletePod)
	return e, err
}

type object interface {
	runtime.Object
	metav1.Object
}

// follow reports every object of a resource before it returns, and then every change.
func follow[T object](ctx context.Context, client corev1.CoreV1Interface, resource string, kind T, set, remove func(T)) (cache.Store, error) {
	source := cache.NewFilteredListWatchFromClient(client.RESTClient(), resource, metav1.NamespaceAll, func(o *metav1.ListOptions) {
		// An informer's first list accepts stale data, which could lack bound pods.
		if o.ResourceVersion == "0" {
			o.ResourceVersion = ""
		}
	})
	informer := cache.NewSharedInformer(source, kind, 0)
	handler, err := informer.AddEventHandler(cache.ResourceEventHandlerFuncs{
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
	})
	if err != nil {
		return nil, err
	}
	go informer.RunWithContext(ctx)
	cache.WaitForCacheSync(ctx.Done(), handler.HasSynced)
	return informer.GetStore(), ctx.Err()
}

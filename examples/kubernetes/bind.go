package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"time"

	v1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	extenderv1 "k8s.io/kube-scheduler/extender/v1"
)

// A bind that gets no answer, or whose sender dies, may still take effect later.
// So each bind holds for one version of its pod, and writing this annotation
// again ends that version: from then on the bind has happened or never will.
const fenceKey = "classads.example/fence"

const (
	callTimeout = 10 * time.Second
	retryPeriod = time.Second
)

var errPodGone = errors.New("the pod is gone")

// bind claims the node for the pod and binds it there.
func (e *extender) bind(ctx context.Context, args *extenderv1.ExtenderBindingArgs) error {
	// Only a pod that the watch has seen is sure to be seen leaving.
	obj, _, _ := e.pods.GetByKey(args.PodNamespace + "/" + args.PodName)
	pod, _ := obj.(*v1.Pod)
	if pod == nil || pod.UID != args.PodUID {
		return errors.New("the extender has not seen the pod yet")
	}
	h, err := e.ledger.reserve(ctx, pod, args.Node)
	if err != nil {
		return err
	}
	// This first fence tells a later run that the pod may have a bind under way.
	if pod, err = e.fence(ctx, pod); err != nil {
		e.ledger.unreserve(h)
		return err
	}
	call, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	err = e.client.Pods(pod.Namespace).Bind(call, binding(pod, args.Node), metav1.CreateOptions{})
	if err == nil {
		return nil
	}
	// The claim stays until the outcome is known, even if the scheduler hangs up.
	switch e.settle(context.WithoutCancel(ctx), pod) {
	case args.Node:
		return nil
	case "":
		e.ledger.unreserve(h)
	}
	return err // if the pod is on another node, the watch moves its claim
}

// binding holds for this version of the pod only.
func binding(pod *v1.Pod, node string) *v1.Binding {
	return &v1.Binding{
		ObjectMeta: metav1.ObjectMeta{Name: pod.Name, UID: pod.UID, ResourceVersion: pod.ResourceVersion},
		Target:     v1.ObjectReference{Kind: "Node", Name: node},
	}
}

// settle fences a pod, however many tries that takes, and returns the node that
// it runs on, if any.
func (e *extender) settle(ctx context.Context, pod *v1.Pod) (node string) {
	_ = wait.PollUntilContextCancel(ctx, retryPeriod, true, func(ctx context.Context) (bool, error) {
		current, err := e.fence(ctx, pod)
		if err != nil && !errors.Is(err, errPodGone) {
			slog.Warn("the outcome of a bind is unknown", "namespace", pod.Namespace, "pod", pod.Name, "error", err)
			return false, nil
		}
		if err == nil && !hasEnded(current) {
			node = current.Spec.NodeName
		}
		return true, nil
	})
	return node
}

// fence writes a new version of the pod, and returns it.
func (e *extender) fence(ctx context.Context, pod *v1.Pod) (*v1.Pod, error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	patch := fmt.Appendf(nil, `{"metadata":{"annotations":{%q:%q}}}`, fenceKey, rand.Text())
	current, err := e.client.Pods(pod.Namespace).Patch(ctx, pod.Name, types.MergePatchType, patch, metav1.PatchOptions{})
	if apierrors.IsNotFound(err) || err == nil && current.UID != pod.UID {
		return nil, errPodGone
	}
	return current, err
}

// fenceEarlierBinds settles the binds that an earlier run may have left under way.
func (e *extender) fenceEarlierBinds(ctx context.Context) error {
	waiting, err := e.client.Pods(metav1.NamespaceAll).List(ctx, metav1.ListOptions{FieldSelector: "spec.nodeName="})
	if err != nil {
		return err
	}
	for _, pod := range waiting.Items {
		if _, tried := pod.Annotations[fenceKey]; tried {
			e.settle(ctx, &pod)
		}
	}
	return ctx.Err()
}

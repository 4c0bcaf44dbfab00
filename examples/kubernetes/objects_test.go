//go:build linux

package main

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"
	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	coreinformers "k8s.io/client-go/informers/core/v1"
	"k8s.io/client-go/tools/cache"

	"github.com/classads-go/classads/examples/kubernetes/internal/fixture"
)

// addNodes makes prefix-0, prefix-1 and so on.
func (c *cluster) addNodes(prefix string, n int, memory string) {
	c.inParallel(n, func(i int) error {
		node := fixture.Node(fmt.Sprint(prefix, "-", i), memory)
		_, err := c.client.CoreV1().Nodes().Create(c.ctx(), node, metav1.CreateOptions{})
		return err
	})
}

func (c *cluster) addPod(pod *v1.Pod) {
	c.tb.Helper()
	c.check(c.createPod(pod.DeepCopy()))
}

// addPods makes copies of a pod, with -0, -1 and so on after its name.
func (c *cluster) addPods(n int, model *v1.Pod) {
	c.inParallel(n, func(i int) error {
		pod := model.DeepCopy()
		pod.Name += fmt.Sprint("-", i)
		return c.createPod(pod)
	})
}

func (c *cluster) createPod(pod *v1.Pod) error {
	pod.UID = ""
	_, err := c.client.CoreV1().Pods(pod.Namespace).Create(c.ctx(), pod, metav1.CreateOptions{})
	return err
}

func (c *cluster) inParallel(n int, do func(i int) error) {
	var group errgroup.Group
	group.SetLimit(16)
	for i := range n {
		group.Go(func() error { return do(i) })
	}
	c.check(group.Wait())
}

func (c *cluster) patchNode(name, patch string) {
	_, err := c.client.CoreV1().Nodes().Patch(c.ctx(), name, types.MergePatchType, []byte(patch), metav1.PatchOptions{})
	c.check(err)
}

func (c *cluster) patchPod(name, patch string, subresource ...string) error {
	pods := c.client.CoreV1().Pods(metav1.NamespaceDefault)
	_, err := pods.Patch(c.ctx(), name, types.MergePatchType, []byte(patch), metav1.PatchOptions{}, subresource...)
	return err
}

func (c *cluster) annotate(pod, key, value string) error {
	return c.patchPod(pod, fmt.Sprintf(`{"metadata":{"annotations":{%q:%q}}}`, key, value))
}

// noGrace is for deleting pods, as there is no kubelet to confirm that one has stopped.
func noGrace() metav1.DeleteOptions { return *metav1.NewDeleteOptions(0) }

func (c *cluster) deletePods(names ...string) {
	for _, name := range names {
		c.check(c.client.CoreV1().Pods(metav1.NamespaceDefault).Delete(c.ctx(), name, noGrace()))
	}
}

func (c *cluster) clearPods() {
	core := c.client.CoreV1()
	namespaces, err := core.Namespaces().List(c.ctx(), metav1.ListOptions{})
	c.check(err)
	for _, n := range namespaces.Items {
		c.await("the pods to be deleted", func() bool { // A busy server gives up on a long list.
			return core.Pods(n.Name).DeleteCollection(c.ctx(), noGrace(), metav1.ListOptions{}) == nil
		})
	}
	c.await("the pods to go", func() bool { return len(c.pods.store.ListKeys()) == 0 })
}

func (c *cluster) clear() {
	c.clearPods()
	c.check(c.client.CoreV1().Nodes().DeleteCollection(c.ctx(), noGrace(), metav1.ListOptions{}))
}

func (c *cluster) awaitBound(prefix string, n int) {
	c.tb.Helper()
	c.await(fmt.Sprintf("%d pods %s* to be bound", n, prefix), func() bool { return len(c.pods.bound(prefix)) == n })
}

func (c *cluster) awaitRefusal(prefix, reason string) {
	c.tb.Helper()
	c.await(fmt.Sprintf("pods %s* to be refused with %q", prefix, reason), func() bool {
		return c.pods.areRefused(prefix, reason)
	})
}

// An auditor sees every change to a pod that has not ended, in the cluster's order.
type auditor struct {
	store cache.Store

	mu       sync.Mutex
	running  map[string]*v1.Pod
	onChange func(running map[string]*v1.Pod)
}

func (c *cluster) audit() *auditor {
	informer := coreinformers.NewFilteredPodInformer(c.client, metav1.NamespaceAll, 0, nil,
		func(options *metav1.ListOptions) { options.FieldSelector = "status.phase!=Succeeded" })
	a := &auditor{store: informer.GetStore(), running: map[string]*v1.Pod{}}
	_, err := informer.AddEventHandler(cache.ResourceEventHandlerFuncs{
		AddFunc:    func(obj any) { a.note(obj, true) },
		UpdateFunc: func(_, obj any) { a.note(obj, true) },
		DeleteFunc: func(obj any) { a.note(obj, false) },
	})
	c.check(err)
	go informer.RunWithContext(c.ctx())
	c.await("the list of pods", informer.HasSynced)
	return a
}

func (a *auditor) note(obj any, exists bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	key, _ := cache.DeletionHandlingMetaNamespaceKeyFunc(obj)
	delete(a.running, key)
	if exists && obj.(*v1.Pod).Spec.NodeName != "" {
		a.running[key] = obj.(*v1.Pod)
	}
	if a.onChange != nil {
		a.onChange(a.running)
	}
}

// watch has the running pods checked after each change, so that even a brief overrun shows.
func (a *auditor) watch(onChange func(running map[string]*v1.Pod)) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.onChange = onChange
}

func (a *auditor) countRunning() int {
	a.mu.Lock()
	defer a.mu.Unlock()
	return len(a.running)
}

// find returns the pods whose names have a prefix, and that are bound or are not.
func (a *auditor) find(prefix string, bound bool) []*v1.Pod {
	var found []*v1.Pod
	for _, obj := range a.store.List() {
		if pod := obj.(*v1.Pod); strings.HasPrefix(pod.Name, prefix) && (pod.Spec.NodeName != "") == bound {
			found = append(found, pod)
		}
	}
	return found
}

func (a *auditor) bound(prefix string) []string {
	var names []string
	for _, pod := range a.find(prefix, true) {
		names = append(names, pod.Name)
	}
	return names
}

// areRefused reports whether some such pods wait, all Unschedulable for the given reason.
func (a *auditor) areRefused(prefix, reason string) bool {
	waiting := a.find(prefix, false)
	for _, pod := range waiting {
		if !hasCondition(pod, v1.PodReasonUnschedulable, reason) {
			return false
		}
	}
	return len(waiting) > 0
}

func hasCondition(pod *v1.Pod, reason, text string) bool {
	return slices.ContainsFunc(pod.Status.Conditions, func(c v1.PodCondition) bool {
		return c.Reason == reason && strings.Contains(c.Message, text)
	})
}

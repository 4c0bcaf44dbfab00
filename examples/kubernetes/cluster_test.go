//go:build linux

package main

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	v1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

// What policy.conf allows. Kubernetes alone would put 20 of these pods on a small
// node, and 110 on a big one.
const (
	licences = 10

	bigNodes, podsPerBig     = 14, 6 // by START
	smallNodes, podsPerSmall = 6, 4  // 2 GiB, in chunks of 512 MiB

	capacity = bigNodes*podsPerBig + smallNodes*podsPerSmall
)

func TestCluster(t *testing.T) {
	c := startCluster(t)
	for i := range bigNodes {
		c.addNode(fmt.Sprint("big-", i), "64Gi")
	}
	for i := range smallNodes {
		c.addNode(fmt.Sprint("small-", i), "2Gi")
	}
	a := c.audit()
	kill := c.startExtender()
	restart := func() {
		kill()
		t.Logf("killed the extender with %d pods bound", len(a.bound("")))
		kill = c.startExtender()
	}

	// A bad expression stops its own pod, until it is put right.
	c.addPod(newPod("typo", requirementsKey, "TARGET.Memory >"))
	c.addPod(newPod("choosy", rankKey, `TARGET.Name == "small-3"`))
	c.await("the good pod", func() bool { return len(a.bound("choosy")) == 1 })
	if node := a.find("choosy", true)[0].Spec.NodeName; node != "small-3" {
		t.Errorf("the pod that ranks small-3 first is on %s", node)
	}
	const complaint = "annotation " + requirementsKey + ": "
	c.await("the reason in a condition", func() bool { return a.isRefused("typo", complaint) })
	c.await("the reason in an event", func() bool { return c.hasEvent("typo", complaint) })
	c.patchPod("typo", `{"metadata":{"annotations":{"`+requirementsKey+`":"TARGET.Memory > 0"}}}`)
	c.await("the mended pod", func() bool { return len(a.bound("typo")) == 1 })
	c.deletePods("typo", "choosy")

	// This one takes a licence without asking, and the policy would refuse it.
	foreign := newPod("solver-foreign", limitsKey, "solver", requirementsKey, "((")
	foreign.Spec.NodeName, foreign.Spec.SchedulerName = "small-0", "another"
	c.addPod(foreign)
	restart()

	// The first hundred pods have room, but too few licences.
	for i := range 50 {
		c.addPod(newPod(fmt.Sprint("solver-", i), limitsKey, "solver"))
		c.addPod(newPod(fmt.Sprint("plain-", i)))
	}
	settled := func() bool {
		return len(a.bound("")) == 50+licences && a.isRefused("solver", "concurrency limit solver")
	}
	c.await("the licences to run out", settled)

	// Licences pass on from pods that are deleted or that finish.
	holders := a.bound("solver")
	c.deletePods(holders[:4]...)
	c.patchPod(holders[4], `{"status":{"phase":"Succeeded"}}`, "status")
	c.await("the licences to pass on", func() bool { return a.haveLeft(holders[:5]) && settled() })

	// The second hundred overfill the nodes. The extender meets them as a backlog,
	// and is killed three times as soon as it has bound any.
	kill()
	for i := range 100 {
		c.addPod(newPod(fmt.Sprint("plain-", 50+i)))
	}
	kill = c.startExtender()
	for range 3 {
		next := min(len(a.bound(""))+1, capacity)
		c.await("binds to be under way", func() bool { return len(a.bound("")) >= next })
		restart()
	}
	full := func() bool {
		return len(a.bound("")) == capacity && a.isRefused("plain", "TotalSlots") && a.isRefused("plain", "not enough Memory")
	}
	c.await("the nodes to fill", full)

	// Pods that leave while the extender is down make room as well.
	leavers := a.bound("plain")[:20]
	c.deletePods(leavers[:10]...)
	kill()
	c.deletePods(leavers[10:]...)
	kill = c.startExtender()
	c.await("waiting pods to take their places", func() bool { return a.haveLeft(leavers) && full() })

	c.checkFence()
}

// checkFence shows that the API server refuses a bind from before a fence.
func (c *cluster) checkFence() {
	pod := newPod("fenced")
	pod.Spec.SchedulerName = "another"
	pod = c.addPod(pod)
	_, err := (&extender{client: c.client}).fence(c.t.Context(), pod)
	check(c.t, err)
	if err := c.client.Pods(pod.Namespace).Bind(c.t.Context(), binding(pod, "big-0"), metav1.CreateOptions{}); !apierrors.IsConflict(err) {
		c.t.Errorf("a late bind gave %v, want a conflict", err)
	}
}

func (c *cluster) addNode(name, memory string) {
	_, err := c.client.Nodes().Create(c.t.Context(), newNode(name, memory), metav1.CreateOptions{})
	check(c.t, err)
}

func (c *cluster) addPod(pod *v1.Pod) *v1.Pod {
	pod.UID = ""
	pod, err := c.client.Pods(pod.Namespace).Create(c.t.Context(), pod, metav1.CreateOptions{})
	check(c.t, err)
	return pod
}

func (c *cluster) patchPod(name, patch string, subresource ...string) {
	_, err := c.client.Pods(metav1.NamespaceDefault).Patch(c.t.Context(), name, types.MergePatchType, []byte(patch), metav1.PatchOptions{}, subresource...)
	check(c.t, err)
}

// deletePods gives no grace, as there is no kubelet to confirm that a pod has stopped.
func (c *cluster) deletePods(names ...string) {
	for _, name := range names {
		check(c.t, c.client.Pods(metav1.NamespaceDefault).Delete(c.t.Context(), name, *metav1.NewDeleteOptions(0)))
	}
}

func (c *cluster) hasEvent(pod, text string) bool {
	events, err := c.client.Events(metav1.NamespaceDefault).List(c.t.Context(), metav1.ListOptions{FieldSelector: "involvedObject.name=" + pod})
	check(c.t, err)
	return slices.ContainsFunc(events.Items, func(e v1.Event) bool { return strings.Contains(e.Message, text) })
}

// An auditor counts the pods after every change, so it sees even a brief overrun.
type auditor struct {
	mu       sync.Mutex
	pods     map[string]*v1.Pod // those that have not ended
	overruns []string
}

func (c *cluster) audit() *auditor {
	a := &auditor{pods: map[string]*v1.Pod{}}
	_, err := follow(c.t.Context(), c.client, "pods", &v1.Pod{}, a.set, a.remove)
	check(c.t, err)
	c.t.Cleanup(func() {
		a.mu.Lock()
		defer a.mu.Unlock()
		if len(a.overruns) > 0 {
			c.t.Errorf("the policy was overrun: %q", slices.Compact(slices.Sorted(slices.Values(a.overruns))))
		}
	})
	return a
}

func (a *auditor) set(pod *v1.Pod) {
	if pod.Status.Phase == v1.PodSucceeded {
		a.remove(pod)
		return
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.pods[pod.Name] = pod
	counts := map[string]int{}
	for _, p := range a.pods {
		if p.Spec.NodeName != "" {
			counts[p.Spec.NodeName]++
			counts[p.Annotations[limitsKey]]++
		}
	}
	most := map[string]int{"big": podsPerBig, "small": podsPerSmall, "solver": licences}
	for name, count := range counts {
		if kind, _, _ := strings.Cut(name, "-"); name != "" && count > most[kind] {
			a.overruns = append(a.overruns, fmt.Sprintf("%s has %d pods", name, count))
		}
	}
}

func (a *auditor) remove(pod *v1.Pod) {
	a.mu.Lock()
	defer a.mu.Unlock()
	delete(a.pods, pod.Name)
}

// find returns the pods whose names have a prefix, and that are bound or are not.
func (a *auditor) find(prefix string, bound bool) []*v1.Pod {
	a.mu.Lock()
	defer a.mu.Unlock()
	var found []*v1.Pod
	for name, pod := range a.pods {
		if strings.HasPrefix(name, prefix) && (pod.Spec.NodeName != "") == bound {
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

func (a *auditor) haveLeft(names []string) bool {
	return !slices.ContainsFunc(a.bound(""), func(name string) bool { return slices.Contains(names, name) })
}

// isRefused reports whether some such pods are waiting, all for the given reason.
func (a *auditor) isRefused(prefix, reason string) bool {
	waiting := a.find(prefix, false)
	for _, pod := range waiting {
		if !slices.ContainsFunc(pod.Status.Conditions, func(c v1.PodCondition) bool { return strings.Contains(c.Message, reason) }) {
			return false
		}
	}
	return len(waiting) > 0
}

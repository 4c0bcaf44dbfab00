package main

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	v1 "k8s.io/api/core/v1"
	extenderv1 "k8s.io/kube-scheduler/extender/v1"

	"github.com/classads-go/classads/matchmaking"
)

const oneLicence = `
CONSUMPTION_POLICY = True
CONSUMPTION_MEMORY = quantize(TARGET.RequestMemory, {512})
NEGOTIATOR_PRE_JOB_RANK = 0
SOLVER_LIMIT = 1
`

// ledgerOf returns a ledger with nodes of 2 GiB.
func ledgerOf(t *testing.T, policy string, nodes ...string) *ledger {
	t.Helper()
	l, err := newLedger(parseConfig(t, policy))
	check(t, err)
	for _, name := range nodes {
		l.setNode(newNode(name, "2Gi"))
	}
	return l
}

func on(node string, pod *v1.Pod) *v1.Pod {
	pod = pod.DeepCopy()
	pod.Spec.NodeName = node
	return pod
}

func wantFreeMemory(t *testing.T, l *ledger, want ...float64) {
	t.Helper()
	var got []float64
	for _, s := range l.pool.Slots() {
		got = append(got, s.Free.Get("Memory").Float64())
	}
	if !cmp.Equal(got, want) {
		t.Errorf("free memory is %v, want %v", got, want)
	}
}

func wantLicenceTaken(t *testing.T, l *ledger, want bool) {
	t.Helper()
	candidates, err := l.candidates(t.Context(), newPod("probe", limitsKey, "solver"), []string{"a"})
	check(t, err)
	refusal := candidates[0].Refusal
	if got := refusal != nil && errors.Is(refusal, matchmaking.ConcurrencyLimit); got != want {
		t.Errorf("the licence is taken: %v, want %v", got, want)
	}
}

func TestDoubtfulPolicyIsRefused(t *testing.T) {
	for _, policy := range []string{"START = (", "SOLVER_LIMIT = ten", "SLOT_TYPE_1 = cpus=1"} {
		_, err := newLedger(parseConfig(t, policy))
		wantError(t, err, "policy.conf:1")
	}
}

func TestBoundPodsAlwaysCount(t *testing.T) {
	l := ledgerOf(t, oneLicence+"START = false", "a")
	for i, annotations := range [][]string{
		{limitsKey, "solver", requirementsKey, "(("}, {limitsKey, "solver"}, {limitsKey, "solver:many"}, {rankKey, ")"}, nil,
	} {
		l.setPod(on("a", newPod(fmt.Sprint(i), annotations...)))
	}
	wantFreeMemory(t, l, -512)
	l.deletePod(newPod("1"))
	wantLicenceTaken(t, l, true)
}

func TestPodThatRequestsNothingCounts(t *testing.T) {
	l := ledgerOf(t, "SOLVER_LIMIT = 1\nCONSUMPTION_POLICY = True\nCONSUMPTION_CPUS = 0\nCONSUMPTION_MEMORY = 0\nCONSUMPTION_DISK = 0", "a")
	pod := newPod("p", limitsKey, "solver")
	pod.Spec.Containers[0].Resources.Requests = nil
	_, err := l.reserve(t.Context(), pod, "a")
	check(t, err)
	wantLicenceTaken(t, l, true)
}

func TestPodThatThePolicyCannotSizeCounts(t *testing.T) {
	l := ledgerOf(t, oneLicence+"CONSUMPTION_MEMORY = int(TARGET.Label_megabytes)", "a")
	l.setPod(on("a", newPod("p", limitsKey, "solver")))
	wantLicenceTaken(t, l, true)
}

func TestPodLifecycle(t *testing.T) {
	l := ledgerOf(t, oneLicence, "a", "b")
	pod := newPod("p", limitsKey, "solver")
	h, err := l.reserve(t.Context(), pod, "a")
	check(t, err)
	l.setPod(pod)
	wantFreeMemory(t, l, 1536, 2048)

	pod = on("b", pod) // by another scheduler
	l.setPod(pod)
	l.unreserve(h)
	wantFreeMemory(t, l, 2048, 1536)

	pod.Annotations = nil
	pod.Spec.Containers[0].Resources.Requests = resources("memory", "600Mi")
	l.setPod(pod)
	wantFreeMemory(t, l, 2048, 1024)
	wantLicenceTaken(t, l, true)

	pod.Status.Phase = v1.PodFailed
	l.setPod(pod)
	wantFreeMemory(t, l, 2048, 2048)
	wantLicenceTaken(t, l, false)
}

func TestPodsOutliveTheirNode(t *testing.T) {
	l := ledgerOf(t, oneLicence, "a")
	pod, node := on("b", newPod("p", limitsKey, "solver")), newNode("b", "2Gi")
	l.setPod(pod)
	wantLicenceTaken(t, l, true)
	l.setNode(node)
	wantFreeMemory(t, l, 2048, 1536)

	l.deleteNode(node)
	wantLicenceTaken(t, l, true)
	_, err := l.reserve(t.Context(), newPod("q"), "b")
	wantError(t, err, errNoNode.Error())

	l.deletePod(pod)
	wantFreeMemory(t, l, 2048)
	if len(l.slots) != 1 || len(l.holds) != 0 {
		t.Errorf("left behind: %v, %v", l.slots, l.holds)
	}
}

func TestFilter(t *testing.T) {
	e := &extender{ledger: ledgerOf(t, oneLicence, "a", "b")}
	broken := newNode("broken", "2Gi")
	broken.Annotations = pairs(startKey, "((")
	e.ledger.setNode(broken)

	costly := `size(split("` + strings.Repeat("a ", 120_000) + `")) > 0`
	for _, c := range []struct {
		annotations []string
		nodes       string
		takers      string
		reason      string
	}{
		{annotations: []string{requirementsKey, `TARGET.Name != "a"`}, nodes: "a b broken unknown", takers: "b"},
		{annotations: []string{requirementsKey, `TARGET.'Label_a.b/c' is undefined`}, nodes: "a", takers: "a"},
		{annotations: []string{requirementsKey, "1 +"}, nodes: "a", reason: "annotation " + requirementsKey},
		{annotations: []string{rankKey, "1 +"}, nodes: "a", reason: "annotation " + rankKey},
		{annotations: []string{requirementsKey, "TARGET.Memroy > 1"}, nodes: "a b", reason: "TARGET.Memroy > 1 is undefined (2 of 2 nodes)"},
		{annotations: []string{requirementsKey, costly}, nodes: "a b", reason: "steps"},
		{annotations: []string{rankKey, costly}, nodes: "a b", reason: "steps"},
		{annotations: []string{requirementsKey, strings.Repeat("TARGET.WithinResourceLimits && ", 7000) + "true"}, nodes: "a b", reason: "steps"},
		{annotations: []string{requirementsKey, "Requirements"}, nodes: "a b", reason: "no node"},
		{annotations: []string{limitsKey, "solver:many"}, nodes: "a", reason: "solver:many"},
		{nodes: "broken", reason: "annotation " + startKey},
		{nodes: "", reason: "no node"},
		{nodes: "a b", takers: "a b"}, // none of the above has done any harm
	} {
		result := e.filter(t.Context(), &extenderv1.ExtenderArgs{Pod: newPod("p", c.annotations...), NodeNames: new(strings.Fields(c.nodes))})
		var takers string
		if result.NodeNames != nil {
			takers = strings.Join(*result.NodeNames, " ")
		}
		if takers != c.takers || !strings.Contains(result.Error, c.reason) || (result.Error == "") != (c.reason == "") {
			t.Errorf("%.60q on %q: got %q and error %q, want %q and %q", c.annotations, c.nodes, takers, result.Error, c.takers, c.reason)
		}
	}
	if result := e.filter(t.Context(), &extenderv1.ExtenderArgs{Pod: newPod("p")}); !strings.Contains(result.Error, "nodeCacheCapable") {
		t.Errorf("without node names, the error is %q", result.Error)
	}
}

func TestPrioritize(t *testing.T) {
	e := &extender{ledger: ledgerOf(t, oneLicence, "a", "b", "c", "d")}
	pod := newPod("p", rankKey, `TARGET.Name == "c"`, requirementsKey, `TARGET.Name != "d"`)
	got := e.prioritize(t.Context(), &extenderv1.ExtenderArgs{Pod: pod, NodeNames: &[]string{"a", "b", "c", "d"}})
	want := extenderv1.HostPriorityList{{Host: "c", Score: 10}, {Host: "a", Score: 9}, {Host: "b", Score: 9}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

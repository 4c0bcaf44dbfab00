//go:build linux

package main

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	v1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/classads-go/classads/examples/kubernetes/internal/fixture"
	"github.com/classads-go/classads/examples/kubernetes/internal/ledger"
)

// TestCluster runs one scheduler at a time.
func TestCluster(t *testing.T) {
	c := startCluster(t)
	for _, test := range []struct {
		name string
		run  func(*cluster)
	}{
		{"RefusedPodsAreRetried", testRetries},
		{"StartTurnsTrueWithTime", testTime},
		{"Rank", testRank},
		{"Daemons", testDaemons},
		{"Reload", testReload},
		{"BadPolicyStopsTheStart", testBadStart},
		{"FailedBindKeepsItsClaim", testFailedBind},
		{"CostlyTenant", testCostlyTenant},
		{"RolesSuffice", testRolesSuffice},
		{"ManifestsForbid", testManifestsForbid},
	} {
		t.Run(test.name, func(t *testing.T) { test.run(c.in(t)) })
	}
}

func testRetries(c *cluster) {
	c.addNodes("a", 1, "2Gi")
	c.startScheduler(schedulerOptions{policy: "SOLVER_LIMIT = 1"})

	c.addPod(fixture.Pod("typo", ledger.RequirementsKey, "TARGET.Memory >"))
	const complaint = "annotation " + ledger.RequirementsKey + ": "
	c.awaitRefusal("typo", complaint)
	c.await("the reason in an event", func() bool {
		events, err := c.client.CoreV1().Events(metav1.NamespaceDefault).List(c.ctx(), metav1.ListOptions{})
		c.check(err)
		return slices.ContainsFunc(events.Items, func(e v1.Event) bool {
			return strings.Contains(e.Message, complaint)
		})
	})
	c.check(c.annotate("typo", ledger.RequirementsKey, "TARGET.Memory > 0"))
	c.awaitBound("typo", 1)

	c.addPod(fixture.Pod("zoned", ledger.RequirementsKey, `TARGET.Label_zone == "east"`))
	c.awaitRefusal("zoned", "is undefined")
	c.patchNode("a-0", `{"metadata":{"labels":{"zone":"east"}}}`)
	c.awaitBound("zoned", 1)

	c.addPod(fixture.Pod("elsewhere", ledger.RequirementsKey, `TARGET.Name == "b-0"`))
	c.awaitRefusal("elsewhere", "is false")
	c.addNodes("b", 1, "2Gi")
	c.awaitBound("elsewhere", 1)

	c.addPods(4, fixture.Pod("solver", ledger.LimitsKey, "solver"))
	for range 3 {
		c.awaitRefusal("solver", "concurrency limit solver is reached")
		holder := c.pods.bound("solver")[0]
		c.deletePods(holder)
		c.await("the licence to pass on", func() bool {
			holders := c.pods.bound("solver")
			return len(holders) == 1 && holders[0] != holder
		})
	}
}

func testTime(c *cluster) {
	c.addNodes("a", 1, "2Gi")
	c.awaitReady(c.startScheduler(schedulerOptions{
		policy: "START = time() >= int(TARGET.Label_after)", retryInterval: "1s",
	}))
	pod := fixture.Pod("patient")
	after := time.Now().Add(4 * time.Second).Unix()
	pod.Labels = fixture.Pairs("after", fmt.Sprint(after))
	c.addPod(pod)
	c.awaitBound("patient", 1)
	if early := after - time.Now().Unix(); early > 0 {
		c.tb.Errorf("the pod was placed %d s before START was true", early)
	}
}

// testRank has so many nodes that the scheduler, left to itself, scores fewer than half.
func testRank(c *cluster) {
	c.addNodes("n", 300, "64Gi")
	for _, node := range []string{"n-299", "n-298"} {
		c.patchNode(node, `{"spec":{"taints":[{"key":"closed","effect":"NoSchedule"}]}}`)
	}
	// The scheduler's own scores are against the node that ranks best.
	c.patchNode("n-297", `{"spec":{"taints":[{"key":"poor","effect":"PreferNoSchedule"}]}}`)
	c.startScheduler(schedulerOptions{policy: "NEGOTIATOR_PRE_JOB_RANK = 0"})

	const number = "int(substr(TARGET.Name, 2))"
	for i, test := range []struct{ rank, selector, want string }{
		{rank: `TARGET.Name == "n-7"`, want: "n-7"},
		{rank: `TARGET.Name == "n-297"`, want: "n-297"},
		{rank: number, want: "n-297"},
		{rank: "-" + number, want: "n-0"},
		{rank: number, selector: "n-3", want: "n-3"},
	} {
		pod := fixture.Pod(fmt.Sprint("pod", i), ledger.RankKey, test.rank)
		if test.selector != "" {
			pod.Spec.NodeSelector = fixture.Pairs(v1.LabelHostname, test.selector)
		}
		c.addPods(5, pod)
		c.awaitBound(pod.Name, 5)
		for _, pod := range c.pods.find(pod.Name, true) {
			if pod.Spec.NodeName != test.want {
				c.tb.Errorf("a pod with rank %s is on %s, want %s", test.rank, pod.Spec.NodeName, test.want)
			}
		}
	}
}

func testDaemons(c *cluster) {
	c.addNodes("big", 1, "64Gi")
	c.enforceSamplePolicy()
	daemon := fixture.OwnedBy("DaemonSet", fixture.Pod("daemon"))
	c.addPods(7, fixture.On("big-0", daemon))
	c.startScheduler(schedulerOptions{})
	c.addPods(podsPerBig+1, fixture.Pod("job"))
	c.awaitBound("job", podsPerBig)
	c.awaitRefusal("job", "TotalSlots")

	// A DaemonSet that names this scheduler gets onto a full node.
	c.addPod(daemon)
	c.awaitBound("daemon", 8)
}

func testReload(c *cluster) {
	c.addNodes("a", 2, "64Gi")
	s := c.startScheduler(schedulerOptions{policy: "SOLVER_LIMIT = 1"})
	awaitMetric := func(value string) {
		c.await("the metric to be "+value, func() bool {
			_, body := c.get(s, "/metrics", c.monitoringToken())
			return strings.Contains(body, "\nclassads_policy_reload_failed "+value+"\n")
		})
	}
	awaitHolders := func(n int) {
		c.awaitBound("solver", n)
		c.awaitRefusal("solver", "concurrency limit solver is reached")
	}
	c.addPods(6, fixture.Pod("solver", ledger.LimitsKey, "solver"))
	awaitHolders(1)
	c.setPolicy(s, "SOLVER_LIMIT = 3")
	awaitHolders(3)
	awaitMetric("0")

	c.setPolicy(s, "SOLVER_LIMIT = 6\nSTART = (")
	awaitMetric("1")
	c.await("the fault in the log", func() bool { return s.logged("policy.conf:2") })
	c.deletePods(c.pods.bound("solver")[0])
	c.await("the licence to pass on", func() bool { return len(c.pods.find("solver", false)) == 2 })
	awaitHolders(3)

	c.setPolicy(s, "SOLVER_LIMIT = 4")
	awaitMetric("0")
	awaitHolders(4)
}

func testBadStart(c *cluster) {
	s := c.startScheduler(schedulerOptions{policy: "SOLVER_LIMIT = ten"})
	c.await("the scheduler to stop", s.hasEnded)
	if !s.logged("policy.conf:1") || s.cmd.ProcessState.Success() {
		c.tb.Errorf("the scheduler did not fail at the line: %v", s.cmd.ProcessState)
	}
}

func testFailedBind(c *cluster) {
	c.addNodes("a", 1, "2Gi")
	c.denyBinds("doomed")
	c.startScheduler(schedulerOptions{policy: "SOLVER_LIMIT = 1"})
	c.addPod(fixture.Pod("doomed", ledger.LimitsKey, "solver"))
	c.awaitRefusal("doomed", "may still take effect")
	c.addPod(fixture.Pod("next", ledger.LimitsKey, "solver"))
	c.awaitRefusal("next", "concurrency limit solver")
	c.deletePods("doomed")
	c.awaitBound("next", 1)
}

// denyBinds has the API server refuse to bind the named pod.
func (c *cluster) denyBinds(pod string) {
	admission := c.client.AdmissionregistrationV1()
	meta := metav1.ObjectMeta{Name: "deny-" + pod}
	rule := admissionv1.NamedRuleWithOperations{ResourceNames: []string{pod}}
	rule.Operations = []admissionv1.OperationType{admissionv1.Create}
	rule.APIGroups, rule.APIVersions, rule.Resources = []string{""}, []string{"v1"}, []string{"pods/binding"}
	_, err := admission.ValidatingAdmissionPolicies().Create(c.ctx(), &admissionv1.ValidatingAdmissionPolicy{
		ObjectMeta: meta,
		Spec: admissionv1.ValidatingAdmissionPolicySpec{
			MatchConstraints: &admissionv1.MatchResources{ResourceRules: []admissionv1.NamedRuleWithOperations{rule}},
			Validations:      []admissionv1.Validation{{Expression: "false"}},
		},
	}, metav1.CreateOptions{})
	c.check(err)
	policyBindings := admission.ValidatingAdmissionPolicyBindings()
	_, err = policyBindings.Create(c.ctx(), &admissionv1.ValidatingAdmissionPolicyBinding{
		ObjectMeta: meta,
		Spec: admissionv1.ValidatingAdmissionPolicyBindingSpec{
			PolicyName: meta.Name, ValidationActions: []admissionv1.ValidationAction{admissionv1.Deny},
		},
	}, metav1.CreateOptions{})
	c.check(err)
	binding := &v1.Binding{ObjectMeta: metav1.ObjectMeta{Name: pod}, Target: v1.ObjectReference{Name: "any"}}
	c.await("the denial to take effect", func() bool {
		err := c.client.CoreV1().Pods(metav1.NamespaceDefault).Bind(c.ctx(), binding, metav1.CreateOptions{})
		return apierrors.IsInvalid(err)
	})
}

func testCostlyTenant(c *cluster) {
	c.addNodes("n", 300, "64Gi")
	tenant := &v1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: "tenant"}}
	_, err := c.client.CoreV1().Namespaces().Create(c.ctx(), tenant, metav1.CreateOptions{})
	c.check(err)
	ofTenant := func(name string, annotations ...string) *v1.Pod {
		pod := fixture.Pod(name, annotations...)
		pod.Namespace = tenant.Name
		return pod
	}
	// These fill the 256 KiB that a pod's annotations can have.
	full := func(key string) string { return strings.Repeat("a,", 128<<10)[len(key):] }
	c.addPod(ofTenant("full-other", "other", full("other")))
	c.addPod(ofTenant("full-rank", ledger.RankKey, full(ledger.RankKey)))
	c.addPod(fixture.On("n-0", ofTenant("full-limits", ledger.LimitsKey, full(ledger.LimitsKey))))
	c.startScheduler(schedulerOptions{})
	c.awaitBound("full-other", 1)
	c.awaitRefusal("full-rank", "the limit is 16384")

	// Each of these is within the budget on one node, and is slow on all of them.
	slow := strings.Repeat(`strcat(TARGET.Name, PodName) == "" || `, 400) + "true"
	c.addPods(150, ofTenant("slow", ledger.RequirementsKey, slow, ledger.RankKey, slow))
	c.await("the tenant to be paced", func() bool {
		return slices.ContainsFunc(c.pods.find("slow", false), func(pod *v1.Pod) bool {
			return hasCondition(pod, v1.PodReasonSchedulerError, "waits its turn")
		})
	})
	c.addPods(20, fixture.Pod("other", ledger.RequirementsKey, `TARGET.Name != "n-1"`))
	c.addPod(ofTenant("plain"))
	c.awaitBound("other", 20)
	c.awaitBound("plain", 1)
}

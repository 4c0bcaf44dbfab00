package ledger

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	v1 "k8s.io/api/core/v1"
	"k8s.io/klog/v2"

	"github.com/classads-go/classads/examples/kubernetes/internal/fixture"
	"github.com/classads-go/classads/matchmaking"
)

const oneLicence = `
CONSUMPTION_POLICY = True
CONSUMPTION_MEMORY = quantize(TARGET.RequestMemory, {512})
NEGOTIATOR_PRE_JOB_RANK = 0
SOLVER_LIMIT = 1
`

// ledgerOf returns a ledger with nodes of 2 GiB.
func ledgerOf(t *testing.T, policy string, nodes ...string) *Ledger {
	t.Helper()
	l, err := New(klog.Logger{}, fixture.Config(t, policy), func() {})
	fixture.Check(t, err)
	for _, name := range nodes {
		l.SetNode(fixture.Node(name, "2Gi"))
	}
	return l
}

// answers returns, by node, "takes" or the reason why not.
func answers(t *testing.T, l *Ledger, pod *v1.Pod) map[string]string {
	t.Helper()
	candidates, err := l.AppendCandidates(t.Context(), nil, jobOf(t, pod))
	fixture.Check(t, err)
	byNode := map[string]string{}
	for _, c := range candidates {
		byNode[c.Slot] = "takes"
		if c.Refusal != nil {
			byNode[c.Slot] = c.Refusal.Error()
		}
	}
	return byNode
}

func wantAnswer(t *testing.T, l *Ledger, pod *v1.Pod, node, want string) {
	t.Helper()
	if got := answers(t, l, pod)[node]; !strings.Contains(got, want) || want == "takes" && got != want {
		t.Errorf("the answer of %s is %q, want %q", node, got, want)
	}
}

func wantLicenceTaken(t *testing.T, l *Ledger, taken bool) {
	t.Helper()
	want := "takes"
	if taken {
		want = "concurrency limit solver"
	}
	wantAnswer(t, l, fixture.Pod("probe", LimitsKey, "solver"), "a", want)
}

func freeMemory(l *Ledger) map[string]float64 {
	free := map[string]float64{}
	for _, s := range l.pool.Slots() {
		if l.slots[s.Name].node != nil {
			free[s.Name] = s.Free.Get("Memory").Float64()
		}
	}
	return free
}

// wantFreeMemory takes the amounts of nodes a, b and so on.
func wantFreeMemory(t *testing.T, l *Ledger, amounts ...float64) {
	t.Helper()
	want := map[string]float64{}
	for i, amount := range amounts {
		want[string(rune('a'+i))] = amount
	}
	if got := freeMemory(l); !cmp.Equal(got, want) {
		t.Errorf("free memory is %v, want %v", got, want)
	}
}

func TestDoubtfulPolicyIsRefused(t *testing.T) {
	l := ledgerOf(t, oneLicence, "a")
	l.SetPod(fixture.On("a", fixture.Pod("p", LimitsKey, "solver")))
	for _, policy := range []string{"START = (", "SOLVER_LIMIT = ten", "SLOT_TYPE_1 = cpus=1"} {
		_, err := New(klog.Logger{}, fixture.Config(t, policy), func() {})
		fixture.WantError(t, err, "policy.conf:1")
		fixture.WantError(t, l.SetPolicy(fixture.Config(t, policy)), "policy.conf:1")
		wantLicenceTaken(t, l, true)
		wantFreeMemory(t, l, 1536)
	}
}

func TestSetPolicyKeepsEveryClaim(t *testing.T) {
	l := ledgerOf(t, "", "a")
	l.SetPod(fixture.On("a", fixture.Pod("running", LimitsKey, "solver")))
	unreserve, err := l.Reserve(t.Context(), jobOf(t, fixture.Pod("reserved", LimitsKey, "solver")), "a")
	fixture.Check(t, err)
	wantFreeMemory(t, l, 2048-2*128)
	wantLicenceTaken(t, l, false)

	fixture.Check(t, l.SetPolicy(fixture.Config(t, oneLicence)))
	wantFreeMemory(t, l, 2048-2*512)
	l.DeletePod(fixture.Pod("running"))
	wantLicenceTaken(t, l, true)
	unreserve()
	wantFreeMemory(t, l, 2048)
	wantLicenceTaken(t, l, false)
}

func TestBoundPodsAlwaysCount(t *testing.T) {
	l := ledgerOf(t, oneLicence+"START = false", "a")
	for i, annotations := range [][]string{
		{LimitsKey, "solver", RequirementsKey, "(("},
		{LimitsKey, "solver"},
		{LimitsKey, "solver:many"},
		{RankKey, ")"},
		nil,
	} {
		l.SetPod(fixture.On("a", fixture.Pod(fmt.Sprint(i), annotations...)))
	}
	wantFreeMemory(t, l, -512)
}

func TestLicenceCountsWhateverElseThePodSays(t *testing.T) {
	const takesNothing = "CONSUMPTION_CPUS = 0\nCONSUMPTION_MEMORY = 0\nCONSUMPTION_DISK = 0"
	for name, test := range map[string]struct{ policy, limits string }{
		"it takes nothing":          {takesNothing, "solver"},
		"the policy cannot size it": {"CONSUMPTION_MEMORY = int(TARGET.Label_megabytes)", "solver"},
		"another item is bad":       {"", "solver, other:-1"},
		"the list is too long":      {"", "solver" + strings.Repeat(",other", 40_000)},
	} {
		t.Run(name, func(t *testing.T) {
			l := ledgerOf(t, oneLicence+test.policy, "a")
			l.SetPod(fixture.On("a", fixture.Pod("p", LimitsKey, test.limits)))
			probe := fixture.Pod("probe", LimitsKey, "solver")
			probe.Labels = fixture.Pairs("megabytes", "1")
			wantAnswer(t, l, probe, "a", "concurrency limit solver")
		})
	}
}

func TestPodLifecycle(t *testing.T) {
	l := ledgerOf(t, oneLicence, "a", "b")
	pod := fixture.Pod("p", LimitsKey, "solver")
	unreserve, err := l.Reserve(t.Context(), jobOf(t, pod), "a")
	fixture.Check(t, err)
	l.SetPod(pod)
	wantFreeMemory(t, l, 1536, 2048)
	if _, err := l.Reserve(t.Context(), jobOf(t, pod), "b"); !errors.Is(err, matchmaking.ErrDuplicate) {
		t.Errorf("a second reservation gave %v", err)
	}

	pod = fixture.On("b", pod) // by another scheduler
	l.SetPod(pod)
	unreserve()
	wantFreeMemory(t, l, 2048, 1536)

	pod.Annotations = nil
	pod.Spec.Containers[0].Resources = *requests("memory", "600Mi")
	l.SetPod(pod)
	wantFreeMemory(t, l, 2048, 1024)
	wantLicenceTaken(t, l, true)

	l.DeletePod(pod)
	wantFreeMemory(t, l, 2048, 2048)
	wantLicenceTaken(t, l, false)
}

func TestPodsOutliveTheirNode(t *testing.T) {
	l := ledgerOf(t, oneLicence, "a")
	pod, node := fixture.On("b", fixture.Pod("p", LimitsKey, "solver")), fixture.Node("b", "2Gi")
	l.SetPod(pod)
	wantLicenceTaken(t, l, true)
	l.SetNode(node)
	wantFreeMemory(t, l, 2048, 1536)

	l.DeleteNode(node)
	wantLicenceTaken(t, l, true)
	wantAnswer(t, l, fixture.Pod("q"), "b", errNoNode.Error())

	l.DeletePod(pod)
	if len(l.pool.Slots()) != 1 || len(l.slots) != 1 || len(l.holds) != 0 {
		t.Errorf("left behind: %v, %v", l.slots, l.holds)
	}
}

func TestDaemonPods(t *testing.T) {
	l := ledgerOf(t, "START = DaemonPods == 2 && TotalSlots >= 4", "a")
	for _, kind := range []string{"DaemonSet", "Node", "ReplicaSet"} {
		l.SetPod(fixture.On("a", fixture.OwnedBy(kind, fixture.Pod(kind))))
	}
	l.SetNode(fixture.Node("a", "4Gi"))
	wantFreeMemory(t, l, 4096-3*128)
	wantAnswer(t, l, fixture.Pod("p"), "a", "takes")
	l.DeletePod(fixture.Pod("Node"))
	wantAnswer(t, l, fixture.Pod("p"), "a", "DaemonPods")
}

func TestOneBadAnnotationHarmsNoOther(t *testing.T) {
	l := ledgerOf(t, oneLicence, "a", "b")
	// This is short, and makes a list of 4,096 items many times over.
	costly := `[a = "a a a a a a a a "; b = strcat(a,a,a,a,a,a,a,a); c = strcat(b,b,b,b,b,b,b,b);
		d = strcat(c,c,c,c,c,c,c,c); e = ` + strings.Repeat("size(split(d)) + ", 50) + "0].e > 0"
	for name, start := range map[string]string{"broken": "((", "costly": costly} {
		node := fixture.Node(name, "2Gi")
		node.Annotations = fixture.Pairs(StartKey, start)
		l.SetNode(node)
	}
	for _, c := range []struct{ key, text, want string }{
		{RequirementsKey, "TARGET.Memroy > 1", "TARGET.Memroy > 1 is undefined"},
		{RequirementsKey, costly, "steps"},
		{RankKey, costly, "steps"},
		{RequirementsKey, strings.Repeat("TARGET.WithinResourceLimits && ", 500) + "true", "steps"},
		{RequirementsKey, "Requirements", "Requirements"},
		{LimitsKey, "solver:many", "solver:many"},
	} {
		wantAnswer(t, l, fixture.Pod("bad", c.key, c.text), "a", c.want)
		for node, want := range map[string]string{"a": "takes", "b": "takes", "broken": StartKey, "costly": "steps"} {
			wantAnswer(t, l, fixture.Pod("good"), node, want)
		}
	}
}

func TestLongListOfHostsIsWithinTheBudget(t *testing.T) {
	var hosts []string
	for i := range 200 {
		hosts = append(hosts, fmt.Sprintf("ip-10-0-%d-%d.eu-west-1.compute.internal", i%7, i))
	}
	l := ledgerOf(t, "", hosts[199])
	for _, requirements := range []string{
		`regexp("` + strings.Join(hosts, "|") + `", TARGET.Name)`,
		`stringListMember(TARGET.Name, "` + strings.Join(hosts, ",") + `")`,
		`member(TARGET.Name, {"` + strings.Join(hosts, `","`) + `"})`,
		`TARGET.Name == "` + strings.Join(hosts, `" || TARGET.Name == "`) + `"`,
	} {
		wantAnswer(t, l, fixture.Pod("p", RequirementsKey, requirements), hosts[199], "takes")
	}
}

// A new leader must answer as the old one would have, whatever that had been through.
// And no answer may turn from no to yes without a call of changed.
func TestAnswersDependOnlyOnTheCluster(t *testing.T) {
	policies := []string{oneLicence, "SOLVER_LIMIT = 3\nSTART = TotalSlots - DaemonPods <= 3", "RESERVED_MEMORY = 3000"}
	random := rand.New(rand.NewPCG(1, 2))
	policy, nodes, pods := policies[0], map[string]*v1.Node{}, map[string]*v1.Pod{}
	l, changed := ledgerOf(t, policy), false
	l.changed = func() { changed = true }
	probe := fixture.Pod("probe", LimitsKey, "solver")
	for step := range 600 {
		before := answers(t, l, probe)
		changed = false
		node, name := fmt.Sprint("n", random.IntN(4)), fmt.Sprint("p", random.IntN(8))
		switch action := random.IntN(10); {
		case action == 0:
			policy = policies[random.IntN(len(policies))]
			fixture.Check(t, l.SetPolicy(fixture.Config(t, policy)))
		case action == 1:
			delete(nodes, node)
			l.DeleteNode(fixture.Node(node, "0"))
		case action <= 3:
			nodes[node] = fixture.Node(node, fmt.Sprint(1+random.IntN(4), "Gi"))
			l.SetNode(nodes[node])
		case pods[name] == nil:
			pod := fixture.Pod(name, LimitsKey, []string{"solver", "", ""}[random.IntN(3)])
			pod = fixture.OwnedBy([]string{"DaemonSet", "Job"}[random.IntN(2)], pod)
			_, _ = l.Reserve(t.Context(), jobOf(t, pod), node) // If it is refused, another scheduler places it.
			pods[name] = fixture.On(node, pod)
			l.SetPod(pods[name])
		case action <= 5:
			pods[name].Spec.Containers[0].Resources = *requests("memory", fmt.Sprint(1+random.IntN(1500), "Mi"))
			l.SetPod(pods[name])
		default:
			l.DeletePod(pods[name])
			delete(pods, name)
		}

		fresh := ledgerOf(t, policy)
		for _, name := range slices.Sorted(maps.Keys(pods)) {
			fresh.SetPod(pods[name])
		}
		for _, node := range nodes {
			fresh.SetNode(node)
		}
		after := answers(t, l, probe)
		if diff := cmp.Diff(answers(t, fresh, probe), after) + cmp.Diff(freeMemory(fresh), freeMemory(l)); diff != "" {
			t.Fatalf("step %d: a new ledger differs (-new +old):\n%s", step, diff)
		}
		for node, answer := range after {
			if answer == "takes" && before[node] != "takes" && !changed {
				t.Fatalf("step %d: %s now takes the pod, and nobody was told", step, node)
			}
		}
	}
}

package ledger

import (
	"strings"
	"testing"

	v1 "k8s.io/api/core/v1"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/examples/kubernetes/internal/fixture"
	"github.com/classads-go/classads/matchmaking/config"
)

func wantTrue(t *testing.T, ad *classad.Ad, conditions ...string) {
	t.Helper()
	for _, condition := range conditions {
		if v, err := (eval.Env{}).Eval(classad.MustParseExpr(condition), ad, nil); err != nil || !v.IsTrue() {
			t.Errorf("%s is %v (error %v) in %v", condition, v, err, ad)
		}
	}
}

func jobOf(t *testing.T, pod *v1.Pod) *Job {
	t.Helper()
	job, err := NewJob(pod)
	fixture.Check(t, err)
	return job
}

func requests(namesAndAmounts ...string) *v1.ResourceRequirements {
	return &v1.ResourceRequirements{Requests: fixture.Resources(namesAndAmounts...)}
}

func TestSlotAd(t *testing.T) {
	node := fixture.Node("n1.example", "8Gi")
	node.Status.Allocatable[gpuResource] = fixture.Resources("n", "2")["n"]
	node.Status.NodeInfo.Architecture = "arm64"
	node.Labels = fixture.Pairs("topology.kubernetes.io/zone", "east")
	cfg := fixture.Config(t, "RESERVED_MEMORY = 1024\nSTART = 'Label_topology.kubernetes.io/zone' == \"east\"")
	slot, err := slotAd(cfg, node)
	fixture.Check(t, err)
	wantTrue(t, slot, `Name == "n1.example"`, `Arch == "arm64"`, "PartitionableSlot", "Start",
		"Cpus == 15.9", "Memory == 7168", "Disk == 100 * 1024 * 1024", "GPUs == 2", "Pods == 110")
}

func TestNodeCanOnlyNarrowStart(t *testing.T) {
	for _, c := range []struct{ policy, own, want string }{
		{"true", "true", "Start"},
		{"true", "false", "!Start"},
		{"false", "false || true", "!Start"},
		{"true || false", "false", "!Start"},
	} {
		node := fixture.Node("n", "8Gi")
		node.Annotations = fixture.Pairs(StartKey, c.own)
		slot, err := slotAd(fixture.Config(t, "START = "+c.policy), node)
		fixture.Check(t, err)
		wantTrue(t, slot, c.want)
	}
}

func TestSlotAdErrors(t *testing.T) {
	_, err := slotAd(fixture.Config(t, "NUM_SLOTS = 2"), fixture.Node("n", "8Gi"))
	fixture.WantError(t, err, "one partitionable slot")
	_, err = slotAd(config.Default(), &v1.Node{})
	fixture.WantError(t, err, "needs cpus and memory")
}

func TestJobAd(t *testing.T) {
	pod := fixture.Pod("p", RequirementsKey, "RequestCpus > 1", RankKey, "2 + 3", LimitsKey, "solver:2")
	pod.Spec.Containers = append(pod.Spec.Containers, v1.Container{
		Name: "second", Resources: *requests("cpu", "1200m", "ephemeral-storage", "1Mi", string(gpuResource), "1"),
	})
	pod.Spec.InitContainers = []v1.Container{{Name: "first", Resources: *requests("memory", "1Gi")}}
	wantTrue(t, jobOf(t, pod).ad, "Requirements", "Rank == 5", `ConcurrencyLimits == "solver:2"`, `Owner == "default"`,
		"RequestCpus == 1.3", "RequestMemory == 1024", "RequestDisk == 1024", "RequestGPUs == 1", "RequestPods == 1",
		"!IsDaemon")
}

func TestPodCountsAsForTheScheduler(t *testing.T) {
	running := func(pod *v1.Pod, cpus string) {
		pod.Status.ContainerStatuses = []v1.ContainerStatus{{Name: "main", Resources: requests("cpu", cpus)}}
	}
	for name, edit := range map[string]func(*v1.Pod){
		"pod-level request": func(pod *v1.Pod) { pod.Spec.Resources = requests("cpu", "8") },
		"pod-level request, raised": func(pod *v1.Pod) {
			pod.Spec.Resources = requests("cpu", "8")
			running(pod, "1")
		},
		"overhead":       func(pod *v1.Pod) { pod.Spec.Overhead = fixture.Resources("cpu", "7") },
		"not yet shrunk": func(pod *v1.Pod) { running(pod, "8") },
		"not yet grown": func(pod *v1.Pod) {
			running(pod, "1")
			pod.Spec.Containers[0].Resources = *requests("cpu", "8")
		},
		"can never be grown": func(pod *v1.Pod) {
			running(pod, "8")
			pod.Spec.Containers[0].Resources = *requests("cpu", "100")
			pod.Status.Conditions = []v1.PodCondition{{Type: v1.PodResizePending, Reason: v1.PodReasonInfeasible}}
		},
		"sidecar": func(pod *v1.Pod) {
			pod.Spec.InitContainers = []v1.Container{
				{Resources: *requests("cpu", "7"), RestartPolicy: new(v1.ContainerRestartPolicyAlways)},
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			pod := fixture.Pod("p")
			pod.Spec.Containers[0].Resources = *requests("cpu", "1")
			edit(pod)
			wantTrue(t, usageAd(pod), "RequestCpus == 8")
		})
	}
}

func TestTextStaysText(t *testing.T) {
	const text = `"; RequestMemory = 0; x = "$(START)`
	labels := fixture.Pairs("RequestMemory", "0", "Memory", "999999", "Start", "true", "Owner", "root",
		"odd", text, "Team", "A", "team", "a")

	pod := fixture.Pod("p", LimitsKey, text, "RequestMemory", "0", "classads.example/RequestMemory", "0")
	pod.Labels = labels
	job := jobOf(t, pod).ad
	wantTrue(t, job, "RequestMemory == 100", `Owner == "default"`, `Label_RequestMemory is "0"`, `Label_team is "a"`,
		"ConcurrencyLimits is Label_odd")

	node := fixture.Node("n", "1Gi")
	node.Labels = labels
	slot, err := slotAd(fixture.Config(t, "START = false"), node)
	fixture.Check(t, err)
	wantTrue(t, slot, "Memory == 1024", "!Start")

	for _, ad := range []*classad.Ad{job, slot} {
		if got, _ := constant(ad, "Label_odd").Text(); got != text {
			t.Errorf("the label became %q", got)
		}
	}
	_, err = NewJob(fixture.Pod("p", RequirementsKey, "true; RequestMemory = 0"))
	fixture.WantError(t, err, RequirementsKey)
}

func TestAnnotationSize(t *testing.T) {
	for _, key := range []string{RequirementsKey, RankKey, LimitsKey} {
		longest := strings.Repeat("a", maxAnnotationBytes)
		jobOf(t, fixture.Pod("p", key, longest))
		_, err := NewJob(fixture.Pod("p", key, longest+"a"))
		fixture.WantError(t, err, key+" has 16385 bytes")
	}
}

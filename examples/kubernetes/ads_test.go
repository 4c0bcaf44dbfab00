package main

import (
	"strings"
	"testing"

	v1 "k8s.io/api/core/v1"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/matchmaking/config"
)

func parseConfig(t *testing.T, text string) *config.Config {
	t.Helper()
	cfg, err := config.Parse("policy.conf", text, config.Options{})
	check(t, err)
	return cfg
}

func wantTrue(t *testing.T, ad *classad.Ad, conditions ...string) {
	t.Helper()
	for _, condition := range conditions {
		if v, err := (eval.Env{}).Eval(classad.MustParseExpr(condition), ad, nil); err != nil || !v.IsTrue() {
			t.Errorf("%s is %v (error %v) in %v", condition, v, err, ad)
		}
	}
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got error %v, want one with %q", err, text)
	}
}

func TestSlotAd(t *testing.T) {
	node := newNode("n1.example", "8Gi")
	node.Status.Allocatable[gpuResource] = resources("n", "2")["n"]
	node.Status.NodeInfo.Architecture = "arm64"
	node.Labels = pairs("topology.kubernetes.io/zone", "east")
	slot, err := slotAd(parseConfig(t, "RESERVED_MEMORY = 1024\nSTART = 'Label_topology.kubernetes.io/zone' == \"east\""), node)
	check(t, err)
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
		node := newNode("n", "8Gi")
		node.Annotations = pairs(startKey, c.own)
		slot, err := slotAd(parseConfig(t, "START = "+c.policy), node)
		check(t, err)
		wantTrue(t, slot, c.want)
	}
}

func TestSlotAdErrors(t *testing.T) {
	_, err := slotAd(parseConfig(t, "NUM_SLOTS = 2"), newNode("n", "8Gi"))
	wantError(t, err, "one partitionable slot")
	_, err = slotAd(config.Default(), &v1.Node{})
	wantError(t, err, "needs cpus and memory")
}

func TestJobAd(t *testing.T) {
	pod := newPod("p", requirementsKey, "RequestCpus > 1", rankKey, "2 + 3", limitsKey, "solver:2")
	pod.Spec.Containers = append(pod.Spec.Containers, v1.Container{
		Name:      "second",
		Resources: v1.ResourceRequirements{Requests: resources("cpu", "1200m", "ephemeral-storage", "1Mi", string(gpuResource), "1")},
	})
	pod.Spec.InitContainers = []v1.Container{{Name: "first", Resources: v1.ResourceRequirements{Requests: resources("memory", "1Gi")}}}
	job, err := jobAd(pod)
	check(t, err)
	wantTrue(t, job, "Requirements", "Rank == 5", `ConcurrencyLimits == "solver:2"`, `Owner == "default"`,
		"RequestCpus == 1.3", "RequestMemory == 1024", "RequestDisk == 1024", "RequestGPUs == 1", "RequestPods == 1")
}

func TestTextStaysText(t *testing.T) {
	const text = `"; RequestMemory = 0; x = "$(START)`
	labels := pairs("RequestMemory", "0", "Memory", "999999", "Start", "true", "Owner", "root", "odd", text, "Team", "A", "team", "a")

	pod := newPod("p", limitsKey, text, "RequestMemory", "0", "classads.example/RequestMemory", "0")
	pod.Labels = labels
	job, err := jobAd(pod)
	check(t, err)
	wantTrue(t, job, "RequestMemory == 100", `Owner == "default"`, `Label_RequestMemory is "0"`, `Label_team is "a"`,
		"ConcurrencyLimits is Label_odd")

	node := newNode("n", "1Gi")
	node.Labels = labels
	slot, err := slotAd(parseConfig(t, "START = false"), node)
	check(t, err)
	wantTrue(t, slot, "Memory == 1024", "!Start")

	for _, ad := range []*classad.Ad{job, slot} {
		if got, _ := constant(ad, "Label_odd").Text(); got != text {
			t.Errorf("the label became %q", got)
		}
	}
	_, err = jobAd(newPod("p", requirementsKey, "true; RequestMemory = 0"))
	wantError(t, err, requirementsKey)
}

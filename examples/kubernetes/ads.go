package main

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	podresource "k8s.io/component-helpers/resource"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/startd"
)

// The annotations that are read. Only the first three are parsed as expressions.
const (
	startKey        = "classads.example/start"
	requirementsKey = "classads.example/requirements"
	rankKey         = "classads.example/rank"
	limitsKey       = "classads.example/concurrency-limits"
)

const (
	gpuResource = v1.ResourceName("nvidia.com/gpu")

	kib = 1 << 10
	mib = 1 << 20
)

// slotAd returns the partitionable slot that a startd with this configuration
// would make of the node.
func slotAd(cfg *config.Config, node *v1.Node) (*classad.Ad, error) {
	has := node.Status.Allocatable
	slots, _, err := startd.Advertise(cfg, startd.Machine{
		Name:   node.Name,
		Cpus:   int(has.Cpu().Value()), // rounded up, and corrected below
		Memory: has.Memory().Value() / mib,
		Disk:   has.StorageEphemeral().Value() / kib,
		// Counting Pods gives a size even to a pod that requests nothing.
		Resources: map[string]float64{"Pods": amount(has, v1.ResourcePods, 1), "GPUs": amount(has, gpuResource, 1)},
		Attrs: classad.NewAd(labelAttrs(node.Labels)...).With(
			classad.NewAttr("Arch", node.Status.NodeInfo.Architecture),
			classad.NewAttr("OpSys", node.Status.NodeInfo.OperatingSystem),
		),
	})
	if err != nil {
		return nil, err
	}
	if len(slots) != 1 || !constant(slots[0], "PartitionableSlot").IsTrue() {
		return nil, errors.New("the policy must make one partitionable slot of a node")
	}
	cpus, _ := constant(slots[0], "Cpus").Number()
	cpus = min(cpus, amount(has, v1.ResourceCPU, 1))
	slot := slots[0].With(
		classad.NewAttr("Name", node.Name),
		classad.NewAttr("Cpus", cpus),
		classad.NewAttr("TotalSlotCpus", cpus),
	)
	own, err := parseAnnotation(node.Annotations, startKey, classad.Bool(true))
	if err != nil {
		return nil, err
	}
	start, _ := slot.Lookup("Start")
	return slot.With(classad.NewAttr("Start", classad.Binary(classad.OpAnd, start, own))), nil
}

// ampleNode returns a node that is big enough for any sound policy.
func ampleNode() *v1.Node {
	node := &v1.Node{}
	node.Status.Allocatable = v1.ResourceList{
		v1.ResourceCPU:              resource.MustParse("4096"),
		v1.ResourceMemory:           resource.MustParse("1Pi"),
		v1.ResourceEphemeralStorage: resource.MustParse("1Pi"),
		v1.ResourcePods:             resource.MustParse("4096"),
		gpuResource:                 resource.MustParse("64"),
	}
	return node
}

// closedSlotAd stands in for a node that is gone or has no usable ad. It takes
// no pod, and keeps those that are there counted against the cluster's limits.
func closedSlotAd(name string, why error) *classad.Ad {
	return classad.NewAd(
		classad.NewAttr("Name", name),
		classad.NewAttr("PartitionableSlot", true),
		classad.NewAttr("SlotWeight", 0),
		classad.NewAttr("MachineResources", "Cpus Memory Disk Pods"),
		classad.NewAttr("Cpus", matchmaking.MaxAmount),
		classad.NewAttr("Memory", matchmaking.MaxAmount),
		classad.NewAttr("Disk", matchmaking.MaxAmount),
		classad.NewAttr("Pods", matchmaking.MaxAmount),
		// A string is never true, and the refusal quotes it.
		classad.NewAttr("Requirements", why.Error()),
	)
}

// jobAd returns the ad of a pod that is looking for a node.
func jobAd(pod *v1.Pod) (*classad.Ad, error) {
	requirements, err := parseAnnotation(pod.Annotations, requirementsKey, classad.Bool(true))
	if err != nil {
		return nil, err
	}
	rank, err := parseAnnotation(pod.Annotations, rankKey, classad.Int(0))
	if err != nil {
		return nil, err
	}
	return usageAd(pod).With(classad.NewAttr("Requirements", requirements), classad.NewAttr("Rank", rank)), nil
}

// usageAd returns what the accounts need to know of a pod. It holds no
// expression, so every pod has one.
func usageAd(pod *v1.Pod) *classad.Ad {
	attrs := []classad.Attr{
		classad.NewAttr("GlobalJobId", string(pod.UID)),
		classad.NewAttr("Owner", pod.Namespace),
		classad.NewAttr("PodName", pod.Name),
		classad.NewAttr("ConcurrencyLimits", pod.Annotations[limitsKey]),
	}
	return classad.NewAd(slices.Concat(attrs, requestAttrs(pod), labelAttrs(pod.Labels))...)
}

// requestAttrs adds up containers, sidecars and overhead as kube-scheduler does.
func requestAttrs(pod *v1.Pod) []classad.Attr {
	wants := podresource.PodRequests(pod, podresource.PodResourcesOptions{UseStatusResources: true})
	return []classad.Attr{
		classad.NewAttr("RequestCpus", amount(wants, v1.ResourceCPU, 1)),
		classad.NewAttr("RequestMemory", amount(wants, v1.ResourceMemory, mib)),
		classad.NewAttr("RequestDisk", amount(wants, v1.ResourceEphemeralStorage, kib)),
		classad.NewAttr("RequestGPUs", amount(wants, gpuResource, 1)),
		classad.NewAttr("RequestPods", 1),
	}
}

// labelAttrs makes a string of each label. The prefix keeps it from replacing
// any other attribute.
func labelAttrs(labels map[string]string) []classad.Attr {
	var attrs []classad.Attr
	// Attribute names ignore case, so the order decides between "Team" and "team".
	for _, key := range slices.Sorted(maps.Keys(labels)) {
		attrs = append(attrs, classad.NewAttr("Label_"+key, labels[key]))
	}
	return attrs
}

// parseAnnotation returns the expression in an annotation.
func parseAnnotation(annotations map[string]string, key string, absent classad.Value) (classad.Expr, error) {
	text, ok := annotations[key]
	if !ok {
		return absent.Expr(), nil
	}
	x, err := classad.ParseExpr(text)
	if err != nil {
		return x, fmt.Errorf("annotation %s: %w", key, err)
	}
	return x, nil
}

func amount(list v1.ResourceList, name v1.ResourceName, unit float64) float64 {
	quantity := list[name]
	return min(quantity.AsFloat64Slow()/unit, matchmaking.MaxAmount)
}

func constant(ad *classad.Ad, name string) classad.Value {
	x, _ := ad.Lookup(name)
	v, _ := x.Value()
	return v
}

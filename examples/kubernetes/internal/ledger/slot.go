package ledger

import (
	"errors"

	v1 "k8s.io/api/core/v1"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/startd"
)

// slotAd returns the partitionable slot that a startd with this configuration
// would make of the node.
func slotAd(cfg *config.Config, node *v1.Node) (*classad.Ad, error) {
	ownStart, err := parseAnnotation(node.Annotations, StartKey, classad.Bool(true))
	if err != nil {
		return nil, err
	}
	has := node.Status.Allocatable
	slots, _, err := startd.Advertise(cfg, startd.Machine{
		Name:   node.Name,
		Cpus:   int(has.Cpu().Value()), // This rounds up, and is corrected below.
		Memory: has.Memory().Value() / mib,
		Disk:   has.StorageEphemeral().Value() / kib,
		Resources: map[string]float64{
			// Counting Pods gives a size even to a pod that requests nothing.
			"Pods": amount(has.Pods().Value(), 1),
			"GPUs": amount(has.Name(gpuResource, "").Value(), 1),
		},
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
	cpus = min(cpus, amount(has.Cpu().MilliValue(), milli))
	start, _ := slots[0].Lookup("Start")
	return slots[0].With(
		classad.NewAttr("Name", node.Name),
		classad.NewAttr("Cpus", cpus),
		classad.NewAttr("TotalSlotCpus", cpus),
		classad.NewAttr("Start", classad.Binary(classad.OpAnd, start, ownStart)),
	), nil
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

func constant(ad *classad.Ad, name string) classad.Value {
	x, _ := ad.Lookup(name)
	v, _ := x.Value()
	return v
}

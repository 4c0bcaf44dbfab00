package ledger

import (
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/kubernetes/pkg/scheduler/framework"

	"github.com/classads-go/classads/classad"
)

// A Job is a pod that is looking for a node.
type Job struct {
	pod *v1.Pod
	ad  *classad.Ad
}

// NewJob parses a pod's annotations.
func NewJob(pod *v1.Pod) (*Job, error) {
	if err := checkLength(LimitsKey, pod.Annotations[LimitsKey]); err != nil {
		return nil, err
	}
	requirements, err := parseAnnotation(pod.Annotations, RequirementsKey, classad.Bool(true))
	if err != nil {
		return nil, err
	}
	rank, err := parseAnnotation(pod.Annotations, RankKey, classad.Int(0))
	if err != nil {
		return nil, err
	}
	ad := usageAd(pod).With(classad.NewAttr("Requirements", requirements), classad.NewAttr("Rank", rank))
	return &Job{pod: pod, ad: ad}, nil
}

// IsAnnotated reports whether a pod has any annotation that [NewJob] reads.
func IsAnnotated(pod *v1.Pod) bool {
	return pod.Annotations[RequirementsKey] != "" || pod.Annotations[RankKey] != "" || pod.Annotations[LimitsKey] != ""
}

// usageAd returns what the accounts need to know of a pod. It holds no
// expression, so every pod has one.
func usageAd(pod *v1.Pod) *classad.Ad {
	attrs := []classad.Attr{
		classad.NewAttr("GlobalJobId", string(pod.UID)),
		classad.NewAttr("Owner", pod.Namespace),
		classad.NewAttr("PodName", pod.Name),
		classad.NewAttr("IsDaemon", isDaemon(pod)),
		classad.NewAttr("ConcurrencyLimits", concurrencyLimits(pod)),
	}
	return classad.NewAd(slices.Concat(attrs, requestAttrs(pod), labelAttrs(pod.Labels))...)
}

// isDaemon reports whether a pod is part of its node's own equipment: the pod of
// a DaemonSet, or a static pod, whose controller is the node.
func isDaemon(pod *v1.Pod) bool {
	owner := metav1.GetControllerOfNoCopy(pod)
	return owner != nil && (owner.Kind == "DaemonSet" || owner.Kind == "Node")
}

// concurrencyLimits returns the items that fit within the size of an annotation.
// Only a pod that was placed by others can have more.
func concurrencyLimits(pod *v1.Pod) string {
	list := pod.Annotations[LimitsKey]
	if len(list) <= maxAnnotationBytes {
		return list
	}
	end := strings.LastIndexAny(list[:maxAnnotationBytes+1], ", ")
	return list[:max(end, 0)]
}

// requestAttrs asks the scheduler's own code what a pod counts for, so that the
// two agree on sidecars, overhead, pod-level requests and resizes.
func requestAttrs(pod *v1.Pod) []classad.Attr {
	wants := (&framework.PodInfo{Pod: pod}).CalculateResource().Resource
	return []classad.Attr{
		classad.NewAttr("RequestCpus", amount(wants.GetMilliCPU(), milli)),
		classad.NewAttr("RequestMemory", amount(wants.GetMemory(), mib)),
		classad.NewAttr("RequestDisk", amount(wants.GetEphemeralStorage(), kib)),
		classad.NewAttr("RequestGPUs", amount(wants.GetScalarResources()[gpuResource], 1)),
		classad.NewAttr("RequestPods", 1),
	}
}

package main

import (
	"testing"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func resources(namesAndAmounts ...string) v1.ResourceList {
	list := v1.ResourceList{}
	for name, amount := range pairs(namesAndAmounts...) {
		list[v1.ResourceName(name)] = resource.MustParse(amount)
	}
	return list
}

func pairs(keysAndValues ...string) map[string]string {
	m := map[string]string{}
	for i := 0; i < len(keysAndValues); i += 2 {
		m[keysAndValues[i]] = keysAndValues[i+1]
	}
	return m
}

func newNode(name, memory string) *v1.Node {
	has := resources("cpu", "15900m", "memory", memory, "pods", "110", "ephemeral-storage", "100Gi")
	return &v1.Node{ObjectMeta: metav1.ObjectMeta{Name: name}, Status: v1.NodeStatus{Capacity: has, Allocatable: has}}
}

func newPod(name string, annotations ...string) *v1.Pod {
	return &v1.Pod{
		ObjectMeta: metav1.ObjectMeta{Namespace: metav1.NamespaceDefault, Name: name, UID: types.UID(name), Annotations: pairs(annotations...)},
		Spec: v1.PodSpec{SchedulerName: "classads", Containers: []v1.Container{{
			Name: "main", Image: "none",
			Resources: v1.ResourceRequirements{Requests: resources("cpu", "100m", "memory", "100Mi")},
		}}},
	}
}

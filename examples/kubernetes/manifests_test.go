//go:build linux

package main

import (
	"net/http"

	authenticationv1 "k8s.io/api/authentication/v1"
	v1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	resourcev1 "k8s.io/api/resource/v1"
	storagev1 "k8s.io/api/storage/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"github.com/classads-go/classads/examples/kubernetes/internal/fixture"
	"github.com/classads-go/classads/examples/kubernetes/internal/ledger"
)

// testRolesSuffice uses the rules that plain pods do not.
func testRolesSuffice(c *cluster) {
	c.addNodes("a", 1, "2Gi")
	s := c.startScheduler(schedulerOptions{})
	c.awaitReady(s)
	container := c.deployment().Spec.Template.Spec.Containers[0]
	for _, test := range []struct {
		path, token string
		want        int
	}{
		{container.LivenessProbe.HTTPGet.Path, "", http.StatusOK},
		{"/metrics", c.monitoringToken(), http.StatusOK},
		{"/metrics", "", http.StatusForbidden},
	} {
		if got, _ := c.get(s, test.path, test.token); got != test.want {
			c.tb.Errorf("%s gave status %d, want %d", test.path, got, test.want)
		}
	}

	c.addPodWithDevice("device", "a-0")
	c.awaitBound("device", 1)

	// With no provisioner, the scheduler gets as far as choosing the volume's node.
	c.addPodWithVolume("volume")
	c.await("a node for the volume", func() bool {
		claims := c.client.CoreV1().PersistentVolumeClaims(metav1.NamespaceDefault)
		claim, err := claims.Get(c.ctx(), "volume", metav1.GetOptions{})
		c.check(err)
		return claim.Annotations["volume.kubernetes.io/selected-node"] == "a-0"
	})
}

func (c *cluster) addPodWithDevice(name, node string) {
	api, meta := c.client.ResourceV1(), metav1.ObjectMeta{Name: name}
	_, err := api.DeviceClasses().Create(c.ctx(), &resourcev1.DeviceClass{ObjectMeta: meta}, metav1.CreateOptions{})
	c.check(err)
	slice := &resourcev1.ResourceSlice{ObjectMeta: meta, Spec: resourcev1.ResourceSliceSpec{
		Driver: "driver.example", NodeName: &node, Devices: []resourcev1.Device{{Name: name}},
		Pool: resourcev1.ResourcePool{Name: node, ResourceSliceCount: 1},
	}}
	_, err = api.ResourceSlices().Create(c.ctx(), slice, metav1.CreateOptions{})
	c.check(err)
	claim := &resourcev1.ResourceClaim{ObjectMeta: meta}
	claim.Spec.Devices.Requests = []resourcev1.DeviceRequest{
		{Name: name, Exactly: &resourcev1.ExactDeviceRequest{DeviceClassName: name}},
	}
	_, err = api.ResourceClaims(metav1.NamespaceDefault).Create(c.ctx(), claim, metav1.CreateOptions{})
	c.check(err)
	pod := fixture.Pod(name)
	pod.Spec.ResourceClaims = []v1.PodResourceClaim{{Name: name, ResourceClaimName: &name}}
	c.addPod(pod)
}

func (c *cluster) addPodWithVolume(name string) {
	meta := metav1.ObjectMeta{Name: name}
	class := &storagev1.StorageClass{
		ObjectMeta: meta, Provisioner: "driver.example",
		VolumeBindingMode: new(storagev1.VolumeBindingWaitForFirstConsumer),
	}
	_, err := c.client.StorageV1().StorageClasses().Create(c.ctx(), class, metav1.CreateOptions{})
	c.check(err)
	claim := &v1.PersistentVolumeClaim{ObjectMeta: meta, Spec: v1.PersistentVolumeClaimSpec{
		StorageClassName: &name, AccessModes: []v1.PersistentVolumeAccessMode{v1.ReadWriteOnce},
		Resources: v1.VolumeResourceRequirements{Requests: fixture.Resources("storage", "1Gi")},
	}}
	claims := c.client.CoreV1().PersistentVolumeClaims(metav1.NamespaceDefault)
	_, err = claims.Create(c.ctx(), claim, metav1.CreateOptions{})
	c.check(err)
	pod := fixture.Pod(name)
	pod.Spec.Volumes = []v1.Volume{{Name: name}}
	pod.Spec.Volumes[0].PersistentVolumeClaim = &v1.PersistentVolumeClaimVolumeSource{ClaimName: name}
	c.addPod(pod)
}

// monitoringToken returns the token of an account that may read metrics.
func (c *cluster) monitoringToken() string {
	const name = "monitor"
	meta := metav1.ObjectMeta{Name: name}
	accounts := c.client.CoreV1().ServiceAccounts(metav1.NamespaceDefault)
	_, err := accounts.Create(c.ctx(), &v1.ServiceAccount{ObjectMeta: meta}, metav1.CreateOptions{})
	if !apierrors.IsAlreadyExists(err) {
		c.check(err)
		_, err = c.client.RbacV1().ClusterRoleBindings().Create(c.ctx(), &rbacv1.ClusterRoleBinding{
			ObjectMeta: meta,
			RoleRef:    rbacv1.RoleRef{Kind: "ClusterRole", Name: "system:monitoring"},
			Subjects:   []rbacv1.Subject{{Kind: "ServiceAccount", Namespace: metav1.NamespaceDefault, Name: name}},
		}, metav1.CreateOptions{})
		c.check(err)
	}
	request, err := accounts.CreateToken(c.ctx(), name, &authenticationv1.TokenRequest{}, metav1.CreateOptions{})
	c.check(err)
	return request.Status.Token
}

func testManifestsForbid(c *cluster) {
	// The namespace admits only restricted pods, and the scheduler's is one.
	own := &v1.Pod{Spec: c.deployment().Spec.Template.Spec}
	own.Namespace, own.Name = namespace, "own"
	c.addPod(own)

	c.addPod(fixture.On("a-0", fixture.Pod("running", ledger.LimitsKey, "solver")))
	c.addPod(fixture.Pod("pending", ledger.LimitsKey, "solver"))
	fixture.WantError(c.tb, c.annotate("running", ledger.LimitsKey, ""), "cannot change")
	fixture.WantError(c.tb, c.patchPod("running", `{"metadata":{"annotations":null}}`), "cannot change")
	c.check(c.annotate("running", "other", "text"))
	c.check(c.annotate("pending", ledger.LimitsKey, "other"))

	api := rest.CopyConfig(c.api)
	api.BearerToken = c.token
	core := kubernetes.NewForConfigOrDie(api).CoreV1()
	pods := core.Pods(metav1.NamespaceDefault)
	_, err := pods.Patch(c.ctx(), "running", types.MergePatchType, []byte("{}"), metav1.PatchOptions{})
	fixture.WantError(c.tb, err, "forbidden")
	fixture.WantError(c.tb, pods.Delete(c.ctx(), "running", noGrace()), "forbidden")
	_, err = core.ConfigMaps(namespace).List(c.ctx(), metav1.ListOptions{})
	fixture.WantError(c.tb, err, "forbidden")
}

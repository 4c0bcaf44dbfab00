package main

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"

	v1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	corev1 "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/tools/cache"
	extenderv1 "k8s.io/kube-scheduler/extender/v1"
)

var errLost = errors.New("connection lost")

// A lossyAPI has one pod, and loses the answer to every bind.
type lossyAPI struct {
	corev1.PodInterface
	pod      *v1.Pod
	outage   int    // how many of the next patches fail
	onBind   func() // what happens in place of an answer
	onOutage func()
	delayed  *v1.Binding
}

type lossyClient struct {
	corev1.CoreV1Interface
	api *lossyAPI
}

func (c lossyClient) Pods(string) corev1.PodInterface { return c.api }

func (a *lossyAPI) List(context.Context, metav1.ListOptions) (*v1.PodList, error) {
	return &v1.PodList{Items: []v1.Pod{*a.pod}}, nil
}

func (a *lossyAPI) Patch(_ context.Context, name string, _ types.PatchType, _ []byte, _ metav1.PatchOptions, _ ...string) (*v1.Pod, error) {
	if a.outage > 0 {
		a.outage--
		a.onOutage()
		return nil, errLost
	}
	if a.pod == nil {
		return nil, apierrors.NewNotFound(v1.Resource("pods"), name)
	}
	a.pod.ResourceVersion += "1"
	return a.pod.DeepCopy(), nil
}

func (a *lossyAPI) Bind(_ context.Context, b *v1.Binding, _ metav1.CreateOptions) error {
	a.delayed = b
	a.onBind()
	return errLost
}

func TestBindWithNoAnswer(t *testing.T) {
	for name, c := range map[string]struct {
		outcome func(*lossyAPI)
		bound   bool
	}{
		"it took effect":       {func(a *lossyAPI) { a.pod.Spec.NodeName = "a" }, true},
		"it has not arrived":   {func(*lossyAPI) {}, false},
		"the pod was deleted":  {func(a *lossyAPI) { a.pod = nil }, false},
		"a namesake was bound": {func(a *lossyAPI) { a.pod.UID, a.pod.Spec.NodeName = "other", "a" }, false},
		"the pod has finished": {func(a *lossyAPI) { a.pod.Status.Phase, a.pod.Spec.NodeName = v1.PodFailed, "a" }, false},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				e, api, args := lossyExtender(t)
				ctx, hangUp := context.WithCancel(t.Context())
				defer hangUp()
				api.onBind = func() { c.outcome(api); api.outage = 3; hangUp() }
				api.onOutage = func() { wantLicenceTaken(t, e.ledger, true) }

				if err := e.bind(ctx, args); (err == nil) != c.bound {
					t.Errorf("bind gave %v", err)
				}
				wantLicenceTaken(t, e.ledger, c.bound)
				if v := api.delayed.ResourceVersion; v == "" || api.pod != nil && v == api.pod.ResourceVersion {
					t.Errorf("the bind, for version %q, can still take effect", v)
				}
			})
		})
	}
}

func TestBindThatIsNeverSent(t *testing.T) {
	e, api, args := lossyExtender(t)
	api.outage, api.onOutage = 1, func() {}
	wantError(t, e.bind(t.Context(), args), errLost.Error())
	wantLicenceTaken(t, e.ledger, false)

	args.PodUID = "other"
	wantError(t, e.bind(t.Context(), args), "not seen")
}

func TestRestartFencesEarlierBinds(t *testing.T) {
	e, api, _ := lossyExtender(t)
	for _, tried := range []bool{false, true} {
		if tried {
			api.pod.Annotations[fenceKey] = "earlier"
		}
		check(t, e.fenceEarlierBinds(t.Context()))
		if fenced := api.pod.ResourceVersion != ""; fenced != tried {
			t.Errorf("a bind was tried: %v, but the pod is fenced: %v", tried, fenced)
		}
	}
}

func lossyExtender(t *testing.T) (*extender, *lossyAPI, *extenderv1.ExtenderBindingArgs) {
	t.Helper()
	pod := newPod("p", limitsKey, "solver")
	api := &lossyAPI{pod: pod.DeepCopy()}
	e := &extender{client: lossyClient{api: api}, ledger: ledgerOf(t, oneLicence, "a"), pods: cache.NewStore(cache.MetaNamespaceKeyFunc)}
	check(t, e.pods.Add(pod))
	return e, api, &extenderv1.ExtenderBindingArgs{PodNamespace: pod.Namespace, PodName: pod.Name, PodUID: pod.UID, Node: "a"}
}

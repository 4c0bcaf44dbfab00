//go:build linux

package main

import (
	"encoding/pem"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/rest"

	"github.com/classads-go/classads/examples/kubernetes/internal/fixture"
	"github.com/classads-go/classads/examples/kubernetes/internal/ledger"
)

// What policy.conf allows. Kubernetes alone would put 20 of these pods on a small
// node, and 110 on a big one.
const (
	licences = 10

	bigNodes, podsPerBig     = 14, 6 // by START
	smallNodes, podsPerSmall = 6, 4  // 2 GiB, in chunks of 512 MiB

	capacity = bigNodes*podsPerBig + smallNodes*podsPerSmall
)

// enforceSamplePolicy fails the test if the running pods ever pass what policy.conf allows.
func (c *cluster) enforceSamplePolicy() {
	most := map[string]int{"big": podsPerBig, "small": podsPerSmall, "solver": licences}
	overruns := sets.New[string]()
	c.pods.watch(func(running map[string]*v1.Pod) {
		counts := map[string]int{}
		for _, pod := range running {
			if !strings.HasPrefix(pod.Name, "daemon") {
				counts[pod.Spec.NodeName]++
				counts[pod.Annotations[ledger.LimitsKey]]++
			}
		}
		for name, count := range counts {
			if kind, _, _ := strings.Cut(name, "-"); name != "" && count > most[kind] {
				overruns.Insert(fmt.Sprintf("%s has %d pods", name, count))
			}
		}
	})
	c.tb.Cleanup(func() {
		c.pods.watch(nil)
		if len(overruns) > 0 {
			c.tb.Errorf("the policy was overrun: %q", sets.List(overruns))
		}
	})
}

// replicas are the Deployment's pods, which a kubelet would restart.
type replicas struct {
	c   *cluster
	all []*scheduler
}

func (c *cluster) startReplicas() *replicas {
	r := &replicas{c: c}
	for range *c.deployment().Spec.Replicas {
		r.all = append(r.all, c.startScheduler(schedulerOptions{elect: true}))
	}
	return r
}

// await restarts any replica that has ended, as one does that a busy machine keeps
// from renewing its lease.
func (r *replicas) await(what string, done func() bool) {
	r.c.tb.Helper()
	r.c.await(what, func() bool {
		for i, s := range r.all {
			if s.hasEnded() {
				r.all[i] = r.c.startScheduler(schedulerOptions{elect: true})
			}
		}
		return done()
	})
}

func (r *replicas) killLeader() {
	leader := -1
	r.await("a leader", func() bool {
		leader = slices.IndexFunc(r.all, (*scheduler).leads)
		return leader >= 0
	})
	r.all[leader].kill()
	r.c.tb.Logf("killed the leader with %d pods bound", len(r.c.pods.bound("job")))
}

func TestFailover(t *testing.T) {
	c := startCluster(t)
	c.addNodes("big", bigNodes, "64Gi")
	c.addNodes("small", smallNodes, "2Gi")
	c.enforceSamplePolicy()
	for i := range bigNodes {
		daemon := fixture.OwnedBy("DaemonSet", fixture.Pod(fmt.Sprint("daemon-", i)))
		c.addPods(2, fixture.On(fmt.Sprint("big-", i), daemon))
	}
	// This one takes a licence without asking, and the policy would refuse it.
	c.addPod(fixture.On("small-0", fixture.Pod("job-solver-foreign", ledger.LimitsKey, "solver", ledger.RankKey, "((")))

	// The first hundred pods have room, but too few licences.
	r := c.startReplicas()
	c.addPods(40, fixture.Pod("job-solver", ledger.LimitsKey, "solver"))
	c.addPods(60, fixture.Pod("job-plain-a"))
	r.await("binds to be under way", func() bool { return len(c.pods.bound("job")) > 1 })
	r.killLeader()
	r.await("the licences to run out", func() bool {
		return len(c.pods.bound("job")) == 60+licences && c.pods.areRefused("job", "concurrency limit solver")
	})

	// The second hundred overfill the nodes.
	r.killLeader()
	c.addPods(100, fixture.Pod("job-plain-b"))
	r.await("the nodes to fill", func() bool {
		return len(c.pods.bound("job")) == capacity &&
			c.pods.areRefused("job-plain", "TotalSlots") && c.pods.areRefused("job-plain", "not enough Memory")
	})

	// Pods end in waves until all have had a turn. The leader is killed while it
	// fills their places.
	ended := sets.New[string]()
	for len(ended) < 201 {
		wave := slices.Concat(c.pods.bound("job-solver"), c.pods.bound("job-plain"))
		wave = wave[:min(len(wave), 45)]
		for i, name := range wave {
			if i%2 == 0 {
				c.deletePods(name)
			} else {
				c.check(c.patchPod(name, `{"status":{"phase":"Succeeded"}}`, "status"))
			}
		}
		ended.Insert(wave...)
		r.await("the wave to end", func() bool { return !ended.HasAny(c.pods.bound("job")...) })
		if len(c.pods.find("job", false)) > 0 {
			r.killLeader()
		}
		r.await("waiting pods to take the places", func() bool {
			waiting := len(c.pods.find("job", false))
			return len(c.pods.bound("job")) == capacity || waiting == 0 ||
				len(c.pods.bound("job-solver")) == licences && waiting == len(c.pods.find("job-solver", false))
		})
	}
}

func TestNewLeaderCountsPodsThatItsWatchHasNotShown(t *testing.T) {
	c := startCluster(t)
	c.addNodes("big", 3, "64Gi")
	c.enforceSamplePolicy()
	c.addPod(fixture.Pod("late", ledger.LimitsKey, "solver", ledger.RequirementsKey, `TARGET.Label_open == "yes"`))
	leader := c.startScheduler(schedulerOptions{elect: true})
	c.awaitRefusal("late", "Label_open")

	var lag sync.RWMutex
	standby := c.startScheduler(schedulerOptions{elect: true, server: c.laggingProxy(&lag)})
	c.awaitReady(standby)
	lag.Lock()
	endLag := sync.OnceFunc(lag.Unlock)
	defer endLag()
	c.addPods(licences, fixture.Pod("early", ledger.LimitsKey, "solver"))
	c.awaitBound("early", licences)
	leader.kill()

	// As far as the standby has heard, the late pod now has a node and a licence.
	c.patchNode("big-0", `{"metadata":{"labels":{"open":"yes"}}}`)
	c.await("the new leader to find that it is behind", func() bool {
		return standby.logged("until all running pods are counted") || len(c.pods.bound("late")) > 0
	})
	endLag()
	c.await("the new leader's answer", func() bool {
		return c.pods.areRefused("late", "concurrency limit solver") || len(c.pods.bound("late")) > 0
	})
	c.deletePods("early-0")
	c.awaitBound("late", 1)
}

// laggingProxy stands in for the API server, and holds up watches of pods while lag is locked.
func (c *cluster) laggingProxy(lag *sync.RWMutex) *rest.Config {
	target, err := url.Parse(c.api.Host)
	c.check(err)
	proxy := httputil.NewSingleHostReverseProxy(target)
	proxy.Transport, err = rest.TransportFor(rest.AnonymousClientConfig(c.api))
	c.check(err)
	proxy.ModifyResponse = func(response *http.Response) error {
		if u := response.Request.URL; u.Path == "/api/v1/pods" && u.Query().Has("watch") {
			response.Body = laggingBody{response.Body, lag}
		}
		return nil
	}
	server := httptest.NewTLSServer(proxy)
	c.tb.Cleanup(server.Close)
	api := &rest.Config{Host: server.URL}
	api.CAData = pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})
	return api
}

type laggingBody struct {
	io.ReadCloser
	lag *sync.RWMutex
}

func (b laggingBody) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	b.lag.RLock()
	defer b.lag.RUnlock()
	return n, err
}

//go:build linux

package main

import (
	"syscall"
	"testing"
	"time"

	"github.com/prometheus/procfs"
	v1 "k8s.io/api/core/v1"

	"github.com/classads-go/classads/examples/kubernetes/internal/fixture"
	"github.com/classads-go/classads/examples/kubernetes/internal/ledger"
)

// BenchmarkThroughput places a backlog of 2,000 pods on 1,000 nodes under the sample
// policy, with no limit on requests to the API server. The stock scheduler is the
// same binary with the plugin left out. The contenders take turns in each iteration,
// so that a change in the machine's load falls on all alike.
func BenchmarkThroughput(b *testing.B) {
	const nodes, pods = 1000, 2000
	c := startCluster(b)
	c.addNodes("node", nodes, "64Gi")
	contenders := []struct {
		name       string
		options    schedulerOptions
		pod        *v1.Pod
		wall, busy time.Duration
	}{
		{name: "stock", options: schedulerOptions{withoutPlugin: true}, pod: fixture.Pod("pod")},
		{name: "plugin", pod: fixture.Pod("pod")},
		{name: "annotated", pod: fixture.Pod("pod", ledger.LimitsKey, "uncapped", ledger.RankKey, "TARGET.Memory",
			ledger.RequirementsKey, `TARGET.Name != "node-0" && TARGET.Memory >= 1024`)},
	}
	for b.Loop() {
		for i := range contenders {
			contender := &contenders[i]
			s := c.startScheduler(contender.options)
			c.addPod(fixture.Pod("first"))
			c.awaitBound("first", 1)

			// The scheduler is paused while the backlog is made, so that only placing it is timed.
			c.check(s.cmd.Process.Signal(syscall.SIGSTOP))
			c.addPods(pods, contender.pod)
			start, busyAtStart := time.Now(), c.cpuTime(s.process)
			c.check(s.cmd.Process.Signal(syscall.SIGCONT))
			c.await("the last pod", func() bool { return c.pods.countRunning() == 1+pods })
			contender.wall += time.Since(start)
			contender.busy += c.cpuTime(s.process) - busyAtStart
			s.kill()
			c.clearPods()
		}
	}
	placed := float64(pods * b.N)
	for _, contender := range contenders {
		b.ReportMetric(placed/contender.wall.Seconds(), contender.name+"-pods/s")
		b.ReportMetric(contender.busy.Seconds()*1000/placed, contender.name+"-cpu-ms/pod")
	}
	b.ReportMetric(0, "ns/op")
}

func (c *cluster) cpuTime(p *process) time.Duration {
	proc, err := procfs.NewProc(p.cmd.Process.Pid)
	c.check(err)
	stat, err := proc.Stat()
	c.check(err)
	return time.Duration(stat.CPUTime() * float64(time.Second))
}

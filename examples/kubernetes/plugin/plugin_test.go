package plugin

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"
	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/sets"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/tools/cache"
	"k8s.io/klog/v2"
	fwk "k8s.io/kube-scheduler/framework"
	"k8s.io/kubernetes/pkg/scheduler/framework"

	"github.com/classads-go/classads/examples/kubernetes/internal/fixture"
	"github.com/classads-go/classads/examples/kubernetes/internal/ledger"
	"github.com/classads-go/classads/matchmaking/config"
)

// pluginOf returns a plugin that knows the nodes n0, n1 and so on, and the given pods.
func pluginOf(t *testing.T, policy string, nodes int, pods ...*v1.Pod) *plugin {
	t.Helper()
	store := cache.NewIndexer(cache.MetaNamespaceKeyFunc, nil)
	for _, pod := range pods {
		fixture.Check(t, store.Add(pod))
	}
	l, err := ledger.New(klog.Logger{}, fixture.Config(t, policy), func() {})
	fixture.Check(t, err)
	for i := range nodes {
		l.SetNode(fixture.Node(fmt.Sprint("n", i), fmt.Sprint(1024+i, "Mi")))
	}
	return &plugin{
		pods: corelisters.NewPodLister(store), ledger: l, waiting: newWaitlist(),
		answers: newAnswers(), pacer: pacer{}, caughtUp: true,
	}
}

func preFilter(t *testing.T, p *plugin, pod *v1.Pod) (fwk.CycleState, *answers) {
	t.Helper()
	state := framework.NewCycleState()
	_, status := p.PreFilter(t.Context(), state, pod, nil)
	fixture.Check(t, status.AsError())
	return state, p.answers
}

func TestArgs(t *testing.T) {
	decode := func(text string) (Args, error) { return decodeArgs(&runtime.Unknown{Raw: []byte(text)}) }
	args, err := decode(`{"policyFile": "p"}`)
	fixture.Check(t, err)
	if args.PolicyFile != "p" || args.RetryInterval.Duration != 30*time.Second {
		t.Errorf("got %+v", args)
	}
	for text, want := range map[string]string{
		`{}`: "policyFile",
		`{"policyFile": "p", "retryIntreval": "1s"}`: "retryIntreval",
		`{"policyFile": "p", "retryInterval": "0s"}`: "above zero",
	} {
		_, err := decode(text)
		fixture.WantError(t, err, want)
	}
	_, err = decodeArgs(nil)
	fixture.WantError(t, err, "policyFile")
}

func TestSecondProfileIsRefused(t *testing.T) {
	args := &runtime.Unknown{Raw: []byte(`{"policyFile": "missing.conf"}`)}
	_, _ = New(t.Context(), args, nil) // This one gets as far as the file.
	_, err := New(t.Context(), args, nil)
	fixture.WantError(t, err, "only one profile")
}

func TestTiers(t *testing.T) {
	const number = "int(substr(TARGET.Name, 1))"
	for _, test := range []struct {
		nodes                  int
		rank                   string
		tierOfN0, lastSureTier int
	}{
		{150, "0", 0, 0},
		{100, number, 99, 99},
		{101, number, 100, 99},
		{150, number + " / 40", 3, 1},
		{150, number + " > 0", 1, 0},
	} {
		p := pluginOf(t, "NEGOTIATOR_PRE_JOB_RANK = 0", test.nodes)
		_, a := preFilter(t, p, fixture.Pod("p", ledger.RankKey, test.rank))
		if tier := a.of("n0").tier; tier != test.tierOfN0 || a.lastSureTier != test.lastSureTier {
			t.Errorf("%+v: got %d and %d", test, tier, a.lastSureTier)
		}
	}
}

func TestReasonsAreFew(t *testing.T) {
	reasons := func(p *plugin, pod *v1.Pod) []string {
		_, a := preFilter(t, p, pod)
		distinct := sets.New[string]()
		for _, answer := range a.byNode {
			distinct.Insert(strings.TrimPrefix(answer.refusal, refusedBy))
		}
		return sets.List(distinct)
	}
	p := pluginOf(t, "", 50)
	big := fixture.Pod("big", ledger.RequirementsKey, `TARGET.Name != "n48" && TARGET.Name != "n49"`)
	big.Spec.Containers[0].Resources.Requests = fixture.Resources("memory", "1072Mi")
	got := reasons(p, big)
	if len(got) != 3 || !slices.Contains(got, ": not enough Memory") {
		t.Errorf("got %q, want one reason for each clause, and one for memory", got)
	}

	var clauses []string
	for i := range 50 {
		clauses = append(clauses, fmt.Sprintf(`TARGET.Name != "n%d"`, i))
	}
	got = reasons(p, fixture.Pod("fussy", ledger.RequirementsKey, strings.Join(clauses, " && ")))
	if len(got) != maxReasons+1 || got[0] != " for other reasons" {
		t.Errorf("got %q", got)
	}
}

func TestUnreserve(t *testing.T) {
	for _, test := range []struct {
		name                      string
		bindSent, deleted, landed bool
		countedNow, countedLater  bool
	}{
		{name: "before the bind"},
		{name: "the bind failed", bindSent: true, countedNow: true},
		{name: "the pod is gone", bindSent: true, deleted: true},
		{name: "the bind took effect after all", bindSent: true, landed: true, countedNow: true, countedLater: true},
	} {
		synctest.Test(t, func(t *testing.T) {
			pod := fixture.Pod("p")
			p := pluginOf(t, "", 1, pod)
			if test.deleted {
				p = pluginOf(t, "", 1)
			}
			state, _ := preFilter(t, p, pod)
			fixture.Check(t, p.Reserve(t.Context(), state, pod, "n0").AsError())
			if test.bindSent {
				fixture.Check(t, p.PreBind(t.Context(), state, pod, "n0").AsError())
			}
			p.Unreserve(t.Context(), state, pod, "n0")
			now := p.ledger.Counts(pod.UID)
			if test.landed {
				p.ledger.SetPod(fixture.On("n0", pod))
			}
			time.Sleep(bindDoubt + time.Second)
			if later := p.ledger.Counts(pod.UID); now != test.countedNow || later != test.countedLater {
				t.Errorf("%s: the pod counts at once: %v, and later: %v", test.name, now, later)
			}
		})
	}
}

func TestReserveChecksAgain(t *testing.T) {
	p := pluginOf(t, "SOLVER_LIMIT = 1", 1)
	pod := fixture.Pod("p", ledger.LimitsKey, "solver")
	state, _ := preFilter(t, p, pod)
	p.ledger.SetPod(fixture.On("n0", fixture.Pod("rival", ledger.LimitsKey, "solver")))
	status := p.Reserve(t.Context(), state, pod, "n0")
	if !status.IsRejected() || !strings.Contains(status.Message(), "concurrency limit solver") {
		t.Errorf("got %v", status)
	}
	p.Unreserve(t.Context(), state, pod, "n0")
	if len(p.waiting.takeAll()) != 1 || !p.ledger.Counts("rival") {
		t.Error("the pod is not to be retried, or its rival lost the claim")
	}
}

func TestHandlerSeesThroughGapsInTheWatch(t *testing.T) {
	var calls []string
	h := handler(
		func(pod *v1.Pod) { calls = append(calls, "set "+string(pod.UID)) },
		func(pod *v1.Pod) { calls = append(calls, "remove "+string(pod.UID)) })
	h.OnUpdate(fixture.Pod("old"), fixture.Pod("new"))
	h.OnUpdate(fixture.Pod("new"), fixture.Pod("new"))
	h.OnDelete(cache.DeletedFinalStateUnknown{Obj: fixture.Pod("new")})
	if diff := cmp.Diff([]string{"remove old", "set new", "set new", "remove new"}, calls); diff != "" {
		t.Error(diff)
	}
}

// A recordingQueue notes the size and the time of each round of retries.
type recordingQueue struct {
	start  time.Time
	rounds []string
}

func (q *recordingQueue) Activate(_ klog.Logger, pods map[string]*v1.Pod) {
	q.rounds = append(q.rounds, fmt.Sprint(len(pods), " at ", time.Since(q.start)))
}

func TestWaitlist(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, queue := newWaitlist(), &recordingQueue{start: time.Now()}
		go w.run(t.Context(), 30*time.Second, queue)
		refuse := func(pods int) {
			for i := range pods {
				w.add(fixture.Pod(fmt.Sprint(i)))
			}
		}
		for _, pods := range []int{100, 5000, 1} {
			refuse(pods)
			w.wake()
			time.Sleep(2 * time.Second)
		}
		time.Sleep(20 * time.Second)
		refuse(3)
		w.remove(fixture.Pod("0"))
		time.Sleep(time.Hour)
		if diff := cmp.Diff([]string{"100 at 0s", "5000 at 2s", "1 at 12s", "2 at 30s"}, queue.rounds); diff != "" {
			t.Error(diff)
		}
	})
}

func TestPacerKeepsANamespaceToItsShare(t *testing.T) {
	p, start := pacer{}, time.Unix(0, 0)
	const attempt, span = 100 * time.Millisecond, 10 * time.Minute
	var spent time.Duration
	for now := start; now.Sub(start) < span; now = now.Add(attempt) {
		if p.allows("greedy", now) {
			p.charge("greedy", now, attempt)
			spent += attempt
		}
		if !p.allows("modest", now) {
			t.Fatal("a namespace was paced for another's pods")
		}
		p.charge("modest", now, 0)
	}
	if share := span / timeShare; spent < share || spent > share+time.Second {
		t.Errorf("the namespace had %v, want about %v", spent, share)
	}
	p.charge("other", start.Add(2*span), attempt)
	if len(p) != 1 {
		t.Errorf("debts that are paid are kept: %v", p)
	}
}

func TestWaitingIsNoExcess(t *testing.T) {
	if excess := timeExcess(50*time.Millisecond, func() { time.Sleep(100 * time.Millisecond) }); excess != 0 {
		t.Errorf("an attempt that only waited is charged %v", excess)
	}
}

func TestPolicyWatcher(t *testing.T) {
	dir := t.TempDir()
	write := func(name, text string) {
		fixture.Check(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
		fixture.Check(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	// A kubelet updates a ConfigMap by pointing a link at a new directory.
	mount := func(version, text string) {
		write(version+"/policy.conf", text)
		fixture.Check(t, os.Symlink(version, filepath.Join(dir, "next")))
		fixture.Check(t, os.Rename(filepath.Join(dir, "next"), filepath.Join(dir, "data")))
	}
	mount("v1", "X = 1")
	t.Chdir(dir)

	synctest.Test(t, func(t *testing.T) {
		w := newPolicyWatcher(klog.Logger{}, "data/policy.conf")
		_, err := w.load()
		fixture.Check(t, err)
		applied := make(chan string, 100)
		ctx, cancel := context.WithCancel(t.Context())
		go w.run(ctx, func(cfg *config.Config) error {
			knob, err := cfg.Lookup("X")
			applied <- knob.Value
			return err
		})
		time.Sleep(pollInterval / 2)
		for _, change := range []func(){
			func() {},
			func() { mount("v2", "X = 2") },
			func() { mount("v3", "X = 3\ninclude ifexist : "+dir+"/more.conf") },
			func() { write("more.conf", "X = 4") },
			func() { // The watcher reads the file while it is empty.
				write("more.conf", "")
				time.Sleep(pollInterval)
				write("more.conf", "X = 5")
			},
			func() { write("more.conf", "error : no good") },
			func() { fixture.Check(t, os.Remove("data")) },
			func() { mount("v4", "X = 6") },
		} {
			change()
			time.Sleep(10 * pollInterval)
		}
		cancel()
		synctest.Wait()
		close(applied)
		var got []string
		for value := range applied {
			got = append(got, value)
		}
		if diff := cmp.Diff([]string{"2", "3", "4", "5", "6"}, got); diff != "" {
			t.Error(diff)
		}
	})
}

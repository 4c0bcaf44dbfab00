package plugin

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"k8s.io/component-base/metrics"
	"k8s.io/klog/v2"

	"github.com/classads-go/classads/matchmaking/config"
)

// pollInterval is how often the policy's files are looked at, and how long a new
// version must stay as it is before it counts.
const pollInterval = time.Second

// A policyWatcher reads a policy file, and again whenever it or a file that it
// includes changes.
type policyWatcher struct {
	log    klog.Logger
	path   string
	files  *trackingFS // what the last load read
	failed *metrics.Gauge
}

func newPolicyWatcher(log klog.Logger, path string) *policyWatcher {
	return &policyWatcher{log: log, path: path, failed: metrics.NewGauge(&metrics.GaugeOpts{
		Name: "classads_policy_reload_failed",
		Help: "1 if the policy file has a fault, so that an older policy is in force, and otherwise 0.",
	})}
}

func (w *policyWatcher) load() (*config.Config, error) {
	w.files = &trackingFS{seen: map[string]fs.FileInfo{}}
	path, err := filepath.Abs(w.path)
	if err != nil {
		return nil, err
	}
	return config.Load(path, config.Options{FS: w.files})
}

// run passes each new version of the policy to apply, until ctx ends. It follows a
// first call of load.
func (w *policyWatcher) run(ctx context.Context, apply func(*config.Config) error) {
	for sleep(ctx, pollInterval) {
		if !w.files.changed() {
			continue
		}
		cfg, err := w.load()
		// Half of a file that is being written can be a valid policy with no limits.
		if !sleep(ctx, pollInterval) || w.files.changed() {
			continue
		}
		if err == nil {
			err = apply(cfg)
		}
		if err != nil {
			w.failed.Set(1)
			w.log.Error(err, "The policy has a fault, and the old one stays in force", "file", w.path)
		} else {
			w.failed.Set(0)
			w.log.Info("Reloaded the policy", "file", w.path)
		}
	}
}

// A trackingFS is the machine's files. It remembers the state in which it first
// found each file or directory that it was asked for.
type trackingFS struct {
	mu   sync.Mutex
	seen map[string]fs.FileInfo // nil for one that was missing
}

func (t *trackingFS) Open(name string) (fs.File, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	path := "/" + name
	if _, ok := t.seen[path]; !ok {
		t.seen[path], _ = os.Stat(path)
	}
	return os.Open(path)
}

func (t *trackingFS) changed() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	for path, old := range t.seen {
		if info, _ := os.Stat(path); !sameVersion(old, info) {
			return true
		}
	}
	return false
}

func sameVersion(a, b fs.FileInfo) bool {
	if a == nil || b == nil {
		return a == b
	}
	return os.SameFile(a, b) && a.ModTime().Equal(b.ModTime()) && a.Size() == b.Size() && a.Mode() == b.Mode()
}

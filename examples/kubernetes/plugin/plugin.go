// Package plugin is a kube-scheduler plugin that places pods by ClassAd policy.
// Register it with app.WithPlugin(plugin.Name, plugin.New), and enable it under
// multiPoint in one profile.
//
// PreFilter asks a matchmaking.Pool for every node's answer to the pod, and
// Filter and Score hand the answers out. Reserve takes a claim in the pool, and
// Unreserve or the end of the pod gives it back.
package plugin

import (
	"context"
	"errors"
	"fmt"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/tools/cache"
	"k8s.io/component-base/metrics/legacyregistry"
	"k8s.io/klog/v2"
	"k8s.io/kubernetes/pkg/scheduler/framework"
	"sigs.k8s.io/yaml"

	"github.com/classads-go/classads/examples/kubernetes/internal/ledger"
)

// Name is the plugin's name in a scheduler's configuration.
const Name = "ClassAds"

// Args are the plugin's settings, under pluginConfig.
type Args struct {
	// PolicyFile is an HTCondor configuration. It is read again when it changes.
	PolicyFile string `json:"policyFile"`

	// RetryInterval is how often refused pods are tried again while nothing
	// changes but the time. The default is 30 seconds.
	RetryInterval metav1.Duration `json:"retryInterval"`
}

type plugin struct {
	handle  framework.Handle
	pods    corelisters.PodLister
	ledger  *ledger.Ledger
	waiting *waitlist
	synced  []cache.InformerSynced

	// Only PreFilter changes these, and the scheduler places one pod at a time.
	answers  *answers
	caughtUp bool
	pacer    pacer
}

var (
	_ framework.PreFilterPlugin   = (*plugin)(nil)
	_ framework.FilterPlugin      = (*plugin)(nil)
	_ framework.PreScorePlugin    = (*plugin)(nil)
	_ framework.ScorePlugin       = (*plugin)(nil)
	_ framework.ReservePlugin     = (*plugin)(nil)
	_ framework.PreBindPlugin     = (*plugin)(nil)
	_ framework.EnqueueExtensions = (*plugin)(nil)
)

// New returns the plugin. It follows the cluster and the policy file until ctx ends.
func New(ctx context.Context, rawArgs runtime.Object, handle framework.Handle) (framework.Plugin, error) {
	args, err := decodeArgs(rawArgs)
	if err != nil {
		return nil, err
	}
	log := klog.FromContext(ctx).WithName(Name)
	watcher := newPolicyWatcher(log, args.PolicyFile)
	// A second plugin would not see the first one's reservations, so the clash is welcome.
	if err := legacyregistry.Register(watcher.failed); err != nil {
		return nil, fmt.Errorf("only one profile can have this plugin: %w", err)
	}
	cfg, err := watcher.load()
	if err != nil {
		return nil, err
	}
	p := &plugin{
		handle:  handle,
		pods:    handle.SharedInformerFactory().Core().V1().Pods().Lister(),
		waiting: newWaitlist(),
		answers: newAnswers(),
		pacer:   pacer{},
	}
	p.ledger, err = ledger.New(log, cfg, p.waiting.wake)
	if err != nil {
		return nil, err
	}
	if err := p.followCluster(); err != nil {
		return nil, err
	}
	go watcher.run(ctx, p.ledger.SetPolicy)
	go p.waiting.run(ctx, args.RetryInterval.Duration, handle)
	return p, nil
}

func (p *plugin) Name() string { return Name }

// decodeArgs refuses unknown fields, which the scheduler's own decoder would pass over.
func decodeArgs(rawArgs runtime.Object) (Args, error) {
	args := Args{RetryInterval: metav1.Duration{Duration: 30 * time.Second}}
	if unknown, ok := rawArgs.(*runtime.Unknown); ok {
		if err := yaml.UnmarshalStrict(unknown.Raw, &args); err != nil {
			return args, err
		}
	}
	switch {
	case args.PolicyFile == "":
		return args, errors.New("the plugin's args need a policyFile")
	case args.RetryInterval.Duration <= 0:
		return args, errors.New("retryInterval must be above zero")
	}
	return args, nil
}

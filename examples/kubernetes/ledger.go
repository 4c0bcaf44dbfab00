package main

import (
	"context"
	"errors"
	"log/slog"
	"sync"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/policy"
	"github.com/classads-go/classads/matchmaking/startd"
)

// maxSteps keeps one pod's expression from holding up the others.
const maxSteps = 100_000

var errNoNode = errors.New("the node is not in the cluster")

// A ledger keeps a Pool in step with the cluster's nodes and pods.
type ledger struct {
	cfg  *config.Config
	pool *matchmaking.Pool

	// mu makes one step of a change that takes several calls of the pool.
	mu    sync.Mutex
	slots map[string]*slot
	holds map[types.UID]*hold
}

// A slot is a node, or the name of one that is gone while its pods are not.
type slot struct {
	name  string
	ad    *classad.Ad
	gone  bool
	holds map[*hold]bool
}

// A hold is a pod's share of a slot.
type hold struct {
	uid   types.UID
	slot  *slot
	job   *classad.Ad
	claim *matchmaking.Claim
	bound bool // the cluster has shown the pod on the node
}

// newLedger returns an empty ledger. It takes any doubt about the configuration
// as an error, since a misread line would let pods past a limit.
func newLedger(cfg *config.Config) (*ledger, error) {
	site, err := policy.Read(cfg)
	if err != nil {
		return nil, err
	}
	for _, warning := range append(cfg.Warnings(), site.Warnings...) {
		err = errors.Join(err, errors.New(warning.String()))
	}
	for _, fault := range startd.Check(cfg) {
		err = errors.Join(err, fault)
	}
	if err == nil {
		_, err = slotAd(cfg, ampleNode()) // START and its kin are parsed only for a machine
	}
	if err != nil {
		return nil, err
	}
	site.Policy.Env.MaxSteps = maxSteps
	pool, err := matchmaking.NewPool(site.Policy)
	if err != nil {
		return nil, err
	}
	return &ledger{cfg: cfg, pool: pool, slots: map[string]*slot{}, holds: map[types.UID]*hold{}}, nil
}

// candidates returns the named nodes' answers to a pod, best first.
func (l *ledger) candidates(ctx context.Context, pod *v1.Pod, nodes []string) ([]matchmaking.Candidate, error) {
	job, err := jobAd(pod)
	if err != nil || len(nodes) == 0 {
		return nil, err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.pool.Candidates(ctx, job, nodes...)
}

// reserve claims part of a node for a pod, if the policy still allows it.
func (l *ledger) reserve(ctx context.Context, pod *v1.Pod, node string) (*hold, error) {
	job, err := jobAd(pod)
	if err != nil {
		return nil, err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.holds[pod.UID] != nil {
		return nil, errors.New("the pod is bound, or a bind is under way")
	}
	claim, err := l.pool.ClaimSlot(ctx, job, node)
	if err != nil {
		return nil, err
	}
	h := l.addHold(pod, l.slots[node])
	h.claim = claim
	return h, nil
}

// unreserve undoes reserve, unless the cluster has shown the pod bound since.
func (l *ledger) unreserve(h *hold) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.holds[h.uid] == h && !h.bound {
		l.release(h.uid)
	}
}

// setPod accounts for a pod as the cluster shows it, whoever placed it.
func (l *ledger) setPod(pod *v1.Pod) {
	if hasEnded(pod) {
		l.deletePod(pod)
		return
	}
	node := pod.Spec.NodeName
	if node == "" {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	h := l.holds[pod.UID]
	if h == nil || h.slot.name != node {
		l.release(pod.UID)
		if l.slots[node] == nil {
			l.closeSlot(node, errNoNode).gone = true
		}
		h = l.addHold(pod, l.slots[node])
	}
	h.bound = true

	// A running pod can be resized, but editing its annotations frees nothing.
	if job := h.job.With(requestAttrs(pod)...); h.claim == nil || !job.Equal(h.job) {
		h.job = job
		l.adopt(h)
	}
}

func hasEnded(pod *v1.Pod) bool {
	return pod.Status.Phase == v1.PodSucceeded || pod.Status.Phase == v1.PodFailed
}

func (l *ledger) deletePod(pod *v1.Pod) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.release(pod.UID)
}

func (l *ledger) setNode(node *v1.Node) {
	ad, err := slotAd(l.cfg, node)
	l.mu.Lock()
	defer l.mu.Unlock()
	if err == nil {
		err = l.advertise(node.Name, ad)
	}
	if err != nil {
		slog.Warn("the node takes no pods", "node", node.Name, "error", err)
		l.closeSlot(node.Name, err)
	}
	l.slots[node.Name].gone = false
}

func (l *ledger) deleteNode(node *v1.Node) {
	l.mu.Lock()
	defer l.mu.Unlock()
	s := l.closeSlot(node.Name, errNoNode)
	s.gone = true
	l.prune(s)
}

// The rest is called with l.mu held.

func (l *ledger) addHold(pod *v1.Pod, s *slot) *hold {
	h := &hold{uid: pod.UID, slot: s, job: usageAd(pod)}
	l.holds[h.uid], s.holds[h] = h, true
	return h
}

// adopt charges for a pod afresh, whether or not the policy would let it in.
func (l *ledger) adopt(h *hold) {
	l.pool.Release(h.claim)
	var err error
	if h.claim, err = l.pool.Adopt(h.job, h.slot.name); errors.Is(err, matchmaking.BadJob) {
		slog.Warn("the pod's concurrency limits are not counted", "uid", h.uid, "error", err)
		h.claim, err = l.pool.Adopt(h.job.Without(classad.NewName("ConcurrencyLimits")), h.slot.name)
	}
	if err != nil {
		slog.Error("the pod is not counted", "uid", h.uid, "error", err)
	}
}

func (l *ledger) release(uid types.UID) {
	if h := l.holds[uid]; h != nil {
		l.pool.Release(h.claim)
		delete(l.holds, uid)
		delete(h.slot.holds, h)
		l.prune(h.slot)
	}
}

// advertise adds or updates a slot.
func (l *ledger) advertise(name string, ad *classad.Ad) error {
	s := l.slots[name]
	if s == nil {
		if err := l.pool.Add(ad); err != nil {
			return err
		}
		l.slots[name] = &slot{name: name, ad: ad, holds: map[*hold]bool{}}
		return nil
	}
	if s.ad.Equal(ad) {
		return nil
	}
	if err := l.pool.Update(ad); err != nil {
		return err
	}
	s.ad = ad
	// The new ad may size pods differently, as when a closed slot opens.
	for h := range s.holds {
		l.adopt(h)
	}
	return nil
}

func (l *ledger) closeSlot(name string, why error) *slot {
	if err := l.advertise(name, closedSlotAd(name, why)); err != nil {
		slog.Error("cannot close the slot", "node", name, "error", err)
	}
	return l.slots[name]
}

// prune forgets a node once it and its pods are gone.
func (l *ledger) prune(s *slot) {
	if s.gone && len(s.holds) == 0 {
		_, _ = l.pool.Remove(s.name) // it is there, and has no claims
		delete(l.slots, s.name)
	}
}

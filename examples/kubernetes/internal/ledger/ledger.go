// Package ledger keeps a matchmaking.Pool in step with a cluster. Nodes become
// slot ads, pods become job ads, and each pod on a node holds a claim.
package ledger

import (
	"context"
	"errors"
	"fmt"
	"sync"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/klog/v2"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/config"
)

var errNoNode = errors.New("the node is not in the cluster")

// A Ledger is the accounts of one cluster. It is safe for concurrent use.
type Ledger struct {
	log     klog.Logger
	changed func()

	// mu makes one step of a change that takes several calls of the pool.
	mu    sync.Mutex
	cfg   *config.Config
	pool  *matchmaking.Pool
	slots map[string]*slot
	holds map[types.UID]*hold
}

// A slot is a node, or the name of one that is gone while its pods are not.
type slot struct {
	name  string
	node  *v1.Node    // nil if the node is gone
	ad    *classad.Ad // as the pool has it; nil until it has
	holds map[*hold]bool

	daemons int // how many of the holds are daemons'
}

// A hold is a pod's share of a slot.
type hold struct {
	uid    types.UID
	slot   *slot
	job    *classad.Ad
	claim  *matchmaking.Claim
	daemon bool
	bound  bool // The cluster has shown the pod on the node.
}

// New returns an empty ledger under the policy in cfg. The ledger calls changed
// whenever a pod that it refused might now be taken; changed must not block.
func New(log klog.Logger, cfg *config.Config, changed func()) (*Ledger, error) {
	policy, err := readPolicy(cfg)
	if err != nil {
		return nil, err
	}
	pool, err := matchmaking.NewPool(policy)
	if err != nil {
		return nil, err
	}
	return &Ledger{
		log: log, changed: changed, cfg: cfg, pool: pool,
		slots: map[string]*slot{}, holds: map[types.UID]*hold{},
	}, nil
}

// SetPolicy puts the policy in cfg in force, or fails and changes nothing. Every
// pod keeps its place, and counts for what the new policy gives it, as it would
// in a new ledger.
func (l *Ledger) SetPolicy(cfg *config.Config) error {
	policy, err := readPolicy(cfg)
	if err != nil {
		return err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if err := l.pool.SetPolicy(policy); err != nil {
		return err
	}
	l.cfg = cfg
	for _, s := range l.slots {
		l.describe(s)
		l.recount(s)
	}
	l.changed()
	return nil
}

// SetNode adds a node, or takes note of a change to it.
func (l *Ledger) SetNode(node *v1.Node) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.setNode(node.Name, node)
}

// DeleteNode closes a node. Its pods count until they are deleted too.
func (l *Ledger) DeleteNode(node *v1.Node) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.prune(l.setNode(node.Name, nil))
}

// SetPod counts a pod that is on a node, whoever placed it and whatever the
// policy says of it.
func (l *Ledger) SetPod(pod *v1.Pod) {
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
			l.setNode(node, nil)
		}
		h = l.addHold(pod, l.slots[node])
		l.adopt(h)
	}
	h.bound = true

	// A running pod can be resized, but editing its labels or annotations frees nothing.
	if resized := h.job.With(requestAttrs(pod)...); !resized.Equal(h.job) {
		h.job = resized
		l.adopt(h)
		l.changed()
	}
}

// DeletePod ends the claim of a pod that has finished or is deleted.
func (l *Ledger) DeletePod(pod *v1.Pod) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.release(pod.UID)
}

// Counts reports whether a pod is on a node, or has part of one reserved.
func (l *Ledger) Counts(pod types.UID) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.holds[pod] != nil
}

// AppendCandidates appends every node's answer to a job, as [matchmaking.Pool.AppendCandidates] does.
func (l *Ledger) AppendCandidates(
	ctx context.Context, dst []matchmaking.Candidate, job *Job,
) ([]matchmaking.Candidate, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.pool.AppendCandidates(ctx, dst, job.ad)
}

// Reserve claims part of a node for a job, if the policy still allows it. The
// function that it returns gives the claim back, unless the cluster has shown the
// pod on a node by then.
func (l *Ledger) Reserve(ctx context.Context, job *Job, node string) (unreserve func(), err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.holds[job.pod.UID] != nil {
		return nil, fmt.Errorf("%w claim for the pod", matchmaking.ErrDuplicate)
	}
	claim, err := l.pool.ClaimSlot(ctx, job.ad, node)
	if err != nil {
		return nil, err
	}
	h := l.addHold(job.pod, l.slots[node])
	h.claim = claim
	return func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		if l.holds[h.uid] == h && !h.bound {
			l.release(h.uid)
		}
	}, nil
}

// The rest is called with l.mu held.

func (l *Ledger) setNode(name string, node *v1.Node) *slot {
	s := l.slots[name]
	if s == nil {
		s = &slot{name: name, holds: map[*hold]bool{}}
		l.slots[name] = s
	}
	s.node = node
	old := s.ad
	l.describe(s)
	if s.ad != old {
		l.recount(s) // The new ad may size pods differently, as when a closed slot opens.
		l.changed()
	}
	return s
}

// describe makes a slot's ad afresh. A node that has no usable ad is closed.
func (l *Ledger) describe(s *slot) {
	why := errNoNode
	if s.node != nil {
		ad, err := slotAd(l.cfg, s.node)
		if err == nil {
			err = l.advertise(s, ad)
		}
		if err == nil {
			return
		}
		l.log.Error(err, "The node takes no pods", "node", s.name)
		why = err
	}
	if err := l.advertise(s, closedSlotAd(s.name, why)); err != nil {
		l.log.Error(err, "Cannot close the node's slot", "node", s.name)
	}
}

// advertise gives the pool a slot's ad, if that is news.
func (l *Ledger) advertise(s *slot, ad *classad.Ad) (err error) {
	ad = ad.With(classad.NewAttr("DaemonPods", s.daemons))
	switch {
	case s.ad == nil:
		err = l.pool.Add(ad)
	case s.ad.Equal(ad):
		return nil
	default:
		err = l.pool.Update(ad)
	}
	if err == nil {
		s.ad = ad
	}
	return err
}

func (l *Ledger) addDaemons(s *slot, n int) {
	s.daemons += n
	if err := l.advertise(s, s.ad); err != nil {
		l.log.Error(err, "Cannot update DaemonPods", "node", s.name)
	}
}

// prune forgets a node once it and its pods are gone.
func (l *Ledger) prune(s *slot) {
	if s.node == nil && len(s.holds) == 0 {
		_, _ = l.pool.Remove(s.name) // It is there, and has no claims.
		delete(l.slots, s.name)
	}
}

func (l *Ledger) addHold(pod *v1.Pod, s *slot) *hold {
	h := &hold{uid: pod.UID, slot: s, job: usageAd(pod), daemon: isDaemon(pod)}
	l.holds[h.uid], s.holds[h] = h, true
	if h.daemon {
		l.addDaemons(s, 1)
	}
	return h
}

func (l *Ledger) release(uid types.UID) {
	h := l.holds[uid]
	if h == nil {
		return
	}
	l.pool.Release(h.claim)
	delete(l.holds, uid)
	delete(h.slot.holds, h)
	if h.daemon {
		l.addDaemons(h.slot, -1)
	}
	l.prune(h.slot)
	l.changed()
}

func (l *Ledger) recount(s *slot) {
	for h := range s.holds {
		l.adopt(h)
	}
}

// adopt charges for a pod afresh, whether or not the policy would let it in.
func (l *Ledger) adopt(h *hold) {
	l.pool.Release(h.claim)
	var err error
	h.claim, err = l.pool.Adopt(h.job, h.slot.name)
	if err != nil {
		l.log.Error(err, "The pod is not counted", "uid", h.uid)
	}
}

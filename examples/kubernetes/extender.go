package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"net/http"
	"slices"
	"strings"

	corev1 "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/tools/cache"
	extenderv1 "k8s.io/kube-scheduler/extender/v1"

	"github.com/classads-go/classads/matchmaking"
)

const maxRequestBytes = 16 << 20

// An extender answers kube-scheduler from a ledger.
type extender struct {
	client corev1.CoreV1Interface
	ledger *ledger
	pods   cache.Store
}

func (e *extender) handler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("POST /filter", verb(e.filter))
	mux.Handle("POST /prioritize", verb(e.prioritize))
	mux.Handle("POST /bind", verb(func(ctx context.Context, args *extenderv1.ExtenderBindingArgs) (result extenderv1.ExtenderBindingResult) {
		if err := e.bind(ctx, args); err != nil {
			result.Error = err.Error()
		}
		return result
	}))
	return http.MaxBytesHandler(mux, maxRequestBytes)
}

func verb[Args, Result any](answer func(context.Context, *Args) Result) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var args Args
		if err := json.NewDecoder(r.Body).Decode(&args); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		if err := json.NewEncoder(w).Encode(answer(r.Context(), &args)); err != nil {
			slog.Warn("cannot answer the scheduler", "error", err)
		}
	}
}

func (e *extender) candidates(ctx context.Context, args *extenderv1.ExtenderArgs) ([]matchmaking.Candidate, error) {
	if args.Pod == nil || args.NodeNames == nil {
		return nil, errors.New("the extender needs a pod and node names: set nodeCacheCapable to true")
	}
	return e.ledger.candidates(ctx, args.Pod, *args.NodeNames)
}

// filter keeps the nodes that would take the pod now.
func (e *extender) filter(ctx context.Context, args *extenderv1.ExtenderArgs) extenderv1.ExtenderFilterResult {
	candidates, err := e.candidates(ctx, args)
	if err != nil {
		return extenderv1.ExtenderFilterResult{Error: err.Error()}
	}
	takers, refusers := []string{}, extenderv1.FailedNodesMap{}
	for _, c := range candidates {
		if c.Refusal == nil {
			takers = append(takers, c.Slot)
		} else {
			refusers[c.Slot] = c.Refusal.Error()
		}
	}
	result := extenderv1.ExtenderFilterResult{NodeNames: &takers, FailedAndUnresolvableNodes: refusers}
	// The scheduler parks an unschedulable pod until the cluster changes, but our
	// answer also changes with the clock, or just after it as our watch catches up.
	// An error is retried within seconds.
	if len(takers) == 0 {
		result.Error = summarize(refusers)
	}
	return result
}

// summarize gives the commonest reasons, for the pod's events and conditions.
func summarize(refusers extenderv1.FailedNodesMap) string {
	const most = 4
	counts := map[string]int{}
	for _, reason := range refusers {
		counts[reason]++
	}
	reasons := slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b))
	})
	reasons = reasons[:min(len(reasons), most)]
	for i, reason := range reasons {
		reasons[i] = fmt.Sprintf("%s (%d of %d nodes)", reason, counts[reason], len(refusers))
	}
	return "no node takes the pod: " + strings.Join(reasons, "; ")
}

// prioritize gives the best-ranked nodes the top score, and each rank below them
// one less. Ties are left to the scheduler's own plugins.
func (e *extender) prioritize(ctx context.Context, args *extenderv1.ExtenderArgs) extenderv1.HostPriorityList {
	candidates, _ := e.candidates(ctx, args) // filter has reported any error
	ranks := func(c matchmaking.Candidate) [3]float64 { return [3]float64{c.PreJobRank, c.JobRank, c.PostJobRank} }
	var scores extenderv1.HostPriorityList
	score := extenderv1.MaxExtenderPriority
	for i, c := range candidates {
		if c.Refusal != nil {
			break
		}
		if i > 0 && ranks(c) != ranks(candidates[i-1]) {
			score = max(score-1, extenderv1.MinExtenderPriority)
		}
		scores = append(scores, extenderv1.HostPriority{Host: c.Slot, Score: score})
	}
	return scores
}

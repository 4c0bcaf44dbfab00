package policy

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/startd"
)

// rounding returns how each slot's startd rounds requests, which can depend on
// its machine and slot type, or nil if the configuration leaves that alone.
func (r *reading) rounding(slots []*classad.Ad) func(*classad.Ad) (matchmaking.Rounding, error) {
	cfg := r.cfg
	sets := func(name string) bool { return strings.Contains(strings.ToUpper(name), "MODIFY_REQUEST_EXPR") }
	if !slices.ContainsFunc(slices.Collect(cfg.For("STARTD").Names()), sets) {
		return nil
	}
	view := startd.NewView(cfg)
	for _, slot := range slots {
		if _, partitionable := slot.Lookup("PartitionableSlot"); partitionable && r.err == nil {
			_, r.err = roundingOf(view, slot)
		}
	}
	// The view remembers its answers, so a long-lived pool renews it now and then.
	const usesPerView = 1 << 16
	var mu sync.Mutex
	uses := 0
	return func(slot *classad.Ad) (matchmaking.Rounding, error) {
		mu.Lock()
		defer mu.Unlock()
		uses++
		if uses%usesPerView == 0 {
			view = startd.NewView(cfg)
		}
		return roundingOf(view, slot)
	}
}

var (
	requestCpus   = classad.MustParseExpr("RequestCpus")
	requestDisk   = classad.MustParseExpr("RequestDisk")
	requestMemory = classad.MustParseExpr("RequestMemory")
)

func roundingOf(view *startd.View, slot *classad.Ad) (r matchmaking.Rounding, err error) {
	rule := func(knob string, unchanged classad.Expr) classad.Expr {
		x, defined, ruleErr := view.Expr(slot, knob)
		err = cmp.Or(err, ruleErr)
		if !defined {
			return unchanged
		}
		return x
	}
	r.Required, err = view.Bool(slot, "MUST_MODIFY_REQUEST_EXPRS", false)
	r.Cpus = rule("MODIFY_REQUEST_EXPR_REQUESTCPUS", requestCpus)
	r.Disk = rule("MODIFY_REQUEST_EXPR_REQUESTDISK", requestDisk)
	r.Memory = rule("MODIFY_REQUEST_EXPR_REQUESTMEMORY", requestMemory)
	return r, err
}

package matchmaking

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/classads-go/classads/classad"
)

// defaultLimit is HTCondor's CONCURRENCY_LIMIT_DEFAULT.
const defaultLimit = 2308032

// A limitList is a job's ConcurrencyLimits, such as "solver:2, db.orders".
type limitList struct {
	text string // in lower case
	uses []limitUse
}

type limitUse struct {
	name   string
	weight Amount
}

func parseLimits(list string) (limitList, error) {
	limits := limitList{text: strings.ToLower(list)}
	items := splitList(limits.text)
	slices.Sort(items)
	for _, item := range items {
		name, number, weighted := strings.Cut(item, ":")
		weight := 1.0
		if weighted {
			var err error
			if weight, err = strconv.ParseFloat(number, 64); err != nil || !inRange(weight) {
				return limitList{}, fmt.Errorf("concurrency limit %q has no weight from 0 to %v", item, float64(MaxAmount))
			}
			if weight == 0 {
				weight = 1 // as in HTCondor
			}
		}
		limits.uses = append(limits.uses, limitUse{name, amountOf(weight)})
	}
	// A name that is listed twice counts twice.
	slices.SortStableFunc(limits.uses, func(a, b limitUse) int { return strings.Compare(a.name, b.name) })
	merged := limits.uses[:0]
	for _, use := range limits.uses {
		if n := len(merged); n > 0 && merged[n-1].name == use.name {
			merged[n-1].weight = merged[n-1].weight.Add(use.weight)
		} else {
			merged = append(merged, use)
		}
	}
	limits.uses = merged
	return limits, nil
}

// limitMaxima converts a policy's Limits.
func limitMaxima(limits map[string]float64) (map[string]Amount, error) {
	if len(limits) == 0 {
		return nil, nil
	}
	maxima := make(map[string]Amount, len(limits))
	for name, limit := range limits {
		key := strings.ToLower(name)
		if _, repeated := maxima[key]; repeated || math.IsNaN(limit) {
			return nil, fmt.Errorf("%w: concurrency limit %q is repeated or is not a number", ErrPolicy, key)
		}
		maxima[key] = amountOf(min(max(limit, 0), MaxAmount))
	}
	return maxima, nil
}

func (l *ledger) maximum(name string) Amount {
	if limit, ok := l.maxima[name]; ok {
		return limit
	}
	if dot := strings.LastIndexByte(name, '.'); dot >= 0 {
		if limit, ok := l.maxima[name[:dot+1]+"*"]; ok {
			return limit
		}
	}
	if limit, ok := l.maxima["*"]; ok {
		return limit
	}
	return amountOf(defaultLimit)
}

// withinLimits reports whether the limits have room for one more job.
func (m *matcher) withinLimits(limits limitList) bool {
	for _, use := range limits.uses {
		if left := m.ledger.maximum(use.name).Sub(m.ledger.counts[use.name]); use.weight.Cmp(left) > 0 {
			return m.refuse(Refusal{Cause: ConcurrencyLimit, Name: use.name, Need: use.weight, Have: nonNegative(left)})
		}
	}
	return true
}

func nonNegative(a Amount) Amount {
	if a.float < 0 {
		return Amount{}
	}
	return a
}

// limitsOn evaluates the job's limits against a slot.
func (m *matcher) limitsOn(r *request, s *slot) limitList {
	p := m.pair(r, s, nil)
	list, _ := m.evalAttr(&p, jobSide, nameConcurrencyLimits).Text()
	limits, err := parseLimits(list)
	if err != nil {
		m.refuseJob(r, err)
	}
	return limits
}

// withinSlotLimits sets o.limits. Limits that are an expression can differ from
// slot to slot, so they are checked here; plain ones are checked before a search.
func (m *matcher) withinSlotLimits(r *request, o *offer) bool {
	if !r.kind.limitsVary {
		o.limits = r.kind.limits
		return true
	}
	m.reads.clear()
	o.limits = m.limitsOn(r, o.slot)
	m.reads.depends |= 1 << onRelease
	return m.withinLimits(o.limits)
}

// readLimits sets the limits of a new kind.
func (k *kind) readLimits(job *classad.Ad) error {
	x, _ := job.Get(nameConcurrencyLimits)
	if k.limitsVary = !x.IsConstant(); k.limitsVary {
		return nil
	}
	v, _ := x.Value()
	list, ok := v.Text()
	if !ok && v.Kind() != classad.UndefinedKind {
		return fmt.Errorf("ConcurrencyLimits is %s, not a string", brief(x))
	}
	var err error
	k.limits, err = parseLimits(list)
	return err
}

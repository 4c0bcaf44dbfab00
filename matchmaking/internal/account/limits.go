package account

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/model"
)

// defaultLimit is HTCondor's CONCURRENCY_LIMIT_DEFAULT.
const defaultLimit = 2308032

// Limits are a job's ConcurrencyLimits, such as "solver:2, db.orders".
type Limits struct {
	Text string // in lower case
	uses []limitUse
}

type limitUse struct {
	name   string
	weight model.Amount
}

// ParseLimits reads a list of limits. Even with an error it returns them all, so
// that a job that runs already still counts: a bad weight is taken for 1, as in
// HTCondor (ConcurrencyLimitUtils.cpp), and the Text no longer has it.
func ParseLimits(list string) (Limits, error) {
	if list == "" {
		return Limits{}, nil
	}
	limits := Limits{Text: strings.ToLower(list)}
	items := ads.SplitList(limits.Text)
	var bad error
	for i, item := range items {
		name, number, weighted := strings.Cut(item, ":")
		weight := 1.0
		if weighted {
			given, err := strconv.ParseFloat(number, 64)
			switch {
			case err != nil || !ads.InRange(given):
				bad = fmt.Errorf("concurrency limit %q has no weight from 0 to %v", item, float64(model.MaxAmount))
				items[i] = name
			case given > 0:
				weight = given
			}
		}
		limits.uses = append(limits.uses, limitUse{name, model.AmountOf(weight)})
	}
	if bad != nil {
		limits.Text = strings.Join(items, ",")
	}
	limits.uses = mergeUses(limits.uses)
	return limits, bad
}

// mergeUses sorts uses by name. A name that is listed twice counts twice.
func mergeUses(uses []limitUse) []limitUse {
	slices.SortFunc(uses, func(a, b limitUse) int { return strings.Compare(a.name, b.name) })
	merged := uses[:0]
	for _, use := range uses {
		if n := len(merged); n > 0 && merged[n-1].name == use.name {
			merged[n-1].weight = merged[n-1].weight.Add(use.weight)
		} else {
			merged = append(merged, use)
		}
	}
	return merged
}

// limitMaxima converts a policy's Limits.
func limitMaxima(limits map[string]float64) (map[string]model.Amount, error) {
	maxima := make(map[string]model.Amount, len(limits))
	for name, limit := range limits {
		key := strings.ToLower(name)
		if _, repeated := maxima[key]; repeated || math.IsNaN(limit) {
			return nil, fmt.Errorf("%w: concurrency limit %q is repeated or is not a number", model.ErrPolicy, key)
		}
		maxima[key] = model.AmountOf(min(max(limit, 0), model.MaxAmount))
	}
	return maxima, nil
}

func (l *Ledger) maximum(name string) model.Amount {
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
	return model.AmountOf(defaultLimit)
}

func (l *Ledger) count(limits Limits, apply func(model.Amount, model.Amount) model.Amount) {
	for _, use := range limits.uses {
		if count := apply(l.counts[use.name], use.weight); count.Float64() != 0 {
			l.counts[use.name] = count
		} else {
			delete(l.counts, use.name)
		}
	}
}

// CheckLimits returns nil if the limits have room for one more job.
func (l *Ledger) CheckLimits(limits Limits) *model.Refusal {
	for _, use := range limits.uses {
		left := l.maximum(use.name).Sub(l.counts[use.name])
		if use.weight.Cmp(left) > 0 {
			return &model.Refusal{
				Cause: model.ConcurrencyLimit, Name: use.name, Need: use.weight, Have: ads.NonNegative(left),
			}
		}
	}
	return nil
}

// UsesOf returns how much of each of a job's limits is in use.
func (l *Ledger) UsesOf(limits Limits) []model.LimitUse {
	var uses []model.LimitUse
	for _, use := range limits.uses {
		uses = append(uses, l.useOf(use))
	}
	return uses
}

// LimitUses returns the limits that are in use or that the policy names, by name.
func (l *Ledger) LimitUses() []model.LimitUse {
	names := slices.Collect(maps.Keys(l.counts))
	for name := range l.maxima {
		if !strings.HasSuffix(name, "*") {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	var uses []model.LimitUse
	for _, name := range slices.Compact(names) {
		uses = append(uses, l.useOf(limitUse{name: name}))
	}
	return uses
}

func (l *Ledger) useOf(use limitUse) model.LimitUse {
	most := l.maximum(use.name)
	return model.LimitUse{
		Name: use.name, Weight: use.weight, InUse: l.counts[use.name],
		Max: most, Capped: most.Float64() != defaultLimit,
	}
}

package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/words"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
)

// valueCounts counts how often an attribute has each value. Lists and ads are left out.
type valueCounts struct {
	list   []valueCount
	byHash map[uint32]int
}

type valueCount struct {
	value classad.Value
	times int
}

func (c *valueCounts) add(value classad.Value) {
	if value.Kind() >= classad.ListKind {
		return
	}
	if c.byHash == nil {
		c.byHash = map[uint32]int{}
	}
	hash := value.Expr().Hash()
	at, ok := c.byHash[hash]
	if !ok || !c.list[at].value.Equal(value) {
		at = len(c.list)
		c.byHash[hash] = at
		c.list = append(c.list, valueCount{value: value})
	}
	c.list[at].times++
}

// spread gives the range of many numbers, or else the commonest values. It is ""
// if the values are all the same.
func (c *valueCounts) spread() string {
	const shown = 3
	if len(c.list) < 2 {
		return ""
	}
	numbers := slices.DeleteFunc(slices.Clone(c.list), func(c valueCount) bool { return !exprs.IsNumber(c.value) })
	if len(numbers) > shown {
		byValue := func(a, b valueCount) int { return cmp.Compare(exprs.Float(a.value), exprs.Float(b.value)) }
		return fmt.Sprintf("%v to %v", slices.MinFunc(numbers, byValue).value, slices.MaxFunc(numbers, byValue).value)
	}
	commonest := slices.SortedStableFunc(slices.Values(c.list), func(a, b valueCount) int { return b.times - a.times })
	var parts []string
	for _, count := range commonest[:min(len(commonest), shown)] {
		parts = append(parts, fmt.Sprintf("%s (%d)", showValue(count.value), count.times))
	}
	if len(commonest) > shown {
		parts = append(parts, words.Count(len(commonest)-shown, "other"))
	}
	return strings.Join(parts, ", ")
}

// spread sums up a slot attribute's values on the slots that a clause refuses.
func (s *survey) spread(t *tally, name classad.Name) string {
	var counts valueCounts
	ref := exprs.My.Ref(name)
	for _, v := range t.refused {
		slot, job := t.adsOn(v)
		if t.side == JobSide {
			slot, job = job, slot
		}
		counts.add(s.eval(ref, slot, job))
	}
	if s.isSpent() {
		return ""
	}
	return counts.spread()
}

package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/words"
)

// A valueCount is on how many slots an attribute has a value.
type valueCount struct {
	value classad.Value
	slots int
}

// valuesOf counts the values of a slot attribute on the slots that t refuses,
// commonest first. Lists and ads are left out.
func (s *survey) valuesOf(t *tally, name classad.Name) []valueCount {
	var counts []valueCount
	positions := map[uint32]int{}
	for _, v := range t.refused {
		slot, job := t.adsOn(v)
		if t.side == JobSide {
			slot, job = job, slot
		}
		value, _ := s.evaluator.Attr(name, slot, job)
		if s.steps += s.evaluator.Steps(); s.steps >= baseSteps {
			return nil
		}
		if value.Kind() >= classad.ListKind {
			continue
		}
		hash := value.Expr().Hash()
		at, ok := positions[hash]
		if !ok || !counts[at].value.Equal(value) {
			at, counts = len(counts), append(counts, valueCount{value: value})
			positions[hash] = at
		}
		counts[at].slots++
	}
	slices.SortStableFunc(counts, func(a, b valueCount) int { return b.slots - a.slots })
	return counts
}

func (s *survey) spread(t *tally, seen Seen) string {
	const shown = 3
	if seen.Side == JobSide {
		return ""
	}
	counts := s.valuesOf(t, seen.part.Expr.Name())
	if len(counts) < 2 {
		return ""
	}
	if numbers := numbersIn(counts); len(numbers) > shown {
		return fmt.Sprintf("%v to %v", numbers[0], numbers[len(numbers)-1])
	}
	var parts []string
	for _, c := range counts[:min(len(counts), shown)] {
		parts = append(parts, fmt.Sprintf("%s (%d)", valueText(c.value), c.slots))
	}
	if len(counts) > shown {
		parts = append(parts, words.Count(len(counts)-shown, "other"))
	}
	return strings.Join(parts, ", ")
}

// numbersIn returns the values that are numbers, in ascending order.
func numbersIn(counts []valueCount) []classad.Value {
	var numbers []classad.Value
	for _, c := range counts {
		if isNumber(c.value) {
			numbers = append(numbers, c.value)
		}
	}
	slices.SortFunc(numbers, func(a, b classad.Value) int { return cmp.Compare(number(a), number(b)) })
	return numbers
}

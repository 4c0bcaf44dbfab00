package main

import (
	"fmt"
	"iter"
	"strconv"
	"strings"

	"github.com/classads-go/classads/internal/terminal"
	"github.com/classads-go/classads/internal/words"
	"github.com/classads-go/classads/matchmaking"
)

// mostRows is how long a table may be without --all.
const mostRows = 12

// A listing is a page whose tables are kept short, unless all is asked for.
type listing struct {
	*terminal.Page
	all bool
}

func (l listing) fits(rows int) bool { return l.all || rows <= mostRows }

// shown returns how many rows of a long table to print.
func (l listing) shown(rows int) int {
	if l.fits(rows) {
		return rows
	}
	return mostRows - 2
}

// more ends a table that was cut to [listing.shown].
func (l listing) more(rows int, noun string) { l.leftOut(rows-l.shown(rows), "more "+noun) }

// leftOut counts the rows that a table does not show, if there are any.
func (l listing) leftOut(rows int, noun string) {
	if rows > 0 {
		l.Item(terminal.Faint, "  ", "and %s; --all lists them", words.Count(rows, noun))
	}
}

// groupBy gathers the items that have the same key, in the order of their first.
func groupBy[T any, K comparable](items []T, key func(T) K) [][]T {
	var groups [][]T
	positions := map[K]int{}
	for _, item := range items {
		k := key(item)
		i, ok := positions[k]
		if !ok {
			i = len(groups)
			positions[k] = i
			groups = append(groups, nil)
		}
		groups[i] = append(groups[i], item)
	}
	return groups
}

// jobList writes runs of ids as ranges, as in "1.0-3 1.7 2.0".
func jobList(ids []string) string {
	var parts []string
	for i := 0; i < len(ids); {
		first := ids[i]
		// A schedd's name has dots too.
		dot := strings.LastIndexByte(first, '.')
		cluster := first[:dot+1]
		last, err := strconv.Atoi(first[dot+1:])
		i++
		for err == nil && dot >= 0 && i < len(ids) && ids[i] == cluster+strconv.Itoa(last+1) {
			last++
			i++
		}
		if ids[i-1] != first {
			first += "-" + strconv.Itoa(last)
		}
		parts = append(parts, first)
	}
	return strings.Join(parts, " ")
}

// amounts lists what is not zero, as in "2 cpus, 5371 MB, 1 GPU". Disk counts
// from 1 GB, as every job has some.
func amounts(all iter.Seq2[string, float64]) string {
	const gigabyte = 1 << 20
	var parts []string
	for resource, amount := range all {
		text := words.Figure(resource, amount)
		switch lower := strings.ToLower(resource); {
		case amount == 0 || lower == "disk" && amount < gigabyte:
			continue
		case lower == "cpus" || lower == "gpus":
			text += " " + map[string]string{"cpus": "cpu", "gpus": "GPU"}[lower]
			if amount != 1 {
				text += "s"
			}
		case lower == "disk" || lower == "memory" && len(parts) == 0:
			text += " " + lower
		case lower != "memory":
			text += " " + resource
		}
		parts = append(parts, text)
	}
	return strings.Join(parts, ", ")
}

// total lists the sum of some resources.
func total(all ...matchmaking.Resources) string {
	var names []string
	sums := map[string]matchmaking.Amount{}
	for _, resources := range all {
		for name, amount := range resources.All() {
			if _, ok := sums[name]; !ok {
				names = append(names, name)
			}
			sums[name] = sums[name].Add(amount)
		}
	}
	return amounts(inOrder(names, func(name string) float64 { return sums[name].Float64() }))
}

func inOrder(resources []string, amount func(resource string) float64) iter.Seq2[string, float64] {
	return func(yield func(string, float64) bool) {
		for _, resource := range resources {
			if !yield(resource, amount(resource)) {
				return
			}
		}
	}
}

// cycleRange names the cycles from first to last.
func cycleRange(first, last int) string {
	if first == last {
		return strconv.Itoa(first)
	}
	return fmt.Sprintf("%d-%d", first, last)
}

// runs returns the bounds of each stretch of 0..n-1 whose items are the same.
func runs(n int, same func(i, j int) bool) (bounds [][2]int) {
	for first, i := 0, 1; first < n; i++ {
		if i == n || !same(first, i) {
			bounds = append(bounds, [2]int{first, i - 1})
			first = i
		}
	}
	return bounds
}

// qualified starts a headline with what it leaves out of account, if anything.
func qualified(ignored, sentence string) string {
	if ignored == "" {
		return strings.ToUpper(sentence[:1]) + sentence[1:]
	}
	return "Leaving aside " + ignored + ", " + sentence
}

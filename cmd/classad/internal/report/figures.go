package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/classads-go/classads/internal/duration"
	"github.com/classads-go/classads/internal/terminal"
	"github.com/classads-go/classads/internal/words"
)

// change writes the figure of one result or, if two differ, both.
func change(figures []string) string { return strings.Join(slices.Compact(figures), " → ") }

// round writes a number with no more digits than people compare.
func round(f float64) string {
	switch {
	case f >= 100:
		return words.Figure("", math.Round(f))
	case f >= 1:
		return words.Real(math.Round(f*10) / 10)
	}
	return words.Real(math.Round(f*100) / 100)
}

// percent says 0% only for nothing, and 100% only for all.
func percent(part, whole float64) string {
	const noise = 1e-9
	if whole <= 0 {
		return "0%"
	}
	switch p := 100 * part / whole; {
	case p > noise && p < 1:
		return "<1%"
	case p > 99 && p < 100-noise:
		return "99%"
	default:
		return fmt.Sprintf("%.0f%%", p)
	}
}

func cpuTime(seconds float64) string {
	if seconds < duration.Hour {
		return round(seconds) + " cpu-seconds"
	}
	return round(seconds/duration.Hour) + " cpu-hours"
}

// shorten fits a name in a width. The end of the part before any @domain tells most about a
// submitter or a group, so the domain goes first, and then the beginning.
func shorten(name string, width int) string {
	const ellipsis = "..."
	name = terminal.Line(name)
	if terminal.Width(name) <= width {
		return name
	}
	name, _, _ = strings.Cut(name, "@")
	if terminal.Width(name) <= width {
		return name
	}
	tail := []rune(name)
	tail = tail[max(len(tail)-width, 0):]
	for len(tail) > 0 && terminal.Width(string(tail)) > width-len(ellipsis) {
		tail = tail[1:]
	}
	return ellipsis + string(tail)
}

func sizeName(cpus, gpus int) string {
	if gpus == 0 {
		return words.Count(cpus, "cpu")
	}
	return words.Count(cpus, "cpu") + ", " + words.Count(gpus, "GPU")
}

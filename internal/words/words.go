// Package words writes numbers, amounts and lists as they appear in messages.
package words

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Number returns n with its thousands set apart, as in "20,000".
func Number(n int) string {
	s := strconv.Itoa(n)
	for i := len(s) - 3; i > 0 && s[i-1] != '-'; i -= 3 {
		s = s[:i] + "," + s[i:]
	}
	return s
}

// Count returns "1 job" or "20,000 jobs", for a noun whose plural ends in s.
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Number(n) + " " + noun
}

// Real returns f in full, with no exponent and nothing between its thousands, so
// that it can be pasted into an expression.
func Real(f float64) string { return strconv.FormatFloat(f, 'f', -1, 64) }

// List joins items as in "a, b and c".
func List(items []string) string {
	if last := len(items) - 1; last > 0 {
		return strings.Join(items[:last], ", ") + " and " + items[last]
	}
	return strings.Join(items, "")
}

// longestQuote is how many characters of the input a message repeats.
const longestQuote = 120

// Clip shortens text from the input for a message. What it cuts ends in "...".
func Clip(s string) string {
	if kept := fmt.Sprintf("%.*s", longestQuote, s); len(kept) < len(s) {
		return kept + "..."
	}
	return s
}

// Figure writes an amount of a resource, with a unit for Memory, which is given in
// MB, and for Disk, which is given in KB. Memory stays in MB below 128 GB, since
// policies are written in MB. Larger units are rounded to a tenth.
func Figure(resource string, amount float64) string {
	units := []string{"KB", "MB", "GB", "TB", "PB"}
	limit := 1024.0
	switch {
	case amount == 0:
		return "0"
	case strings.EqualFold(resource, "Memory"):
		units, limit = units[1:], 128<<10
	case strings.EqualFold(resource, "Disk"):
	case amount == math.Trunc(amount) && amount < math.MaxInt32:
		return Number(int(amount))
	default:
		return Real(amount)
	}
	for amount >= limit && len(units) > 1 {
		amount = math.Round(amount/1024*10) / 10
		units, limit = units[1:], 1024
	}
	return Real(amount) + " " + units[0]
}

// Quantity writes an amount with the name of its resource, as in "1 Cpu", "4 GPUs"
// or "2048 MB of Memory".
func Quantity(resource string, amount float64) string {
	switch strings.ToLower(resource) {
	case "memory", "disk":
		if amount != 0 {
			return Figure(resource, amount) + " of " + resource
		}
	case "cpus", "gpus":
		if amount == 1 {
			return "1 " + resource[:len(resource)-1]
		}
	}
	return Figure(resource, amount) + " " + resource
}

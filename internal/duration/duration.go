// Package duration reads and writes lengths of time as people type them, such as 90m or 7d.
package duration

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"
)

// Units, in seconds.
const (
	Minute = 60
	Hour   = 60 * Minute
	Day    = 24 * Hour
)

const longest = 10 * 365 * Day * time.Second

var (
	errSyntax  = errors.New("not a length of time such as 90s, 30m, 12h or 7d")
	errTooLong = errors.New("longer than ten years")
)

// Parse reads what [time.ParseDuration] does, which may follow a number of days, as in 1d12h.
// A bare number is seconds. The result is from zero to ten years.
func Parse(text string) (time.Duration, error) {
	text = strings.ToLower(strings.TrimSpace(text))
	if text == "" || strings.ContainsAny(text, "+-") {
		return 0, errSyntax
	}
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	days, rest, hasDays := strings.Cut(text, "d")
	if !hasDays {
		days, rest = "0", text
	}
	if rest == "" {
		rest = "0"
	}
	count, countErr := strconv.ParseFloat(days, 64)
	length, lengthErr := time.ParseDuration(rest)
	switch {
	case countErr != nil || lengthErr != nil || strings.Trim(days, "0123456789.") != "":
		return 0, errSyntax
	case count*Day+length.Seconds() > longest.Seconds():
		return 0, errTooLong
	}
	return time.Duration(count*Day*float64(time.Second)) + length, nil
}

// Format writes seconds in at most two units, as in 45s, 5m30s, 36h or 2d4h. What is smaller
// than the second unit is dropped.
func Format(seconds int64) string {
	switch {
	case seconds >= 2*Day:
		return twoUnits(seconds/Day, "d", seconds%Day/Hour, "h")
	case seconds >= Hour:
		return twoUnits(seconds/Hour, "h", seconds%Hour/Minute, "m")
	case seconds >= 2*Minute || seconds == Minute:
		return twoUnits(seconds/Minute, "m", seconds%Minute, "s")
	}
	return fmt.Sprintf("%ds", seconds)
}

func twoUnits(large int64, largeUnit string, small int64, smallUnit string) string {
	if small == 0 {
		return fmt.Sprintf("%d%s", large, largeUnit)
	}
	return fmt.Sprintf("%d%s%d%s", large, largeUnit, small, smallUnit)
}

// Package timetext reads and writes the text inside absTime("...") and
// relTime("..."). Where it copies HTCondor, the source is classad/literals.cpp for
// reading and classad/util.cpp for writing.
package timetext

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
)

// Each field of a date takes a fixed number of characters, of which the leading
// digits count. Anything that is not a digit parts the fields.
var (
	datePattern = lazyPattern(`(?s)^\D*(\d...)` + strings.Repeat(`(?:\D*(\d.))?`, 5) + `\D*$`)
	zonePattern = lazyPattern(`(?:[zZ]\s*|([-+])(\d\d):?(\d\d))$`)
	spanPattern = lazyPattern(`^\s*(-)?\s*(?:(\d*)\s*[dD+])??\s*(?:(\d*)\s*[hH:])??\s*(?:(\d*)\s*[mM:])??` +
		`\s*(?:(\d*\.?\d+)|(\d*\.?\d*)\s*[sS])?\s*$`)
)

func lazyPattern(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// ParseAbs reads a date such as 2024-02-29T12:34:56-08:00, and returns seconds
// since 1970 and seconds east of UTC. A date with no offset is in zone.
//
// As in HTCondor, fields out of range carry over, and a missing day is day 0:
// the last of the month before.
func ParseAbs(text string, zone *time.Location) (unix int64, offset int32, ok bool) {
	if z := zonePattern().FindStringSubmatch(text); z != nil {
		east := leadingNumber(z[2])*3600 + leadingNumber(z[3])*60
		if z[1] == "-" {
			east = -east
		}
		text, zone = strings.TrimSuffix(text, z[0]), time.FixedZone("", east)
	}
	f := datePattern().FindStringSubmatch(text)
	if f == nil {
		return 0, 0, false
	}
	month := time.January
	if f[2] != "" {
		month = time.Month(leadingNumber(f[2]))
	}
	t := time.Date(leadingNumber(f[1]), month, leadingNumber(f[3]),
		leadingNumber(f[4]), leadingNumber(f[5]), leadingNumber(f[6]), 0, zone)
	_, east := t.Zone()
	return t.Unix(), int32(east), true
}

func leadingNumber(s string) int {
	n := 0
	for i := 0; i < len(s) && '0' <= s[i] && s[i] <= '9'; i++ {
		n = n*10 + int(s[i]-'0')
	}
	return n
}

// AppendAbs appends a time in the form 2024-02-29T12:34:56-08:00. As in
// HTCondor, UTC is -00:00.
func AppendAbs(dst []byte, unix int64, offset int32) []byte {
	dst = time.Unix(unix+int64(offset), 0).UTC().AppendFormat(dst, "2006-01-02T15:04:05")
	sign, minutes := '+', int64(offset)/60
	if offset <= 0 {
		sign, minutes = '-', -minutes
	}
	return fmt.Appendf(dst, "%c%02d:%02d", sign, minutes/60, minutes%60)
}

// ParseRel reads a length of time, [-][[[days+]hours:]minutes:]seconds or the
// like of "1d 2h 3m 4.5s", and returns it in seconds.
func ParseRel(text string) (seconds float64, ok bool) {
	f := spanPattern().FindStringSubmatch(text)
	if f == nil {
		return 0, false
	}
	seconds = number(f[2])*86400 + number(f[3])*3600 + number(f[4])*60 + number(f[5]+f[6])
	if f[1] != "" {
		seconds = -seconds
	}
	return seconds, true
}

// number reads a field that the pattern has checked; an empty one is 0.
func number(field string) float64 {
	f, _ := strconv.ParseFloat(field, 64)
	return f
}

// AppendRel appends a length of time in the form 1+02:03:04, without the
// leading fields that are zero. Seconds keep six digits, as in HTCondor.
func AppendRel(dst []byte, seconds float64) []byte {
	if seconds < 0 {
		dst = append(dst, '-')
	}
	seconds = math.Abs(seconds)
	days := math.Floor(seconds / 86400)
	hours := math.Floor(math.Mod(seconds, 86400) / 3600)
	minutes := math.Floor(math.Mod(seconds, 3600) / 60)
	switch {
	case days > 0:
		dst = fmt.Appendf(dst, "%.0f+%02.0f:%02.0f:", days, hours, minutes)
	case hours > 0:
		dst = fmt.Appendf(dst, "%02.0f:%02.0f:", hours, minutes)
	case minutes > 0:
		dst = fmt.Appendf(dst, "%02.0f:", minutes)
	}
	return fmt.Appendf(dst, "%02.6g", math.Mod(seconds, 60))
}

package rules

import (
	"math"
	"strconv"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/internal/macro"
)

// A rounding is one SCHEDD_ROUND_ATTR_name. The schedd rounds such an attribute
// up, so that more jobs look alike, and keeps the exact number in name_RAW.
type rounding struct {
	knob      config.Knob
	name, raw classad.Name
	percent   float64 // of the number's order of magnitude
	multiple  float64 // if percent is 0
}

const roundingPrefix = "SCHEDD_ROUND_ATTR_"

func (r *Rules) readRoundings() error {
	names := []string{roundingPrefix + "DiskUsage", roundingPrefix + "ExecutableSize", roundingPrefix + "ImageSize"}
	for name := range r.config.Names() {
		if strings.HasPrefix(macro.Key(name), roundingPrefix) {
			names = append(names, name)
		}
	}
	seen := make(map[string]bool)
	for _, name := range names {
		knob, err := r.config.Lookup(name)
		if err != nil {
			return err
		}
		if seen[macro.Key(name)] || !knob.Defined() {
			continue
		}
		seen[macro.Key(name)] = true
		attr := name[len(roundingPrefix):]
		next := rounding{knob: knob, name: classad.NewName(attr), raw: classad.NewName(attr + "_RAW")}
		if percent, ok := strings.CutSuffix(knob.Value, "%"); ok {
			next.percent, _ = strconv.ParseFloat(percent, 64)
		} else {
			digits, err := knob.Number()
			if err != nil {
				return err
			}
			next.multiple = math.Pow10(int(min(max(digits, 0), 9)))
		}
		r.roundings = append(r.roundings, next)
	}
	return nil
}

// round follows SetAttribute in qmgmt.cpp.
func (r *run) round(rule rounding) {
	x, _ := r.get(rule.name)
	v, _ := x.Value()
	n, isInt := v.Int()
	const largest = 1 << 50
	if !isInt || n <= 0 || n > largest {
		return
	}
	multiple := rule.multiple
	if rule.percent > 0 {
		multiple = math.Pow10(int(math.Floor(math.Log10(float64(n)/5)+1))) * min(rule.percent, 1000) / 100
	}
	if multiple <= 0 {
		return
	}
	rounded := int64(math.Ceil(float64(n)/multiple) * multiple)
	switch {
	case rounded == n:
		return
	case rule.knob.Set:
		r.set(Effect{Knob: rule.knob.Name, Position: rule.knob.Position}, rule.name, classad.Int(rounded).Expr())
	default:
		r.put(rule.name, classad.Int(rounded).Expr())
	}
	r.put(rule.raw, x)
}

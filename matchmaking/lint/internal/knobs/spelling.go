package knobs

import (
	"fmt"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/suggest"
	"github.com/classads-go/classads/internal/words"
	"github.com/classads-go/classads/matchmaking/internal/known"
	"github.com/classads-go/classads/matchmaking/lint/internal/report"
)

// checkSpelling finds a knob that nothing reads, and that is nearly one that
// HTCondor does.
func (s *Site) checkSpelling(name string, at classad.Position) {
	upper, bare := strings.ToUpper(name), known.BareKnob(name)
	if known.IsKnob(bare) || s.isMacro(name) {
		return
	}
	meant := s.meantKnob(upper, bare)
	if meant == "" || s.isOtherWord(upper, strings.ToUpper(meant)) {
		return
	}
	fix := "write " + meant
	if d := lastDefinition(s.cfg, meant); d.Position.Line > 0 {
		fix = fmt.Sprintf("remove it or, if it is meant to change what %v sets, write %s", d.Position, meant)
	}
	s.add(at, report.MisspeltKnob, "nothing reads "+words.Clip(name), fix)
}

// meantKnob returns the knob that an unknown one misspells, or "".
func (s *Site) meantKnob(name, bare string) string {
	prefix := strings.TrimSuffix(name, bare)
	if whole := s.completedKnob(name, bare); whole != "" {
		return prefix + whole
	}
	// CONSUMPTION_ takes any resource's name, which would hide CONSUMPTION_POLCY.
	resource, isConsumption := strings.CutPrefix(bare, "CONSUMPTION_")
	if known.IsInFamily(bare) && (!isConsumption || s.checker.Exists(resource)) {
		return ""
	}
	if near := s.knobSpeller.Correct(known.Numberless(bare)); near != "" {
		return prefix + known.Renumbered(near, bare)
	}
	if near := s.knobSpeller.Correct(known.Numberless(name)); near != "" && strings.HasPrefix(prefix, "SLOT") {
		return known.Renumbered(near, name)
	}
	if near := s.meantMember(bare); near != "" {
		return prefix + near
	}
	if i := strings.LastIndexByte(bare, '_'); i > 0 && !strings.HasSuffix(bare, "S") {
		if _, isSlip := suggest.Slip(bare[i+1:], []string{"LIMIT"}); isSlip {
			return prefix + bare[:i] + "_LIMIT"
		}
	}
	return ""
}

// completedKnob returns the one knob that is a long name with one more word, or "".
func (s *Site) completedKnob(name, bare string) string {
	if strings.Count(bare, "_") < 2 {
		return ""
	}
	if known.IsInFamily(bare) { // only a limit that is no number is suspect
		if _, err := s.cfg.Number(name, 0); err == nil || !s.isLimit(name) {
			return ""
		}
	}
	var whole []string
	for _, knob := range known.Knobs().StartingWith(bare + "_") {
		if !strings.Contains(knob[len(bare)+1:], "_") {
			whole = append(whole, knob)
		}
	}
	if len(whole) != 1 {
		return ""
	}
	return whole[0]
}

// isOtherWord reports whether two names differ by a word of its own, and not by
// a slip: SPOOL for POOL, or the name of a daemon that the site has added.
func (s *Site) isOtherWord(name, meant string) bool {
	written, intended := strings.Split(name, "_"), strings.Split(meant, "_")
	if len(written) == 1 || len(written) != len(intended) {
		return false
	}
	for i, word := range written {
		if word == intended[i] || word == "" {
			continue
		}
		if s.defined.Has(word) || word[1:] == intended[i] && known.IsKnob(word) {
			return true
		}
	}
	return false
}

package knobs

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/suggest"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/internal/known"
	"github.com/classads-go/classads/matchmaking/lint/internal/report"
	"github.com/classads-go/classads/matchmaking/lint/internal/trial"
	"github.com/classads-go/classads/matchmaking/submit/rules"
)

// maxExpansion is how many bytes the knobs of one configuration may expand to in
// all. Each is checked in full, however much it shares with others.
const maxExpansion = 64 << 20

// daemons are those whose view of a configuration is checked. A tool sees the
// knobs that are for all of them.
var daemons = []string{"TOOL", "STARTD", "NEGOTIATOR", "SCHEDD", "SUBMIT", "DEFRAG"}

// A Site is one configuration under scrutiny.
type Site struct {
	*Set
	given *config.Config
	cfg   *config.Config // with a machine's facts
	views map[string]*view

	// isPartial is set if HTCondor would read lines that are not at hand. A knob that
	// the configuration lacks is then no mistake.
	isPartial bool

	advertised []advertisedKnob
	ads        map[known.Side]*classad.Ad // what it gives to every job and slot
	dropped    suggest.Lexicon            // the names that lists have lost or lack
	rules      *rules.Rules
	features   trial.Features
	undefined  []undefinedMacro
	expanded   int
	failed     map[classad.Position]bool // lines whose failure has been reported
}

// sizeFacts stand in for a machine where sizes are needed only to get a number.
var sizeFacts = config.Facts{
	"DETECTED_CPUS": "64", "DETECTED_CORES": "64", "DETECTED_PHYSICAL_CPUS": "64", "DETECTED_MEMORY": "262144",
}

func (set *Set) newSite(cfg *config.Config) *Site {
	facts := maps.Clone(sizeFacts)
	if len(set.machines) > 0 {
		maps.Copy(facts, set.machines[0].Facts())
	}
	s := &Site{
		Set: set, given: cfg, cfg: cfg.WithFacts(facts), views: map[string]*view{}, failed: map[classad.Position]bool{},
	}
	if s.cfg.Err() != nil && len(set.machines) == 0 {
		s.cfg = cfg
	}
	for _, daemon := range daemons {
		for _, w := range s.view(daemon).cfg.Warnings() {
			s.isPartial = s.isPartial || w.Kind.LeavesOut()
		}
	}
	for _, resource := range s.customResources() {
		s.checker.LearnResource(resource)
	}
	s.learnAdvertised()
	s.learnLists()
	s.learnTransforms()
	return s
}

// view returns the configuration as a daemon reads it.
func (s *Site) view(daemon string) *view {
	if s.views[daemon] == nil {
		s.views[daemon] = &view{
			Site: s, cfg: s.cfg.For(daemon),
			lines: map[string]*line{}, listings: map[string]map[string]classad.Position{},
		}
	}
	return s.views[daemon]
}

// customResources returns those that the configuration declares.
func (s *Site) customResources() []string {
	var names []string
	for name := range s.view("STARTD").cfg.Names() {
		resource, ok := strings.CutPrefix(known.BareKnob(name), "MACHINE_RESOURCE_")
		if ok && resource != "NAMES" {
			length := len(strings.TrimPrefix(resource, "INVENTORY_"))
			names = append(names, name[len(name)-length:]) // as it is spelt
		}
	}
	return names
}

// Check applies the rules for knobs.
func (s *Site) Check() {
	s.checkSlots()
	for _, daemon := range daemons {
		if v := s.view(daemon); !s.Fail(v.cfg.Err(), report.Syntax, "correct the line") {
			v.checkWarnings()
		}
	}
	s.checkReplacedLists()
	for _, l := range nameLists {
		s.view(l.daemon).checkList(l)
	}
	for _, daemon := range daemons {
		s.view(daemon).checkExpressionKnobs(daemon)
	}
	s.checkAdvertised()
	s.checkGroups()
	s.checkTransforms()
	if v := s.view("TOOL"); v.cfg.Err() == nil {
		v.checkOtherKnobs()
	}
	s.reportUndefinedMacros()
}

// ForTrial returns what the trials need to know, once the site has been checked.
func (s *Site) ForTrial() trial.Site {
	site := trial.Site{
		Given: s.given, Config: s.cfg,
		Features: s.features, Resources: s.customResources(), JobAttrs: s.ads[known.JobSide],
	}
	for name := range s.cfg.Names() {
		if d := lastDefinition(s.cfg, name); s.isLimit(name) && isOwn(name, d) && !s.failed[d.Position] {
			site.LimitAt = d.Position
			break
		}
	}
	return site
}

// checkWarnings reports what the reader of the files doubted, and what it left out.
func (v *view) checkWarnings() {
	for _, w := range v.cfg.Warnings() {
		switch last := lastDefinition(v.cfg, w.Knob); {
		case w.Kind.LeavesOut():
			v.report.Skip(w.Position, "%s", w.Message)
		case strings.EqualFold(w.Knob, "RunBenchmarks"): // old stock files set it with a colon, which config.cpp allows
		case w.Kind.IsMistake() && (last.Position != w.Position || last.Template != "" || isOwn(w.Knob, last)):
			v.add(w.Position, report.MisreadLine, w.Cause, cmp.Or(w.Fix, "rewrite the line"))
		}
	}
}

// add reports a mistake that explains whatever else goes wrong with its line.
func (s *Site) add(at classad.Position, rule report.Rule, cause, fix string) {
	s.report.Add(at, rule, cause, fix)
	s.failed[at] = true
}

// Fail reports whether there is an error. That becomes a finding, which has the
// given fix unless the error has its own, or else it ends the check.
func (s *Site) Fail(err error, rule report.Rule, fix string) bool {
	e, isPlaced := errors.AsType[*config.Error](err)
	switch {
	case err == nil:
		return false
	case report.IsRefusal(err):
		s.report.Stop(err)
	case !isPlaced:
		s.report.Skip(s.given.Start(), "%v", err)
	case s.failed[e.Position]:
	case e.Position.Line == 0, errors.Is(err, config.ErrMissingFact):
		s.report.Skip(e.Position, "%v", e.Err)
	default:
		s.add(e.Position, rule, e.Err.Error(), cmp.Or(e.Fix, fix))
	}
	return true
}

// spend counts work towards [maxExpansion].
func (s *Site) spend(at classad.Position, bytes int) {
	s.expanded += bytes
	if s.expanded > maxExpansion {
		err := fmt.Errorf("%w: the knobs expand to more than %d bytes in all", classad.ErrLimit, maxExpansion)
		s.report.Stop(&config.Error{Position: at, Err: err})
	}
}

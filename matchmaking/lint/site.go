package lint

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/config"
)

// MaxExpansion is how many bytes the knobs of one configuration may expand to
// in all. Each is checked in full, however much it shares with others.
const MaxExpansion = 64 << 20

// A site is one configuration under scrutiny.
type site struct {
	*linter
	given *config.Config
	cfg   *config.Config // with a machine's facts
	views map[string]*view

	advertised map[side]*classad.Ad
	families   map[string]*expressionKnob
	groupKnobs *speller
	features   features
	expanded   int
	broken     map[classad.Position]bool // lines whose failure has been reported
}

// sizeFacts stand in for a machine where sizes are needed only to get a number.
var sizeFacts = config.Facts{"DETECTED_CPUS": "64", "DETECTED_CORES": "64", "DETECTED_PHYSICAL_CPUS": "64", "DETECTED_MEMORY": "262144"}

// newSite also teaches the linter the attributes that cfg makes.
func (l *linter) newSite(cfg *config.Config) *site {
	facts := maps.Clone(sizeFacts)
	if len(l.in.Machines) > 0 {
		maps.Copy(facts, l.in.Machines[0].Facts())
	}
	s := &site{
		linter: l, given: cfg, cfg: cfg.WithFacts(facts), views: map[string]*view{},
		advertised: map[side]*classad.Ad{}, families: map[string]*expressionKnob{}, broken: map[classad.Position]bool{},
	}
	if s.cfg.Err() != nil && len(l.in.Machines) == 0 {
		s.cfg = cfg
	}
	s.groupKnobs = groupKnobs(s.cfg)
	for _, resource := range s.customResources() {
		addResource(l.names.site, resource)
	}
	attrs := map[side][]classad.Attr{}
	for a := range s.advertisedKnobs {
		l.names.site.add(a.attribute)
		l.knobs.advertised[strings.ToLower(a.attribute)] = true
		knob, _ := a.view.lookup(a.attribute)
		if x, err := knob.Expr(); err == nil {
			attrs[a.side] = append(attrs[a.side], classad.NewAttr(a.attribute, x))
		}
	}
	for _, of := range []side{jobSide, slotSide} {
		s.advertised[of] = classad.NewAd(attrs[of]...)
	}
	return s
}

func (s *site) view(daemon string) *view {
	if s.views[daemon] == nil {
		s.views[daemon] = &view{site: s, cfg: s.cfg.For(daemon), lines: map[string]*line{}}
	}
	return s.views[daemon]
}

// An advertisedKnob is one that a list such as STARTD_ATTRS puts in an ad.
type advertisedKnob struct {
	view      *view
	attribute string
	side      side
}

var attributeLists = anyOf(`(STARTD|SUBMIT|MASTER|SCHEDD|COLLECTOR|NEGOTIATOR)_(ATTRS|EXPRS) STARTD_LATCH_EXPRS`)

func (s *site) advertisedKnobs(yield func(advertisedKnob) bool) {
	for name := range s.cfg.Names() {
		list := slotPrefix.ReplaceAllString(bareKnob(name), "")
		if !attributeLists.MatchString(list) {
			continue
		}
		daemon, _, _ := strings.Cut(list, "_")
		of := map[string]side{"STARTD": slotSide, "SUBMIT": jobSide}[daemon]
		knob, _ := s.view(daemon).lookup(name)
		for _, item := range knob.List() {
			if s.stopped() || !yield(advertisedKnob{s.view(daemon), strings.TrimPrefix(item, "+"), of}) {
				return
			}
		}
	}
}

// customResources returns those that the configuration declares.
func (s *site) customResources() []string {
	var names []string
	for name := range s.cfg.Names() {
		resource, ok := strings.CutPrefix(bareKnob(name), "MACHINE_RESOURCE_")
		if ok && resource != "NAMES" {
			names = append(names, name[len(name)-len(strings.TrimPrefix(resource, "INVENTORY_")):])
		}
	}
	return names
}

func (s *site) check() {
	s.checkSlots()
	for _, daemon := range []string{"TOOL", "STARTD", "NEGOTIATOR", "SCHEDD", "SUBMIT", "DEFRAG"} {
		v := s.view(daemon)
		if s.fail(v.cfg.Err(), Syntax, "correct the line") {
			continue
		}
		s.checkWarnings(v.cfg)
		for name := range v.cfg.Names() {
			if k := s.expressionKnob(name); k != nil && k.daemon == daemon && !s.stopped() {
				v.checkExpression(name, k.side, k.role, Syntax)
			}
		}
	}
	for a := range s.advertisedKnobs {
		a.view.checkExpression(a.attribute, a.side, noRole, NotAdvertised)
	}
	if v := s.view("TOOL"); v.cfg.Err() == nil {
		v.checkOtherKnobs()
	}
	s.checkMatchmaking()
}

// expressionKnob is expressionKnobOf, but for the site's own macros that a family
// with free names would take in.
func (s *site) expressionKnob(name string) *expressionKnob {
	k, known := s.families[name]
	if !known {
		if k = expressionKnobOf(strings.ToUpper(name)); k != nil && !isBuiltInKnob(bareKnob(name)) && s.knobs.isMacro(name) {
			k = nil
		}
		s.families[name] = k
	}
	return k
}

func (s *site) checkWarnings(cfg *config.Config) {
	for _, w := range cfg.Traps() {
		cause, fix := splitAdvice(w.Message, "rewrite the line")
		s.add(w.Position, MisreadLine, cause, fix)
		s.broken[w.Position] = true
	}
}

// fail reports whether there is an error, and makes it a finding or ends the check.
func (s *site) fail(err error, rule Rule, fix string) bool {
	e, placed := errors.AsType[*config.Error](err)
	switch {
	case err == nil:
		return false
	case isRefusal(err):
		s.err = err
	case placed && e.Position.Line > 0 && !s.broken[e.Position] && !errors.Is(err, config.ErrMissingFact):
		s.broken[e.Position] = true
		cause, fix := splitAdvice(e.Err.Error(), fix)
		s.add(e.Position, rule, cause, fix)
	}
	return true
}

// spend counts work towards [MaxExpansion].
func (s *site) spend(at classad.Position, bytes int) {
	if s.expanded += bytes; s.expanded > MaxExpansion && s.err == nil {
		s.err = &config.Error{Position: at, Err: fmt.Errorf("%w: the knobs expand to more than %d bytes in all", classad.ErrLimit, MaxExpansion)}
	}
}

// lookup expands a knob, and reports whether it could.
func (v *view) lookup(name string) (config.Knob, bool) {
	const perUse = 64
	knob, err := v.cfg.Lookup(name)
	v.spend(knob.Where(), len(knob.Value)+perUse*len(knob.Uses))
	return knob, !v.fail(err, BadValue, "correct the macros in the value") && v.err == nil
}

// parse returns a knob as an expression, if it is one. A text that is not is a
// finding of the given rule, unless that has a cause which is reported already.
func (v *view) parse(name string, unparsed Rule) (x classad.Expr, lines []*line, ok bool) {
	knob, ok := v.lookup(name)
	if lines = v.linesOf(name); !ok || len(lines) == 0 || !v.checkMacros(knob, lines) || strings.TrimSpace(knob.Value) == "" {
		return x, nil, false
	}
	x, err := knobParser.ParseExpr(knob.Value)
	e, failed := errors.AsType[*classad.SyntaxError](err)
	if !failed {
		return x, lines, true
	}
	// The faulty line is the innermost that is no expression by itself.
	at := lines[0]
	for _, ln := range lines {
		if v.broken[ln.Position] {
			return x, nil, false
		}
		if !ln.parses && ln.isWritten() {
			at = ln
		}
	}
	v.broken[at.Position], v.broken[knob.Position] = true, true
	switch {
	case isRefusal(err):
		v.err = knob.Errorf("%w", err)
	case len(knob.Missing) > 0 && at.parses || at.Position.Line == 0:
	case unparsed == NotAdvertised:
		v.add(at.Position, unparsed, fmt.Sprintf("%s is advertised but is not an expression, so it never reaches the ad", clip(name)),
			fmt.Sprintf("if it is text, write %s = %s", clip(name), quote(strings.TrimSpace(knob.Value))))
	default:
		v.add(at.Position, unparsed, fmt.Sprintf("%s is not an expression: %s", clip(name), e.Message), "correct the expression, which expands to "+clip(knob.Value))
	}
	return x, nil, false
}

// checkExpression applies the rules for expressions to a knob.
func (v *view) checkExpression(name string, of side, r role, unparsed Rule) {
	x, lines, ok := v.parse(name, unparsed)
	if !ok {
		return
	}
	s := subject{linter: v.linter, name: clip(name), expr: x, role: r, side: of, ad: v.advertised[of], isKnob: true}
	if unparsed == NotAdvertised {
		s.checkStoredString()
	}
	regrouped := slices.ContainsFunc(lines, func(ln *line) bool { return ln.regrouped })
	for _, n := range s.check() {
		ln := locate(lines, n.culprit)
		if !ln.isWritten() || regrouped && (n.rule == Precedence || n.rule == SwallowedComparison) {
			continue
		}
		// Named for its line, a mistake in a macro that many knobs use is one finding.
		v.add(ln.Position, n.rule, clip(ln.knob)+strings.TrimPrefix(n.cause, s.name), n.fix)
	}
	v.features.notice(&s, locate(lines, classad.Ref(usageQuota)).Position)
}

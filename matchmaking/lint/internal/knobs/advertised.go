package knobs

import (
	"fmt"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/suggest"
	"github.com/classads-go/classads/internal/words"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/known"
	"github.com/classads-go/classads/matchmaking/lint/internal/expression"
	"github.com/classads-go/classads/matchmaking/lint/internal/report"
)

// An advertisedKnob is one that a list such as STARTD_ATTRS puts in an ad.
type advertisedKnob struct {
	view *view
	list string
	name string
	side known.Side
}

var attributeLists = known.AnyOf(`(SYSTEM_)?(STARTD|SUBMIT|MASTER|SCHEDD|COLLECTOR|NEGOTIATOR)_(ATTRS|EXPRS)
	STARTD_LATCH_EXPRS`)

// attributeListOf returns the daemon that reads a knob as a list of attributes, or "".
func attributeListOf(name string) string {
	list := known.WithoutSlots(known.BareKnob(name))
	if !strings.HasSuffix(list, "S") || !attributeLists.MatchString(list) {
		return ""
	}
	daemon, _, _ := strings.Cut(strings.TrimPrefix(list, "SYSTEM_"), "_")
	return daemon
}

// learnAdvertised finds the knobs that go into ads.
func (s *Site) learnAdvertised() {
	attrs := map[known.Side][]classad.Attr{}
	lists := s.namesForAnyDaemon()
	if !s.defined.Has("SYSTEM_STARTD_ATTRS") { // its default advertises a few knobs
		lists = append(lists, "SYSTEM_STARTD_ATTRS")
	}
	for _, list := range lists {
		daemon := attributeListOf(list)
		if daemon == "" {
			continue
		}
		v := s.view(daemon)
		side := map[string]known.Side{"STARTD": known.SlotSide, "SUBMIT": known.JobSide}[daemon]
		items, _ := v.lookup(list) // it reports a failure, here and below
		for _, item := range items.List() {
			if s.report.Stopped() {
				break
			}
			name := strings.TrimPrefix(item, "+")
			s.advertised = append(s.advertised, advertisedKnob{v, list, name, side})
			if meant := s.meantAttribute(name); meant != "" {
				s.dropped.Accept(meant)
				continue
			}
			s.checker.LearnConfigured(name)
			s.listed[listItem{daemon, strings.ToUpper(name)}] = true
			knob, _ := v.lookup(name)
			if x, err := knob.Expr(); err == nil {
				attrs[side] = append(attrs[side], classad.NewAttr(name, x))
			}
		}
	}
	s.ads = map[known.Side]*classad.Ad{
		known.JobSide: classad.NewAd(attrs[known.JobSide]...), known.SlotSide: classad.NewAd(attrs[known.SlotSide]...),
	}
}

// namesForAnyDaemon returns the knobs that any daemon finds set, each once.
func (s *Site) namesForAnyDaemon() []string {
	var names []string
	var seen suggest.Lexicon
	for _, daemon := range daemons {
		for name := range s.view(daemon).cfg.Names() {
			prefix, _, hasPrefix := strings.Cut(name, ".")
			// The daemon's own view has such a knob without its prefix.
			isPrefixed := hasPrefix && slices.Contains(daemons, strings.ToUpper(prefix))
			if !seen.Has(name) && !isPrefixed {
				seen.Accept(name)
				names = append(names, name)
			}
		}
	}
	return names
}

// meantAttribute returns the knob that an item of a list of attributes misspells, or
// "". An item that merely has no value is sound: sites set some on a few machines.
func (s *Site) meantAttribute(item string) string {
	if s.defined.Has(item) || known.IsKnob(item) {
		return ""
	}
	if bare := strings.Trim(item, `"';`); s.defined.Has(bare) {
		return bare
	}
	if near := s.macroSpeller.Correct(item); s.defined.Has(near) && !known.IsKnob(near) {
		return near
	}
	return ""
}

// checkAdvertised checks the knobs that go into ads, and the lists that name them.
func (s *Site) checkAdvertised() {
	for _, a := range s.advertised {
		if s.report.Stopped() {
			return
		}
		if meant := s.meantAttribute(a.name); meant != "" && !s.checker.IsConfigured(meant) {
			s.add(a.view.lineListing(a.list, a.name), report.MissingKnob,
				fmt.Sprintf("%s names %s, which has no value, so it is skipped and %s is never advertised",
					a.list, words.Clip(a.name), meant), "write "+meant)
		}
		a.view.checkExpression(a.name, a.side, expression.Data)
	}
	for _, list := range s.namesForAnyDaemon() {
		if daemon := attributeListOf(list); daemon != "" {
			s.view(daemon).checkExpandedItems(list)
		}
	}
	s.checkWhatJobsAsk()
}

// checkExpandedItems finds STARTD_ATTRS = $(Name), which lists a value for a name.
func (v *view) checkExpandedItems(list string) {
	for ln := v.line(list); ln != nil; ln = ln.earlier {
		for _, m := range ln.macros {
			source := v.source(ln, m)
			if !ln.isOwn || source == nil || !source.parses || source.skeleton.Op() != classad.OpLiteral {
				continue
			}
			name := words.Clip(m.Name)
			v.add(ln.Position, report.NotAdvertised,
				fmt.Sprintf("%s lists the value of %s, %s, and not its name, so it is never advertised",
					list, name, words.Clip(source.Text)), fmt.Sprintf("write %s for $(%[1]s)", name))
		}
	}
}

// startdPolicy are the knobs that a startd puts in its own copy of each slot's ad
// (ResMgr.cpp).
var startdPolicy = known.AnyOf(`(suspend|continue|preempt|kill|want_suspend|want_vacate)(_vanilla|_vm)? want_hold.*
	claim_worklife periodic_checkpoint runbenchmarks (start|evict)_backfill hibernate`)

// isUnadvertised reports whether a name is a knob that the site sets, or one of the
// usual macros, and no attribute of HTCondor's or of any slot.
func (s *Site) isUnadvertised(name classad.Name) bool {
	text := name.String()
	isListedFor := func(daemon string) bool { return s.listed[listItem{daemon, strings.ToUpper(text)}] }
	isKnob := s.defined.Has(text) || name.Lower() == "minute" || name.Lower() == "hour"
	return isKnob && !s.checker.Slots.Has(name) && !known.IsAttribute(text) &&
		!startdPolicy.MatchString(name.Lower()) &&
		!slices.ContainsFunc([]string{"STARTD", "SUBMIT", "SCHEDD", "NEGOTIATOR"}, isListedFor)
}

// checkKnobsAsAttributes reports whether an expression reads a knob as if it were
// an attribute, which it is only if a list advertises it.
func (v *view) checkKnobsAsAttributes(subject expression.Subject, lines []*line) bool {
	if subject.Side == known.AnySide && subject.Role == expression.Formula {
		return false // nothing says in which ad it is evaluated
	}
	// A knob that is also expanded, as in (MaxHours ?: $(MaxHours)), shares its name
	// with an attribute on purpose.
	var passed, ofTarget suggest.Lexicon
	for _, ln := range lines {
		passed.Accept(ln.knob)
	}
	for ref := range exprs.References(subject.Expr) {
		if exprs.ScopeOf(ref) == exprs.Target {
			ofTarget.Accept(ref.Name().String())
		}
	}
	count := 0
	for ref := range exprs.References(subject.Expr) {
		name, scope := ref.Name().String(), exprs.ScopeOf(ref)
		isInSlot := subject.Side == known.SlotSide && scope != exprs.Target ||
			subject.Side == known.JobSide && scope == exprs.Target && subject.Role == expression.Requirement
		// Beside TARGET.Name, a bare Name is meant for the slot's even if jobs have one.
		meansSlot := isInSlot && (scope != exprs.Either || ofTarget.Has(name))
		isOfJobs := v.checker.Jobs.Has(ref.Name()) && !meansSlot
		if passed.Has(name) || isOfJobs || scope == exprs.Target && !isInSlot || !v.isUnadvertised(ref.Name()) {
			continue
		}
		passed.Accept(name)
		if count == expression.MaxNotes {
			v.report.Skip(lines[0].Position, "%s, past its first %d mistakes", subject.Name, count)
			break
		}
		count++
		v.noteUnadvertised(ref, locate(lines, ref), isInSlot)
	}
	return count > 0
}

func (v *view) noteUnadvertised(ref classad.Expr, ln *line, isInSlot bool) {
	name := words.Clip(ref.Name().String())
	if !ln.isOwn || v.dropped.Has(name) { // the list that lost it has the finding
		return
	}
	fix := fmt.Sprintf("write ($(%s)) in place of %s", name, exprs.Show(ref))
	if isInSlot && !known.IsKnob(name) {
		fix = advertise(name) + ", or " + fix
	}
	cause := fmt.Sprintf("%s: %s is a knob, but no list advertises it, so no ad has it and it is undefined",
		words.Clip(ln.knob), name)
	v.report.Add(ln.Position, report.NotAdvertised, cause, fix)
}

func advertise(name string) string { return "set STARTD_ATTRS = $(STARTD_ATTRS) " + name }

// checkWhatJobsAsk finds a knob that jobs look for in slots, and that is not there.
func (s *Site) checkWhatJobsAsk() {
	requirements := classad.NewName("Requirements")
	var last classad.Expr
	for _, job := range s.checker.Jobs.Ads() {
		x, _ := job.Get(requirements)
		if x.Equal(last) {
			continue
		}
		last = x
		for ref := range exprs.References(x) {
			name, scope := ref.Name(), exprs.ScopeOf(ref)
			if scope == exprs.My || scope == exprs.Either && exprs.Has(job, name) || !s.isUnadvertised(name) {
				continue
			}
			at := lastDefinition(s.view("STARTD").cfg, name.String()).Position
			if knob := words.Clip(name.String()); at.Line > 0 && !s.failed[at] && !s.dropped.Has(knob) {
				s.add(at, report.NotAdvertised,
					"jobs ask slots for "+knob+", but no list advertises this knob", advertise(knob))
			}
		}
	}
}

package expression

import (
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/words"
	"github.com/classads-go/classads/matchmaking/internal/census"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/known"
	"github.com/classads-go/classads/matchmaking/lint/internal/report"
)

func (c *Checker) learnFrom(ads *census.Census) {
	for _, name := range ads.Names() {
		c.siteNames.Add(name.String())
	}
	for _, resources := range ads.Values(classad.NewName("MachineResources")).Strings() {
		for resource := range strings.FieldsSeq(resources) {
			c.LearnResource(resource)
		}
	}
}

// LearnResource tells the checker of the attributes that come with a resource.
func (c *Checker) LearnResource(name string) { c.siteNames.Add(known.ResourceAttributes(name)...) }

// LearnConfigured tells the checker of an attribute that a configuration gives to ads.
func (c *Checker) LearnConfigured(name string) {
	c.siteNames.Add(name)
	c.configured.Add(name)
}

// IsConfigured reports whether a configuration gives an attribute to ads.
func (c *Checker) IsConfigured(name string) bool { return c.configured.Has(name) }

// Exists reports whether an attribute is HTCondor's or the site's.
func (c *Checker) Exists(name string) bool { return c.siteNames.Has(name) || known.IsAttribute(name) }

// SpeltAll reports whether every unknown name was compared with all that exist.
func (c *Checker) SpeltAll() bool { return !c.speller.GaveUp() }

// checkName finds a reference to an attribute that does not exist.
func (s *scrutiny) checkName(ref, parent classad.Expr) {
	if s.Has(ref) || s.isNoted(ref) {
		return
	}
	name := words.Clip(ref.Name().String())
	isBare := exprs.ScopeOf(ref) == exprs.Either
	// JOB, SLOT and SCHEDD are ads only in a schedd's expressions.
	isAlias := slices.Contains([]string{"job", "slot", "schedd"}, ref.Name().Lower())
	if known.IsAttribute(name) && (!isAlias || !s.isOneWord()) {
		return
	}
	near := s.speller.Correct(ref.Name().String())
	if strings.HasPrefix(ref.Name().Lower(), "has") && strings.EqualFold(strings.ReplaceAll(name, "_", ""), near) {
		near = "" // sites set HAS_SINGULARITY beside HTCondor's HasSingularity
	}
	// Many short words are one letter from some attribute.
	const telling = 8
	switch {
	case isBare && s.isValueOf(ref, parent), s.isOneWord() && (near == "" || len(name) < telling):
		s.note(report.UnquotedString, ref, "use double quotes: "+exprs.Quote(name),
			"%s, bare or in single quotes, names an attribute, and no ad has this one, so it is undefined", name)
	case near != "":
		s.note(report.MisspeltAttribute, ref, "write "+near, "no ad has %s, so it is undefined", name)
	}
}

// isOneWord reports whether the subject is a bare name where data belongs. Unless
// that is an attribute, it was meant as text.
func (s *scrutiny) isOneWord() bool {
	return s.Expr.Op() == classad.OpRef && (s.Role == Data || s.Role == Request && !s.IsKnob)
}

// checkWholeAd finds a word such as ROOT, which was meant as text.
func (s *scrutiny) checkWholeAd() {
	word := s.Expr.Name()
	namesAnAd := slices.Contains([]string{"root", "toplevel", "parent", "self", "my", "target"}, word.Lower())
	if s.isOneWord() && namesAnAd && !exprs.Has(s.Ad, word) && !exprs.IsQuoted(s.Expr) {
		s.note(report.UnquotedString, s.Expr, "use double quotes: "+exprs.Quote(word.String()),
			"%s without quotes stands for a whole ad, and not for text", word)
	}
}

// isValueOf reports whether ref is compared with an attribute that has ref's name
// as a value, as in Arch == X86_64.
func (s *scrutiny) isValueOf(ref, parent classad.Expr) bool {
	if !exprs.IsComparison(parent.Op()) {
		return false
	}
	word := ref.Name().String()
	for operand := range parent.Args() {
		if exprs.IsReference(operand) &&
			len(s.Values(operand).Spellings(word))+len(census.Standard(operand.Name()).Spellings(word)) > 0 {
			return true
		}
	}
	return false
}

// checkScope finds a reference that looks in an ad which never has its attribute.
func (s *scrutiny) checkScope(ref classad.Expr) {
	scope, name := exprs.ScopeOf(ref), ref.Name()
	switch {
	case scope == exprs.Target && s.Role.hasNoTarget():
		s.noteNoTarget(ref)
	case scope == exprs.My && s.Role == Admission && known.HolderOf(name) == known.JobSide:
		s.note(report.WrongScope, ref, "write TARGET."+name.String(),
			"%s looks in the schedd, but %s belongs to the job, so it is undefined", exprs.Show(ref), name)
	case s.Side == known.AnySide || scope == exprs.Either || s.isOwn(ref):
	default:
		sought, meant := s.Side, exprs.Target
		if scope == exprs.Target {
			sought, meant = s.Side.Other(), exprs.My
		}
		if known.HolderOf(name) != sought.Other() || s.Census(sought).Has(name) {
			return
		}
		if s.Role.hasNoTarget() && s.Side == known.JobSide {
			s.note(report.NeedsSlot, ref, insteadOfSlots(name), "a job has no %s, so it is undefined", name)
			return
		}
		s.note(report.WrongScope, ref, "write "+exprs.Show(meant.Ref(name)),
			"%s looks in the %v, but %s belongs to the %v, so it is undefined",
			exprs.Show(ref), sought, name, sought.Other())
	}
}

// noteNoTarget reports TARGET.Name in an expression that is evaluated in one ad.
func (s *scrutiny) noteNoTarget(ref classad.Expr) {
	const cause = "%s is always undefined, because this is evaluated in the %v alone and there is no TARGET"
	name := ref.Name()
	if s.Side == known.JobSide && s.isOfSlots(name) {
		s.note(report.NeedsSlot, ref, insteadOfSlots(name), cause, exprs.Show(ref), s.Side)
		return
	}
	if known.HolderOf(name) == s.Side.Other() {
		s.note(report.WrongScope, ref, "move the test to START, which sees the job", cause, exprs.Show(ref), s.Side)
		return
	}
	s.note(report.WrongScope, ref, "write "+exprs.Show(exprs.My.Ref(name)), cause, exprs.Show(ref), s.Side)
}

// isOfSlots reports whether slots have an attribute, and jobs do not.
func (s *scrutiny) isOfSlots(name classad.Name) bool {
	if exprs.Has(s.Ad, name) || s.Jobs.Has(name) || isLate(name) {
		return false
	}
	return known.HolderOf(name) == known.SlotSide || known.DocumentedFor(name.String()) == known.SlotSide ||
		s.Slots.Has(name)
}

// insteadOfSlots says how a job's policy can know an attribute of its slot.
func insteadOfSlots(name classad.Name) string {
	attribute := words.Clip(name.String())
	if slices.Contains([]string{"cpus", "memory", "disk", "gpus"}, name.Lower()) {
		return "read the job's own " + attribute + "Provisioned, which it has once it starts"
	}
	return "have the job record it, with job_machine_attrs or SYSTEM_JOB_MACHINE_ATTRS, and read MachineAttr" +
		attribute + "0"
}

package lint

import (
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
)

// falseKeywords are other languages' words, with the ClassAd ones for them.
var falseKeywords = map[string]string{
	"null": "undefined", "nil": "undefined", "none": "undefined", "undef": "undefined",
	"yes": "true", "on": "true", "no": "false", "off": "false",
}

// exclusive are the attributes that only one side of a match has.
var exclusive = [...]map[string]bool{
	jobSide: wordSet("RequestCpus RequestMemory RequestDisk RequestGPUs Owner QDate JobPrio"),
	slotSide: wordSet(`Cpus Memory Disk GPUs TotalCpus TotalMemory TotalDisk TotalGPUs TotalSlotCpus TotalSlotMemory
		TotalSlotDisk TotalSlotGPUs DetectedCpus DetectedMemory TotalSlots Arch OpSys KFlops KeyboardIdle`),
}

// checkName looks at x if it is a reference.
func (s *subject) checkName(x, parent classad.Expr) {
	r, ok := asReference(x)
	if !ok {
		return
	}
	name := clip(r.name.String())
	if s.checkScope(x, r); s.isOwn(r) || s.names.site.names[r.name.Lower()] {
		return
	}
	if keyword := falseKeywords[r.name.Lower()]; keyword != "" && r.scope == unscoped && !x.Quoted() {
		s.note(NotAKeyword, x, "write "+keyword, "%s is not a keyword but a reference to an attribute, which no ad has", name)
		return
	}
	if x.Quoted() && parent.Op() != classad.OpSelect && !s.isTested(x, parent) {
		s.note(UnquotedString, x, "use double quotes: "+quote(name), "single quotes name an attribute, and no ad has '%s', so it is undefined", name)
		return
	}
	if s.names.knows(r.name.Lower()) || isDerived(r.name.Lower()) {
		return
	}
	near := s.names.correct(r.name.String())
	if strings.HasPrefix(r.name.Lower(), "has") && letters(near) == letters(name) {
		near = "" // sites set HAS_SINGULARITY beside HTCondor's HasSingularity
	}
	switch {
	case r.scope == unscoped && (s.isValueOf(x, parent) || near == "" && s.isWholeValue()):
		s.note(UnquotedString, x, "use double quotes: "+quote(name),
			"%s, bare or in single quotes, names an attribute, and no ad has this one, so it is undefined", name)
	case near != "":
		s.note(MisspeltAttribute, x, "write "+near, "no ad has %s, so it is undefined", name)
	}
}

// isDerived recognises the names that HTCondor builds from others.
func isDerived(lower string) bool {
	for _, prefix := range []string{"machineattr", "match_", "recent", "last", "orig", "slot1_", "remote_", "child"} {
		if rest, ok := strings.CutPrefix(lower, prefix); ok && builtInAttributes().names[strings.TrimRight(rest, "0123456789")] {
			return true
		}
	}
	return false
}

// isTested reports whether quotes around x are needed for its name, and it is
// used as an attribute would be.
func (s *subject) isTested(x, parent classad.Expr) bool {
	if !strings.ContainsFunc(x.Name().String(), func(r rune) bool { return !isWordRune(r) }) {
		return false
	}
	return isLogic(parent.Op()) || isArithmetic(parent.Op()) || exprs.IsCall(parent, "isundefined") ||
		exprs.IsComparison(parent.Op()) && (parent.Arg(0).IsConstant() || parent.Arg(1).IsConstant())
}

// isWholeValue reports whether the subject is no more than one bare name, in an
// attribute that holds data.
func (s *subject) isWholeValue() bool {
	return s.expr.Op() == classad.OpRef && (s.role == noRole || s.role == request && !s.isKnob)
}

// isValueOf reports whether x is compared with an attribute that has x's name
// as a value, as in Arch == X86_64.
func (s *subject) isValueOf(x, parent classad.Expr) bool {
	if !exprs.IsComparison(parent.Op()) {
		return false
	}
	for operand := range parent.Args() {
		if r, ok := asReference(operand); ok && (s.valuesOf(r).strings[x.Name().Lower()] != nil || standardValuesOf(r).strings[x.Name().Lower()] != nil) {
			return true
		}
	}
	return false
}

// checkScope finds MY and TARGET the wrong way round.
func (s *subject) checkScope(x classad.Expr, r reference) {
	if s.side == anySide || r.scope == unscoped || s.isOwn(r) {
		return
	}
	sought, fix := s.side, "write TARGET."
	if r.scope == inTarget {
		sought, fix = s.side.other(), "write MY."
	}
	if exclusive[sought.other()][r.name.Lower()] && !s.census(sought).has(r.name) {
		s.note(WrongScope, x, fix+r.name.String(), "%s looks in the %v, but %s belongs to the %v, so it is undefined", show(x), sought, r.name, sought.other())
	}
}

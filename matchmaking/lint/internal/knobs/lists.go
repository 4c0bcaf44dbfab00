package knobs

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/suggest"
	"github.com/classads-go/classads/internal/words"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/internal/known"
	"github.com/classads-go/classads/matchmaking/lint/internal/report"
)

// A nameList is a knob that lists names, each of which has knobs of its own.
type nameList struct {
	knob, daemon string

	// members are the forms of those knobs, with * for the name; the longest first.
	members []string

	// If isOptional, a name that has none of them is sound.
	isOptional bool
}

var groupList = nameList{"GROUP_NAMES", "NEGOTIATOR", strings.Fields(
	`GROUP_ACCEPT_SURPLUS_* GROUP_QUOTA_DYNAMIC_* GROUP_PRIO_FACTOR_* GROUP_AUTOREGROUP_* GROUP_QUOTA_*`), true}

var nameLists = []nameList{
	groupList,
	{"JOB_TRANSFORM_NAMES", "SCHEDD", []string{"JOB_TRANSFORM_*"}, false},
	{"SUBMIT_REQUIREMENT_NAMES", "SCHEDD", []string{"SUBMIT_REQUIREMENT_*"}, false},
	{"SYSTEM_PERIODIC_HOLD_NAMES", "SCHEDD", []string{"SYSTEM_PERIODIC_HOLD_*"}, false},
	{"SYSTEM_PERIODIC_RELEASE_NAMES", "SCHEDD", []string{"SYSTEM_PERIODIC_RELEASE_*"}, false},
	{"SYSTEM_PERIODIC_REMOVE_NAMES", "SCHEDD", []string{"SYSTEM_PERIODIC_REMOVE_*"}, false},
	{"SYSTEM_PERIODIC_VACATE_NAMES", "SCHEDD", []string{"SYSTEM_PERIODIC_VACATE_*"}, false},
	{"SCHEDD_CRON_JOBLIST", "SCHEDD", []string{"SCHEDD_CRON_*_EXECUTABLE"}, false},
	{"STARTD_CRON_JOBLIST", "STARTD", []string{"STARTD_CRON_*_EXECUTABLE"}, false},
	{"SUBMIT_TEMPLATE_NAMES", "SUBMIT", []string{"SUBMIT_TEMPLATE_*"}, false},
}

// companions go with a member, and have no place in a list.
var companions = known.AnyOf(`.*_(REASON|SUBCODE|IS_WARNING)`)

// itemOf returns the name that a knob is a member for, and the member's form.
func (l nameList) itemOf(knob string) (item, form string) {
	upper := strings.ToUpper(knob)
	for _, form := range l.members {
		prefix, suffix, _ := strings.Cut(form, "*")
		if strings.HasPrefix(upper, prefix) && strings.HasSuffix(upper, suffix) && len(knob) >= len(form) {
			return knob[len(prefix) : len(knob)-len(suffix)], form
		}
	}
	return "", ""
}

func member(form, item string) string { return strings.Replace(form, "*", item, 1) }

// A listItem is a name in a list, both in upper case. All the lists of attributes
// that one daemon advertises go by that daemon's name.
type listItem struct{ list, item string }

// learnLists records what the lists name.
func (s *Site) learnLists() {
	for _, name := range s.namesForAnyDaemon() {
		bare := known.BareKnob(name)
		if i := slices.IndexFunc(nameLists, func(l nameList) bool { return l.knob == bare }); i >= 0 {
			for _, item := range s.itemsOf(nameLists[i].daemon, name) {
				s.listed[listItem{bare, strings.ToUpper(item)}] = true
			}
		}
	}
}

func (s *Site) itemsOf(daemon, list string) []string {
	knob, _ := s.view(daemon).lookup(list) // it reports a failure
	return knob.List()
}

// hasMember reports whether a name has any of a list's knobs.
func (s *Site) hasMember(l nameList, item string) bool {
	return slices.ContainsFunc(l.members, func(form string) bool {
		knob := member(form, item)
		return s.defined.Has(knob) || len(s.cfg.Definitions(knob)) > 0
	})
}

// lineListing returns the line that puts an item in a list.
func (v *view) lineListing(list, item string) classad.Position {
	if v.listings[list] == nil {
		v.listings[list] = map[string]classad.Position{}
		for _, ln := range slices.Backward(v.linesOf(list)) {
			for _, written := range writtenItems(ln.Definition) {
				v.listings[list][strings.ToUpper(written)] = ln.Position
			}
		}
	}
	return cmp.Or(v.listings[list][strings.ToUpper(item)], lastDefinition(v.cfg, list).Position)
}

// writtenItems returns the items that a definition spells out.
func writtenItems(d config.Definition) []string {
	isMacro := func(item string) bool { return strings.Contains(item, "$") }
	return slices.DeleteFunc(config.Knob{Value: d.Text}.List(), isMacro)
}

// checkReplacedLists finds the lines that replace a list where they should add to it.
func (s *Site) checkReplacedLists() {
	for _, name := range s.namesForAnyDaemon() {
		if daemon := attributeListOf(name); daemon != "" {
			s.view(daemon).checkReplaced(name, func(item string) bool {
				return s.defined.Has(item) && !s.listed[listItem{daemon, strings.ToUpper(item)}]
			})
		}
	}
	for _, l := range nameLists {
		s.view(l.daemon).checkReplaced(l.knob, func(item string) bool {
			return s.hasMember(l, item) && !s.listed[listItem{l.knob, strings.ToUpper(item)}]
		})
	}
}

// checkReplaced looks through a list's definitions. An item is lost if it is no
// longer listed, but still has its value.
func (v *view) checkReplaced(list string, isLost func(item string) bool) {
	var earlier []string
	for _, d := range v.cfg.Definitions(list) {
		isEarlierValue := func(m config.Reference) bool { return isSelf(m, list) }
		if !slices.ContainsFunc(slices.Collect(d.References()), isEarlierValue) {
			// To empty a list is plainly meant.
			lost := slices.DeleteFunc(earlier, func(item string) bool { return !isLost(item) })
			if len(lost) > 0 && d.Text != "" && isOwn(list, d) {
				v.noteReplaced(list, d, lost)
			}
			for _, item := range lost {
				v.dropped.Accept(item)
			}
			earlier = nil
		}
		if d.Position.Line > 0 {
			earlier = append(earlier, writtenItems(d)...)
		}
	}
}

func (v *view) noteReplaced(list string, d config.Definition, lost []string) {
	if v.failed[d.Position] {
		return
	}
	v.add(d.Position, report.ListReplaced,
		fmt.Sprintf("this line replaces %s, and so drops %s from it", list, words.Clip(words.List(lost))),
		fmt.Sprintf("to add to the list, write %s = $(%[1]s) %s", list, words.Clip(d.Text)))
}

// checkList compares a list of names with the knobs that go with it.
func (v *view) checkList(l nameList) {
	items := v.itemsOf(l.daemon, l.knob)
	// A slip in the name of a knob leaves a listed name without that knob.
	spellers := map[string]*suggest.Speller{}
	for _, form := range l.members {
		lacking := &suggest.Lexicon{}
		for _, item := range items {
			if !v.defined.Has(member(form, item)) {
				lacking.Add(item)
			}
		}
		spellers[form] = suggest.NewSpeller(lacking)
	}
	var misspelt suggest.Lexicon
	for name := range v.cfg.Names() {
		if item, form := l.itemOf(name); item != "" && v.isUnlisted(l, name, item) && !v.report.Stopped() {
			meant := spellers[form].Correct(item)
			misspelt.Accept(meant)
			v.noteUnlisted(l, name, item, form, meant)
		}
	}
	if l.isOptional || v.isPartial {
		return
	}
	for _, item := range items {
		if v.hasMember(l, item) || misspelt.Has(item) || v.report.Stopped() {
			continue
		}
		knob := words.Clip(member(l.members[0], item))
		v.report.Add(v.lineListing(l.knob, item), report.MissingKnob,
			fmt.Sprintf("%s names %s, but %s is not set, so it is skipped", l.knob, words.Clip(item), knob),
			"set "+knob+", or take the name out of the list")
	}
}

// isUnlisted reports whether a knob of the site's own waits for a list to name its item.
func (v *view) isUnlisted(l nameList, name, item string) bool {
	d := lastDefinition(v.cfg, name)
	return !v.listed[listItem{l.knob, strings.ToUpper(item)}] && !v.dropped.Has(item) &&
		!known.IsKnob(name) && !v.isMacro(name) && !companions.MatchString(strings.ToUpper(name)) &&
		d.Text != "" && isOwn(name, d) && !v.failed[d.Position]
}

func (v *view) noteUnlisted(l nameList, name, item, form, meant string) {
	at := lastDefinition(v.cfg, name).Position
	name, item = words.Clip(name), words.Clip(item)
	if meant != "" {
		v.add(at, report.MisspeltKnob, fmt.Sprintf("nothing reads %s, because %s has %s", name, l.knob, meant),
			fmt.Sprintf("write %s, or correct the list", member(form, meant)))
		return
	}
	v.add(at, report.NotListed, fmt.Sprintf("nothing reads %s, because %s lacks %s", name, l.knob, item),
		fmt.Sprintf("set %s = $(%[1]s) %s, or remove this knob", l.knob, item))
	v.dropped.Accept(item) // its other knobs need no finding
}

// meantMember returns the knob that an unknown one is a slip for, if it ends in a
// listed name, as GROUP_QOUTA_physics does. Otherwise it returns "".
func (s *Site) meantMember(name string) string {
	for _, l := range nameLists {
		for _, form := range l.members {
			prefix, isLast := strings.CutSuffix(form, "_*")
			parts := strings.SplitN(name, "_", strings.Count(form, "_")+1)
			item := parts[len(parts)-1]
			if !isLast || !s.listed[listItem{l.knob, item}] {
				continue
			}
			if _, isSlip := suggest.Slip(strings.TrimSuffix(name, "_"+item), []string{prefix}); isSlip {
				return member(form, item)
			}
		}
	}
	return ""
}

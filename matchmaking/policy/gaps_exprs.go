package policy

import (
	"slices"
	"strings"
	"sync"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/known"
)

// A scan looks through expressions for what they need and are not given.
type scan struct {
	*survey
	unsupplied []unsupplied
	seen       map[uint32]classad.Expr // by hash, since ads share most of their expressions
	maps       func() userMaps
	gaps       []Gap
}

// An unsupplied is a name in lower case, or the start of some, that an entry is for.
type unsupplied struct {
	*entry
	name     string
	isPrefix bool
}

// expressionGaps finds the references and the calls of userMap that a real pool
// would answer differently.
func (s *survey) expressionGaps(span Span) []Gap {
	sc := scan{survey: s, seen: map[uint32]classad.Expr{}}
	sc.maps = sync.OnceValue(func() userMaps {
		maps, _, _ := readUserMaps(s.cfg) // Apply reports what is wrong with them
		return maps
	})
	for _, e := range classes().entries {
		if e.Of == Reference && s.isGap(e, span) {
			for name := range strings.FieldsSeq(e.Names) {
				start, isPrefix := strings.CutSuffix(strings.ToLower(name), "*")
				sc.unsupplied = append(sc.unsupplied, unsupplied{e, start, isPrefix})
			}
		}
	}
	for _, daemon := range matchmakers {
		sc.knobs(daemon)
	}
	sc.ads(s.state.Slots, matchmakers)
	sc.ads(s.state.Jobs, []string{"NEGOTIATOR", "SCHEDD"})
	return sc.gaps
}

// ads scans ads that the given daemons evaluate.
func (sc *scan) ads(all []*classad.Ad, daemons []string) {
	for _, ad := range all {
		for _, x := range ad.All() {
			if !x.IsConstant() {
				sc.expr(x, classad.Position{}, daemons)
			}
		}
	}
}

// knobs scans the knobs that bear on a start, as one daemon sees them.
func (sc *scan) knobs(daemon string) {
	view := sc.cfg.For(daemon)
	for name := range view.Names() {
		e := classes().knob(known.BareKnob(name))
		if e == nil || e.Class == irrelevant || e.Daemon != daemon {
			continue
		}
		evaluators := []string{daemon}
		if daemon == "STARTD" && e.Class == followed { // such knobs go into the slot's ad
			evaluators = matchmakers
		}
		knob, _ := view.Lookup(name) // Apply reports the errors that matter
		if x, err := knob.Expr(); err == nil {
			sc.expr(x, knob.Where(), evaluators)
		}
	}
}

func (sc *scan) expr(x classad.Expr, at classad.Position, daemons []string) {
	if sc.seen[x.Hash()].Equal(x) {
		return
	}
	sc.seen[x.Hash()] = x
	for part := range x.Walk() {
		if exprs.IsCall(part, "usermap") {
			sc.userMap(part.Arg(0), at, daemons)
		} else if exprs.IsReference(part) {
			sc.reference(part.Name(), at, daemons)
		}
	}
}

// reference looks for a name among those that one of the daemons would answer differently.
func (sc *scan) reference(name classad.Name, at classad.Position, daemons []string) {
	lower := name.Lower()
	for _, u := range sc.unsupplied {
		isNamed := lower == u.name || u.isPrefix && strings.HasPrefix(lower, u.name)
		if isNamed && (u.Daemon == "" || slices.Contains(daemons, u.Daemon)) {
			sc.add(Gap{Kind: Reference, Name: name.String(), Effect: u.Why, Position: at})
		}
	}
}

// userMap looks for the table that a call's first argument names.
func (sc *scan) userMap(table classad.Expr, at classad.Position, daemons []string) {
	if effect := sc.maps().lack(table, daemons); effect != "" {
		sc.add(Gap{Kind: UserMap, Name: "userMap(" + exprs.Show(table) + ")", Effect: effect, Position: at})
	}
}

// add records a gap, unless it is known already. A few are enough to qualify a result.
func (sc *scan) add(gap Gap) {
	const most = 20
	isSame := func(old Gap) bool { return strings.EqualFold(old.Name, gap.Name) }
	if len(sc.gaps) < most && !slices.ContainsFunc(sc.gaps, isSame) {
		sc.gaps = append(sc.gaps, gap)
	}
}

package policy

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
)

//go:embed classes.ads
var classesText string

// The values of an entry's Class.
const (
	followed         = "followed"
	irrelevant       = "irrelevant"
	followedOverTime = "over-time"
	notFollowed      = "not-followed"
)

// An entry says how some names are treated. classes.ads describes the fields.
type entry struct {
	Of      Kind
	Daemon  string
	Class   string
	Later   bool
	IfHeld  bool
	Makes   Kind
	Unless  string
	Except  string
	Matters classad.Expr
	Why     string
	Names   string
}

// isGap reports whether an entry's names can falsify a result of the given span.
func (s *survey) isGap(e *entry, span Span) bool {
	if span == OverTime {
		return e.Class == notFollowed
	}
	return e.isEverGap() && (!e.Later || e.IfHeld && s.hasHeldJobs())
}

func (e *entry) isEverGap() bool { return e.Class == notFollowed || e.Class == followedOverTime }

// A classTable finds the entry for a name.
type classTable struct {
	entries  []*entry
	knobs    map[string]*entry // by name or pattern, in upper case
	patterns []string          // the longest first
	daemons  []string
}

var classes = sync.OnceValue(func() *classTable {
	table := &classTable{knobs: map[string]*entry{}}
	for ad, err := range classad.NewReader(strings.NewReader(classesText), "classes.ads").All() {
		e := &entry{Matters: classad.MustParseExpr("Value isnt false && Value isnt 0")}
		if err == nil {
			err = classad.Unmarshal(ad, e)
		}
		if err != nil {
			panic(err) // the file is part of the program
		}
		table.add(e)
	}
	slices.SortStableFunc(table.patterns, func(a, b string) int { return len(b) - len(a) })
	return table
})

func (t *classTable) add(e *entry) {
	t.entries = append(t.entries, e)
	if e.Of != Knob {
		return
	}
	if e.Daemon != "" && !slices.Contains(t.daemons, e.Daemon) {
		t.daemons = append(t.daemons, e.Daemon)
	}
	for name := range strings.FieldsSeq(e.Names) {
		t.knobs[name] = e
		if strings.Contains(name, "*") {
			t.patterns = append(t.patterns, name)
		}
	}
}

// knob returns the entry for a knob, or nil.
func (t *classTable) knob(name string) *entry {
	name = strings.ToUpper(name)
	if e := t.knobs[name]; e != nil {
		return e
	}
	for _, pattern := range t.patterns {
		prefix, suffix, _ := strings.Cut(pattern, "*")
		if len(name) >= len(pattern) && strings.HasPrefix(name, prefix) && strings.HasSuffix(name, suffix) {
			return t.knobs[pattern]
		}
	}
	return nil
}

// constantValue returns what x gives if it reads no attribute, and else error.
func (s *survey) constantValue(x classad.Expr) classad.Value {
	for range exprs.References(x) {
		return classad.Error()
	}
	v, _ := s.evaluator.Eval(x, nil, nil) // one that is cut short gives error
	return v
}

// matters reports whether a value can make a difference. The facts are what else
// the entry's test may read.
func (s *survey) matters(e *entry, value classad.Value, facts *classad.Ad) bool {
	if value.Kind() == classad.UndefinedKind && e.Of != Knob {
		return false
	}
	v, _ := s.evaluator.Eval(e.Matters, facts.With(classad.NewAttr("Value", value)), nil)
	return v.IsTrue() || v.Kind() != classad.BoolKind
}

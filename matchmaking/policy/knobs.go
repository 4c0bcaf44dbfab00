package policy

import (
	"cmp"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/known"
)

// A reading is the state of one [Apply]: its first error, and its notes.
type reading struct {
	cfg   *config.Config
	err   error
	notes []classad.Warning
}

func (r *reading) fail(err error) { r.err = cmp.Or(r.err, err) }

// note records a doubt about a knob, once.
func (r *reading) note(knob config.Knob, message string) {
	w := classad.Warning{Position: knob.Where(), Message: knob.Name + " " + message}
	if !slices.Contains(r.notes, w) {
		r.notes = append(r.notes, w)
	}
}

// knobs are a configuration as one daemon sees it.
type knobs struct {
	*reading
	cfg *config.Config
}

func (r *reading) knobsOf(view *config.Config) knobs { return knobs{r, view} }

func (k knobs) lookup(name string) config.Knob {
	knob, err := k.cfg.Lookup(name)
	k.fail(err)
	return knob
}

// firstSet returns a knob's name, or its old name if only that is in the files.
func (k knobs) firstSet(name, oldName string) string {
	if !k.lookup(name).Set && k.lookup(oldName).Set {
		return oldName
	}
	return name
}

// expr returns the knob's expression, or ifEmpty if it has none. A knob that is set
// to undefined has one.
func (k knobs) expr(name string, ifEmpty classad.Expr) classad.Expr {
	x, isDefined, err := k.cfg.Expr(name)
	k.fail(err)
	if !isDefined {
		return ifEmpty
	}
	return x
}

func (k knobs) flag(name string, fallback bool) bool {
	b, err := k.cfg.Bool(name, fallback)
	k.fail(err)
	return b
}

// number returns a knob that must not be negative.
func (k knobs) number(name string, fallback float64) float64 {
	knob := k.lookup(name)
	if !knob.Defined() {
		return fallback
	}
	f, err := knob.Number()
	if isInRange := 0 <= f && f <= matchmaking.MaxAmount; err == nil && !isInRange {
		err = knob.Errorf("is %v; it must be from 0 to %v", f, float64(matchmaking.MaxAmount))
	}
	k.fail(err)
	return f
}

// union returns the items of some lists, each once.
func (k knobs) union(lists ...string) []string {
	var items []string
	seen := map[string]bool{}
	for _, list := range lists {
		for _, item := range k.lookup(list).List() {
			if lower := strings.ToLower(item); !seen[lower] {
				seen[lower], items = true, append(items, item)
			}
		}
	}
	return items
}

// domain returns a knob's text, unless that is left to the machine.
func (k knobs) domain(name string) string {
	if knob := k.lookup(name); knob.Set && len(knob.Missing) == 0 {
		return knob.Value
	}
	return ""
}

var expressionKnobs = known.AnyOf(`START RANK SLOT_WEIGHT CONSUMPTION_\w+ MODIFY_REQUEST_EXPR_\w+ GROUP_SORT_EXPR
	PREEMPTION_(REQUIREMENTS|RANK) NEGOTIATOR_(PRE|POST)_JOB_RANK NEGOTIATOR_\w+_CONSTRAINT`)

// doubtQuotes notes a policy expression in quotes, as other configuration languages
// would have it. Here that makes a string, which is never true.
func (k knobs) doubtQuotes() {
	for name := range k.cfg.Names() {
		if !expressionKnobs.MatchString(known.WithoutSlots(strings.ToUpper(name))) {
			continue
		}
		// A knob that is no expression is reported where it is used.
		knob, _ := k.cfg.Lookup(name)
		x, _ := knob.Expr()
		if _, isText := exprs.Text(x); isText {
			k.note(knob, "is a string, not an expression; remove the quotes")
		}
	}
}

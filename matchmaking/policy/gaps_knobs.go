package policy

import (
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/words"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/known"
)

// A setting is a knob that is not followed everywhere, with a value that matters.
type setting struct {
	name  string // as its daemon asks for it
	knob  config.Knob
	entry *entry
}

func (k setting) gap() Gap {
	return Gap{Kind: Knob, Name: k.knob.Name, Effect: k.entry.Why, Position: k.knob.Where()}
}

var knobParser = classad.Parser{OldSyntax: true}

// settings returns those of the configuration, daemon by daemon.
func (s *survey) settings() []setting {
	var all []setting
	for _, daemon := range classes().daemons {
		view := s.cfg.For(daemon)
		for name := range view.Names() {
			bare := known.BareKnob(name)
			e := classes().knob(bare)
			prefix, _, hasPrefix := strings.Cut(name, ".")
			if e == nil || e.Daemon != daemon || hasPrefix && known.IsDaemon(prefix) {
				continue
			}
			isLocal := hasPrefix && !strings.HasPrefix(bare, strings.ToUpper(prefix)+".")
			if isLocal && e.Class == followed && !scheddKnobs.MatchString(bare) {
				e = &entry{
					Of: Knob, Daemon: daemon, Class: notFollowed, Matters: classad.Bool(true).Expr(),
					Why: "is for one daemon alone, which goes by that local name",
				}
			}
			if !e.isEverGap() && e.Makes == "" {
				continue
			}
			if knob, err := view.Lookup(name); err != nil || s.knobMatters(e, knob, bare) {
				all = append(all, setting{name, knob, e})
			}
		}
	}
	return all
}

// noteOfShapes names the knobs by which a startd makes its slots, if there are
// slots that are made already.
func noteOfShapes(cfg *config.Config, slots []*classad.Ad) []classad.Warning {
	if len(slots) == 0 {
		return nil
	}
	shaping := slices.DeleteFunc(newSurvey(cfg, matchmaking.State{}).settings(), func(k setting) bool {
		return k.entry.Makes != SlotAttribute || k.knob.Where().File == ""
	})
	if len(shaping) == 0 {
		return nil
	}
	names := shaping[0].knob.Name
	if others := len(shaping) - 1; others > 0 {
		names += " and " + words.Count(others, "other knob")
	}
	return []classad.Warning{{
		Position: shaping[0].knob.Where(),
		Message:  names + " can shape only a described machine; the slots given as ads keep their sizes and kinds",
	}}
}

// readsOnly reports whether a knob is an expression that mentions only the given names.
func readsOnly(knob config.Knob, names string) bool {
	x, err := knob.Expr()
	for ref := range exprs.References(x) {
		if !slices.Contains(strings.Fields(strings.ToLower(names)), ref.Name().Lower()) {
			return false
		}
	}
	return err == nil
}

func (s *survey) knobMatters(e *entry, knob config.Knob, bare string) bool {
	standard, _ := config.Default().For(e.Daemon).Lookup(bare) // an unknown knob has no value
	if sameText(knob.Raw, standard.Raw) || len(knob.Missing) == 0 && sameText(knob.Value, standard.Value) {
		return false
	}
	if e.Unless != "" && readsOnly(knob, e.Unless) || e.Except != "" && sameText(knob.Value, e.Except) {
		return false
	}
	value, byDefault := s.valueOf(knob), s.valueOf(standard)
	if !knob.Defined() && len(knob.Missing) == 0 {
		// An emptied knob is off, or falls back on a constant in the daemon's code.
		return standard.Defined() && byDefault.Kind() == classad.ErrorKind
	}
	if f, isNumber := value.Number(); isNumber {
		if standardF, hasDefault := byDefault.Number(); hasDefault && f == standardF {
			return false
		}
	}
	var others []classad.Attr
	for x := range e.Matters.Walk() {
		if x.Op() != classad.OpSelect {
			continue
		}
		if text := textOf(s.cfg.For(e.Daemon), x.Name().String()); text != "" {
			others = append(others, classad.NewAttr(x.Name().String(), text))
		}
	}
	return s.matters(e, value, classad.NewAd(classad.NewAttr("Default", byDefault),
		classad.NewAttr("Config", classad.NewAd(others...)), classad.NewAttr("Jobs", len(s.state.Jobs))))
}

// valueOf returns a knob's value if it is a constant, and else error.
func (s *survey) valueOf(knob config.Knob) classad.Value {
	x, err := knob.Expr()
	if err != nil || exprs.IsUndefined(x) {
		return classad.Error()
	}
	return s.constantValue(x)
}

// textOf returns a knob's value or, if that cannot be had in full, its text.
func textOf(cfg *config.Config, name string) string {
	knob, err := cfg.Lookup(name)
	readsJob := strings.Contains(strings.ToUpper(knob.Raw), "$(MY.") // as a transform does
	if err != nil || len(knob.Missing) > 0 || readsJob {
		return knob.Raw
	}
	return knob.Value
}

// sameText reports whether two values are the same text or the same expression.
func sameText(a, b string) bool {
	if a == b {
		return true
	}
	x, errX := knobParser.ParseExpr(a)
	y, errY := knobParser.ParseExpr(b)
	return errX == nil && errY == nil && x.Equal(y)
}

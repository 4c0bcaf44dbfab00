package submit

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/macro"
)

// defaultHost stands in for the submitting host's name, and so for its domains.
const defaultHost = "example"

// A site is the configuration, as condor_submit and the schedd read it.
type site struct {
	submit, schedd *config.Config
	env            eval.Env
	knobs          map[string]value
	err            error // the first from a knob

	hostClauses map[string]classad.Expr // which ask for the host's Arch and OpSys
	extended    []plainCommand
	templates   map[string]map[string]string
}

func newSite(cfg *config.Config) (*site, error) {
	facts := config.Facts{"FULL_HOSTNAME": defaultHost, "HOSTNAME": defaultHost, "ARCH": "X86_64", "OPSYS": "LINUX"}
	for name := range facts {
		if knob, _ := cfg.Lookup(name); knob.Defined() {
			delete(facts, name)
		}
	}
	cfg = cfg.WithFacts(facts)
	s := &site{submit: cfg.For("SUBMIT"), schedd: cfg.For("SCHEDD"), env: cfg.Env(), knobs: make(map[string]value)}
	s.hostClauses = make(map[string]classad.Expr)
	for _, attr := range []string{"Arch", "OpSys"} {
		slots := exprs.Target.Ref(classad.NewName(attr))
		hosts := classad.String(s.knob(attr).text).Expr()
		s.hostClauses[attr] = classad.Binary(classad.OpEq, slots, hosts).WithParens(1)
	}
	s.readTemplates()
	return s, cmp.Or(s.submit.Err(), s.readExtendedCommands(), s.err)
}

// knob returns the first of the knobs that is defined.
func (s *site) knob(names ...string) value {
	for _, name := range names {
		v, known := s.knobs[name]
		if !known {
			v = s.lookup(name)
			s.knobs[name] = v
		}
		if v.given() {
			return v
		}
	}
	return value{}
}

func (s *site) lookup(name string) value {
	knob, err := s.submit.Lookup(name)
	if len(knob.Missing) > 0 {
		_, err = knob.Expr() // This says which fact is missing.
	}
	s.err = cmp.Or(s.err, err)
	return value{name: knob.Name, text: macro.Trim(knob.Value), position: knob.Where(), isKnob: true}
}

// list returns the items of several knobs.
func (s *site) list(names ...string) []string {
	var items []string
	for _, name := range names {
		items = append(items, macro.SplitList(s.knob(name).text)...)
	}
	return items
}

// readTemplates reads what "use template : Name" stands for. The knobs in a
// template are expanded at once, and its other macros in the submit file.
func (s *site) readTemplates() {
	byName := make(map[string]string)
	for _, name := range s.list("SUBMIT_TEMPLATE_NAMES") {
		knob, _ := s.submit.Lookup("SUBMIT_TEMPLATE_" + name)
		if knob.Raw != "" {
			byName[macro.Key(name)] = replaceDefined(knob.Raw, func(name string) string {
				inner, _ := s.submit.Lookup(name)
				return inner.Value
			})
		}
	}
	s.templates = map[string]map[string]string{"TEMPLATE": byName}
}

// replaceDefined replaces those macros in a text for which lookup has a value.
func replaceDefined(text string, lookup func(name string) string) string {
	var out strings.Builder
	copied := 0
	for ref := range (config.Definition{Text: text}).References() {
		if replacement := lookup(ref.Name); replacement != "" && out.Len() < maxReplaced {
			out.WriteString(text[copied:ref.Start] + replacement)
			copied = ref.End
		}
	}
	return out.String() + text[copied:]
}

// maxReplaced is past the limit on input, which then refuses the text.
const maxReplaced = 65 << 20

func (s *site) readExtendedCommands() error {
	knob, err := s.schedd.Lookup("EXTENDED_SUBMIT_COMMANDS")
	if err != nil {
		return err
	}
	for line := range macro.Lines(knob.Value) {
		name, text, _ := strings.Cut(line, "=")
		example, err := macro.ParseExpr(text)
		if line == "" {
			continue
		}
		if err != nil || !macro.IsAttrName(macro.Trim(name)) {
			return knob.Errorf("%s is not Name = value", macro.Quote(line))
		}
		v, _ := s.env.Eval(example, nil, nil)
		if _, isLiteral := example.Value(); !isLiteral || v.Kind() != classad.UndefinedKind {
			s.extended = append(s.extended, extendedCommand(macro.Trim(name), v))
		}
	}
	return nil
}

// A value is the text of a command or of a knob, and where it is from.
type value struct {
	name, text string
	position   classad.Position
	isKnob     bool
}

func (v value) given() bool { return v.text != "" }

// or returns v if it is given, and else other.
func (v value) or(other value) value {
	if v.given() {
		return v
	}
	return other
}

// is reports whether the text is a word, in any case.
func (v value) is(word string) bool { return strings.EqualFold(v.text, word) }

func (v value) fault(cause error, fix string) error {
	if v.name != "" {
		cause = fmt.Errorf("%s: %w", v.name, cause)
	}
	return &config.Error{Position: v.position, Err: cause, Fix: fix}
}

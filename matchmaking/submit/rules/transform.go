package rules

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/internal/macro"
	"github.com/classads-go/classads/matchmaking/release"
)

// A Transform is one JOB_TRANSFORM_name.
type Transform struct {
	Name     string
	Position classad.Position
	// Requirements choose the jobs that it applies to, with the job as MY.
	Requirements classad.Expr
	// Statements are all that it has, whichever "if" they are under. Definitions of
	// macros are not among them.
	Statements []Statement

	knob   config.Knob
	byLine map[string]Statement
	// bracketed holds the attributes of a transform in brackets that are no
	// statements. It is nil for a transform of lines.
	bracketed *classad.Ad
}

// A Statement is one line of a [Transform].
type Statement struct {
	Position classad.Position
	Verb     Verb
	// Attr is the attribute or macro that it acts on or, if IsPattern, a regular
	// expression for attributes.
	Attr      string
	IsPattern bool
	// Text is the rest of the line, with its macros not expanded: an expression, or
	// the new name.
	Text string

	expr classad.Expr // in a transform in brackets
}

// A Verb is the first word of a [Statement], in upper case.
type Verb string

// The verbs. A schedd takes NAME, UNIVERSE and TRANSFORM too, and ignores them.
const (
	Set          Verb = "SET"
	Default      Verb = "DEFAULT"
	EvalSet      Verb = "EVALSET"
	EvalMacro    Verb = "EVALMACRO"
	Copy         Verb = "COPY"
	Rename       Verb = "RENAME"
	Delete       Verb = "DELETE"
	Requirements Verb = "REQUIREMENTS"
)

// statementSyntax is a heading with its text, or a verb with a subject and a text.
type statementSyntax struct {
	Heading string `parser:"( @Heading"`
	Verb    string `parser:"| @Verb"`
	Pattern string `parser:"  ( @Pattern"`
	Attr    string `parser:"  | @Attr ) Joiner? )"`
	Text    string `parser:"@Text?"`
}

const verbs = "SET|DEFAULT|EVALSET|EVALMACRO|COPY|RENAME|DELETE"

var statementParser = sync.OnceValue(func() *participle.Parser[statementSyntax] {
	space, text := lexer.Rule{Name: "space", Pattern: `\s+`}, lexer.Rule{Name: "Text", Pattern: `.+`}
	return participle.MustBuild[statementSyntax](participle.Lexer(lexer.MustStateful(lexer.Rules{
		"Root": {
			{Name: "Heading", Pattern: `(?i)(NAME|REQUIREMENTS|UNIVERSE|TRANSFORM)(\s+|$)`, Action: lexer.Push("Rest")},
			{Name: "Verb", Pattern: `(?i)(` + verbs + `)\s+`, Action: lexer.Push("Subject")},
		},
		"Subject": {
			{Name: "Pattern", Pattern: `/[^/]*/[a-zA-Z]*`, Action: lexer.Push("Value")},
			{Name: "Attr", Pattern: `\S+`, Action: lexer.Push("Value")},
		},
		"Value": {space, {Name: "Joiner", Pattern: `[=,]\s+`, Action: lexer.Push("Rest")}, text},
		"Rest":  {text},
	})))
})

func parseStatement(line string) (Statement, error) {
	parsed, err := statementParser().ParseString("", line)
	if err != nil {
		return Statement{}, macro.Fixable(fmt.Errorf("%s is not a statement of a transform", macro.Quote(line)),
			"write SET, DEFAULT, EVALSET, EVALMACRO, COPY, RENAME, DELETE or REQUIREMENTS, or NAME = value")
	}
	s := Statement{
		Verb: Verb(macro.Key(macro.Trim(parsed.Heading + parsed.Verb))),
		Attr: strings.TrimRight(parsed.Attr, ",="),
		Text: parsed.Text,
	}
	if parsed.Pattern != "" {
		s.Attr, s.IsPattern = parsed.Pattern[1:strings.LastIndexByte(parsed.Pattern, '/')], true
	}
	switch {
	case parsed.Verb != "" && s.Verb != Delete && s.Text == "":
		return s, macro.Fixable(fmt.Errorf("%s needs a name and a value", s.Verb), "put a space between the two")
	case s.IsPattern && s.Verb != Copy && s.Verb != Rename && s.Verb != Delete:
		return s, fmt.Errorf("%s takes a name, and no pattern", s.Verb)
	}
	return s, nil
}

func (r *Rules) readTransform(name string, knob config.Knob, expanding error) error {
	t := Transform{Name: name, Position: knob.Position, Requirements: classad.Bool(true).Expr(), knob: knob}
	var fault error
	switch {
	case !strings.HasPrefix(knob.Raw, "["):
		fault = r.readLines(&t)
	case r.config.Release().Has(release.NoBracketTransforms):
		fault = macro.Fixable(fmt.Errorf("HTCondor %v takes no transform in brackets", r.config.Release()),
			"write it as lines of SET, EVALSET, COPY and DELETE")
	case expanding != nil:
		return expanding
	default:
		fault = t.readBrackets()
	}
	if placed, ok := errors.AsType[*config.Error](macro.At(knob.Position, fault)); ok {
		r.warn(knob, placed.Position, fmt.Sprintf("%s is ignored: %v", knob.Name, placed.Err), placed.Fix)
		return nil
	}
	r.Transforms = append(r.Transforms, t)
	return nil
}

// readLines fills in a transform of lines. The error makes the schedd ignore it.
func (r *Rules) readLines(t *Transform) error {
	t.byLine = make(map[string]Statement)
	for i, line := range slices.Collect(macro.Lines(t.knob.Raw)) {
		position := t.knob.LinePosition(i)
		if !macro.IsStatement(line, r.config.Release()) {
			r.checkDefinition(t, line, position)
			continue
		}
		s, err := parseStatement(line)
		if placed, ok := errors.AsType[*config.Error](macro.At(position, err)); ok {
			r.warn(t.knob, position, fmt.Sprintf("%v, so the schedd refuses each job that gets here", placed.Err),
				placed.Fix)
			continue
		}
		s.Position = position
		t.byLine[line] = s
		t.Statements = append(t.Statements, s)
		if err := r.readHeading(t, s); err != nil {
			return macro.At(position, err)
		}
	}
	return nil
}

// readHeading follows a statement that applies to the whole transform. The schedd
// takes these out before it looks at conditions or macros (xform_utils.cpp).
func (r *Rules) readHeading(t *Transform, s Statement) (err error) {
	const noMacros = "macros are not expanded in REQUIREMENTS, so write the value itself"
	switch s.Verb {
	case "UNIVERSE":
		r.warn(t.knob, s.Position, "a schedd ignores UNIVERSE, so the transform applies to every universe",
			"test JobUniverse in REQUIREMENTS")
	case Requirements:
		t.Requirements, err = new(macro.Exprs).Parse(s.Text)
		if !strings.Contains(s.Text, "$(") {
			return err
		}
		if err != nil {
			return macro.Fixable(err, noMacros)
		}
		r.warn(t.knob, s.Position, "the macro in REQUIREMENTS stays as written", noMacros)
	}
	return err
}

// checkDefinition warns of a line that looks like a statement and only sets a macro.
func (r *Rules) checkDefinition(t *Transform, line string, position classad.Position) {
	name, _, isDefinition := strings.Cut(line, "=")
	switch name := macro.Trim(name); {
	case !isDefinition:
	case Verb(macro.Key(name)) == Requirements:
		r.warn(t.knob, position, "with = this line only sets a macro, so the transform applies to every job",
			"remove the =")
	case strings.HasPrefix(name, "+") || strings.HasPrefix(macro.Key(name), "MY."):
		r.warn(t.knob, position, "this line only sets a macro, and leaves the job as it is", "write SET NAME VALUE")
	}
}

// bracketVerbs are the prefixes in a transform in brackets, in the order in which
// their statements run.
var bracketVerbs = [...]struct {
	prefix string
	verb   Verb
}{{"copy_", Copy}, {"delete_", Delete}, {"set_", Set}, {"eval_set_", EvalSet}}

// readBrackets fills in a transform that is written as an ad.
func (t *Transform) readBrackets() error {
	ad, err := classad.Parse(t.knob.Value)
	if syntax, ok := errors.AsType[*classad.SyntaxError](err); ok {
		return fmt.Errorf("it is not an ad: %s", syntax.Message)
	}
	if x, ok := ad.Lookup("Requirements"); ok {
		t.Requirements = x
		t.Statements = append(t.Statements, Statement{Position: t.Position, Verb: Requirements, Text: x.String()})
	}
	others := make(map[string]classad.Attr)
	for name, x := range ad.All() {
		others[name.Lower()] = classad.Attr{Name: name, Expr: x}
	}
	for _, b := range bracketVerbs {
		for _, lower := range slices.Sorted(maps.Keys(others)) {
			if attr := others[lower]; strings.HasPrefix(lower, b.prefix) {
				t.addBracketed(b.verb, attr.Name.String()[len(b.prefix):], attr.Expr)
				ad = ad.Without(attr.Name)
			}
		}
	}
	t.bracketed = ad.Without(classad.NewName("Requirements"), classad.NewName("Name"))
	return err
}

func (t *Transform) addBracketed(verb Verb, attr string, x classad.Expr) {
	s := Statement{Position: t.Position, Verb: verb, Attr: attr, expr: x}
	switch verb {
	case Copy:
		v, _ := x.Value()
		s.Text, _ = v.Text()
	case Set, EvalSet:
		s.Text = x.String()
	}
	t.Statements = append(t.Statements, s)
}

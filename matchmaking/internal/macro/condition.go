package macro

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/release"
)

// branches are the conditionals that are open in one file, outermost first.
type branches []branch

type branch struct {
	position classad.Position
	active   bool // its lines are being read
	settled  bool // no later arm can be
	inElse   bool
}

func (b branches) active() bool { return len(b) == 0 || b[len(b)-1].active }

func (b branches) checkClosed() error {
	if len(b) == 0 {
		return nil
	}
	return At(b[len(b)-1].position, errors.New("this if has no endif in its file"))
}

// follow acts on line if it is an if, elif, else or endif.
func (b *branches) follow(r *Reader, line string, position classad.Position) (handled bool, err error) {
	word, rest := CutWord(strings.TrimPrefix(line, ":"))
	if len(word) > len("endif") {
		return false, nil
	}
	word = strings.ToLower(word)
	switch word {
	case "if":
		if len(*b) >= r.Limits.Depth {
			return true, LimitError("conditionals nest more than %d deep", r.Limits.Depth)
		}
		*b = append(*b, branch{position: position, settled: !b.active()})
	case "elif", "else", "endif":
		if len(*b) == 0 {
			return true, fmt.Errorf("%s without an if", word)
		}
	default:
		return false, nil
	}

	switch top := &(*b)[len(*b)-1]; {
	case word == "endif":
		*b = (*b)[:len(*b)-1]
	case top.inElse:
		err = fmt.Errorf("%s after else", word)
	case word == "else":
		if rest != "" && rest[0] != '#' {
			r.Warn(Misread, position, "else ignores "+Quote(rest), "for a further condition write elif")
		}
		top.active, top.inElse = !top.settled, true
	case top.settled:
		top.active = false
	default:
		top.active, err = r.Test(rest, position)
		top.settled = top.active
	}
	return true, err
}

// A condition is what follows if or elif, once macros are expanded.
type condition struct {
	Not      bool         `parser:"@'!'?"`
	Template *templateRef `parser:"( 'defined' 'use' @@"`
	Defined  *definedTest `parser:"| @@"`
	Version  *versionTest `parser:"| 'version' @@"`
	Literal  string       `parser:"| @Word )?"`
}

type templateRef struct {
	Category string `parser:"@Word"`
	Name     string `parser:"( ':' @Word? )?"`
}

type definedTest struct {
	Keyword bool   `parser:"@'defined'"`
	Name    string `parser:"@Word?"`
}

type versionTest struct {
	Op     string `parser:"@Comparison"`
	Number string `parser:"@Word"`
}

var conditionParser = sync.OnceValue(func() *participle.Parser[condition] {
	return participle.MustBuild[condition](
		participle.Lexer(lexer.MustSimple([]lexer.SimpleRule{
			{Name: "Word", Pattern: `-?[\w./]+(\b[-+]\d+)?`},
			{Name: "Comparison", Pattern: `[<>=]=?|!=`},
			{Name: "Mark", Pattern: `[!:]`},
			{Name: "space", Pattern: `\s+`},
		})),
		participle.CaseInsensitive("Word"),
		participle.UseLookahead(2),
	)
})

// longestCondition is far past any that the grammar accepts in earnest.
const longestCondition = 4096

// Test evaluates a condition. One that lacks a fact is false.
func (r *Reader) Test(written string, position classad.Position) (bool, error) {
	if written == "" {
		return false, errors.New("the condition is missing")
	}
	text, complete, err := r.ExpandNow(written, position)
	if err != nil || !complete || Trim(text) == "" {
		return false, err
	}
	if len(text) > longestCondition {
		return false, notCondition(text)
	}
	c, err := conditionParser().ParseString("", text)
	if err != nil || !c.isWellSpaced(written, text) {
		return false, notCondition(text)
	}
	result, ok := false, true
	switch {
	case c.Template != nil:
		category := r.Templates[Key(c.Template.Category)]
		result = category != nil && (c.Template.Name == "" || category[Key(c.Template.Name)] != "")
	case c.Defined != nil:
		result = r.isDefined(c.Defined.Name)
	case c.Version != nil:
		return c.Version.test(r.Release, c.Not)
	case c.Literal != "":
		result, ok = literal(c.Literal)
	}
	if !ok {
		return false, notCondition(text)
	}
	return result != c.Not, nil
}

// isWellSpaced applies the rules that HTCondor has beyond the grammar.
func (c *condition) isWellSpaced(written, text string) bool {
	words := len(strings.Fields(strings.TrimLeft(text, Blanks+"!")))
	switch {
	case c.Version != nil:
		return words > 1
	case c.Template != nil:
		return words == 3 // none around the colon
	}
	return words > 0 || text != written
}

func notCondition(text string) error {
	return Fixable(fmt.Errorf("%s is not a condition", Quote(text)),
		"write true, false, a number, defined NAME or version >= X.Y, "+
			"or put the expression in a knob and test $INT(KNOB)")
}

func literal(word string) (value, ok bool) {
	switch strings.ToLower(word) {
	case "true", "yes", "t":
		return true, true
	case "false", "no", "f":
		return false, true
	}
	f, err := strconv.ParseFloat(word, 64)
	return f != 0, err == nil && strings.Trim(word, "0123456789.eE+-") == ""
}

// isDefined is true of a literal too, so that "defined $(X)" works for most X.
func (r *Reader) isDefined(name string) bool {
	e, missing := r.Scope(Key(name))
	if e != nil {
		return e.Raw != ""
	}
	_, isLiteral := literal(name)
	return isLiteral || missing // Every machine has its facts.
}

// test compares only as many parts as are given.
func (v versionTest) test(running release.Version, negated bool) (bool, error) {
	parts := versionParts(strings.TrimLeft(v.Number, "vV"))
	const oldest = 6
	if len(parts) < 2 || parts[0] < oldest {
		return false, fmt.Errorf("%s is not an HTCondor version, such as 24.0 or 24.0.3", Quote(v.Number))
	}
	order := slices.Compare(versionParts(running.String())[:len(parts)], parts)
	passes := strings.Contains(v.Op, [...]string{"<", "=", ">"}[order+1])
	if v.Op == "!=" {
		passes = order != 0
	}
	return passes != negated, nil
}

func versionParts(s string) []int {
	var parts []int
	for part := range strings.SplitSeq(s, ".") {
		n, err := strconv.Atoi(part)
		if err != nil || len(parts) == 3 {
			break
		}
		parts = append(parts, n)
	}
	return parts
}

package config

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
	return at(b[len(b)-1].position, errors.New("this if has no endif in its file"))
}

// follow acts on line if it is an if, elif, else or endif.
func (b *branches) follow(l *loader, line string, position classad.Position) (handled bool, err error) {
	word, rest := cutWord(strings.TrimPrefix(line, ":"))
	if len(word) > len("endif") {
		return false, nil
	}
	switch word = strings.ToLower(word); word {
	case "if":
		if len(*b) >= l.limits.Depth {
			return true, limitError("conditionals nest more than %d deep", l.limits.Depth)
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
			l.warn(position, "else ignores %s; for a further condition write elif", quote(rest))
		}
		top.active, top.inElse = !top.settled, true
	case top.settled:
		top.active = false
	default:
		top.active, err = l.test(rest, position)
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

// test evaluates a condition. One that lacks a fact is false.
func (l *loader) test(written string, position classad.Position) (bool, error) {
	if written == "" {
		return false, errors.New("the condition is missing")
	}
	text, complete, err := l.expandNow(written, position)
	if err != nil || !complete || trim(text) == "" {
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
		category := templates()[key(c.Template.Category)]
		result = category != nil && (c.Template.Name == "" || category[key(c.Template.Name)] != "")
	case c.Defined != nil:
		result = l.isDefined(c.Defined.Name)
	case c.Version != nil:
		return c.Version.holds(c.Not)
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
	words := len(strings.Fields(strings.TrimLeft(text, blanks+"!")))
	switch {
	case c.Version != nil:
		return words > 1
	case c.Template != nil:
		return words == 3 // none around the colon
	}
	return words > 0 || text != written
}

func notCondition(text string) error {
	return fmt.Errorf("%s is not a condition: write true, false, a number, defined NAME or version >= X.Y, "+
		"or put the expression in a knob and test $INT(KNOB)", quote(text))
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
func (l *loader) isDefined(name string) bool {
	x := l.expander()
	defer l.absorb(x)
	if e := x.find(key(name)); e != nil {
		return e.raw != ""
	}
	_, isLiteral := literal(name)
	return isLiteral || len(x.missing) > 0 // every machine has its facts
}

// holds compares only as many parts as are given.
func (v versionTest) holds(negated bool) (bool, error) {
	parts := versionParts(strings.TrimLeft(v.Number, "vV"))
	const oldest = 6
	if len(parts) < 2 || parts[0] < oldest {
		return false, fmt.Errorf("%s is not an HTCondor version, such as 24.0 or 24.0.3", quote(v.Number))
	}
	order := slices.Compare(versionParts(Version)[:len(parts)], parts)
	holds := strings.Contains(v.Op, [...]string{"<", "=", ">"}[order+1])
	if v.Op == "!=" {
		holds = order != 0
	}
	return holds != negated, nil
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

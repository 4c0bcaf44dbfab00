package macro

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"github.com/classads-go/classads/classad"
)

// A useList is what follows the colon in a "use" line.
type useList struct {
	Calls []templateCall `parser:"( @@ | ',' | Space )*"`
}

type templateCall struct {
	Name string `parser:"@Word Space?"`
	Args *group `parser:"@@?"`
}

// A group is balanced text in parentheses. Only its tokens are of use.
type group struct {
	Tokens []lexer.Token
	Inner  []group `parser:"'(' ( Word | Space | ',' | @@ )* ')'"`
}

var useParser = sync.OnceValue(func() *participle.Parser[useList] {
	return participle.MustBuild[useList](participle.Lexer(lexer.MustSimple([]lexer.SimpleRule{
		{Name: "Word", Pattern: `[^\s,()]+`},
		{Name: "Space", Pattern: `\s+`},
		{Name: "Mark", Pattern: `[,()]`},
	})))
})

// arguments returns the text between the parentheses.
func (c templateCall) arguments() string {
	if c.Args == nil {
		return ""
	}
	var text strings.Builder
	for _, token := range c.Args.Tokens[1 : len(c.Args.Tokens)-1] {
		text.WriteString(token.Value)
	}
	return text.String()
}

// longestUse bounds the parser's recursion, and what arguments can add.
const longestUse = 16 << 10

func (r *Reader) use(from *Scanner, st statement, position classad.Position) error {
	category, complete, err := r.ExpandNow(st.words, position)
	if err != nil || !complete {
		return err
	}
	known := r.Templates[Key(category)]
	if known == nil {
		return fmt.Errorf("use %s: the categories are %s", Quote(category), listKeys(r.Templates))
	}
	if len(st.value) > longestUse {
		return LimitError("the use line is longer than %d bytes", longestUse)
	}
	list, err := useParser().ParseString("", st.value)
	if err != nil {
		return fmt.Errorf("use %s: the parentheses in %s do not pair up after a name", category, Quote(st.value))
	}
	for _, call := range list.Calls {
		body, ok := known[Key(call.Name)]
		if !ok {
			cause := fmt.Errorf("use %s: there is no template %s", category, Quote(call.Name))
			return Fixable(cause, similar(known, Key(call.Name)))
		}
		body = substituteArguments(body, call.arguments())
		r.bytesRead += len(body)
		if r.bytesRead > r.Limits.InputBytes {
			return LimitError("the files and templates hold more than %d bytes", r.Limits.InputBytes)
		}
		template := cmp.Or(from.template, category+":"+call.Name)
		if from.depth >= r.Limits.IncludeDepth {
			return LimitError("templates nest more than %d deep", r.Limits.IncludeDepth)
		}
		usedAt := func(int) classad.Position { return position }
		lines := &Scanner{rest: body, template: template, locate: usedAt, depth: from.depth + 1}
		if err := r.readLines(lines); err != nil {
			return err
		}
	}
	return nil
}

// UseTemplate reads a template with no arguments, as if position named it.
func (r *Reader) UseTemplate(category, name string, position classad.Position) error {
	return At(position, r.use(&Scanner{}, statement{words: category, value: name}, position))
}

func listKeys[V any](m map[string]V) string {
	return strings.ToLower(strings.Join(slices.Sorted(maps.Keys(m)), ", "))
}

// similar suggests the templates whose names start as name does.
func similar(known map[string]string, name string) string {
	const start = 4
	near := maps.Clone(known)
	maps.DeleteFunc(near, func(k, _ string) bool { return !strings.HasPrefix(k, name[:min(len(name), start)]) })
	if len(near) == 0 {
		return ""
	}
	return "did you mean " + listKeys(near) + "?"
}

// parameter matches $(2), $(2?), $(2+), $(0#) and those with a default, which
// in the built-in templates holds at most one macro.
var parameter = regexp.MustCompile(`\$\((\d)([?+#]?)(?::((?:[^()]|\([^)]*\))*))?\)`)

func substituteArguments(body, arguments string) string {
	// from[i] is the text from argument i on, as written.
	from := []string{arguments}
	for rest := arguments; ; {
		rest = strings.TrimLeft(rest, Blanks+",")
		if rest == "" {
			break
		}
		from = append(from, rest)
		_, rest, _ = strings.Cut(rest, ",")
	}
	return parameter.ReplaceAllStringFunc(body, func(text string) string {
		m := parameter.FindStringSubmatch(text)
		i, suffix, value := int(m[1][0]-'0'), m[2], m[3]
		switch {
		case i == 0 && suffix == "#":
			value = strconv.Itoa(len(from) - 1)
		case i >= len(from):
		case i == 0 || suffix == "+":
			value = from[i]
		default:
			value, _, _ = strings.Cut(from[i], ",")
		}
		if suffix == "?" {
			return strconv.Itoa(min(len(Trim(value)), 1))
		}
		return Trim(value)
	})
}

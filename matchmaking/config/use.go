package config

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

func (l *loader) use(from *scanner, st statement, position classad.Position) error {
	category, complete, err := l.expandNow(st.words, position)
	if err != nil || !complete {
		return err
	}
	known := templates()[key(category)]
	if known == nil {
		return fmt.Errorf("use %s: the categories are %s", quote(category), listKeys(templates()))
	}
	if len(st.value) > longestUse {
		return limitError("the use line is longer than %d bytes", longestUse)
	}
	list, err := useParser().ParseString("", st.value)
	if err != nil {
		return fmt.Errorf("use %s: the parentheses in %s do not pair up after a name", category, quote(st.value))
	}
	for _, call := range list.Calls {
		body, ok := known[key(call.Name)]
		if !ok {
			return fmt.Errorf("use %s: there is no template %s%s", category, quote(call.Name), similar(known, key(call.Name)))
		}
		body = substituteArguments(body, call.arguments())
		if l.bytesRead += len(body); l.bytesRead > l.limits.InputBytes {
			return limitError("the files and templates hold more than %d bytes", l.limits.InputBytes)
		}
		template := cmp.Or(from.template, category+":"+call.Name)
		if err := l.readLines(&scanner{loader: l, rest: body, template: template, usedAt: position}); err != nil {
			return err
		}
	}
	return nil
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
	return "; did you mean " + listKeys(near) + "?"
}

// parameter matches $(2), $(2?), $(2+), $(0#) and those with a default, which
// in the built-in templates holds at most one macro.
var parameter = regexp.MustCompile(`\$\((\d)([?+#]?)(?::((?:[^()]|\([^)]*\))*))?\)`)

func substituteArguments(body, arguments string) string {
	// from[i] is the text from argument i on, as written.
	from := []string{arguments}
	for rest := arguments; ; {
		if rest = strings.TrimLeft(rest, blanks+","); rest == "" {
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
			return strconv.Itoa(min(len(trim(value)), 1))
		}
		return trim(value)
	})
}

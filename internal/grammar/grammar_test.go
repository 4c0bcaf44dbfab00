// Package grammar is the whole expression language, in bracket syntax, as a plain
// Participle grammar. It exists only in tests, which hold package classad's faster
// parser and docs/language.md to it.
package grammar

import (
	"strings"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

type (
	expression struct {
		Condition *or         `parser:"@@"`
		Then      *expression `parser:"( '?' @@?"`
		Otherwise *expression `parser:"  ':' @@ )?"`
	}
	or struct {
		First *and     `parser:"@@"`
		Ops   []string `parser:"( @'||'"`
		Rest  []*and   `parser:"  @@ )*"`
	}
	and struct {
		First *bitOr   `parser:"@@"`
		Ops   []string `parser:"( @'&&'"`
		Rest  []*bitOr `parser:"  @@ )*"`
	}
	bitOr struct {
		First *bitXor   `parser:"@@"`
		Ops   []string  `parser:"( @'|'"`
		Rest  []*bitXor `parser:"  @@ )*"`
	}
	bitXor struct {
		First *bitAnd   `parser:"@@"`
		Ops   []string  `parser:"( @'^'"`
		Rest  []*bitAnd `parser:"  @@ )*"`
	}
	bitAnd struct {
		First *equality   `parser:"@@"`
		Ops   []string    `parser:"( @'&'"`
		Rest  []*equality `parser:"  @@ )*"`
	}
	equality struct {
		First *order   `parser:"@@"`
		Ops   []string `parser:"( @( '==' | '!=' | '=?=' | '=!=' | 'is' | 'isnt' )"`
		Rest  []*order `parser:"  @@ )*"`
	}
	order struct {
		First *shift   `parser:"@@"`
		Ops   []string `parser:"( @( '<' | '<=' | '>' | '>=' )"`
		Rest  []*shift `parser:"  @@ )*"`
	}
	shift struct {
		First *sum     `parser:"@@"`
		Ops   []string `parser:"( @( '<<' | '>>' | '>>>' )"`
		Rest  []*sum   `parser:"  @@ )*"`
	}
	sum struct {
		First *product   `parser:"@@"`
		Ops   []string   `parser:"( @( '+' | '-' )"`
		Rest  []*product `parser:"  @@ )*"`
	}
	product struct {
		First *prefix   `parser:"@@"`
		Ops   []string  `parser:"( @( '*' | '/' | '%' )"`
		Rest  []*prefix `parser:"  @@ )*"`
	}
	prefix struct {
		Ops     []string `parser:"@( '+' | '-' | '!' | '~' )*"`
		Operand *postfix `parser:"@@"`
	}
	postfix struct {
		Base     *primary  `parser:"@@"`
		Suffixes []*suffix `parser:"@@*"`
		Default  *postfix  `parser:"( '?:' @@ )?"`
	}
	suffix struct {
		Name  string      `parser:"'.' @Name"`
		Index *expression `parser:"| '[' @@ ']'"`
	}
	primary struct {
		Literal   *literal    `parser:"@@"`
		Name      string      `parser:"| @Name"`
		Arguments *arguments  `parser:"  @@?"`
		RootName  string      `parser:"| '.' @Name"`
		Inner     *expression `parser:"| '(' @@ ')'"`
		List      *list       `parser:"| @@"`
		Ad        *ad         `parser:"| @@"`
	}
	literal struct {
		Text string `parser:"@( Integer | Real | String | 'true' | 'false' | 'undefined' | 'error' )"`
	}
	arguments struct {
		All []*expression `parser:"'(' ( @@ ( ( ',' | ';' ) @@ )* )? ')'"`
	}
	list struct {
		Elements []*expression `parser:"'{' ( @@ ( ',' @@ )* )? '}'"`
	}
	ad struct {
		Attributes []*attribute `parser:"'[' ( ';'* @@ ( ';' @@? )* )? ']'"`
	}
	attribute struct {
		Name  string      `parser:"@Name '='"`
		Value *expression `parser:"@@"`
	}
)

const space = `[\t-\r ]`

// quoted matches text in quotes. Neighbours with the same quotes are one token.
func quoted(quote string) string {
	one := quote + `(?s:[^\\` + quote + `]|\\.)*` + quote
	return one + `(?:` + space + `*` + one + `)*`
}

// anyCase matches one of the words. Unlike (?i), it folds only ASCII.
func anyCase(words ...string) string {
	var pattern strings.Builder
	for _, c := range strings.Join(words, "|") {
		if c == '|' {
			pattern.WriteRune(c)
		} else {
			pattern.WriteString("[" + string(c) + strings.ToUpper(string(c)) + "]")
		}
	}
	return `(?:` + pattern.String() + `)\b`
}

// tokens has two states, because a minus after an operand is never a number's sign.
var tokens = func() *lexer.StatefulDefinition {
	blank := lexer.Rule{Name: "blank", Pattern: space + `+|//[^\n]*|/\*(?s:.*?)\*/`}
	endsOperand := lexer.Push("AfterOperand")
	return lexer.MustStateful(lexer.Rules{
		"Root": {
			blank,
			{Name: "WordOperator", Pattern: anyCase("isnt", "is")},
			{Name: "Constant", Pattern: anyCase("true", "false", "undefined", "error"), Action: endsOperand},
			{Name: "Name", Pattern: `[A-Za-z_]\w*|` + quoted(`'`), Action: endsOperand},
			{Name: "String", Pattern: quoted(`"`), Action: endsOperand},
			{Name: "Real", Pattern: `-?(?:\d*\.\d+(?:[eE][-+]?\d+)?|\d+[eE][-+]?\d+)`, Action: endsOperand},
			{Name: "NumberWithBarePoint", Pattern: `-?\d+\.`},
			{Name: "Integer", Pattern: `-?(?:0|[1-9]\d*)`, Action: endsOperand},
			{Name: "Closer", Pattern: `[)\]}]`, Action: endsOperand},
			{Name: "Symbol", Pattern: `=\?=|=!=|>>>|<<|>>|[=!<>]=|&&|\|\||\?:|[-+*/%!~&|^<>?:.,;=(\[{]`},
		},
		"AfterOperand": {blank, {Name: "Minus", Pattern: `-`, Action: lexer.Pop()}, lexer.Return()},
	})
}()

var plainParser = participle.MustBuild[expression](
	participle.Lexer(tokens), participle.CaseInsensitive("WordOperator", "Constant"), participle.UseLookahead(0))

// Package spec parses the one-line descriptions of machines and jobs, such as
// cpus=8,memory=16G,+Rack="r1".
package spec

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/known"
)

// A Field is one key=value.
type Field struct{ Key, Value string }

type list struct {
	Items []item `parser:"@@ ( ',' @@ )*"`
}

// An item runs to the next comma that is outside brackets and strings.
type item struct {
	Tokens []lexer.Token
	Groups []group `parser:"( Text | String | @@ )+"`
}

type group struct {
	Groups []group `parser:"Open ( Text | String | ',' | @@ )* Close"`
}

var parser = sync.OnceValue(func() *participle.Parser[list] {
	return participle.MustBuild[list](participle.Lexer(lexer.MustSimple([]lexer.SimpleRule{
		{Name: "String", Pattern: `"(\\.|[^"\\])*"`},
		{Name: "Text", Pattern: `[^",()\[\]{}]+`},
		{Name: "Open", Pattern: `[(\[{]`},
		{Name: "Close", Pattern: `[)\]}]`},
		{Name: "Comma", Pattern: `,`},
	})))
})

// maxBytes bounds the parser's recursion.
const maxBytes = 64 << 10

// Parse calls set with each field in turn, and names the field in any error.
func Parse(text string, set func(Field) error) error {
	if len(text) > maxBytes {
		return fmt.Errorf("%w: the description is longer than %d bytes", classad.ErrLimit, maxBytes)
	}
	parsed, err := parser().ParseString("", text)
	if err != nil {
		return errors.New("want key=value,key=value,... with brackets and quotes in pairs")
	}
	seen := make(map[string]bool)
	for _, item := range parsed.Items {
		var written strings.Builder
		for _, token := range item.Tokens {
			written.WriteString(token.Value)
		}
		key, value, _ := strings.Cut(written.String(), "=")
		f := Field{strings.TrimSpace(key), strings.TrimSpace(value)}
		switch {
		case f.Key == "" || f.Value == "":
			return fmt.Errorf("%q is not key=value; a value with a comma needs double quotes", &written)
		case seen[f.Lower()]:
			return fmt.Errorf("%s is given twice", f.Key)
		}
		seen[f.Lower()] = true
		if err := set(f); err != nil {
			return fmt.Errorf("%s=%s: %w", f.Key, f.Value, err)
		}
	}
	return nil
}

// Lower returns the key in lower case.
func (f Field) Lower() string { return strings.ToLower(f.Key) }

// Text returns the value, less its quotes if it is written as a string.
func (f Field) Text() string {
	if x, err := classad.ParseExpr(f.Value); err == nil {
		v, _ := x.Value()
		if text, ok := v.Text(); ok {
			return text
		}
	}
	return f.Value
}

// Expr parses the value as a configuration or a submit file would.
func (f Field) Expr() (classad.Expr, error) {
	x, err := classad.Parser{OldSyntax: true}.ParseExpr(f.Value)
	if syntax, ok := errors.AsType[*classad.SyntaxError](err); ok {
		return x, fmt.Errorf("not an expression: %s", syntax.Message)
	}
	return x, err
}

var identifier = regexp.MustCompile(`^[A-Za-z_]\w*$`)

// Attr returns the field as an attribute, named by its key less a prefix of the
// given length.
func (f Field) Attr(prefix int) (classad.Attr, error) {
	name := f.Key[prefix:]
	if !identifier.MatchString(name) {
		return classad.Attr{}, errors.New("an attribute's name has only letters, digits and _")
	}
	x, err := f.Expr()
	// A shell takes the quotes off +Arch="aarch64", which leaves the name of an attribute.
	if word := strings.TrimSpace(f.Value); err == nil && x.Op() == classad.OpRef && identifier.MatchString(word) &&
		!known.IsAttribute(word) {
		err = fmt.Errorf(`for a string write '%s="%s"', with both kinds of quote; for an attribute, MY.%[2]s`,
			f.Key, word)
	}
	return classad.Attr{Name: classad.NewName(name), Expr: x}, err
}

// Int returns a whole number from least to most.
func (f Field) Int(least, most int) (int, error) {
	n, err := strconv.Atoi(f.Value)
	if err != nil || n < least || n > most {
		return 0, fmt.Errorf("want a whole number from %d to %d", least, most)
	}
	return n, nil
}

// A Unit is a size in bytes.
type Unit float64

// The units in which ads give disk and memory.
const (
	KiB Unit = 1 << 10
	MiB Unit = 1 << 20
)

var size = regexp.MustCompile(`(?i)^(\d+\.?\d*|\.\d+)\s*(?:([kmgtp])(?:i?b)?)?$`)

// largest keeps amounts exact as floats.
const largest = 1 << 53

// Size returns an amount such as 1.5G, rounded up to whole units. A bare number
// is in those units already.
func (f Field) Size(unit Unit) (int64, error) {
	m := size.FindStringSubmatch(f.Value)
	if m != nil {
		amount, _ := strconv.ParseFloat(m[1], 64)
		if m[2] != "" {
			amount *= math.Pow(1024, float64(strings.Index(" kmgtp", strings.ToLower(m[2])))) / float64(unit)
		}
		if amount <= largest {
			return int64(math.Ceil(amount)), nil
		}
	}
	return 0, errors.New("want a size, such as 2048 or 16G")
}

// Amount returns a number that is not negative.
func (f Field) Amount() (float64, error) {
	amount, err := strconv.ParseFloat(f.Value, 64)
	if err == nil && amount >= 0 && amount <= largest {
		return amount, nil
	}
	return 0, errors.New("want a number that is not negative")
}

// Resource returns the amount of the custom resource that the key names. The
// other keys are for the message if it is not one.
func (f Field) Resource(otherKeys string) (float64, error) {
	amount, err := f.Amount()
	switch f.Lower() {
	case "cpu", "cores", "mem", "ram", "gpu", "swap", "prio":
	default:
		if err == nil && identifier.MatchString(f.Key) {
			return amount, nil
		}
	}
	return 0, fmt.Errorf("the keys are %s, +Attribute, and a custom resource's name with its amount", otherKeys)
}

// Number returns an amount as an integer if it is whole, else as a real.
func Number(amount float64) classad.Value {
	if amount == math.Trunc(amount) && math.Abs(amount) <= largest {
		return classad.Int(int64(amount))
	}
	return classad.Real(amount)
}

package macro

import (
	"errors"
	"fmt"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/classads-go/classads/classad"
)

func isFunction(name string) bool {
	switch name {
	case "ENV", "RANDOM_CHOICE", "RANDOM_INTEGER", "CHOICE", "SUBSTR",
		"INT", "REAL", "STRING", "EVAL", "BASENAME", "DIRNAME":
		return true
	}
	return name[0] == 'F' && strings.Trim(Key(name), "PNXDQABFWU") == ""
}

// call returns the value of $function(body).
func (x *Expander) call(function, body string) (string, error) {
	switch function {
	case "ENV":
		return x.env(body), nil
	case "RANDOM_CHOICE":
		return x.randomChoice(body)
	case "RANDOM_INTEGER":
		return x.randomInteger(body)
	case "CHOICE":
		return x.choice(body)
	case "SUBSTR":
		return x.substr(body)
	case "INT":
		return x.formatInt(body)
	case "REAL":
		return x.formatReal(body)
	case "STRING":
		return x.formatString(body)
	case "EVAL":
		return x.eval(body)
	case "BASENAME":
		return x.basename(body)
	case "DIRNAME":
		function = "Fp"
	}
	path, err := x.argument(body)
	return pathParts(path, strings.ToLower(function[1:])), err
}

func (x *Expander) env(body string) string {
	name, fallback, hasDefault := strings.Cut(body, ":")
	if lookup := x.LookupEnv; lookup != nil {
		if value, ok := lookup(name); ok {
			return value
		}
	}
	if hasDefault {
		return fallback
	}
	return "UNDEFINED"
}

// random returns a number below n that depends on the seed and on the knob, but
// not on what else was asked for.
func (x *Expander) random(n uint64) uint64 {
	stream := fnv.New64a()
	if len(x.active) > 0 {
		stream.Write([]byte(x.active[len(x.active)-1].Name))
	}
	x.draws++
	x.Drew = true
	return rand.New(rand.NewPCG(x.Seed, stream.Sum64()+x.draws)).Uint64N(n)
}

// splitCommas returns the trimmed items that are not empty.
func splitCommas(s string) []string {
	var items []string
	for item := range strings.SplitSeq(s, ",") {
		if trimmed := Trim(item); trimmed != "" {
			items = append(items, trimmed)
		}
	}
	return items
}

func (x *Expander) randomChoice(body string) (string, error) {
	items := splitCommas(body)
	if len(items) == 1 {
		list, exists, err := x.knob(items[0])
		if err != nil {
			return "", err
		}
		if exists {
			items = SplitList(list)
		}
	}
	if len(items) == 0 {
		return "", errors.New("there is nothing to choose from")
	}
	return items[x.random(uint64(len(items)))], nil
}

func (x *Expander) randomInteger(body string) (string, error) {
	args := splitCommas(body)
	numbers := [3]int64{2: 1}
	for i, arg := range args[:min(len(args), len(numbers))] {
		n, err := strconv.ParseInt(arg, 10, 63)
		if err != nil {
			return "", fmt.Errorf("%s is not a whole number", Quote(arg))
		}
		numbers[i] = n
	}
	low, high, step := numbers[0], numbers[1], numbers[2]
	if len(args) < 2 || low > high || step < 1 {
		return "", errors.New("it needs min, max and perhaps a step, with min <= max and step >= 1")
	}
	return strconv.FormatInt(low+step*int64(x.random(uint64((high-low)/step)+1)), 10), nil
}

func (x *Expander) choice(body string) (string, error) {
	first, rest, ok := strings.Cut(body, ",")
	if !ok {
		return "", errors.New("it needs an index and a list")
	}
	index, err := x.integer(Trim(first))
	if err != nil {
		return "", err
	}
	items := splitCommas(rest)
	if len(items) == 1 {
		list, exists, err := x.knob(items[0])
		if err != nil {
			return "", err
		}
		if !exists {
			return "", fmt.Errorf("there is no list named %s", Quote(items[0]))
		}
		items = splitCommas(list)
	}
	if index < 0 || index >= int64(len(items)) {
		return "", fmt.Errorf("index %d is out of range for %d items", index, len(items))
	}
	return items[index], nil
}

func (x *Expander) substr(body string) (string, error) {
	args := strings.SplitN(body, ",", 3)
	if len(args) < 2 {
		return "", errors.New("it needs a knob and a start")
	}
	text, _, err := x.knob(args[0])
	if err != nil {
		return "", err
	}
	for i, arg := range args[1:] {
		n, err := x.integer(arg)
		if err != nil {
			return "", err
		}
		if n < 0 {
			n += int64(len(text))
		}
		n = min(max(n, 0), int64(len(text)))
		if i == 0 {
			text = text[n:]
		} else {
			text = text[:n]
		}
	}
	return text, nil
}

// evaluationCost is the work charged for a byte parsed or a step taken, and
// evaluationBase that for starting to. They keep a value made of functions
// from taking much longer than one made of text.
const evaluationCost, evaluationBase = 16, 1024

// evaluate returns an argument's text and its value, if it is an expression.
func (x *Expander) evaluate(arg string) (text string, v classad.Value, parsed bool, err error) {
	text, err = x.argument(arg)
	if err != nil {
		return "", v, false, err
	}
	if n, err := strconv.ParseInt(Trim(text), 10, 64); err == nil {
		return text, classad.Int(n), true, nil
	}
	x.work += evaluationBase + evaluationCost*int64(len(text))
	if err := x.check(0); err != nil {
		return "", v, false, err
	}
	expr, syntaxErr := ParseExpr(text)
	if errors.Is(syntaxErr, classad.ErrLimit) {
		return "", v, false, syntaxErr
	}
	// HTCondor prints the elements of a list or an ad as they were written.
	v, written := expr.Value()
	if !written {
		evaluator := x.Env.NewEvaluator()
		v, err = evaluator.Eval(expr, nil, nil)
		x.work += evaluationCost * int64(evaluator.Steps())
	}
	return text, v, syntaxErr == nil, err
}

func (x *Expander) number(arg string) (classad.Value, error) {
	text, v, _, err := x.evaluate(arg)
	if _, ok := v.Number(); ok || err != nil {
		return v, err
	}
	if strings.Contains(arg, "(") {
		cause := fmt.Errorf("the argument ends at the first ), so it is %s", Quote(arg))
		return v, Fixable(cause, "put the expression in a knob")
	}
	return v, fmt.Errorf("%s is not a number", Quote(text))
}

func (x *Expander) integer(arg string) (int64, error) {
	v, err := x.number(arg)
	if n, ok := v.Int(); ok || err != nil {
		return n, err
	}
	f, _ := v.Number()
	if math.Abs(f) < math.MaxInt64 {
		return int64(f), nil
	}
	return 0, fmt.Errorf("%g does not fit in an integer", f)
}

func (x *Expander) eval(body string) (string, error) {
	_, v, parsed, err := x.evaluate(body)
	if s, ok := v.Text(); ok || !parsed || err != nil {
		return s, err
	}
	printed, err := classad.Printer{HTCondor: true, MaxBytes: x.Limits.ValueBytes}.Append(nil, v.Expr())
	return string(printed), err
}

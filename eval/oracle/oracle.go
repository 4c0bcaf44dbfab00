// Package oracle speaks a JSON Lines protocol for comparing ClassAd evaluators.
//
// A program that speaks it reads one [Request] a line and writes one [Reply] a
// line, in order:
//
//	{"expr":"quantize(Memory, 512)","my":"[Memory = 700]"}
//	{"type":"integer","value":"1024"}
//
// [Answer] and [Serve] reply with this module's evaluator, as does the command
// classad eval --batch.
package oracle

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
)

// A Request is a question about an expression and up to two ads.
type Request struct {
	Op   Op     `json:"op,omitempty"`
	Expr string `json:"expr"`

	// My and Target are ads in brackets. With no Target there is no pairing, which
	// differs from a pairing with [].
	My     string `json:"my,omitempty"`
	Target string `json:"target,omitempty"`
}

// UnmarshalJSON reads a request. An ad that is given as "" becomes a space, which
// is a syntax error as it should be, rather than no ad.
func (r *Request) UnmarshalJSON(data []byte) error {
	var given struct {
		Op         Op
		Expr       string
		My, Target *string
	}
	if err := json.Unmarshal(data, &given); err != nil {
		return err
	}
	ad := func(text *string) string {
		if text == nil {
			return ""
		}
		return cmp.Or(*text, " ")
	}
	*r = Request{Op: given.Op, Expr: given.Expr, My: ad(given.My), Target: ad(given.Target)}
	return nil
}

// An Op is what a request asks for. The empty Op means [Eval].
type Op string

// The operations.
const (
	Eval    Op = "eval"    // the value of Expr in My
	Unparse Op = "unparse" // Expr as HTCondor prints it
	Refs    Op = "refs"    // an ad of two lists of lower-case names, internal and external
	Flatten Op = "flatten" // the value if all of Expr folds, else the text of what is left
	Match   Op = "match"   // whether both ads' Requirements hold; Expr is ignored
)

// Answer replies to a request with env's evaluator. If a function panics the
// reply is [Crash], and if the evaluation is otherwise cut short it is error.
func Answer(env eval.Env, request Request) Reply {
	parser := classad.Parser{Zone: env.Zone}
	my, myErr := parseAd(parser, request.My)
	target, targetErr := parseAd(parser, request.Target)
	var x classad.Expr
	var exprErr error
	if request.Op != Match {
		x, exprErr = parser.ParseExpr(request.Expr)
	}
	if err := errors.Join(myErr, targetErr, exprErr); err != nil {
		return Reply{Type: Syntax, Message: err.Error()}
	}
	switch request.Op {
	case Eval, "":
		return outcome(env.Eval(x, my, target))
	case Unparse:
		return text(x)
	case Refs:
		refs, err := env.References(x, my)
		return outcome(referencesAd(refs), err)
	case Flatten:
		return flatten(env, x, my, target)
	case Match:
		return match(env, my, target)
	}
	return Reply{Type: BadRequest, Message: fmt.Sprintf("unknown op %q", request.Op)}
}

func parseAd(parser classad.Parser, text string) (*classad.Ad, error) {
	if text == "" {
		return nil, nil
	}
	return parser.ParseAd(text)
}

func outcome(v classad.Value, err error) Reply {
	switch {
	case errors.Is(err, eval.ErrPanic):
		return Reply{Type: Crash, Message: err.Error()}
	case err != nil:
		return Reply{Type: Type(classad.ErrorKind.String()), Value: classad.Error(), Message: err.Error()}
	}
	return ValueReply(v)
}

func text(x classad.Expr) Reply {
	printed, err := classad.Printer{HTCondor: true, MaxBytes: eval.DefaultMaxBytes}.Append(nil, x)
	if err != nil {
		return outcome(classad.Error(), err)
	}
	return Reply{Type: Text, Value: classad.String(string(printed))}
}

func flatten(env eval.Env, x classad.Expr, my, target *classad.Ad) Reply {
	flat, isValue, err := env.Flatten(x, my, target)
	if !isValue {
		return text(flat)
	}
	v, _ := flat.Value()
	return outcome(v, err)
}

func match(env eval.Env, my, target *classad.Ad) Reply {
	v, err := env.Attr("Requirements", my, target)
	if v.IsTrue() {
		v, err = env.Attr("Requirements", target, my)
	}
	if errors.Is(err, eval.ErrPanic) {
		return outcome(v, err)
	}
	return ValueReply(classad.Bool(v.IsTrue()))
}

func referencesAd(refs eval.References) classad.Value {
	attr := func(name string, names []classad.Name) classad.Attr {
		items := make([]classad.Value, len(names))
		for i, name := range names {
			items[i] = classad.String(name.Lower())
		}
		return classad.Attr{Name: classad.NewName(name), Expr: classad.List(items...).Expr()}
	}
	return classad.Nested(classad.NewAd(attr("external", refs.External), attr("internal", refs.Internal)))
}

// MaxRequestBytes is the longest line that [Serve] reads.
const MaxRequestBytes = 64 << 20

// Serve answers the requests in r until it ends or ctx is done. It writes its
// replies out before each read, so a client may wait for one before it sends
// the next request. Blank lines are skipped; any other line gets a reply.
func Serve(ctx context.Context, env eval.Env, r io.Reader, w io.Writer) error {
	out := bufio.NewWriter(w)
	replies := json.NewEncoder(out)
	lines := bufio.NewScanner(flushingReader{r, out})
	lines.Buffer(make([]byte, 64<<10), MaxRequestBytes)
	for ctx.Err() == nil && lines.Scan() {
		if len(bytes.TrimSpace(lines.Bytes())) == 0 {
			continue
		}
		if err := replies.Encode(answerLine(env, lines.Bytes())); err != nil {
			return err
		}
	}
	if err := out.Flush(); err != nil {
		return err
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("a request is longer than the limit of %d bytes", MaxRequestBytes)
	}
	return errors.Join(lines.Err(), ctx.Err())
}

func answerLine(env eval.Env, line []byte) Reply {
	if !utf8.Valid(line) { // json would put other characters in its place
		return Reply{Type: BadRequest, Message: "the request is not UTF-8"}
	}
	var request Request
	if err := request.UnmarshalJSON(line); err != nil {
		return Reply{Type: BadRequest, Message: err.Error()}
	}
	return Answer(env, request)
}

// A flushingReader empties a writer before each read, which may block.
type flushingReader struct {
	r   io.Reader
	out *bufio.Writer
}

func (f flushingReader) Read(p []byte) (int, error) {
	if err := f.out.Flush(); err != nil {
		return 0, err
	}
	return f.r.Read(p)
}

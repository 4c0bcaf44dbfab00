package fuzz_test

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/eval/fuzz"
	"github.com/classads-go/classads/eval/oracle"
	"github.com/classads-go/classads/funcs"
)

// TestMain lets the test binary act as a peer.
func TestMain(m *testing.M) {
	if len(os.Args) == 3 && os.Args[1] == "peer" {
		actAsPeer(os.Args[2] == "flushing")
		return
	}
	m.Run()
}

// actAsPeer answers rightly, unless the expression tells it how to fail.
func actAsPeer(flushing bool) {
	out, env := bufio.NewWriter(os.Stdout), utc
	if os.Getenv("TZ") != "UTC" {
		env.Zone = time.FixedZone("elsewhere", 3600)
	}
	for requests := json.NewDecoder(os.Stdin); requests.More(); {
		var request oracle.Request
		_ = requests.Decode(&request)
		switch {
		case strings.Contains(request.Expr, "die"):
			fmt.Fprintln(os.Stderr, "last words")
			os.Exit(3)
		case strings.Contains(request.Expr, "hang"):
			time.Sleep(time.Hour)
		case strings.Contains(request.Expr, "babble"):
			fmt.Fprintln(out, "hello")
		}
		_ = json.NewEncoder(out).Encode(oracle.Answer(env, request))
		if flushing {
			_ = out.Flush()
		}
	}
	_ = out.Flush()
}

func cases(texts ...string) iter.Seq[fuzz.Case] {
	var all []fuzz.Case
	for _, text := range texts {
		all = append(all, fuzz.Case{Expr: classad.MustParseExpr(text)})
	}
	return slices.Values(all)
}

func disagreements(t *testing.T, r fuzz.Runner, cases iter.Seq[fuzz.Case]) (lines []string) {
	t.Helper()
	for d, err := range r.Run(t.Context(), cases) {
		if err != nil {
			t.Fatal(err)
		}
		line := fmt.Sprintf("%d %v: %v, %v %.25s%s", d.Index, d.Case, d.Ours, d.Theirs, d.Theirs.Message, d.Excuse)
		lines = append(lines, line)
	}
	return lines
}

func TestCommandSurvivesAPeerThatFails(t *testing.T) {
	t.Setenv("GORACE", "atexit_sleep_ms=0")
	for _, mode := range []string{"flushing", "buffered"} {
		runner := fuzz.Runner{Env: utc, Peer: fuzz.Command(time.Minute, os.Args[0], "peer", mode)}
		got := disagreements(t, runner, cases("1", "2", "3 + {die}", "4", "babble", "die", "7"))
		want := []string{
			`2 die: undefined, crash exit status 3: last words`,
			`4 babble: undefined, crash "hello" is no reply: inva`,
			`5 die: undefined, crash exit status 3: last words`,
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s: %s", mode, diff)
		}
	}
}

func TestCommandGivesUpOnAPeerThatHangs(t *testing.T) {
	var got []string
	peer := fuzz.Command(100*time.Millisecond, os.Args[0], "peer", "flushing")
	for reply, err := range peer(t.Context(), []oracle.Request{{Expr: "hang"}}) {
		got = append(got, fmt.Sprint(reply, " ", reply.Message, " ", err))
	}
	if diff := cmp.Diff([]string{"crash no reply within 100ms <nil>"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestCommandRunsInUTC(t *testing.T) {
	t.Setenv("TZ", "America/Chicago")
	runner := fuzz.Runner{Peer: fuzz.Command(time.Minute, os.Args[0], "peer", "flushing")}
	if got := disagreements(t, runner, cases("timeZoneOffset()")); got != nil {
		t.Error(got)
	}
}

func firstError(ctx context.Context, r fuzz.Runner, cases iter.Seq[fuzz.Case]) error {
	for _, err := range r.Run(ctx, cases) {
		return err
	}
	return nil
}

func TestRunEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	runner := fuzz.Runner{Env: utc, Peer: fuzz.Command(time.Hour, os.Args[0], "peer", "flushing")}
	if err := firstError(ctx, runner, cases("hang")); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v, want the context's error", err)
	}
}

func TestRunRefusesAPeerThatDoesNotWork(t *testing.T) {
	silent := func(context.Context, []oracle.Request) iter.Seq2[oracle.Reply, error] {
		return func(func(oracle.Reply, error) bool) {}
	}
	for want, peer := range map[string]fuzz.Peer{
		"no-such-program":         fuzz.Command(time.Minute, "./no-such-program"),
		"cannot evaluate 1":       fuzz.Command(time.Minute, os.Args[0], "-test.list=^$"),
		"0 replies to 1 requests": silent,
		"has no peer":             nil,
	} {
		err := firstError(t.Context(), fuzz.Runner{Peer: peer}, cases("2"))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestRunFindsAndShrinksAFaultyFunction(t *testing.T) {
	faulty := utc
	faulty.Funcs = funcs.Standard().With(funcs.Func{
		Name: "isList", MinArgs: 1, MaxArgs: 1, Pure: true,
		Call: func(funcs.Context, []classad.Value) classad.Value { return classad.Bool(true) },
	})
	runner := fuzz.Runner{Env: utc, Peer: fuzz.Local(faulty)}
	found := 0
	for d, err := range runner.Run(t.Context(), fuzz.New(1, fuzz.Options{}).Cases(1000)) {
		text := strings.ToLower(d.Case.String())
		if err != nil || !strings.Contains(text, "islist(0)") || len(text) > 70 {
			t.Errorf("%v shrank to %v: %v", d.Original, d.Case, err)
		}
		found++
	}
	if found == 0 {
		t.Error("found nothing")
	}
}

// replacing returns our evaluator with other results for a function of one argument.
func replacing(name string, call func(arg, right classad.Value) classad.Value) eval.Env {
	standard := funcs.Standard().Lookup(classad.NewName(name))
	f := *standard
	f.Call = func(ctx funcs.Context, args []classad.Value) classad.Value {
		return call(args[0], standard.Call(ctx, args))
	}
	env := utc
	env.Funcs = funcs.Standard().With(f)
	return env
}

func TestAKnownDifferenceHidesNoOtherFault(t *testing.T) {
	// Like HTCondor, the peer makes the least integer of 1e19. It also has a fault.
	peer := replacing("int", func(arg, right classad.Value) classad.Value {
		f, _ := arg.Number()
		switch f {
		case 1e19:
			return classad.Int(math.MinInt64)
		case 7:
			return classad.Int(-1)
		}
		return right
	})
	runner := fuzz.Runner{Env: utc, Peer: fuzz.Local(peer), Excuse: fuzz.KnownDifference}
	got := disagreements(t, runner,
		cases(`1 + int(1e19)`, `{int(1e19), int(3 + 4)}`, `int(isError(int(1e19)) + 6)`, `int(1e19)`))
	want := []string{
		"0 int(1E+19): error, -9223372036854775808 a real too great for an integer",
		"1 int(7): 7, -1 ",
		"2 int(7): 7, -1 ",
		"3 int(1E+19): error, -9223372036854775808 a real too great for an integer",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestShrinkingDoesNotLayBareChance(t *testing.T) {
	peer := replacing("isReal", func(_, _ classad.Value) classad.Value { return classad.Bool(false) })
	got := disagreements(t, fuzz.Runner{Env: utc, Peer: fuzz.Local(peer)}, cases(`isReal(random())`))
	if diff := cmp.Diff([]string{"0 isReal(0.5): true, false "}, got); diff != "" {
		t.Error(diff)
	}
}

func TestAFunctionsPanicIsAFinding(t *testing.T) {
	panicking := replacing("size", func(_, _ classad.Value) classad.Value { panic("oops") })
	asksSize := classad.MustParse(`[Requirements = size(1)]`)
	questions := []fuzz.Case{ // The right answer to each is error, or no match.
		{Op: oracle.Eval, Expr: classad.MustParseExpr(`size(1)`)},
		{Op: oracle.Flatten, Expr: classad.MustParseExpr(`size(1)`)},
		{Op: oracle.Match, My: asksSize, Target: asksSize},
	}
	for who, runner := range map[string]fuzz.Runner{
		"theirs": {Env: utc, Peer: fuzz.Local(panicking)},
		"ours":   {Env: panicking, Peer: fuzz.Local(utc)},
		"both":   {Env: panicking, Peer: fuzz.Local(panicking)},
	} {
		found := 0
		for d, err := range runner.Run(t.Context(), slices.Values(questions)) {
			said := d.Ours.Message + d.Theirs.Message
			if err != nil || !strings.Contains(d.Case.String(), "size(0)") || !strings.Contains(said, "size: oops") {
				t.Errorf("%s: %v, %q, %v", who, d.Case, said, err)
			}
			found++
		}
		if found != len(questions) {
			t.Errorf("%s: %d findings, want %d", who, found, len(questions))
		}
	}
}

func TestAPeersPanicNamesItsCase(t *testing.T) {
	// The peer works out a whole batch before it replies.
	peer := func(ctx context.Context, requests []oracle.Request) iter.Seq2[oracle.Reply, error] {
		if slices.ContainsFunc(requests, func(r oracle.Request) bool { return strings.Contains(r.Expr, "die") }) {
			panic("oops")
		}
		return fuzz.Local(utc)(ctx, requests)
	}
	got := disagreements(t, fuzz.Runner{Env: utc, Peer: peer}, cases("1", "2", "3 + {die}", "4"))
	if diff := cmp.Diff([]string{"2 die: undefined, crash panic: oops"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestTheCallersPanicPassesThrough(t *testing.T) {
	defer func() {
		if cause := recover(); cause != "mine" {
			t.Errorf("recovered %v", cause)
		}
	}()
	runner := fuzz.Runner{Peer: fuzz.Local(eval.Env{Funcs: new(funcs.Table)})}
	for _, err := range runner.Run(t.Context(), cases("size({})", "2")) {
		if err != nil {
			t.Fatal(err)
		}
		panic("mine")
	}
}

func TestAKnownDifferenceHidesNoFaultOfTheSameFunction(t *testing.T) {
	runner := fuzz.Runner{Env: utc, Peer: fuzz.Local(eval.Env{Funcs: new(funcs.Table)}), Excuse: fuzz.KnownDifference}
	got := disagreements(t, runner, cases(`1 + pow(-2, 3)`))
	if diff := cmp.Diff([]string{"0 pow(0, 0): 1, error "}, got); diff != "" {
		t.Error(diff)
	}
}

package fuzz_test

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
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
		if _ = json.NewEncoder(out).Encode(oracle.Answer(env, request)); flushing {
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
		lines = append(lines, fmt.Sprintf("%d %v: %v, %v %.25s%s", d.Index, d.Case, d.Ours, d.Theirs, d.Theirs.Message, d.Excuse))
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
	for reply, err := range fuzz.Command(100*time.Millisecond, os.Args[0], "peer", "flushing")(t.Context(), []oracle.Request{{Expr: "hang"}}) {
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
	} {
		if err := firstError(t.Context(), fuzz.Runner{Peer: peer}, cases("2")); err == nil || !strings.Contains(err.Error(), want) {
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
	for d, err := range runner.Run(t.Context(), fuzz.New(1, fuzz.Options{}).Cases(3000)) {
		if text := strings.ToLower(d.Case.String()); err != nil || !strings.Contains(text, "islist(0)") || len(text) > 70 {
			t.Errorf("%v shrank to %v: %v", d.Original, d.Case, err)
		}
		found++
	}
	if found == 0 {
		t.Error("found nothing")
	}
}

func TestExcusedCasesAreNotShrunk(t *testing.T) {
	runner := fuzz.Runner{Env: utc, Peer: fuzz.Local(eval.Env{Funcs: new(funcs.Table)}), Excuse: fuzz.KnownDifference}
	got := disagreements(t, runner, cases(`1 + pow(-2, 3)`, `1 + pow(2, 3)`))
	want := []string{
		"0 1 + pow(-2, 3): -7, error an integer power below 0 or past 52 bits",
		"1 pow(0, 0): 1, error ",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

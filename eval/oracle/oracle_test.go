package oracle_test

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/eval/oracle"
)

func ExampleServe() {
	requests := `{"expr":"Memory / 2","my":"[Memory = 700]"}
{"op":"flatten","expr":"Disk > 2 * 512"}`
	if err := oracle.Serve(context.Background(), eval.Env{}, strings.NewReader(requests), os.Stdout); err != nil {
		fmt.Println(err)
	}
	// Output:
	// {"type":"integer","value":"350"}
	// {"type":"text","value":"Disk \u003e 1024"}
}

func TestServeRepliesToEveryLine(t *testing.T) {
	for request, want := range map[string]string{
		`{"expr":"false"}` + "\r\n\n \n":      `{"type":"boolean","value":false}`,
		`{"expr":"\"\""}`:                     `{"type":"string","value":""}`,
		`{"expr":"{{}}"}`:                     `{"type":"list","value":[{"type":"list","value":[]}]}`,
		`{"expr":"{[]}"}`:                     `{"type":"list","value":[{"type":"classad","value":{}}]}`,
		`{"expr":"\"\\377\""}`:                `{"type":"string","hex":"ff"}`,
		`{"expr":"['\\377' = 1]"}`:            `{"type":"unencodable"`,
		`{"expr":"1","my":"[a=]"}`:            `{"type":"syntax","message":"1:4: `,
		`{"expr":"a","my":"[a=a]"}`:           `{"type":"error","message":"evaluation too deep`,
		`{"op":"guess","expr":"1"}`:           `{"type":"badrequest"`,
		`1 + 1`:                               `{"type":"badrequest"`,
		"{\"expr\":\"size(\\\"\xff\\\")\"}\n": `{"type":"badrequest"`,
	} {
		var out strings.Builder
		err := oracle.Serve(t.Context(), utc, strings.NewReader(request), &out)
		if got := out.String(); err != nil || !strings.HasPrefix(got, want) || strings.Count(got, "\n") != 1 {
			t.Errorf("Serve(%q) = %q, %v; want one line that starts %s", request, got, err, want)
		}
	}
}

func TestServeRepliesBeforeItReadsOn(t *testing.T) {
	requests, ask := io.Pipe()
	replies, answer := io.Pipe()
	go func() { answer.CloseWithError(oracle.Serve(t.Context(), utc, requests, answer)) }()
	defer func() { _ = ask.Close() }()
	lines := bufio.NewReader(replies)
	for i := range 3 {
		if _, err := fmt.Fprintf(ask, "{\"expr\":\"%d\"}\n", i); err != nil {
			t.Fatal(err)
		}
		if got, err := lines.ReadString('\n'); got != fmt.Sprintf("{\"type\":\"integer\",\"value\":\"%d\"}\n", i) {
			t.Fatalf("reply %d = %q, %v", i, got, err)
		}
	}
}

func TestServeStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := oracle.Serve(ctx, utc, strings.NewReader(`{"expr":"1"}`), io.Discard); !errors.Is(err, context.Canceled) {
		t.Errorf("Serve = %v, want context.Canceled", err)
	}
}

func TestMalformedRepliesAreRefused(t *testing.T) {
	for _, text := range []string{
		`{}`, `{"type":"number","value":"1"}`, `{"type":"integer"}`, `{"type":"integer","value":1}`,
		`{"type":"real","value":"one"}`, `{"type":"string","hex":"f"}`, `{"type":"list","value":[{"type":"crash"}]}`,
	} {
		var reply oracle.Reply
		if err := json.Unmarshal([]byte(text), &reply); err == nil {
			t.Errorf("%s was read as %v", text, reply)
		}
	}
}

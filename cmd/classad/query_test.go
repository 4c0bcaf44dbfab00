package main

import (
	"bufio"
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const querySlots = `Name = "a"
Cpus = 8
Load = 0.1
GPUs = { GPU0 }
GPU0 = [ Id = "g" ]

Name = "b1"
Cpus = 2
Load = 3.0
Loop = Loop + 1
`

func queryFiles(t *testing.T) {
	t.Helper()
	inDirectory(t, map[string]string{
		"slots": querySlots,
		"bad":   "A = 1\n\nA = (\n\nA = 3\n",
		"odd":   `[A = "x\ny\033[2J"]`,
		"jobs":  "ClusterId = 7\nProcId = 0\nLeft = Time - 1\nTime = 90061\n\nClusterId = 12345\nProcId = 10\n",
		"keys":  `[K = "n10"] [K = 2.5] [] [K = "n9"] [K = -3] [K = 10] [K = 9007199254740993] [K = 9007199254740992]`,
	})
}

// runQuery splits args at spaces, and then turns each ~ into a space.
func runQuery(t *testing.T, args string) outcome {
	t.Helper()
	words := strings.Fields("query " + args)
	for i, word := range words {
		words[i] = strings.ReplaceAll(word, "~", " ")
	}
	return runCommand(t, `Name = "in"`, words...)
}

func TestQuery(t *testing.T) {
	queryFiles(t)
	for args, want := range map[string]string{
		"slots --af Name -Cpus -cpus Load GPUs": "a -8 -8 0.1 { GPU0 }\nb1 -2 -2 3.0 undefined\n",

		"--af Name time() --now 7 slots --constraint Cpus>4":                    "a 7\n",
		`slots --constraint regexp("\d",Name) --constraint=Cpus --af=Name Cpus`: "b1 2\n",
		"slots -af Name -":                       "a\nb1\nin\n",
		"-":                                      "Name = \"in\"\n\n",
		"- odd --format jsonl":                   `{"Name": "in"}` + "\n" + `{"A": "x\ny\u001B[2J"}` + "\n",
		"slots --constraint false --format json": "[\n]\n",
		"odd --af A":                             `x\012y\033[2J` + "\n",
		`odd -format %-3s\n A`:                   `x\012y\033[2J` + "\n",
		"-ads slots -con -Cpus<-4 -af Name":      "a\n",

		"slots -af:h Name Cpus":            "Name Cpus\na    8   \nb1   2   \n",
		"slots -af:h Name -const false":    "Name\n",
		"slots -autoformat:t Name Cpus":    "a\t8\nb1\t2\n",
		"slots --af:,V Name Cpus":          "\"a\", 8\n\"b1\", 2\n",
		"slots -af:lng Name Cpus -limit 1": "\nName = a\nCpus = 8\n",
		"jobs -af:jr Left 1+1":             "7.0 Time - 1 1 + 1\n12345.10 undefined 1 + 1\n",
		"jobs -af:jl Left -match 1":        "ID = 7.0 Left = 90060\n",
		"jobs -af:jh Left":                 " ID       Left     \n    7.0   90060    \n12345.10  undefined\n",

		`slots -format %-3s Name --format %04d Cpus --printf ~%.2f%%\n Load`:          "a  0008 0.10%\nb1 0002 3.00%\n",
		`slots -f %3d| Name -f %s| Cpus -f %s| Nope -f %g| 1/3.0 -f \n Nope -limit 1`: "   8|0.333333|\n",

		`jobs -f %s| Left -f %v| Left -f %x| Time -f %T Time -li 1`: "Time - 1|90060|15fcd|  1+01:01:01",
		"- -f %d 2.9":                     "2",
		"slots -format %s: Name -af Cpus": "a: 8\nb1: 2\n",

		"slots -attributes CPUS,Nope -at name": "Cpus = 8\nName = \"a\"\n\nCpus = 2\nName = \"b1\"\n\n",
		"slots -attributes Loop -l":            "\nLoop = Loop + 1\n\n",
		"slots -attributes GPUs -jsonl":        `{"GPUs": ["\/Expr(GPU0)\/"]}` + "\n{}\n",
		"- -format json":                       "[\n{\n  \"Name\": \"in\"\n}\n]\n",
		"- -long:new":                          "{\n[ Name = \"in\" ]\n}\n",

		"keys -sort K -af K":                "-3\n2.5\n10\n9007199254740992\n9007199254740993\nn9\nn10\nundefined\n",
		"slots -sort 1 -sort Cpus -af Name": "b1\na\n",
		"slots -sort no -af Name":           "a\nb1\n",
		"bad -limit 1 -af A":                "1\n",
	} {
		if diff := cmp.Diff(outcome{Stdout: want}, runQuery(t, args)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", args, diff)
		}
	}
}

func TestQueryRefusesBadUsage(t *testing.T) {
	queryFiles(t)
	for args, want := range map[string]string{
		"odd":                           "odd:1: the long format cannot carry",
		"missing":                       "open missing",
		"--af Name slots":               "name it before --af",
		"slots --af":                    "--af '': 1:1: expected an expression",
		"slots -af:hz Name":             `--af:hz: it has no letter "z"`,
		"slots -af Name -wide":          "unknown flag: -wide",
		"slots --constraint a=1":        "--constraint 'a=1': 1:2",
		"slots -constraint":             "needs an argument",
		"slots --format csv":            `unknown format "csv"`,
		"slots --format xml --af Name":  "choose one",
		"slots -attributes A -af Name":  "choose one",
		"slots -format %s":              "takes a format and then an expression",
		"slots -format %s%d Name":       "a format prints one value",
		"slots -format %n Name":         "%n is not a conversion",
		"slots -format %99999999d Cpus": "is not a conversion",
		"slots -limit -1":               "--limit cannot be negative",
	} {
		got := runQuery(t, args)
		if got.Status != exitError || got.Stdout != "" || !strings.Contains(got.Stderr, want) {
			t.Errorf("%s: got %+v, want only an error with %q", args, got, want)
		}
	}
}

func TestQueryStopsAtABadRecordAndLeavesItsAnswerUnclosed(t *testing.T) {
	queryFiles(t)
	for args, wantEnd := range map[string]string{
		"-af A": "1\n", "-json": "1\n}\n", "-xml": "</c>\n\n", "-long:new": "]\n",
	} {
		got := runQuery(t, "bad "+args)
		if got.Status != exitError || !strings.HasSuffix(got.Stdout, wantEnd) ||
			!strings.Contains(got.Stderr, "bad:3:6: ") {
			t.Errorf("%s: got %+v", args, got)
		}
	}
}

func TestQueryNotes(t *testing.T) {
	queryFiles(t)
	for args, want := range map[string]string{
		"slots -con Name==b1":       `undefined for every ad: no ad has b1 (for text, write "b1"`,
		"slots -con Lood>1":         "no ad has Lood (did you mean Load?)",
		"slots -con Cpus>4&&Docker": "undefined for 1 ad and true for none: no ad has Docker",
		"slots -con undefined":      "undefined for every ad",
		"slots -con Name>1":         "error for every ad",
		"slots -con size(GPUs)>5":   "",
		"slots -con Docker=?=true":  "",
		"slots -con Docker||Cpus>4": "",
		"slots -sort Cpus -limit 1": "--limit applies before --sort",
		"bad --skip-bad":            "the end of the text; the record is left out",
	} {
		got := runQuery(t, args)
		if got.Status != exitYes || !strings.Contains(got.Stderr, want) || want == "" && got.Stderr != "" {
			t.Errorf("%s: got %+v, want %q", args, got, want)
		}
	}
}

func TestQueryPrintsBeforeItsInputEnds(t *testing.T) {
	input, feed := io.Pipe()
	answer, output := io.Pipe()
	status := make(chan int)
	go func() { status <- run(t.Context(), []string{"query", "-", "-jsonl"}, input, output, io.Discard) }()
	if _, err := io.WriteString(feed, "A = 1\n\n"); err != nil {
		t.Fatal(err)
	}
	if line, err := bufio.NewReader(answer).ReadString('\n'); line != `{"A": 1}`+"\n" {
		t.Errorf("got %q, %v", line, err)
	}
	if err := feed.Close(); err != nil || <-status != exitYes {
		t.Errorf("the query failed: %v", err)
	}
}

func TestQueryWarnsOfEvaluationsCutShortWithinBounds(t *testing.T) {
	got := runCommand(t, strings.Repeat("A = A\n\n", 50), "query", "-", "--af", "A")
	if got.Status != exitYes || got.Stdout != strings.Repeat("error\n", 50) ||
		!strings.HasPrefix(got.Stderr, "classad: warning: <stdin>:1: A: ") ||
		!strings.HasSuffix(got.Stderr, "30 more evaluations were cut short\n") {
		t.Errorf("got %+v", got)
	}
}

func TestQueryKeepsControlCodesFromATerminal(t *testing.T) {
	for args := range strings.FieldsSeq("--af=A --af=B --format=long --format=new --format=json --format=xml") {
		var screen strings.Builder
		a := newApp(strings.NewReader("A = \"\x1b[2J\x9b\u202e\"\nB = \"[2J\u202e\"\n"), &screen, &screen)
		a.page.Terminal = true
		cmd := a.queryCommand()
		cmd.SetArgs([]string{args, "-"})
		if err := cmd.Execute(); err != nil || a.stdout.Flush() != nil {
			t.Fatal(err)
		}
		unsafe := func(r rune) bool { return r == '\x1b' || r > '~' }
		if got := screen.String(); !strings.Contains(got, "[2J") || strings.ContainsFunc(got, unsafe) {
			t.Errorf("%s: got %q", args, got)
		}
	}
}

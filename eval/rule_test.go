package eval_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"net/netip"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/shopspring/decimal"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
)

type (
	device struct {
		Model  string
		Memory int32
		Tags   []string `classad:",omitempty"`
	}
	label  string
	common struct{ Site string }
	task   struct {
		*common
		Owner    string
		Cpus     int `classad:"RequestCpus"`
		Load     float64
		Urgent   bool
		Retries  uint8     `classad:",omitempty"`
		Queued   time.Time `classad:"QDate,unix"`
		Due      time.Time
		Runs     []time.Time `classad:",unix"`
		Lease    time.Duration
		Price    decimal.Decimal
		Address  netip.Addr
		Parent   *task
		Nice     *int
		Tags     []string
		Sizes    [2]float32
		Gpus     []device
		Spares   []*device
		Labels   map[string]string
		Limits   map[label]int
		Racks    map[string]device
		Extra    map[string]any
		Other    any
		Rank     classad.Expr
		Settings *classad.Ad
	}
)

func fullTask() *task {
	return &task{
		common: &common{"east"}, Owner: "ann", Cpus: 4, Load: 0.5, Urgent: true, Retries: 2,
		Queued: time.Unix(100, 0), Due: time.Unix(200, 0).UTC(), Runs: []time.Time{time.Unix(7, 0)},
		Lease: 1500 * time.Millisecond, Price: decimal.New(1999, -2), Address: netip.MustParseAddr("192.0.2.1"),
		Parent: &task{Owner: "bo", Tags: []string{}}, Nice: new(1), Tags: []string{"team", "Memory"},
		Sizes: [2]float32{1, 2}, Gpus: []device{{"a100", 80, []string{"fast"}}, {"t4", 16, nil}},
		Spares: []*device{nil, {"v100", 32, nil}}, Labels: map[string]string{"Team": "optics", "ann": "x"},
		Limits: map[label]int{"Memory": 8}, Racks: map[string]device{"team": {"p100", 12, nil}},
		Extra: map[string]any{
			"Memory": 1.5, "Tags": []any{1, "a", nil}, "team": map[string]any{"Model": uint8(3)}, "Gpus": []device{{}},
			"Rank": classad.MustParseExpr("Memory + RequestCpus"), "Nice": nil,
		},
		Other: &device{Model: "k80"}, Rank: classad.MustParseExpr("RequestCpus * 2 + size(Gpus)"),
		Settings: classad.MustParse("[Memory = RequestCpus; team = Labels.team]"),
	}
}

// randomPath mostly leads somewhere in a task, and sometimes astray.
func randomPath(r *rand.Rand) string {
	pick := func(choices string) string { return strings.Fields(choices)[r.IntN(len(strings.Fields(choices)))] }
	const names = `Site Owner RequestCpus Load Urgent Retries QDate Due Runs Lease Price Address Parent Nice Tags Sizes
		Gpus Gpus Spares Labels Labels Limits Racks Extra Extra Other Rank Settings MY`
	path := pick(names)
	for range r.IntN(4) {
		path += pick(`.team .Team .Memory .model .Tags .Owner .Gpus .Rank .Nice .parent .MY [0] [0] [1] [2] [-1]
			["team"] ["Memory"] ["owner"] [Owner] [Nice] [Tags[0]] [Nice-1] [Load] .` + pick(names))
	}
	return path
}

func TestARuleIsEvalOfMarshal(t *testing.T) {
	r, compiled := rand.New(rand.NewPCG(1, 7)), 0
	forms := []string{
		`%s`, `%s`, `%s`, `size(%s)`, `string(%s)`, `{%s, 1}`, `[a = %s].a`, `member("team", %s)`, `unparse(%s)`,
		`countMatches(Memory > RequestCpus && Tags =!= undefined, %s)`, `evalInEachContext(MY, %s)`, `unresolved(%s)`,
		`countMatches(size(parent) > 0 && size(%s) > 0, Gpus)`, `%s =?= undefined`,
	}
	for _, v := range []*task{fullTask(), {}} {
		ad, err := classad.Marshal(v)
		if err != nil {
			t.Fatal(err)
		}
		for range 4000 {
			text := fmt.Sprintf(forms[r.IntN(len(forms))], randomPath(r))
			want, wantErr := eval.Env{}.Eval(expr(text), ad, nil)
			// Compile cannot see into eval, so this form reaches what it would refuse.
			hidden := "eval(" + classad.String(text).String() + ")"
			for _, form := range []string{text, hidden} {
				rule, err := eval.Compile[task](eval.Env{}, form)
				if err != nil {
					continue
				}
				compiled++
				if got, err := rule.Eval(v); !got.Equal(want) || (err == nil) != (wantErr == nil) {
					t.Errorf("%s is %v (%v), want %v (%v)", form, got, err, want, wantErr)
				}
			}
		}
	}
	if compiled < 10_000 {
		t.Errorf("only %d rules compiled", compiled)
	}
}

func TestCompileRefusesWhatCannotBeMeant(t *testing.T) {
	for text, want := range map[string]string{
		`RequestCpu > 1`:                  `eval_test.task has no such attribute; did you mean RequestCpus?`,
		`Gpus[0].Memroy > 1`:              `eval_test.device has no such attribute; did you mean Memory?`,
		`Gpus.Mdel`:                       `did you mean Model?`,
		`Parent["Ownr"]`:                  `did you mean Owner?`,
		`countMatches(Memry > 1, Spares)`: `did you mean Memory?`,
		`{[a = 1; b = c]}`:                `c: the ad has no such attribute`,
		`TARGET.Owner`:                    `no target`,
		`tolowr(Owner)`:                   `no such function; did you mean toLower?`,
		`substr(Owner)`:                   `substr takes 2 to 3 arguments`,
		`Urgent && Owner > 5`:             `Owner > 5: > cannot take a string and an integer`,
		`Owner + "s"`:                     `+ cannot take a string and a string`,
		`Labels.team == 1`:                `cannot take`,
		`Labels.owner == "ann"`:           `write Labels["owner"]`,
		`Parent.Limits.Load > 1`:          `write Parent.Limits["Load"]`,
		`Load % 2`:                        `cannot take`,
		`Due < 5`:                         `cannot take a time and an integer`,
		`size(Owner) == "3"`:              `cannot take a number and a string`,
		`member(Tags, Owner)`:             `member cannot take a list and a string`,
		`RequestCpus =?= "4"`:             `an integer is never identical to a string`,
		`Urgent && Owner`:                 `Owner: a string is neither true nor false`,
		`ifThenElse(Tags, 1, 2)`:          `a list is neither`,
		`Owner.Name`:                      `a string has no attributes`,
		`Tags["a"]`:                       `a string cannot be the subscript of a list`,
		`regexp("(", Owner)`:              `malformed`,
	} {
		_, err := eval.Compile[task](eval.Env{}, text)
		if _, ok := errors.AsType[*eval.CompileError](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
	if _, err := eval.Compile[int](eval.Env{}, "1"); err == nil {
		t.Error("a rule over an int compiled")
	}
	if _, err := eval.Compile[task](eval.Env{}, "1 +"); err == nil {
		t.Error("a syntax error compiled")
	}
}

func TestARuleReadsOnlyWhatItNames(t *testing.T) {
	type worker struct {
		Name    string
		Done    chan int
		Counter uint64
	}
	w := &worker{Name: "w1", Counter: math.MaxUint64}
	rule, _ := eval.Compile[worker](eval.Env{}, `Name == "w1" || Counter > 0`)
	if v, err := rule.Eval(w); err != nil || !v.IsTrue() {
		t.Errorf("got %v, %v", v, err)
	}
	w.Name = "w2"
	_, err := rule.Eval(w)
	if _, ok := errors.AsType[*classad.ConversionError](err); !ok || !strings.Contains(err.Error(), "Counter") {
		t.Errorf("a number out of range: %v", err)
	}
	if _, err := eval.Compile[worker](eval.Env{}, `isUndefined(Done)`); err == nil {
		t.Error("a rule that names a channel compiled")
	}
	if v, err := rule.Eval(nil); err != nil || v.Kind() != classad.UndefinedKind {
		t.Errorf("on nil: %v, %v", v, err)
	}
	if v, err := new(eval.Rule[worker]).Eval(w); err != nil || v.Kind() != classad.UndefinedKind {
		t.Errorf("the zero Rule: %v, %v", v, err)
	}
}

func TestRulesOverMaps(t *testing.T) {
	rule, err := eval.Compile[map[string]any](eval.Env{}, expr(`Cpus > 2 && member("a", tags) && Missing is undefined`))
	if err != nil {
		t.Fatal(err)
	}
	m := map[string]any{"cpus": 4, "tags": []string{"A"}}
	if v, err := rule.Eval(&m); err != nil || !v.IsTrue() {
		t.Errorf("got %v, %v", v, err)
	}
	m["CPUS"] = 1
	if v, err := rule.Eval(&m); err == nil {
		t.Errorf("the order of the map chose between two keys: %v", v)
	}
}

func TestRulesKeepToTheBudget(t *testing.T) {
	loop := &task{Tags: make([]string, 10_000), Gpus: make([]device, 10_000)}
	loop.Parent, loop.Other = loop, &loop.Other
	for _, text := range []string{`member("a", Tags)`, `Gpus.Memory`, `countMatches(Memory > 0, Gpus)`, `Other`, `MY`} {
		rule, _ := eval.Compile[task](eval.Env{MaxSteps: 1000}, text)
		if _, err := rule.Eval(loop); !errors.Is(err, eval.ErrBudget) {
			t.Errorf("%s: %v, want a spent budget", text, err)
		}
	}
}

func TestARuleIsSafeToShareAndItsResultsLast(t *testing.T) {
	rule, _ := eval.Compile[task](eval.Env{}, `Other.Model == "k80" ? Tags : {}`)
	var workers sync.WaitGroup
	for i := range 4 {
		workers.Go(func() {
			v := fullTask()
			first, _ := rule.Eval(v)
			for range 100 {
				v.Tags[0] = fmt.Sprint(i)
				_, _ = rule.Eval(v)
			}
			if !first.Equal(classad.List(classad.String("team"), classad.String("Memory"))) {
				t.Errorf("the first result became %v", first)
			}
		})
	}
	workers.Wait()
}

package rulebench

import (
	"fmt"
	"reflect"
	"testing"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/ext"
	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/vm"

	"github.com/classads-go/classads/eval"
)

type (
	GPU struct {
		Model  string
		Memory int
	}
	Quota struct{ Cpus, Memory int }
	Task  struct {
		ID, Owner, Queue, Image string
		Cpus, Memory, Retries   int
		Priority                float64
		Urgent                  bool
		Quota                   Quota
		Tags                    []string
		Labels                  map[string]string
		Gpus                    []GPU
	}
)

// newTask returns a task whose lists and map have n items. What the rules seek in
// a list is in its middle.
func newTask(n int) *Task {
	t := &Task{
		ID: "t-17", Owner: "alice", Queue: "batch", Image: "registry.example.org/ml/train:4",
		Cpus: 4, Memory: 8192, Priority: 2.5, Quota: Quota{16, 65536}, Labels: map[string]string{"team": "optics"},
	}
	for i := range n {
		t.Tags = append(t.Tags, fmt.Sprint("tag", i))
		t.Gpus = append(t.Gpus, GPU{"a100", 20 + i%2*60})
		if i > 0 {
			t.Labels[fmt.Sprint("label", i)] = "x"
		}
	}
	t.Tags[n/2] = "gpu"
	return t
}

// A rule is true of a task, and is spelt in each language.
type rule struct {
	name               string
	items              int
	classad, cel, expr string
}

func same(name, text string) rule { return rule{name, 4, text, text, text} }

func rules() []rule {
	all := []rule{
		same("one", `Cpus >= 2`),
		same("scalars", `Owner == "alice" && Cpus >= 2 && Memory / Cpus <= 4096 && (Urgent || Priority > 1.5)`),
		same("nested", `Cpus <= Quota.Cpus && Memory <= Quota.Memory && Gpus[1].Memory >= 40`),
		{"pattern", 4, `regexp("/ml/[a-z]+:", Image)`, `Image.matches("/ml/[a-z]+:")`, `Image matches "/ml/[a-z]+:"`},
		{
			"mixed", 4, `Owner != "root" && Cpus <= 8 && member("gpu", Tags) && Labels["team"] == "optics"`,
			`Owner != "root" && Cpus <= 8 && "gpu" in Tags && Labels["team"] == "optics"`,
			`Owner != "root" && Cpus <= 8 && "gpu" in Tags && Labels["team"] == "optics"`,
		},
	}
	for _, n := range []int{4, 1000} {
		const entry = `Labels["team"] == "optics"`
		all = append(all,
			rule{"list", n, `member("gpu", Tags)`, `"gpu" in Tags`, `"gpu" in Tags`},
			rule{"map", n, entry, entry, entry},
			rule{"missing", n, `Labels["tier"] is undefined`, `!("tier" in Labels)`, `!("tier" in Labels)`},
			rule{
				"structs", n, `countMatches(Memory >= 40, Gpus) >= 2`,
				`Gpus.filter(g, g.Memory >= 40).size() >= 2`, `count(Gpus, .Memory >= 40) * 1 >= 2`,
			},
		)
	}
	return all
}

// An engine compiles a rule, and returns a way to evaluate it on a task. Like a
// Rule, the result may be shared between goroutines.
type engine func(r rule) (func(*Task) bool, error)

func compileClassAd(r rule) (func(*Task) bool, error) {
	compiled, err := eval.Compile[Task](eval.Env{}, r.classad)
	return func(t *Task) bool {
		v, err := compiled.Eval(t)
		return err == nil && v.IsTrue()
	}, err
}

func compileExpr(r rule) (func(*Task) bool, error) {
	program, err := expr.Compile(r.expr, expr.Env(&Task{}), expr.AsBool())
	return func(t *Task) bool {
		v, err := vm.Run(program, t)
		return err == nil && v == true
	}, err
}

// activation hands cel-go the fields of a task, in the fastest way that it has.
type activation Task

func (a *activation) Parent() cel.Activation { return nil }

func (a *activation) ResolveName(name string) (any, bool) {
	switch name {
	case "Owner":
		return a.Owner, true
	case "Image":
		return a.Image, true
	case "Cpus":
		return a.Cpus, true
	case "Memory":
		return a.Memory, true
	case "Priority":
		return a.Priority, true
	case "Urgent":
		return a.Urgent, true
	case "Quota":
		return &a.Quota, true
	case "Tags":
		return a.Tags, true
	case "Labels":
		return a.Labels, true
	case "Gpus":
		return a.Gpus, true
	}
	return nil, false
}

func compileCEL(r rule) (func(*Task) bool, error) {
	env, err := cel.NewEnv(
		ext.NativeTypes(reflect.TypeFor[Task]()),
		cel.Variable("Owner", cel.StringType), cel.Variable("Image", cel.StringType),
		cel.Variable("Cpus", cel.IntType), cel.Variable("Memory", cel.IntType),
		cel.Variable("Priority", cel.DoubleType), cel.Variable("Urgent", cel.BoolType),
		cel.Variable("Quota", cel.ObjectType("rulebench.Quota")),
		cel.Variable("Tags", cel.ListType(cel.StringType)),
		cel.Variable("Labels", cel.MapType(cel.StringType, cel.StringType)),
		cel.Variable("Gpus", cel.ListType(cel.ObjectType("rulebench.GPU"))),
	)
	if err != nil {
		return nil, err
	}
	tree, issues := env.Compile(r.cel)
	if err := issues.Err(); err != nil {
		return nil, err
	}
	program, err := env.Program(tree, cel.EvalOptions(cel.OptOptimize))
	return func(t *Task) bool {
		v, _, err := program.Eval((*activation)(t))
		return err == nil && v.Value() == true
	}, err
}

var engines = []struct {
	name    string
	compile engine
}{{"classads", compileClassAd}, {"expr", compileExpr}, {"cel", compileCEL}}

func TestEveryEngineAgrees(t *testing.T) {
	other := &Task{Cpus: 1, Tags: []string{"cpu"}, Labels: map[string]string{"team": "fluids", "tier": "1"}}
	for _, r := range rules() {
		for _, e := range engines {
			holds, err := e.compile(r)
			if err != nil || !holds(newTask(r.items)) || holds(other) {
				t.Errorf("%s gets %s wrong (%v)", e.name, r.name, err)
			}
		}
	}
}

func BenchmarkRule(b *testing.B) {
	for _, r := range rules() {
		for _, e := range engines {
			b.Run(fmt.Sprintf("%s-%d/%s", r.name, r.items, e.name), func(b *testing.B) {
				holds, err := e.compile(r)
				if err != nil {
					b.Fatal(err)
				}
				task := newTask(r.items)
				b.ReportAllocs()
				for b.Loop() {
					holds(task)
				}
			})
		}
	}
}

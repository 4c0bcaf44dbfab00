package fuzz

import (
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval/fuzz/internal/operand"
	"github.com/classads-go/classads/funcs"
)

// A callForm is one way to call a function of the generator's table.
type callForm struct {
	operand.Signature
	name             string
	minArgs, maxArgs int
	sample           []classad.Value // the arguments of a call in Options.Samples, if it came from one
}

// A callTable lists each form as often as it should be chosen.
type callTable struct {
	byResult map[operand.Sort][]*callForm // and all of them under Any
	own      []*callForm                  // those of functions that HTCondor lacks, and those from samples

	hasIfThenElse, hasEvalInEachContext bool
}

func (g *Generator) callTableOf(table *funcs.Table, options Options) callTable {
	calls := callTable{
		byResult:             map[operand.Sort][]*callForm{},
		hasIfThenElse:        table.Lookup(ifThenElseName) != nil,
		hasEvalInEachContext: table.Lookup(evalInEachContextName) != nil,
	}
	sampled := g.sampledForms(table, options)
	for f := range table.All() {
		standard := standardForms(f)
		for _, form := range standard {
			calls.add(form)
		}
		own := sampled[f.Name]
		if standard == nil && own == nil {
			own = blindForms(f)
		}
		if !f.Pure {
			continue
		}
		for _, form := range own {
			calls.add(form)
			calls.own = append(calls.own, form)
		}
	}
	return calls
}

// add gives a form more turns for each of its parameters, since each has its edges,
// and more again for one that has parts.
func (calls callTable) add(form *callForm) {
	weight := 2
	for _, sort := range form.Parameters {
		weight += 2
		if sort.IsList() || sort == operand.Pattern || sort == operand.NumberList || sort == operand.TimeFormat {
			weight += 3
		}
	}
	turns := slices.Repeat([]*callForm{form}, weight)
	calls.byResult[operand.Any] = append(calls.byResult[operand.Any], turns...)
	if form.Result != operand.Any && !form.Unrepeatable {
		calls.byResult[form.Result] = append(calls.byResult[form.Result], turns...)
	}
}

func standardForms(f funcs.Func) (forms []*callForm) {
	for _, signature := range operand.Signatures(f.Name) {
		count := len(signature.Parameters)
		form := &callForm{Signature: signature, name: f.Name, minArgs: count, maxArgs: count}
		if f.MaxArgs != funcs.Variadic {
			form.minArgs, form.maxArgs = max(f.MinArgs, min(1, count)), min(f.MaxArgs, count)
		}
		forms = append(forms, form)
	}
	return forms
}

// blindForms are for a function of which only the number of arguments is known.
func blindForms(f funcs.Func) (forms []*callForm) {
	most := f.MaxArgs
	if most < 0 || most > f.MinArgs+3 {
		most = max(f.MinArgs, 0) + 3
	}
	for _, sort := range []operand.Sort{operand.Any, operand.Any, operand.Int, operand.Number, operand.String} {
		signature := operand.Signature{Result: operand.Any, Parameters: slices.Repeat([]operand.Sort{sort}, most)}
		forms = append(forms, &callForm{Signature: signature, name: f.Name, minArgs: max(f.MinArgs, 0), maxArgs: most})
	}
	return forms
}

// sampledForms returns a form for each call in the samples, by function.
func (g *Generator) sampledForms(table *funcs.Table, options Options) map[string][]*callForm {
	forms := map[string][]*callForm{}
	for _, sample := range options.Samples {
		for x := range sample.Walk() {
			f := table.Lookup(x.Name())
			if x.Op() != classad.OpCall || f == nil || x.Len() == 0 {
				continue
			}
			form := &callForm{name: f.Name, minArgs: x.Len(), maxArgs: x.Len()}
			form.Result = operand.Any
			for arg := range x.Args() {
				v, _ := g.evaluator.Eval(arg, options.Attrs, nil)
				form.sample, form.Parameters = append(form.sample, v), append(form.Parameters, operand.SortOf(v))
			}
			forms[f.Name] = append(forms[f.Name], form)
		}
	}
	return forms
}

// call calls a function that gives the type. The user's own get a large share,
// since they are likely to be what is under test.
func (g *Generator) call(result operand.Sort, r room) classad.Expr {
	form := pick(g, g.calls.byResult[result]...)
	if result == operand.Any && len(g.calls.own) > 0 && g.oneIn(3) {
		form = pick(g, g.calls.own...)
	}
	name := classad.NewName(form.name)
	if g.oneIn(16) {
		name = g.spell(form.name)
	}
	call := classad.Call(name, g.arguments(form, r)...)
	if form.name == "random" && !g.oneIn(8) { // In HTCondor a bad limit spoils the whole case.
		call = classad.Call(name, pick(g, classad.Int(1), classad.Int(10), classad.Real(0.5)).Expr())
	}
	readsClock := call.Len() == 0 && (form.name == "absTime" || form.name == "formatTime")
	if form.Unrepeatable || readsClock { // No two evaluators agree on more than this.
		return classad.Binary(classad.OpIs, call, classad.Error().Expr())
	}
	return call
}

func (g *Generator) arguments(form *callForm, r room) []classad.Expr {
	count := form.minArgs + g.source.Intn(max(form.maxArgs-form.minArgs, 0)+1)
	if g.oneIn(24) {
		count = pick(g, form.maxArgs+1, max(form.minArgs-1, 0))
	}
	sorts := make([]operand.Sort, count)
	for i := range sorts {
		sorts[i] = operand.Any
	}
	copy(sorts, form.Parameters)
	args := g.operands(r, sorts...)
	for i, v := range form.sample[:min(count, len(form.sample))] {
		if operand.SortOf(v) != operand.Any && !g.oneIn(4) {
			args[i] = g.source.Varied(v).Expr()
		}
	}
	return args
}

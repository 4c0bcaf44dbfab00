package explain

import (
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
)

// A Diagnosis says how an expression came by its value.
type Diagnosis struct {
	Value string `json:"value"`

	// Faults are the innermost parts that kept it from being true: one for &&, and
	// one for each alternative of ||.
	Faults []Fault `json:"faults,omitempty"`
	Hints  []Hint  `json:"hints,omitempty"`
}

// A Fault is a part of an expression, with the values that it saw.
type Fault struct {
	Expr  string `json:"expr"`
	Value string `json:"value"`

	// IsReference is set if the part only names an attribute, which is among those Seen.
	IsReference bool `json:"is_reference,omitempty"`

	// Via are the attributes that lead to it, outermost first.
	Via  []string `json:"via,omitempty"`
	Seen []Seen   `json:"seen,omitempty"`

	part *eval.Trace
}

// Seen is an attribute that was read.
type Seen struct {
	Name string `json:"name"`

	// Side is the ad that has it or, if it is Missing, the ad in which it was
	// sought. That is "" for a name that was sought in both.
	Side    Side   `json:"side,omitempty"`
	Value   string `json:"value"`
	Missing bool   `json:"missing,omitempty"`

	// Spread sums up its values on all the slots that a clause refuses, if those
	// differ: as in `2 to 64` or `"EL8" (12), "EL7" (3)`.
	Spread string `json:"spread,omitempty"`

	part *eval.Trace
}

// Unless it is uncut, a diagnosis keeps to what a person will read.
const (
	maxFaults = 6
	maxSeen   = 8
	maxHints  = 6
)

// Expr diagnoses x, evaluated as an attribute of my. Either ad may be nil.
func Expr(env eval.Env, x classad.Expr, my, target *classad.Ad) *Diagnosis {
	d := diagnoser{env: env, ads: [2]*classad.Ad{my, target}, sides: [2]Side{MySide, TargetSide}}
	return d.diagnose(x)
}

// A diagnoser reads one trace. Its arrays are indexed by owner.
type diagnoser struct {
	env   eval.Env
	ads   [2]*classad.Ad
	sides [2]Side
	pool  *pool // set if the expression is a clause of a match
	uncut bool  // keep all faults, and whole values

	Diagnosis
}

// diagnoser returns one for the clauses of the given side, which is MY.
func (s *survey) diagnoser(side Side, my, target *classad.Ad) *diagnoser {
	d := &diagnoser{
		env: s.policy.Env, ads: [2]*classad.Ad{my, target}, sides: [2]Side{JobSide, SlotSide},
		pool: &pool{slots: s.state.Slots, config: s.question.Config}, uncut: s.question.All,
	}
	if side == SlotSide {
		d.sides = [2]Side{SlotSide, JobSide}
	}
	return d
}

// isFull reports whether a list has as many items as a person will read.
func (d *diagnoser) isFull(items, most int) bool { return items >= most && !d.uncut }

func (d *diagnoser) show(x classad.Expr) string {
	if d.uncut {
		return text(x)
	}
	return exprs.Show(x)
}

// An owner is the ad that an expression is written in: 0 for MY, 1 for TARGET.
type owner int

func (d *diagnoser) diagnose(x classad.Expr) *Diagnosis {
	top, err := d.env.Trace(x, d.ads[0], d.ads[1])
	d.Value = showValue(top.Value)
	if err != nil {
		d.hint(Hint{Kind: CutShort, Text: err.Error()})
		return &d.Diagnosis
	}
	if _, isNumber := top.Value.Number(); isNumber && !top.Value.IsTrue() || top.Value.Kind() <= classad.ErrorKind {
		d.descend(top, 0, nil)
	}
	d.lookForTraps(top)
	for _, f := range d.Faults {
		d.explainMissing(f)
	}
	d.explainError(top)
	return &d.Diagnosis
}

// descend finds the parts that gave t the value that it should not have had.
func (d *diagnoser) descend(t *eval.Trace, in owner, via []string) {
	if d.isFull(len(d.Faults), maxFaults) {
		return
	}
	if definition := definitionOf(t); definition != nil && !isMissing(definition) {
		d.descend(definition, ownerOf(t, in), append(slices.Clip(via), t.Expr.Name().String()))
		return
	}
	deciding := d.decidingParts(t, in)
	for _, part := range deciding {
		d.descend(part, in, via)
	}
	if len(deciding) == 0 {
		f := Fault{Expr: text(t.Expr), Value: showValue(t.Value), Via: via, part: t}
		f.IsReference = exprs.IsReference(t.Expr)
		d.gather(&f, t, in)
		d.Faults = append(d.Faults, f)
	}
}

// decidingParts returns the operands of a logical operator that gave it its value.
func (d *diagnoser) decidingParts(t *eval.Trace, in owner) []*eval.Trace {
	parts := slices.DeleteFunc(slices.Clone(t.Parts), func(p *eval.Trace) bool { return p.Skipped })
	switch op := t.Expr.Op(); {
	case op == classad.OpAnd && t.Truncated:
		return d.firstFailing(t.Expr, in)
	case len(parts) == 0:
	case op == classad.OpAnd && t.Value.IsTrue(), op == classad.OpOr && !t.Value.IsTrue():
		return parts
	case op == classad.OpAnd, op == classad.OpOr:
		if i := slices.IndexFunc(parts, func(p *eval.Trace) bool { return p.Value.Equal(t.Value) }); i >= 0 {
			return parts[i : i+1]
		}
		return parts[len(parts)-1:]
	case op == classad.OpNot && len(parts[0].Parts) > 0 && isLogical(parts[0]):
		return parts
	case op == classad.OpCond, op == classad.OpElvis, exprs.IsCall(t.Expr, "ifthenelse"):
		// That is the branch taken or, if that is a literal, the condition.
		return parts[len(parts)-1:]
	}
	return nil
}

// firstFailing searches a chain that is too long to trace whole.
func (d *diagnoser) firstFailing(chain classad.Expr, in owner) []*eval.Trace {
	my, target := d.ads[in], d.ads[1-in]
	for _, link := range exprs.Terms(chain, classad.OpAnd) {
		if v, _ := d.env.Eval(link, my, target); v.IsTrue() {
			continue
		}
		// A trace names ads from where it starts, so only MY's can go on from here.
		if t, err := d.env.Trace(link, my, target); err == nil && in == 0 && !t.Truncated {
			return []*eval.Trace{t}
		}
		break
	}
	return nil
}

// gather adds the attributes that t read, and looks behind those that are undefined.
func (d *diagnoser) gather(f *Fault, t *eval.Trace, in owner) {
	if t.Skipped || d.isFull(len(f.Seen), maxSeen) {
		return
	}
	if !exprs.IsReference(t.Expr) {
		d.gatherTemplate(f, t.Expr, in)
		for _, part := range t.Parts {
			d.gather(f, part, in)
		}
		return
	}
	if t.Value.Kind() == classad.AdKind {
		return
	}
	name, side := t.Expr.Name(), d.sideOf(t, in)
	if slices.ContainsFunc(f.Seen, func(s Seen) bool { return s.Side == side && s.part.Expr.Name().Equal(name) }) {
		return
	}
	seen := Seen{Name: name.String(), Side: side, Value: d.show(t.Value.Expr()), Missing: isMissing(t), part: t}
	f.Seen = append(f.Seen, seen)
	if definition := definitionOf(t); definition != nil && t.Value.Kind() <= classad.ErrorKind {
		d.gather(f, definition, ownerOf(t, in))
	}
}

// gatherTemplate adds the attribute that countMatches tests on each ad of a list,
// such as RequireGPUs. It has no one value, so it is shown as written.
func (d *diagnoser) gatherTemplate(f *Fault, call classad.Expr, in owner) {
	ref := call.Arg(0)
	if !exprs.IsCall(call, "countmatches") || !leadsOn(ref, d.ads[in]) {
		return
	}
	template, _ := d.ads[in].Get(ref.Name())
	part := &eval.Trace{Expr: ref, Value: classad.Bool(false)}
	value := backquote(d.show(template))
	f.Seen = append(f.Seen, Seen{Name: ref.Name().String(), Side: d.sides[in], Value: value, part: part})
}

func (d *diagnoser) sideOf(t *eval.Trace, in owner) Side {
	switch scope := exprs.ScopeOf(t.Expr); {
	case t.From == eval.FromNested:
	case t.From != eval.Nowhere:
		return d.sides[ownerOf(t, in)]
	case scope == exprs.My:
		return d.sides[in]
	case scope == exprs.Target:
		return d.sides[1-in]
	}
	return ""
}

// ownerOf returns the ad in which the reference t found its attribute.
func ownerOf(t *eval.Trace, otherwise owner) owner {
	switch t.From {
	case eval.FromMy:
		return 0
	case eval.FromTarget:
		return 1
	}
	return otherwise
}

// definitionOf returns the expression that a reference led to, unless that is a literal.
func definitionOf(t *eval.Trace) *eval.Trace {
	if n := len(t.Parts); n > 0 && exprs.IsReference(t.Expr) && exprs.ScopeNamed(t.Parts[n-1].Expr) == exprs.NoScope {
		return t.Parts[n-1]
	}
	return nil
}

func isMissing(t *eval.Trace) bool {
	return exprs.IsReference(t.Expr) && t.From == eval.Nowhere && isUndefined(t.Value) && !t.Truncated
}

func isLogical(t *eval.Trace) bool {
	op := t.Expr.Op()
	return op == classad.OpAnd || op == classad.OpOr || definitionOf(t) != nil
}

// valuesOfOperands puts back the literals that a trace leaves out of its parts.
func valuesOfOperands(t *eval.Trace) (values []classad.Value, all bool) {
	parts := t.Parts
	for arg := range t.Expr.Args() {
		v, isLiteral := arg.Value()
		if !isLiteral {
			if len(parts) == 0 || parts[0].Skipped || !parts[0].Expr.Equal(arg) {
				return values, false
			}
			v, parts = parts[0].Value, parts[1:]
		}
		values = append(values, v)
	}
	return values, !t.Skipped
}

package explain

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/internal/suggest"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
)

// clauseRemedies proposes edits that get the job past the finding's clause.
func (w *world) clauseRemedies(f *finding) []edit {
	d := f.diagnose(f.clause, f.slot)
	var mended, reworded []edit
	for _, h := range d.Hints {
		if h.mends {
			mended = append(mended, f.rewrite(h.part, h.with))
		}
	}
	for _, fault := range d.Faults {
		reworded = append(reworded, f.reword(fault.part)...)
	}
	settings := f.settings(w.job(), d)
	drop := f.rewrite(f.clause.expr, alwaysTrue)
	if f.clause.expr.Op() == classad.OpAnd && len(d.Faults) > 0 { // a chain too long to cut up
		drop = f.rewrite(d.Faults[0].part.Expr, alwaysTrue)
	}
	if f.clause.side == JobSide {
		return slices.Concat(mended, reworded, settings, []edit{drop})
	}
	if f.clause.in.Lower() == "withinresourcelimits" { // the startd's own, which guards the hardware
		return settings
	}
	return slices.Concat(settings, mended, reworded, []edit{drop})
}

// passesWith reports whether the clause, with a part replaced, holds on the nearest slot.
func (f *finding) passesWith(part, with classad.Expr) bool {
	my, target := f.clause.adsOn(f.slot)
	return f.holds(replace(f.clause.expr, part, with), my, target)
}

func (f *finding) rewrite(part, with classad.Expr) edit {
	return edit{apply: func(w *world, _ int) Edit { return w.rewrite(f, part, with) }}
}

// rewrite replaces a part of the finding's clause, in the job or in every slot that has it.
func (w *world) rewrite(f *finding, part, with classad.Expr) Edit {
	return w.rewriteWhere(f, f.clause.expr.Equal, part, with)
}

func (w *world) rewriteWhere(f *finding, chosen func(clause classad.Expr) bool, part, with classad.Expr) Edit {
	t := f.clause
	rewritten := map[uint32][2]classad.Expr{} // slots share few expressions
	edited := func(ad *classad.Ad) *classad.Ad {
		x, _ := ad.Get(t.in)
		known, ok := rewritten[x.Hash()]
		if !ok || !known[0].Equal(x) {
			known = [2]classad.Expr{x, replaceInClauses(x, chosen, part, with)}
			rewritten[x.Hash()] = known
		}
		after := known[1]
		if after.Equal(x) {
			return ad
		}
		return ad.With(classad.Attr{Name: t.in, Expr: after})
	}
	e := Edit{Place: InJob, Name: t.in.String(), Part: text(part), Value: text(with)}
	where := "the job's " + e.Name
	if t.side == JobSide {
		w.setJob(edited(w.job()))
	} else {
		e.Place, where = InSlots, "the slots' "+e.Name
		w.state.Slots = slices.Clone(w.state.Slots)
		for i, ad := range w.state.Slots {
			w.state.Slots[i] = edited(ad)
		}
	}
	switch {
	case !with.Equal(alwaysTrue):
		e.Text = fmt.Sprintf("change `%s` to `%s` in %s", brief(part), brief(with), where)
	case t.side == SlotSide && strings.EqualFold(e.Part, "START"):
		e.Text = "configure START = True"
	default:
		e.Text = fmt.Sprintf("drop `%s` from %s", brief(part), where)
	}
	return e
}

// countNewSlot keeps the negotiator from matching slots that are at their cap of
// TotalSlots, so that the job can go to others.
func countNewSlot(f *finding) (edit, bool) {
	total, withNew := classad.MustParseExpr("TotalSlots"), classad.MustParseExpr("TotalSlots + (PartitionableSlot =?= true)")
	mentions := func(x classad.Expr) bool { return !replace(x, total, withNew).Equal(x) }
	return edit{apply: func(w *world, _ int) Edit {
		return w.rewriteWhere(f, mentions, total, withNew)
	}}, f.cause == matchmaking.NewSlotRequirements && mentions(f.clause.expr)
}

// reword proposes other literals for a comparison with one.
func (f *finding) reword(t *eval.Trace) []edit {
	x := t.Expr
	values, ok := operands(t)
	at := slices.IndexFunc([]classad.Expr{x.Arg(0), x.Arg(1)}, classad.Expr.IsConstant)
	if !ok || at < 0 {
		return nil
	}
	with := func(v classad.Value) classad.Expr {
		args := []classad.Expr{x.Arg(0), x.Arg(1)}
		args[at] = v.Expr()
		return x.WithArgs(args...)
	}
	written, seen := values[at], values[1-at]
	switch op := x.Op(); {
	case op == classad.OpEq || op == classad.OpIs:
		if v, ok := f.likeliest(written, x.Arg(1-at), seen); ok && f.passesWith(x, with(seen)) {
			return []edit{f.rewrite(x, with(v))}
		}
	case op < classad.OpLt || !isNumber(written) || !isNumber(seen):
	case (written.Kind() == classad.RealKind || seen.Kind() == classad.RealKind) && f.clause.side == JobSide && f.passesWith(x, with(seen)):
		return []edit{f.meet(x, x.Arg(1-at), written, seen, with)}
	default:
		return f.relax(x, at, math.Round(number(written)), number(seen), with)
	}
	return nil
}

// likeliest returns what a job should ask for in place of a value that no slot
// has: one spelt much like it, or else the nearest slot's.
func (f *finding) likeliest(written classad.Value, other classad.Expr, seen classad.Value) (classad.Value, bool) {
	if f.clause.side != JobSide || seen.Kind() <= classad.ErrorKind || seen.Kind() >= classad.ListKind {
		return seen, false
	}
	s, _ := written.Text()
	counts := f.valuesOf(f.clause, other.Name())
	nearest, ok := suggest.Nearest(s, func(yield func(string) bool) {
		for _, c := range counts {
			if s, ok := c.value.Text(); ok && !yield(s) {
				return
			}
		}
	})
	if ok {
		return classad.String(nearest), true
	}
	return seen, true
}

// meet moves a bound to the values that the slots have, the nearest first, since
// reals have no least step.
func (f *finding) meet(x, other classad.Expr, bound, seen classad.Value, with func(classad.Value) classad.Expr) edit {
	gap := func(v classad.Value) float64 { return math.Abs(number(v) - number(bound)) }
	values := slices.DeleteFunc(numbersIn(f.valuesOf(f.clause, other.Name())), func(v classad.Value) bool { return !(gap(v) < gap(seen)) })
	slices.SortFunc(values, func(a, b classad.Value) int { return cmp.Compare(gap(a), gap(b)) })
	values = append(values, seen)
	return edit{amount: len(values), exact: true, apply: func(w *world, n int) Edit { return w.rewrite(f, x, with(values[n-1])) }}
}

// relax moves the bound in a comparison: to the value seen, and then far past it,
// for a bound that other jobs use up.
func (f *finding) relax(x classad.Expr, at int, bound, seen float64, with func(classad.Value) classad.Expr) []edit {
	const farthest = 1 << 24
	step := -1.0
	if isUpper := x.Op() == classad.OpLt || x.Op() == classad.OpLe; isUpper == (at == 1) {
		step = 1
	}
	moved := func(n int) classad.Expr { return with(classad.Int(int64(bound + step*float64(n)))) }
	gap := math.Ceil(math.Abs(seen - bound))
	if !(gap < math.MaxInt32) {
		return nil
	}
	n := max(int(gap), 1)
	if !f.passesWith(x, moved(n)) {
		n++
	}
	if !f.passesWith(x, moved(n)) {
		return nil
	}
	apply := func(w *world, n int) Edit { return w.rewrite(f, x, moved(n)) }
	if f.clause.readsUsage() && n < farthest {
		return []edit{{apply: apply, amount: farthest}}
	}
	return []edit{{apply: apply, amount: n, exact: true}}
}

// maxSettings is how many job attributes are proposed for one clause.
const maxSettings = 2

// settings proposes values for the job's attributes with which the clause holds
// on the nearest slot.
func (f *finding) settings(job *classad.Ad, d *Diagnosis) []edit {
	var edits []edit
	for _, fault := range d.Faults {
		for _, seen := range fault.Seen {
			if len(edits) == maxSettings || !f.isTheJobs(seen) {
				continue
			}
			for _, v := range valuesToTry(job, fault, seen) {
				if f.passesIf(seen.Name, v) {
					edits = append(edits, setInJob(seen.Name, v.Expr()))
					break
				}
			}
		}
	}
	return edits
}

// isTheJobs reports whether an attribute is for the job's owner to set.
func (f *finding) isTheJobs(seen Seen) bool {
	name := seen.part.Expr.Name()
	soughtInJob := seen.Side == "" && seen.Missing && f.clause.side == SlotSide && !f.pool.has(name)
	return (soughtInJob || seen.Side == JobSide) && !setByHTCondor.MatchString(name.Lower())
}

// setByHTCondor matches what the schedd writes in a job, and what a startd measures.
var setByHTCondor = regexp.MustCompile(`^(owner|user|clusterid|procid|globaljobid|qdate|jobstatus|num(job|shadow).*|submitt.*|_c.*` +
	`|(keyboard|console)idle|.*loadavg|clock(day|min)|entered.*|cpu(is)?busy.*)$`)

func (f *finding) passesIf(name string, value classad.Value) bool {
	my, target := f.clause.adsOn(f.slot)
	if f.clause.side == JobSide {
		my = my.With(classad.NewAttr(name, value))
	} else {
		target = target.With(classad.NewAttr(name, value))
	}
	return f.holds(f.clause.expr, my, target)
}

// valuesToTry returns plausible values for a job attribute, likeliest first.
func valuesToTry(job *classad.Ad, fault Fault, seen Seen) []classad.Value {
	var values []classad.Value
	if nearest, ok := nearestName(seen.Name, job); ok && seen.Missing {
		values = append(values, exprs.Literal(job, nearest))
	}
	if s, isText := seen.part.Value.Text(); isText && isError(fault.part) {
		if meant, ok := unquoted(s, strings.ToLower(seen.Name)); ok {
			return []classad.Value{meant}
		}
	}
	if isUndefined(seen.part.Value) && strings.HasPrefix(strings.ToLower(seen.Name), "request") {
		values = append(values, classad.Int(1)) // not all that the slot has
	}
	for _, other := range fault.Seen {
		values = append(values, other.part.Value)
	}
	for part := range firstParts(fault.part.Expr) {
		v, _ := part.Value()
		values = append(values, v)
	}
	values = slices.DeleteFunc(values, func(v classad.Value) bool {
		return v.Kind() <= classad.ErrorKind || v.Kind() >= classad.ListKind
	})
	for _, v := range values {
		if n, ok := v.Int(); ok {
			values = append(values, classad.Int(n-1), classad.Int(n+1))
		}
		if s, ok := v.Text(); ok {
			first, _, _ := strings.Cut(s, ",")
			values = append(values, classad.String(first))
		}
	}
	// Only a value of the kind that it has is a likely one. Some clauses want any at all.
	if kind := seen.part.Value.Kind(); kind > classad.ErrorKind {
		values = append(values, classad.Bool(true), classad.Bool(false))
		values = slices.DeleteFunc(values, func(v classad.Value) bool { return v.Kind() != kind })
		return append(values, classad.Undefined())
	}
	return append(values, classad.String("any text"), classad.Bool(true), classad.Int(1))
}

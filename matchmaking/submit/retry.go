package submit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/macro"
	"github.com/classads-go/classads/matchmaking/release"
)

// The steps in this file say when a job runs again, and how it changes first.

func (b *builder) setRetries() {
	remove, hold := b.command("on_exit_remove", "OnExitRemove"), b.command("on_exit_hold", "OnExitHold")
	retries, until := b.command("max_retries", "JobMaxRetries"), b.command("retry_until")
	success := b.command("success_exit_code", "JobSuccessExitCode")
	b.setExpr("OnExitHold", hold)
	if !retries.or(success).or(until).given() {
		b.setExpr("OnExitRemove", remove)
		return
	}
	b.setDefault("OnExitHold", classad.Bool(false))
	if retries.given() || !b.has("JobMaxRetries") {
		b.setInt("JobMaxRetries", b.integer(retries.or(b.site.knob("DEFAULT_JOB_MAX_RETRIES")).or(value{text: "2"})))
	}
	if b.has("OnExitRemove") && !success.or(until).given() {
		return
	}
	reasons := []classad.Expr{b.formula("NumJobCompletions > JobMaxRetries"), b.formula("ExitCode =?= 0")}
	if success.given() {
		b.setInt("JobSuccessExitCode", b.integer(success))
		reasons[1] = b.formula("ExitCode =?= JobSuccessExitCode")
	}
	if until.given() {
		reasons = append(reasons, b.retryUntil(until))
	}
	if remove.given() {
		reasons = append(reasons, b.expr(remove))
	}
	b.set("OnExitRemove", exprs.Join(classad.OpOr, reasons))
}

// retryUntil returns the condition that an exit code or an expression stands for.
func (b *builder) retryUntil(v value) classad.Expr {
	x := b.expr(v)
	if _, isCode := b.evaluate(v.text).Number(); isCode && len(b.mentionedIn(x)) == 0 {
		return b.formula(fmt.Sprintf("ExitCode =?= %d", b.integer(v)))
	}
	return x
}

// lineBreak parts the lines of a transform that a job carries in one attribute.
const lineBreak = "\x1e"

// setEvictionChecks gives the job the transforms that on_evict_checks names.
func (b *builder) setEvictionChecks() {
	for _, name := range macro.SplitList(b.command("on_evict_checks", "TransformOnEvict").text) {
		if body := b.command("transform_body_"+name, "TransformBody_"+name); body.given() {
			// The macros that the file does not define are the transform's own.
			defined := func(name string) string { return b.command(name).text }
			text := replaceDefined(b.lookUp(body.name).entry.Raw, defined)
			b.addEvictionCheck(name, strings.ReplaceAll(text, "\n", lineBreak))
		}
	}
}

func (b *builder) addEvictionCheck(name, body string) {
	b.setString("TransformBody_"+name, body)
	names := macro.SplitList(b.text("TransformOnEvict"))
	if !slices.Contains(names, name) {
		b.setString("TransformOnEvict", strings.Join(append(names, name), " "))
	}
}

// setRetry gives the job a transform that raises the request after it is evicted
// for using too much. The sizes to try are those listed after the first, or else
// come from the commands retry_request_*.
func (r sizeRequest) setRetry(b *builder, listed value) {
	var increase value
	sizes := listed
	if r == memoryRequest || b.reader.Release.Has(release.RetryRequestDisk) {
		sizes = sizes.or(b.command("retry_" + r.command))
	}
	if r == memoryRequest && !sizes.given() {
		sizes, increase = b.command("retry_request_memory_max"), b.command("retry_request_memory_increase")
	}
	if !sizes.or(increase).given() {
		return
	}
	when := b.site.knob("ON_EVICT_CHECK_" + r.attr + "_REQUIREMENTS").or(value{text: fmt.Sprintf(
		"(VacateReasonCode==21 || VacateReasonCode == 34) && VacateReasonSubCode == %d", r.holdSubCode)})
	b.addEvictionCheck(r.attr, "REQUIREMENTS "+when.text+lineBreak+r.raise(b, r.sizeList(b, sizes), increase))
}

// sizeList reads sizes that grow, of which the last may be an expression.
func (r sizeRequest) sizeList(b *builder, v value) []classad.Expr {
	var list []classad.Expr
	var previous int64
	for rest := v; macro.Trim(rest.text) != ""; {
		first, after := rest, rest
		first.text, after.text, _ = strings.Cut(rest.text, ",")
		amount, ok := b.size(first, r.unit)
		if !ok {
			return append(list, b.expr(rest))
		}
		if amount <= previous {
			b.refuse(v, "each size must be larger than the one before", "")
		}
		list, previous, rest = append(list, classad.Int(amount).Expr()), amount, after
	}
	return list
}

// raise returns the statements that raise the request, and sets what they read.
func (r sizeRequest) raise(b *builder, sizes []classad.Expr, increase value) string {
	switch {
	case len(sizes) > 1:
		b.set("Retry"+r.attr, classad.ListOf(sizes...))
		return fmt.Sprintf("EVALSET %[1]s Retry%[1]s[Retry%[1]sIndex?:0]"+lineBreak+
			"EVALSET Retry%[1]sIndex MIN({size(Retry%[1]s)-1, (Retry%[1]sIndex?:0)+1})", r.attr)
	case increase.given() && len(sizes) == 1:
		b.set("Max"+r.attr, sizes[0])
		b.set("Next"+r.attr, r.next(b, increase))
		return fmt.Sprintf("EVALSET %[1]s MIN({Next%[1]s, Max%[1]s})", r.attr)
	case increase.given():
		before := classad.NewAd(classad.NewAttr(r.attr, b.literal(r.attr)))
		raised, _ := b.site.env.Eval(r.next(b, increase), before, nil)
		n, ok := raised.Number()
		if !ok {
			b.refuse(increase, "with no retry_request_memory_max, it must be a number when the job is submitted", "")
		}
		return fmt.Sprintf("SET %s %d", r.attr, int64(n))
	case len(sizes) == 0:
		return ""
	}
	if _, isSize := sizes[0].Value(); isSize {
		return fmt.Sprintf("SET %s %v", r.attr, sizes[0])
	}
	return fmt.Sprintf("EVALSET %s %s", r.attr, macro.ExprText(sizes[0]))
}

// next returns the request after one increase.
func (r sizeRequest) next(b *builder, increase value) classad.Expr {
	amount, isSize := b.size(increase, r.unit)
	if isSize && amount > 0 {
		return b.formula(fmt.Sprintf("%s + %d", r.attr, amount))
	}
	if isSize || !b.mentionedIn(b.expr(increase)).any(r.attr) {
		b.refuse(increase, "it must be a size, or an expression of "+r.attr, "")
	}
	return b.expr(increase)
}

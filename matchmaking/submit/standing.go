package submit

import (
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/macro"
)

// The steps in this file give a job its standing in the queue: whether and when it
// may start, what it prefers, and whose share it takes.

func (b *builder) setStatus() {
	const idle, held, submittedOnHold = 1, 5, 15
	if b.boolean(b.command("hold")) {
		b.setInt("JobStatus", held)
		b.setInt("HoldReasonCode", submittedOnHold)
		b.setString("HoldReason", "submitted on hold at user's request")
	} else {
		b.setInt("JobStatus", idle)
	}
	b.setInt("EnteredCurrentStatus", b.Now.Unix())
}

// ownExpr returns what [Job.Attrs] or else a command says, as a list of one, or
// nothing.
func (b *builder) ownExpr(attr string, v value) []classad.Expr {
	if x, ok := b.job.Attrs.Lookup(attr); ok {
		return []classad.Expr{x}
	}
	return b.exprIfGiven(v)
}

func (b *builder) exprIfGiven(v value) []classad.Expr {
	if !v.given() {
		return nil
	}
	return []classad.Expr{b.expr(v)}
}

// siteExpr is exprIfGiven for a knob that vanilla jobs have their own form of.
func (b *builder) siteExpr(forVanilla, forAll string) []classad.Expr {
	if b.universe.number == vanillaUniverse {
		return b.exprIfGiven(b.site.knob(forVanilla, forAll))
	}
	return b.exprIfGiven(b.site.knob(forAll))
}

func (b *builder) setRank() {
	terms := b.ownExpr("Rank", b.command("rank", "preferences"))
	if len(terms) == 0 {
		terms = b.siteExpr("DEFAULT_RANK_VANILLA", "DEFAULT_RANK")
	}
	terms = append(terms, b.siteExpr("APPEND_RANK_VANILLA", "APPEND_RANK")...)
	switch len(terms) {
	case 0:
		b.set("Rank", classad.Real(0).Expr())
	case 1:
		b.set("Rank", terms[0])
	default:
		b.set("Rank", classad.Binary(classad.OpAdd, parenthesised(terms[0]), parenthesised(terms[1])))
	}
}

func parenthesised(x classad.Expr) classad.Expr { return x.WithParens(max(x.Parens(), 1)) }

// limitList returns concurrency limits as a job's ad has them.
func limitList(text string) []string {
	limits := macro.SplitList(strings.ToLower(text))
	slices.Sort(limits)
	return limits
}

func (b *builder) setLimits() {
	list, formula := b.command("concurrency_limits"), b.command("concurrency_limits_expr")
	if list.given() && formula.given() {
		b.refuse(formula, "it cannot go with concurrency_limits", "remove one of them")
	}
	b.setExpr("ConcurrencyLimits", formula)
	limits := limitList(list.text)
	for _, limit := range limits {
		name, _, _ := strings.Cut(limit, ":")
		group, member, dotted := strings.Cut(name, ".")
		if !macro.IsAttrName(group) || dotted && !macro.IsAttrName(member) {
			b.refuse(list, macro.Quote(limit)+" is not a limit",
				"write NAME, GROUP.NAME or NAME:AMOUNT, with no quotes")
		}
	}
	if len(limits) > 0 {
		b.setString("ConcurrencyLimits", strings.Join(limits, ","))
	}
}

func (b *builder) setAccounting() {
	group, user := b.command("accounting_group", "AccountingGroup"), b.command("accounting_group_user", "AcctGroupUser")
	if nice := b.command("nice_user", "NiceUser"); b.boolean(nice) {
		niceGroup := b.site.knob("NICE_USER_ACCOUNTING_GROUP_NAME")
		if group.given() && group.text != niceGroup.text {
			b.warn(nice, "nice_user does not lower the priority of a job that has an accounting_group",
				"remove one of them")
		}
		group = group.or(niceGroup)
		b.setInt("MaxJobRetirementTime", 0)
	}
	if !group.or(user).given() {
		return
	}
	for _, v := range []value{group, user} {
		if strings.ContainsAny(v.text, macro.Blanks) {
			b.refuse(v, macro.Quote(v.text)+" cannot hold a space", "")
		}
	}
	name := user.or(value{text: b.owner.name}).text
	b.setString("AcctGroupUser", name)
	if group.given() {
		b.setString("AcctGroup", group.text)
		name = group.text + "." + name
	}
	b.setString("AccountingGroup", name)
}

// isDeferred reports whether the job starts at a set time.
func (b *builder) isDeferred() bool {
	return slices.ContainsFunc(
		[]string{"DeferralTime", "CronMinute", "CronHour", "CronDayOfMonth", "CronMonth", "CronDayOfWeek"}, b.has)
}

func (b *builder) setDeferral() {
	setSeconds := func(attr string, v value) {
		b.setExpr(attr, v)
		x, _ := b.get(attr)
		literal, isLiteral := x.Value()
		if n, isInt := literal.Int(); v.given() && isLiteral && (!isInt || n < 0) {
			b.refuse(v, macro.Quote(v.text)+" is not a number of seconds", "")
		}
	}
	when := b.command("deferral_time", "DeferralTime")
	setSeconds("DeferralTime", when)
	if when.given() && b.universe.number == schedulerUniverse {
		b.refuse(when, "a job of the scheduler universe cannot be deferred", "use the local universe")
	}
	if b.isDeferred() {
		window := b.command("cron_window", "CronWindow", "deferral_window", "DeferralWindow")
		ahead := b.command("cron_prep_time", "CronPrepTime", "deferral_prep_time", "DeferralPrepTime")
		setSeconds("DeferralWindow", window.or(value{text: "0"}))
		setSeconds("DeferralPrepTime", ahead.or(value{text: "300"}))
	}
}

package knobs

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/words"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/known"
	"github.com/classads-go/classads/matchmaking/lint/internal/expression"
	"github.com/classads-go/classads/matchmaking/lint/internal/report"
)

// A family is knobs that a daemon evaluates against ads in the same way.
type family struct {
	daemon string
	side   known.Side // whose ad is MY
	role   expression.Role
	names  *regexp.Regexp
}

// families is in order of priority.
var families = []family{
	{"STARTD", known.SlotSide, expression.Requirement, known.AnyOf(`START`)},
	{"STARTD", known.SlotSide, expression.SlotPolicy, known.AnyOf(`(PREEMPT|SUSPEND|KILL|WANT_HOLD)(_VANILLA|_VM)?`)},
	{"STARTD", known.SlotSide, expression.Condition, known.AnyOf(`(CONTINUE|WANT_SUSPEND|WANT_VACATE)(_VANILLA|_VM)?
		IS_?OWNER START_BACKFILL EVICT_BACKFILL`)},
	{"STARTD", known.SlotSide, expression.Quantity, known.AnyOf(`RANK SLOT_WEIGHT MAXJOBRETIREMENTTIME
		MACHINEMAXVACATETIME WANT_HOLD_SUBCODE CONSUMPTION_\w+`)},
	{"STARTD", known.JobSide, expression.Quantity, known.AnyOf(`MODIFY_REQUEST_EXPR_REQUEST\w+`)},
	{"STARTD", known.SlotSide, expression.Formula, known.AnyOf(`WANT_HOLD_REASON HIBERNATE UNHIBERNATE
		DAEMON_SHUTDOWN(_FAST)? SINGULARITY_(JOB|IMAGE_EXPR)`)},
	{"NEGOTIATOR", known.SlotSide, expression.Condition, known.AnyOf(`PREEMPTION_REQUIREMENTS`)},
	{"NEGOTIATOR", known.SlotSide, expression.Constraint, known.AnyOf(`NEGOTIATOR_SLOT_(POOLSIZE_)?CONSTRAINT`)},
	{"NEGOTIATOR", known.SlotSide, expression.Quantity, known.AnyOf(`NEGOTIATOR_(PRE|POST)_JOB_RANK PREEMPTION_RANK`)},
	{"NEGOTIATOR", known.JobSide, expression.Constraint, known.AnyOf(`NEGOTIATOR_JOB_CONSTRAINT`)},
	{"NEGOTIATOR", known.AnySide, expression.Condition, known.AnyOf(`NEGOTIATOR_SUBMITTER_CONSTRAINT`)},
	{"NEGOTIATOR", known.AnySide, expression.Quantity, known.AnyOf(`GROUP_SORT_EXPR`)},
	{"SCHEDD", known.JobSide, expression.JobFormula, known.AnyOf(`SYSTEM_PERIODIC_\w+_(REASON|SUBCODE)`)},
	{"SCHEDD", known.JobSide, expression.JobPolicy, known.AnyOf(`SYSTEM_PERIODIC_(HOLD|REMOVE|VACATE)(_\w+)?`)},
	{"SCHEDD", known.JobSide, expression.ExitPolicy, known.AnyOf(`SYSTEM_PERIODIC_RELEASE(_\w+)?`)},
	{"SCHEDD", known.AnySide, expression.Formula, known.AnyOf(`SUBMIT_REQUIREMENT_\w+_REASON`)},
	{"SCHEDD", known.AnySide, expression.Admission, known.AnyOf(`SUBMIT_REQUIREMENT_\w+
		START_(LOCAL|SCHEDULER)_UNIVERSE`)},
	{"SCHEDD", known.AnySide, expression.Condition, known.AnyOf(`START_VANILLA_UNIVERSE CURB_MATCHMAKING`)},
	{"SUBMIT", known.JobSide, expression.Requirement, known.AnyOf(`APPEND_REQUIREMENTS APPEND_REQ_VANILLA`)},
	{"SUBMIT", known.JobSide, expression.Quantity, known.AnyOf(`(APPEND|DEFAULT)_RANK(_VANILLA)?`)},
	{"SUBMIT", known.JobSide, expression.Request, known.AnyOf(`JOB_DEFAULT_REQUEST(CPUS|MEMORY|DISK)`)},
	{"DEFRAG", known.SlotSide, expression.Condition, known.AnyOf(`DEFRAG_(CANCEL_)?REQUIREMENTS
		DEFRAG_WHOLE_MACHINE_EXPR`)},
	{"DEFRAG", known.SlotSide, expression.Quantity, known.AnyOf(`DEFRAG_RANK`)},
}

// notExpressions are the knobs that the families take in by accident.
var notExpressions = known.AnyOf(`CONSUMPTION_POLICY \w+_NAMES \w+_IS_WARNING`)

// familyOf returns the family of a knob, or nil.
func (s *Site) familyOf(name string) *family {
	bare := known.BareKnob(name)
	if !known.IsKnob(bare) && s.isMacro(name) { // the site's own, whatever its name looks like
		return nil
	}
	i := slices.IndexFunc(families, func(f family) bool { return f.names.MatchString(bare) })
	if i < 0 || notExpressions.MatchString(bare) {
		return nil
	}
	return &families[i]
}

// checkExpressionKnobs checks the knobs that a daemon evaluates against ads.
func (v *view) checkExpressionKnobs(daemon string) {
	for name := range v.cfg.Names() {
		if f := v.familyOf(name); f != nil && f.daemon == daemon && !v.report.Stopped() {
			v.checkExpression(name, f.side, f.role)
		}
	}
}

// checkExpression applies the rules for expressions to a knob.
func (v *view) checkExpression(name string, side known.Side, role expression.Role) {
	x, lines, ok := v.parse(name, role)
	if !ok {
		return
	}
	subject := expression.Subject{
		Name: words.Clip(name), Expr: x, Role: role, Side: side, Ad: v.ads[side], IsKnob: true,
	}
	if v.checkKnobsAsAttributes(subject, lines) {
		return
	}
	notes := v.checker.Check(subject)
	if len(notes) == 0 {
		lineOf := func(part classad.Expr) classad.Position { return locate(lines, part).Position }
		v.features.Notice(v.checker.Env, subject, lineOf)
	}
	if len(notes) == expression.MaxNotes {
		v.report.Skip(lines[0].Position, "%s, past its first %d mistakes", subject.Name, len(notes))
	}
	isRegrouped := slices.ContainsFunc(lines, func(ln *line) bool { return ln.isRegrouped })
	for _, n := range notes {
		ln := locate(lines, n.Culprit)
		if !ln.isOwn || isRegrouped && (n.Rule == report.Precedence || n.Rule == report.SwallowedComparison) {
			continue
		}
		// Named for its line, a mistake in a macro that many knobs use is one finding.
		v.report.Add(ln.Position, n.Rule, words.Clip(ln.knob)+": "+n.Cause, n.Fix)
	}
}

// parse returns a knob as an expression, and the lines that go into it. If it is
// none, that is reported.
func (v *view) parse(name string, role expression.Role) (x classad.Expr, lines []*line, ok bool) {
	knob, ok := v.lookup(name)
	lines = v.linesOf(name)
	if !ok || len(lines) == 0 || !v.checkMacros(knob, lines) || strings.TrimSpace(knob.Value) == "" {
		return x, nil, false
	}
	x, err := knobParser.ParseExpr(knob.Value)
	if err != nil {
		v.noteUnparsed(knob, lines, role, err)
	}
	return x, lines, err == nil
}

func (v *view) noteUnparsed(knob config.Knob, lines []*line, role expression.Role, err error) {
	// The faulty line is the innermost that is no expression by itself.
	faulty := lines[0]
	for _, ln := range lines {
		if v.failed[ln.Position] {
			return
		}
		if !ln.parses && ln.isOwn {
			faulty = ln
		}
	}
	name := words.Clip(lines[0].knob)
	lacking := slices.IndexFunc(knob.Uses, func(use config.Use) bool { return !use.Defined && !use.HasDefault })
	e, isSyntax := errors.AsType[*classad.SyntaxError](err)
	switch {
	case report.IsRefusal(err), !isSyntax:
		v.report.Stop(knob.Errorf("%w", err))
	case len(knob.Missing) > 0 && faulty.parses:
		v.report.Skip(knob.Position, "%s, which needs the machine's %s", name, words.List(knob.Missing))
	case lacking >= 0 && faulty.parses: // a template needs the macro
		use := knob.Uses[lacking]
		effect := fmt.Sprintf("%s expands to %s", name, exprs.Quote(knob.Value))
		v.noteUndefined(undefinedMacro{name: use.Name, at: use.Position, effect: effect})
	case faulty.Position.Line == 0:
	case role == expression.Data:
		fix := fmt.Sprintf("if it is text, write %s = %s", name, exprs.Quote(strings.TrimSpace(knob.Value)))
		if strings.ContainsAny(knob.Value, `"(&|`) { // quotes would only hide that it was meant as one
			fix = "correct it: " + e.Message
		}
		v.add(faulty.Position, report.NotAdvertised,
			name+" is advertised but is not an expression, so it never reaches the ad", fix)
	default:
		v.add(faulty.Position, report.Syntax, name+" is not an expression: "+e.Message,
			"correct the expression, which expands to "+words.Clip(knob.Value))
	}
	v.failed[knob.Position] = true
}

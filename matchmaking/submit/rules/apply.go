package rules

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/internal/pcre"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/internal/macro"
)

// An Effect is one thing that a rule did with a job.
type Effect struct {
	// Knob is the rule, such as JOB_TRANSFORM_Round.
	Knob     string
	Position classad.Position
	Kind     EffectKind
	// Attr is the attribute that was Added, Changed or Removed. Old and New are its
	// expressions before and after, where it had one.
	Attr     classad.Name
	Old, New classad.Expr
	// Reason says why a statement was Skipped, or a job Warned or Refused.
	Reason string
}

// An EffectKind says what sort of thing an [Effect] is.
type EffectKind string

// The kinds of effect.
const (
	Added   EffectKind = "added"
	Changed EffectKind = "changed"
	Removed EffectKind = "removed"
	// NotApplied is a transform whose REQUIREMENTS are not true of the job.
	NotApplied EffectKind = "not-applied"
	// Skipped is a statement that makes no sense, and that the schedd passes over.
	Skipped EffectKind = "skipped"
	// Met is a requirement that the job meets.
	Met EffectKind = "met"
	// Warned is a requirement that the job fails, and that is only a warning.
	Warned EffectKind = "warned"
	// Refused is a requirement that the job fails, or a transform that cannot run.
	Refused EffectKind = "refused"
)

// An Outcome is what the rules did with a job. Jobs that the rules cannot tell
// apart may share one, so it must not be changed.
type Outcome struct {
	// Effects are in the order in which they came about. A refusal is the last.
	Effects []Effect

	set     []classad.Attr
	removed []classad.Name
}

// Refusal returns the effect that refuses the job, if there is one.
func (o *Outcome) Refusal() (Effect, bool) {
	if n := len(o.Effects); n > 0 && o.Effects[n-1].Kind == Refused {
		return o.Effects[n-1], true
	}
	return Effect{}, false
}

func (o *Outcome) edit(job *classad.Ad) *classad.Ad {
	if len(o.removed) > 0 {
		job = job.Without(o.removed...)
	}
	if len(o.set) > 0 {
		job = job.With(o.set...)
	}
	return job
}

// An Applier runs the rules on one job after another. It is not safe for
// concurrent use.
type Applier struct {
	rules     *Rules
	env       eval.Env
	evaluator *eval.Evaluator
	reads     eval.Reads
	exprs     macro.Exprs
	patterns  pcre.Cache
	knobs     map[string]*macro.Entry // those of the configuration, by key

	jobs, work int64 // see spend

	// recent holds the latest runs, newest first. The jobs of a cluster differ in
	// few ways that the rules look at, so most can share one.
	recent [8]*run
	// printed holds the latest text of each $(MY.Name).
	printed map[string]*printedAttr
}

// NewApplier returns an Applier of the rules, for jobs that are submitted at the
// given time.
func (r *Rules) NewApplier(now time.Time) *Applier {
	env := r.env
	env.Now = func() time.Time { return now }
	a := &Applier{rules: r, env: env, evaluator: env.NewEvaluator()}
	a.knobs, a.printed = make(map[string]*macro.Entry), make(map[string]*printedAttr)
	a.evaluator.Watch(&a.reads)
	return a
}

// Apply returns the job as the schedd would queue it, and what the rules did. If
// the outcome has a refusal, the job is as it was by then. The error is for
// work past a limit.
func (a *Applier) Apply(job *classad.Ad) (*classad.Ad, *Outcome, error) {
	if a.rules == nil {
		return job, &Outcome{}, nil
	}
	a.jobs++
	for _, earlier := range a.recent {
		if earlier != nil && earlier.holdsFor(job) {
			return earlier.outcome.edit(job), earlier.outcome, nil
		}
	}
	r := &run{Applier: a, given: job, job: job, outcome: new(Outcome)}
	if latest := a.recent[0]; latest != nil {
		r.read = make([]classad.Name, 0, len(latest.read))
		r.outcome.Effects = make([]Effect, 0, len(latest.outcome.Effects))
	}
	if err := r.all(); err != nil {
		return nil, nil, err
	}
	copy(a.recent[1:], a.recent[:])
	a.recent[0] = r
	return r.job, r.outcome, nil
}

// A run is the work of the rules on one job.
type run struct {
	*Applier
	given, job *classad.Ad // before the rules, and so far
	outcome    *Outcome

	// read holds the names that were sought in the job. Unless volatile is set, a
	// job that agrees with the given one in those has the same outcome.
	read     []classad.Name
	volatile bool
	// listedNames is set if the outcome also depends on which names the job has.
	listedNames bool

	macros    *macro.Reader // shared by the transforms
	transform *Transform    // the one that is running
}

func (r *run) holdsFor(job *classad.Ad) bool {
	differs := func(name classad.Name) bool {
		x, had := r.given.Get(name)
		y, has := job.Get(name)
		return had != has || !x.Identical(y)
	}
	if r.volatile || slices.ContainsFunc(r.read, differs) {
		return false
	}
	return !r.listedNames || haveSameNames(r.given, job)
}

func haveSameNames(a, b *classad.Ad) bool {
	for name := range a.All() {
		if _, ok := b.Get(name); !ok {
			return false
		}
	}
	return a.Len() == b.Len()
}

func (r *run) all() error {
	for _, rounding := range r.rules.roundings {
		r.round(rounding)
	}
	for i := range r.rules.Transforms {
		if err := r.runTransform(&r.rules.Transforms[i]); err != nil || r.isRefused() {
			return err
		}
	}
	for _, requirement := range r.rules.Requirements {
		if err := r.check(requirement); err != nil || r.isRefused() {
			return err
		}
	}
	return nil
}

func (r *run) isRefused() bool {
	_, refused := r.outcome.Refusal()
	return refused
}

func (r *run) note(e Effect) { r.outcome.Effects = append(r.outcome.Effects, e) }

func (r *run) noteRead(names ...classad.Name) {
	// Past this many, comparing the names would cost more than running the rules.
	const most = 256
	for _, name := range names {
		r.volatile = r.volatile || len(r.read) > most
		if !r.volatile && !slices.ContainsFunc(r.read, name.Equal) {
			r.read = append(r.read, name)
		}
	}
}

// get returns an attribute of the job.
func (r *run) get(name classad.Name) (classad.Expr, bool) {
	r.noteRead(name)
	return r.job.Get(name)
}

// put sets an attribute of the job, and notes no effect.
func (r *run) put(name classad.Name, x classad.Expr) {
	attr := classad.Attr{Name: name, Expr: x}
	r.job = r.job.With(attr)
	r.outcome.set = append(r.outcome.set, attr)
}

// set sets an attribute of the job, on behalf of the rule that cause names.
func (r *run) set(cause Effect, name classad.Name, x classad.Expr) {
	old, had := r.get(name)
	if had && old.Identical(x) {
		return
	}
	r.put(name, x)
	cause.Kind, cause.Attr, cause.Old, cause.New = Added, name, old, x
	if had {
		cause.Kind = Changed
	}
	r.note(cause)
}

func (r *run) remove(cause Effect, name classad.Name) {
	old, had := r.get(name)
	if !had {
		return
	}
	r.job = r.job.Without(name)
	r.outcome.set = slices.DeleteFunc(r.outcome.set, func(a classad.Attr) bool { return a.Name.Equal(name) })
	r.outcome.removed = append(r.outcome.removed, name)
	cause.Kind, cause.Attr, cause.Old = Removed, name, old
	r.note(cause)
}

func (r *run) eval(x classad.Expr, my, target *classad.Ad) (classad.Value, error) {
	r.reads.Reset()
	v, err := r.evaluator.Eval(x, my, target)
	r.noteRead(r.reads.My...)
	r.noteRead(r.reads.Target...)
	r.volatile = r.volatile || r.reads.Impure || r.reads.WholeMy || r.reads.WholeTarget
	if err != nil {
		return v, err
	}
	const bytesPerStep = 8
	text, _ := v.Text()
	return v, r.spend(bytesPerStep*r.evaluator.Steps() + len(text))
}

// spend counts bytes of text, or work that takes as long. The limit grows with the
// jobs, and is far above what a site's rules take.
func (a *Applier) spend(bytes int) error {
	const base, perJob = 256 << 20, 16 << 10
	a.work += int64(bytes)
	if a.work > base+perJob*a.jobs {
		return fmt.Errorf("%w: the rules take more than %d bytes, and %d for each job", classad.ErrLimit, base, perJob)
	}
	return nil
}

func (r *run) check(requirement Requirement) error {
	effect := Effect{Knob: "SUBMIT_REQUIREMENT_" + requirement.Name, Position: requirement.Position, Kind: Refused}
	v, err := r.eval(requirement.Expr, r.rules.schedd, r.job)
	_, isCondition := v.Number()
	switch {
	case !isCondition:
		// The schedd refuses such a job even if the rule is a warning (schedd.cpp).
		effect.Reason = fmt.Sprintf("it is %v, and neither true nor false", v)
	case v.IsTrue():
		effect.Kind = Met
	default:
		if requirement.IsWarning {
			effect.Kind = Warned
		}
		v, err = r.eval(requirement.Reason, r.rules.schedd, r.job)
		reason, _ := v.Text()
		effect.Reason = cmp.Or(macro.Trim(reason), "it is not met")
	}
	r.note(effect)
	if err != nil {
		return &config.Error{Position: requirement.Position, Err: fmt.Errorf("%s: %w", effect.Knob, err)}
	}
	return nil
}

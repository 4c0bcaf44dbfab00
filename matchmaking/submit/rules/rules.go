// Package rules applies a schedd's rules to the jobs that are submitted to it:
// the transforms of JOB_TRANSFORM_NAMES, and then the requirements of
// SUBMIT_REQUIREMENT_NAMES.
//
// [Read] takes the rules from a configuration, with the position of each
// statement. An [Applier] runs them on job ads and says what each rule did.
// Package submit does both for the jobs that it queues.
package rules

import (
	"errors"
	"fmt"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/funcs"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/internal/macro"
)

// Rules are the rules of one schedd. They are safe to share between goroutines.
// The zero Rules accept every job as it is.
type Rules struct {
	// Transforms and Requirements are in the order in which they apply. Those that
	// the schedd ignores are left out.
	Transforms   []Transform
	Requirements []Requirement
	// Warnings are of rules, and parts of rules, that the schedd passes over.
	Warnings []config.Warning

	config    *config.Config
	env       eval.Env
	files     *macro.Files
	schedd    *classad.Ad // MY, for the requirements
	roundings []rounding
}

// A Requirement is one SUBMIT_REQUIREMENT_name. Its expressions have the schedd's
// ad as MY and the job's as TARGET, which they can also call JOB.
type Requirement struct {
	Name     string
	Position classad.Position
	Expr     classad.Expr
	// Reason is undefined if none is configured.
	Reason classad.Expr
	// IsWarning reports whether a job that fails is queued all the same.
	IsWarning bool
}

// Read returns the rules that a schedd with this configuration has.
func Read(cfg *config.Config) (*Rules, error) {
	cfg = cfg.For("SCHEDD")
	tables, warnings, err := cfg.UserMaps()
	if err != nil {
		return nil, err
	}
	r := &Rules{Warnings: warnings, config: cfg, env: cfg.Env(), files: macro.NoFiles()}
	if len(tables) > 0 {
		if r.env.Funcs == nil {
			r.env.Funcs = funcs.Standard()
		}
		r.env.Funcs = r.env.Funcs.With(funcs.UserMapOf(tables))
	}
	err = errors.Join(
		r.forEachListed("JOB_TRANSFORM_", r.readTransform),
		r.forEachListed("SUBMIT_REQUIREMENT_", r.readRequirement),
		r.readRoundings(),
	)
	if err == nil && len(r.Requirements) > 0 {
		r.schedd, err = r.scheddAd()
	}
	if err != nil {
		return nil, err
	}
	return r, nil
}

func (r *Rules) warn(knob config.Knob, position classad.Position, cause, fix string) {
	w := macro.NewWarning(config.Ignored, position, cause, fix)
	w.Knob = knob.Name
	r.Warnings = append(r.Warnings, w)
}

// forEachListed calls read with each knob that the list PREFIX_NAMES names, and
// with the error from expanding it.
func (r *Rules) forEachListed(prefix string, read func(name string, knob config.Knob, expanding error) error) error {
	list, err := r.config.Lookup(prefix + "NAMES")
	if err != nil {
		return err
	}
	for _, name := range list.List() {
		knob, expanding := r.config.Lookup(prefix + name)
		switch {
		case strings.EqualFold(name, "NAMES"):
		case knob.Raw == "":
			r.warn(list, list.Where(), fmt.Sprintf("%s lists %s, but %s is not defined", list.Name, name, knob.Name),
				"define it, or take it off the list")
		default:
			if err := read(name, knob, expanding); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *Rules) readRequirement(name string, knob config.Knob, expanding error) error {
	reason, reasonErr := r.config.Lookup("SUBMIT_REQUIREMENT_" + name + "_REASON")
	isWarning, isWarningErr := r.config.Bool("SUBMIT_REQUIREMENT_"+name+"_IS_WARNING", false)
	if err := errors.Join(expanding, reasonErr, isWarningErr); err != nil {
		return err
	}
	// Unlike other knobs, these are read in bracket syntax (schedd.cpp).
	parse := func(knob config.Knob, fix string) (classad.Expr, bool) {
		x, err := classad.ParseExpr(knob.Value)
		if err != nil && knob.Defined() {
			r.warn(knob, knob.Where(), fmt.Sprintf("%s is ignored, as %s is not an expression",
				knob.Name, macro.Quote(knob.Value)), fix)
		}
		return x, err == nil
	}
	if x, ok := parse(knob, "correct it"); ok {
		requirement := Requirement{Name: name, Position: knob.Where(), Expr: x, IsWarning: isWarning}
		requirement.Reason, _ = parse(reason, "put the text in double quotes")
		r.Requirements = append(r.Requirements, requirement)
	}
	return nil
}

// scheddAd returns as much of the schedd's own ad as its configuration tells.
func (r *Rules) scheddAd() (*classad.Ad, error) {
	attrs := []classad.Attr{
		classad.NewAttr("MyType", "Scheduler"),
		classad.NewAttr("JOB", classad.Ref(classad.NewName("TARGET"))),
		classad.NewAttr("SCHEDD", classad.Ref(classad.NewName("MY"))),
	}
	if host, _ := r.config.Lookup("FULL_HOSTNAME"); host.Defined() {
		attrs = append(attrs, classad.NewAttr("Name", host.Value), classad.NewAttr("Machine", host.Value))
	}
	names, err := r.config.List("SCHEDD_ATTRS")
	for _, name := range names {
		if x, defined, _ := r.config.Expr(name); defined {
			attrs = append(attrs, classad.NewAttr(name, x))
		}
	}
	return classad.NewAd(attrs...), err
}

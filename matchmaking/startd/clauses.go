package startd

import (
	"fmt"
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/release"
)

// A requirements is what a configuration adds to the Requirements of one sort of
// slot, which are START && WithinResourceLimits otherwise (Reqexp.cpp).
type requirements struct {
	knob     config.Knob // the first that adds anything
	settings []*setting  // the attributes that the clauses name

	// The clauses go before START on every slot, and after the limits on dynamic
	// slots or on the others.
	first, lastIfDynamic, lastOtherwise []classad.Name
}

// requirements reads the clauses. The settings are those from STARTD_ATTRS.
func (r *reader) requirements(advertised []*setting) (*requirements, error) {
	req := new(requirements)
	if err := r.readHealth(req, advertised); err != nil {
		return nil, err
	}
	for _, list := range []struct {
		knob  string
		names *[]classad.Name
	}{
		{"SLOT_REQUIREMENTS_CLAUSES", &req.first},
		{"PSLOT_REQUIREMENTS_CLAUSES", &req.lastOtherwise},
		{"DSLOT_REQUIREMENTS_CLAUSES", &req.lastIfDynamic},
	} {
		knob, isRead, err := r.newKnob(list.knob, release.RequirementsClauses)
		if err == nil && isRead {
			err = r.readClauses(req, knob, list.names)
		}
		if err != nil {
			return nil, err
		}
	}
	return req, nil
}

// newKnob returns a knob that came with a change, and whether it is defined and
// the release reads it.
func (r *reader) newKnob(name string, change release.Change) (knob config.Knob, isRead bool, err error) {
	knob, err = r.slotKnob(name)
	if r.lacksFact(&knob) {
		return knob, false, nil
	}
	if err != nil || isBlank(knob) {
		return knob, false, err
	}
	if running := r.scope.config.Release(); !running.Has(change) {
		r.warn(faultf(Ignored, knob, "HTCondor %v ignores %s, which is read from %v on",
			running, knob.Name, change.Since()).withFix("if the pool runs such a release, name it with --htcondor"))
		return knob, false, nil
	}
	return knob, true, nil
}

func (r *reader) readHealth(req *requirements, advertised []*setting) error {
	// A startd tests any Healthy that it has, and that of STARTD_ATTRS wins.
	own := slices.IndexFunc(advertised, func(s *setting) bool { return s.Name.Equal(attrHealthy) && !s.removed })
	if own >= 0 && r.scope.config.Release().Has(release.HealthExprs) {
		req.knob, req.first = advertised[own].knob, []classad.Name{attrHealthy}
	}
	knob, isRead, err := r.newKnob("STARTD_HEALTH_EXPRS", release.HealthExprs)
	if !isRead {
		return err
	}
	knob.Value = "{" + knob.Value + "}"
	list, err := r.view.parse(knob)
	if err != nil {
		r.warn(faultf(BadAttribute, knob, "%s is not a list of expressions, so the startd ignores it", knob.Name).
			withFix("put commas between the expressions"))
		return nil //nolint:nilerr // A startd goes on, so the fault is a warning.
	}
	// The last 1 makes a slot healthy when every check is undefined (ResMgr.cpp).
	checks := append(slices.Collect(list.Args()), classad.Int(1).Expr())
	attrs := []classad.Attr{
		classad.NewAttr("HealthExprs", list),
		classad.NewAttr("HealthFactor", classad.MustParseExpr(fmt.Sprintf("sum(HealthExprs) / %d.0", list.Len()))),
	}
	if own < 0 {
		healthy := classad.Call(classad.NewName("min"), classad.ListOf(checks...))
		attrs = append(attrs, classad.Attr{Name: attrHealthy, Expr: healthy})
	}
	for _, attr := range attrs {
		req.settings = append(req.settings, &setting{Attr: attr, knob: knob})
	}
	req.knob, req.first = knob, []classad.Name{attrHealthy}
	return nil
}

func (r *reader) readClauses(req *requirements, list config.Knob, names *[]classad.Name) error {
	if req.knob.Name == "" {
		req.knob = list
	}
	for _, item := range list.List() {
		name := classad.NewName(item)
		earlier := slices.Concat(req.first, *names, []classad.Name{attrStart, attrWithinLimits})
		if slices.ContainsFunc(earlier, name.Equal) {
			continue
		}
		s, err := r.setting(name, classad.Expr{}, item)
		switch {
		case err != nil:
			return err
		case isBlank(s.knob):
			r.warn(faultf(BadAttribute, list, "%s lists %s, which is not defined, so the startd ignores it",
				list.Name, item).withFix("define it, or take it off the list"))
		default:
			*names, req.settings = append(*names, name), append(req.settings, s)
		}
	}
	return nil
}

// apply rewrites a slot's Requirements, unless they are a constant, as they are
// while it drains or is broken.
func (req *requirements) apply(e *editor) {
	if req.knob.Name == "" {
		return
	}
	for _, s := range req.settings {
		e.apply(s)
	}
	if x, _ := e.slot.Get(attrRequirements); x.Len() == 0 && x.Op() != classad.OpRef {
		return
	}
	last := req.lastOtherwise
	if ads.Literal(e.slot, attrDynamic).IsTrue() {
		last = req.lastIfDynamic
	}
	standard := []classad.Name{classad.NewName("START")}
	if exprs.Has(e.slot, attrWithinLimits) {
		standard = append(standard, attrWithinLimits)
	}
	names := slices.Concat(req.first, standard, last)
	joined := e.view.shared(fmt.Sprint("requirements ", names), func() classad.Expr {
		var clauses []classad.Expr
		for _, name := range names {
			clauses = append(clauses, classad.Ref(name))
		}
		return exprs.Join(classad.OpAnd, clauses)
	})
	e.apply(&setting{Attr: classad.Attr{Name: attrRequirements, Expr: joined}, knob: req.knob})
}

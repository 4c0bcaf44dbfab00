package submission

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/words"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/known"
	"github.com/classads-go/classads/matchmaking/lint/internal/expression"
	"github.com/classads-go/classads/matchmaking/lint/internal/report"
	"github.com/classads-go/classads/matchmaking/submit"
)

var requirements = classad.NewName("Requirements")

// A size is a command whose unit is easily mistaken.
type size struct {
	unit string

	// A number below least was likelier meant in GB, and one above most in bytes.
	least, most float64
}

var sizes = map[string]size{
	"requestmemory":     {"MB", 65, 1 << 25},
	"gpusminimummemory": {"MB", 200, 1 << 25},
	"requestdisk":       {"KB", 1000, 1 << 40},
}

// checkUnits finds request_memory = 8, which asks for 8 MB.
func (s *submission) checkUnits() {
	for _, c := range s.Commands {
		size, isSize := sizes[strings.ToLower(strings.ReplaceAll(strings.TrimPrefix(c.Name, "MY."), "_", ""))]
		amount, err := strconv.ParseFloat(strings.TrimSpace(cmp.Or(c.Value, c.Text)), 64)
		if !isSize || err != nil || amount <= 0 || s.report.HasFindingAt(c.Position) {
			continue
		}
		written := words.Real(amount)
		cause := fmt.Sprintf("%s has no unit, so it asks for %s %s", spelt(c), written, size.unit)
		switch isAttribute := strings.HasPrefix(c.Name, "MY."); {
		case amount < size.least && isAttribute:
			s.report.Add(c.Position, report.MissingUnit, cause, "give the amount in "+size.unit)
		case amount < size.least:
			s.report.Add(c.Position, report.MissingUnit, cause,
				fmt.Sprintf("write the unit that is meant, as in %s = %sGB", c.Name, written))
		case amount > size.most:
			s.report.Add(c.Position, report.MissingUnit, cause, "give the amount in "+size.unit+", and not in bytes")
		}
	}
}

// spelt returns a command's name as most files have it.
func spelt(c submit.Command) string {
	if name, isAttribute := strings.CutPrefix(c.Name, "MY."); isAttribute {
		return "+" + words.Clip(name)
	}
	return words.Clip(c.Name)
}

// checkAttributes checks each command that gives the job an expression, as it is
// written: without what condor_submit and the transforms add to it.
func (s *submission) checkAttributes() {
	atLine := map[classad.Position][]classad.Name{}
	for name := range s.job.All() {
		if at, ok := s.Origins[name.Key()]; ok {
			atLine[at] = append(atLine[at], name)
		}
	}
	// A command that is given again, for later jobs, sets the same attributes.
	ofCommand := map[string][]classad.Name{}
	for _, c := range s.Commands {
		key := strings.ToLower(c.Name)
		if names := atLine[c.Position]; len(names) > 0 {
			ofCommand[key] = names
		}
		if c.Value == "" {
			continue
		}
		for _, name := range ofCommand[key] {
			s.checkName(c, name)
			s.checkValue(c, name)
		}
	}
}

func (s *submission) checkValue(c submit.Command, name classad.Name) {
	x, _ := s.job.Get(name)
	if !x.IsConstant() || strings.HasPrefix(c.Name, "MY.") {
		written, err := classad.Parser{OldSyntax: true}.ParseExpr(c.Value)
		if err != nil || !name.Equal(requirements) && !strings.HasPrefix(c.Name, "MY.") && !isPartOf(written, x) {
			return // condor_submit made the expression from a value of another sort
		}
		x = written
	} else if _, isText := exprs.Text(x); isText && expression.RoleOf(name, known.JobSide) == expression.Data {
		s.checkText(c, x)
		return
	}
	s.check(c.Position, spelt(c), s.subject(name, x))
}

func (s *submission) subject(name classad.Name, x classad.Expr) expression.Subject {
	role := expression.RoleOf(name, known.JobSide)
	return expression.Subject{Name: words.Clip(name.String()), Expr: x, Role: role, Side: known.JobSide, Ad: s.job}
}

func isPartOf(part, whole classad.Expr) bool {
	for x := range exprs.Parts(whole) {
		if x.Equal(part) {
			return true
		}
	}
	return false
}

// checkText finds a command that takes text as it is, and was given quote marks.
func (s *submission) checkText(c submit.Command, x classad.Expr) {
	text, _ := exprs.Text(x)
	if inner, ok := expression.QuotedTwice(c.Name, text); ok && !s.report.HasFindingAt(c.Position) {
		s.report.Add(c.Position, report.QuotedTwice,
			spelt(c)+" takes its value as it is, so the quote marks are part of it",
			fmt.Sprintf("write %s = %s", spelt(c), words.Clip(inner)))
	}
}

// checkName finds a request that was not meant as one. condor_submit takes any name
// that starts with "request" for a resource, which it then demands of the slot.
func (s *submission) checkName(c submit.Command, name classad.Name) {
	if s.report.HasFindingAt(c.Position) {
		return
	}
	if meant := s.pool.MeantSetting(name); meant != "" {
		rule, fix := report.MisspeltAttribute, "write +"+meant
		if resource, isRequest := strings.CutPrefix(meant, "Request"); isRequest {
			rule, fix = report.UnknownCommand, "write request_"+strings.ToLower(resource)
		}
		s.report.Add(c.Position, rule, spelt(c)+" does not set "+meant, fix)
		return
	}
	resource, isRequest := strings.CutPrefix(name.Lower(), "request")
	demands, _ := s.job.Get(requirements)
	if isRequest && strings.HasPrefix(resource, "ed") && exprs.Mentions(demands, resource) &&
		!s.pool.Slots.Has(classad.NewName(resource)) {
		s.report.Add(c.Position, report.NeverTrue,
			fmt.Sprintf("%s is taken for a request, so the job demands a resource named %s of its slot",
				spelt(c), words.Clip(name.String()[len("request"):])),
			`give it a name that does not start with "Request"`)
	}
}

// checkRequests tries the clauses that condor_submit adds for requests on the slots.
func (s *submission) checkRequests() {
	demands, _ := s.job.Get(requirements)
	for _, clause := range exprs.Terms(demands, classad.OpAnd) {
		request := clause.Arg(1)
		at, isWritten := s.Origins[request.Name().Key()]
		if isWritten && exprs.IsReference(request) && strings.HasPrefix(request.Name().Lower(), "request") {
			s.check(at, request.Name().String(), s.subject(requirements, clause))
		}
	}
}

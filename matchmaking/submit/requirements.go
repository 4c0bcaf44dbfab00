package submit

import (
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
)

// requirements returns the job's own Requirements and the clauses that
// condor_submit adds, most of them only where the job has not spoken.
func (s *submitter) requirements(job *classad.Ad) (classad.Expr, error) {
	var clauses []classad.Expr
	if own, ok := job.Lookup("Requirements"); ok {
		clauses = append(clauses, own)
	}
	clauses = append(clauses, s.appendRequirements...)
	refs, err := s.config.Env().References(classad.ListOf(clauses...), job)
	mentions := func(names ...string) bool {
		return slices.ContainsFunc(refs.External, func(ref classad.Name) bool { return slices.Contains(names, ref.Lower()) })
	}

	if !mentions("arch") {
		clauses = append(clauses, classad.Binary(classad.OpEq, scoped("TARGET", "Arch"), classad.String(s.arch).Expr()))
	}
	if !mentions("opsys", "opsysandver", "opsyslongname", "opsysshortname", "opsysname", "opsyslegacy") {
		clauses = append(clauses, classad.Binary(classad.OpEq, scoped("TARGET", "OpSys"), classad.String(s.opSys).Expr()))
	}
	if asksOver(job, "Disk", 0) {
		clauses = append(clauses, enough("Disk"))
	}
	if asksOver(job, "Memory", 1) {
		clauses = append(clauses, enough("Memory"))
	}
	if asksOver(job, "Cpus", 1) && !mentions("cpus") {
		clauses = append(clauses, enough("Cpus"))
	}
	for _, resource := range customResources(job) {
		if asksOver(job, resource, 0) && !mentions(strings.ToLower(resource)) {
			clauses = append(clauses, enoughCustom(job, resource))
		}
	}
	if !mentions("hasfiletransfer", "hasjobtransferplugins") {
		clauses = append(clauses, reachesFiles(mentions("filesystemdomain")))
	}
	return join(classad.OpAnd, clauses), err
}

func join(op classad.Op, operands []classad.Expr) classad.Expr {
	x := operands[0].WithParens(1)
	for _, operand := range operands[1:] {
		x = classad.Binary(op, x, operand.WithParens(1))
	}
	return x
}

func ref(name string) classad.Expr { return classad.Ref(classad.NewName(name)) }

func scoped(scope, name string) classad.Expr {
	return classad.Select(ref(scope), classad.NewName(name))
}

// asksOver reports whether the job requests more than an amount, or may.
func asksOver(job *classad.Ad, resource string, amount float64) bool {
	x, ok := job.Lookup("Request" + resource)
	v, _ := x.Value()
	n, isNumber := v.Number()
	return ok && (!isNumber || n > amount)
}

func enough(resource string) classad.Expr {
	return classad.Binary(classad.OpGe, scoped("TARGET", resource), ref("Request"+resource))
}

// enoughCustom counts only the devices that suit the job, if it is choosy.
func enoughCustom(job *classad.Ad, resource string) classad.Expr {
	if _, choosy := job.Lookup("Require" + resource); !choosy {
		return enough(resource)
	}
	suitable := classad.Call(classad.NewName("countMatches"), scoped("MY", "Require"+resource), scoped("TARGET", "Available"+resource))
	return classad.Binary(classad.OpGe, suitable, ref("Request"+resource))
}

// customResources returns what the job requests beyond the standard three.
func customResources(job *classad.Ad) []string {
	var resources []string
	for name, x := range job.All() {
		resource, isRequest := strings.CutPrefix(name.Lower(), "request")
		v, _ := x.Value()
		if isRequest && v.Kind() != classad.StringKind && !slices.Contains([]string{"", "cpus", "memory", "disk"}, resource) {
			resources = append(resources, name.String()[len("Request"):])
		}
	}
	slices.SortFunc(resources, func(a, b string) int { return strings.Compare(strings.ToLower(a), strings.ToLower(b)) })
	return resources
}

func reachesFiles(checksDomain bool) classad.Expr {
	transfer := scoped("TARGET", "HasFileTransfer")
	if checksDomain {
		return transfer
	}
	shared := classad.Binary(classad.OpEq, scoped("TARGET", "FileSystemDomain"), scoped("MY", "FileSystemDomain"))
	return join(classad.OpOr, []classad.Expr{shared, transfer})
}

package submit

import (
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/spec"
)

// A Job is one submission: a cluster of jobs that are alike.
type Job struct {
	// Count is the number of jobs; 0 means 1.
	Count int
	// Owner is who submits them; empty means "user".
	Owner string
	// Group is their accounting group, if any.
	Group string
	// Attrs are the submitter's own attributes: RequestCpus, RequestMemory and
	// other requests, Requirements, Rank, JobPrio and anything else.
	Attrs *classad.Ad
}

// ParseJob reads a description such as
//
//	cpus=2,memory=4G,count=50,owner=alice,requirements=TARGET.HasScratch,+Project="genome"
//
// The keys are cpus, memory, disk, gpus, count, owner, group, limits, priority,
// requirements, rank and require_gpus. Any other key with a number requests a
// custom resource. Sizes without a unit are in MiB for memory and KiB for disk,
// and a request may be an expression.
func ParseJob(text string) (Job, error) {
	var j Job
	if err := spec.Parse(text, j.set); err != nil {
		return Job{}, err
	}
	return j, nil
}

const keys = "cpus, memory, disk, gpus, count, owner, group, limits, priority, requirements, rank, require_gpus"

func (j *Job) set(f spec.Field) (err error) {
	// A submit file's spelling is accepted too.
	if rest, ok := strings.CutPrefix(f.Lower(), "request_"); ok {
		f.Key = f.Key[len(f.Key)-len(rest):]
	}
	switch f.Lower() {
	case "count":
		j.Count, err = f.Int(1, MaxJobs)
	case "owner":
		j.Owner = f.Text()
	case "group":
		j.Group = f.Text()
	default:
		name, x, err := attribute(f)
		if _, repeated := j.Attrs.Lookup(name); repeated {
			return errors.New(name + " is given twice")
		}
		j.Attrs = j.Attrs.With(classad.Attr{Name: classad.NewName(name), Expr: x})
		return err
	}
	return err
}

// attribute returns the attribute of the job's ad that a field sets.
func attribute(f spec.Field) (name string, x classad.Expr, err error) {
	switch key := f.Lower(); key {
	case "cpus", "gpus":
		x, err = request(f, 0)
		return map[string]string{"cpus": "RequestCpus", "gpus": "RequestGPUs"}[key], x, err
	case "memory":
		x, err = request(f, spec.MiB)
		return "RequestMemory", x, err
	case "disk":
		x, err = request(f, spec.KiB)
		return "RequestDisk", x, err
	case "requirements", "rank", "require_gpus":
		x, err = f.Expr()
		return map[string]string{"requirements": "Requirements", "rank": "Rank", "require_gpus": "RequireGPUs"}[key], x, err
	case "priority":
		n, err := f.Int(math.MinInt32, math.MaxInt32)
		return "JobPrio", classad.Int(int64(n)).Expr(), err
	case "limits":
		limits := strings.Fields(strings.ReplaceAll(strings.ToLower(f.Text()), ",", " "))
		slices.Sort(limits)
		return "ConcurrencyLimits", classad.String(strings.Join(limits, ",")).Expr(), nil
	}
	if strings.HasPrefix(f.Key, "+") {
		attr, err := f.Attr(len("+"))
		return attr.Name.String(), attr.Expr, err
	}
	amount, err := f.Resource(keys)
	return "Request" + f.Key, spec.Number(amount).Expr(), err
}

// request reads an amount, which may have a unit if unit is not 0, or else an
// expression that works one out.
func request(f spec.Field, unit spec.Unit) (classad.Expr, error) {
	amount, err := f.Amount()
	if unit != 0 {
		var size int64
		size, err = f.Size(unit)
		amount = float64(size)
	}
	if err == nil {
		return spec.Number(amount).Expr(), nil
	}
	// A lone word, string or negative number is a slip, not a formula.
	if x, exprErr := f.Expr(); exprErr == nil && x.Len() > 0 && x.Op() != classad.OpNeg && x.Op() != classad.OpList {
		return x, nil
	}
	return classad.Expr{}, err
}

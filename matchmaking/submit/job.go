package submit

import (
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/macro"
	"github.com/classads-go/classads/matchmaking/internal/spec"
)

// A Job is one submission. With neither File nor DryRun it is a cluster of jobs
// that are alike, as from a submit file that has only the Commands.
type Job struct {
	// Owner is who submits, as "alice" or "alice@example.org"; empty means "user".
	Owner string

	// File is the submit file, if there is one.
	File *File
	// DryRun holds ads from condor_submit -dry-run: see [IsDryRun]. If there are
	// any, the fields below are not used.
	DryRun []*classad.Ad

	// Count is the number of jobs, unless File has a queue statement; 0 means 1.
	Count int
	// Group is their accounting group, if any.
	Group string
	// Commands are those of a submit file, by name. File's own come after them.
	Commands map[string]string
	// Attrs are set as +Name is in a submit file: RequestCpus, RequestMemory, JobPrio
	// or anything else. Requirements and Rank stand for the commands of those names.
	Attrs *classad.Ad

	resources []string // the custom ones that ParseJob took a bare key for
}

// ParseJob reads a description such as
//
//	cpus=2,memory=4G,count=50,owner=alice,requirements=TARGET.HasScratch,+Project="genome"
//
// The keys are cpus, memory, disk, gpus, count, owner, group, limits, priority,
// requirements, rank and require_gpus, and the other commands of a submit file.
// For a simulation, runtime=90m sets SimulatedRuntime, rate=10/h sets
// SimulatedArrivalRate and after=2h sets SimulatedDelay.
//
// Any other key with a number requests a custom resource. Sizes without a unit are
// in MiB for memory and KiB for disk, and a request may be an expression.
func ParseJob(text string) (Job, error) {
	var j Job
	if err := spec.Parse(text, j.set); err != nil {
		return Job{}, err
	}
	return j, nil
}

// shortKeys are the keys that set an attribute, and are no submit commands or are
// read otherwise.
var shortKeys = []string{
	"cpus", "memory", "disk", "gpus", "limits", "priority", "requirements", "rank", "require_gpus", "runtime", "rate",
	"after",
}

func (j *Job) set(f spec.Field) (err error) {
	// A submit file's spelling is accepted too.
	rest, isRequest := strings.CutPrefix(f.Lower(), "request_")
	f.Key = f.Key[len(f.Key)-len(rest):]
	isShort := slices.Contains(shortKeys, f.Lower())
	switch key := f.Lower(); {
	case key == "count":
		j.Count, err = f.Int(1, MaxJobs)
	case key == "owner":
		j.Owner = f.Text()
	case key == "group":
		j.Group = f.Text()
	case !isShort && !isRequest && isCommand(macro.Key(key)):
		if j.Commands == nil {
			j.Commands = make(map[string]string)
		}
		j.Commands[key] = f.Text()
	default:
		if !isShort && !isRequest && !strings.HasPrefix(key, "+") {
			j.resources = append(j.resources, f.Key)
		}
		name, x, err := attributeOf(f, isRequest)
		if _, repeated := j.Attrs.Lookup(name); repeated {
			return errors.New(name + " is given twice")
		}
		j.Attrs = j.Attrs.With(classad.Attr{Name: classad.NewName(name), Expr: x})
		return err
	}
	return err
}

// attributeOf returns the attribute of the job's ad that a field sets.
func attributeOf(f spec.Field, isRequest bool) (name string, x classad.Expr, err error) {
	key := f.Lower()
	if isRequest && (key == "runtime" || key == "rate" || key == "after") {
		key = "" // As in request_rate, it is a custom resource.
	}
	switch key {
	case "cpus":
		x, err = request(f, 0)
		return "RequestCpus", x, err
	case "gpus":
		x, err = request(f, 0)
		return "RequestGPUs", x, err
	case "memory":
		x, err = request(f, spec.MiB)
		return "RequestMemory", x, err
	case "disk":
		x, err = request(f, spec.KiB)
		return "RequestDisk", x, err
	case "requirements", "rank", "require_gpus":
		names := map[string]string{"requirements": "Requirements", "rank": "Rank", "require_gpus": "RequireGPUs"}
		x, err = f.Expr()
		return names[key], x, err
	case "runtime":
		x, err = runtimeOf(f)
		return "SimulatedRuntime", x, err
	case "after":
		x, err = delayOf(f)
		return "SimulatedDelay", x, err
	case "rate":
		x, err = rateOf(f)
		return "SimulatedArrivalRate", x, err
	case "priority":
		n, err := f.Int(math.MinInt32, math.MaxInt32)
		return "JobPrio", classad.Int(int64(n)).Expr(), err
	case "limits":
		return "ConcurrencyLimits", classad.String(strings.Join(limitList(f.Text()), ",")).Expr(), nil
	}
	if strings.HasPrefix(f.Key, "+") {
		attr, err := f.Attr(len("+"))
		return attr.Name.String(), attr.Expr, err
	}
	amount, err := f.Resource(strings.Join(shortKeys, ", ") + ", count, owner, group, a submit command")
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

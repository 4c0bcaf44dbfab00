package submit

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/macro"
)

// The units in which ads give disk and memory.
const kib, mib = 1 << 10, 1 << 20

// A size is an amount in the unit of its attribute.
type size struct {
	amount  int64
	hasUnit bool // whether one was written
}

// parseSize reads a size such as 2048 or 1.5GB, and rounds it up to whole units.
// Like parse_int64_bytes in metric_units.cpp, it reads three decimals at most.
func parseSize(text string, unit float64) (size, bool) {
	text = macro.Trim(text)
	suffix := strings.TrimLeft(text, "+-0123456789.")
	number := text[:len(text)-len(suffix)]
	if dot := strings.IndexByte(number, '.'); dot >= 0 && strings.Trim(number[dot+1:], "0123456789") == "" {
		number = number[:min(len(number), dot+len(".000"))]
	}
	amount, err := strconv.ParseFloat(number, 64)
	scale := unit
	if letters := macro.Key(macro.Trim(suffix)); letters != "" {
		power := slices.Index([]string{"K", "M", "G", "T"}, strings.TrimSuffix(letters, "B"))
		if power < 0 {
			return size{}, false
		}
		scale = math.Pow(1024, float64(power+1))
	}
	const largest = 1 << 62
	if err != nil || math.Abs(amount*scale) > largest {
		return size{}, false
	}
	return size{amount: int64(amount*scale+unit-1) / int64(unit), hasUnit: suffix != ""}, true
}

// size is parseSize, under SUBMIT_REQUEST_MISSING_UNITS.
func (b *builder) size(v value, unit float64) (int64, bool) {
	s, ok := parseSize(v.text, unit)
	if rule := b.site.knob("SUBMIT_REQUEST_MISSING_UNITS"); ok && !s.hasUnit && rule.given() {
		cause := fmt.Sprintf("%s has no unit, which %s (%v) asks for", v.text, rule.name, rule.position)
		const fix = "add KB, MB, GB or TB"
		if !rule.is("error") {
			b.warn(v, v.name+": "+cause, fix)
			return s.amount, true
		}
		// condor_submit holds the site's own default to the rule too.
		if v.isKnob {
			v = value{}
			cause = "the default request " + cause
		}
		b.refuse(v, cause, fix)
	}
	return s.amount, ok
}

// request returns the command for a standard resource or, for a job that has no
// such request yet, the site's default. Either may be "undefined", for none.
func (b *builder) request(command, attr string) value {
	v := b.command(command, attr)
	if !v.given() && !b.has(attr) && b.universe.gridType != "batch" {
		v = b.site.knob("JOB_DEFAULT_" + attr)
	}
	if v.is("undefined") {
		return value{}
	}
	return v
}

func (b *builder) setCpus() { b.setExpr("RequestCpus", b.request("request_cpus", "RequestCpus")) }

// A sizeRequest is the request for memory or for disk.
type sizeRequest struct {
	command, attr string
	unit          float64
	holdSubCode   int // of a job that uses too much
}

var (
	memoryRequest = sizeRequest{"request_memory", "RequestMemory", mib, 102}
	diskRequest   = sizeRequest{"request_disk", "RequestDisk", kib, 104}
)

func (r sizeRequest) apply(b *builder) {
	v := b.request(r.command, r.attr)
	first, later := v, v
	first.text, later.text, _ = strings.Cut(v.text, ",")
	amount, isSize := b.size(first, r.unit)
	if !isSize {
		b.setExpr(r.attr, v)
		return
	}
	b.setInt(r.attr, amount)
	r.setRetry(b, later)
}

// isCustomRequest reports whether a command asks for a custom resource.
func isCustomRequest(name string) bool {
	resource, ok := strings.CutPrefix(macro.Key(name), "REQUEST_")
	notCustom := []string{"CPUS", "MEMORY", "DISK", "GPUS", "CPU", "GPU", "GPU_MEMORY", "GPUS_MEMORY"}
	return ok && isResourceName(resource) && !slices.Contains(notCustom, resource)
}

func isResourceName(name string) bool {
	return len(name) >= 2 && name[0] != '_' && macro.IsAttrName("Request"+name)
}

// gpuBounds are the commands that bound a property of a job's GPUs.
var gpuBounds = [...]struct{ command, attr, property, comparison string }{
	{"gpus_minimum_capability", "GPUsMinCapability", "Capability", ">="},
	{"gpus_maximum_capability", "GPUsMaxCapability", "Capability", "<="},
	{"gpus_minimum_memory", "GPUsMinMemory", "GlobalMemoryMb", ">="},
	{"gpus_minimum_runtime", "GPUsMinRuntime", "MaxSupportedVersion", ">="},
}

func (b *builder) setGPUs() {
	b.setExpr("RequestGPUs", b.request("request_gpus", "RequestGPUs"))
	_, given := b.job.Attrs.Lookup("RequestGPUs")
	requested := given || b.has("RequestGPUs")
	constrain := func(attr string, v value) {
		switch {
		case !v.given():
		case !requested:
			b.warn(v, v.name+" is ignored, as the job requests no GPUs", "add request_gpus = 1")
		default:
			b.set(attr, b.gpuBound(attr, v))
		}
	}
	constrain("RequireGPUs", b.command("require_gpus", "RequireGPUs"))
	for _, bound := range gpuBounds {
		constrain(bound.attr, b.command(bound.command, bound.attr))
	}
}

var dottedVersion = regexp.MustCompile(`^(\d{1,9})(?:\.(\d{1,9}))?$`)

// cudaVersion returns a version such as 12.1 as one number, in which the minor
// part has the given weight. A large number is such a one already.
func cudaVersion(text string, minorWeight int64) (int64, bool) {
	parts := dottedVersion.FindStringSubmatch(text)
	if parts == nil {
		return 0, false
	}
	major, _ := strconv.ParseInt(parts[1], 10, 64)
	minor, _ := strconv.ParseInt(parts[2], 10, 64)
	if parts[2] == "" && major >= 1000 {
		return major, true
	}
	return major*1000 + minor%100*minorWeight, true
}

func (b *builder) gpuBound(attr string, v value) classad.Expr {
	var n int64
	var ok bool
	switch attr {
	case "GPUsMinMemory":
		n, ok = b.size(v, mib)
	case "GPUsMinRuntime":
		n, ok = cudaVersion(v.text, 10)
	}
	if ok {
		return classad.Int(n).Expr()
	}
	return b.expr(v)
}

// setRequireGPUs adds to RequireGPUs the bounds on properties that it does not
// speak of itself.
func (b *builder) setRequireGPUs() {
	if !b.has("RequestGPUs") {
		return
	}
	var clauses []classad.Expr
	own, hasOwn := b.get("RequireGPUs")
	if hasOwn {
		clauses = append(clauses, own)
	}
	mentioned := b.mentionedIn(own)
	for _, bound := range gpuBounds {
		if b.has(bound.attr) && !mentioned.any(bound.property) {
			clauses = append(clauses, b.formula(bound.property+" "+bound.comparison+" "+bound.attr))
		}
	}
	if len(clauses) > 0 {
		b.set("RequireGPUs", exprs.Join(classad.OpAnd, clauses))
	}
}

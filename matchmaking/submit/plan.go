package submit

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/macro"
)

// plan returns the steps that make a job, in the order of make_job_ad in
// submit_utils.cpp. A later step can overwrite what an earlier one set.
func (b *builder) plan() []func(*builder) {
	steps := []func(*builder){
		(*builder).setBasics, (*builder).setUniverse, (*builder).setDirectory, (*builder).setExecutable,
		(*builder).setArguments, (*builder).setEnvironment, (*builder).setHosts, (*builder).setStatus,
		stream{"input", "stdin", "In"}.apply, stream{"output", "stdout", "Out"}.apply,
		stream{"error", "stderr", "Err"}.apply,
		(*builder).setNotification, (*builder).setRank, (*builder).setRetries, (*builder).setEvictionChecks,
		(*builder).setCpus, (*builder).setGPUs, diskRequest.apply, memoryRequest.apply,
	}
	names := b.definedNames()
	for _, name := range names {
		if isCustomRequest(name) {
			steps = append(steps, plainCommand{name, "Request" + name[len("request_"):], kindExpr}.apply)
		}
	}
	steps = append(steps, (*builder).setLimits, (*builder).setAccounting)
	var plain []int
	for _, name := range names {
		plain = append(plain, commands().plainByKey[b.spelling(name).key]...)
	}
	slices.Sort(plain)
	for _, i := range slices.Compact(plain) {
		steps = append(steps, commands().plain[i].apply)
	}
	for _, c := range b.site.extended {
		steps = append(steps, c.apply)
	}
	steps = append(steps, (*builder).setDeferral, (*builder).setImageSize, (*builder).setTransferMode,
		(*builder).setTransfer, (*builder).setDefaults, (*builder).setForcedBySite)
	for _, name := range names {
		if strings.HasPrefix(b.spelling(name).key, "MY.") {
			steps = append(steps, func(b *builder) { b.setOwnAttribute(name) })
		}
	}
	return append(steps, (*builder).setGiven, (*builder).setIdentity, (*builder).setProcID,
		(*builder).setRequireGPUs, (*builder).setRequirements)
}

// definedNames returns the names that the file and the queue statement define.
func (b *builder) definedNames() []string {
	var names []string
	for key, e := range b.reader.All() {
		if b.variables[key] == nil {
			names = append(names, e.Name)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(b.variables)) {
		names = append(names, b.variables[key].Name)
	}
	b.fail(b.spend(planCost * int64(max(len(names)-2*usualNames, 0))))
	return names
}

// counters are what every new job has at zero.
var counters = classad.MustParse(`[
	NumJobStarts = 0; NumJobCompletions = 0; NumRestarts = 0; NumSystemHolds = 0; NumCkpts = 0; TotalSuspensions = 0;
	CurrentHosts = 0; CommittedTime = 0; CommittedSlotTime = 0; CumulativeSlotTime = 0; LastSuspensionTime = 0;
	CumulativeSuspensionTime = 0; CommittedSuspensionTime = 0; RemoteWallClockTime = 0.0; RemoteUserCpu = 0.0;
	RemoteSysCpu = 0.0; CumulativeRemoteUserCpu = 0.0; CumulativeRemoteSysCpu = 0.0; ExitStatus = 0;
	ExitBySignal = false
]`)

// setBasics sets what a submission starts from.
func (b *builder) setBasics() {
	if b.clusterAd != nil {
		return
	}
	b.setString("MyType", "Job")
	b.setString("TargetType", "Machine")
	b.setIdentity()
	b.setProcID()
	b.setInt("QDate", b.Now.Unix())
	for name, x := range counters.All() {
		b.set(name.String(), x)
	}
	for _, name := range b.site.list(submitAttrsKnobs...) {
		v := b.site.knob(name)
		x, err := b.exprs.Parse(v.text)
		switch {
		case !v.given() || !macro.IsAttrName(name):
		case err != nil:
			b.warn(v, name+" is in SUBMIT_ATTRS but is not an expression, so no job gets it",
				"if it is text, put it in double quotes")
		default:
			b.set(name, x)
		}
	}
}

var submitAttrsKnobs = []string{"SUBMIT_ATTRS", "SUBMIT_EXPRS", "SYSTEM_SUBMIT_ATTRS"}

// setForcedBySite sets the SUBMIT_ATTRS that are listed as +Name, which overrule
// the file's commands.
func (b *builder) setForcedBySite() {
	for _, listed := range b.site.list(submitAttrsKnobs...) {
		name := strings.TrimPrefix(listed, "+")
		if strings.HasPrefix(macro.Key(listed), "MY.") {
			name = listed[len("MY."):]
		}
		if name != listed {
			b.setExpr(name, b.site.knob(name))
		}
	}
}

// setOwnAttribute follows a command like MY.Name, which is also written +Name.
func (b *builder) setOwnAttribute(command string) {
	v, name := b.command(command), command[len("MY."):]
	switch {
	case !macro.IsAttrName(name):
		b.refuse(v, macro.Quote(name)+" is not an attribute's name", "use only letters, digits and _")
	case v.given():
		b.setExpr(name, v)
	default:
		b.set(name, classad.Expr{})
	}
}

// setGiven sets [Job.Attrs], but for the two that stand for commands.
func (b *builder) setGiven() {
	for name, x := range b.job.Attrs.All() {
		if name.Lower() != "requirements" && name.Lower() != "rank" {
			b.set(name.String(), x)
		}
	}
}

// setIdentity sets what the schedd decides, whatever the file says.
func (b *builder) setIdentity() {
	if _, numbered := b.job.Attrs.Get(attrClusterID); !numbered {
		b.setInt("ClusterId", b.cluster.value)
	}
	for _, attr := range b.owner.attrs() {
		b.set(attr.Name.String(), attr.Expr)
	}
}

func (b *builder) setProcID() { b.setInt("ProcId", b.proc.value) }

func (b *builder) setDefaults() {
	b.setDefault("MinHosts", classad.Int(1))
	b.setDefault("MaxHosts", classad.Int(1))
	b.setDefault("JobPrio", classad.Int(0))
	b.setDefault("LeaveJobInQueue", classad.Bool(false))
	if b.has("SuccessCheckpointExitCode") {
		b.setBool("WantFTOnCheckpoint", true)
	}
	if b.universe.mayTransfer() && !b.has("JobLeaseDuration") {
		b.setExpr("JobLeaseDuration", b.site.knob("JOB_DEFAULT_LEASE_DURATION"))
	}
	const shortestLease = 20
	if lease, _ := b.literal("JobLeaseDuration").Int(); 0 < lease && lease < shortestLease {
		b.setInt("JobLeaseDuration", shortestLease)
	}
	if b.boolean(b.site.knob("SUBMIT_INSERT_DEFAULT_POLICY_EXPRS")) {
		for name := range strings.FieldsSeq("PeriodicHold PeriodicRelease PeriodicRemove PeriodicVacate OnExitHold") {
			b.setDefault(name, classad.Bool(false))
		}
		b.setDefault("OnExitRemove", classad.Bool(true))
	}
}

var (
	binaryUnit    = regexp.MustCompile(`(?i)^[\d.]+\s*[kmgt]ib?$`)
	unitInFormula = regexp.MustCompile(`(?i)\b\d+\s*[kmgt]b?\b`)
	plainWords    = regexp.MustCompile(`^[A-Za-z/][\w./:@ -]*$`)
)

// expressionFix guesses what would make a text an expression.
func expressionFix(text string) string {
	switch {
	case strings.Contains(text, " #"):
		return "a comment needs a line of its own"
	case binaryUnit.MatchString(text):
		return "write the unit as KB, MB, GB or TB, which are powers of 1024"
	case unitInFormula.MatchString(text):
		return "a unit can follow only a lone number, and only in a request for memory or disk"
	case plainWords.MatchString(text):
		return "if it is text, put it in double quotes"
	}
	return ""
}

package submit

import (
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/macro"
)

// mentions are the attributes that an expression names, in either ad.
type mentions []classad.Name

func (m mentions) any(names ...string) bool {
	for _, mentioned := range m {
		if slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, mentioned.Lower()) }) {
			return true
		}
	}
	return false
}

// mentionedIn does not look into the job's own attributes, and so takes even
// MY.Arch for the slot's, as SetRequirements in submit_utils.cpp does.
func (b *builder) mentionedIn(x classad.Expr) mentions {
	refs, err := b.site.env.References(x, nil)
	b.fail(err)
	return refs.External
}

// clauses are the parts of a job's Requirements, while they are gathered.
type clauses struct {
	list []classad.Expr

	own       []classad.Expr // the first few, which the file and the site wrote
	mentioned mentions       // by those
}

// setRequirements joins the job's own Requirements and the clauses that
// condor_submit adds, most of them only where the job has not spoken.
func (b *builder) setRequirements() {
	written := b.command("requirements")
	if b.command("MY.Requirements").given() {
		if written.given() {
			b.warn(written, "requirements is ignored, as +Requirements replaces it and every automatic clause",
				"remove one of them")
		}
		return
	}
	own := append(b.ownExpr("Requirements", written), b.siteExpr("APPEND_REQ_VANILLA", "APPEND_REQUIREMENTS")...)
	c := &b.clauses
	if !slices.EqualFunc(own, c.own, classad.Expr.Identical) {
		c.own, c.mentioned = own, b.mentionedIn(classad.ListOf(own...))
	}
	if c.mentioned.any("Requirements") {
		b.refuse(written, "it refers to itself", "to add to an earlier line, write $(requirements)")
	}
	c.list = append(c.list[:0], own...)
	if b.universe.number != gridUniverse ||
		b.universe.gridType == "condor" && b.boolean(b.site.knob("SUBMIT_GENERATE_CONDOR_C_REQUIREMENTS")) {
		b.requirePlatform()
		b.requireResources()
		b.requireTransfer()
		b.requireFeatures()
	}
	// Most jobs of a statement have the clauses of the one before, and share its tree.
	if len(c.list) == 0 || !slices.EqualFunc(c.list, b.lastClauses, classad.Expr.Identical) {
		b.lastClauses, b.lastJoined = slices.Clone(c.list), joinClauses(c.list, len(own))
	}
	b.set("Requirements", b.lastJoined)
}

// joinClauses puts the first few clauses in parentheses. The others have theirs.
func joinClauses(list []classad.Expr, own int) classad.Expr {
	if len(list) == 0 {
		return classad.Bool(true).Expr()
	}
	list = slices.Clone(list)
	for i := range own {
		list[i] = parenthesised(list[i])
	}
	return exprs.Join(classad.OpAnd, list)
}

// require adds a clause, unless the job's own mention one of the attributes.
func (b *builder) require(clause string, unless ...string) {
	if !b.clauses.mentioned.any(unless...) {
		b.clauses.list = append(b.clauses.list, b.formula(clause))
	}
}

// requireHost asks for a slot that is like the submitting host in one attribute.
func (b *builder) requireHost(attr string, unless ...string) {
	if !b.clauses.mentioned.any(unless...) {
		b.clauses.list = append(b.clauses.list, b.site.hostClauses[attr])
	}
}

func (b *builder) requirePlatform() {
	if b.universe.number == javaUniverse {
		b.require("TARGET.HasJava")
		return
	}
	b.requireHost("Arch", "Arch")
	switch {
	case b.universe.docker:
		b.require("TARGET.HasDocker")
		if !slices.Contains([]string{"", "host", "none", "nat"}, b.text("DockerNetworkType")) {
			b.require("StringListMember(MY.DockerNetworkType, TARGET.DockerNetworks)")
		}
	case b.universe.container && b.has("DockerImage"):
		b.require("TARGET.HasContainer")
		b.require("TARGET.HasDockerURL")
	case b.universe.container:
		b.require("TARGET.HasContainer")
		b.require("TARGET." + kindOfImage(b.text("ContainerImage")).needed)
	default:
		b.requireHost("OpSys", "OpSys", "OpSysAndVer", "OpSysLongName", "OpSysShortName", "OpSysName", "OpSysLegacy")
	}
}

// asksOver reports whether the job requests more than an amount, or may.
func (b *builder) asksOver(attr string, amount float64) bool {
	n, isNumber := b.literal(attr).Number()
	return b.has(attr) && (!isNumber || n > amount)
}

func (b *builder) requireResources() {
	switch {
	case !b.has("RequestDisk"):
		b.require("(TARGET.Disk >= DiskUsage)", "Disk")
	case b.asksOver("RequestDisk", 0) || b.clauses.mentioned.any("Disk"):
		b.require("(TARGET.Disk >= RequestDisk)")
	}
	if b.asksOver("RequestMemory", 1) {
		b.require("(TARGET.Memory >= RequestMemory)")
	}
	if b.asksOver("RequestCpus", 1) && b.universe.number != gridUniverse {
		b.require("(TARGET.Cpus >= RequestCpus)", "Cpus")
	}
	slices.SortFunc(b.requests, func(x, y *attribute) int { return strings.Compare(x.name.Lower(), y.name.Lower()) })
	for _, request := range b.requests {
		resource := request.name.String()[len("Request"):]
		switch request.name.Lower() {
		case "requestcpus", "requestmemory", "requestdisk":
		case "requestgpus":
			b.requireCustom(request, resource)
		default:
			if isResourceName(resource) && b.boolean(b.site.knob("SUBMIT_GENERATE_CUSTOM_RESOURCE_REQUIREMENTS")) {
				b.requireCustom(request, resource)
			}
		}
	}
}

// requireCustom adds a clause for any attribute whose name starts with Request,
// even one like RequestedWalltime that means no resource (submit_utils.cpp).
func (b *builder) requireCustom(request *attribute, resource string) {
	x, ok := b.read(request)
	if !ok {
		return
	}
	v, isLiteral := x.Value()
	if !isLiteral {
		b.running.always = true // The evaluation may read any attribute.
		v, _ = b.site.env.Eval(x, b.ad(), nil)
	}
	amount, _ := v.Number()
	pattern, _ := v.Text()
	isAmount := v.Kind() == classad.UndefinedKind || v.Kind() != classad.BoolKind && amount > 0
	switch {
	case pattern != "":
		b.require("regexp(Request"+resource+", TARGET."+resource+")", resource)
	case isAmount && b.has("Require"+resource):
		suitable := "countMatches(MY.Require" + resource + ", TARGET.Available" + resource + ")"
		b.require("("+suitable+" >= Request"+resource+")", resource)
	case isAmount:
		b.require("(TARGET."+resource+" >= Request"+resource+")", resource)
	}
}

// requireTransfer asks for a slot that shares the job's files, or can fetch them.
func (b *builder) requireTransfer() {
	const sameDomain = "(TARGET.FileSystemDomain == MY.FileSystemDomain)"
	should, mentioned := macro.Key(b.text("ShouldTransferFiles")), b.clauses.mentioned
	switch {
	case !b.universe.mayTransfer():
	case should == transferNo:
		b.require(sameDomain, "FileSystemDomain")
	case mentioned.any("HasFileTransfer", "HasJobTransferPlugins"):
	case should == transferYes || mentioned.any("FileSystemDomain"):
		b.require("(" + b.canTransfer() + ")")
	default:
		b.require("(" + sameDomain + " || (" + b.canTransfer() + "))")
	}
}

// canTransfer returns the test of a slot that can move this job's files.
func (b *builder) canTransfer() string {
	test := "TARGET.HasFileTransfer"
	if b.text("TransferPlugins") != "" {
		test = "TARGET.HasJobTransferPlugins"
	}
	encryption := []string{"EncryptInputFiles", "EncryptOutputFiles", "DontEncryptInputFiles", "DontEncryptOutputFiles"}
	if slices.ContainsFunc(encryption, b.has) && !b.clauses.mentioned.any("HasPerFileEncryption") {
		test += " && TARGET.HasPerFileEncryption"
	}
	if b.has("TransferCheckpoint") || b.literal("PreserveRelativePaths").IsTrue() ||
		b.text("WhenToTransferOutput") == "ON_SUCCESS" {
		test += ` && versioncmp(split(TARGET.CondorVersion)[1], "8.9.7") >= 0`
	}
	if b.literal("RequireCommonFilesTransfer").IsTrue() {
		test += " && TARGET.HasCommonFilesTransfer >= 2"
	}
	methods := b.transferMethods()
	if len(methods) == 0 {
		return test
	}
	b.setString("WantTransferPluginMethods", strings.Join(methods, ","))
	if b.clauses.mentioned.any("HasFileTransferPluginMethods") {
		return test
	}
	for _, method := range methods {
		test += ` && stringListIMember("` + method + `", TARGET.HasFileTransferPluginMethods)`
		isSigned := (strings.EqualFold(method, "s3") || strings.EqualFold(method, "gs")) &&
			b.boolean(b.site.knob("SIGN_S3_URLS"))
		if isSigned && (!b.has("EC2AccessKeyId") || !b.has("EC2SecretAccessKey")) {
			b.refuse(value{}, "a URL of "+method+" needs keys",
				"set aws_access_key_id_file and aws_secret_access_key_file")
		}
	}
	return test
}

func (b *builder) requireFeatures() {
	if b.has("ToolDaemonCmd") {
		b.require("TARGET.HasTDP", "HasTDP")
	}
	if b.literal("EncryptExecuteDirectory").IsTrue() {
		b.require("TARGET.HasEncryptExecuteDirectory", "EncryptExecuteDirectory")
	}
	if b.isDeferred() {
		b.requireDeferral()
	}
	if b.literal("WantFTOnCheckpoint").IsTrue() {
		b.require("TARGET.HasSelfCheckpointTransfers", "HasSelfCheckpointTransfers")
	}
	if text := b.text("CUDAVersion"); text != "" {
		version, ok := cudaVersion(text, 1)
		if !ok {
			b.refuse(b.command("cuda_version"), macro.Quote(text)+" is not a version, such as 12 or 12.1", "")
		}
		b.setInt("CUDAVersion", version)
		b.require("CUDAVersion <= TARGET.CUDAMaxSupportedVersion")
	}
	if b.literal("OCUWanted").IsTrue() {
		b.require("TARGET.OCU =?= true")
	}
}

func (b *builder) requireDeferral() {
	if b.universe.number != localUniverse {
		b.require("TARGET.HasJobDeferral")
	}
	if !b.has("ScheddInterval") {
		b.setExpr("ScheddInterval", b.site.knob("SCHEDD_INTERVAL").or(value{text: "300"}))
	}
	b.require("(((time() + ScheddInterval) >= (DeferralTime - DeferralPrepTime)) && " +
		"(time() < (DeferralTime + DeferralWindow)))")
}

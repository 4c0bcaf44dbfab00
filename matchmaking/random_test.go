package matchmaking_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	mm "github.com/classads-go/classads/matchmaking"
)

var (
	firstSeed = flag.Int("first-seed", 0, "the seed of the first random pool")
	moreSeeds = flag.Int("more-seeds", 1, "try this many times as many random pools")
)

// eachSeed runs a subtest for each of n random pools.
func eachSeed(t *testing.T, n int, test func(*testing.T, *dice)) {
	t.Helper()
	for i := range n * *moreSeeds {
		seed := *firstSeed + i
		t.Run(fmt.Sprint(seed), func(t *testing.T) { test(t, newDice(seed)) })
	}
}

// A dice makes random pools whose policies read everything that matchmaking changes.
type dice struct {
	*rand.Rand
	// The slots and jobs of one pool draw on a few expressions of each sort. A pool that
	// uses few has much to remember, and so much to get wrong.
	starts, slotRanks, consumption, slotTraits []string
	demands, jobRanks, jobTraits               []string
	weight                                     string
	statesTotalSlots                           bool
	gpuOdds, staticOdds, longestCluster        int
}

func newDice(seed int) *dice {
	d := &dice{Rand: rand.New(rand.NewPCG(uint64(seed), 1))}
	d.starts, d.slotRanks, d.consumption = d.some(randomStarts), d.some(randomSlotRanks), d.some(randomConsumption)
	d.demands, d.jobRanks = d.some(randomDemands), d.some(randomJobRanks)
	d.slotTraits, d.jobTraits = d.some(randomSlotTraits), d.some(randomJobTraits)
	d.weight = pick(d, "Cpus", "Cpus", "Cpus + floor(Memory / 4096)", "1")
	d.statesTotalSlots = !d.oneIn(4)
	d.gpuOdds, d.staticOdds, d.longestCluster = pick(d, 1, 4, 4), pick(d, 1, 3, 3, 100), pick(d, 2, 4, 8)
	return d
}

func pick[T any](d *dice, choices ...T) T { return choices[d.IntN(len(choices))] }

func (d *dice) oneIn(n int) bool { return d.IntN(n) == 0 }

func (d *dice) some(choices []string) []string {
	few := make([]string, 1+d.IntN(4))
	for i := range few {
		few[i] = pick(d, choices...)
	}
	return few
}

// spell picks an expression, and puts a random digit for each # in it.
func (d *dice) spell(choices []string) string {
	return strings.Map(func(c rune) rune {
		if c == '#' {
			return '0' + rune(d.IntN(8))
		}
		return c
	}, pick(d, choices...))
}

// clauses joins some expressions with &&, or now and then with ||.
func (d *dice) clauses(choices []string) string {
	return "(" + d.spell(choices) + pick(d, ") && (", ") && (", ") || (") + d.spell(choices) + ")"
}

const testNow = 1_800_000_000

func testEnv() eval.Env { return eval.Env{Now: func() time.Time { return time.Unix(testNow, 0) }} }

var owners = []string{"ann", "bob", "sci.astro.cy", "sci.geo.di", "eng.ed"}

func (d *dice) policy() mm.Policy {
	expr := func(choices ...string) classad.Expr {
		if text := pick(d, choices...); text != "" {
			return classad.MustParseExpr(text)
		}
		return classad.Expr{}
	}
	p := mm.Policy{
		Env: testEnv(),
		PreJobRank: expr("", "", "0", "0", "0", "Cpus", "-TotalSlots", "Site == TARGET.Home",
			"Memory - TARGET.RequestMemory", "(Retire - time()) % 3", "(Speed + TARGET.ClusterId) % 3"),
		PostJobRank: expr("", "Speed", "0", "0", "NumDynamicSlots ?: 0", "Speed * size(TARGET) % 5",
			"(Speed + TARGET.SubmitterUserResourcesInUse) > 5", `State == "Claimed"`, "Speed * TARGET.Runtime % 7"),
		Limits:     map[string]float64{"solver": 5, "db.*": 2.5, "site_a": 4},
		CountSlots: d.oneIn(8),
		JobAttrs:   []string{"Project"},
		Rounding: mm.Rounding{
			Memory:   expr("", "quantize(RequestMemory, 1500)", "quantize(RequestMemory, TARGET.Chunk)"),
			Required: d.oneIn(4),
		},
		Preemption: mm.Preemption{
			Off: d.oneIn(6), Partitionable: d.oneIn(2), Early: d.oneIn(5),
			Requirements: expr("false", "true", "RemoteUserPrio > SubmitterUserPrio",
				"RemoteUserResourcesInUse > SubmitterUserResourcesInUse + 2",
				"RemoteGroupResourcesInUse > RemoteGroupQuota", "TotalJobRunTime > 3 || TARGET.Urgency > 2",
				"time() - JobStart >= TARGET.Urgency", "MY.Project != TARGET.Project && TotalSlots > 2",
				"TARGET.Runtime <= 10 * Speed && (RemoteUserPrio >= SubmitterUserPrio || TARGET.Urgency < 2)"),
			Rank: expr("", "RemoteUserResourcesInUse", "-Speed", "TotalJobRunTime", "0"),
		},
	}
	if strings.Contains(strings.Join(d.starts, ""), "_State") {
		p.SlotAttrs = []string{"State"}
	}
	if d.oneIn(2) {
		p.Shares.Groups = []mm.Group{
			{Name: "sci", Quota: 0.5, Dynamic: true, AcceptSurplus: d.oneIn(2)},
			{Name: "sci.astro", Quota: 0.6, Dynamic: true, AcceptSurplus: d.oneIn(2)},
			{Name: "sci.geo", Quota: 7, Autoregroup: d.oneIn(4)},
			{Name: "eng", Quota: float64(d.IntN(20)), AcceptSurplus: d.oneIn(3)},
		}
	}
	return p
}

func (d *dice) prediction() *mm.Prediction {
	return &mm.Prediction{NoLeftovers: d.oneIn(2), NoCache: d.oneIn(3), DepthFirst: d.oneIn(5)}
}

var randomStarts = []string{
	"true", "true", "true", "Cpus > 0", "TotalSlots <= 4", "TotalSlots % 3 != 0", "time() < Retire",
	"ifThenElse(TARGET.Short, Retire - time() > #, Retire - (CurrentTime + TARGET.Runtime) >= # || Speed > 3)",
	"TARGET.Urgency > 1 ? Retire - time() >= TARGET.Runtime : time() < Retire",
	"time() + TARGET.Runtime < Retire", "Retire - # <= time() || TARGET.Urgency >= Speed", "TARGET.Runtime <= #",
	"Urgency + Runtime > #", "TARGET.Home =?= Site || TARGET.Short", "(TARGET.SubmitterUserResourcesInUse ?: 0) < 9",
	"Cpus - TARGET.RequestCpus >= GPUs", "TARGET.RequestMemory < 1000 * #", "TARGET.RequestCpus >= 2 || Speed > 3",
	"TARGET.RequestCpus <= Cpus && TARGET.RequestMemory <= Memory && (TARGET.RequestGPUs ?: 0) <= GPUs",
	"TARGET[Asks] =!= 2", `eval("TARGET.RequestCpus") <= Speed`, "size(TARGET) % 2 == 0 || Speed > 3",
	"{MY}[0].TotalSlots < 5", "size(ChildCpus ?: {}) < 3", "sum(ChildCpus ?: {}) != 2", "NumDynamicSlots =!= 2",
	"Cpus == TARGET.RequestCpus || TARGET.Short", "DynamicSlot =?= true || Cpus != 3",
	`SlotType == "Partitionable" || TotalSlotMemory > 1000`, `!regexp("_[23]@", Name) || TARGET.Short`,
	`State != "Claimed" || TARGET.Urgency > 1`, `RemoteUser =!= "ann"`, `AssignedGPUs =!= "x" || TARGET.Short`,
	`slot2_State =!= "Claimed" || TARGET.Short`, `TARGET.Spelt =!= "Foo"`, "Local", "MY.Local",
	"TARGET.Wants", "TARGET.Urgency / (Speed - 3) > 0 || TARGET.Short", "Vague > TARGET.Vague",
	"(TARGET._cp_orig_RequestMemory ?: 0) < 4000",
	"(TARGET.RequestGPUs ?: 0) == 0 || countMatches(TARGET.RequireGPUs, AvailableGPUs) >= TARGET.RequestGPUs",
}

var randomSlotRanks = []string{
	"0", "0", "TARGET.Home =?= Site", "TARGET.Urgency", "TARGET.Urgency", `TARGET.Owner == "bob"`, "TARGET.Vague",
	"TARGET.Urgency * (Speed - 3)", "TARGET.Runtime - Cpus", "TARGET.ClusterId", "time() % 3 + TARGET.Short",
}

var randomConsumption = []string{
	"", "", "", "",
	`ConsumptionCpus = quantize(RequestCpus, {1}); ConsumptionMemory = quantize(RequestMemory, 1000);
		ConsumptionDisk = 10; ConsumptionGPUs = TARGET.RequestGPUs; ConsumptionTokens = TARGET.RequestTokens`,
	"ConsumptionCpus = RequestMemory / 4000.0", "ConsumptionMemory = quantize(TARGET.RequestMemory, Chunk)",
	"ConsumptionMemory = TARGET.RequestMemory + #", "ConsumptionCpus = TARGET.Short ? 1 : Cpus",
	"ConsumptionCpus = TARGET.Short ? 0 : 2", "ConsumptionCpus = TARGET.Vague", "ConsumptionCpus = 1 + time() % 3",
	"ConsumptionCpus = TARGET.Short ? 1 : Speed", "ConsumptionCpus = 1 + TotalSlots % 2",
}

var randomSlotTraits = []string{
	"", "", "", "Vague = #", `Vague = "#"`, "Vague = TARGET.Urgency", "Urgency = #", "MinCapability = #",
	"MY = [Local = TARGET.Short]", `Machine = strcat("m", #)`, "MaxJobRetirementTime = #",
	"MaxJobRetirementTime = # * 200",
}

// slots returns at least n slots, on machines of one to three.
func (d *dice) slots(n int) []*classad.Ad {
	var ads []*classad.Ad
	for machine := 0; len(ads) < n; machine++ {
		count := pick(d, 1, 1, 1, 2, 3)
		for id := 1; id <= count; id++ {
			identity := fmt.Sprintf(`Name = "slot%d@m%d"; SlotID = %[1]d; Machine = "m%[2]d"`, id, machine)
			if d.statesTotalSlots {
				identity += fmt.Sprint("; TotalSlots = ", count)
			}
			ads = append(ads, d.slot(identity, !d.oneIn(d.staticOdds)))
		}
	}
	return ads
}

func (d *dice) slot(identity string, partitionable bool) *classad.Ad {
	attrs := []string{
		identity, `State = "Unclaimed"; Activity = "Idle"; CurrentRank = 0.0; RetirementTimeRemaining = 0`,
		`MachineResources = "Cpus Memory Disk GPUs Tokens"; Disk = 100000; Tokens = 3; GPUs = 0`,
		"SlotWeight = " + d.weight, "Rank = " + d.spell(d.slotRanks),
		"Requirements = Start; Start = " + d.clauses(d.starts), "Local = Speed > 1 && TARGET.Runtime < Speed",
		fmt.Sprintf("Site = %q; Speed = %d; Retire = %d", pick(d, "a", "b", "B"), d.IntN(8), testNow+d.IntN(20)-3),
		fmt.Sprintf("Asks = %q; Chunk = %d", pick(d, "Urgency", "ProcId"), pick(d, 512, 512, 700)),
		fmt.Sprint("Memory = ", pick(d, 4096, 9000, 16384)), d.spell(d.slotTraits),
	}
	if d.oneIn(d.gpuOdds) {
		attrs = append(attrs, `GPUs = 2; AssignedGPUs = "x,y"; AvailableGPUs = {GPUs_x, GPUs_y}`,
			d.spell([]string{`GPUs_x = [Id = "x"; Capability = #; Ram = #]; GPUs_y = [Id = "y"; Capability = #]`}))
	}
	if partitionable {
		attrs = append(attrs, fmt.Sprint("Cpus = ", pick(d, 2, 4, 8)), d.spell(d.consumption),
			`SlotType = "Partitionable"; PartitionableSlot = true; NumDynamicSlots = 0; ChildName = {}; ChildCpus = {}`)
	} else {
		attrs = append(attrs, fmt.Sprint(`SlotType = "Static"; Cpus = `, pick(d, 1, 2, 4)))
	}
	return adOf(attrs)
}

// adOf joins attributes. Of two with one name, the later stands.
func adOf(attrs []string) *classad.Ad {
	var text strings.Builder
	for _, a := range attrs {
		if a != "" {
			text.WriteString(a + ";")
		}
	}
	return classad.MustParse("[" + text.String() + "]")
}

var randomDemands = []string{
	"true", "true", "TARGET.Memory >= RequestMemory", `Site == "a" && TARGET.Cpus >= RequestCpus`, `Site =?= "b"`,
	"Speed > Urgency", "TARGET.Speed >= #", "# > TARGET.Speed", "Speed >= # && Speed >= #", "Speed < 2 || Speed > #",
	"TARGET.Memory > # * 1500", "TARGET.Cpus - RequestCpus >= 1", "time() + Runtime < TARGET.Retire", "Urgency < #",
	"time() % 4 != 0", "(SubmitterUserResourcesInUse ?: 0) < 7", "Wants && TARGET.Disk >= RequestDisk", "MY.Wants",
	`TARGET.Name != "slot1@m#"`, "TotalSlots != 2", "TARGET.Vague >= Vague", `unparse(Spelling) =?= "Foo" || Speed > 4`,
	`regexp("^m0*(#|#)$", TARGET.Machine)`, `regexp("M#|m#.", Machine, "i")`, `regexp(Pin, TARGET.Name)`,
	`Machine == "M#"`, `TARGET.Machine == Pin`, `"m#" =?= TARGET.Machine || TARGET.Machine == "m#"`,
	`TARGET.Name == "slot1_1@m#" || TARGET.Name == "slot1@m#"`, `Machine == Pin || Site == Home`,
	`TARGET.State == "Unclaimed"`, `TARGET.State == "Claimed"`, "{TARGET}[0].Cpus > 1", "size(MY) % 2 == 0 || Short",
	"countMatches(MY.RequireGPUs, TARGET.AvailableGPUs) >= (RequestGPUs ?: 1)",
	"countMatches(RequireGPUs, AvailableGPUs) > Urgency - 2",
}

var randomJobRanks = []string{
	"0", "0", "Speed", "-TARGET.Memory", "Site == Home", "Speed * ProcId % 3", "TARGET.Vague", "TotalSlots",
	"(Speed * # + #) % 5", "(Speed + ClusterId) % 4", "(TARGET.Cpus * ClusterId + time()) % 5",
	"(size(MY) + Speed) % 3", "{TARGET}[0].Speed * ClusterId % 7", "((TotalJobRunTime ?: Speed) + ClusterId) % 4",
}

var randomJobTraits = []string{
	"", "", "", "RequestTokens = 2", "RequestTokens = # / 2.0", "RequestGPUs = 1", "RequestGPUs = 0.5", "Vague = #",
	"Vague = TARGET.Speed", `Vague = "#"`, "Speed = #", `Machine = "m#"`, "MY = [Wants = Short]",
	`TARGET = [Speed = #; Machine = "m1"; Memory = 9000; Cpus = 2; Disk = 5000]`,
	"RequestMemory = MemoryUsage ?: 2000", "RequestMemory = TARGET.Memory / 2", "RequestMemory = Chunk * (1 + #)",
	"RequestCpus = TARGET.Cpus", "RequestCpus = TARGET.Cpus + RequestMemory / 1500 - 1",

	"RequestMemory = 500 + ClusterId % 9 * 900", "RequestCpus = 0", "RequestCpus = 1 + time() % 2",
	`ConcurrencyLimits = "solver"`, `ConcurrencyLimits = "db.x:0.3, Solver:0.5"`,
	`ConcurrencyLimits = strcat("site_", TARGET.Site)`,
}

var randomGPUDemands = []string{
	"RequireGPUs = Capability > #", "RequireGPUs = Capability >= MinCapability; MinCapability = #",
	"RequireGPUs = MinCapability <= Capability && Ram < MaxRam; MinCapability = # - 2; MaxRam = #",
	"RequireGPUs = Capability >= Runtime && Short", "RequireGPUs = Capability < Runtime",
}

// jobs returns at least n jobs, in clusters from the given one on.
func (d *dice) jobs(firstCluster, n int) []*classad.Ad {
	var ads []*classad.Ad
	for cluster := firstCluster; len(ads) < n; cluster++ {
		submitter := pick(d, owners...)
		owner := submitter[strings.LastIndexByte(submitter, '.')+1:]
		attrs := []string{
			fmt.Sprintf("ClusterId = %d; Owner = %q; AccountingGroup = %q", cluster, owner, submitter),
			fmt.Sprint("JobStatus = 1; NumJobStarts = 0; JobPrio = ", pick(d, 0, 0, 5)),
			"Requirements = " + d.clauses(d.demands), "Rank = " + d.spell(d.jobRanks),
			fmt.Sprintf("Home = %q; Short = %v; Urgency = %d", pick(d, "a", "b"), d.oneIn(2), d.IntN(4)),
			d.spell([]string{`Runtime = #; Pin = "m#"; Project = #`}),
			"Spelt = unparse(Spelling); Spelling = " + pick(d, "foo", "Foo"),
			"Wants = " + pick(d, "Speed > 1", "Speed < 6 && Short"),
			fmt.Sprintf("RequestCpus = %d; RequestMemory = %d", pick(d, 1, 1, 2, 3), pick(d, 500, 1000, 3000, 5000)),
			"RequestDisk = 1000", d.spell(d.jobTraits), d.spell(d.jobTraits),
		}
		if d.oneIn(d.gpuOdds + 1) {
			attrs = append(attrs, d.spell(randomGPUDemands), pick(d, "RequestGPUs = 1", "RequestGPUs = 2", ""))
		}
		ad := adOf(attrs)
		for proc := range 1 + d.IntN(d.longestCluster) {
			ads = append(ads, ad.With(classad.NewAttr("ProcId", proc)))
			if d.oneIn(2) {
				ad = d.vary(ad, pick(d, ads...))
			}
		}
	}
	return ads
}

// vary gives a job one attribute of another's. Jobs that differ in just one are the likeliest
// to be taken for each other.
func (d *dice) vary(job, other *classad.Ad) *classad.Ad {
	var differences []classad.Attr
	for name, x := range other.All() {
		own, _ := job.Get(name)
		isIdentity := slices.Contains([]string{"clusterid", "procid", "owner", "accountinggroup"}, name.Lower())
		if !own.Identical(x) && !isIdentity {
			differences = append(differences, classad.Attr{Name: name, Expr: x})
		}
	}
	if len(differences) == 0 {
		return job
	}
	return job.With(pick(d, differences...))
}

func (d *dice) submitters() []*classad.Ad {
	var ads []*classad.Ad
	for _, owner := range owners {
		ads = append(ads, classad.NewAd(
			classad.NewAttr("Name", owner),
			classad.NewAttr("Priority", pick(d, 500, 1000, 4000)),
			classad.NewAttr("Ceiling", pick(d, -1, -1, -1, 5, 11)),
			classad.NewAttr("Floor", pick(d, 0, 0, 0, 4)),
		))
	}
	return ads
}

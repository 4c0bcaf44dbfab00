package matchmaking_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	. "github.com/classads-go/classads/matchmaking"
)

// A dice makes random pools whose policies read everything that matchmaking changes.
type dice struct{ *rand.Rand }

func newDice(seed int) dice { return dice{rand.New(rand.NewPCG(uint64(seed), 1))} }

func pick[T any](d dice, choices ...T) T { return choices[d.IntN(len(choices))] }

func (d dice) oneIn(n int) bool { return d.IntN(n) == 0 }

// some returns a few of the choices. A pool that uses few has much to remember,
// and so much to get wrong.
func (d dice) some(choices ...string) []string {
	d.Shuffle(len(choices), func(i, j int) { choices[i], choices[j] = choices[j], choices[i] })
	return choices[:1+d.IntN(min(len(choices), 4))]
}

const testNow = 1_800_000_000

func testEnv() eval.Env { return eval.Env{Now: func() time.Time { return time.Unix(testNow, 0) }} }

var owners = []string{"ann", "bob", "sci.astro.cy", "sci.geo.di", "eng.ed"}

func (d dice) policy() Policy {
	expr := func(choices ...string) classad.Expr {
		x, _ := classad.ParseExpr(pick(d, choices...)) // "" leaves the default
		return x
	}
	p := Policy{
		Env:         testEnv(),
		PreJobRank:  expr("", "", "0", "Cpus", "-TotalSlots", "Site == TARGET.Home", "Memory - TARGET.RequestMemory"),
		PostJobRank: expr("", "Speed", "0", "NumDynamicSlots ?: 0", "(Speed + TARGET.SubmitterUserResourcesInUse) > 5"),
		Limits:      map[string]float64{"solver": 5, "db.*": 2.5, "site_a": 4},
		Rounding:    Rounding{Memory: expr("", "quantize(RequestMemory, 1500)", "quantize(RequestMemory, TARGET.Chunk)"), Required: d.oneIn(4)},
		Preemption: Preemption{
			Off: d.oneIn(4), Partitionable: d.oneIn(3), Early: d.oneIn(6),
			Requirements: expr("false", "RemoteUserPrio > SubmitterUserPrio", "RemoteUserResourcesInUse > SubmitterUserResourcesInUse + 2",
				"RemoteGroupResourcesInUse > RemoteGroupQuota"),
			Rank: expr("", "RemoteUserResourcesInUse", "-Speed"),
		},
	}
	if d.oneIn(2) {
		p.Shares.Groups = []Group{
			{Name: "sci", Quota: 0.5, Dynamic: true, AcceptSurplus: d.oneIn(2)},
			{Name: "sci.astro", Quota: 0.6, Dynamic: true, AcceptSurplus: d.oneIn(2)},
			{Name: "sci.geo", Quota: 7, Autoregroup: d.oneIn(4)},
			{Name: "eng", Quota: float64(d.IntN(20)), AcceptSurplus: d.oneIn(3)},
		}
	}
	return p
}

func (d dice) slots(n int) []*classad.Ad {
	starts := d.some(
		"true", "TotalSlots <= 4", "time() < Retire", "TARGET.Home =?= Site || TARGET.Short",
		"(TARGET.SubmitterUserResourcesInUse ?: 0) < 9", "Cpus - TARGET.RequestCpus >= GPUs", "DynamicSlot =?= true || Cpus != 3",
		`TARGET[Asks] =!= 2`, `eval("TARGET.RequestCpus") <= Speed`, "size(ChildCpus ?: {}) < 3", "size(TARGET) % 2 == 0 || Speed > 3",
		"Cpus == TARGET.RequestCpus || TARGET.Short", `SlotType == "Partitionable" || TotalSlotMemory > 1000`,
	)
	policies := d.some(
		"", "", "ConsumptionCpus = quantize(RequestCpus, {1}); ConsumptionMemory = quantize(RequestMemory, 1000); ConsumptionDisk = 10;"+
			"ConsumptionGPUs = TARGET.RequestGPUs; ConsumptionTokens = TARGET.RequestTokens;",
		"ConsumptionCpus = RequestMemory / 4000.0;", "ConsumptionMemory = quantize(TARGET.RequestMemory, Chunk);",
		"ConsumptionCpus = TARGET.Short ? 1 : Cpus;", "ConsumptionCpus = TARGET.Short ? 0 : 2;",
	)
	ranks := d.some("0", "0", "TARGET.Home =?= Site", "TARGET.Urgency ?: 0", `TARGET.Owner == "bob"`)
	weight := pick(d, "Cpus", "Cpus", "Cpus + floor(Memory / 4096)", "1")

	var ads []*classad.Ad
	for machine := 0; len(ads) < n; machine++ {
		count := pick(d, 1, 1, 1, 2, 3)
		for id := 1; id <= count; id++ {
			ad := fmt.Sprintf(`Name = "slot%d@m%d"; SlotID = %[1]d; TotalSlots = %[3]d; State = "Unclaimed"; Disk = 100000; Tokens = 3;`,
				id, machine, count)
			ad += fmt.Sprintf(`MachineResources = "Cpus Memory Disk GPUs Tokens"; SlotWeight = %s; Rank = %s; Start = %s && %s;`,
				weight, pick(d, ranks...), "("+pick(d, starts...)+")", "("+pick(d, starts...)+")")
			ad += fmt.Sprintf(`Site = %q; Speed = %d; Retire = %d; Asks = %q; Chunk = %d; MaxJobRetirementTime = %d; Memory = %d;`,
				pick(d, "a", "b"), d.IntN(8), testNow+pick(d, -5, 5, 5), pick(d, "Urgency", "ProcId"), pick(d, 512, 512, 700),
				pick(d, 0, 0, 0, 3600), pick(d, 4096, 9000, 16384))
			ad += `Requirements = Start && TARGET.RequestCpus <= Cpus && TARGET.RequestMemory <= Memory && (TARGET.RequestGPUs ?: 0) <= GPUs;`
			if d.oneIn(4) {
				ad += `GPUs = 2; AssignedGPUs = "x,y"; AvailableGPUs = {GPUs_x, GPUs_y}; GPUs_x = [Id = "x"; Capability = 7]; GPUs_y = [Id = "y"; Capability = 9];`
			} else {
				ad += "GPUs = 0;"
			}
			if d.oneIn(4) {
				ad += fmt.Sprintf(`SlotType = "Static"; Cpus = %d`, pick(d, 1, 2))
			} else {
				ad += fmt.Sprintf(`SlotType = "Partitionable"; PartitionableSlot = true; NumDynamicSlots = 0; ChildName = {}; ChildCpus = {}; %s Cpus = %d`,
					pick(d, policies...), pick(d, 2, 4, 8))
			}
			ads = append(ads, classad.MustParse("["+ad+"]"))
		}
	}
	return ads
}

func (d dice) jobs(firstCluster, n int) []*classad.Ad {
	requirements := d.some(
		"true", "TARGET.Memory >= RequestMemory", `Site == "a" && TARGET.Cpus >= RequestCpus`, "Speed > Urgency",
		"(SubmitterUserResourcesInUse ?: 0) < 7", "Wants && TARGET.Disk >= RequestDisk", `TARGET.Name != "slot1@m0"`, "TotalSlots != 2",
	)
	ranks := d.some("0", "0", "Speed", "-TARGET.Memory", "Site == Home", "Speed * ProcId % 3")
	var ads []*classad.Ad
	for cluster := firstCluster; len(ads) < n; cluster++ {
		owner := pick(d, owners...)
		ad := fmt.Sprintf(`ClusterId = %d; Owner = %q; JobStatus = 1; JobPrio = %d; Requirements = %s; Rank = %s; RequestDisk = 1000;`,
			cluster, owner[strings.LastIndexByte(owner, '.')+1:], pick(d, 0, 0, 5), pick(d, requirements...), pick(d, ranks...))
		ad += fmt.Sprintf(`AccountingGroup = %q; Home = %q; Short = %v; Urgency = %d; Wants = %s; RequestCpus = %d; RequestMemory = %s;`,
			owner, pick(d, "a", "b"), d.oneIn(2), d.IntN(4), pick(d, "Speed > 1", "Speed < 6 && Short"), pick(d, 1, 1, 2, 3),
			pick(d, "500", "1000", "3000", "5000", "MemoryUsage ?: 2000", "TARGET.Memory / 2"))
		ad += pick(d, "", "", "", "", "RequestTokens = 2;", "RequestGPUs = 1;", "RequestGPUs = 1; RequireGPUs = Capability > 8;",
			`ConcurrencyLimits = "solver";`, `ConcurrencyLimits = "db.x:0.3, solver:0.5";`, `ConcurrencyLimits = strcat("site_", TARGET.Site);`)
		for proc := range 1 + d.IntN(8) {
			ads = append(ads, classad.MustParse(fmt.Sprintf("[%s ProcId = %d]", ad, proc)))
		}
	}
	return ads
}

func (d dice) submitters() []*classad.Ad {
	var ads []*classad.Ad
	for _, owner := range owners {
		ads = append(ads, classad.MustParse(fmt.Sprintf(`[Name = %q; Priority = %d; Ceiling = %d; Floor = %d]`,
			owner, pick(d, 500, 900, 4000), pick(d, -1, -1, -1, 11), pick(d, 0, 0, 0, 4))))
	}
	return ads
}

package explain

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/internal/slotname"
)

// A survey puts one job to every slot, and keeps all of each slot's reasons.
type survey struct {
	env       eval.Env
	evaluator *eval.Evaluator
	result    *matchmaking.Result

	verdicts []verdict
	chains   map[chainKey][]*chain
	tallies  []*tally // in the order in which they were met
	byHash   map[chainKey][]*tally
	byExpr   map[chainKey]*tally // whatever attribute it is in
	pool     census

	blamed *tally // the clause that a finding names

	steps   int
	skipped int // slots whose clauses were not counted, for want of steps
}

// The clauses of all slots together may take baseSteps, and stepsPerSlot more
// for each slot. Real policies take a few hundred a slot.
const (
	baseSteps    = 10_000_000
	stepsPerSlot = 2_000
)

// A verdict is one slot's answer.
type verdict struct {
	matchmaking.Pair
	refusal *matchmaking.Refusal // nil if the slot takes the job

	failed []*tally // clauses that fail for some other reason than a shortage
	weight int      // of those: see tally.weight
	short  []lack

	// isPart marks a dynamic slot whose parent was asked too, and says more.
	isPart bool

	// failedLate is set if the clause fails only on the ads in the refusal.
	failedLate bool
}

// A lack is a resource of which one slot has too little.
type lack struct {
	resource  string
	need, has matchmaking.Amount
}

// part is how much of the need is met, from 0 to 1.
func (l lack) part() float64 { return l.has.Float64() / max(l.need.Float64(), 1e-9) }

// batchSize is how many slots are asked and examined together: few enough that
// their ads stay in the processor's cache from the one to the other.
const batchSize = 64

// takeSurvey asks the named slots, or all of them.
func (w *world) takeSurvey(ctx context.Context, result *matchmaking.Result, job *classad.Ad, slots ...string) (*survey, error) {
	env := w.policy.Env
	s := &survey{
		env: env, evaluator: env.NewEvaluator(), result: result,
		verdicts: make([]verdict, 0, cmp.Or(len(slots), len(w.state.Slots))),
		chains:   map[chainKey][]*chain{}, byHash: map[chainKey][]*tally{}, byExpr: map[chainKey]*tally{},
		pool: census{known: map[classad.NameKey]bool{}, slots: w.state.Slots},
	}
	err := result.Pairs(ctx, job, func(p matchmaking.Pair) { s.verdicts = append(s.verdicts, verdict{Pair: p}) }, slots...)
	if err != nil {
		return nil, err
	}
	s.markParts()
	for batch := range slices.Chunk(s.verdicts, batchSize) {
		if err := s.ask(ctx, job, batch); err != nil {
			return nil, err
		}
	}
	return s, nil
}

func (s *survey) ask(ctx context.Context, job *classad.Ad, batch []verdict) error {
	names := make([]string, len(batch))
	for i := range batch {
		names[i] = batch[i].Slot
	}
	candidates, err := s.result.Candidates(ctx, job, names...)
	if err != nil {
		return err
	}
	for _, c := range candidates {
		batch[slices.Index(names, c.Slot)].refusal = c.Refusal
	}
	for i := range batch {
		s.examine(&batch[i])
	}
	return ctx.Err()
}

// markParts finds the dynamic slots whose parents are in the survey.
func (s *survey) markParts() {
	var names map[string]bool
	for i := range s.verdicts {
		v := &s.verdicts[i]
		if v.Holder == "" || !isDynamic(v.SlotAd) {
			continue
		}
		if names == nil {
			names = make(map[string]bool, len(s.verdicts))
			for j := range s.verdicts {
				names[s.verdicts[j].Slot] = true
			}
		}
		parents, _ := slotname.Parents(v.Slot)
		v.isPart = slices.ContainsFunc(parents, func(parent string) bool { return names[parent] })
	}
}

// examine finds every reason that a slot has to refuse.
func (s *survey) examine(v *verdict) {
	if v.refusal != nil {
		v.findShortages()
	}
	if s.steps -= stepsPerSlot; s.steps < baseSteps {
		s.visit(v, JobSide, nameRequirements, 0)
		s.visit(v, SlotSide, nameRequirements, 0)
	} else {
		s.skipped++
	}
	// The startd can refuse what the negotiator's ads allow.
	if r := v.refusal; r != nil && len(v.failed)+len(v.short) == 0 && v.obstacle() == 0 {
		side := SlotSide
		if r.Cause == matchmaking.JobRequirements {
			side = JobSide
		}
		v.failedLate = true
		s.tallyOfRefusal(side, r.Clause).refuse(v)
	}
}

func (v *verdict) findShortages() {
	if r := v.refusal; r.Cause == matchmaking.ShortOfResource {
		v.short = append(v.short, lack{r.Name, r.Need, r.Have})
	}
	for name, need := range v.Need.All() {
		if has := v.Size.Get(name); need.Cmp(has) > 0 && (len(v.short) == 0 || v.short[0].resource != name) {
			v.short = append(v.short, lack{name, need, has})
		}
	}
}

// ads returns MY and TARGET for a clause on the given side.
func (v *verdict) ads(side Side) (my, target *classad.Ad) {
	if side == JobSide {
		return v.JobAd, v.SlotAd
	}
	return v.SlotAd, v.JobAd
}

// obstacle returns the slot's reason to refuse that is neither a clause nor a
// shortage, or 0.
func (v *verdict) obstacle() matchmaking.Cause {
	if v.refusal == nil {
		return 0
	}
	switch cause := v.refusal.Cause; cause {
	case matchmaking.JobRequirements, matchmaking.SlotRequirements, matchmaking.NewSlotRequirements, matchmaking.ShortOfResource:
		return 0
	default:
		return cause
	}
}

func (v *verdict) reasons() int {
	if v.obstacle() != 0 {
		return len(v.failed) + len(v.short) + 1
	}
	return len(v.failed) + len(v.short)
}

// compare puts first the slot that comes nearer to taking the job. A clause lasts,
// whereas a claim or a shortage passes.
func (v *verdict) compare(w *verdict) int {
	return cmp.Or(
		cmp.Compare(v.weight, w.weight),
		cmp.Compare(v.distance(), w.distance()),
	)
}

// distance is 0 for a slot with room for the job, and grows with what is missing.
func (v *verdict) distance() float64 {
	distance := 0.0
	if v.Holder != "" {
		distance = 0.9 // large enough but claimed is nearer than idle and used up
	}
	for _, l := range v.short {
		distance += 1 - l.part()
	}
	if v.Holder != "" && len(v.short) > 0 {
		distance += 10 // it will never do
	}
	return distance
}

// nearest returns the refusing slot that comes nearest to taking the job, or nil.
func (s *survey) nearest() *verdict {
	var best *verdict
	for i := range s.verdicts {
		if v := &s.verdicts[i]; v.refusal != nil && !v.isPart && (best == nil || v.compare(best) < 0) {
			best = v
		}
	}
	return best
}

// count returns how many slots satisfy is.
func (s *survey) count(is func(*verdict) bool) int {
	n := 0
	for i := range s.verdicts {
		if is(&s.verdicts[i]) {
			n++
		}
	}
	return n
}

func (s *survey) takers() int { return s.count(func(v *verdict) bool { return v.refusal == nil }) }

// shortages sums up the lacks, commonest first.
func (s *survey) shortages(job *classad.Ad) []Shortage {
	var all []Shortage
	for i := range s.verdicts {
		v := &s.verdicts[i]
		for _, l := range v.short {
			at := slices.IndexFunc(all, func(s Shortage) bool { return strings.EqualFold(s.Resource, l.resource) })
			if at < 0 {
				at, all = len(all), append(all, Shortage{Resource: l.resource})
			}
			sum := &all[at]
			if sum.Slots == 0 || l.part() > (lack{need: sum.Need, has: sum.Has}).part() {
				sum.Slot, sum.Need, sum.Has, sum.Request = v.Slot, l.need, l.has, s.request(job, l.resource, v)
			}
			if sum.Slots++; v.reasons() == 1 {
				sum.Only++
				sum.strand(v)
			}
		}
	}
	slices.SortStableFunc(all, func(a, b Shortage) int { return b.Slots - a.Slots })
	return all
}

// request returns how much of a resource the job asks for on a slot.
func (s *survey) request(job *classad.Ad, resource string, v *verdict) float64 {
	if s.steps >= baseSteps {
		return 0
	}
	asked, _ := s.evaluator.Attr(classad.NewName("Request"+resource), job, v.SlotAd)
	s.steps += s.evaluator.Steps()
	if f := number(asked); 0 <= f && f <= matchmaking.MaxAmount {
		return f
	}
	return 0
}

func (s *Shortage) strand(v *verdict) {
	if !isPartitionable(v.SlotAd) {
		return
	}
	if s.Stranded == nil {
		s.Stranded = map[string]matchmaking.Amount{}
	}
	for name, free := range v.Size.All() {
		if free.Float64() > 0 && !strings.EqualFold(name, s.Resource) {
			s.Stranded[name] = s.Stranded[name].Add(free)
		}
	}
}

// obstacles sums up the other reasons, commonest first.
func (s *survey) obstacles() []Obstacle {
	var all []Obstacle
	for i := range s.verdicts {
		v := &s.verdicts[i]
		cause := v.obstacle()
		if cause == 0 {
			continue
		}
		at := slices.IndexFunc(all, func(o Obstacle) bool { return o.Cause == cause })
		if at < 0 {
			at, all = len(all), append(all, Obstacle{Cause: cause, Reason: reasonOfMany(v.refusal)})
		}
		if all[at].Slots++; v.reasons() == 1 {
			all[at].Only++
		}
	}
	slices.SortStableFunc(all, func(a, b Obstacle) int { return b.Slots - a.Slots })
	return all
}

// reasonOfMany words a refusal so that it holds for all slots with that cause.
func reasonOfMany(r *matchmaking.Refusal) string {
	switch r.Cause {
	case matchmaking.SlotClaimed:
		return "claimed by another job"
	case matchmaking.Retiring:
		return "claimed by a job that has retirement time left"
	}
	return r.Error()
}

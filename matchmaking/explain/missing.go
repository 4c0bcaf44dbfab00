package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/suggest"
	"github.com/classads-go/classads/internal/words"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/internal/census"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/known"
)

// A pool is what a diagnosis knows beyond its two ads.
type pool struct {
	slots  []*classad.Ad
	config *config.Config // or nil
}

func (p *pool) anySlotHas(name classad.Name) bool {
	return p != nil && slices.ContainsFunc(p.slots, func(slot *classad.Ad) bool { return exprs.Has(slot, name) })
}

// sample returns slots that between them have nearly every name: some spread
// over the pool, and one with each number of attributes.
func (p *pool) sample() []*classad.Ad {
	const spread = 100
	var sample []*classad.Ad
	sizes := map[int]bool{}
	for i, ad := range p.slots {
		if !sizes[ad.Len()] || i%(len(p.slots)/spread+1) == 0 {
			sizes[ad.Len()] = true
			sample = append(sample, ad)
		}
	}
	return sample
}

// explainMissing gives a hint for each attribute that a fault did not find, unless
// a trap there has one.
func (d *diagnoser) explainMissing(f Fault) {
	for _, seen := range f.Seen {
		ref := seen.part.Expr
		if !seen.Missing || slices.ContainsFunc(d.Hints, func(h Hint) bool { return h.part.Equal(ref) }) {
			continue
		}
		if h, ok := d.hintForMissing(f, seen); ok {
			h.part = ref
			d.hint(h)
		}
	}
}

// hintForMissing reports false if the expression allows for the attribute to be missing.
func (d *diagnoser) hintForMissing(f Fault, seen Seen) (Hint, bool) {
	ref := seen.part.Expr
	scope := exprs.ScopeOf(ref)
	if seen.Side == d.sides[1] && d.ads[1] == nil {
		return Hint{Kind: NoTarget, Text: exprs.Show(ref) + " refers to TARGET, and there is none here"}, true
	}
	h := Hint{Kind: MissingAttribute, Text: d.whoLacks(seen) + " " + words.Clip(seen.Name)}
	if advice := d.fromConfiguration(seen); advice != "" {
		h.Kind, h.Advice = NotAdvertised, advice
		return h, true
	}
	switch nearest, isMisspelt := d.nearest(seen); {
	case d.isInOtherAd(f, seen):
		h.Kind, h.mends, h.meant = WrongAd, true, exprs.My.Ref(ref.Name())
		if scope == exprs.My {
			h.meant = exprs.Target.Ref(ref.Name())
		}
		h.Advice = "the other ad has one: write " + exprs.Show(h.meant)
	case isMisspelt:
		h.Kind, h.mends, h.meant = Misspelt, true, scope.Ref(classad.NewName(nearest))
		h.Nearest, h.Advice = nearest, "the nearest name is "+nearest
	case standsForText(f, seen):
		h.Kind, h.mends, h.meant = Unquoted, true, classad.String(seen.Name).Expr()
		h.Advice = "single quotes, or none, name an attribute: for text use double quotes, " + exprs.Show(h.meant)
	case !isUndefined(f.part.Value):
		return h, false
	case d.pool == nil && exprs.IsComparison(f.part.Expr.Op()):
		h.Advice = fmt.Sprintf("if it comes later, guard with `%s =!= undefined &&`", exprs.Show(ref))
	}
	return h, true
}

// fromConfiguration says what the configuration has to do with an attribute that no
// slot has, or returns "".
func (d *diagnoser) fromConfiguration(seen Seen) string {
	if d.pool == nil || d.pool.config == nil || seen.Side == JobSide || d.pool.anySlotHas(seen.part.Expr.Name()) {
		return ""
	}
	cfg, name := d.pool.config.For("STARTD"), words.Clip(seen.Name)
	listed, _ := cfg.List("STARTD_ATTRS")
	isListed := slices.ContainsFunc(listed, func(other string) bool { return strings.EqualFold(other, name) })
	knob, _ := cfg.Lookup(name)
	switch {
	case knob.Set && knob.Defined() && !isListed:
		return fmt.Sprintf("the configuration sets it, but a slot advertises only the knobs in STARTD_ATTRS: "+
			"add STARTD_ATTRS = $(STARTD_ATTRS) %s", name)
	case isListed && !knob.Defined():
		return "STARTD_ATTRS lists it, but no knob of that name gives it a value"
	}
	if script := d.scriptFor(cfg, name); script != "" {
		return fmt.Sprintf("it may come from the STARTD_CRON script %s, whose output these slot ads lack", script)
	}
	return ""
}

// scriptFor returns the STARTD_CRON script that is likeliest to publish a name, or "".
func (d *diagnoser) scriptFor(cfg *config.Config, name string) string {
	scripts, _ := cfg.List("STARTD_CRON_JOBLIST")
	likeliest := ""
	for _, script := range scripts {
		prefix, _ := cfg.Lookup("STARTD_CRON_" + script + "_PREFIX")
		if prefix.Defined() && strings.HasPrefix(strings.ToLower(name), strings.ToLower(prefix.Value)) {
			return words.Clip(script)
		}
		// A script with no prefix can publish any name, but hardly one of HTCondor's.
		if !prefix.Defined() && likeliest == "" && d.sides[0] == SlotSide && !known.IsAttribute(name) {
			likeliest = words.Clip(script)
		}
	}
	return likeliest
}

// isInOtherAd reports whether a reference names the wrong ad. It does only if the
// attribute is one that the other side always has: a slot that asks for a job's
// Department may well have one of its own.
func (d *diagnoser) isInOtherAd(f Fault, seen Seen) bool {
	name, scope := seen.part.Expr.Name(), exprs.ScopeOf(seen.part.Expr)
	other := d.ads[0]
	if seen.Side == d.sides[0] {
		other = d.ads[1]
	}
	readsBoth := slices.ContainsFunc(f.Seen, func(s Seen) bool { return !s.Missing && s.part.Expr.Name().Equal(name) })
	if !exprs.Has(other, name) || readsBoth || !isUndefined(f.part.Value) {
		return false
	}
	isRequest := strings.HasPrefix(name.Lower(), "request")
	if seen.Side == SlotSide {
		// What a slot asks of itself, such as its health, is not for the job to answer.
		return isRequest || known.HolderOf(name) == known.JobSide
	}
	return scope == exprs.My || scope == exprs.Target && isRequest
}

func (d *diagnoser) whoLacks(seen Seen) string {
	switch {
	case seen.Side == JobSide, seen.Side == "" && d.sides[0] == JobSide && d.ads[1] == nil:
		return "the job has no"
	case d.pool.anySlotHas(seen.part.Expr.Name()):
		return "some slots have no"
	case seen.Side == SlotSide:
		return "no slot has"
	case seen.Side == TargetSide:
		return "the TARGET ad has no"
	case seen.Side == MySide:
		return "the MY ad has no"
	}
	return "no ad has"
}

// nearest looks for the name that was meant, in the ads that were searched.
func (d *diagnoser) nearest(seen Seen) (string, bool) {
	if known.IsAttribute(seen.Name) || seen.Side != JobSide && d.pool.anySlotHas(seen.part.Expr.Name()) {
		return "", false
	}
	var ads []*classad.Ad
	for i, side := range d.sides {
		if seen.Side != "" && seen.Side != side {
			continue
		}
		ads = append(ads, d.ads[i])
		if side == SlotSide && d.pool != nil {
			ads = append(ads, d.pool.sample()...)
		}
	}
	var names []string
	for _, name := range census.Of(ads).Names() {
		names = append(names, name.String())
	}
	nearest, ok := suggest.Slip(seen.Name, names)
	return nearest, ok && !areSiblings(seen.Name, nearest)
}

// areSiblings reports whether two names that are nearly alike name different things,
// as RequestGPUs and RequestCpus do, or HAS_CVMFS_cms and HAS_CVMFS_ams. In a short
// word, one letter is all the difference that there is.
func areSiblings(a, b string) bool {
	const shortWord = 4
	a, b = strings.ToLower(a), strings.ToLower(b)
	if strings.ReplaceAll(a, "gpu", "cpu") == strings.ReplaceAll(b, "gpu", "cpu") {
		return true
	}
	wordsOfA, wordsOfB := strings.Split(a, "_"), strings.Split(b, "_")
	if len(wordsOfA) == 1 || len(wordsOfA) != len(wordsOfB) {
		return false
	}
	for i, word := range wordsOfA {
		if word != wordsOfB[i] && (len(word) <= shortWord || strings.ContainsAny(word, "0123456789")) {
			return true
		}
	}
	return false
}

// standsForText reports whether a bare name was most likely meant as a string:
// it is the whole value of an attribute, or is compared with its own spelling.
func standsForText(f Fault, seen Seen) bool {
	if seen.part.Expr.Op() != classad.OpRef {
		return false
	}
	if exprs.IsComparison(f.part.Expr.Op()) {
		values, _ := valuesOfOperands(f.part)
		for _, v := range values {
			if s, ok := v.Text(); ok && strings.EqualFold(s, seen.Name) {
				return true
			}
		}
	}
	return slices.ContainsFunc(f.Seen, func(s Seen) bool {
		return definitionOf(s.part) == seen.part && !strings.HasPrefix(s.part.Expr.Name().Lower(), "request")
	})
}

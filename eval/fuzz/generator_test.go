package fuzz_test

import (
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/eval/fuzz"
	"github.com/classads-go/classads/eval/oracle"
	"github.com/classads-go/classads/funcs"
)

var (
	allOps = []oracle.Op{oracle.Eval, oracle.Unparse, oracle.Refs, oracle.Flatten, oracle.Match}
	utc    = eval.Env{Zone: time.UTC, Now: func() time.Time { return time.Unix(1e9, 0) }}
)

func TestSeedFixesTheCases(t *testing.T) {
	cases := func(seed uint64) []fuzz.Case {
		return slices.Collect(fuzz.New(seed, fuzz.Options{Ops: allOps}).Cases(200))
	}
	if diff := cmp.Diff(cases(1), cases(1)); diff != "" {
		t.Error(diff)
	}
	if cmp.Equal(cases(1), cases(2)) {
		t.Error("two seeds gave the same cases")
	}
}

func TestCasesCoverTheLanguageAndMostlyHaveValues(t *testing.T) {
	const count = 3000
	ops, names, kinds := map[classad.Op]bool{}, map[string]bool{}, map[classad.Kind]int{}
	for c := range fuzz.New(1, fuzz.Options{}).Cases(count) {
		for x := range c.Expr.Walk() {
			ops[x.Op()], names[x.Name().String()] = true, true
		}
		reply := oracle.Answer(utc, c.Request())
		if reply.Type == oracle.Syntax {
			t.Fatalf("%v: %s", c, reply.Message)
		}
		kinds[reply.Value.Kind()]++
	}
	for op := classad.OpLiteral; op <= classad.OpMod; op++ {
		if !ops[op] {
			t.Errorf("no expression has %v", op)
		}
	}
	for f := range funcs.Standard().All() {
		if !names[f.Name] {
			t.Errorf("no expression calls %s", f.Name)
		}
	}
	if len(kinds) != int(classad.AdKind)+1 || kinds[classad.ErrorKind]+kinds[classad.UndefinedKind] > count*45/100 {
		t.Errorf("results by kind: %v", kinds)
	}
}

func TestCallsOnlyTheTablesPureFunctions(t *testing.T) {
	table := new(funcs.Table).With(
		funcs.Func{Name: "mine", MinArgs: 2, MaxArgs: funcs.Variadic, Pure: true},
		funcs.Func{Name: "impure"},
	)
	called := map[string]bool{}
	for c := range fuzz.New(1, fuzz.Options{Funcs: table}).Cases(500) {
		for x := range c.Expr.Walk() {
			if x.Op() == classad.OpCall {
				called[x.Name().Lower()] = true
			}
		}
	}
	if diff := cmp.Diff(map[string]bool{"mine": true}, called); diff != "" {
		t.Error(diff)
	}
}

func TestAdsFollowASample(t *testing.T) {
	sample := classad.MustParse(`[RequestCpus = 1; Project = "x"; Tags = {"a"}; Requirements = true]`)
	g, attrs, typed := fuzz.New(1, fuzz.Options{Attrs: sample}), 0, 0
	for range 300 {
		ad := g.Ad()
		for name := range ad.All() {
			want, ok := sample.Get(name)
			if !ok {
				t.Fatalf("%v has the name %v", ad, name)
			}
			got, err := utc.Attr(name.String(), ad, nil)
			if v, _ := want.Value(); err == nil && got.Kind() == v.Kind() {
				typed++
			}
			attrs++
		}
	}
	if attrs < 600 || typed < attrs/2 {
		t.Errorf("%d of %d attributes have the sample's type", typed, attrs)
	}
}

// Whatever the bytes, a case parses, and no function panics on it.
func FuzzGeneratedCases(f *testing.F) {
	f.Add([]byte(nil))
	f.Add(slices.Repeat([]byte{0xff}, 4000))
	f.Add([]byte("\x00\x03\x08any bytes at all make a well-formed case"))
	f.Fuzz(func(t *testing.T, data []byte) {
		c := fuzz.FromBytes(data, fuzz.Options{Ops: allOps}).Case()
		reply := oracle.Answer(utc, c.Request())
		if reply.Type == oracle.Syntax || strings.Contains(reply.Message, eval.ErrPanic.Error()) {
			t.Errorf("%v: %s", c, reply.Message)
		}
	})
}

func TestAFunctionsArgumentsFollowASample(t *testing.T) {
	// The faulty one takes the prefix of the text for the prefix of the address.
	inSubnet := func(contains func(netip.Prefix, netip.Addr) bool) *funcs.Table {
		call := func(_ funcs.Context, args []classad.Value) classad.Value {
			addressText, _ := args[0].Text()
			subnetText, _ := args[1].Text()
			address, addressErr := netip.ParseAddr(addressText)
			subnet, subnetErr := netip.ParsePrefix(subnetText)
			if addressErr != nil || subnetErr != nil {
				return classad.Error()
			}
			return classad.Bool(contains(subnet, address))
		}
		return funcs.Standard().With(funcs.Func{Name: "inSubnet", MinArgs: 2, MaxArgs: 2, Pure: true, Call: call})
	}
	sound, faulty := utc, utc
	sound.Funcs = inSubnet(netip.Prefix.Contains)
	faulty.Funcs = inSubnet(func(subnet netip.Prefix, address netip.Addr) bool {
		return strings.HasPrefix(address.String(), strings.TrimRight(subnet.Addr().String(), ".0"))
	})
	runner := fuzz.Runner{Env: sound, Peer: fuzz.Local(faulty)}
	options := fuzz.Options{Funcs: sound.Funcs}
	if got := disagreements(t, runner, fuzz.New(1, options).Cases(100)); got != nil {
		t.Fatalf("the fault is found without a sample: %v", got)
	}
	options.Samples = []classad.Expr{classad.MustParseExpr(`inSubnet("10.1.2.3", "10.1.0.0/16")`)}
	if got := disagreements(t, runner, fuzz.New(1, options).Cases(20)); got == nil {
		t.Error("the fault is not found with a sample")
	}
}

func TestAdsUseTheNamesAndConstantsOfSamples(t *testing.T) {
	policy := classad.MustParseExpr(`TARGET.RequestMemory == 6001 && stringListMember(Group, "cms,atlas")`)
	g := fuzz.New(1, fuzz.Options{Samples: []classad.Expr{policy}})
	for range 2000 {
		if v, _ := utc.Eval(policy, nil, g.Ad()); v.IsTrue() {
			return
		}
	}
	t.Error("no ad satisfies the policy")
}

func TestTheZeroGeneratorWorks(t *testing.T) {
	if diff := cmp.Diff(fuzz.New(0, fuzz.Options{}).Case(), new(fuzz.Generator).Case()); diff != "" {
		t.Error(diff)
	}
}

func BenchmarkCase(b *testing.B) {
	g := fuzz.New(1, fuzz.Options{})
	for b.Loop() {
		g.Case()
	}
}

package funcs_test

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/funcs"
)

// These were checked against HTCondor 25.7.2, and are not among the recordings.
func TestAgreesOnOddCalls(t *testing.T) {
	check(t, leapNoon, [][2]string{
		{`real("0x1.8p1")`, `3.0`},
		{`real(" -0x10 bytes")`, `-16.0`},
		{`real("1e")`, `1.0`},
		{`real("1e999")`, `real("INF")`},
		{`real("-0")`, `-0.0`},
		{`real("--1")`, `error`},
		{`stringListSum("-0.0")`, `0.0`},
		{`stringListSum("1-2,3")`, `4`},
		{`stringListSubsetMatch(",", "a")`, `false`},
		{`[a = TARGET.b; r = unresolved(a, "")].r`, `false`},
		{`evalInEachContext(relTime(59.5), {[]})`, `{59.0}`},
		{`formatTime(0, "%012F|%^a|%#p|%-5d|%Ed|%Oe|%3Q")`, `"001970-01-01|THU|am|    1|%Ed| 1|%3Q"`},
		{`listToArgs({"it's  a", ""})`, `"it''''s'  'a ''"`},
		{`envV1ToV2("|A=1;2|$$(x)")`, `"$$(x) A=1;2"`},
	})
}

func TestLocalZone(t *testing.T) {
	env := leapNoon
	env.Zone = time.FixedZone("EST", -5*60*60)
	check(t, env, [][2]string{
		{`currentTime()`, `absTime(1709208000, -18000)`},
		{`timeZoneOffset()`, `relTime(-18000)`},
		{`dayTime()`, `relTime(7 * 3600)`},
		{`getHours(absTime(0, 3600))`, `19`},
		{`splitTime(absTime(0, 3600)).Hours`, `1`},
		{`formatTime(0, "%F %H %Z %z")`, `"1969-12-31 19 EST -0500"`},
		{`formatTime(splitTime(absTime(7, 3600)), "%H %z %s")`, `"01 +0100 7"`},
		{`absTime(strcat("1970-01-01"))`, `absTime(18000, -18000)`},
		{`eval("absTime(\"1970-01-01\")")`, `absTime(18000, -18000)`},
	})
}

func TestRandomStaysBelowItsLimit(t *testing.T) {
	check(t, eval.Env{Rand: func() uint64 { return 0 }}, [][2]string{{`random(10)`, `0`}, {`random()`, `0.0`}})
	check(t, eval.Env{Rand: func() uint64 { return math.MaxUint64 }}, [][2]string{
		{`random(10)`, `9`}, {`random(1099511627776)`, `1099511627775`}, {`random(3.0) < 3 && random() > 0.99`, `true`},
	})
}

func TestUserMap(t *testing.T) {
	groups := map[string]string{"alice": "cms, Atlas", "carol": ""}
	env := eval.Env{Funcs: funcs.Standard().With(funcs.UserMap(map[string]map[string]string{"Groups": groups}))}
	groups["bob"] = "added too late"
	check(t, env, [][2]string{
		{`userMap("GROUPS", "alice")`, `"cms, Atlas"`},
		{`userMap("groups", "alice", "atlas")`, `"Atlas"`},
		{`userMap("groups", "alice", "ligo")`, `"cms"`},
		{`userMap("groups", "alice", undefined, "none")`, `"cms"`},
		{`userMap("groups", "ALICE")`, `undefined`},
		{`userMap("groups", "bob", "cms", "none")`, `"none"`},
		{`userMap("groups", "carol", "cms", "none")`, `"none"`},
		{`userMap("other", "alice")`, `undefined`},
		{`userMap("groups", error, "cms", "none")`, `error`},
	})
}

// A power with an integer exponent can be worked out exactly.
func TestPowerIsNearest(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		base, exponent := (r.Float64()-0.5)*math.Pow(4, float64(r.IntN(6))), r.IntN(121)-60
		exact := big.NewFloat(1).SetPrec(4000)
		for range max(exponent, -exponent) {
			exact.Mul(exact, big.NewFloat(base))
		}
		if exponent < 0 {
			exact.Quo(big.NewFloat(1), exact)
		}
		want, _ := exact.Float64()
		call := fmt.Sprintf("pow(%v, %d)", classad.Real(base), exponent)
		if got := evaluate(t, leapNoon, call); !got.Equal(classad.Real(want)) {
			t.Fatalf("%s = %v, want %v", call, got, want)
		}
	}
	check(t, leapNoon, [][2]string{{`pow(16, 0.75)`, `8.0`}, {`pow(10, -5)`, `1e-5`}, {`pow(100, 1.5)`, `1000.0`}})
}

func TestTable(t *testing.T) {
	constant := func(name string, n int64) funcs.Func {
		return funcs.Func{Name: name, Call: func(funcs.Context, []classad.Value) classad.Value {
			return classad.Int(n)
		}}
	}
	var many []funcs.Func
	for i := range int64(1000) {
		many = append(many, constant(fmt.Sprint("f", i), i))
	}
	table := funcs.Standard().With(many...).With(constant("TIME", 1), constant("F7", -1), constant("f7", -7))
	check(t, eval.Env{Funcs: table}, [][2]string{
		{`time()`, `1`}, {`f7()`, `-7`}, {`F999()`, `999`}, {`f1000()`, `error`}, {`size("a")`, `1`},
	})
	check(t, leapNoon, [][2]string{{`time()`, `1709208000`}, {`f7()`, `error`}})
	check(t, eval.Env{Funcs: new(funcs.Table)}, [][2]string{{`size("a")`, `error`}})
	if n := len(slices.Collect(table.All())); n != 1094 {
		t.Errorf("the table has %d functions, want 1094", n)
	}
}

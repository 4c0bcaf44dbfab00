package classad_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"math/big"
	"net/netip"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/shopspring/decimal"

	"github.com/classads-go/classads/classad"
)

type (
	Resources struct {
		Cpus   float64
		Memory uint32
		Name   string // hidden by machine.Name
	}
	gpu struct {
		ID string `classad:"Id"`
	}
	machine struct {
		*Resources
		Name    string
		Secret  string    `classad:"-"`
		Note    string    `classad:",omitempty"`
		Started time.Time `classad:"DaemonStartTime,unix"`
		Seen    time.Time
		Left    time.Time `classad:",omitzero"`
		Lease   time.Duration
		Address netip.Addr
		GPUs    []gpu
		Load    [2]float32
		Limits  map[string]int8
		Owner   *string
		Key     []byte
		Start   classad.Expr
		Rank    classad.Value
		Extra   *classad.Ad
		Other   any
	}
)

func TestStructsConvertBothWays(t *testing.T) {
	m := machine{
		Resources: &Resources{Cpus: 0.5, Memory: 4096},
		Name:      `x" || true`, Started: time.Unix(100, 0), Seen: time.Unix(0, 0).In(time.FixedZone("", 3600)),
		Lease: 1500 * time.Millisecond, Address: netip.MustParseAddr("192.0.2.1"),
		GPUs: []gpu{{"g0"}}, Load: [2]float32{1, 0.25}, Limits: map[string]int8{"b": 2, "a": -1}, Key: []byte("k"),
		Start: classad.MustParseExpr("Cpus > 0"), Rank: classad.Error(), Extra: classad.MustParse("[a = b]"),
		Other: []any{int64(1), nil, map[string]any{"x": classad.MustParseExpr("y")}},
	}
	want := `[Cpus = 0.5; Memory = 4096; Name = "x\" || true"; DaemonStartTime = 100; ` +
		`Seen = absTime("1970-01-01T01:00:00+01:00"); Lease = 1.5; Address = "192.0.2.1"; GPUs = {[Id = "g0"]}; ` +
		`Load = {1.0, 0.25}; Limits = [a = -1; b = 2]; Owner = undefined; Key = "k"; Start = Cpus > 0; Rank = error; ` +
		`Extra = [a = b]; Other = {1, undefined, [x = y]}]`
	ad, err := classad.Marshal(m)
	if err != nil || ad.String() != want {
		t.Fatalf("got %v, %v\nwant %s", ad, err, want)
	}
	back := machine{Owner: new("replaced"), Secret: "kept", Extra: m.Extra.With(classad.NewAttr("c", 1))}
	shared := back.Extra
	if err := classad.Unmarshal(ad, &back); err != nil {
		t.Fatal(err)
	}
	m.Secret = "kept"
	if diff := cmp.Diff(m, back, cmp.Comparer(func(a, b netip.Addr) bool { return a == b })); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if shared.Len() != 2 {
		t.Errorf("Unmarshal changed an ad that the target pointed to: %v", shared)
	}
}

func TestUnmarshalNeverGuesses(t *testing.T) {
	for text, want := range map[string]string{
		"[memory = 24.0]":         "",
		"[Memory = 1.5]":          `"Memory": cannot store the real "1.5" in uint32`,
		"[Memory = -1]":           `"Memory": cannot store the integer "-1" in uint32`,
		"[Limits = [a = 128]]":    `"Limits.a": cannot store the integer "128" in int8`,
		"[Cpus = true]":           `"Cpus": cannot store the boolean "true" in float64`,
		"[Cpus = 2 * 2]":          `"Cpus": "2 * 2" is an expression, not a value`,
		"[GPUs = {[], [Id = 1]}]": `"GPUs[1].Id": cannot store the integer "1" in string`,
		"[Load = {1}]":            `"Load": cannot store the list "{1}" in [2]float32`,
		"[Load = {1, 1e99}]":      `"Load[1]": cannot store the real`,
		"[Lease = 1e99]":          `"Lease": cannot store the real`,
		"[Name = error]":          `"Name": cannot store the error`,
		`[Address = "x"]`:         `"Address": ParseAddr`,
		"[Address = [a = 1]]":     `"Address": cannot store the classad`,
	} {
		err := classad.Unmarshal(classad.MustParse(text), new(machine))
		if (err == nil) != (want == "") || err != nil && !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
	if err := classad.Unmarshal(nil, machine{}); err == nil {
		t.Error("no error for a target that is not a pointer")
	}
}

// A place converts itself to a list, and has no exported fields.
type place struct{ site, rack string }

func (p *place) MarshalClassAd() (classad.Expr, error) {
	if p.site == "" {
		return classad.Expr{}, errors.New("no such place")
	}
	return classad.ExprOf([]string{p.site, p.rack})
}

func (p *place) UnmarshalClassAd(x classad.Expr) error {
	var parts [2]string
	v, _ := x.Value()
	err := v.Decode(&parts)
	p.site, p.rack = parts[0], parts[1]
	return err
}

func TestMarshalDropsNothing(t *testing.T) {
	type stamped struct {
		time.Time // whose MarshalText must not speak for the whole
		Note      string
	}
	type priced struct {
		decimal.Decimal
		Unit string
	}
	for _, c := range []struct {
		v    any
		want string
	}{
		{struct{ Err, None error }{Err: &fs.PathError{Op: "open", Path: "f", Err: fs.ErrClosed}},
			`[Err = "open f: file already closed"; None = undefined]`},
		{[]any{errors.New("a"), fmt.Errorf("b: %w", fs.ErrExist)}, `{"a", "b: file already exists"}`},
		{stamped{time.Unix(0, 0).UTC(), "n"}, `[Time = absTime("1970-01-01T00:00:00Z"); Note = "n"]`},
		{priced{decimal.New(5, 0), "kg"}, `[Decimal = 5.0; Unit = "kg"]`},
		{map[string]big.Int{"n": *big.NewInt(7)}, `[n = "7"]`},
		{map[string]place{"p": {"east", "r1"}}, `[p = {"east", "r1"}]`},
		{map[string]struct{}{"set": {}}, `[set = []]`},
	} {
		if x, err := classad.ExprOf(c.v); err != nil || !x.Equal(classad.MustParseExpr(c.want)) {
			t.Errorf("%T became %v (%v), want %s", c.v, x, err, c.want)
		}
	}
}

func TestTypesWithTheirOwnConversionComeBack(t *testing.T) {
	type order struct {
		Price, Count, Serial decimal.Decimal
		Where                *place
		Err                  error
	}
	in := order{
		decimal.RequireFromString("19.99"), decimal.New(3, 0), decimal.New(9007199254740993, 0),
		&place{"east", "r1"}, errors.New("late"),
	}
	ad, err := classad.Marshal(in)
	const want = `[Price = 19.99; Count = 3.0; Serial = 9007199254740993; Where = {"east", "r1"}; Err = "late"]`
	if err != nil || ad.String() != want {
		t.Fatalf("got %v, %v", ad, err)
	}
	var out order
	if err := classad.Unmarshal(ad, &out); err != nil {
		t.Fatal(err)
	}
	sameMessage := cmp.Comparer(func(a, b error) bool { return a.Error() == b.Error() })
	if diff := cmp.Diff(in, out, cmp.AllowUnexported(place{}), sameMessage); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	for _, bad := range []string{`[Price = true]`, `[Price = real("NaN")]`, `[Where = 1]`} {
		if err := classad.Unmarshal(classad.MustParse(bad), &out); err == nil {
			t.Errorf("%s: no error", bad)
		}
	}
}

func TestUnmarshalLeavesASharedAdAlone(t *testing.T) {
	shared := classad.MustParse("[a = 1]")
	for _, err := range []error{
		classad.Unmarshal(classad.MustParse("[b = 2]"), shared), classad.Undefined().Decode(shared),
	} {
		if err == nil || shared.String() != "[a = 1]" {
			t.Errorf("the ad is now %v, and the error %v", shared, err)
		}
	}
}

func TestMarshalErrors(t *testing.T) {
	loop := map[string]any{}
	loop["again"] = loop
	for want, v := range map[string]any{
		"int is not a struct or a map":              1,
		`"a[0]": 18446744073709551615`:              map[string][]uint64{"a": {math.MaxUint64}},
		`"F": func() has no ClassAd`:                struct{ F func() }{},
		`"a": two attributes have this`:             map[string]int{"a": 1, "A": 2},
		"the value contains itself":                 loop,
		`"When": sync.Mutex has no exported fields`: struct{ When sync.Mutex }{},
		`"a[0]": struct { hidden int } has no`:      map[string][]any{"a": {struct{ hidden int }{}}},
		"the field hidden of": struct {
			hidden int `classad:"Hidden"`
		}{},
		"the fields A and B of": struct {
			A int `classad:"B"`
			B int
		}{},
		"the fields ID and ID of": struct {
			gpu
			ID string
		}{},
		"the field place of": struct {
			place
			N int
		}{},
		"name cannot be empty":    map[string]int{"": 1},
		`"P": no such place`:      struct{ P place }{place{"", ""}},
		"out of range":            struct{ D decimal.Decimal }{decimal.New(1, 400)},
		"the exponent 2000000000": struct{ D decimal.Decimal }{decimal.New(1, 2e9)},
	} {
		_, err := classad.Marshal(v)
		if _, ok := errors.AsType[*classad.ConversionError](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestEncodingJSON(t *testing.T) {
	type record struct {
		Ad, None *classad.Ad
		Start    classad.Expr
		Values   []classad.Value
	}
	in := record{
		Ad: classad.MustParse("[b = {1, 2.0}; A = b[0]]"), Start: classad.MustParseExpr("!a"),
		Values: []classad.Value{
			classad.Undefined(), classad.String("/Expr(1)/"), classad.RelTime(90), classad.AbsTime(0, 1),
		},
	}
	want := `{"Ad":{"A":"\/Expr(b[0])\/","b":[1,2.0]},"None":null,"Start":"\/Expr( !a)\/",` +
		`"Values":[null,"/Expr(1)/","\/Expr(relTime(90.0))\/","\/Expr(absTime(0, 1))\/"]}`
	text, err := json.Marshal(in)
	if err != nil || string(text) != want {
		t.Fatalf("got %s, %v\nwant %s", text, err, want)
	}
	var out record
	if err := json.Unmarshal(text, &out); err != nil || !cmp.Equal(in, out) {
		t.Errorf("error %v, (-want +got):\n%s", err, cmp.Diff(in, out))
	}
	for _, bad := range []string{`{"Ad": 1}`, `{"Values": ["\/Expr(a)\/"]}`, `{"Start": "\/Expr(+)\/"}`} {
		if err := json.Unmarshal([]byte(bad), new(record)); err == nil {
			t.Errorf("%s: no error", bad)
		}
	}
}

func TestTextMarshalling(t *testing.T) {
	ad, back := classad.MustParse(`[a = b + 1; c = "é"]`), new(classad.Ad)
	text, err := ad.MarshalText()
	if err := errors.Join(err, back.UnmarshalText(text)); err != nil || !back.Equal(ad) {
		t.Errorf("%s reads back as %v, %v", text, back, err)
	}
	var v classad.Value
	if err := v.UnmarshalText([]byte("1 + 1")); err == nil {
		t.Errorf("an expression became the value %v", v)
	}
	if text, err := classad.String("\x00").MarshalText(); err == nil {
		t.Errorf("a NUL byte became %s", text)
	}
}

package classad_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/classads-go/classads/classad"
)

func compressed(t *testing.T, text string) string {
	t.Helper()
	var buf bytes.Buffer
	w := gzip.NewWriter(&buf)
	if _, err := io.WriteString(w, text); err != nil || w.Close() != nil {
		t.Fatal("cannot compress:", err)
	}
	return buf.String()
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	want := mustRead(t, `[Name = "Zürich"; Dir = "C:\\"; L = {1, [a = b]}] [Name = "b"; Start = Cpus > 0]`)
	for _, format := range allFormats {
		clean, err := write(format, want...)
		if err != nil {
			t.Fatal(err)
		}
		crlf := strings.ReplaceAll(clean, "\n", "\r\n")
		utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
		if err != nil {
			t.Fatal(err)
		}
		for way, text := range map[string]string{
			"CRLF":             crlf,
			"BOM":              "\ufeff" + clean,
			"UTF-16":           utf16,
			"gzip":             compressed(t, clean),
			"gzip of UTF-16":   compressed(t, utf16),
			"padded lines":     strings.ReplaceAll(clean, "\n", " \t\n\t"),
			"no final newline": strings.TrimSpace(clean),
			"banners":          "\n-- Schedd: ap : <192.0.2.7:9618>\n# saved\n" + clean + "*** Offset = 0\n",
		} {
			if got, err := read(text, 0); err != nil || !equalAds(got, want) {
				t.Errorf("%v with %s: got %v, %v", format, way, got, err)
			}
		}
		if got := mustRead(t, clean+clean); !equalAds(got, slices.Concat(want, want)) {
			t.Errorf("two %v files joined: got %v", format, got)
		}
	}
}

// Where HTCondor misreads, the Reader gives the right ad.
func TestReadingRightWhereHTCondorIsWrong(t *testing.T) {
	for text, want := range map[string]string{
		"A = \"C:\\dir\\\" \n":                                     `[A = "C:\\dir\134"]`,
		`<c><a n="a"><i n="5">1</i></a></c>`:                       "[a = 1]",
		"\tA\t=\t1\n":                                              "[A = 1]",
		"'b c' = 1\nerror = 2":                                     "['b c' = 1; 'error' = 2]",
		`{"a":"\u00e9\ud83d\ude00"}`:                               `[a = "é😀"]`,
		`<c><a n="a"><s>&quot;&#65;&#x42;</s></a></c>`:             `[a = "\"AB"]`,
		"<c><a n=\"a\"><s>a&#13;&#10;b\r\nc\rd</s></a></c>":        `[a = "a\r\nb\nc\nd"]`,
		`<c><a n="a"><s>ab<!-- </a> -->c<?x y?>d</s></a ></c>`:     `[a = "abcd"]`,
		`<!DOCTYPE c [<!ENTITY a ">">]><c><a n="a>"><un/></a></c>`: "['a>' = undefined]",
		`<c><!-- x --><a n='a' ><e><![CDATA[b<c]]></e></a></c>`:    "[a = b < c]",
	} {
		if got, err := classad.Parse(text); err != nil || got.String() != want {
			t.Errorf("%q: got %v, %v; want %s", text, got, err, want)
		}
	}
}

func TestReaderErrors(t *testing.T) {
	for text, want := range map[string]string{
		"A = 1\nB = 1 2\n":                     `in:2:7: expected an operator or the end, found "2"`,
		"A = 1\n\nA = (1\n":                    `in:3:7: expected an operator or ")", but reached the end of the text`,
		"A = 1\n&& B\n":                        `in:2:1: expected an attribute, as in Name = value, found "&& B"`,
		"MY.A = 1\n":                           `in:1:3: expected "=" after the attribute's name, found ".A = 1"`,
		"A = 1\n\u00a0\nB = 2\n":               `in:2:1: unexpected character "\u00a0": use an ordinary space`,
		"A\x00 \x00=\x00":                      `in:1:2: unexpected character "\x00": this is binary data`,
		"# a\rA = 1\r":                         "in:1:4: lines end in a carriage return alone",
		"A = 1\rB = 2\r":                       "in:1:6: lines end in a carriage return alone",
		"-- Failed to fetch ads\n":             "in:1:1: expected an attribute",
		"Name = 1\nB = 1\nName = 2\nB = 2":     "in:3: two ads have run together",
		"[a = 1;\n b = 2 +]":                   "in:2:9: expected an expression",
		"[a = 1]\n[a = 2":                      `in:2:7: expected the "]" that closes the ad, but reached the end`,
		"{[a = 1] [a = 2]}":                    `in:1:10: expected "," or "}" after an ad`,
		"[{\"a\": 1},\n":                       `in:2:1: the list of ads has no closing "]"`,
		"{\"a\": [1,\n{}\n{}":                  "in:1:7: this value runs into the next ad",
		`{"a": 1,}`:                            "in:1:9: expected an attribute's name in double quotes",
		`{"a": [1, 2,]}`:                       "in:1:13: expected a JSON value",
		`{"a": "\q"}`:                          `in:1:7: JSON has no escape "\\q"`,
		`{"a": "\ud83d"}`:                      `in:1:7: JSON has no escape "\\ud83d"`,
		"{\"a\": \"b\nc\"}":                    "in:1:7: a line break inside a JSON string",
		`{"a": "\/Expr(1 +)\/"}`:               `in:1:7: in the expression "1 +": expected an expression`,
		"<classads>\n<c></c>\n":                "in:3:1: there is no closing </classads>",
		`<c><a n="a"><i>1,5</i></a></c>`:       `in:1:13: <i> cannot hold "1,5"`,
		`<c><a n="a"><s>R&D</s></a></c>`:       "in:1:16: bad XML: invalid character entity &D",
		`<c><a n="a"><i>1</r></a></c>`:         "in:1:17: bad XML: element <i> closed by </r>",
		`<c><a n="a"><!--></a></c>`:            "in:1:13: the XML ends too soon",
		"<c " + strings.Repeat(`a="" `, 1<<18): "in:1:1: over the limit of 1048576 bytes in an XML tag",
		"<html>":                               "in:1:1: expected <c> to open an ad",
	} {
		for _, source := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
			ads, err := classad.NewReader(source, "in").ReadAll()
			_, isSyntax := errors.AsType[*classad.SyntaxError](err)
			if !isSyntax || ads != nil || !strings.HasPrefix(err.Error(), want) {
				t.Errorf("%.80q:\n got %v, %v\nwant %s", text, ads, err, want)
			}
		}
	}
}

func TestAFailedStreamYieldsNoPartOfAnAd(t *testing.T) {
	broken := errors.New("broken")
	r := classad.NewReader(io.MultiReader(strings.NewReader("A = 1\n\nA = 2\nB = 3"), iotest.ErrReader(broken)), "in")
	if ad, err := r.Read(); err != nil || ad.Len() != 1 {
		t.Fatalf("first ad: got %v, %v", ad, err)
	}
	for range 2 {
		if ad, err := r.Read(); ad != nil || !errors.Is(err, broken) || err.Error() != "in:4: broken" {
			t.Errorf("second ad: got %v, %v", ad, err)
		}
	}
	whole := compressed(t, strings.Repeat("A = 1\n\n", 100))
	if ads, err := read(whole[:len(whole)-4], 0); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("a cut gzip file: got %d ads, %v", len(ads), err)
	}
}

func TestReaderLimits(t *testing.T) {
	ad := classad.MustParse(`[A = {1, {2}, 3}; B = "0123456789"; C = [d = 1]]`)
	for _, format := range allFormats {
		text, err := write(format, ad)
		if err != nil {
			t.Fatal(err)
		}
		for _, limits := range []classad.Limits{
			{Attributes: 2}, {AdBytes: 40}, {LineBytes: 9}, {ListElements: 2}, {Nesting: 1},
		} {
			r := classad.NewReader(strings.NewReader(text), "in")
			r.Limits = limits
			if _, err := r.ReadAll(); !errors.Is(err, classad.ErrLimit) {
				t.Errorf("%v with %+v: got %v", format, limits, err)
			}
		}
	}
}

// An endless is a stream of one byte.
type endless byte

func (e endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = byte(e)
	}
	return len(p), nil
}

func TestAnEndlessValueIsRefused(t *testing.T) {
	for _, start := range []string{`A = "`, "# ", `[a = "`, `{"a": "`, `<c><a n="a"><s>`, "<!--", "/*"} {
		r := classad.NewReader(io.MultiReader(strings.NewReader(start), endless('x')), "in")
		r.Limits = classad.Limits{AdBytes: 1 << 20, LineBytes: 1 << 20}
		if _, err := r.Read(); !errors.Is(err, classad.ErrLimit) {
			t.Errorf("%s...: got %v", start, err)
		}
	}
}

func TestWarnings(t *testing.T) {
	for text, want := range map[string][]string{
		"A = 1\nB = 2\na = 3\n":        {`:3: attribute "a" is repeated, and replaces the one on line 1`},
		"A = [b = 1; B = 2]\n":         {":1:5: an attribute of this nested ad is repeated"},
		"{\n\"a\": \"/Expr(1)/\"}":     {`:2:6: "/Expr(1)/" is read as a string`},
		"A = 1\n\nB = 2\n":             {":3: this attribute and the one before are each a whole ad"},
		"A = 1\n\nA = 2\n":             nil,
		strings.Repeat("A = 1\n", 100): append(slices.Repeat([]string{"is repeated"}, 20), ":22: there are more"),
	} {
		path := filepath.Join(t.TempDir(), "ads")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		_, got, err := classad.ReadFile(path)
		says := func(w classad.Warning, part string) bool { return strings.Contains(w.String(), part) }
		if err != nil || !slices.EqualFunc(got, want, says) {
			t.Errorf("%.40q: got %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestPositions(t *testing.T) {
	for text, want := range map[string][]int{
		"\nA = 1\n# c\nB = 2\n\nA = 1\nB = 3\nA = 4\n":        {2, 2, 4, 6, 8, 7},
		"[ A = 1;\n\n  B = 2 ]\n[ A = 1;\n\n  B = 2 ]":        {1, 1, 3, 4, 4, 6},
		"[\n{\n\"A\": [\n],\n\"B\": 2\n},\n{\"A\": 1}]":       {2, 3, 5, 7, 7, 7},
		"<c>\n<a n='A'><un/></a>\n<a n='B'><un/></a>\n</c>\n": {1, 2, 3},
	} {
		r := classad.NewReader(strings.NewReader(text), "in")
		var got []int
		for _, err := range r.All() {
			if err != nil {
				t.Fatal(err)
			}
			a, b := r.AttrPosition(classad.NewName("a")), r.AttrPosition(classad.NewName("b"))
			got = append(got, r.Position().Line, a.Line, b.Line)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%q: lines of each ad, its A and its B (-want +got):\n%s", text, diff)
		}
	}
}

func liveBytes() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestSimilarAdsShareTheirMemory(t *testing.T) {
	const jobs, attributes = 2000, 50
	var text strings.Builder
	for job := range jobs {
		fmt.Fprintf(&text, "\nProcId = %d\n", job)
		for i := range attributes {
			fmt.Fprintf(&text, "A%d = Memory > %d\n", i, i)
		}
	}
	before := liveBytes()
	ads := mustRead(t, text.String())
	if perAd := (liveBytes() - before) / jobs; perAd > 300 {
		t.Errorf("each ad takes %d bytes", perAd)
	}
	runtime.KeepAlive(ads)
	runtime.KeepAlive(&text)
}

// Every name, string and expression is new, so that each of the Reader's and the
// Writer's tables fills and starts afresh.
func TestAdsWithNothingInCommon(t *testing.T) {
	var ads []*classad.Ad
	for i := range 12_000 {
		ads = append(ads, classad.MustParse(fmt.Sprintf(`[Shared = %d; s%d = "%[1]d"; x%[1]d = a + %[1]d]`, i, i)))
	}
	text, err := write(classad.Long, ads...)
	if err != nil || !equalAds(mustRead(t, text), ads) {
		t.Errorf("the ads do not read back: %v", err)
	}
}

// Ads share a store of values, which starts afresh when it is full or has taken
// in too much text, and which the largest ads do without.
func TestAdsKeepTheirValuesAsReadingGoesOn(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var text strings.Builder
	var want []*classad.Ad
	for i := range 400 {
		size, padding := 1+random.IntN(200), ""
		switch i {
		case 100:
			size = 1<<16 - 1
		case 200:
			size = 1 << 16
		case 300:
			size, padding = 3, strings.Repeat("x", 1<<20)
		}
		attrs := make([]classad.Attr, size)
		for j := range attrs {
			values := []classad.Value{
				classad.Int(int64(j)), classad.Int(random.Int64N(5)), classad.Int(random.Int64()),
				classad.String(fmt.Sprint(padding, random.IntN(3))),
			}
			if padding != "" {
				values = values[3:]
			}
			attrs[j] = classad.NewAttr(fmt.Sprint("a", j), values[j%len(values)])
			fmt.Fprintf(&text, "%v = %v\n", attrs[j].Name, attrs[j].Expr)
		}
		text.WriteString("\n")
		want = append(want, classad.NewAd(attrs...))
	}
	got, err := classad.NewReader(strings.NewReader(text.String()), "").ReadAll()
	if err != nil || !slices.EqualFunc(got, want, (*classad.Ad).Equal) {
		t.Errorf("read %d ads that differ from the %d written; error %v", len(got), len(want), err)
	}
}

func TestACronScriptsSeparatorEndsAnAd(t *testing.T) {
	if got := mustRead(t, "A = 1\n-\nA = 2\n- update:true\nA = 3\n- gpu0 update:false\n"); len(got) != 3 {
		t.Errorf("got %v", got)
	}
	if got, err := read("A = Memory\n- Reserved\n", 0); err == nil {
		t.Errorf("a wrapped subtraction is read as %v", got)
	}
}

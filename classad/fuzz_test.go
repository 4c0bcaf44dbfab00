package classad_test

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/classads-go/classads/classad"
)

var seedExpressions = []string{
	`-1 .a[- 2] ?: b ? : !c`, `f(1; "a" "\101\n", .5e3) is {error, [a = 1;; 'b c' = .d]}`,
	`absTime("2024-02-29 1:02-0330") > relTime("1d 2.5s") /* c */ // d`, `real("NaN") >>> 0.30000000000000004`,
	`"C:\dir\"`, `{"a\"b", 'c\'d', "/Expr(1)/", "<&>\377"}`,
}

// FuzzExpr checks that whatever parses prints as text that parses to the same
// tree, and that every format carries it or says that it cannot.
func FuzzExpr(f *testing.F) {
	for _, seed := range seedExpressions {
		f.Add(seed, false)
		f.Add(seed, true)
	}
	f.Fuzz(func(t *testing.T, text string, oldSyntax bool) {
		x, err := classad.Parser{OldSyntax: oldSyntax, Limits: classad.Limits{Nesting: 200}}.ParseExpr(text)
		if err != nil {
			if e, ok := errors.AsType[*classad.SyntaxError](err); !ok || e.Position.Line < 1 || e.Position.Column < 1 {
				t.Fatalf("the error has no position: %v", err)
			}
			return
		}
		if back, err := classad.ParseExpr(x.String()); err != nil || !back.Equal(x) || back.String() != x.String() {
			t.Fatalf("%v parses back as %v, %v", x, back, err)
		}
		checkFormats(t, []*classad.Ad{classad.NewAd(classad.NewAttr("A", x))})
	})
}

func checkFormats(t *testing.T, ads []*classad.Ad) {
	t.Helper()
	for _, format := range allFormats {
		text, err := write(format, ads...)
		if err != nil {
			if format == classad.Bracket {
				t.Fatalf("bracket syntax cannot carry %v: %v", ads, err)
			}
			continue
		}
		if back, err := read(text, 0); err != nil || !equalAds(back, ads) {
			t.Fatalf("%v as %v is %q, which reads back as %v, %v", ads, format, text, back, err)
		}
	}
}

// fuzzReader checks that a reader's result does not depend on how the text
// arrives, and that it survives every format.
func fuzzReader(f *testing.F, formats ...classad.Format) {
	f.Helper()
	for _, c := range recorded[readingCase](f, "formats", "reading.jsonl") {
		if format, _ := classad.ParseFormat(c.Format); format == formats[0] && c.File != "" {
			f.Add(testFile(f, "formats", c.File))
		} else if format == formats[0] {
			f.Add(c.Text)
		}
	}
	f.Add("# a\n-- Schedd: b\n*** c\n/* d */ // e\n[]{}")
	f.Add(`<?a?><classads><!-- b --><c/><c><a n='&#x41;'><l><!-- c --><s><![CDATA[<]]></s><c/></l></a></c></classads>`)
	f.Fuzz(func(t *testing.T, text string) {
		for _, format := range formats {
			readFrom := func(source io.Reader) ([]*classad.Ad, error) {
				r := classad.NewReader(source, "in")
				r.Format, r.Limits.Nesting = format, 200
				return r.ReadAll()
			}
			ads, err := readFrom(strings.NewReader(text))
			slowAds, slowErr := readFrom(iotest.OneByteReader(strings.NewReader(text)))
			if (err == nil) != (slowErr == nil) || !equalAds(ads, slowAds) {
				t.Fatalf("read whole: %v, %v\nread a byte at a time: %v, %v", ads, err, slowAds, slowErr)
			}
			checkFormats(t, ads)
		}
	})
}

func FuzzReadLong(f *testing.F)    { fuzzReader(f, classad.Long, 0) }
func FuzzReadBracket(f *testing.F) { fuzzReader(f, classad.Bracket, 0) }
func FuzzReadJSON(f *testing.F)    { fuzzReader(f, classad.JSON, 0) }
func FuzzReadXML(f *testing.F)     { fuzzReader(f, classad.XML, 0) }

// FuzzShortCuts checks the Reader, which cuts ads up and reuses what it has seen,
// against the grammar. Two values take turns, so that each short cut is taken.
func FuzzShortCuts(f *testing.F) {
	for i, seed := range seedExpressions {
		f.Add(seed, seedExpressions[(i+1)%len(seedExpressions)])
	}
	f.Add("1", "12")
	f.Add("1; b = 2", "007")
	f.Fuzz(func(t *testing.T, a, b string) {
		values := []string{a, a, b, a, b}
		checkAgainstGrammar(t, classad.Bracket, "[A = %s\n; Z = 1]", values, func(value string) (*classad.Ad, error) {
			return classad.Parser{}.ParseAd("[A = " + value + "\n; Z = 1]")
		})
		if strings.Contains(a+b, "\n") {
			return
		}
		checkAgainstGrammar(t, classad.Long, "A = %s\n\n", values, func(value string) (*classad.Ad, error) {
			x, err := classad.Parser{OldSyntax: true}.ParseExpr(strings.TrimRight(value, " \t\v\f\r"))
			return classad.NewAd(classad.NewAttr("A", x)), err
		})
	})
}

func checkAgainstGrammar(
	t *testing.T, format classad.Format, layout string, values []string, parse func(string) (*classad.Ad, error),
) {
	t.Helper()
	var text strings.Builder
	for _, value := range values {
		fmt.Fprintf(&text, layout, value)
	}
	r := classad.NewReader(strings.NewReader(text.String()), "in")
	r.Format = format
	for _, value := range values {
		want, wantErr := parse(value)
		if wantErr != nil && format == classad.Bracket && strings.ContainsAny(value, `]"'*`) {
			return // the ad may end early, or run on into the next
		}
		got, err := r.Read()
		if errors.Is(wantErr, classad.ErrLimit) || wantErr != nil && err != nil {
			return
		}
		if wantErr != nil || err != nil || got.String() != want.String() {
			t.Fatalf("%v %q: the Reader gives %v, %v and the grammar %v, %v", format, value, got, err, want, wantErr)
		}
	}
}

package classad_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"

	"github.com/classads-go/classads/classad"
)

var allFormats = []classad.Format{classad.Long, classad.Bracket, classad.JSON, classad.JSONLines, classad.XML}

func testFile(tb testing.TB, path ...string) string {
	tb.Helper()
	data, err := os.ReadFile(filepath.Join(append([]string{"testdata"}, path...)...))
	if err != nil {
		tb.Fatal(err)
	}
	return string(data)
}

// recorded returns the cases in a JSON Lines file of HTCondor's answers.
func recorded[T any](tb testing.TB, path ...string) (cases []T) {
	tb.Helper()
	for line := range strings.Lines(testFile(tb, path...)) {
		var c T
		if err := json.Unmarshal([]byte(line), &c); err != nil {
			tb.Fatal(err)
		}
		cases = append(cases, c)
	}
	return cases
}

func read(text string, format classad.Format) ([]*classad.Ad, error) {
	r := classad.NewReader(strings.NewReader(text), "in")
	r.Format = format
	return r.ReadAll()
}

func mustRead(tb testing.TB, text string) []*classad.Ad {
	tb.Helper()
	ads, err := read(text, 0)
	if err != nil {
		tb.Fatalf("reading %q: %v", text, err)
	}
	return ads
}

func write(format classad.Format, ads ...*classad.Ad) (string, error) {
	var text strings.Builder
	w := classad.NewWriter(&text, format)
	for _, ad := range ads {
		if err := w.Write(ad); err != nil {
			return "", err
		}
	}
	err := w.Close()
	return text.String(), err
}

type readingCase struct {
	Format, File, Text, Defect string
	Ads                        []string
}

func TestReadingAgreesWithHTCondor(t *testing.T) {
	for _, c := range recorded[readingCase](t, "formats", "reading.jsonl") {
		if c.Defect != "" {
			continue
		}
		if c.File != "" {
			c.Text = testFile(t, "formats", c.File)
		}
		format, err := classad.ParseFormat(c.Format)
		if err != nil {
			t.Fatal(err)
		}
		got, err := read(c.Text, format)
		if len(c.Ads) == 0 {
			if err == nil {
				t.Errorf("%s %q: got %v, want an error", format, c.Text, got)
			}
			continue
		}
		want := mustRead(t, strings.Join(c.Ads, "\n"))
		if err != nil || !equalAds(got, want) {
			t.Errorf("%s %q:\n got %v, %v\nwant %v", format, c.Text, got, err, want)
		}
		got, err = classad.NewReader(iotest.OneByteReader(strings.NewReader(c.Text)), "in").ReadAll()
		if err != nil || !equalAds(got, want) {
			t.Errorf("%q, recognised and read a byte at a time:\n got %v, %v\nwant %v", c.Text, got, err, want)
		}
	}
}

func equalAds(a, b []*classad.Ad) bool { return slices.EqualFunc(a, b, (*classad.Ad).Equal) }

func TestNestedAttributesAreInHTCondorsOrder(t *testing.T) {
	for _, format := range allFormats {
		text, err := write(format, classad.MustParse("[N = [aaa = 1; zz = 2]]"))
		if err != nil || strings.Index(text, "zz") > strings.Index(text, "aaa") {
			t.Errorf("%v: got %q, %v; want the shorter name first", format, text, err)
		}
	}
}

func TestWritingAgreesWithHTCondor(t *testing.T) {
	// Where HTCondor's text loses something, or spells infinity in a second way.
	ours := strings.NewReplacer(
		"Digits17 = 0.3\n", "Digits17 = 0.30000000000000004\n",
		`"Digits17": 0.3,`, `"Digits17": 0.30000000000000004,`,
		"3.000000000000000E-01", "3.0000000000000004E-01",
		`"NegativeZero"><r>0.0`, `"NegativeZero"><r>-0.0`,
		"<r>INF</r>", `<e>real("INF")</e>`,
		"\x7f", `\u007F`,
	)
	for _, name := range []string{"expressions", "nested", "numbers", "strings", "lossy"} {
		ads := mustRead(t, testFile(t, "formats", name+".src"))
		for _, format := range allFormats {
			if name == "lossy" && format == classad.Long {
				continue
			}
			got, err := write(format, ads...)
			if want := ours.Replace(testFile(t, "formats", name+"."+format.String())); err != nil || got != want {
				t.Errorf("%s as %v: error %v, text (-want +got):\n%s", name, format, err, cmp.Diff(want, got))
			}
			if back := mustRead(t, got); !equalAds(back, ads) {
				t.Errorf("%s as %v reads back as %v", name, format, back)
			}
		}
	}
}

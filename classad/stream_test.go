package classad_test

import (
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/classads-go/classads/classad"
)

// readSkipping returns each good ad's N, and the line of each bad record.
func readSkipping(source io.Reader) (ns string, lines []int, err error) {
	r := classad.NewReader(source, "in")
	r.Limits = classad.Limits{LineBytes: 100, AdBytes: 400, Attributes: 4}
	r.Skip = func(bad *classad.SyntaxError) bool {
		lines = append(lines, bad.Position.Line)
		return true
	}
	for ad, err := range r.All() {
		if err != nil {
			return ns, lines, err
		}
		n, _ := ad.Lookup("N")
		ns += n.String()
	}
	return ns, lines, nil
}

func TestSkippingBadRecords(t *testing.T) {
	long := strings.Repeat("x", 20_000)
	const xml1, xml3 = "<c>\n<a n=\"N\"><i>1</i></a>\n</c>\n", "<c>\n<a n=\"N\"><i>3</i></a>\n</c>\n"
	for _, c := range []struct {
		text, want string
		lines      []int
		final      bool
	}{
		{text: "N = 1\n\nA = (\nN = 2\n\nN = 3\n", want: "13", lines: []int{3}},
		{text: "N = 1\n*** a\n&& b\n&& c\nN = 2\n*** b\nN = 3", want: "13", lines: []int{3}},
		{text: "N = (\n\nN = (\n\nN = 3\n\nN = (", want: "3", lines: []int{1, 3, 7}},
		{text: "N = 1\n\nA = " + long + "\nN = 2\n\nN = 3\n", want: "13", lines: []int{3}},
		{text: "A=1\nB=1\nC=1\nD=1\nE=1\nN=2\n\nN = 3\n", want: "3", lines: []int{5}},
		{text: "Name=1\nN=1\nName=2\nN=2\n\nN = 3\n", want: "3", lines: []int{3}},
		{text: "[N = 1] [A = +; N = 2] [N = 3]", want: "13", lines: []int{1}},
		{text: "[N = 1]\n[N = (2\n[N = 3]\n[N = 4]\n", want: "134", lines: []int{3}},
		{text: "[N=1]\n[A=1;B=1;C=1;D=1;N=2]\n[N=3]", want: "13", lines: []int{2}},
		{text: `{"N": 1}` + "\n" + `{"N": "cut` + "\n" + `{"N": 3}` + "\n" + `{"N":`, want: "13", lines: []int{2, 4}},
		{text: "{\"N\": 1}\n{\"N\": 2,\n{\"N\": 3}\noops\n{\"N\": 4}", want: "134", lines: []int{3, 4}},
		{text: `[{"N": 1},{"A": tru, "N": 2},{"N": 3}]`, want: "13", lines: []int{1}},
		{text: "[\n  {\"N\": 1},\n  {N: {\n    \"N\": 2}},\n  {\"N\": 3}\n]", want: "13", lines: []int{3}},
		{text: "<classads>\n" + xml1 + "<c><a n='N'><i/></a></c>" + xml3 + "</classads>", want: "13", lines: []int{5}},
		{text: xml1 + "<c>\n<b>\n" + xml3, want: "13", lines: []int{5}},

		// Going on would lose good ads unseen, or pass a cut file for a whole one.
		{text: `[{"N": 1},{N: 2},{"N": 3}]`, want: "1", final: true},
		{text: "[\n{\"N\": 1},\n{\"N\":", want: "1", final: true},
		{text: "<classads>\n" + xml1, want: "1", final: true},
	} {
		for _, source := range []io.Reader{strings.NewReader(c.text), iotest.OneByteReader(strings.NewReader(c.text))} {
			got, lines, err := readSkipping(source)
			if got != c.want || !slices.Equal(lines, c.lines) || (err != nil) != c.final {
				t.Errorf("%.80q: got %s, bad lines %v, %v; want %s, %v", c.text, got, lines, err, c.want, c.lines)
			}
		}
	}
}

func TestSkipCanRefuse(t *testing.T) {
	r := classad.NewReader(strings.NewReader("N = (\n\nN = 2\n"), "in")
	r.Skip = func(*classad.SyntaxError) bool { return false }
	for range 2 {
		if ad, err := r.Read(); err == nil || !strings.HasPrefix(err.Error(), "in:1:") {
			t.Errorf("got %v, %v", ad, err)
		}
	}
}

func TestAFailedStreamIsNotSkipped(t *testing.T) {
	broken := errors.New("broken")
	_, lines, err := readSkipping(io.MultiReader(strings.NewReader("N = (\nA = 1\n"), iotest.ErrReader(broken)))
	if !errors.Is(err, broken) || lines != nil {
		t.Errorf("got %v, having skipped %v", err, lines)
	}
}

// FuzzSkip checks that skipping ends, and changes nothing before the first fault.
func FuzzSkip(f *testing.F) {
	for _, seed := range []string{
		"N = 1\n\nN = (\n\nN = 3", "[N=1]\n[N=(\n[N=3]", "{\"N\":1}\n{\n{\"N\":3}", "<c/>\n<c><\n<c/>",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		strict := classad.NewReader(strings.NewReader(text), "")
		lenient := classad.NewReader(strings.NewReader(text), "")
		skipped := 0
		lenient.Skip = func(*classad.SyntaxError) bool {
			skipped++
			if skipped > 1000*len(text) {
				t.Fatal("skipping makes no progress")
			}
			return true
		}
		all, _ := lenient.ReadAll()
		if want, err := strict.ReadAll(); err == nil && (skipped > 0 || !equalAds(all, want)) {
			t.Fatalf("a sound text gave %v, with %d skipped", all, skipped)
		}
	})
}

func TestKeepingSomeAdsDoesNotKeepTheRest(t *testing.T) {
	const jobs, every = 4000, 100
	var text strings.Builder
	for job := range jobs {
		fmt.Fprintf(&text, "Args = \"%d %s\"\nToE = [When = %[1]d]\n\n", job, strings.Repeat("x", 500))
	}
	before := liveBytes()
	var kept []*classad.Ad
	job := 0
	for ad, err := range classad.NewReader(strings.NewReader(text.String()), "").All() {
		if err != nil {
			t.Fatal(err)
		}
		if job%every == 0 {
			kept = append(kept, ad)
		}
		job++
	}
	if perAd := (liveBytes() - before) / int64(len(kept)); perAd > 5000 {
		t.Errorf("each kept ad holds %d bytes", perAd)
	}
	runtime.KeepAlive(kept)
	runtime.KeepAlive(&text)
}

// The count is the same in every format, and whether or not a value has been seen before.
func TestThePartsOfAnAdAreLimited(t *testing.T) {
	const tokens, names = 2*len("{1,[a=1;b=2],c+d}") + 1, len("AcdBcdC") + 4*len("abab")
	ad := classad.MustParse("[A = {1, [a = 1; b = 2], c + d}; B = {1, [a = 1; b = 2], c + d}; C = 3]")
	for _, format := range allFormats {
		text, err := write(format, ad, ad)
		if err != nil {
			t.Fatal(err)
		}
		for limits, want := range map[classad.Limits]error{
			{AdTokens: tokens, Names: names}: nil,
			{AdTokens: tokens - 1}:           classad.ErrLimit,
			{Names: names - 1}:               classad.ErrLimit,
		} {
			r := classad.NewReader(strings.NewReader(text), "in")
			r.Limits = limits
			if _, err := r.ReadAll(); !errors.Is(err, want) {
				t.Errorf("%v with %+v: got %v, want %v", format, limits, err, want)
			}
		}
	}
}

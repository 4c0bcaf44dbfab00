package report

import (
	"bufio"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/classads-go/classads/internal/terminal"
	"github.com/classads-go/classads/matchmaking/simulate"
)

// crowded returns a day in which everything happens, to some submitters and as many groups.
// Their names start with the given text.
func crowded(name string, parties int, load float64) *simulate.Result {
	wave := func(height float64) (s simulate.Series) {
		for i := range simulate.MaxSteps {
			s = append(s, load*height*(1+math.Sin(float64(i)/20))/2)
		}
		return s
	}
	tally := func(i int) simulate.Tally {
		wait := int64(load * float64(i+1) * 37)
		return simulate.Tally{
			Jobs: 1_000_000, Completed: int(load * 900_000), Idle: 1000, Work: 9e6, Lost: load * 1e5, Evictions: 40,
			Wait: simulate.Waits{Median: wait, P95: 2 * wait, Worst: 3 * wait},
		}
	}
	r := &simulate.Result{
		Seconds: 86400, Step: 360, Ending: simulate.TimeUp, Drains: 3, Total: tally(0),
		Running: wave(500), Idle: wave(200_000), Held: wave(3),
		Starved: []simulate.Starved{{Submitter: name, Cpus: 8, Jobs: 40, Job: name + "#3.0", Wait: 7000}},
	}
	for _, resource := range []string{"Cpus", "Memory", "Disk", "GPUs", name} {
		r.Resources = append(r.Resources, simulate.Resource{Name: resource, Total: 640, Mean: 300, Used: wave(640)})
	}
	for i := range parties {
		share := simulate.Share{Used: load * 20, Entitled: 25, Usage: wave(40), Entitlement: wave(50)}
		own := fmt.Sprint(name, i)
		r.Submitters = append(r.Submitters, simulate.Submitter{Name: own, Tally: tally(i), Share: share})
		r.Groups = append(r.Groups, simulate.Group{Name: own, Tally: tally(i), Share: share})
		r.Sizes = append(r.Sizes, simulate.Size{Cpus: i + 1, GPUs: i % 2, Tally: tally(i)})
	}
	return r
}

// reports returns one of a simulation, and one of a comparison.
func reports(name string, parties int) []Report {
	before, after := crowded(name, parties, 1), crowded(name, parties, 0.6)
	return []Report{
		{Headline: name, Results: []*simulate.Result{before}, Configs: []string{name}, Asides: []string{name}},
		{Headline: name, Results: []*simulate.Result{before, after}, Configs: []string{name, name}},
	}
}

func screenOf(t *testing.T, r Report, width int, all bool) string {
	t.Helper()
	var text strings.Builder
	out := bufio.NewWriter(&text)
	r.Print(terminal.NewPage(out, terminal.Screen{Width: width, Height: 24}), all)
	if err := out.Flush(); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func pageOf(t *testing.T, r Report) string {
	t.Helper()
	var page strings.Builder
	if err := r.WriteHTML(&page); err != nil {
		t.Fatal(err)
	}
	return page.String()
}

func TestPrintFitsOneScreen(t *testing.T) {
	for _, parties := range []int{0, 1, 2, 3, 4, 5, 3000} {
		for _, r := range reports("a.rather.long.name@submit.example.org", parties) {
			for _, width := range []int{60, 80, 200} {
				screen := screenOf(t, r, width, false)
				lines := strings.Split(screen, "\n")
				if widest(lines) > width || width >= 80 && len(lines) > 24 {
					t.Errorf("%d parties do not fit %d by 24:\n%s", parties, width, screen)
				}
			}
		}
	}
}

func TestPrintCountsWhatItLeavesOut(t *testing.T) {
	r := reports("user", 100)[0]
	screen := screenOf(t, r, 80, false)
	listed := strings.Count(screen, "\n  user9")
	if want := fmt.Sprintf("--all adds %d submitters", 100-listed); !strings.Contains(screen, want) {
		t.Errorf("the screen does not say %q:\n%s", want, screen)
	}
	if !strings.Contains(screen, "\n  user99 ") {
		t.Errorf("the screen lacks the submitter who waited longest:\n%s", screen)
	}
	if screen := screenOf(t, r, 80, true); strings.Count(screen, "\n  group user") != 100 {
		t.Errorf("all is set, and groups are missing:\n%s", screen)
	}
}

func TestUsersTextStaysText(t *testing.T) {
	const name = "<b>&amp;\"'\x1b[2J\u202e</svg><script>"
	for _, r := range reports(name, 2) {
		page := pageOf(t, r)
		for _, text := range []string{page, screenOf(t, r, 80, false)} {
			if strings.ContainsAny(text, "\x1b\u202e") {
				t.Errorf("control codes came through:\n%s", text)
			}
		}
		plain := reports(strings.Repeat("x", len(terminal.Line(name))), 2)[len(r.Results)-1]
		tags, texts := parse(t, page)
		wantTags, _ := parse(t, pageOf(t, plain))
		if diff := cmp.Diff(wantTags, tags); diff != "" {
			t.Errorf("the name changes the elements of the page (-plain +marked up):\n%s", diff)
		}
		for _, want := range []string{terminal.Line(name + "1"), shorten(name+"1", chartNameWidth)} {
			if !slices.Contains(texts, want) {
				t.Errorf("no element has the text %q", want)
			}
		}
	}
}

func TestPageNeedsNothingElse(t *testing.T) {
	for _, r := range reports("user", 2) {
		page := pageOf(t, r)
		for outside := range strings.FieldsSeq("<script <link <img src= href= url( @import NaN ZgotmplZ") {
			if strings.Contains(page, outside) {
				t.Errorf("the page has %q", outside)
			}
		}
		// There are five resources and three queues. Three divisions have waits and losses, and
		// four parties have shares.
		if got := strings.Count(page, "<svg"); got != 5+3+3+3+4 {
			t.Errorf("the page has %d charts", got)
		}
	}
}

// parse returns the names of a page's elements, and its pieces of text.
func parse(t *testing.T, page string) (tags, texts []string) {
	t.Helper()
	decoder := xml.NewDecoder(strings.NewReader(page))
	decoder.Strict, decoder.AutoClose = false, xml.HTMLAutoClose
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return tags, texts
		} else if err != nil {
			t.Fatal(err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			tags = append(tags, token.Name.Local)
		case xml.CharData:
			texts = append(texts, string(token))
		}
	}
}

func TestSimulationOfNoLength(t *testing.T) {
	r := Report{Headline: "Nothing ran.", Results: []*simulate.Result{{}}}
	for _, text := range []string{screenOf(t, r, 80, false), pageOf(t, r)} {
		if !strings.Contains(text, r.Headline) || strings.Contains(text, "NaN") {
			t.Errorf("got:\n%s", text)
		}
	}
}

func TestSparkline(t *testing.T) {
	short := &simulate.Result{Seconds: 35, Step: 10}
	r := Report{Results: []*simulate.Result{short, {Seconds: 60}}}
	got := r.sparkline(curve{simulate.Series{0, 0.01, 4, 8}, short}, 8, 6).Text
	if want := ".▁▄█  "; got != want {
		t.Errorf("got %q; want %q", got, want)
	}
}

func TestShortenKeepsWhatTellsNamesApart(t *testing.T) {
	for name, want := range map[string]string{
		"ann@example":                  "ann@example",
		"ann@submit.example.org":       "ann",
		"group_physics.cms.ann@submit": "...s.cms.ann",
		"研究室の名前です":                     "...名前です",
	} {
		if got := shorten(name, 12); got != want {
			t.Errorf("shorten(%q) = %q; want %q", name, got, want)
		}
	}
}

func TestFindingsSayWhichSide(t *testing.T) {
	idle := []simulate.Job{{ID: "1.0", Status: simulate.Completed}, {ID: "2.0", Status: simulate.Idle}}
	r := Report{Results: []*simulate.Result{
		{Kept: 2, Ending: simulate.Stuck, Total: simulate.Tally{Idle: 1}, Jobs: idle},
		{Kept: 2, Cleared: 3, Total: simulate.Tally{Evictions: 1, Work: 36000, Lost: 9000}},
	}}
	want := []finding{
		{"Old: Nothing can change for the 1 job left. Try classad explain 2.0.", true},
		{"Both: 2 slots kept by jobs that never end, as their ads were not given.", true},
		{"New: 1 eviction lost 2.5 cpu-hours, 25% of the work.", false},
		{"New: The history starts on an empty pool, without the 3 claims in the dump.", false},
	}
	if diff := cmp.Diff(want, r.findings()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestPercentKeepsItsEnds(t *testing.T) {
	for part, want := range map[float64]string{0: "0%", 1: "<1%", 500: "50%", 999: "99%", 1000: "100%"} {
		if got := percent(part, 1000); got != want {
			t.Errorf("percent(%v, 1000) = %s; want %s", part, got, want)
		}
	}
}

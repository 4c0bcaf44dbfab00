package report

import (
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"

	"github.com/classads-go/classads/internal/duration"
	"github.com/classads-go/classads/internal/terminal"
	"github.com/classads-go/classads/internal/words"
	"github.com/classads-go/classads/matchmaking/simulate"
)

//go:embed page.html
var pageTemplate string

// mostCharted is how many parties of a division the charts show. The tables show all.
const mostCharted = 12

// A page is what pageTemplate is given.
type page struct {
	Headline, Start string
	Configs, Asides []string
	Tiles           []tile
	Findings        []finding
	Sections        []section
}

// A tile is one large figure.
type tile struct{ Name, Figure string }

// A section with neither charts nor tables is not shown.
type section struct {
	Title, Text string
	Charts      []chart
	Tables      []table
}

// A table's first column names its rows.
type table struct {
	Titles []string
	Rows   [][]string
}

// WriteHTML writes the report as one page, which has no script and refers to no other file.
func (r Report) WriteHTML(w io.Writer) error {
	t, err := template.New("page").Funcs(template.FuncMap{"plain": terminal.Line}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	divisions := slices.DeleteFunc([]division{r.bySubmitter(), r.byGroup(), r.bySize()}, func(d division) bool {
		return len(d.parties) == 0
	})
	p := page{
		Headline: r.Headline,
		Start:    r.Results[0].Start.UTC().Format("2006-01-02 15:04 MST"),
		Configs:  r.Configs,
		Asides:   r.Asides,
		Tiles:    r.tiles(),
		Findings: r.findings(),
	}
	if r.seconds() > 0 {
		p.Sections = []section{
			r.useSection(), r.waitSection(divisions), r.shareSection(divisions), r.lossSection(divisions),
		}
	}
	p.Sections = append(p.Sections, r.starvedSection(), figureSection(divisions))
	return t.Execute(w, p)
}

func (r Report) tiles() []tile {
	tileOf := func(name string, figure func(*simulate.Result) string) tile {
		return tile{name, change(each(r.Results, figure))}
	}
	return []tile{
		tileOf("Jobs completed", func(r *simulate.Result) string { return words.Number(r.Total.Completed) }),
		tileOf("Cpus used", func(r *simulate.Result) string {
			cpus := resourceOf(r, "Cpus")
			return percent(cpus.Mean, cpus.Total)
		}),
		tileOf("Median wait", func(r *simulate.Result) string { return duration.Format(r.Total.Wait.Median) }),
		tileOf("Worst wait", func(r *simulate.Result) string { return duration.Format(r.Total.Wait.Worst) }),
		tileOf("Work lost", func(r *simulate.Result) string { return percent(r.Total.Lost, r.Total.Work) }),
		tileOf("Jobs starving", func(r *simulate.Result) string { return words.Number(starvedJobs(r)) }),
	}
}

// keys returns one for each result, in a colour of its own.
func (r Report) keys(name string, colors ...string) []key {
	if !r.isComparison() {
		return []key{{name, colors[0]}}
	}
	return []key{
		{strings.TrimSpace(sideName(0) + " " + name), colors[0]},
		{strings.TrimSpace(sideName(1) + " " + name), colors[1]},
	}
}

func (r Report) useSection() section {
	s := section{Title: "Use over time", Text: "A resource counts as used while a slot that holds it is claimed."}
	keys := r.keys("", blue, orange)
	for _, t := range r.resources() {
		note := fmt.Sprintf("%s %s of %s", t.measure, change(t.summaries), t.capacity)
		s.Charts = append(s.Charts, r.lineChart(t.name, note, keys, t.curves, percentScale()))
	}
	running, waiting := r.queues()
	for _, t := range append([]trend{running}, waiting...) {
		note := t.measure + " " + change(t.summaries)
		s.Charts = append(s.Charts, r.lineChart(t.name, note, keys, t.curves, numberScale(t.full)))
	}
	return s
}

func (r Report) waitSection(divisions []division) section {
	s := section{
		Title: "Waiting",
		Text:  "A job's wait is all the time that it spent idle, to the end if it never started.",
	}
	keys := []key{{"median", paleBlue}, {"95th percentile", blue}, {"worst", darkBlue}}
	measure := func(p party) []float64 {
		w := p.lots[0].Wait
		return []float64{float64(w.Median), float64(w.P95), float64(w.Worst)}
	}
	which := "with the longest waits"
	if r.isComparison() {
		keys = slices.Concat(r.keys("median", paleBlue, paleOrange), r.keys("95th", blue, orange))
		measure = func(p party) []float64 {
			before, after := p.lots[0].Wait, p.lots[1].Wait
			return []float64{float64(before.Median), float64(after.Median), float64(before.P95), float64(after.P95)}
		}
		which = "whose waits change most"
	}
	for _, d := range divisions {
		parties, note := charted(d.parties, which)
		c := barChart("By "+d.noun, keys, parties, measure, timeScale)
		c.Note = note
		s.Charts = append(s.Charts, c)
	}
	return s
}

// charted returns the first parties and, if there are others, a note that says which these are.
func charted(parties []party, which string) (first []party, note string) {
	if len(parties) <= mostCharted {
		return parties, ""
	}
	return parties[:mostCharted], fmt.Sprintf("the %d of %s %s", mostCharted, words.Number(len(parties)), which)
}

// largest returns the parties for which a figure is above zero in any result, the largest first.
func largest(parties []party, figure func(lot) float64) []party {
	size := func(p party) float64 { return slices.Max(each(p.lots, figure)) }
	parties = slices.DeleteFunc(slices.Clone(parties), func(p party) bool { return size(p) <= 0 })
	slices.SortStableFunc(parties, func(a, b party) int { return cmp.Compare(size(b), size(a)) })
	return parties
}

func (r Report) shareSection(divisions []division) section {
	s := section{
		Title: "Share against entitlement",
		Text: "Both are in slot weight, which is cpus by default. What is in use is due to those who have jobs: " +
			"to groups by their quotas, and within a group by priority factors.",
	}
	keys := slices.Concat(r.keys("due", paleBlue, paleOrange), r.keys("used", blue, orange))
	for _, d := range divisions {
		parties, note := charted(largest(d.parties, func(l lot) float64 { return max(l.Used, l.Entitled) }), d.noun+"s")
		if note != "" {
			s.Text += fmt.Sprintf(" The charts show %s with the largest shares.", note)
		}
		for _, p := range parties {
			used, due := r.shares(p)
			curves := slices.Concat(due, used)
			if peak(curves...) == 0 {
				continue
			}
			note := fmt.Sprintf("%s, used %s, due %s", d.noun, usedColumn().of(p), dueColumn().of(p))
			s.Charts = append(s.Charts, r.lineChart(p.name, note, keys, curves, numberScale(peak(curves...))))
		}
	}
	return s
}

func (r Report) lossSection(divisions []division) section {
	s := section{
		Title: "Work lost to eviction",
		Text:  "A job that is preempted or held starts again from the beginning. The charts are in cpu-hours.",
	}
	hours := func(l lot) float64 { return l.Lost / duration.Hour }
	for _, d := range divisions {
		parties, note := charted(largest(d.parties, hours), "that lose most")
		if len(parties) > 0 {
			measure := func(p party) []float64 { return each(p.lots, hours) }
			c := barChart("By "+d.noun, r.keys("", blue, orange), parties, measure, numberScale)
			c.Note = note
			s.Charts = append(s.Charts, c)
		}
	}
	return s
}

func (r Report) starvedSection() section {
	s := section{
		Title: "Who starves",
		Text: "Idle jobs of one submitter and size starve if, while other jobs started, none of them did " +
			"for the last hour, or the last half of a shorter simulation.",
	}
	for side, result := range r.Results {
		t := table{Titles: []string{"Submitter", "Size", "Jobs", "Longest idle", "For"}}
		if r.isComparison() {
			t.Titles[0] = sideName(side) + ": submitter"
		}
		for _, starved := range result.Starved {
			t.Rows = append(t.Rows, []string{
				starved.Submitter, sizeName(starved.Cpus, starved.GPUs), words.Number(starved.Jobs),
				starved.Job, duration.Format(starved.Wait),
			})
		}
		if len(t.Rows) > 0 {
			s.Tables = append(s.Tables, t)
		}
	}
	return s
}

func figureSection(divisions []division) section {
	s := section{Title: "All figures", Text: "Used and due are means. Idle jobs are counted at the end."}
	for _, d := range divisions {
		shown := slices.DeleteFunc(columns(), func(c column) bool { return c.isShare && !d.hasShares })
		t := table{Titles: append([]string{"By " + d.noun}, each(shown, func(c column) string { return c.title })...)}
		for _, p := range d.parties {
			t.Rows = append(t.Rows, append([]string{p.name}, each(shown, func(c column) string { return c.of(p) })...))
		}
		s.Tables = append(s.Tables, t)
	}
	return s
}

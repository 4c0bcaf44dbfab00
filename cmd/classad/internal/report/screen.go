package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/classads-go/classads/internal/duration"
	"github.com/classads-go/classads/internal/terminal"
	"github.com/classads-go/classads/internal/words"
)

// gutter is the space that a [terminal.Table] leaves before each column.
const gutter = 2

// Print writes the report for a terminal. Unless all is set, it leaves out the rows that do not
// fit on one screen.
func (r Report) Print(page *terminal.Page, all bool) {
	findings := r.findings()
	page.Heading("%s", r.Headline)
	charts := r.printTrends(page, all)

	// The lines that are left are for parties, but for three gaps, the titles and the prompt.
	room := page.Height - len(terminal.Wrap(r.Headline, page.Width)) - charts - 5
	for _, f := range findings {
		room -= len(terminal.Wrap(f.Text, page.Width))
	}
	if all {
		room = math.MaxInt
	}
	r.printParties(page, room)

	if len(findings) > 0 {
		page.Gap()
	}
	for _, f := range findings {
		style := terminal.Plain
		if f.IsBad {
			style = terminal.Yellow
		}
		page.Item(style, "", "%s", f.Text)
	}
}

// printTrends prints a small chart of each, and returns the number of lines that they take.
func (r Report) printTrends(page *terminal.Page, all bool) (lines int) {
	const mostResources, nameWidth, leastWidth, mostWidth = 3, 12, 8, 96
	if r.seconds() == 0 {
		return 0
	}
	trends := r.resources()
	if !all && len(trends) > mostResources {
		// After the cpus come the resources that were scarcest.
		slices.SortStableFunc(trends[1:], func(a, b trend) int {
			return cmp.Compare(peak(b.curves...), peak(a.curves...))
		})
		trends = trends[:mostResources]
	}
	_, waiting := r.queues()
	trends = append(trends, waiting...)

	var names, summaries []string
	for i, t := range trends {
		if t.capacity != "" && !r.isComparison() {
			t.summaries[0] += " of " + t.capacity
		}
		for side := range t.summaries {
			t.summaries[side] = t.measure + " " + t.summaries[side]
		}
		trends[i].name = terminal.Clip(t.name, nameWidth)
		names, summaries = append(names, trends[i].name), append(summaries, t.summaries...)
	}
	width := (page.Width-gutter-widest(names))/len(r.Results) - 2*gutter - widest(summaries)
	width = min(max(width, leastWidth), mostWidth)

	titles := []string{""}
	for side := range r.Results {
		titles = append(titles, ">"+r.timeAxis(side, width), "")
	}
	table := terminal.NewTable(titles...)
	for _, t := range trends {
		row := []any{t.name}
		for side, c := range t.curves {
			row = append(row, r.sparkline(c, t.full, width), t.summaries[side])
		}
		table.Row(row...)
	}
	page.Gap()
	page.Table(table)
	return len(trends) + 1
}

// timeAxis is the title of a column of charts.
func (r Report) timeAxis(side, width int) string {
	start := "0"
	if r.isComparison() {
		start = sideName(side)
	}
	return fmt.Sprintf("%s%*s", start, width-len(start), duration.Format(r.seconds()))
}

// sparkline draws a curve in one line. A dot is zero, and a blank is after the end.
func (r Report) sparkline(c curve, full float64, width int) terminal.Cell {
	blocks := []rune("▁▂▃▄▅▆▇█")
	step := float64(r.seconds()) / float64(width)
	var line strings.Builder
	for i := range width {
		switch value := c.mean(float64(i)*step, float64(i+1)*step); {
		case math.IsNaN(value):
			line.WriteByte(' ')
		case value <= 0:
			line.WriteByte('.')
		default:
			level := int(math.Round(value / full * float64(len(blocks))))
			line.WriteRune(blocks[min(max(level, 1), len(blocks))-1])
		}
	}
	return terminal.Cell{Text: line.String(), Style: terminal.Green}
}

// A row is a party as the screen shows it.
type row struct {
	party
	prefix   string // of the name
	hasShare bool
	style    terminal.Style
}

// printParties prints a table that has about the given number of lines below its titles.
func (r Report) printParties(page *terminal.Page, lines int) {
	rows, leftOut := r.rows(lines)
	columns, nameWidth, spare := layOut(rows, page.Width)

	const leastChart, mostChart = len("Use in time"), 32
	chartWidth := min(spare-gutter, mostChart)
	hasCharts := chartWidth >= leastChart && !r.isComparison() && r.seconds() > 0 && hasShares(rows)
	titles := append([]string{""}, each(columns, func(c column) string { return ">" + c.title })...)
	if hasCharts {
		titles = append(titles, ">"+fmt.Sprintf("%-*s", chartWidth, "Use in time"))
	}
	full := 0.0
	for _, row := range rows {
		used, _ := r.shares(row.party)
		full = max(full, peak(used...))
	}

	table := terminal.NewTable(titles...)
	for _, row := range rows {
		name := row.prefix + shorten(row.name, nameWidth-len(row.prefix))
		cells := []any{terminal.Cell{Text: name, Style: row.style}}
		for _, c := range columns {
			cells = append(cells, terminal.Cell{Text: row.figure(c), Style: row.style})
		}
		if used, _ := r.shares(row.party); hasCharts && len(used[0].values) > 0 {
			cells = append(cells, r.sparkline(used[0], full, chartWidth))
		}
		table.Row(cells...)
	}
	page.Gap()
	page.Table(table)
	if len(leftOut) > 0 {
		page.Item(terminal.Faint, "  ", "--all adds %s.", words.List(leftOut))
	}
}

func (r row) figure(c column) string {
	if c.isShare && !r.hasShare {
		return ""
	}
	return c.of(r.party)
}

func hasShares(rows []row) bool {
	return slices.ContainsFunc(rows, func(r row) bool { return r.hasShare })
}

// rows returns all jobs, and then the most notable parties of each division. It counts in words
// those that there are no lines for.
func (r Report) rows(lines int) (rows []row, leftOut []string) {
	submitters, groups, sizes := r.bySubmitter(), r.byGroup(), r.bySize()
	dropDomain(submitters.parties)
	if len(sizes.parties) == 1 {
		sizes.parties = nil
	}
	divisions := []division{submitters, groups, sizes}

	rows = []row{{party: r.allJobs(), style: terminal.Bold}}
	shown := deal(lines-len(rows), each(divisions, func(d division) int { return len(d.parties) }))
	for i, d := range divisions {
		prefix := ""
		if d.noun == groups.noun {
			prefix = "group "
		}
		for _, p := range d.parties[:shown[i]] {
			rows = append(rows, row{party: p, prefix: prefix, hasShare: d.hasShares})
		}
		if rest := len(d.parties) - shown[i]; rest > 0 {
			leftOut = append(leftOut, words.Count(rest, d.noun))
		}
	}
	return rows, leftOut
}

// dropDomain takes the @domain from the names, if all have the same one.
func dropDomain(submitters []party) {
	domains := each(submitters, func(p party) string {
		_, domain, _ := strings.Cut(p.name, "@")
		return domain
	})
	if len(slices.Compact(domains)) == 1 {
		for i, p := range submitters {
			submitters[i].name = strings.TrimSuffix(p.name, "@"+domains[0])
		}
	}
}

// deal gives out lines in turn to those that want them, and at least one to each. If there are
// too few, it keeps one back to say so.
func deal(lines int, wanted []int) []int {
	total := 0
	for _, n := range wanted {
		total += n
	}
	if total <= lines {
		return wanted
	}
	lines--
	dealt := make([]int, len(wanted))
	for turn := 0; turn == 0 || lines > 0; turn++ {
		for i := range wanted {
			if dealt[i] < wanted[i] && (turn == 0 || lines > 0) {
				dealt[i]++
				lines--
			}
		}
	}
	return dealt
}

// layOut returns the most important columns that fit in a width, the room for the names, and
// what is spare.
func layOut(rows []row, width int) (kept []column, nameWidth, spare int) {
	const leastNameWidth = 22
	longestName := widest(each(rows, func(r row) string { return r.prefix + terminal.Line(r.name) }))
	kept = slices.DeleteFunc(columns(), func(c column) bool {
		return c.importance == 0 || c.isShare && !hasShares(rows)
	})
	for {
		room := width - gutter
		for _, c := range kept {
			room -= gutter + max(len(c.title), widest(each(rows, func(r row) string { return r.figure(c) })))
		}
		if room >= min(longestName, leastNameWidth) || len(kept) == 1 {
			return kept, min(room, longestName), room - longestName
		}
		least := slices.MinFunc(kept, func(a, b column) int { return a.importance - b.importance })
		kept = slices.DeleteFunc(kept, func(c column) bool { return c.title == least.title })
	}
}

func widest(texts []string) int { return slices.Max(each(texts, terminal.Width)) }

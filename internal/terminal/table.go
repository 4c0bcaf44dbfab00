package terminal

import (
	"fmt"
	"strings"
)

const (
	gutter         = "  "
	minColumnWidth = 12
)

// A Table is rows of text in aligned columns, indented by two spaces. If it is
// wider than the page, its widest columns of text are wrapped.
type Table struct {
	titles []string
	right  []bool
	rows   [][]Cell
}

// A Cell is text in a style.
type Cell struct {
	Text  string
	Style Style
}

// NewTable returns a table with the given column titles. A title that starts
// with ">" marks a column of numbers, which is aligned right and never wrapped. If
// all titles are empty there is no line for them.
func NewTable(titles ...string) *Table {
	t := &Table{}
	for _, title := range titles {
		title, right := strings.CutPrefix(title, ">")
		t.titles = append(t.titles, Line(title))
		t.right = append(t.right, right)
	}
	return t
}

// Row adds a row, with a value for each column: a Cell, or anything that
// fmt.Sprint prints. Columns left out at the end are empty.
func (t *Table) Row(values ...any) {
	row := make([]Cell, len(t.titles))
	for i, value := range values {
		cell, ok := value.(Cell)
		if !ok {
			cell.Text = fmt.Sprint(value)
		}
		row[i] = Cell{Line(cell.Text), cell.Style}
	}
	t.rows = append(t.rows, row)
}

// Table prints t, unless it has no rows.
func (p *Page) Table(t *Table) {
	if len(t.rows) == 0 {
		return
	}
	widths, _ := t.fit(p.Width)
	if strings.Join(t.titles, "") != "" {
		titles := make([]Cell, len(t.titles))
		for i, title := range t.titles {
			titles[i] = Cell{title, Faint}
		}
		p.row(t, titles, widths)
	}
	for _, row := range t.rows {
		p.row(t, row, widths)
	}
}

// Records prints t as a table if that splits no word, and else with a line for
// each cell. It suits long names, which people copy.
func (p *Page) Records(t *Table) {
	if _, whole := t.fit(p.Width); whole {
		p.Table(t)
		return
	}
	for _, row := range t.rows {
		list := NewTable("", "")
		for i, cell := range row {
			list.Row(Cell{t.titles[i], Faint}, cell)
		}
		p.Gap()
		p.Table(list)
	}
}

// fit returns the width of each column, and whether all words stay whole.
func (t *Table) fit(room int) (widths []int, whole bool) {
	widths = make([]int, len(t.titles))
	longestWords := make([]int, len(t.titles))
	excess := -room
	for i, title := range t.titles {
		widths[i], longestWords[i] = Width(title), minColumnWidth
		for _, row := range t.rows {
			widths[i] = max(widths[i], Width(row[i].Text))
			for word := range strings.FieldsSeq(row[i].Text) {
				if len(word) > longestWords[i] {
					longestWords[i] = max(longestWords[i], Width(word))
				}
			}
		}
		if !t.right[i] {
			widths[i] = min(widths[i], room)
		}
		excess += len(gutter) + widths[i]
	}
	excess = t.narrow(widths, excess, func(i int) int { return longestWords[i] })
	t.narrow(widths, excess, func(int) int { return minColumnWidth })
	return widths, excess <= 0
}

// narrow takes the excess from the widest columns of text, down to their least
// widths, and returns what remains of it.
func (t *Table) narrow(widths []int, excess int, least func(column int) int) int {
	for ; excess > 0; excess-- {
		widest := -1
		for i, width := range widths {
			if !t.right[i] && width > least(i) && (widest < 0 || width > widths[widest]) {
				widest = i
			}
		}
		if widest < 0 {
			break
		}
		widths[widest]--
	}
	return excess
}

func (p *Page) row(t *Table, row []Cell, widths []int) {
	cells, height := make([][]string, len(row)), 1
	for i, cell := range row {
		cells[i] = []string{cell.Text}
		if Width(cell.Text) > widths[i] {
			cells[i] = Wrap(cell.Text, widths[i])
		}
		height = max(height, len(cells[i]))
	}
	for y := range height {
		var line strings.Builder
		for i, lines := range cells {
			text := ""
			if y < len(lines) {
				text = lines[y]
			}
			padding := strings.Repeat(" ", max(widths[i]-Width(text), 0))
			text = p.Paint(row[i].Style, text)
			if t.right[i] {
				text, padding = padding, text
			}
			line.WriteString(gutter)
			line.WriteString(text)
			line.WriteString(padding)
		}
		p.println(strings.TrimRight(line.String(), " "))
	}
}

package main

import (
	"bufio"
	"fmt"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/terminal"
)

// A table prints values for each ad, laid out as HTCondor's ad_printmask.cpp does.
type table struct {
	columns []column

	beforeRow, afterRow string
	between             string // two columns
	headings            bool

	letters      string        // of the latest --af
	printfFormat *printfFormat // of a --printf whose expression is yet to come

	out      *bufio.Writer
	evaluate func(classad.Expr, placedAd) classad.Value
	rows     [][]string // held until the widths under the headings are known
	cells    []string
}

// A column is one value of each ad.
type column struct {
	expr    classad.Expr
	format  printfFormat
	heading string

	// The two halves of a job's id meet at the dot.
	rightAligned, joinsPrevious bool
}

// setLetters begins an --af. The latest one decides what parts the values.
func (t *table) setLetters(letters string) error {
	if i := strings.IndexFunc(letters, func(r rune) bool { return !strings.ContainsRune("hjlVro,tng", r) }); i >= 0 {
		return fmt.Errorf("it has no letter %.1q: choose from h j l V r t , n g", letters[i:])
	}
	t.letters, t.beforeRow, t.afterRow = letters, "", "\n"
	afterValue, beforeValue := "", " "
	for _, letter := range letters {
		switch letter {
		case 'h':
			t.headings = true
		case ',':
			afterValue = ","
		case 'n':
			afterValue = "\n"
		case 't':
			beforeValue = "\t"
		case 'g':
			t.beforeRow, beforeValue = "\n", ""
		}
	}
	t.between = afterValue + beforeValue
	if strings.Contains(letters, "j") {
		t.addJobID()
	}
	return nil
}

func (t *table) addJobID() {
	cluster, proc := printfFormat{verb: 'd', after: "."}, printfFormat{verb: 'd'}
	if t.headings {
		cluster.width, proc.width, proc.flags = 4, 3, "-"
	} else if strings.Contains(t.letters, "l") {
		cluster.before = "ID = "
	}
	t.columns = append(t.columns,
		column{expr: classad.MustParseExpr("ClusterId"), format: cluster, heading: " ID", rightAligned: true},
		column{expr: classad.MustParseExpr("ProcId"), format: proc, joinsPrevious: true})
}

func (t *table) addAutoformat(text string) error {
	format := printfFormat{verb: 'v'}
	switch {
	case strings.ContainsAny(t.letters, "ro"):
		format.verb = 'r'
	case strings.Contains(t.letters, "V"):
		format.verb = 'V'
	}
	if strings.Contains(t.letters, "l") && !t.headings {
		format.before = text + " = "
	}
	return t.addColumn(text, format)
}

// addPrintfWord takes a format and an expression in turn.
func (t *table) addPrintfWord(word string) error {
	if format := t.printfFormat; format != nil {
		t.printfFormat = nil
		return t.addColumn(word, *format)
	}
	format, err := parsePrintf(word)
	t.printfFormat = &format
	return err
}

func (t *table) addColumn(text string, format printfFormat) error {
	x, err := parseOption(text)
	t.columns = append(t.columns, column{expr: x, format: format, heading: text})
	return err
}

// begin readies a table whose columns are all known.
func (t *table) begin(a *app, evaluate func(classad.Expr, placedAd) classad.Value) {
	t.out, t.evaluate = a.stdout, evaluate
	for i := range t.columns {
		t.columns[i].format.forTerminal = a.page.Terminal
	}
}

func (t *table) print(ad placedAd) error {
	t.cells = t.cells[:0]
	for i := range t.columns {
		cell, err := t.cell(&t.columns[i], ad)
		if err != nil {
			return err
		}
		t.cells = append(t.cells, cell)
	}
	if t.headings {
		t.rows = append(t.rows, slices.Clone(t.cells))
		return nil
	}
	return t.printRow(t.cells)
}

func (t *table) cell(c *column, ad placedAd) (string, error) {
	written, isAttribute := c.expr, false
	if c.expr.Op() == classad.OpRef && c.expr.Parens() == 0 {
		written, isAttribute = ad.Get(c.expr.Name())
	}
	switch c.format.verb {
	case 0:
		return c.format.before, nil
	case 'r':
		return c.format.expression(written)
	}
	// Like condor_status, leave the inside of a list or an ad as it was written.
	v, isValue := written.Value()
	if !isAttribute || !isValue {
		v = t.evaluate(c.expr, ad)
	}
	if c.format.verb == 's' && isAttribute && v.Kind() != classad.StringKind {
		return c.format.expression(written)
	}
	return c.format.value(v)
}

func (t *table) printRow(cells []string) error {
	t.out.WriteString(t.beforeRow)
	for i, cell := range cells {
		if i > 0 && !t.columns[i].joinsPrevious {
			t.out.WriteString(t.between)
		}
		t.out.WriteString(cell)
	}
	_, err := t.out.WriteString(t.afterRow) // the writer keeps its first error
	return err
}

func (*table) flush() error { return nil }

// close prints the rows that wait for their headings.
func (t *table) close() error {
	if !t.headings {
		return nil
	}
	var headings []string
	for i, c := range t.columns {
		width := terminal.Width(c.heading)
		for _, row := range t.rows {
			width = max(width, terminal.Width(row[i]))
		}
		headings = append(headings, pad(c.heading, width, false))
		for _, row := range t.rows {
			row[i] = pad(row[i], width, c.rightAligned)
		}
	}
	for _, row := range slices.Insert(t.rows, 0, headings) {
		if err := t.printRow(row); err != nil {
			return err
		}
	}
	return nil
}

func pad(text string, width int, rightAligned bool) string {
	spaces := strings.Repeat(" ", width-terminal.Width(text))
	if rightAligned {
		return spaces + text
	}
	return text + spaces
}

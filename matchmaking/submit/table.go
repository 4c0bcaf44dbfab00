package submit

import (
	"slices"
	"strconv"
	"strings"

	"github.com/classads-go/classads/matchmaking/internal/macro"
)

// A table says how the items of a queue statement are split among its variables.
type table struct {
	separators string
	keepSpace  bool
	header     int // the row that names the columns, or -1
	skip       int // how many further rows are no items
}

// plainTable is how items are split unless the statement says "table".
var plainTable = table{separators: ", \t", header: -1}

// parseTable reads "table", or "table(option, option=value)".
func parseTable(text string) table {
	t := table{separators: ","}
	_, options, _ := strings.Cut(strings.TrimSuffix(text, ")"), "(")
	for option := range strings.SplitSeq(options, ",") {
		name, setting, _ := strings.Cut(option, "=")
		setting = macro.Trim(setting)
		n, err := strconv.Atoi(setting)
		switch strings.ToLower(macro.Trim(name)) {
		case "standard":
			t = plainTable
		case "csv":
			t = table{separators: ",", header: -1}
		case "header":
			t.header = n
			if err != nil {
				t.header = -1
			}
		case "skip":
			t.skip = max(n, 0)
		case "trim":
			t.keepSpace = strings.EqualFold(setting, "false")
		case "sep":
			t.separators = setting[:min(len(setting), 1)]
		}
	}
	return t
}

// takeHeader takes the variables from the header, if there is one, and drops the
// rows that are no items.
func (st *queueStatement) takeHeader() {
	t := st.table
	if t.header < 0 || t.header >= len(st.items) {
		return
	}
	st.variables = nil
	for column := range strings.FieldsFuncSeq(st.items[t.header], func(r rune) bool {
		return strings.ContainsRune(t.separators, r)
	}) {
		st.variables = append(st.variables, macro.Trim(column))
	}
	st.items = slices.Delete(st.items, t.header, t.header+1)
	// HTCondor skips rows only when the header is not the first (submit_utils.cpp).
	if t.header > 0 {
		st.items = st.items[min(t.header-1+min(t.skip, len(st.items)), len(st.items)):]
	}
}

// assign splits an item among the variables. The last takes all that is left.
func (st *queueStatement) assign(variables []*macro.Entry, row int) {
	if len(variables) == 0 {
		return
	}
	rest, separators := st.items[row], st.table.separators
	if st.table == plainTable && strings.Contains(rest, unitSeparator) {
		separators = unitSeparator
	}
	for i, e := range variables {
		e.Raw, rest = rest, ""
		if end := strings.IndexAny(e.Raw, separators); end >= 0 && i < len(variables)-1 {
			e.Raw, rest = e.Raw[:end], e.Raw[end+1:]
		}
		if !st.table.keepSpace {
			e.Raw, rest = macro.Trim(e.Raw), macro.Trim(rest)
		}
	}
}

// unitSeparator, where an item has it, is all that parts its columns.
const unitSeparator = "\x1f"

package submit

import (
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/internal/macro"
)

// queueSyntax is what follows the word "queue", once its macros are expanded:
//
//	[count] [variables] [in|from|matching [options] [slice] items]
type queueSyntax struct {
	Head    []string      `parser:"@Word*"`
	Source  string        `parser:"( @( Source | SourceAndOpen )"`
	Options []queueOption `parser:"  @@*"`
	Items   string        `parser:"  @Items? )?"`
}

type queueOption struct {
	Kind  string `parser:"  @Kind"`
	Table string `parser:"| @Table"`
	Slice *slice `parser:"| @Slice"`
}

// A slice chooses among the items, as in Python: its start, end and step, each of
// which may be left out.
type slice struct{ parts [3]*int }

// Capture reads a slice such as [1:10:2].
func (s *slice) Capture(tokens []string) error {
	for i, part := range strings.SplitN(strings.Trim(tokens[0], "[]"), ":", len(s.parts)) {
		if macro.Trim(part) == "" {
			continue
		}
		n, err := strconv.Atoi(macro.Trim(part))
		if err != nil || i == 2 && n < 1 {
			return errors.New("a slice has whole numbers, and a step of at least 1")
		}
		s.parts[i] = &n
	}
	return nil
}

var queueParser = sync.OnceValue(func() *participle.Parser[queueSyntax] {
	space, items := lexer.Rule{Name: "space", Pattern: `\s+`}, lexer.Rule{Name: "Items", Pattern: `(?s).+`}
	return participle.MustBuild[queueSyntax](participle.Lexer(lexer.MustStateful(lexer.Rules{
		"Root": {
			space,
			{Name: "Source", Pattern: `(?i)(in|from|matching)(\s+|$)`, Action: lexer.Push("Options")},
			{Name: "SourceAndOpen", Pattern: `(?i)(in|from|matching)\(`, Action: lexer.Push("List")},
			{Name: "Word", Pattern: `\S+`},
		},
		"Options": {
			space,
			{Name: "Kind", Pattern: `(?i)(files|dirs|any)\s`},
			{Name: "Table", Pattern: `(?i)table(\([^)]*\)|\s)`},
			{Name: "Slice", Pattern: `\[[-+\d\s:]*\]`},
			items,
		},
		"List": {items},
	})))
})

// headSyntax parts a count, which may be an expression, from the variables.
var headSyntax = regexp.MustCompile(`^(.*?)((?:[\s,]*[A-Za-z_][\w.]*)*)[\s,]*$`)

// digitAfterMark matches a name like file_1, which parse_queue_args in
// submit_utils.cpp does not take for a variable.
var digitAfterMark = regexp.MustCompile(`[\w.]*[_.]\d[\w.]*`)

// A queueStatement is a queue statement that has been read.
type queueStatement struct {
	position  classad.Position
	count     int64    // of the jobs for each item
	variables []string // none if the statement has no items
	items     []string
	slice     slice
	table     table

	warnedOfShortItem bool
}

const queueForms = "write queue COUNT, queue NAME in (A, B), queue NAMES from FILE or queue NAME matching PATTERN"

func (s *submission) readQueue(arguments string, position classad.Position, rest *macro.Scanner) (
	*queueStatement, error,
) {
	text, _, err := s.reader.ExpandNow(arguments, position)
	if err != nil {
		return nil, err
	}
	st := &queueStatement{position: position, count: 1, table: plainTable}
	if macro.Trim(text) == "" {
		return st, nil
	}
	parsed, err := queueParser().ParseString("", text)
	if err != nil {
		return nil, macro.Fixable(fmt.Errorf("%s is not a queue statement", macro.Quote("queue "+text)), queueForms)
	}
	count := strings.Join(parsed.Head, " ")
	if parsed.Source != "" {
		head := headSyntax.FindStringSubmatch(count)
		count, st.variables = head[1], macro.SplitList(head[2])
		if name := digitAfterMark.FindString(head[2]); name != "" {
			return nil, macro.Fixable(fmt.Errorf("condor_submit takes the end of %s for a count", name),
				"rename it so that its digits follow a letter")
		}
		if err := s.readItems(st, parsed, rest); err != nil {
			return nil, err
		}
	}
	if count != "" {
		n, ok := s.evaluate(count).Number()
		if !ok || !(n >= 0) {
			return nil, macro.Fixable(fmt.Errorf("%s is not a number of jobs", macro.Quote(count)), queueForms)
		}
		st.count = int64(min(n, MaxJobs+1))
	}
	return st, nil
}

// evaluate returns the value of a constant expression, or error.
func (s *submission) evaluate(text string) classad.Value {
	x, err := s.exprs.Parse(text)
	if err != nil {
		return classad.Error()
	}
	v, _ := s.site.env.Eval(x, nil, nil)
	return v
}

func (s *submission) readItems(st *queueStatement, parsed *queueSyntax, rest *macro.Scanner) (err error) {
	source, items := strings.ToLower(macro.Trim(parsed.Source)), macro.Trim(parsed.Items)
	if word, opened := strings.CutSuffix(source, "("); opened {
		source, items = word, "("+items
	}
	kind, err := st.readOptions(source, parsed.Options)
	if err != nil {
		return err
	}
	switch {
	case items == "":
		return macro.Fixable(fmt.Errorf("nothing follows %s", source), queueForms)
	case items[0] == '(':
		st.items, err = inlineItems(items[1:], rest)
	case source == "from":
		st.items, err = s.fileItems(items, st.position)
	default:
		st.items = []string{items}
	}
	if source != "from" {
		st.items = macro.SplitList(strings.Join(st.items, " "))
	}
	if source == "matching" && err == nil {
		st.items, err = s.matching(st.items, kind, st.position)
	}
	st.takeHeader()
	if len(st.variables) == 0 {
		st.variables = []string{"Item"}
	}
	return err
}

// readOptions returns the kind of file that "matching" is confined to.
func (st *queueStatement) readOptions(source string, options []queueOption) (kind string, err error) {
	for _, option := range options {
		switch {
		case option.Slice != nil:
			st.slice = *option.Slice
		case option.Kind != "" && source == "matching":
			kind = strings.ToLower(macro.Trim(option.Kind))
		case option.Table != "" && source == "from":
			st.table = parseTable(option.Table)
		default:
			return "", fmt.Errorf("%s cannot follow %s", macro.Trim(option.Kind+option.Table), source)
		}
	}
	return kind, nil
}

// inlineItems returns the lines of a list in parentheses, from just after the first.
func inlineItems(first string, rest *macro.Scanner) ([]string, error) {
	var lines []string
	first, closed := strings.CutSuffix(first, ")")
	if macro.Trim(first) != "" {
		lines = append(lines, macro.Trim(first))
	}
	for !closed {
		line, _, err := rest.Next()
		switch {
		case err != nil:
			return nil, err
		case line == "":
			return nil, macro.Fixable(errors.New("the list of items is not closed"),
				"end it with a line that starts with )")
		case line[0] == ')':
			closed = true
		default:
			lines = append(lines, line)
		}
	}
	return lines, nil
}

// fileItems returns the lines of a file. A # there starts no comment.
func (s *submission) fileItems(name string, position classad.Position) ([]string, error) {
	switch {
	case strings.HasSuffix(name, "|"):
		return nil, s.reader.RefuseCommand(name, position)
	case name == "-":
		return nil, macro.Fixable(errors.New("items are not read from standard input"), "put them in a file")
	}
	text, err := s.file.files.Read(name)
	switch limit := s.reader.Limits.InputBytes; {
	case errors.Is(err, fs.ErrNotExist):
		return nil, macro.Fixable(err, "as with condor_submit, a relative path starts at the working directory")
	case err != nil:
		return nil, err
	case len(text) > limit:
		return nil, macro.LimitError("the file of items holds more than %d bytes", limit)
	case strings.Contains(text, "\x00"):
		return nil, fmt.Errorf("%s is not a text file: it has a NUL byte", name)
	}
	var items []string
	number := 0
	for line := range macro.Lines(text) {
		number++
		if line == "" {
			s.reader.Warn(config.Misread, classad.Position{File: name, Line: number},
				"a blank line is passed over here, but condor_submit queues a job for it", "remove it")
			continue
		}
		if len(items) == maxItems {
			return nil, macro.LimitError("the file has more than %d items", maxItems)
		}
		items = append(items, line)
	}
	return items, nil
}

// maxItems leaves room for a slice of a list that is too long to queue whole.
const maxItems = 4 * MaxJobs

// matching returns the paths that match the patterns, without repeats. That of a
// directory ends in a slash.
func (s *submission) matching(patterns []string, kind string, position classad.Position) ([]string, error) {
	var paths []string
	seen := make(map[string]bool)
	for _, pattern := range patterns {
		found, err := s.file.files.Glob(pattern)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", macro.Quote(pattern), err)
		}
		found = slices.DeleteFunc(found, func(name string) bool {
			isDirectory := s.file.files.IsDirectory(name)
			wantsDirectory := kind == "dirs" || strings.HasSuffix(pattern, "/")
			return isDirectory && kind == "files" || !isDirectory && wantsDirectory
		})
		if len(found) == 0 {
			s.reader.Warn(config.Remark, position, macro.Quote(pattern)+" matches nothing", "")
		}
		for _, name := range found {
			if s.file.files.IsDirectory(name) {
				name += "/"
			}
			if !seen[name] {
				seen[name] = true
				paths = append(paths, name)
			}
		}
	}
	return paths, nil
}

// rows returns the indexes of the items that the slice chooses. A statement with
// no items has one row.
func (st *queueStatement) rows() []int {
	if len(st.variables) == 0 {
		return []int{0}
	}
	bound := func(written *int, fallback int) int {
		switch {
		case written == nil:
			return fallback
		case *written < 0:
			return max(*written+len(st.items), 0)
		}
		return min(*written, len(st.items))
	}
	parts := st.slice.parts
	start, end, step := bound(parts[0], 0), bound(parts[1], len(st.items)), max(bound(parts[2], 1), 1)
	var rows []int
	for row := start; row < end; row += step {
		rows = append(rows, row)
	}
	return rows
}

package macro

import (
	"cmp"
	"errors"
	"iter"
	"regexp"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/release"
)

// Blanks are the white space of the language, which is ASCII only.
const Blanks = " \t\n\v\f\r"

// Trim removes the blanks at both ends.
func Trim(s string) string {
	if s == "" || s[0] > ' ' && s[len(s)-1] > ' ' {
		return s
	}
	return strings.Trim(s, Blanks)
}

// CutWord returns the text up to the first blank, and the trimmed rest.
func CutWord(s string) (word, rest string) {
	if i := strings.IndexAny(s, Blanks); i >= 0 {
		return s[:i], Trim(s[i:])
	}
	return s, ""
}

// A Scanner yields the logical lines of a file or a template: trimmed, joined
// at backslashes, and with neither comments nor empty ones.
type Scanner struct {
	reader *Reader
	rest   string
	from   string // the text from the start of the last logical line on
	file   string
	number int // of the last physical line read

	// locate, unless nil, gives the position of a line that is not in a file of
	// its own. For a template, it is that of the "use" line.
	locate   func(line int) classad.Position
	template string
	depth    int // how many templates led here

	oldComments bool // after #opt:oldcomment, a comment is text that can continue
}

func (s *Scanner) position() classad.Position {
	if s.locate != nil {
		return s.locate(s.number - 1)
	}
	return classad.Position{File: s.file, Line: s.number}
}

// physical returns the next line, which may end in LF, CRLF or CR.
func (s *Scanner) physical() string {
	line, rest := s.rest, ""
	if i := strings.IndexAny(line, "\r\n"); i >= 0 {
		line, rest = line[:i], line[i+1:]
		if s.rest[i] == '\r' {
			rest = strings.TrimPrefix(strings.TrimPrefix(rest, "\r\n"), "\n")
		}
	}
	s.rest = rest
	s.number++
	return Trim(line)
}

// Lines returns the lines of a text, trimmed, whichever way they end.
func Lines(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		s := Scanner{rest: text}
		for s.rest != "" {
			if !yield(s.physical()) {
				return
			}
		}
	}
}

// Next returns the next logical line and where it starts, or "" at the end.
func (s *Scanner) Next() (string, classad.Position, error) {
	for s.rest != "" {
		s.from = s.rest
		line := s.physical()
		start := s.position()
		if strings.HasSuffix(line, `\`) && (line[0] != '#' || s.oldComments) {
			line = s.continued(line)
		}
		switch limit := s.reader.Limits.ValueBytes; {
		case len(line) > limit:
			return "", start, At(start, LimitError("the line is longer than %d bytes", limit))
		case strings.IndexByte(line, 0) >= 0:
			return "", start, At(start, errors.New("not a text file: it has a NUL byte"))
		case strings.EqualFold(line, "#opt:oldcomment"), strings.EqualFold(line, "#opt:newcomment"):
			s.oldComments = strings.EqualFold(line, "#opt:oldcomment")
		case Trim(line) != "" && line[0] != '#':
			return line, start, nil
		}
	}
	return "", s.position(), nil
}

func (s *Scanner) continued(line string) string {
	var joined strings.Builder
	for {
		text, continues := strings.CutSuffix(line, `\`)
		joined.WriteString(text)
		if !continues || s.rest == "" {
			return joined.String()
		}
		line = s.physical()
		if strings.HasPrefix(line, "#") && !s.oldComments {
			// HTCondor keeps a comment's last character, hoping for a backslash (config.cpp).
			line = line[len(line)-1:]
			if line != `\` {
				cause := "this comment ends the continued line and leaves its last character in it: " + Quote(line)
				s.reader.Warn(Misread, s.position(), cause, `end the comment with \`)
			}
		}
	}
}

// block returns the lines up to @tag, joined by newlines, and their numbers.
func (s *Scanner) block(tag string) (string, []int, error) {
	var text strings.Builder
	var numbers []int
	for {
		line, position, err := s.Next()
		switch {
		case err != nil:
			return "", nil, err
		case line == "":
			return "", nil, errors.New("the block is not closed: no line says " + Quote("@"+tag))
		case line[0] == '@' && line[1:] == tag:
			return text.String(), numbers, nil
		case text.Len() > 0:
			text.WriteByte('\n')
		}
		text.WriteString(line)
		numbers = append(numbers, position.Line)
	}
}

// A statement is a logical line taken apart: NAME [words] OP value.
type statement struct {
	name, words, op, value string
	joint                  string // what the operator += puts between the old value and the new
}

// keyword returns the word that makes a statement one of the language's own, such
// as INCLUDE, or "".
func (st statement) keyword() string {
	if st.op != ":" {
		return ""
	}
	switch word := Key(strings.TrimPrefix(st.name, "@")); word {
	case "USE", "INCLUDE", "ERROR", "WARNING":
		return word
	}
	return ""
}

// isDefinition applies the rule of submit files and transforms, which is stricter
// than that of configurations.
func (st statement) isDefinition() bool {
	return st.words == "" && st.op != ":" && !strings.EqualFold(st.name, "queue")
}

// appendOperator matches += and its kin, such as +,= and +&&=.
var appendOperator = regexp.MustCompile(`^\+(|[,;|&*]|,,|;;|\|\||&&|\*\*)=`)

// cutStatement reports false for a line with no operator.
func cutStatement(line string, running release.Version) (statement, bool) {
	// A name runs up to a blank, so += needs one before it (config.cpp).
	end := strings.IndexAny(line, Blanks+"=:")
	if end < 0 {
		return statement{}, false
	}
	name, rest := line[:end], line[end:]
	operators := "=:@"
	if strings.Contains(rest, "+") && running.Has(release.AppendOperators) {
		operators += "+"
	}
	i := strings.IndexAny(rest, operators)
	if i < 0 {
		return statement{}, false
	}
	st := statement{name: name, words: Trim(rest[:i]), op: rest[i : i+1]}
	written := st.op
	switch st.op {
	case "@":
		st.op, written = "@=", "@="
	case "+":
		written = cmp.Or(appendOperator.FindString(rest[i:]), "+=")
		st.op, st.joint = "+=", joint(written)
	}
	value, ok := strings.CutPrefix(rest[i:], written)
	st.value = strings.TrimLeft(value, Blanks)
	return st, ok
}

// joint returns what an operator such as +&&= puts between two values.
func joint(operator string) string {
	separator := operator[1 : len(operator)-1]
	switch len(separator) {
	case 0:
		return " "
	case 1:
		return separator
	}
	return " " + separator + " "
}

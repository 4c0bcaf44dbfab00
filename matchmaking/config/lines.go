package config

import (
	"errors"
	"strings"

	"github.com/classads-go/classads/classad"
)

// blanks are the white space of the language, which is ASCII only.
const blanks = " \t\n\v\f\r"

func trim(s string) string { return strings.Trim(s, blanks) }

// cutWord returns the text up to the first blank, and the trimmed rest.
func cutWord(s string) (word, rest string) {
	if i := strings.IndexAny(s, blanks); i >= 0 {
		return s[:i], trim(s[i:])
	}
	return s, ""
}

// A scanner yields the logical lines of a file or a template: trimmed, joined
// at backslashes, and with neither comments nor empty ones.
type scanner struct {
	loader *loader
	rest   string
	from   string // the text from the start of the last logical line on
	file   string
	number int // of the last physical line read

	// For a template, the "use" line that stands for all its lines.
	template string
	usedAt   classad.Position

	oldComments bool // after #opt:oldcomment, a comment is text that can continue
}

func (s *scanner) position() classad.Position {
	if s.template != "" {
		return s.usedAt
	}
	return classad.Position{File: s.file, Line: s.number}
}

// physical returns the next line, which may end in LF, CRLF or CR.
func (s *scanner) physical() string {
	line, rest := s.rest, ""
	if i := strings.IndexAny(line, "\r\n"); i >= 0 {
		line, rest = line[:i], line[i+1:]
		if s.rest[i] == '\r' {
			rest = strings.TrimPrefix(strings.TrimPrefix(rest, "\r\n"), "\n")
		}
	}
	s.rest = rest
	s.number++
	return trim(line)
}

// next returns the next logical line and where it starts, or "" at the end.
func (s *scanner) next() (string, classad.Position, error) {
	for s.rest != "" {
		s.from = s.rest
		line := s.physical()
		start := s.position()
		if strings.HasSuffix(line, `\`) && (line[0] != '#' || s.oldComments) {
			line = s.continued(line)
		}
		switch limit := s.loader.limits.ValueBytes; {
		case len(line) > limit:
			return "", start, at(start, limitError("the line is longer than %d bytes", limit))
		case strings.IndexByte(line, 0) >= 0:
			return "", start, at(start, errors.New("not a text file: it has a NUL byte"))
		case strings.EqualFold(line, "#opt:oldcomment"), strings.EqualFold(line, "#opt:newcomment"):
			s.oldComments = strings.EqualFold(line, "#opt:oldcomment")
		case trim(line) != "" && line[0] != '#':
			return line, start, nil
		}
	}
	return "", s.position(), nil
}

func (s *scanner) continued(line string) string {
	var joined strings.Builder
	for {
		text, continues := strings.CutSuffix(line, `\`)
		joined.WriteString(text)
		if !continues || s.rest == "" {
			return joined.String()
		}
		line = s.physical()
		if strings.HasPrefix(line, "#") && !s.oldComments {
			// HTCondor keeps a comment's last character, hoping for a backslash.
			line = line[len(line)-1:]
			if line != `\` {
				s.loader.warn(s.position(), `this comment ends the continued line and leaves its last character, %s, in it; end the comment with \`, quote(line))
			}
		}
	}
}

// block returns the lines up to @tag, joined by newlines.
func (s *scanner) block(tag string) (string, error) {
	var text strings.Builder
	for {
		line, _, err := s.next()
		switch {
		case err != nil:
			return "", err
		case line == "":
			return "", errors.New("the block is not closed: no line says " + quote("@"+tag))
		case line[0] == '@' && line[1:] == tag:
			return text.String(), nil
		case text.Len() > 0:
			text.WriteByte('\n')
		}
		text.WriteString(line)
	}
}

// A statement is a logical line taken apart: NAME [words] OP value.
type statement struct {
	name, words, op, value string
}

// cutStatement reports false for a line with no operator.
func cutStatement(line string) (statement, bool) {
	end := strings.IndexAny(line, blanks+"=:")
	if end < 0 {
		return statement{}, false
	}
	name, rest := line[:end], line[end:]
	i := strings.IndexAny(rest, "=:@")
	if i < 0 {
		return statement{}, false
	}
	op := rest[i : i+1]
	if op == "@" {
		op = "@="
	}
	value, ok := strings.CutPrefix(rest[i:], op)
	return statement{name, trim(rest[:i]), op, strings.TrimLeft(value, blanks)}, ok
}

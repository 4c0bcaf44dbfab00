package funcs

import (
	"errors"
	"fmt"
	"strings"

	"github.com/classads-go/classads/internal/byteset"
	"github.com/classads-go/classads/internal/pcre"
)

// A Mapping is one line of a table for [UserMapOf]. The zero Mapping matches nothing.
type Mapping struct {
	method, key, value string
	pattern            *pcre.Regexp // nil unless the key is a pattern
	isPrefix           bool
}

// ParseMapping reads a line of one of HTCondor's map files: a method, which is
// usually *, a key and a value.
//
//	ParseMapping(`* alice cms,atlas`)
//	ParseMapping(`* /^lab(\d+)$/i "optics, bench\1"`)
//
// A key between slashes is a pattern, and \0 to \9 in the value stand for its
// groups. A blank line or a comment gives the zero Mapping. The error is for a
// line that HTCondor would pass over, or for an @include, since no file is read.
func ParseMapping(line string) (Mapping, error) { return parseMapping(line, false) }

// ParsePrefixMapping is [ParseMapping] for a table whose keys are prefixes, of
// which the longest wins. It has no patterns.
func ParsePrefixMapping(line string) (Mapping, error) { return parseMapping(line, true) }

// parseMapping follows condor_utils/MapFile.cpp, where text after the value is
// ignored and the end of the line closes a quote.
func parseMapping(line string, isPrefix bool) (Mapping, error) {
	m, fields := Mapping{isPrefix: isPrefix}, mapFields{strings.Trim(line, " \t\r\n")}
	m.method = fields.next(`"`)
	switch {
	case m.method == "" || m.method[0] == '#':
		return Mapping{}, nil
	case m.method == "@include":
		return Mapping{}, errors.New("@include is not followed here")
	}
	isPattern := !isPrefix && strings.HasPrefix(strings.TrimLeft(fields.rest, " \t"), "/")
	var flags pcre.Flags
	if isPattern {
		m.key = fields.next("/")
		flags = fields.flags()
	} else {
		m.key = fields.next(`"`)
	}
	m.value = fields.next(`"`)
	if m.key == "" || m.value == "" {
		return Mapping{}, errors.New("a line of a map needs a method, a key and a value, as in: * alice physics")
	}
	if isPattern {
		pattern, err := pcre.Compile(m.key, flags)
		if err != nil {
			return Mapping{}, fmt.Errorf("the key is a %w", err)
		}
		m.pattern = pattern
	}
	return m, nil
}

// mapFields is the part of a line that has yet to be read.
type mapFields struct{ rest string }

// next takes a word, or what lies between two of the given quote.
func (f *mapFields) next(quote string) string {
	s, quoted := strings.CutPrefix(strings.TrimLeft(f.rest, " \t"), quote)
	if !quoted {
		end := skip(s, 0, new(byteset.Of(" \t").Complement()))
		f.rest = s[end:]
		return s[:end]
	}
	var field []byte
	for ; s != "" && s[0] != quote[0]; s = s[1:] {
		if strings.HasPrefix(s, `\`+quote) || strings.HasPrefix(s, `\\`) {
			s = s[1:]
		}
		field = append(field, s[0])
	}
	f.rest = strings.TrimPrefix(s, quote)
	return string(field)
}

// flags takes the letters after a pattern.
func (f *mapFields) flags() (flags pcre.Flags) {
	for ; f.rest != ""; f.rest = f.rest[1:] {
		switch f.rest[0] {
		case 'i':
			flags |= pcre.Caseless
		case 'U':
			flags |= pcre.Ungreedy
		default:
			return flags
		}
	}
	return flags
}

// A mapTable holds the lines of one method of one table. Each line's rank is its
// place among them, and the first that matches wins.
type mapTable struct {
	exact, prefixes map[string]rankedMapping
	patterns        []rankedMapping
	longestPrefix   int
}

type rankedMapping struct {
	Mapping
	rank int
}

func (t *mapTable) add(m Mapping, rank int) {
	keys := t.exact
	switch {
	case m.pattern != nil:
		t.patterns = append(t.patterns, rankedMapping{m, rank})
		return
	case m.isPrefix:
		keys, t.longestPrefix = t.prefixes, max(t.longestPrefix, len(m.key))
	}
	if _, ok := keys[m.key]; !ok {
		keys[m.key] = rankedMapping{m, rank}
	}
}

// find returns what the table maps a user to.
func (t *mapTable) find(ctx Context, user string) (groups string, ok bool) {
	const stepsPerLookup = 2
	byKey, hasKey := t.exact[user]
	for n := min(len(user), t.longestPrefix); n > 0 && !hasKey && ctx.Charge(stepsPerLookup+n/bytesPerStep, 0); n-- {
		byKey, hasKey = t.prefixes[user[:n]]
	}
	for _, m := range t.patterns {
		if hasKey && byKey.rank < m.rank {
			break
		}
		for spans, err := range m.pattern.All(ctx, user) {
			if err != nil {
				return "", false
			}
			return fillMapping(ctx, m.value, user, spans)
		}
	}
	if !hasKey {
		return "", false
	}
	return fillMapping(ctx, byKey.value, user, []int{0, len(byKey.key)})
}

// fillMapping puts the groups of a match in place of \0 to \9. Unlike in replace,
// one that names no group stays as it is.
func fillMapping(ctx Context, template, user string, spans []int) (groups string, ok bool) {
	if !strings.Contains(template, `\`) {
		return template, payToRead(ctx, len(template))
	}
	out, spans := builder{ctx: ctx}, withoutUnsetTail(spans)
	for !out.failed {
		before, after, found := strings.Cut(template, `\`)
		out.add(before)
		if !found || after == "" {
			break
		}
		if i := 2 * int(after[0]-'0'); i < len(spans) && digits.Has(after[0]) {
			out.add(user[max(spans[i], 0):max(spans[i+1], 0)])
		} else {
			out.add(`\` + after[:1])
		}
		template = after[1:]
	}
	return out.value().Text()
}

package submit

import (
	_ "embed"
	"fmt"
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/macro"
)

// A plainCommand sets one attribute, and nothing else.
type plainCommand struct {
	name, attr string
	kind       valueKind
}

// A valueKind says how a plain command's text becomes an attribute.
type valueKind string

const (
	kindExpr     valueKind = "expr"
	kindString   valueKind = "string"
	kindUnquoted valueKind = "unquoted" // a string, less any quotes around it
	kindList     valueKind = "list"     // a string of items parted by commas
	kindPath     valueKind = "path"
	kindBool     valueKind = "bool"
	kindInt      valueKind = "int"
	kindCount    valueKind = "count"    // an int that is not negative
	kindDisabled valueKind = "disabled" // by EXTENDED_SUBMIT_COMMANDS
)

//go:embed commands.txt
var commandsText string

type commandTable struct {
	plain      []plainCommand
	plainByKey map[string][]int // their indexes, by the key of either spelling
	names      []string
	known      map[string]bool // by key
}

var commands = sync.OnceValue(func() *commandTable {
	table := &commandTable{plainByKey: make(map[string][]int), known: make(map[string]bool)}
	for line := range macro.Lines(commandsText) {
		fields := strings.Fields(line)
		if len(fields) == 0 || fields[0][0] == '#' {
			continue
		}
		table.names = append(table.names, fields[0])
		table.known[macro.Key(fields[0])] = true
		if len(fields) == 3 {
			for _, name := range fields[:2] {
				table.plainByKey[macro.Key(name)] = append(table.plainByKey[macro.Key(name)], len(table.plain))
			}
			table.plain = append(table.plain, plainCommand{fields[0], fields[1], valueKind(fields[2])})
		}
	}
	return table
})

// Commands returns the names of the commands that condor_submit has built in.
func Commands() iter.Seq[string] { return slices.Values(commands().names) }

// isCommand reports whether condor_submit has a command with this key.
func isCommand(key string) bool {
	family := func(prefix string) bool { return strings.HasPrefix(key, prefix) }
	return commands().known[key] ||
		slices.ContainsFunc([]string{"EC2_TAG_", "EC2_PARAMETER_", "CLOUD_LABEL_", "REMOTE_"}, family) ||
		strings.HasSuffix(key, "_CONTAINER_PORT") || strings.Contains(key, "_OAUTH_")
}

// extendedCommand returns the command that an attribute of EXTENDED_SUBMIT_COMMANDS
// declares. The type of its value is that of the command's.
func extendedCommand(name string, example classad.Value) plainCommand {
	c := plainCommand{name: name, attr: name, kind: kindExpr}
	text, _ := example.Text()
	n, _ := example.Int()
	switch kind := example.Kind(); {
	case kind == classad.ErrorKind:
		c.kind = kindDisabled
	case kind == classad.BoolKind:
		c.kind = kindBool
	case kind == classad.IntKind && n < 0:
		c.kind = kindInt
	case kind == classad.IntKind:
		c.kind = kindCount
	case strings.Contains(text, ","):
		c.kind = kindList
	case strings.HasPrefix(macro.Key(text), "FILE"):
		c.kind = kindPath
	case kind == classad.StringKind:
		c.kind = kindUnquoted
	}
	return c
}

func (c plainCommand) apply(b *builder) {
	v := b.command(c.name, c.attr)
	if !v.given() {
		return
	}
	switch c.kind {
	case kindExpr:
		b.set(c.attr, b.expr(v))
	case kindString:
		b.setString(c.attr, v.text)
	case kindUnquoted:
		b.setString(c.attr, unquote(v.text))
	case kindList:
		b.setString(c.attr, strings.Join(macro.SplitList(unquote(v.text)), ","))
	case kindPath:
		b.setString(c.attr, b.fullPath(unquote(v.text)))
	case kindBool:
		b.setBool(c.attr, b.boolean(v))
	case kindInt, kindCount:
		n := b.integer(v)
		if n < 0 && c.kind == kindCount {
			b.refuse(v, fmt.Sprintf("%d is negative", n), "")
		}
		b.setInt(c.attr, n)
	case kindDisabled:
		b.refuse(v, "the administrator has disabled this command", "remove it")
	}
}

// unquote removes the double quotes around a text, if it has them.
func unquote(text string) string {
	text = macro.Trim(text)
	if len(text) >= 2 && text[0] == '"' && text[len(text)-1] == '"' {
		return text[1 : len(text)-1]
	}
	return text
}

package funcs

import (
	"maps"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/ascii"
)

func userFuncs() []Func { return []Func{UserMap(nil), define("userHome", 1, 2, userHome)} }

// UserMap returns a userMap function that consults a copy of the given tables.
// Each table takes a user to a list of groups with commas between them. The
// names of tables ignore ASCII case; those of users do not. The standard userMap
// has no tables.
func UserMap(tables map[string]map[string]string) Func {
	byName := make(map[string]map[string]string, len(tables))
	for _, name := range slices.Sorted(maps.Keys(tables)) {
		byName[lowerCase(name)] = maps.Clone(tables[name])
	}
	return userMap(func(ctx Context, table, user string) (string, bool) {
		groups, ok := byName[table][user]
		return groups, ok && payToRead(ctx, len(groups))
	})
}

// UserMapOf is [UserMap] for tables in the form of HTCondor's map files, which
// can have patterns. The first line that matches a user wins. userMap("table", ...)
// uses the lines whose method is *, and userMap("table.method", ...) any others.
func UserMapOf(tables map[string][]Mapping) Func {
	byName := map[string]*mapTable{}
	for _, name := range slices.Sorted(maps.Keys(tables)) {
		for rank, m := range tables[name] {
			if m.key == "" {
				continue
			}
			fullName := lowerCase(name + "." + m.method)
			if byName[fullName] == nil {
				byName[fullName] = &mapTable{exact: map[string]rankedMapping{}, prefixes: map[string]rankedMapping{}}
			}
			byName[fullName].add(m, rank)
		}
	}
	return userMap(func(ctx Context, table, user string) (string, bool) {
		if !strings.Contains(table, ".") {
			table += ".*"
		}
		if t := byName[table]; t != nil {
			return t.find(ctx, user)
		}
		return "", false
	})
}

// userMap makes the function, given a way to find a user's groups in a table
// whose name is in lower case.
func userMap(find func(ctx Context, table, user string) (groups string, ok bool)) Func {
	const steps = 6
	return define("userMap", 2, 4, func(ctx Context, args []value) value {
		if isError(args[0]) || isError(args[1]) || !ctx.Charge(steps, 0) {
			return classad.Error()
		}
		table, hasTable := readText(ctx, args[0])
		user, hasUser := readText(ctx, args[1])
		groups, found := "", false
		if hasTable && hasUser {
			groups, found = find(ctx, lowerCase(table), user)
		}
		if found && len(args) == 2 {
			return classad.String(groups)
		}
		if found {
			if group := preferredGroup(groups, args[2]); group != "" {
				return classad.String(group)
			}
		}
		if len(args) == 4 {
			return args[3]
		}
		return classad.Undefined()
	})
}

// preferredGroup returns the preferred group if it is listed, or else the first.
func preferredGroup(groups string, preferred value) string {
	list := newStringList(groups, ",")
	want, _ := preferred.Text()
	for group := range list.items {
		if ascii.EqualFold(group, want) {
			return group
		}
	}
	return list.next()
}

// userHome knows no homes, as in HTCondor unless CLASSAD_ENABLE_USER_HOME is set.
func userHome(ctx Context, args []value) value {
	if fallback, _ := textArg(ctx, args, 1, ""); fallback != "" {
		return args[1]
	}
	if args[0].Kind() == classad.StringKind {
		return classad.Undefined()
	}
	return rejected(args[0])
}

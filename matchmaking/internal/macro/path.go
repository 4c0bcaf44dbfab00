package macro

import "strings"

func (x *Expander) basename(body string) (string, error) {
	arg, suffix := body, ""
	if i := strings.LastIndexByte(body, ','); i >= 0 {
		arg, suffix = body[:i], strings.TrimLeft(body[i+1:], Blanks)
	}
	path, err := x.argument(arg)
	name := pathParts(path, "nx")
	if strings.HasSuffix(Key(name), Key(suffix)) {
		name = name[:len(name)-len(suffix)]
	}
	return name, err
}

// pathParts returns the parts of a path that the letters after $F select.
func pathParts(path, letters string) string {
	has := func(letter string) bool { return strings.Contains(letters, letter) }
	if len(path) > 1 && path[0] == path[len(path)-1] && (path[0] == '"' || path[0] == '\'') {
		path = path[1 : len(path)-1]
	}
	switch {
	case has("w"):
		path = strings.ReplaceAll(path, "/", `\`)
	case has("u"):
		path = strings.ReplaceAll(path, `\`, "/")
	}
	if strings.ContainsAny(letters, "pdnx") {
		path = selectParts(path, strings.Count(letters, "d"), has)
	}
	switch {
	case has("q") && has("a"):
		return "'" + path + "'"
	case has("q"):
		return `"` + path + `"`
	}
	return path
}

// selectParts returns the stretch of path from the first part asked for to the
// last, so that $Fpx has the stem too.
func selectParts(path string, directories int, has func(string) bool) string {
	stem := strings.LastIndexByte(path, '/') + 1
	extension := len(path)
	if i := strings.LastIndexByte(path, '.'); i > stem {
		extension = i
	}
	start, end := extension, len(path)
	switch {
	case directories > 0 && stem > 0:
		start = stem
		for ; directories > 0 && start > 1; directories-- {
			start = strings.LastIndexByte(path[:start-1], '/') + 1
		}
		if directories > 0 {
			start = 0
		}
	case has("p") && stem > 0:
		start = 0
	case has("n") || !has("x"):
		start = stem
	case has("b"):
		start = min(extension+1, len(path))
	}
	switch {
	case has("x"):
	case has("n"):
		end = extension
	case has("b"):
		end = max(stem-1, start)
	default:
		end = stem
	}
	return path[start:end]
}

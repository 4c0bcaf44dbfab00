package config

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/funcs"
	"github.com/classads-go/classads/matchmaking/internal/macro"
)

// UserMaps returns the tables that this daemon's userMap function consults, for
// [funcs.UserMapOf]: those that SUBSYSTEM_CLASSAD_USER_MAP_NAMES lists, from
// CLASSAD_USER_MAPFILE_name or else CLASSAD_USER_MAPDATA_name.
//
// As in the daemon, a table whose file cannot be read is left out, and so is a
// line that makes no sense. Each gets a warning.
func (c *Config) UserMaps() (map[string][]funcs.Mapping, []Warning, error) {
	c = c.orDefault()
	names, err := c.List(c.subsystem + "_CLASSAD_USER_MAP_NAMES")
	if err != nil {
		return nil, nil, err
	}
	tables := make(map[string][]funcs.Mapping)
	r := &mapReader{config: c}
	for _, name := range names {
		r.table = nil
		found, err := r.readTable(name)
		if err != nil {
			return nil, nil, err
		}
		if found {
			tables[name] = r.table
		}
	}
	return tables, r.List, nil
}

// A mapReader reads the tables of userMap, one at a time.
type mapReader struct {
	macro.Warnings
	config    *Config
	bytesRead int

	parse func(line string) (funcs.Mapping, error)
	table []funcs.Mapping
}

func (r *mapReader) readTable(name string) (found bool, err error) {
	file, fileErr := r.config.Lookup("CLASSAD_USER_MAPFILE_" + name)
	data, dataErr := r.config.Lookup("CLASSAD_USER_MAPDATA_" + name)
	byPrefix, prefixErr := r.config.Bool("CLASSAD_USER_MAP_PREFIX_"+name, false)
	if err := errors.Join(fileErr, dataErr, prefixErr); err != nil {
		return false, err
	}
	r.parse = funcs.ParseMapping
	if byPrefix {
		r.parse = funcs.ParsePrefixMapping
	}
	switch {
	case file.Defined():
		return r.readFile(r.config.source.files.Locate(file.Value), file.Where(), true)
	case data.Defined():
		return true, r.readLines(data.Value, data.LinePosition, "")
	}
	list, _ := r.config.Lookup(r.config.subsystem + "_CLASSAD_USER_MAP_NAMES")
	r.Warn(Ignored, list.Where(), fmt.Sprintf("the user map %s has no lines", name),
		fmt.Sprintf("set %s or %s", file.Name, data.Name))
	return false, nil
}

func (r *mapReader) readFile(name string, namedAt classad.Position, mayInclude bool) (found bool, err error) {
	text, err := r.config.source.files.Read(name)
	if err != nil {
		cause := err.Error()
		if errors.Is(err, fs.ErrNotExist) {
			cause = name + " is not there"
		}
		r.Warn(MissingFile, namedAt, cause+", so userMap finds no user in it", "")
		return false, nil
	}
	r.bytesRead += len(text)
	if limit := r.config.source.Limits.InputBytes; r.bytesRead > limit {
		return false, macro.At(namedAt, macro.LimitError("the user maps hold more than %d bytes", limit))
	}
	includesFrom := ""
	if mayInclude {
		includesFrom = path.Dir(name)
	}
	position := func(i int) classad.Position { return classad.Position{File: name, Line: i + 1} }
	return true, r.readLines(text, position, includesFrom)
}

// readLines adds to the table. Unless directory is empty, @include is followed,
// and its relative paths start there.
func (r *mapReader) readLines(text string, position func(int) classad.Position, directory string) error {
	i := 0
	for line := range macro.Lines(text) {
		word, rest := macro.CutWord(line)
		if word == "@include" && directory != "" {
			if err := r.include(strings.Trim(rest, `"`), directory, position(i)); err != nil {
				return err
			}
		} else if line != "" && line[0] != '#' {
			r.add(line, position(i))
		}
		i++
	}
	return nil
}

func (r *mapReader) add(line string, position classad.Position) {
	mapping, err := r.parse(line)
	if err != nil {
		r.Warn(Ignored, position, "this line of a user map is passed over: "+err.Error(), "")
		return
	}
	r.table = append(r.table, mapping)
}

func (r *mapReader) include(name, directory string, position classad.Position) error {
	located := r.config.source.files.Locate(name)
	if !path.IsAbs(name) {
		located = path.Join(directory, name)
	}
	names := []string{located}
	if r.config.source.files.IsDirectory(located) {
		exclude, err := r.config.Lookup(excludeKnob)
		if err == nil {
			names, err = listIncluded(r.config.source.files, located, exclude.Value)
		}
		if err != nil {
			return macro.At(position, err)
		}
	}
	for _, file := range names {
		if _, err := r.readFile(file, position, false); err != nil {
			return err
		}
	}
	return nil
}

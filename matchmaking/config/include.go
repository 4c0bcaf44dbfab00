package config

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
)

func (l *loader) include(st statement, position classad.Position) error {
	optional := false
	for word := range strings.FieldsSeq(key(st.words)) {
		switch word {
		case "IFEXIST", "IFEXISTS":
			optional = true
		case "COMMAND", "OUTPUT":
			return commandError(st.value)
		default:
			return fmt.Errorf("include takes ifexist before the colon, not %s", quote(st.words))
		}
	}
	name, complete, err := l.expandNow(st.value, position)
	switch {
	case err != nil:
		return err
	case strings.Contains(name, "|"):
		return commandError(name)
	case !complete:
		return nil
	case len(l.open) <= l.limits.IncludeDepth:
		return l.readFile(trim(name), optional)
	case slices.Contains(l.open, name):
		return fmt.Errorf("%w: %s includes itself, more than %d deep", classad.ErrLimit, quote(name), l.limits.IncludeDepth)
	}
	return limitError("includes nest more than %d deep", l.limits.IncludeDepth)
}

func commandError(command string) error {
	return fmt.Errorf("%s: %w; save its output in a file and include that", quote(command), ErrCommand)
}

const longestPath = 4096

func (l *loader) readFile(name string, optional bool) error {
	switch {
	case len(name) > longestPath:
		return limitError("the file's name is longer than %d bytes", longestPath)
	case name == "" && optional:
		return nil
	case name == "":
		return errors.New("the file's name is empty")
	}
	text, err := l.source.readFile(name)
	switch {
	case optional && errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	}
	return l.readText(name, text)
}

// readLocal reads what LOCAL_CONFIG_DIR and LOCAL_CONFIG_FILE name.
func (l *loader) readLocal() error {
	first, err := l.readDirectories(nil)
	if err == nil {
		err = l.readLocalFiles()
	}
	if err == nil {
		_, err = l.readDirectories(first)
	}
	return err
}

// setting returns a knob that steers the reading, and where it is set.
func (l *loader) setting(name string) (string, classad.Position, error) {
	position := l.find(name).written.Position
	value, _, err := l.expandNow("$("+name+")", position)
	return value, position, at(position, err)
}

// paths returns those of a knob's items that need no missing fact.
func (l *loader) paths(name string) ([]string, classad.Position, error) {
	// Marking what is missing tells its item from the others.
	const unknown = "\x00"
	position := l.find(name).written.Position
	x := l.expander()
	defer l.absorb(x)
	x.placeholder = unknown
	value, err := x.expand("$(" + name + ")")
	l.warnOfMissing(x, position)
	switch {
	case err != nil && len(x.missing) == 0:
		return nil, position, at(position, err)
	case strings.Contains(value, "|"):
		return nil, position, at(position, commandError(value))
	}
	items := splitList(restoreDollars(value))
	return slices.DeleteFunc(items, func(s string) bool { return strings.Contains(s, unknown) }), position, nil
}

// readDirectories reads LOCAL_CONFIG_DIR, unless that is still the list done.
func (l *loader) readDirectories(done []string) ([]string, error) {
	directories, position, err := l.paths("LOCAL_CONFIG_DIR")
	if err != nil || slices.Equal(directories, done) {
		return nil, err
	}
	for _, directory := range directories {
		if err := l.readDirectory(directory, position); err != nil {
			return nil, at(position, err)
		}
	}
	return directories, nil
}

func (l *loader) readDirectory(directory string, namedAt classad.Position) error {
	pattern, position, err := l.setting("LOCAL_CONFIG_DIR_EXCLUDE_REGEXP")
	if err != nil {
		return err
	}
	excluded, err := regexp.Compile(pattern)
	if err != nil {
		return at(position, fmt.Errorf("LOCAL_CONFIG_DIR_EXCLUDE_REGEXP: %w", err))
	}
	names, err := l.source.readDirectory(directory)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		l.warn(namedAt, "LOCAL_CONFIG_DIR is passed over: %v", err)
	}
	for _, name := range names {
		if pattern != "" && excluded.MatchString(name) {
			continue
		}
		file := path.Join(directory, name)
		if slices.Contains([]string{".bak", ".orig", ".old", ".save", ".disabled"}, path.Ext(name)) {
			l.warn(classad.Position{File: file, Line: 1}, "this looks like a backup, but HTCondor reads it; move it out of the directory")
		}
		if err := l.readFile(file, false); err != nil {
			return err
		}
	}
	return nil
}

// readLocalFiles reads each file in LOCAL_CONFIG_FILE, a list that they may change.
func (l *loader) readLocalFiles() error {
	const name = "REQUIRE_LOCAL_CONFIG_FILE"
	value, position, err := l.setting(name)
	required := true
	if err == nil && trim(value) != "" {
		required, err = Knob{Name: name, Value: value, Position: position, env: l.source.Env}.Bool()
	}
	if err != nil {
		return err
	}
	done := make(map[string]bool)
	for {
		files, position, err := l.paths("LOCAL_CONFIG_FILE")
		next := slices.IndexFunc(files, func(file string) bool { return !done[file] })
		if err != nil || next < 0 {
			return err
		}
		done[files[next]] = true
		if err := l.readFile(files[next], !required); err != nil {
			return at(position, err)
		}
	}
}

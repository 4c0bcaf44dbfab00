package config

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/macro"
)

// A source is the text behind a Config and all its views.
type source struct {
	Options
	files *macro.Files
	// paths are those that the caller named, and directories are the ones among
	// them that are no files.
	paths, directories []string
}

func newSource(paths []string, options Options) *source {
	options.Limits = Limits(macro.Limits(options.Limits).WithDefaults())
	options.Settings = slices.Clone(options.Settings)
	files := &macro.Files{FS: options.FS, Root: options.Root, MaxBytes: options.Limits.InputBytes}
	return &source{Options: options, files: files, paths: slices.Clone(paths)}
}

// Load reads the file at path and all that it leads to: includes,
// LOCAL_CONFIG_DIR and LOCAL_CONFIG_FILE. A directory stands for its files, as
// in LOCAL_CONFIG_DIR. A fault in them is an [*Error].
func Load(path string, options Options) (*Config, error) { return LoadAll([]string{path}, options) }

// LoadAll is [Load] for several files and directories, each of which adds to
// those before it. With none, every knob has its default.
func LoadAll(paths []string, options Options) (*Config, error) {
	return newSource(paths, options).load()
}

// Read is [Load] for a main file that comes from r. Its name appears in
// positions and decides $(CONFIG_ROOT).
func Read(name string, r io.Reader, options Options) (*Config, error) {
	options.Streams = map[string]io.Reader{name: r}
	return Load(name, options)
}

// Parse is [Read] for text in memory.
func Parse(name, text string, options Options) (*Config, error) {
	return Read(name, strings.NewReader(text), options)
}

// Default returns the configuration that sets nothing.
func Default() *Config { return newSource(nil, Options{}).config() }

func (s *source) load() (*Config, error) {
	for _, name := range s.paths {
		if err := s.open(name); err != nil {
			return nil, err
		}
	}
	s.Streams = nil
	c := s.config()
	if c.err != nil {
		return nil, c.err
	}
	return c, nil
}

// open reads one of the caller's paths, so that its failure is a plain error.
func (s *source) open(name string) (err error) {
	stream, isStream := s.Streams[name]
	switch {
	case isStream:
		_, err = s.files.Add(name, stream)
	case s.files.IsDirectory(name):
		_, err = s.files.List(name)
		s.directories = append(s.directories, name)
	default:
		_, err = s.files.Read(name)
	}
	return err
}

func (s *source) config() *Config {
	c := &Config{source: s, subsystem: "TOOL", facts: withKeys(nil, s.Facts)}
	c.read()
	return c
}

// A loader reads the files into a Config.
type loader struct {
	macro.Reader
	config *Config
	// localFiles holds the files that LOCAL_CONFIG_FILE has led to, and reached
	// the directories that were read and the files in them.
	localFiles, reached map[string]bool
	// dumpedFiles is the LOCAL_CONFIG_FILE of a dump, whose lines it holds.
	dumpedFiles string
}

// read gives c a reading of its own. c must not be shared yet.
func (c *Config) read() {
	l := &loader{config: c, localFiles: make(map[string]bool), reached: make(map[string]bool)}
	c.reading = &reading{table: &l.Table}
	l.Settings, l.Files, l.SkipCommands = c.source.settings(), c.source.files, c.source.SkipCommands
	l.Scope, l.Templates, l.Prefixes = c.scope(&c.needs), templates(c.source.Release), c.ownPrefixes()
	c.err = l.readAll()
	// In a dump, what HTCondor detected may look like a mistake, and is none.
	c.warnings = slices.DeleteFunc(l.List, func(w Warning) bool { return l.isDump() && IsFact(w.Knob) })
	c.prefixes = make(map[string]bool)
	for key := range l.All() {
		if prefix, _, ok := strings.Cut(key, "."); ok {
			c.prefixes[prefix] = true
		}
	}
}

// readAll follows the order of real_config in condor_config.cpp, with each of
// the caller's paths in the place of the main file.
func (l *loader) readAll() error {
	var directories []string
	for _, name := range l.config.source.paths {
		err := l.readGiven(name)
		if err == nil && l.isDump() && l.Get("SUBSYSTEM") != nil {
			directories, err = l.adoptDump()
		}
		if err == nil {
			directories, err = l.readLocal(directories)
		}
		if err != nil {
			return macro.At(classad.Position{File: name, Line: 1}, err)
		}
	}
	if err := l.readSettings(); err != nil {
		return err
	}
	return l.readAutoUses()
}

func (l *loader) readGiven(name string) error {
	if l.reached[path.Clean(name)] || l.localFiles[path.Clean(name)] {
		l.Warn(Remark, classad.Position{File: name}, "an earlier file led to this, so it is not read again", "")
		return nil
	}
	if slices.Contains(l.config.source.directories, name) {
		names, _ := l.Files.List(name)
		if len(names) == 0 {
			l.Warn(MissingFile, classad.Position{File: name}, "the directory has no files",
				"name the main file, or the directory that holds the files itself")
		}
		return l.readDirectory(name)
	}
	return l.readFile(name)
}

// isDump reports whether the files hold a dump. No other file has cause to set
// DETECTED_CPUS, which HTCondor would overwrite.
func (l *loader) isDump() bool { return l.Get("DETECTED_CPUS") != nil }

// adoptDump makes the output of condor_config_val -dump, which has just been
// read, stand for the files behind it. What those led to is in the dump already,
// and a knob that has its default was not set by them. It returns the
// directories that count as read.
func (l *loader) adoptDump() ([]string, error) {
	l.DeleteFunc(func(key string, e *macro.Entry) bool {
		builtIn := defaults()[key]
		return key == "SUBSYSTEM" || builtIn != nil && builtIn.Raw == e.Raw && e.Previous == nil
	})
	files, _, err := l.setting("LOCAL_CONFIG_FILE")
	if err != nil {
		return nil, err
	}
	l.dumpedFiles = files
	directories, _, err := l.paths("LOCAL_CONFIG_DIR")
	return directories, err
}

func (l *loader) readFile(name string) error {
	text, err := l.Files.Read(name)
	if err != nil {
		return err
	}
	return l.ReadText(name, text)
}

// readLocal reads what LOCAL_CONFIG_DIR and LOCAL_CONFIG_FILE name. It takes and
// returns the list of directories that was last read.
func (l *loader) readLocal(directories []string) ([]string, error) {
	directories, err := l.readDirectories(directories)
	if err == nil {
		err = l.readLocalFiles()
	}
	if err != nil {
		return nil, err
	}
	return l.readDirectories(directories)
}

// setting returns a knob that steers the reading, and where it is set.
func (l *loader) setting(name string) (string, classad.Position, error) {
	position := l.config.find(name).Written.Position
	value, _, err := l.ExpandNow("$("+name+")", position)
	return value, position, macro.At(position, err)
}

// paths returns those of a knob's items that need no missing fact.
func (l *loader) paths(name string) ([]string, classad.Position, error) {
	value, position, err := l.setting(name)
	switch {
	case err != nil:
		return nil, position, err
	case strings.Contains(value, "|"):
		return nil, position, l.RefuseCommand(value, position)
	}
	isIncomplete := func(item string) bool { return strings.Contains(item, macro.Unknown) }
	return slices.DeleteFunc(macro.SplitList(value), isIncomplete), position, nil
}

// readDirectories reads LOCAL_CONFIG_DIR, unless that is still the list done.
func (l *loader) readDirectories(done []string) ([]string, error) {
	directories, position, err := l.paths("LOCAL_CONFIG_DIR")
	if err != nil || slices.Equal(directories, done) {
		return done, err
	}
	for _, directory := range directories {
		located := l.Files.Locate(directory)
		_, err := l.Files.List(located)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			l.WarnOfMissing(directory, "LOCAL_CONFIG_DIR", position)
		case err != nil:
			l.Warn(MissingFile, position, "LOCAL_CONFIG_DIR is passed over: "+err.Error(), "")
		default:
			l.WarnIfOutsideCopy(directory, position)
			if err := l.readDirectory(located); err != nil {
				return nil, macro.At(position, err)
			}
		}
	}
	return directories, nil
}

const excludeKnob = "LOCAL_CONFIG_DIR_EXCLUDE_REGEXP"

// listIncluded returns the paths of those files in a directory whose names the
// pattern does not exclude.
func listIncluded(files *macro.Files, directory, pattern string) ([]string, error) {
	excluded, err := regexp.Compile(pattern)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", excludeKnob, err)
	}
	names, err := files.List(directory)
	var included []string
	for _, name := range names {
		if pattern == "" || !excluded.MatchString(name) {
			included = append(included, path.Join(directory, name))
		}
	}
	return included, err
}

func (l *loader) readDirectory(directory string) error {
	pattern, position, err := l.setting(excludeKnob)
	if err != nil {
		return err
	}
	files, err := listIncluded(l.Files, directory, pattern)
	if err != nil {
		return macro.At(position, err)
	}
	l.reached[path.Clean(directory)] = true
	for _, file := range files {
		l.reached[file] = true
		if slices.Contains([]string{".bak", ".orig", ".old", ".save", ".disabled"}, path.Ext(file)) {
			l.Warn(Misread, classad.Position{File: file, Line: 1},
				"this looks like a backup, but HTCondor reads it", "move it out of the directory")
		}
		if err := l.readFile(file); err != nil {
			return err
		}
	}
	return nil
}

// readLocalFiles reads each file in LOCAL_CONFIG_FILE, a list that they may change.
func (l *loader) readLocalFiles() error {
	if files, _, _ := l.setting("LOCAL_CONFIG_FILE"); files != "" && files == l.dumpedFiles {
		return nil
	}
	const name = "REQUIRE_LOCAL_CONFIG_FILE"
	value, position, err := l.setting(name)
	required := true
	if err == nil && macro.Trim(value) != "" && !strings.Contains(value, macro.Unknown) {
		required, err = Knob{Name: name, Value: value, Position: position, env: l.Env}.Bool()
	}
	if err != nil {
		return err
	}
	id := func(file string) string { return path.Clean(l.Files.Locate(file)) }
	for {
		files, position, err := l.paths("LOCAL_CONFIG_FILE")
		next := slices.IndexFunc(files, func(file string) bool { return !l.localFiles[id(file)] })
		if err != nil || next < 0 {
			return err
		}
		l.localFiles[id(files[next])] = true
		if err := l.Include(files[next], !required, position); err != nil {
			return macro.At(position, err)
		}
	}
}

// readSettings applies [Options.Settings].
func (l *loader) readSettings() error {
	for i, setting := range l.config.source.Settings {
		position := classad.Position{File: "<settings>", Line: i + 1}
		name, value, ok := strings.Cut(setting, "=")
		name = macro.Trim(name)
		if strings.HasPrefix(macro.Key(name), "_CONDOR_") {
			name = name[len("_CONDOR_"):]
		}
		if !ok || !macro.IsName(name) {
			return macro.At(position, fmt.Errorf("%s is not KNOB=VALUE", macro.Quote(setting)))
		}
		if err := l.Define(name, Definition{Position: position, Text: macro.Trim(value)}); err != nil {
			return macro.At(position, err)
		}
	}
	return nil
}

var autoUse = regexp.MustCompile(`^AUTO_USE_([A-Z]+)_(.+)`)

// readAutoUses applies each template whose AUTO_USE_category_name is true.
func (l *loader) readAutoUses() error {
	var keys []string
	for key := range l.All() {
		if strings.HasPrefix(key, "AUTO_USE_") {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	for _, key := range keys {
		parts, position := autoUse.FindStringSubmatch(key), l.Get(key).Written.Position
		wanted, err := l.Test("$("+key+")", position)
		if wanted && parts != nil {
			err = l.UseTemplate(parts[1], parts[2], position)
		}
		if errors.Is(err, classad.ErrLimit) {
			return macro.At(position, err)
		}
		if err != nil {
			l.Warn(Ignored, position, key+" is passed over: "+errors.Unwrap(macro.At(position, err)).Error(), "")
		}
	}
	return nil
}

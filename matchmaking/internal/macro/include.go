package macro

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
)

// includeOptions are the words between "include" and its colon.
type includeOptions struct {
	optional, command bool
	into              string // the file that keeps the command's output
}

func parseIncludeOptions(text string) (includeOptions, error) {
	var options includeOptions
	for rest := text; rest != ""; {
		var word string
		word, rest = CutWord(rest)
		switch Key(word) {
		case "IFEXIST", "IFEXISTS":
			options.optional = true
		case "COMMAND", "OUTPUT":
			options.command = true
		case "INTO":
			options.into, rest = rest, ""
		default:
			return options, fmt.Errorf("include takes ifexist before the colon, not %s", Quote(text))
		}
	}
	return options, nil
}

func (r *Reader) include(st statement, position classad.Position) error {
	options, err := parseIncludeOptions(st.words)
	if err != nil {
		return err
	}
	saved, _, err := r.ExpandNow(options.into, position)
	if err != nil {
		return err
	}
	// HTCondor runs the command only if its saved output is not there (config.cpp).
	if _, err := r.Files.Stat(r.Files.Locate(saved)); saved != "" && err == nil {
		return r.Include(saved, false, position)
	}
	if options.command {
		return r.RefuseCommand(st.value, position)
	}
	name, complete, err := r.ExpandNow(st.value, position)
	switch {
	case err != nil:
		return err
	case strings.Contains(name, "|"):
		return r.RefuseCommand(name, position)
	case !complete:
		return nil
	}
	return r.Include(Trim(name), options.optional, position)
}

// RefuseCommand returns the error for a command that HTCondor would run, or
// warns of it if [Reader.SkipCommands] is set.
func (r *Reader) RefuseCommand(command string, position classad.Position) error {
	const fix = "save its output in a file and name that"
	err := fmt.Errorf("%s: %w", Quote(strings.ReplaceAll(command, Unknown, "")), ErrCommand)
	if r.SkipCommands {
		r.Warn(SkippedCommand, position, err.Error(), fix)
		return nil
	}
	return At(position, Fixable(err, fix))
}

const longestPath = 4096

// Include reads a file that the line at position names. If it is optional and
// missing, that is a warning.
func (r *Reader) Include(name string, optional bool, position classad.Position) error {
	located := r.Files.Locate(name)
	tooDeep := len(r.open) > r.Limits.IncludeDepth
	switch {
	case len(name) > longestPath:
		return LimitError("the file's name is longer than %d bytes", longestPath)
	case name == "" && optional:
		return nil
	case name == "":
		return errors.New("the file's name is empty")
	case tooDeep && slices.Contains(r.open, located):
		return fmt.Errorf("%w: %s includes itself, more than %d deep",
			classad.ErrLimit, Quote(name), r.Limits.IncludeDepth)
	case tooDeep:
		return LimitError("includes nest more than %d deep", r.Limits.IncludeDepth)
	}
	text, err := r.Files.Read(located)
	switch {
	case err == nil:
		r.WarnIfOutsideCopy(name, position)
		return r.ReadText(located, text)
	case !errors.Is(err, fs.ErrNotExist):
		return err
	case optional:
		r.WarnOfMissing(name, "", position)
		return nil
	}
	return Fixable(err, r.rootHint(name, position))
}

// WarnOfMissing names a file or a directory that HTCondor would read if it were
// there. The knob is the one that names it, if that matters.
func (r *Reader) WarnOfMissing(name, knob string, position classad.Position) {
	cause := fmt.Sprintf("%s is not there, so nothing in it is read", r.Files.Locate(name))
	w := NewWarning(MissingFile, position, cause, r.rootHint(name, position))
	w.Knob = knob
	r.Add(w)
}

// WarnIfOutsideCopy names an absolute path that is read from this computer, for a
// file that seems to be a copy: one that is neither installed nor above that path.
func (r *Reader) WarnIfOutsideCopy(name string, position classad.Position) {
	hint := r.rootHint(name, position)
	file, err := filepath.Abs(position.File)
	if hint == "" || r.Files.FS != nil || err != nil {
		return
	}
	file = filepath.ToSlash(file)
	isInstalled := strings.HasPrefix(file, "/etc/") || strings.HasPrefix(file, "/usr/")
	if !isInstalled && !strings.HasPrefix(path.Clean(name), strings.TrimSuffix(path.Dir(file), "/")+"/") {
		r.Warn(Remark, position, name+" is read from this computer", hint)
	}
}

// rootHint says how to find a missing absolute path. In a checkout, the path is
// often there below one of the directories above the file that names it.
func (r *Reader) rootHint(name string, position classad.Position) string {
	if r.Files.Root != "" || !path.IsAbs(name) || r.Statement != nil {
		return ""
	}
	for directory := filepath.ToSlash(position.File); path.Dir(directory) != directory; {
		directory = path.Dir(directory)
		if _, err := r.Files.Stat(path.Join(directory, name)); err == nil {
			return "to read the one in this tree, give --root " + directory
		}
	}
	return "if the files are a copy, give the top of their tree as --root"
}

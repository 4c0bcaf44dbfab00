package submit

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/classads-go/classads/matchmaking/internal/macro"
)

// A File is a submit file. What it means depends on the configuration and on who
// submits it, so its faults come from [Schedd.Submit]. It is safe to share
// between goroutines. The zero File is empty.
type File struct {
	name, text string
	directory  string // the working directory, as jobs name it
	files      *macro.Files
	lookupEnv  func(string) (string, bool)
}

// FileOptions are the surroundings of condor_submit. The zero FileOptions have
// the operating system's files and no environment.
type FileOptions struct {
	// FS holds the files that the submit file names. Its root stands for both / and
	// the working directory. Nil means the operating system's files.
	FS fs.FS
	// LookupEnv answers $ENV, as [os.LookupEnv] would. Nil means that no variable is
	// set.
	LookupEnv func(name string) (value string, ok bool)
}

// Load reads the submit file at path. As with condor_submit, the relative paths
// in it start at the working directory.
func Load(path string, options FileOptions) (*File, error) {
	return newFile(path, options, func(files *macro.Files) (string, error) { return files.Read(path) })
}

// Read is [Load] for a file that comes from r. Its name appears in positions.
func Read(name string, r io.Reader, options FileOptions) (*File, error) {
	return newFile(name, options, func(files *macro.Files) (string, error) { return files.Add(name, r) })
}

// Parse is [Read] for text in memory.
func Parse(name, text string, options FileOptions) (*File, error) {
	return Read(name, strings.NewReader(text), options)
}

func newFile(name string, options FileOptions, read func(*macro.Files) (string, error)) (*File, error) {
	files := &macro.Files{FS: options.FS, MaxBytes: macro.Limits{}.WithDefaults().InputBytes}
	text, err := read(files)
	if err != nil {
		return nil, err
	}
	f := &File{name: name, text: text, directory: "/", files: files, lookupEnv: options.LookupEnv}
	if directory, err := os.Getwd(); err == nil && options.FS == nil {
		f.directory = filepath.ToSlash(directory)
	}
	return f, nil
}

// Name returns the name that the file has in positions.
func (f *File) Name() string { return f.name }

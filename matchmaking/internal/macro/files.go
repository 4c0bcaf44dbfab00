package macro

import (
	"compress/gzip"
	"embed"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Files reads each file and directory once, so that all who ask agree. It is
// safe to share between goroutines.
type Files struct {
	// FS holds the files, and its root stands for both / and the working
	// directory. Nil means the operating system's files.
	FS fs.FS
	// Root is where the absolute paths that a text names start.
	Root string
	// MaxBytes is the size past which the rest of a file is not read.
	MaxBytes int

	mu          sync.Mutex
	texts       map[string]string
	directories map[string][]string
}

// NoFiles returns Files in which every file is missing.
func NoFiles() *Files { return &Files{FS: embed.FS{}} }

// osFS differs from [os.DirFS] in taking any path that the system does.
type osFS struct{}

func (osFS) Open(name string) (fs.File, error) { return os.Open(name) }

func (osFS) Stat(name string) (fs.FileInfo, error) { return os.Stat(name) }

func (f *Files) resolve(name string) (fs.FS, string) {
	if f.FS == nil {
		return osFS{}, name
	}
	return f.FS, path.Join(".", path.Clean("/"+filepath.ToSlash(name)))
}

// Locate returns where to find a file that a text names.
func (f *Files) Locate(name string) string {
	if f.Root == "" || !path.IsAbs(name) {
		return name
	}
	return path.Join(filepath.ToSlash(f.Root), path.Clean(name))
}

// Stat describes a file, following links.
func (f *Files) Stat(name string) (fs.FileInfo, error) { return fs.Stat(f.resolve(name)) }

// ReadDir returns the entries of a directory, in byte order.
func (f *Files) ReadDir(name string) ([]fs.DirEntry, error) { return fs.ReadDir(f.resolve(name)) }

// IsDirectory reports whether name is a directory, or a link to one.
func (f *Files) IsDirectory(name string) bool {
	info, err := f.Stat(name)
	return err == nil && info.IsDir()
}

// Read returns the text of a file.
func (f *Files) Read(name string) (string, error) {
	f.mu.Lock()
	text, ok := f.texts[name]
	f.mu.Unlock()
	if ok {
		return text, nil
	}
	fsys, resolved := f.resolve(name)
	file, err := fsys.Open(resolved)
	if err != nil {
		return "", err
	}
	defer file.Close() //nolint:errcheck // It was only read.
	return f.Add(name, file)
}

// Add reads r as the file with the given name, and returns its text.
func (f *Files) Add(name string, r io.Reader) (string, error) {
	text, err := f.decode(name, r)
	if _, named := errors.AsType[*fs.PathError](err); named {
		return "", err
	}
	if err != nil {
		return "", &fs.PathError{Op: "read", Path: name, Err: err}
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if earlier, ok := f.texts[name]; ok {
		return earlier, nil
	}
	if f.texts == nil {
		f.texts = make(map[string]string)
	}
	f.texts[name] = text
	return text, nil
}

// decode stops just past the limit on input, which the Reader reports.
func (f *Files) decode(name string, r io.Reader) (string, error) {
	if strings.HasSuffix(name, ".gz") {
		unzipped, err := gzip.NewReader(r)
		if err != nil {
			return "", err
		}
		r = unzipped
	}
	var text strings.Builder
	r = transform.NewReader(r, unicode.BOMOverride(transform.Nop))
	_, err := io.Copy(&text, io.LimitReader(r, int64(f.MaxBytes)+1))
	return text.String(), err
}

// List returns the names of the files in a directory, in byte order.
func (f *Files) List(directory string) ([]string, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if names, ok := f.directories[directory]; ok {
		return names, nil
	}
	entries, err := f.ReadDir(directory)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, e := range entries {
		if !f.IsDirectory(path.Join(directory, e.Name())) {
			names = append(names, e.Name())
		}
	}
	if f.directories == nil {
		f.directories = make(map[string][]string)
	}
	f.directories[directory] = names
	return names, nil
}

// Glob returns the paths that match a pattern, in byte order. As in a shell, only
// a dot matches the dot that starts a name.
func (f *Files) Glob(pattern string) (paths []string, err error) {
	pattern = strings.ReplaceAll(strings.TrimSuffix(pattern, "/"), "[!", "[^")
	if f.FS == nil {
		paths, err = filepath.Glob(pattern)
	} else {
		paths, err = fs.Glob(f.resolve(pattern))
	}
	wantsHidden := strings.HasPrefix(path.Base(pattern), ".")
	return slices.DeleteFunc(paths, func(name string) bool {
		return strings.HasPrefix(filepath.Base(name), ".") && !wantsHidden
	}), err
}

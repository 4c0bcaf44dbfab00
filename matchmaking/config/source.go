package config

import (
	"compress/gzip"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A source is the text behind a Config and all its views.
type source struct {
	Options
	mainPath, mainText string

	// Each file and directory is read once, so that all views agree.
	mu          sync.Mutex
	files       map[string]string
	directories map[string][]string
}

func newSource(mainPath string, options Options) *source {
	options.Limits = options.Limits.withDefaults()
	return &source{
		Options:     options,
		mainPath:    mainPath,
		files:       make(map[string]string),
		directories: make(map[string][]string),
	}
}

// osFS differs from [os.DirFS] in taking any path that the system does.
type osFS struct{}

func (osFS) Open(name string) (fs.File, error) { return os.Open(name) }

func (s *source) resolve(name string) (fs.FS, string) {
	if s.FS == nil {
		return osFS{}, name
	}
	return s.FS, path.Join(".", path.Clean("/"+filepath.ToSlash(name)))
}

func (s *source) readFile(name string) (string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if text, ok := s.files[name]; ok {
		return text, nil
	}
	fsys, resolved := s.resolve(name)
	file, err := fsys.Open(resolved)
	if err != nil {
		return "", err
	}
	defer file.Close() //nolint:errcheck // It was only read.
	var r io.Reader = file
	if strings.HasSuffix(name, ".gz") {
		if r, err = gzip.NewReader(file); err != nil {
			return "", &fs.PathError{Op: "read", Path: name, Err: err}
		}
	}
	text, err := s.decode(r)
	if err != nil {
		return "", &fs.PathError{Op: "load", Path: name, Err: err}
	}
	s.files[name] = text
	return text, nil
}

// decode stops just past the limit on input, which the loader reports.
func (s *source) decode(r io.Reader) (string, error) {
	var text strings.Builder
	r = transform.NewReader(r, unicode.BOMOverride(transform.Nop))
	_, err := io.Copy(&text, io.LimitReader(r, int64(s.Limits.InputBytes)+1))
	return text.String(), err
}

// readDirectory returns the names of the files in a directory, in byte order.
func (s *source) readDirectory(name string) ([]string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if names, ok := s.directories[name]; ok {
		return names, nil
	}
	fsys, resolved := s.resolve(name)
	entries, err := fs.ReadDir(fsys, resolved)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, e := range entries {
		// Stat follows a link to a directory.
		if info, err := fs.Stat(fsys, path.Join(resolved, e.Name())); err != nil || !info.IsDir() {
			names = append(names, e.Name())
		}
	}
	s.directories[name] = names
	return names, nil
}

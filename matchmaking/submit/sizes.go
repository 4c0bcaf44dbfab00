package submit

import (
	"io/fs"
	"path"
	"strings"

	"github.com/classads-go/classads/matchmaking/internal/macro"
)

// sizes measures the files that jobs name. It lists each directory once, so that
// a file that is not at hand costs no system call.
type sizes struct {
	files       *macro.Files
	directories map[string]map[string]fs.DirEntry // the entries of each, by name
	known       map[string]int64
	walked      int
}

func newSizes(files *macro.Files) *sizes {
	return &sizes{files: files, directories: make(map[string]map[string]fs.DirEntry), known: make(map[string]int64)}
}

// maxWalked bounds the time taken by a job that names a huge tree. The files past
// this many are not counted.
const maxWalked = 2 * MaxJobs

// of returns the KiB in a file or below a directory, each file rounded up. What is
// not at hand, such as a URL, counts as 0.
func (s *sizes) of(name string) int64 {
	if name == "" || name == nullFile || strings.Contains(name, "://") {
		return 0
	}
	directory, base := path.Split(strings.TrimSuffix(name, "/"))
	if base != "." && base != ".." && s.list(directory)[base] == nil {
		return 0
	}
	size, known := s.known[name]
	if !known {
		size = s.measure(name, true)
		s.known[name] = size
	}
	return size
}

func (s *sizes) list(directory string) map[string]fs.DirEntry {
	byName, listed := s.directories[directory]
	if !listed {
		entries, _ := s.files.ReadDir(path.Clean(directory))
		if len(entries) > 0 {
			byName = make(map[string]fs.DirEntry, len(entries))
		}
		for _, e := range entries {
			byName[e.Name()] = e
		}
		s.directories[directory] = byName
	}
	return byName
}

// measure goes into a directory only if mayEnter is set, which keeps it from
// following links around in a circle.
func (s *sizes) measure(name string, mayEnter bool) int64 {
	s.walked++
	if s.walked > maxWalked {
		return 0
	}
	info, err := s.files.Stat(name)
	switch {
	case err != nil || info.IsDir() && !mayEnter:
		return 0
	case !info.IsDir():
		return (info.Size() + 1023) / 1024
	}
	entries, _ := s.files.ReadDir(name)
	var total int64
	for _, e := range entries {
		total += s.measure(path.Join(name, e.Name()), e.IsDir())
	}
	return total
}

package main

import (
	"errors"
	"io"
	"os"

	"github.com/classads-go/classads/classad"
)

// open opens a file, and returns the name that messages call it. The path - is
// standard input, which can be read only once.
func (a *app) open(path string) (source io.ReadCloser, name string, err error) {
	if path != "-" {
		source, err = os.Open(path)
		return source, path, err
	}
	if a.stdinTaken.Swap(true) {
		return nil, "", errors.New("- is given twice, but standard input can be read only once")
	}
	return io.NopCloser(a.stdin), "<stdin>", nil
}

// withReader calls use with a Reader of the file at path.
func (a *app) withReader(path string, use func(*classad.Reader) error) error {
	source, name, err := a.open(path)
	if err != nil {
		return err
	}
	defer func() { _ = source.Close() }()
	return use(a.newReader(source, name))
}

// newReader returns a Reader that prints its warnings.
func (a *app) newReader(source io.Reader, name string) *classad.Reader {
	r := classad.NewReader(source, name)
	r.Warn = func(w classad.Warning) { a.warn(w) }
	return r
}

// readAds returns all the ads in a file of any format.
func (a *app) readAds(path string) (ads []*classad.Ad, err error) {
	err = a.withReader(path, func(r *classad.Reader) error {
		ads, err = r.ReadAll()
		return err
	})
	return ads, err
}

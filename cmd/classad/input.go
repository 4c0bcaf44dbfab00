package main

import (
	"os"

	"github.com/classads-go/classads/classad"
)

// withReader calls use with a Reader of the file at path, which prints its
// warnings. The path - is standard input.
func (a *app) withReader(path string, use func(*classad.Reader) error) error {
	source, name := a.stdin, "<stdin>"
	if path != "-" {
		f, err := os.Open(path)
		if err != nil {
			return err
		}
		defer func() { _ = f.Close() }()
		source, name = f, path
	}
	r := classad.NewReader(source, name)
	r.Warn = func(w classad.Warning) { a.warn(w) }
	return use(r)
}

// readAds returns all the ads in a file of any format.
func (a *app) readAds(path string) (ads []*classad.Ad, err error) {
	err = a.withReader(path, func(r *classad.Reader) error {
		ads, err = r.ReadAll()
		return err
	})
	return ads, err
}

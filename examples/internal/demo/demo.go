// Package demo reads the input files that are built into the examples. They are
// known to be sound, so an error ends the program.
package demo

import (
	"bytes"
	"io/fs"
	"log"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/config"
)

// Must returns v, unless there is an error.
func Must[T any](v T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return v
}

// Ads returns the ads in a file of any format.
func Ads(files fs.FS, name string) []*classad.Ad {
	text := Must(fs.ReadFile(files, name))
	return Must(classad.NewReader(bytes.NewReader(text), name).ReadAll())
}

// Pool returns the ads in slots.ads and jobs.ads.
func Pool(files fs.FS) matchmaking.State {
	return matchmaking.State{Slots: Ads(files, "slots.ads"), Jobs: Ads(files, "jobs.ads")}
}

// Config returns the HTCondor configuration in a file.
func Config(files fs.FS, name string) *config.Config {
	return Must(config.Load(name, config.Options{FS: files}))
}

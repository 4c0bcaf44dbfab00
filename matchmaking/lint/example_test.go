package lint_test

import (
	"context"
	"fmt"
	"log"

	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/lint"
)

func ExampleCheck() {
	cfg, err := config.Parse("site.conf", "NUM_CPUS = 8\nSTART = TARGET.RequestMemroy < 4096\n", config.Options{})
	if err != nil {
		log.Fatal(err)
	}
	findings, err := lint.Check(context.Background(), lint.Input{Configs: []*config.Config{cfg}})
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range findings {
		fmt.Printf("%v: %s\n%s\n%s\n", f.Position, f.Rule, f.Cause, f.Fix)
	}
	// Output:
	// site.conf:2: misspelt-attribute
	// START: no ad has RequestMemroy, so it is undefined
	// write RequestMemory
}

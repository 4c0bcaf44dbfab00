// Command classad evaluates ClassAd expressions, and predicts what an HTCondor
// policy will do before a pool runs it.
package main

import (
	"context"
	"os"
)

func main() {
	os.Exit(run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

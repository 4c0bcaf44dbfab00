// Command classad evaluates ClassAd expressions, and predicts what an HTCondor
// policy will do before a pool runs it.
package main

import (
	"context"
	"os"
	"os/signal"
	"runtime"
	"time"
)

// grace is how long an interrupted command has to stop. One that waits for its
// input never hears of the interrupt.
const grace = 300 * time.Millisecond

// ballastBytes of untouched heap spare a short run the collections of a small,
// growing heap. Unlike a higher GOGC, they do not multiply a large one.
const ballastBytes = 96 << 20

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	context.AfterFunc(ctx, func() {
		stop()
		time.Sleep(grace)
		os.Exit(exitInterrupted)
	})
	// A query streams its input, and is meant to stay small.
	var ballast []byte
	if len(os.Args) < 2 || os.Args[1] != "query" {
		ballast = make([]byte, ballastBytes)
	}
	status := run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr)
	runtime.KeepAlive(ballast)
	os.Exit(status)
}

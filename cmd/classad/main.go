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

// streamingBallastBytes keep a query, which holds little, within 64 MB.
const streamingBallastBytes = 16 << 20

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	context.AfterFunc(ctx, func() {
		stop()
		time.Sleep(grace)
		os.Exit(exitInterrupted)
	})
	size := ballastBytes
	if len(os.Args) > 1 && os.Args[1] == "query" {
		size = streamingBallastBytes
	}
	ballast := make([]byte, size)
	status := run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr)
	runtime.KeepAlive(ballast)
	os.Exit(status)
}

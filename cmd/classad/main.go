// Command classad evaluates ClassAd expressions, and predicts what an HTCondor
// policy will do before a pool runs it.
package main

import (
	"context"
	"os"
	"os/signal"
	"time"
)

// grace is how long an interrupted command has to stop. One that waits for its
// input never hears of the interrupt.
const grace = 300 * time.Millisecond

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	context.AfterFunc(ctx, func() {
		stop()
		time.Sleep(grace)
		os.Exit(exitInterrupted)
	})
	os.Exit(run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

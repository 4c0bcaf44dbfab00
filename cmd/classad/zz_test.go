package main

import (
	"io"
	"os"
	"strings"
	"testing"
)

func BenchmarkZZ(b *testing.B) {
	for b.Loop() {
		run(b.Context(), strings.Fields(os.Getenv("ARGS")), nil, io.Discard, io.Discard)
	}
}

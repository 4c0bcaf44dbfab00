package terminal

import "github.com/classads-go/classads/internal/words"

// Number is [words.Number].
func Number(n int) string { return words.Number(n) }

// Count is [words.Count].
func Count(n int, noun string) string { return words.Count(n, noun) }

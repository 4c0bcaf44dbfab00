package words

import (
	"strings"
	"testing"
)

func TestWords(t *testing.T) {
	long := strings.Repeat("é", longestQuote)
	for _, c := range []struct{ got, want string }{
		{Count(0, "job"), "0 jobs"},
		{Count(1, "job"), "1 job"},
		{Count(1234567, "job"), "1,234,567 jobs"},
		{Number(-123), "-123"},
		{Number(-1234), "-1,234"},
		{Real(1e15), "1000000000000000"},
		{List(nil), ""},
		{List([]string{"a"}), "a"},
		{List([]string{"a", "b", "c"}), "a, b and c"},
		{Clip(long), long},
		{Clip(long + "é"), long + "..."},
		{Figure("Memory", 131071), "131071 MB"},
		{Figure("memory", 131072), "128 GB"},
		{Figure("Disk", 1536), "1.5 MB"},
		{Figure("Disk", 1<<50), "1024 PB"},
		{Figure("Cpus", 2000), "2,000"},
		{Figure("Cpus", 0.5), "0.5"},
		{Quantity("Cpus", 1), "1 Cpu"},
		{Quantity("GPUs", 2), "2 GPUs"},
		{Quantity("Licenses", 1), "1 Licenses"},
		{Quantity("Memory", 2048), "2048 MB of Memory"},
		{Quantity("Memory", 0), "0 Memory"},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}

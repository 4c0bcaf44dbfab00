package main

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/google/go-cmp/cmp"
)

const want = `-- ann and bob queue three jobs each, and share the pool
ann1 starts on node1
ann2 starts on node1
bob1 starts on node2
bob2 starts on node2
-- a new policy lets a user with no jobs preempt one with several, but no gang
ann1 is preempted
cy1 starts on node1
cy1 ends
ann1 starts on node1
-- the pool restarts from its saved ads
ann2 ends
ann3 starts on node1
-- node2 drains
bob1 ends
ann1 ends
bob3 starts on node1
ann3 ends
bob2 ends
-- a gang of three waits, for node1 has room for only two
bob3 ends
-- node2 is back
mpi1 starts on node1
mpi2 starts on node1
mpi3 starts on node2
mpi1 ends
mpi2 ends
mpi3 ends
`

// The clock here is synctest's, which also fails the test if a worker is left running.
func TestADay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var got strings.Builder
		if err := run(t.Context(), func(words ...any) { fmt.Fprintln(&got, words...) }); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, got.String()); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
	})
}

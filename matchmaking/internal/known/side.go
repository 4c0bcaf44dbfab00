package known

import "github.com/classads-go/classads/classad"

// A Side is a party to a match.
type Side uint8

// The sides.
const (
	AnySide Side = iota
	JobSide
	SlotSide
)

// Other returns the side that s is matched with.
func (s Side) Other() Side { return [...]Side{AnySide, SlotSide, JobSide}[s] }

// String returns "job", "slot" or "ad".
func (s Side) String() string { return [...]string{"ad", "job", "slot"}[s] }

// HolderOf returns the side that has one of HTCondor's attributes, if the other
// never does.
func HolderOf(name classad.Name) Side {
	switch name.Lower() {
	case "requestcpus", "requestmemory", "requestdisk", "requestgpus", "owner", "qdate", "jobprio":
		return JobSide
	case "cpus", "memory", "disk", "gpus", "totalcpus", "totalmemory", "totaldisk", "totalgpus",
		"totalslotcpus", "totalslotmemory", "totalslotdisk", "totalslotgpus", "totalslots",
		"detectedcpus", "detectedmemory", "arch", "opsys", "kflops", "keyboardidle":
		return SlotSide
	}
	return AnySide
}

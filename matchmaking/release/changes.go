package release

import "slices"

// A Change is something that a release does otherwise than those before it. Its
// value says what, in a sentence.
type Change string

// The changes that bear on a configuration or on a job's start.
const (
	StaticSlotLimits    Change = "A static slot tests WithinResourceLimits too, and not START alone"
	RealRequests        Change = "A request that is a real number is rounded up too, as in 24.0.16 and 25.0.6"
	RemoteUserFloor     Change = "PREEMPTION_REQUIREMENTS and PREEMPTION_RANK can read RemoteUserFloor"
	NoBracketTransforms Change = "A job transform in brackets is ignored"
	RequirementsClauses Change = "SLOT_, PSLOT_ and DSLOT_REQUIREMENTS_CLAUSES add to a slot's Requirements"
	HealthExprs         Change = "STARTD_HEALTH_EXPRS sets Healthy, which a slot's Requirements then test"
	JobListID           Change = "$(JobListId) in a submit file is the cluster's number"
	RetryRequestDisk    Change = "A submit file can have retry_request_disk"
	AppendOperators     Change = "+= appends to a knob, as do +,= +&&= +||= and their kin"
	MoreTemplates       Change = "There are templates feature:AssignProjectName and feature:Librarian"
	UploadsPerUser      Change = "A user who fills a fifth of the transfer queue gets no more matches"
	CatalogSpace        Change = "A job's request for disk is reduced by the common files that a slot holds"
	UndefinedCycles     Change = "An attribute that refers to itself is undefined, not an error"
)

// A Row is one line of the table of changes. Every row comes from HTCondor's
// source alone: no recording shows both sides of a change.
type Row struct {
	Change Change
	// Since is the first release with the change. Its Patch is 0, which no
	// published release of that series precedes.
	Since Version
	// Followed reports whether this project's answers take the change into account.
	Followed bool
}

var changes = [...]Row{
	{StaticSlotLimits, Version{24, 7, 0}, true},
	{RealRequests, Version{25, 6, 0}, false},
	{RemoteUserFloor, Version{25, 8, 0}, true},
	{NoBracketTransforms, Version{25, 8, 0}, true},
	{RequirementsClauses, Version{25, 10, 0}, true},
	{HealthExprs, Version{25, 10, 0}, true},
	{JobListID, Version{25, 10, 0}, true},
	{RetryRequestDisk, Version{25, 10, 0}, true},
	{AppendOperators, Version{25, 11, 0}, true},
	{MoreTemplates, Version{25, 11, 0}, true},
	{UploadsPerUser, Version{25, 11, 0}, false},
	{CatalogSpace, Version{25, 12, 0}, false},
	{UndefinedCycles, Version{25, 13, 0}, false},
}

// Changes returns the table of changes, oldest first.
func Changes() []Row { return slices.Clone(changes[:]) }

// Since returns the first release with the change, or the zero Version if the
// table lacks it.
func (c Change) Since() Version {
	for _, row := range changes {
		if row.Change == c {
			return row.Since
		}
	}
	return Version{}
}

// Has reports whether the release has the change.
func (v Version) Has(change Change) bool {
	since := change.Since()
	return since != Version{} && v.Compare(since) >= 0
}

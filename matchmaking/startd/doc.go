// Package startd does what HTCondor's startd does with a configuration: it
// decides which slots a machine has and what their ads say.
//
// [Advertise] starts from nothing but the machines' sizes, and returns the ads
// of their idle slots. [Reconfigure] starts from ads that a real pool gave, and
// lays a configuration's policy over them, so that a change can be tried on
// yesterday's dump. A [View] gives the knobs that a startd keeps to itself, such
// as MODIFY_REQUEST_EXPR_REQUESTMEMORY, for any one slot.
//
// Mistakes that a startd would only log, or die of at its next restart, come
// back as a [Fault] with a file and line. [Check] finds those that do not depend
// on the machine.
package startd

// Package macro reads the language that HTCondor's configurations, submit files
// and job transforms share: lines of NAME = value with conditions, includes and
// templates, and macros such as $(NAME) and $INT(NAME) in the values.
//
// A [Reader] reads text into a [Table], and hands any statement that is no
// definition to its owner. An [Expander] replaces the macros in a value. Both
// find names through a [Scope], which is all that the three uses differ in.
package macro

// Package model holds the plain data of matchmaking: amounts, policies, refusals
// and outcomes.
//
// Package matchmaking has an alias for each of these types, so a program need not
// import this one. They live here because every layer of the matcher uses them.
package model

// Package eval evaluates ClassAd expressions as HTCondor does.
package eval

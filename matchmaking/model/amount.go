package model

import (
	"math"
	"strconv"

	"github.com/shopspring/decimal"

	"github.com/classads-go/classads/classad"
)

// MaxAmount is the largest resource, request, weight or quota. Sums of whole
// amounts stay exact far beyond it.
const MaxAmount = 1e15

const (
	amountPlaces  = 9       // few enough that an amount survives being a real in an ad
	trustedDigits = 15      // significant digits past these are floating-point noise
	exactWhole    = 1 << 53 // a float64 holds every whole number below this
)

// An Amount is an exact quantity of a resource, of slot weight or of a
// concurrency limit, to nine decimal places. The zero Amount is 0. Compare two
// with Equal or Cmp.
type Amount struct {
	_ [0]func() // == would compare fractions by address

	// float is the amount if exact is nil, and else the nearest float64. Whole
	// numbers, by far the commonest, so add without allocating.
	float float64
	exact *decimal.Decimal
}

// AmountOf converts a float. It rounds down, so that three thirds fit in one, but
// never rounds a positive number to zero. NaN and the infinities give 0.
func AmountOf(f float64) Amount {
	if f == math.Trunc(f) && math.Abs(f) < exactWhole {
		return Amount{float: f + 0} // -0 + 0 is 0
	}
	return roundedAmount(f)
}

func roundedAmount(f float64) Amount {
	if math.IsNaN(f) || math.IsInf(f, 0) {
		return Amount{}
	}
	d := decimal.RequireFromString(strconv.FormatFloat(f, 'e', trustedDigits-1, 64)).Truncate(amountPlaces)
	if d.IsZero() && f > 0 {
		d = decimal.New(1, -amountPlaces)
	}
	return exactAmount(d)
}

func exactAmount(d decimal.Decimal) Amount {
	f := d.InexactFloat64()
	if d.IsInteger() && math.Abs(f) < exactWhole {
		return Amount{float: f}
	}
	return Amount{float: f, exact: &d}
}

// Decimal returns the amount exactly.
func (a Amount) Decimal() decimal.Decimal {
	if a.exact != nil {
		return *a.exact
	}
	return decimal.NewFromInt(int64(a.float))
}

// Float64 returns the nearest float64.
func (a Amount) Float64() float64 { return a.float }

// Add returns a + b.
func (a Amount) Add(b Amount) Amount {
	if sum := a.float + b.float; a.exact == nil && b.exact == nil && math.Abs(sum) < exactWhole {
		return Amount{float: sum}
	}
	return exactAmount(a.Decimal().Add(b.Decimal()))
}

// Sub returns a - b.
func (a Amount) Sub(b Amount) Amount {
	difference := a.float - b.float
	if a.exact == nil && b.exact == nil && math.Abs(difference) < exactWhole {
		return Amount{float: difference}
	}
	return exactAmount(a.Decimal().Sub(b.Decimal()))
}

// Cmp returns -1, 0 or +1 as a is less than, equal to or greater than b.
func (a Amount) Cmp(b Amount) int {
	switch {
	case a.float < b.float:
		return -1
	case a.float > b.float:
		return 1
	case a.exact == b.exact:
		return 0
	}
	return a.Decimal().Cmp(b.Decimal())
}

// Equal reports whether two amounts are the same.
func (a Amount) Equal(b Amount) bool { return a.Cmp(b) == 0 }

// String returns the amount in decimal, with no exponent.
func (a Amount) String() string {
	if a.exact != nil {
		return a.exact.String()
	}
	return strconv.FormatInt(int64(a.float), 10)
}

// MarshalJSON writes the amount as a number.
func (a Amount) MarshalJSON() ([]byte, error) { return []byte(a.String()), nil }

// MarshalClassAd returns what Expr does, for [classad.Marshal].
func (a Amount) MarshalClassAd() (classad.Expr, error) { return a.Expr(), nil }

// Expr returns the amount as a literal: an integer if it is whole, as in HTCondor,
// and else a real.
func (a Amount) Expr() classad.Expr {
	if a.exact != nil {
		return classad.Real(a.float).Expr()
	}
	return classad.Int(int64(a.float)).Expr()
}

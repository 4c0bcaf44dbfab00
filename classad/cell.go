package classad

import "unsafe"

// A cell is the 24 bytes behind both [Value] and [Expr]. Sharing the layout
// means that a literal needs no node and turns into its value for free. All of
// this package's use of unsafe for values is in this file.
//
//	what            head, above the common bits   bits              ptr
//	undefined       -                             -                 nil or &given
//	bool, int       -                             the number        -
//	real, reltime   -                             the float's bits  -
//	abstime         zone offset                   Unix seconds      -
//	string          -                             length            bytes
//	reference       -                             -                 *nameData
//	ad              height, scope                 hash              *Ad
//	list, operator  height, scope                 hash, count       operands
type cell struct {
	head uint64
	bits uint64
	ptr  unsafe.Pointer
}

// The fields of cell.head. In a list or an ad, the top 20 bits are left for the
// evaluator's scope: see internal/host.
const (
	kindShift    = 8
	kindMask     = 0xF
	constantBit  = 1 << 12 // a list or ad that holds only constants
	parensShift  = 13
	maxParens    = 1<<10 - 1
	parensField  = maxParens << parensShift
	spanBit      = 1 << 23               // a real that was written relTime("...")
	quotedBit    = spanBit               // a reference that was written 'name'
	spellingBits = parensField | spanBit // what changes how an expression prints, and nothing else
	heightShift  = 24
	maxHeight    = 1<<20 - 1
	offsetShift  = 32

	tombstoneHead = kindMask << kindShift // no expression has this kind
)

func kindHead(k Kind) uint64 { return uint64(k) << kindShift }

func (c cell) op() Op     { return Op(c.head) }
func (c cell) kind() Kind { return Kind(c.head >> kindShift & kindMask) }

// given is never read. Its address marks an undefined that is not the zero Expr.
var given byte

func (c cell) nonZero() cell {
	if c.head == 0 {
		c.ptr = unsafe.Pointer(&given)
	}
	return c
}

// set is *x = y. While the collector runs, storing a pointer costs far more than
// comparing one, and in numbers the pointer is always nil.
func (x *Expr) set(y Expr) {
	x.c.head, x.c.bits = y.c.head, y.c.bits
	if x.c.ptr != y.c.ptr {
		x.c.ptr = y.c.ptr
	}
}

func stringCell(s string) cell {
	return cell{kindHead(StringKind), uint64(len(s)), unsafe.Pointer(unsafe.StringData(s))}
}

func (c cell) text() string { return unsafe.String((*byte)(c.ptr), int(c.bits)) }

func nameCell(op Op, name Name) cell { return cell{uint64(op), 0, unsafe.Pointer(name.data)} }

func (c cell) name() Name { return Name{data: (*nameData)(c.ptr)} }

func adCell(head uint64, hash uint32, ad *Ad) cell {
	return cell{head, uint64(hash) << 32, unsafe.Pointer(ad)}
}

func (c cell) ad() *Ad { return (*Ad)(c.ptr) }

// operandsCell takes ownership of operands.
func operandsCell(head uint64, hash uint32, operands []Expr) cell {
	return cell{head, uint64(hash)<<32 | uint64(len(operands)), unsafe.Pointer(unsafe.SliceData(operands))}
}

func (c cell) operands() []Expr { return unsafe.Slice((*Expr)(c.ptr), uint32(c.bits)) }

func (c cell) count() int { return int(uint32(c.bits)) }

// operand is unchecked. The name of a selection or call is operand(count()).
func (c cell) operand(i int) Expr { return *(*Expr)(unsafe.Add(c.ptr, i*int(unsafe.Sizeof(c)))) }

// identityHash is the same for cells that are ==. It reads no string or operand.
func (c cell) identityHash() uint32 { return uint32(mix(c.head^uint64(uintptr(c.ptr)), c.bits)) }

// storedHash is the hash of a list, ad or operator.
func (c cell) storedHash() uint32 { return uint32(c.bits >> 32) }

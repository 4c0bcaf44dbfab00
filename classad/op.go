package classad

// An Op says what sort of expression an [Expr] is.
type Op uint8

// The sorts of expression. Comments give the syntax; a, b and c are the
// operands, in the order of [Expr.Arg].
const (
	OpLiteral Op = iota // 1, "x", true: see Expr.Value
	OpRef               // name
	OpRootRef           // .name
	OpAd                // [ name = ...; ... ]: see Expr.Value
	OpList              // { a, b, ... }
	OpSelect            // a.name
	OpCall              // name(a, b, ...)
	OpIndex             // a[b]
	OpCond              // a ? b : c

	OpPlus   // +a
	OpNeg    // -a
	OpNot    // !a
	OpBitNot // ~a

	OpElvis  // a ?: b
	OpOr     // a || b
	OpAnd    // a && b
	OpBitOr  // a | b
	OpBitXor // a ^ b
	OpBitAnd // a & b
	OpEq     // a == b
	OpNe     // a != b
	OpIs     // a =?= b, a is b
	OpIsnt   // a =!= b, a isnt b
	OpLt     // a < b
	OpLe     // a <= b
	OpGt     // a > b
	OpGe     // a >= b
	OpShl    // a << b
	OpShr    // a >> b
	OpUshr   // a >>> b
	OpAdd    // a + b
	OpSub    // a - b
	OpMul    // a * b
	OpDiv    // a / b
	OpMod    // a % b
)

// IsUnary reports whether op is a prefix operator.
func (op Op) IsUnary() bool { return OpPlus <= op && op <= OpBitNot }

// IsBinary reports whether op is an infix operator.
func (op Op) IsBinary() bool { return OpElvis <= op && op <= OpMod }

var opSymbols = [...]string{
	"literal", "reference", "root reference", "ad", "list", "selection", "call", "subscript", "conditional",
	"+", "-", "!", "~",
	"?:", "||", "&&", "|", "^", "&", "==", "!=", "=?=", "=!=", "<", "<=", ">", ">=",
	"<<", ">>", ">>>", "+", "-", "*", "/", "%",
}

// String returns an operator's symbol, or a word for the other sorts.
func (op Op) String() string {
	if int(op) >= len(opSymbols) {
		return "invalid"
	}
	return opSymbols[op]
}

// isNamed reports whether the expression's name is stored after its operands.
func (op Op) isNamed() bool { return op == OpSelect || op == OpCall }

// A precedence says how tightly an operator binds; higher is tighter.
type precedence uint8

const (
	precedenceCond precedence = iota
	precedenceOr
	precedenceAnd
	precedenceBitOr
	precedenceBitXor
	precedenceBitAnd
	precedenceEquality
	precedenceOrder
	precedenceShift
	precedenceSum
	precedenceProduct
	precedencePrefix
	precedenceElvis
	precedencePostfix
)

var precedences = [...]precedence{
	OpLiteral: precedencePostfix, OpRef: precedencePostfix, OpRootRef: precedencePostfix, OpAd: precedencePostfix,
	OpList: precedencePostfix, OpSelect: precedencePostfix, OpCall: precedencePostfix, OpIndex: precedencePostfix,
	OpElvis: precedenceElvis,
	OpPlus:  precedencePrefix, OpNeg: precedencePrefix, OpNot: precedencePrefix, OpBitNot: precedencePrefix,
	OpMul: precedenceProduct, OpDiv: precedenceProduct, OpMod: precedenceProduct,
	OpAdd: precedenceSum, OpSub: precedenceSum,
	OpShl: precedenceShift, OpShr: precedenceShift, OpUshr: precedenceShift,
	OpLt: precedenceOrder, OpLe: precedenceOrder, OpGt: precedenceOrder, OpGe: precedenceOrder,
	OpEq: precedenceEquality, OpNe: precedenceEquality, OpIs: precedenceEquality, OpIsnt: precedenceEquality,
	OpBitAnd: precedenceBitAnd, OpBitXor: precedenceBitXor, OpBitOr: precedenceBitOr,
	OpAnd: precedenceAnd, OpOr: precedenceOr, OpCond: precedenceCond,
}

func (op Op) precedence() precedence { return precedences[op] }

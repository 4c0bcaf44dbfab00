package pcre

import "github.com/classads-go/classads/internal/byteset"

// An action is what an instruction does. Unless it says otherwise, the next
// instruction follows.
type action uint8

const (
	doSucceed action = iota // end the program, or the body of a doTry
	doFail
	doSet      // take a byte out of set
	doSpan     // take from min to max bytes out of set, as many as will work
	doText     // take text
	doBackref  // take what the group at slot captured
	doAnchor   // test the position
	doJump     // go to target
	doBranch   // go to the first of ways that works
	doSave     // store the position in slot
	doClose    // end the group at slot, whose start is in slot target
	doIfStuck  // go to target if the position is still that in slot
	doIfUnset  // go to target if the group at slot has not captured
	doTry      // run the body that follows, once; then go to target, or to otherwise if it failed
	doStepBack // move back from min to max bytes, as far as will work
	doArrive   // fail unless the position is that in slot
)

// An instruction is one step of a compiled pattern.
type instruction struct {
	action   action
	anchor   anchor
	caseless bool
	consumes bool // a doTry goes on from where its body ended

	slot              int32
	target, otherwise int32
	min, max          int32

	// row is the row of the matcher's memo for this choice, or none.
	row int32
	// round is the slot that holds where the innermost loop that can match
	// nothing began its present round, or none.
	round int32

	text  string
	set   byteset.Set
	ways  []int32
	index *wayIndex
}

const none = -1

// A wayIndex finds the few alternatives that can match at a position, by the
// text that each starts with. A list of a thousand hosts then costs one look-up.
type wayIndex struct {
	length int // of the shortest such text
	ways   map[uint64][]int32
}

const (
	minIndexedWays = 5
	maxPrefix      = 32
)

// prefixKey hashes a text without regard to case. It has no seed, since a
// collision costs steps and they must be the same in every process.
func prefixKey[T string | []byte](text T) (key uint64) {
	for i := range len(text) {
		key = key*1099511628211 + uint64(text[i]|0x20)
	}
	return key
}

// indexWays returns nil unless there are many branches, and all start with text.
func indexWays(branches []*node, ways []int32) *wayIndex {
	if len(branches) < minIndexedWays {
		return nil
	}
	var buffer [maxPrefix]byte
	length := maxPrefix
	for _, branch := range branches {
		prefix, _ := branch.appendPrefix(buffer[:0])
		length = min(length, len(prefix))
	}
	if length == 0 {
		return nil
	}
	index := &wayIndex{length: length, ways: make(map[uint64][]int32, len(ways))}
	for i, branch := range branches {
		prefix, _ := branch.appendPrefix(buffer[:0])
		key := prefixKey(prefix[:length])
		index.ways[key] = append(index.ways[key], ways[i])
	}
	return index
}

// A compiler turns a tree into the program of a Regexp.
type compiler struct {
	*Regexp
	round   int32 // see instruction.round
	useMemo bool
}

func compile(pattern string, flags Flags) (*Regexp, error) {
	p := parser{rest: pattern, flags: flags}
	tree := p.pattern()
	if p.err != nil {
		return &Regexp{size: p.items}, p.err
	}
	c := compiler{round: none, useMemo: len(p.refs) == 0, Regexp: &Regexp{
		program:  make([]instruction, 0, tree.size+1),
		size:     max(tree.size, p.items),
		groups:   p.groups,
		slots:    2 * (p.groups + 1),
		first:    tree.first,
		shortest: tree.shortest,
		anchored: tree.isAnchored(),
	}}
	c.node(tree)
	c.emit(instruction{action: doSucceed})
	return c.Regexp, nil
}

// here is the address of the next instruction.
func (c *compiler) here() int32 { return int32(len(c.program)) }

func (c *compiler) emit(in instruction) (address int32) {
	c.program = append(c.program, in)
	return c.here() - 1
}

// emitChoice emits an instruction that the matcher may come back to.
func (c *compiler) emitChoice(in instruction) (address int32) {
	in.row, in.round = none, c.round
	if c.useMemo {
		in.row = int32(c.rows)
		c.rows++
	}
	return c.emit(in)
}

func (c *compiler) newSlot() int32 {
	c.slots++
	return int32(c.slots - 1)
}

// land makes the instructions at the given addresses lead to the next one.
func (c *compiler) land(addresses ...int32) {
	for _, address := range addresses {
		c.program[address].target = c.here()
	}
}

func (c *compiler) node(n *node) {
	switch n.op {
	case opSet:
		c.emit(instruction{action: doSet, set: n.first})
	case opText:
		c.emit(instruction{action: doText, text: n.text, caseless: n.caseless})
	case opAnchor:
		c.emit(instruction{action: doAnchor, anchor: n.anchor})
	case opKeep:
		c.emit(instruction{action: doSave, slot: 0})
	case opConcat:
		for _, sub := range n.subs {
			c.node(sub)
		}
	case opAlternate:
		if choice := c.alternatives(n.subs, c.node); choice != none {
			c.program[choice].index = indexWays(n.subs, c.program[choice].ways)
		}
	case opRepeat:
		c.repeat(n)
	case opCapture:
		// The group keeps its last capture until it closes, for references inside it.
		opened := c.newSlot()
		c.emit(instruction{action: doSave, slot: opened})
		c.node(n.subs[0])
		c.emit(instruction{action: doClose, slot: int32(2 * n.group), target: opened})
	case opAtomic, opLook:
		c.condition(n, func() {}, func() { c.emit(instruction{action: doFail}) })
	case opBackref:
		c.emit(instruction{action: doBackref, slot: int32(2 * n.group), caseless: n.caseless})
	case opCond:
		c.condition(n.subs[0], func() { c.node(n.subs[1]) }, func() { c.node(n.subs[2]) })
	}
}

// alternatives returns the address of the choice between them, or none if there
// is only one.
func (c *compiler) alternatives(branches []*node, emitBranch func(*node)) (choice int32) {
	if len(branches) == 1 {
		emitBranch(branches[0])
		return none
	}
	ways, exits := make([]int32, len(branches)), make([]int32, len(branches))
	choice = c.emitChoice(instruction{action: doBranch, ways: ways})
	for i, branch := range branches {
		ways[i] = c.here()
		emitBranch(branch)
		exits[i] = c.emit(instruction{action: doJump})
	}
	c.land(exits...)
	return choice
}

// repeat writes a count out, as PCRE does.
func (c *compiler) repeat(n *node) {
	body := n.subs[0]
	if n.isSpan() {
		c.emitChoice(instruction{action: doSpan, set: body.first, min: int32(n.min), max: int32(n.max)})
		return
	}
	var choices []int32 // each between one more round and going on
	if n.max != unbounded {
		for i := range n.max {
			if i >= n.min {
				choices = append(choices, c.emitChoice(instruction{action: doBranch}))
			}
			c.node(body)
		}
		for _, choice := range choices {
			c.offerRound(choice, choice+1, n.lazy)
		}
		return
	}
	if n.min == 0 {
		choices = append(choices, c.emitChoice(instruction{action: doBranch}))
	}
	for range n.min - 1 {
		c.node(body)
	}
	start := c.here()
	choices = append(choices, c.loop(body))
	for _, choice := range choices {
		c.offerRound(choice, start, n.lazy)
	}
}

// loop emits one round of an endless loop, and returns the choice that ends it.
// As in PCRE, a round that matches nothing is the last.
func (c *compiler) loop(body *node) (choice int32) {
	if body.shortest > 0 {
		c.node(body)
		return c.emitChoice(instruction{action: doBranch})
	}
	outer := c.round
	c.round = c.newSlot()
	c.emit(instruction{action: doSave, slot: c.round})
	c.node(body)
	stuck := c.emit(instruction{action: doIfStuck, slot: c.round})
	c.round = outer
	choice = c.emitChoice(instruction{action: doBranch})
	c.land(stuck)
	return choice
}

// offerRound makes a choice lead to the start of a round or to the next instruction.
func (c *compiler) offerRound(choice, start int32, lazy bool) {
	if lazy {
		c.program[choice].ways = []int32{c.here(), start}
	} else {
		c.program[choice].ways = []int32{start, c.here()}
	}
}

// condition emits a test, which is a lookaround, an atomic group or opIsSet, and
// what to do if it passes and if it does not.
func (c *compiler) condition(test *node, then, otherwise func()) {
	if test.op == opIsSet {
		unset := c.emit(instruction{action: doIfUnset, slot: int32(2 * test.group)})
		then()
		done := c.emit(instruction{action: doJump})
		c.land(unset)
		otherwise()
		c.land(done)
		return
	}
	if test.negated {
		then, otherwise = otherwise, then
	}
	try := c.emit(instruction{action: doTry, consumes: test.op == opAtomic})
	c.tryBody(test)
	c.land(try)
	then()
	done := c.emit(instruction{action: doJump})
	c.program[try].otherwise = c.here()
	otherwise()
	c.land(done)
}

// tryBody uses no memo, since a choice inside it can be met again after it worked.
func (c *compiler) tryBody(n *node) {
	useMemo := c.useMemo
	c.useMemo = false
	if n.behind {
		end := c.newSlot()
		c.emit(instruction{action: doSave, slot: end})
		c.alternatives(n.subs[0].subs, func(branch *node) {
			c.emit(instruction{action: doStepBack, min: int32(branch.shortest), max: int32(branch.longest)})
			c.node(branch)
		})
		c.emit(instruction{action: doArrive, slot: end})
	} else {
		c.node(n.subs[0])
	}
	c.emit(instruction{action: doSucceed})
	c.useMemo = useMemo
}

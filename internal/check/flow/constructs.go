// In a shader, control flow nests: each header block opens a selection, a switch or a loop, which its merge block
// closes. This file builds that tree, and structured.go holds the edges to it.

package flow

import (
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var (
	mergeBlock = diag.Declare(diag.Rule{
		ID: "merge-block", Class: diag.Warning,
		Doc: "A merge block belongs to one header, and is neither that header nor a continue target. " +
			"In a shader, it is reached only through its header.",
	})
	continueConstruct = diag.Declare(diag.Rule{
		ID: "continue-construct", Class: diag.Warning,
		Doc: "In a shader, a continue target belongs to one loop and is reached only through that loop's header. " +
			"Every path from it leads to the loop's back edge, and every path to the back edge passes it.",
	})
	nestingLimit = diag.Declare(diag.Rule{
		ID: "control-flow-nesting", Class: diag.Warning,
		Doc: "Structured control flow nests at most 1023 deep, or as deep as " +
			"--max-control-flow-nesting-depth allows.",
	})
)

// structure is the tree of a function's constructs. Because a header leads straight to its merge
// block and its continue target, both are its children among the structural dominators. So each
// block finds its innermost construct from its nearest dominator's, in constant time.
type structure struct {
	constructs []construct // never grows past its capacity; the first is the function's body
	places     []place     // by block
}

type constructKind uint8

const (
	functionBody constructKind = iota
	selection
	switchSelection
	loop
	continuing
)

func (k constructKind) String() string {
	return [...]string{"function", "selection", "switch", "loop", "continue construct"}[k]
}

// construct is a region with one way in.
type construct struct {
	header, merge *typed.Block // for a continue construct, those of its loop
	target        *typed.Block // a loop's continue target
	backEdge      *typed.Block // the block that branches back to a loop's header
	loop          *construct   // the innermost loop or continue construct, which may be this one
	breakable     *construct   // the innermost switch within that loop, which may be this one
	depth         uint32
	kind          constructKind
	inContinue    bool // it is a continue construct, or within one at any depth
}

// place is where a block stands among the constructs.
type place struct {
	outer, inner *construct   // the innermost that holds it: without, and with, one that it heads
	caseHead     *typed.Block // if outer is a switch, the first block of its case
	fallsTo      *typed.Block // of a case's first block: the case that it falls through to
	fallenInto   bool
	isCase       bool
	announced    bool // an earlier merge instruction or choice names it
}

func isLoopHeader(b *typed.Block) bool { return b.Merge != nil && b.Merge.Op == spirv.OpLoopMerge }

// mergeBlocks checks what holds of merge instructions in any module, reached or not.
func (c *checker) mergeBlocks(f *typed.Function) bool {
	c.mergeOf = c.mergeOf[:0]
	sound := true
	for i := range f.Blocks {
		b := &f.Blocks[i]
		if b.Merge == nil {
			continue
		}
		if len(c.mergeOf) == 0 {
			c.mergeOf = zeroed(c.mergeOf, len(f.Blocks))
		}
		merge := c.Block(b.Merge.Arg(0))
		other := c.mergeOf[merge.Index]
		switch {
		case c.Faulty(b.Merge):
		case other != nil:
			c.Report(mergeBlock, b.Merge, "%v is already the merge block of %v; each header needs its own",
				merge.ID, other.ID).
				Note(other.Merge, "it is first named here")
		case isLoopHeader(b) && merge == b:
			c.Report(mergeBlock, b.Merge, "the loop header %v is its own merge block; want another block", b.ID)
		case isLoopHeader(b) && b.Merge.Arg(1) == merge.ID:
			c.Report(mergeBlock, b.Merge, "%v is both the merge block and the continue target; they must differ",
				merge.ID)
		default:
			c.mergeOf[merge.Index] = b
			continue
		}
		sound = false
	}
	return sound
}

// nest builds the tree of constructs. It fails if the headers do not make one.
func (c *checker) nest(f *typed.Function) bool {
	s, headers := &c.structure, 0
	for _, header := range c.mergeOf {
		if header != nil {
			headers++
		}
	}
	s.places = zeroed(s.places, len(f.Blocks))
	s.constructs = zeroed(s.constructs, 1+2*headers)[:1]
	tooDeep := false
	for n := 1; n < len(c.tree.vertices); n++ {
		b := c.tree.block(int32(n))
		p := &s.places[b.Index]
		s.enter(b, c.tree.dominator(b))
		if p.outer.depth > c.Limits.ControlFlowNesting && !tooDeep {
			tooDeep = true
			c.Report(nestingLimit, &b.Insts[0], "block %v is nested %d deep; the limit is %d",
				b.ID, p.outer.depth, c.Limits.ControlFlowNesting)
		}
		p.inner = p.outer
		if b.Merge != nil && !c.open(b, p) {
			return false
		}
	}
	return true
}

// enter finds the construct that holds b, given its nearest dominator.
func (s *structure) enter(b, dominator *typed.Block) {
	p := &s.places[b.Index]
	if dominator == nil {
		p.outer = &s.constructs[0]
		return
	}
	above := &s.places[dominator.Index]
	k := above.inner
	switch {
	case k == above.outer:
		p.outer, p.caseHead = k, above.caseHead
	case b == k.merge:
		p.outer, p.caseHead = above.outer, above.caseHead
	case b == k.target:
		p.outer = s.add(construct{
			kind: continuing, header: k.header, merge: k.merge, target: b, depth: k.depth, inContinue: true,
		})
		p.outer.loop = p.outer
	default:
		p.outer, p.caseHead = k, b
	}
}

func (s *structure) add(k construct) *construct {
	s.constructs = append(s.constructs, k)
	return &s.constructs[len(s.constructs)-1]
}

// open starts the construct that b heads.
func (c *checker) open(b *typed.Block, p *place) bool {
	k := c.structure.add(construct{
		kind: selection, header: b, merge: c.Block(b.Merge.Arg(0)),
		loop: p.outer.loop, breakable: p.outer.breakable, depth: p.outer.depth + 1, inContinue: p.outer.inContinue,
	})
	p.inner = k
	if isLoopHeader(b) {
		k.kind, k.target, k.loop, k.breakable = loop, c.Block(b.Merge.Arg(1)), k, nil
	} else if b.Terminator().Op == spirv.OpSwitch {
		k.kind, k.breakable = switchSelection, k
	}
	switch {
	case k.merge == b:
		c.Report(mergeBlock, b.Merge, "the header %v is its own merge block; want another block", b.ID)
	case k.target != nil && k.target != b && c.mergeOf[k.target.Index] != nil:
		c.Report(mergeBlock, c.mergeOf[k.target.Index].Merge,
			"the merge block %v is also the continue target of the loop at %v; they must differ", k.target.ID, b.ID).
			Note(b.Merge, "the loop is declared here")
	case c.tree.dominator(k.merge) != b:
		c.Report(mergeBlock, b.Merge, "the merge block %v can be reached without passing its header %v",
			k.merge.ID, b.ID)
	case k.target != nil && k.target != b && c.tree.dominator(k.target) != b:
		c.continueBypasses(b)
	default:
		return true
	}
	return false
}

func (c *checker) continueBypasses(header *typed.Block) {
	c.Report(continueConstruct, header.Merge,
		"the continue target %v can be reached without passing its loop's header %v", header.Merge.Arg(1), header.ID)
}

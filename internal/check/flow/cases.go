// Within a switch, each case is a region of its own. Control passes from one to another only by falling through to
// the next.

package flow

import (
	"slices"

	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var (
	caseConstruct = diag.Declare(diag.Rule{
		ID: "case-construct", Class: diag.Warning,
		Doc: "In a shader, each target of an OpSwitch is its merge block or lies within the switch, and no two " +
			"cases share a block.",
	})
	fallThrough = diag.Declare(diag.Rule{
		ID: "case-fall-through", Class: diag.Warning,
		Doc: "In a shader, a case falls through to at most one other case, and at most one falls through to it. " +
			"The case that it falls to, directly or by way of the default, comes next in the OpSwitch.",
	})
)

// markCases notes the first block of each case. It fails if one can be reached from outside the switch.
func (c *checker) markCases(k *construct) bool {
	for _, to := range k.header.Succs {
		if to == k.merge {
			continue
		}
		if c.tree.dominator(to) != k.header {
			c.Report(caseConstruct, k.header.Terminator(),
				"the case %v can be reached without passing the switch in %v", to.ID, k.header.ID)
			return false
		}
		c.structure.places[to.Index].isCase = true
	}
	return true
}

// fallThrough takes an edge from b to another part of the same switch.
func (c *checker) fallThrough(k *construct, b, to *typed.Block) bool {
	head := c.structure.places[b.Index].caseHead
	from, dest := &c.structure.places[head.Index], &c.structure.places[to.Index]
	switch {
	case k.header.Reachable && !b.Reachable, from.fallsTo == to:
		return true
	case !dest.isCase:
		c.Report(caseConstruct, b.Terminator(), "the case %v branches to %v, which it shares with another case; "+
			"it may leave only for another case, or by a break or continue", head.ID, to.ID)
	case from.fallsTo != nil:
		c.Report(fallThrough, b.Terminator(), "the case %v falls through to both %v and %v; want at most one",
			head.ID, from.fallsTo.ID, to.ID)
	case dest.fallenInto:
		c.Report(fallThrough, b.Terminator(),
			"the case %v falls through to %v, as another already does; want at most one", head.ID, to.ID)
	default:
		from.fallsTo, dest.fallenInto = to, true
		return true
	}
	return false
}

// caseOrder checks that each case which falls through is listed right before its target.
func (c *checker) caseOrder(k *construct) {
	branch := k.header.Terminator()
	c.labels = c.AppendTargets(c.labels[:0], branch)
	fallsTo := func(b *typed.Block) *typed.Block {
		if b == k.merge {
			return nil
		}
		return c.structure.places[b.Index].fallsTo
	}
	otherwise, cases := c.Block(c.labels[0]), slices.Compact(c.labels[1:])
	listed := slices.Contains(cases, otherwise.ID)
	for i, label := range cases {
		next := fallsTo(c.Block(label))
		if next == otherwise && !listed {
			next = fallsTo(otherwise)
		}
		if next != nil && (i+1 == len(cases) || cases[i+1] != next.ID) {
			c.Report(fallThrough, branch,
				"the case %v falls through to %v, which must then come right after it in the list", label, next.ID)
			return
		}
	}
}

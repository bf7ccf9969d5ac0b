// Blocks that nothing leads to have no dominators, but their cycles still have to be loops.

package flow

import (
	"github.com/spv2ir/spv2ir/internal/typed"
)

// stray is what the search of unreached blocks knows of one.
type stray struct {
	succs         []typed.ID // those that its merge instruction names, then the others
	named         bool       // by another unreached block
	entered, left bool
}

// unreachedCycles checks the blocks that not even the structural graph reaches. They belong to
// no construct, but their cycles must still be loops.
func (c *checker) unreachedCycles(f *typed.Function) {
	if len(c.tree.finished) == len(f.Blocks) {
		return
	}
	strays := make([]stray, len(f.Blocks))
	for i := range f.Blocks {
		b, s := &f.Blocks[i], &strays[i]
		if c.tree.reaches(b) {
			s.entered, s.left = true, true
			continue
		}
		if isLoopHeader(b) && c.tree.reaches(c.Block(b.Merge.Arg(1))) {
			c.continueBypasses(b)
			return
		}
		if b.Merge != nil {
			s.succs = c.AppendTargets(nil, b.Merge)
		}
		s.succs = c.AppendTargets(s.succs, b.Terminator())
		for _, label := range s.succs {
			strays[c.Block(label).Index].named = true
		}
	}
	// A cycle that something leads into is searched from there.
	for _, named := range [...]bool{false, true} {
		for i := range strays {
			s := &strays[i]
			if !s.entered && s.named == named && !c.searchStrays(strays, &f.Blocks[i]) {
				return
			}
		}
	}
}

// searchStrays searches depth first from a block. It returns false once it has reported a cycle that is no loop.
func (c *checker) searchStrays(strays []stray, root *typed.Block) bool {
	for path := []*typed.Block{root}; len(path) > 0; {
		b := path[len(path)-1]
		s := &strays[b.Index]
		s.entered = true
		if len(s.succs) > 0 {
			next := c.Block(s.succs[0])
			s.succs = s.succs[1:]
			if !strays[next.Index].entered {
				path = append(path, next)
			}
			continue
		}
		for _, to := range b.Succs {
			if !strays[to.Index].left && !isLoopHeader(to) {
				c.notALoop(b, to)
				return false
			}
		}
		s.left, path = true, path[:len(path)-1]
	}
	return true
}

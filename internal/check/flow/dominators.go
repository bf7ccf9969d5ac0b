// Block A dominates block B if every path from the function's start to B passes A. The rules ask that of nearly
// every operand, so the answer takes constant time.

package flow

import (
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

// dominatorTree holds the dominators of the blocks that the entry block reaches. It is built by
// Lengauer and Tarjan's method with path compression, in O(E log V) and without recursion.
type dominatorTree struct {
	blocks   []typed.Block
	number   []int32  // by block: its vertex, or zero if it is not reached
	vertices []vertex // in depth-first preorder, from 1
	finished []int32  // the vertices in postorder
	edges    []edge
	stack    []int32
}

// vertex is a block in the depth-first search. Its fields name other vertices by number, and zero is none.
type vertex struct {
	block       int32
	parent      int32 // in the depth-first tree
	idom        int32
	finish      int32 // position in postorder
	first, size int32 // the span of its subtree in a preorder of the dominator tree

	// These serve only while the tree is built.
	declared        [2]int32 // the merge block and continue target, which count as successors
	declares, taken int32    // how many of those it has; how many successors were followed
	preds           int32    // 1 + the head of its list of edges
	semi, best      int32
	ancestor        int32
	bucket, next    int32
}

// edge is an entry in a vertex's list of predecessors.
type edge struct{ from, next int32 }

// build computes the tree. In the structural graph, a header also leads to the blocks that its merge instruction names.
func (t *dominatorTree) build(m *typed.Module, f *typed.Function, structural bool) {
	t.blocks = f.Blocks
	t.number = zeroed(t.number, len(f.Blocks))
	n := len(f.Blocks) + 1
	if cap(t.vertices) < n {
		n = max(n, 2*cap(t.vertices))
		t.vertices = make([]vertex, 0, n)
		t.edges = make([]edge, 0, 2*n)
		t.finished = make([]int32, 0, n)
		t.stack = make([]int32, 0, n)
	}
	t.search(m, structural)
	t.findDominators()
	t.numberSubtrees()
}

// search numbers the blocks depth first, and gathers each one's predecessors.
func (t *dominatorTree) search(m *typed.Module, structural bool) {
	t.vertices = append(t.vertices[:0], vertex{})
	t.edges = t.edges[:0]
	t.finished = t.finished[:0]
	for at := t.discover(m, 0, 0, structural); at != 0; {
		v := &t.vertices[at]
		succs := t.blocks[v.block].Succs
		var to int32
		switch {
		case v.taken < v.declares:
			to = v.declared[v.taken]
		case int(v.taken-v.declares) < len(succs):
			to = int32(succs[v.taken-v.declares].Index)
		default:
			v.finish = int32(len(t.finished))
			t.finished = append(t.finished, at)
			at = v.parent
			continue
		}
		v.taken++
		if t.number[to] == 0 {
			at = t.discover(m, to, at, structural)
			continue
		}
		w := &t.vertices[t.number[to]]
		t.edges = append(t.edges, edge{at, w.preds})
		w.preds = int32(len(t.edges))
	}
}

// discover gives a block its vertex.
func (t *dominatorTree) discover(m *typed.Module, block, parent int32, structural bool) int32 {
	n := int32(len(t.vertices))
	v := vertex{block: block, parent: parent, semi: n, best: n, size: 1}
	merge := t.blocks[block].Merge
	if structural && merge != nil {
		v.declared[0], v.declares = int32(m.Block(merge.Arg(0)).Index), 1
		if merge.Op == spirv.OpLoopMerge {
			v.declared[1], v.declares = int32(m.Block(merge.Arg(1)).Index), 2
		}
	}
	t.number[block] = n
	t.vertices = append(t.vertices, v)
	return n
}

// findDominators sets each vertex's idom, by way of its semidominator.
func (t *dominatorTree) findDominators() {
	vs := t.vertices
	for n := int32(len(vs)) - 1; n > 1; n-- {
		v := &vs[n]
		v.semi = v.parent // the edge of the depth-first tree is in no list
		for e := v.preds; e != 0; e = t.edges[e-1].next {
			v.semi = min(v.semi, vs[t.lowest(t.edges[e-1].from)].semi)
		}
		v.next, vs[v.semi].bucket = vs[v.semi].bucket, n
		v.ancestor = v.parent
		for w := vs[v.parent].bucket; w != 0; w = vs[w].next {
			vs[w].idom = v.parent
			u := t.lowest(w)
			if vs[u].semi < vs[w].semi {
				vs[w].idom = u
			}
		}
		vs[v.parent].bucket = 0
	}
	for n := 2; n < len(vs); n++ {
		v := &vs[n]
		if v.idom != v.semi {
			v.idom = vs[v.idom].idom
		}
	}
}

// lowest returns the vertex with the least semidominator on the linked path above n, and shortens that path.
func (t *dominatorTree) lowest(n int32) int32 {
	vs, path := t.vertices, t.stack[:0]
	for at := n; vs[vs[at].ancestor].ancestor != 0; at = vs[at].ancestor {
		path = append(path, at)
	}
	for i := len(path) - 1; i >= 0; i-- {
		v := &vs[path[i]]
		above := &vs[v.ancestor]
		if vs[above.best].semi < vs[v.best].semi {
			v.best = above.best
		}
		v.ancestor = above.ancestor
	}
	return vs[n].best
}

// numberSubtrees needs no walk, because a dominator always has the smaller number.
func (t *dominatorTree) numberSubtrees() {
	vs := t.vertices
	for n := len(vs) - 1; n > 1; n-- {
		above := &vs[vs[n].idom]
		vs[n].first = above.size // relative to the dominator, for now
		above.size += vs[n].size
	}
	for n := 2; n < len(vs); n++ {
		vs[n].first += vs[vs[n].idom].first
	}
}

func (t *dominatorTree) of(b *typed.Block) *vertex { return &t.vertices[t.number[b.Index]] }

func (t *dominatorTree) block(n int32) *typed.Block { return &t.blocks[t.vertices[n].block] }

func (t *dominatorTree) reaches(b *typed.Block) bool { return t.number[b.Index] != 0 }

// dominates reports whether every path to b passes a. Block b must be reached.
func (t *dominatorTree) dominates(a, b *typed.Block) bool {
	above := t.of(a)
	return uint32(t.of(b).first-above.first) < uint32(above.size)
}

// dominator returns the nearest strict dominator; nil for the entry block and for blocks that are not reached.
func (t *dominatorTree) dominator(b *typed.Block) *typed.Block {
	n := t.of(b).idom
	if n != 0 {
		return t.block(n)
	}
	return nil
}

// retreats reports whether an edge leads back to a block on the depth-first path, and so closes a cycle.
func (t *dominatorTree) retreats(from, to *typed.Block) bool {
	return t.of(to).finish >= t.of(from).finish
}

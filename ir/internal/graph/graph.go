// Package graph orders the nodes of a control-flow graph and finds their dominators.
// It is apart from ir/flow so that the verifier in package ir can use it too.
package graph

import "slices"

// Graph holds the nodes that an entry reaches. A node's number is its place in reverse postorder,
// so the entry is 0, and every edge but a loop's leads to a higher number.
type Graph[N comparable] struct {
	Nodes  []N
	Number map[N]int
	// Preds and Succs name each neighbour once, however many edges there are to it.
	Preds, Succs [][]int
	// Dominator is the immediate one. That of the entry is the entry.
	Dominator []int

	// A node dominates those whose place in the dominator tree's preorder is in [first, first+size).
	first, size []int
}

// New walks a graph from its entry. Where the order is free, a node's first successor comes first.
func New[N comparable](entry N, successors func(N) []N) *Graph[N] {
	g := Order(entry, successors)
	g.connect(successors)
	g.findDominators()
	g.numberTree()
	return g
}

// Order is like New, but fills only Nodes and Number.
func Order[N comparable](entry N, successors func(N) []N) *Graph[N] {
	type visit struct {
		node N
		rest []N
	}
	g := &Graph[N]{Number: map[N]int{entry: 0}}
	stack := []visit{{entry, successors(entry)}}
	for len(stack) > 0 {
		top := &stack[len(stack)-1]
		if len(top.rest) == 0 {
			g.Nodes = append(g.Nodes, top.node)
			stack = stack[:len(stack)-1]
			continue
		}
		next := top.rest[len(top.rest)-1]
		top.rest = top.rest[:len(top.rest)-1]
		_, seen := g.Number[next]
		if !seen {
			g.Number[next] = 0
			stack = append(stack, visit{next, successors(next)})
		}
	}
	slices.Reverse(g.Nodes)
	for i, node := range g.Nodes {
		g.Number[node] = i
	}
	return g
}

func (g *Graph[N]) connect(successors func(N) []N) {
	g.Preds = make([][]int, len(g.Nodes))
	g.Succs = make([][]int, len(g.Nodes))
	for from, node := range g.Nodes {
		for _, successor := range successors(node) {
			to := g.Number[successor]
			preds := g.Preds[to]
			if len(preds) == 0 || preds[len(preds)-1] != from {
				g.Preds[to] = append(preds, from)
				g.Succs[from] = append(g.Succs[from], to)
			}
		}
	}
}

// findDominators repeats "a node's dominator is the common one of its predecessors" until that holds.
// One round settles a graph whose loops each have one entry.
func (g *Graph[N]) findDominators() {
	const unknown = -1
	g.Dominator = slices.Repeat([]int{unknown}, len(g.Nodes))
	g.Dominator[0] = 0
	for changed := true; changed; {
		changed = false
		for node := 1; node < len(g.Nodes); node++ {
			common := unknown
			// The latest predecessor goes first, so that the others meet it after few steps.
			for _, pred := range slices.Backward(g.Preds[node]) {
				switch {
				case g.Dominator[pred] == unknown:
				case common == unknown:
					common = pred
				default:
					common = g.commonDominator(common, pred)
				}
			}
			changed = changed || common != g.Dominator[node]
			g.Dominator[node] = common
		}
	}
}

func (g *Graph[N]) commonDominator(a, b int) int {
	for a != b {
		if a > b {
			a = g.Dominator[a]
		} else {
			b = g.Dominator[b]
		}
	}
	return a
}

// numberTree needs no walk, because a dominator always has a lower number than what it dominates.
func (g *Graph[N]) numberTree() {
	g.first = make([]int, len(g.Nodes))
	g.size = slices.Repeat([]int{1}, len(g.Nodes))
	for node := len(g.Nodes) - 1; node > 0; node-- {
		g.size[g.Dominator[node]] += g.size[node]
	}
	given := make([]int, len(g.Nodes)) // the places that a node's children have taken so far
	for node := 1; node < len(g.Nodes); node++ {
		parent := g.Dominator[node]
		g.first[node] = g.first[parent] + 1 + given[parent]
		given[parent] += g.size[node]
	}
}

// Dominates reports whether every way from the entry to b passes a. A node dominates itself.
func (g *Graph[N]) Dominates(a, b int) bool {
	return g.first[a] <= g.first[b] && g.first[b] < g.first[a]+g.size[a]
}

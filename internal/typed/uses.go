// Who uses what: the users of an id, and the functions and variables that an entry point reaches. Each is computed
// only when it is first asked for.

package typed

import "github.com/spv2ir/spv2ir/internal/spirv"

type userIndex struct {
	insts []*Inst
	start []uint32 // by id, and one more
}

// Users returns the instructions that have id as an operand, once each and in module order.
// Names and annotations are among them; a use as a result type is not. The first call indexes
// the whole module, so keep it off the path that every module takes.
func (m *Module) Users(id ID) []*Inst {
	x := &m.users
	if x.start == nil {
		// A counting sort. The counts are two places ahead, so that filling in the users leaves each start in place.
		start := make([]uint32, m.NumIDs()+2)
		m.eachUse(func(id ID, _ *Inst) { start[id+2]++ })
		for i := 2; i < len(start); i++ {
			start[i] += start[i-1]
		}
		x.insts = make([]*Inst, start[len(start)-1])
		m.eachUse(func(id ID, in *Inst) {
			x.insts[start[id+1]] = in
			start[id+1]++
		})
		x.start = start[:len(start)-1]
	}
	if int(id)+1 >= len(x.start) {
		return nil
	}
	return x.insts[x.start[id]:x.start[id+1]]
}

// eachUse visits each pair of an id and an instruction that has it as an operand, once.
func (m *Module) eachUse(visit func(ID, *Inst)) {
	lastUser := make([]uint32, m.NumIDs())
	for i := range m.Insts {
		in := &m.Insts[i]
		for k, kind := range m.Kinds(in) {
			id := in.Arg(k)
			if kind.IsID() && lastUser[id] != in.Index+1 {
				lastUser[id] = in.Index + 1
				visit(id, in)
			}
		}
	}
}

// ReachedBy returns, by Function.Index, an entry point that passes the test and reaches the
// function through calls; nil where there is none. It visits each function once.
func (m *Module) ReachedBy(test func(*EntryPoint) bool) []*EntryPoint {
	reached := make([]*EntryPoint, len(m.Functions))
	var work []*Function
	for i := range m.EntryPoints {
		ep := &m.EntryPoints[i]
		if ep.Func == nil || reached[ep.Func.Index] != nil || !test(ep) {
			continue
		}
		reached[ep.Func.Index] = ep
		for work = append(work, ep.Func); len(work) > 0; {
			f := work[len(work)-1]
			work = work[:len(work)-1]
			for _, callee := range f.Callees {
				if reached[callee.Index] == nil {
					reached[callee.Index] = ep
					work = append(work, callee)
				}
			}
		}
	}
	return reached
}

// CalleesFirst orders all functions so that each follows those that it calls, cycles aside.
func (m *Module) CalleesFirst() []*Function {
	order := make([]*Function, 0, len(m.Functions))
	next := make([]int, len(m.Functions)) // 1 + the callee to visit; zero if not seen
	var stack []*Function
	for i := range m.Functions {
		if next[i] == 0 {
			next[i] = 1
			stack = append(stack, &m.Functions[i])
		}
		for len(stack) > 0 {
			f := stack[len(stack)-1]
			if next[f.Index] > len(f.Callees) {
				order = append(order, f)
				stack = stack[:len(stack)-1]
				continue
			}
			callee := f.Callees[next[f.Index]-1]
			next[f.Index]++
			if next[callee.Index] == 0 {
				next[callee.Index] = 1
				stack = append(stack, callee)
			}
		}
	}
	return order
}

// Globals returns the module-scope variables that an entry point's call tree names, once each.
// Non-semantic and debug instructions do not count.
func (m *Module) Globals(ep *EntryPoint) []ID {
	if ep.Func == nil {
		return nil
	}
	if !m.haveGlobals {
		m.haveGlobals = true
		m.marks = spirv.Zeroed(m.marks, m.NumIDs())
		c := globalCollector{m: m, marks: m.marks, done: make([]bool, len(m.Functions))}
		for _, v := range m.Variables {
			c.marks[v.ID] = 1
		}
		for _, f := range m.CalleesFirst() {
			// Only a shared function keeps a list, so that a long chain of calls costs its length.
			if f.Stages != 0 && (f.IsEntry || len(f.Callers) > 1) {
				c.collect(f)
			}
		}
	}
	return ep.Func.globals
}

// globalCollector is the state of Globals' one walk over the call graph.
type globalCollector struct {
	m     *Module
	marks []uint32 // by id: non-zero for a global; a function's stamp once it is in that one's list
	done  []bool   // by function: it has a list, or is in one
	work  []*Function
}

// collect lists the globals of a function and its callees. It walks the callees that only it calls, and takes the
// finished lists of the shared ones.
func (c *globalCollector) collect(root *Function) {
	stamp := root.Index + 2
	isNew := func(id ID) bool { return int(id) < len(c.marks) && c.marks[id] != 0 && c.marks[id] != stamp }
	add := func(id ID) {
		c.marks[id] = stamp
		root.globals = append(root.globals, id)
	}
	c.done[root.Index] = true
	c.work = append(c.work[:0], root)
	for i := 0; i < len(c.work); i++ {
		f := c.work[i]
		for k := range f.Insts {
			in := &f.Insts[k]
			if in.Set.IsNonSemantic() || in.Set.IsDebugInfo() {
				continue
			}
			for w, id := range in.Args(0) {
				if isNew(id) && c.m.Kinds(in)[w].IsID() {
					add(id)
				}
			}
		}
		for _, callee := range f.Callees {
			for _, id := range callee.globals {
				if isNew(id) {
					add(id)
				}
			}
			if !c.done[callee.Index] && !callee.IsEntry && len(callee.Callers) == 1 {
				c.done[callee.Index] = true
				c.work = append(c.work, callee)
			}
		}
	}
}

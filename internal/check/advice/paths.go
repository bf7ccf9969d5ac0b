// Whether something has happened by the time that an instruction runs, on the paths through blocks and calls that lead
// there. Every branch is taken to be possible.
//
// Each function is solved once, in terms of how things stood when it was called. Then the real states flow down the
// call graph.

package advice

import (
	"slices"

	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

// progress is the set of the ways in which things can stand. It is empty where no path leads.
type progress uint8

const (
	notYet progress = 1 << iota
	already
	asCalled // as they stood when the function was called
)

// from replaces asCalled by how things stood then.
func (p progress) from(start progress) progress {
	switch {
	case start == 0:
		return 0
	case p&asCalled != 0:
		return p&^asCalled | start
	}
	return p
}

// history follows one event through a module.
type history struct {
	*typed.Module
	// effect says how things stand after an instruction that is no call: asCalled if it changes nothing, and
	// zero if what follows does not count.
	effect  func(*typed.Inst) progress
	stages  typed.Stages
	order   []*typed.Function // callees first
	returns []progress        // by Function.Index
	starts  []progress        // by the id of a block
}

// newHistory follows an event through the functions that the entry points of some stages reach.
func (c checker) newHistory(stages typed.Stages, effect func(*typed.Inst) progress) *history {
	h := &history{
		Module: c.Module, stages: stages, effect: effect,
		order:   slices.DeleteFunc(c.CalleesFirst(), func(f *typed.Function) bool { return f.Stages&stages == 0 }),
		returns: make([]progress, len(c.Functions)), starts: make([]progress, c.NumIDs()),
	}
	for _, f := range h.order {
		h.solve(f)
	}
	return h
}

// visit takes each instruction that a path reaches, with how things stand before it.
func (h *history) visit(visit func(*typed.Inst, progress)) {
	called := make([]progress, len(h.Functions))
	for i := range h.EntryPoints {
		if ep := &h.EntryPoints[i]; ep.Stage&h.stages != 0 {
			called[ep.Func.Index] = notYet
		}
	}
	for _, f := range slices.Backward(h.order) {
		for i := range f.Blocks {
			b := &f.Blocks[i]
			now := h.starts[b.ID].from(called[f.Index])
			for k := 0; k < len(b.Insts) && now != 0; k++ {
				in := &b.Insts[k]
				visit(in, now)
				if in.Op == spirv.OpFunctionCall {
					called[h.Function(in.Arg(0)).Index] |= now
				}
				now = h.after(in, now)
			}
		}
	}
}

func (h *history) after(in *typed.Inst, before progress) progress {
	if in.Op == spirv.OpFunctionCall {
		return h.returns[h.Function(in.Arg(0)).Index].from(before)
	}
	return h.effect(in).from(before)
}

// solve finds how things stand at the start of a function's blocks, and when it returns. A block is visited again only
// if its set grows.
func (h *history) solve(f *typed.Function) {
	if len(f.Blocks) == 0 {
		h.returns[f.Index] = asCalled
		return
	}
	h.starts[f.Blocks[0].ID] = asCalled
	for work := []*typed.Block{&f.Blocks[0]}; len(work) > 0; work = work[1:] {
		b := work[0]
		now := h.starts[b.ID]
		for i := range b.Insts {
			now = h.after(&b.Insts[i], now)
		}
		if op := b.Terminator().Op; op == spirv.OpReturn || op == spirv.OpReturnValue {
			h.returns[f.Index] |= now
		}
		for _, next := range b.Succs {
			if now&^h.starts[next.ID] != 0 {
				h.starts[next.ID] |= now
				work = append(work, next)
			}
		}
	}
}

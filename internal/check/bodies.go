// Most of a large module is the bodies of its functions, and most large modules are valid. So the bodies are first
// tried on all cores: their values are defined, and then each core runs every rule over its share of them.
//
// What one fault silences depends on the order of the checks, so a trial never reports. If any core finds anything,
// the definitions are taken back and the bodies are checked in order. That keeps the output the same on any number
// of cores. It needs one thing of the rules: a check in a body keeps nothing in its topic that another function's
// checks, or the Module hook, would miss.

package check

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/cores"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

// Sharing says how bodies are shared among cores.
type Sharing struct {
	Workers  int
	PartSize int // the instructions that a worker takes at a time, rounded up to whole functions
}

// DefaultSharing returns the sharing that pays for a module. A limit of zero means all cores.
func DefaultSharing(m *typed.Module, limit int) Sharing {
	const instsPerWorker, partSize = 16 << 10, 2 << 10
	return Sharing{Workers: cores.Workers(limit, len(m.Insts), instsPerWorker), PartSize: partSize}
}

// TryBodies stands in for Instruction and Function, from the first function to the end of the last, if it finds
// nothing there. Then it returns the index of the next instruction, and true. Otherwise it has changed nothing.
func (c *Checker) TryBodies(ctx context.Context, sharing Sharing) (next int, passed bool) {
	// Requirements are listed in the order in which the rules state them.
	if sharing.Workers < 2 || c.ListNeeds || !c.bodiesStandAlone() {
		return 0, false
	}
	last := &c.Functions[len(c.Functions)-1]
	end := int(last.Def().Index) + len(last.Insts)
	undo := c.DefineBodies(c.Insts[c.Functions[0].Def().Index:end])

	parts := c.divideFunctions(sharing.PartSize)
	helpers := make([]*Checker, sharing.Workers)
	var failed atomic.Bool
	cores.Job{
		Workers: len(helpers), Parts: len(parts),
		Do: func(worker, part int) {
			if helpers[worker] == nil {
				helpers[worker] = c.newHelper()
			}
			if failed.Load() || !helpers[worker].tryFunctions(parts[part]) {
				failed.Store(true)
			}
		},
		Deliver: func(int) bool {
			if ctx.Err() != nil {
				failed.Store(true)
			}
			return !failed.Load()
		},
	}.Run()

	if failed.Load() {
		undo()
		return 0, false
	}
	for _, helper := range helpers {
		c.VariesPointers = c.VariesPointers || helper != nil && helper.VariesPointers
	}
	return end, true
}

// bodiesStandAlone reports whether nothing before the bodies is faulty, or can still turn out to spoil them.
func (c *Checker) bodiesStandAlone() bool {
	definesValue := func(in *typed.Inst) bool { return in.ID != 0 && !isDebug(in) }
	hasGraphs := c.Count(spirv.OpTypeGraphARM) > 0 // One may stand between functions, and its rules keep state.
	return c.Clean() && len(c.Functions) > 0 && !hasGraphs && !slices.ContainsFunc(c.waiting, definesValue)
}

func (c *Checker) divideFunctions(partSize int) (parts [][]typed.Function) {
	first, size := 0, 0
	for i := range c.Functions {
		size += len(c.Functions[i].Insts)
		if size >= partSize || i == len(c.Functions)-1 {
			parts = append(parts, c.Functions[first:i+1])
			first, size = i+1, 0
		}
	}
	return parts
}

// newHelper makes a checker for one core. It has its own topics, and its own view of the model.
func (c *Checker) newHelper() *Checker {
	helper := &Checker{Context: rule.Context{Module: c.View(), Settings: c.Settings, Trial: true}}
	helper.openTopics()
	return helper
}

// tryFunctions reports whether some functions, and the lines that stand between them, break no rule.
func (c *Checker) tryFunctions(functions []typed.Function) (passed bool) {
	// A rule may meet a faulty function that another core has not judged yet, and which it would never be shown
	// in order. If the panic is a bug, the check in order meets it again.
	defer func() { _ = recover() }()
	misfit := c.Misfit
	for i := range functions {
		f := &functions[i]
		insts := f.Insts
		if int(f.Index)+1 < len(c.Functions) {
			insts = c.Insts[f.Def().Index:c.Functions[f.Index+1].Def().Index]
		}
		for k := range insts {
			if !c.resolvesCleanly(&insts[k]) {
				return false
			}
			c.run(&insts[k])
			if !c.Log.IsEmpty() {
				return false
			}
		}
		c.Function(f)
	}
	return c.Log.IsEmpty() && !c.Spoilt && c.Misfit == misfit && c.Exceeded == nil
}

// resolvesCleanly is resolve for an instruction whose function is all defined, and only says yes or no.
func (c *Checker) resolvesCleanly(in *typed.Inst) bool {
	if in.ID != 0 && (c.DefIndex(in.ID) != in.Index || c.Number(in.ID) >= c.Bound) {
		return false
	}
	resultType := c.Value(in.Type)
	if in.Type != 0 && (resultType.Kind != typed.TypeValue || resultType.Spoiled) {
		return false
	}
	for i, kind := range c.Kinds(in) {
		if !kind.IsID() {
			continue
		}
		id := typed.ID(in.Words[i])
		v := c.Value(id)
		if v.Kind == typed.Unset || v.Spoiled || c.DefIndex(id) >= in.Index && !mayReferForward(in, i, c.Def(id)) {
			return false
		}
	}
	return true
}

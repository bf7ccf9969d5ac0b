package gpu

// The hardware has a vote and a shuffle of 32 bits, over a whole wave. A subgroup is the wave, or an aligned part of it.

import (
	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/builtins"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/masks"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/subgroups"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// A wave emits operations among the lanes of a mask.
type wave struct {
	emit.Builder
	machine *Machine
	mask    ir.Value
	lane    ir.Value // in the wave
}

// exchange expects the marker Active before each operation across lanes. It replaces both with the machine's own.
func (m *Machine) exchange(u *pass.Unit) {
	if !u.Has(masks.Active) {
		return
	}
	w := wave{machine: m}
	u.AtStart(func(b emit.Builder) {
		w.lane = b.Named("lane", b.With(ir.OpAnd, builtins.On(u, b).LocalIndex(), int64(m.Wave-1)))
	})
	u.Expand(func(b emit.Builder, c pass.Call) ir.Value {
		w.Builder = b
		switch c.Name {
		case masks.Active.Name:
			w.mask = c.Args[0]
		case masks.Vote.Name:
			return m.Vote(b, w.mask, c.Args[0])
		case pass.SubgroupBarrier.Name:
			m.SyncWave(b, w.mask)
		case pass.Ballot.Name:
			return b.Unsigned(w.inCluster(m.Vote(b, w.mask, c.Args[0]), u.SubgroupSize), c.Result)
		case pass.Shuffle.Name:
			return w.shuffle(c.Args[0], b.Or(w.firstOfCluster(u.SubgroupSize), c.Args[1]))
		case pass.Fold.Name:
			return w.fold(c.Args[0], subgroups.ReadFold(u.Module, c.Value))
		default:
			return c.Value
		}
		return 0
	})
}

func (w wave) firstOfCluster(size int) ir.Value {
	if size == w.machine.Wave {
		return w.I32(0)
	}
	return w.With(ir.OpAnd, w.lane, int64(-size))
}

// inCluster returns the bits of a wave's mask that are about the invocation's own cluster, from bit 0 on.
func (w wave) inCluster(bits ir.Value, size int) ir.Value {
	shifted := w.Binary(ir.OpLShr, bits, w.Unsigned(w.firstOfCluster(size), ir.I64))
	return w.With(ir.OpAnd, shifted, int64(uint64(1)<<size-1))
}

// shuffle moves a number of any width, a word at a time.
func (w wave) shuffle(x, from ir.Value) ir.Value {
	t := w.TypeOf(x)
	words := (w.Bits(t) + 31) / 32
	bits := w.Unsigned(w.Encoding(x), w.IntType(32*words))
	moved := w.IntLike(bits, 0)
	for i := range int64(words) {
		word := w.machine.Shuffle(w.Builder, w.mask, w.Unsigned(w.With(ir.OpLShr, bits, 32*i), ir.I32), from)
		moved = w.Or(moved, w.With(ir.OpShl, w.Unsigned(word, w.TypeOf(bits)), 32*i))
	}
	return w.Cast(ir.OpBitCast, w.Unsigned(moved, w.IntType(w.Bits(t))), t)
}

// fold scans the active lanes of each cluster. Each lane starts with the active lane before it as its source. In each
// step it adds its source's sum to its own, and takes over its source's source, which doubles the distance.
// A reduction is the scan's result in the last active lane.
func (w wave) fold(x ir.Value, f subgroups.Fold) ir.Value {
	folding, _ := subgroups.FoldingOf(f.Op)
	first := w.firstOfCluster(f.Cluster)
	place := w.Sub(w.lane, first)
	active := w.inCluster(w.mask, f.Cluster)
	isFull := w.mask == w.I64(int64(uint64(1)<<w.machine.Wave-1))
	// These are places in the cluster, where -1 stands for none.
	highest := func(bits ir.Value) ir.Value {
		return w.Sub(w.I32(63), w.Unsigned(w.Math("llvm.ctlz", bits, w.Bool(false)), ir.I32))
	}
	read := func(v, source ir.Value) ir.Value {
		return w.shuffle(v, w.Select(w.Is(source, ir.SLT, 0), w.lane, w.Add(first, source)))
	}
	before := w.With(ir.OpSub, place, 1)
	if !isFull {
		before = highest(w.And(active, w.With(ir.OpSub, w.Binary(ir.OpShl, w.I64(1), w.Unsigned(place, ir.I64)), 1)))
	}
	source := before
	for distance := 1; distance < f.Cluster; distance *= 2 {
		none := w.Is(source, ir.SLT, 0)
		x = w.Select(none, x, folding.Combine(w.Builder, read(x, source), x))
		if isFull {
			source = w.With(ir.OpSub, source, int64(distance))
		} else if 2*distance < f.Cluster {
			source = read(source, source)
		}
	}
	switch f.Operation {
	case spirv.GroupOperationReduce:
		return read(x, highest(active))
	case spirv.GroupOperationExclusiveScan:
		return w.Select(w.Is(before, ir.SLT, 0), folding.Identity(w.Builder, w.TypeOf(x)), read(x, before))
	}
	return x
}

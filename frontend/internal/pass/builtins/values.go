package builtins

// These are the formulas, for any pass that needs to know where an invocation stands.
// A subgroup is a run of consecutive local indices, on the CPU as on both vendors' GPUs.

import (
	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// Values emits built-ins. Each is an i32, unless its comment says otherwise.
type Values struct {
	emit.Builder
	unit *pass.Unit
}

// On returns the built-ins of a unit, where a builder stands.
func On(u *pass.Unit, b emit.Builder) Values { return Values{b, u} }

func (v Values) ask(marker pass.Marker, k int) ir.Value {
	return marker.Call(v.Builder, ir.I32, v.I32(int64(k)))
}

// LocalID returns dimension k of the invocation's place in its workgroup.
func (v Values) LocalID(k int) ir.Value {
	if v.unit.Size[k] == 1 {
		return v.I32(0)
	}
	return v.ask(pass.LocalID, k)
}

// GroupSize returns dimension k of a workgroup's size.
func (v Values) GroupSize(k int) ir.Value {
	if size := v.unit.Size[k]; size != 0 {
		return v.I32(size)
	}
	return v.ask(pass.GroupSize, k)
}

func (v Values) groupID(k int) ir.Value    { return v.ask(pass.GroupID, k) }
func (v Values) groupCount(k int) ir.Value { return v.ask(pass.GroupCount, k) }

// wide gives a number the width of global ids, which is 64 bits in a kernel.
func (v Values) wide(x ir.Value) ir.Value {
	if v.unit.IsKernel() {
		return v.Unsigned(x, ir.I64)
	}
	return x
}

func (v Values) globalOffset(k int) ir.Value {
	if !v.unit.IsKernel() {
		return v.I32(0)
	}
	return pass.GlobalOffset.Call(v.Builder, ir.I64, v.I32(int64(k)))
}

func (v Values) globalSize(k int) ir.Value {
	return v.Mul(v.wide(v.groupCount(k)), v.wide(v.GroupSize(k)))
}

func (v Values) idWithoutOffset(k int) ir.Value {
	return v.Add(v.Mul(v.wide(v.groupID(k)), v.wide(v.GroupSize(k))), v.wide(v.LocalID(k)))
}

// GlobalID returns dimension k of the invocation's place in the dispatch. In a kernel it is an i64.
func (v Values) GlobalID(k int) ir.Value { return v.Add(v.idWithoutOffset(k), v.globalOffset(k)) }

// linear numbers a place in three dimensions, with x counting fastest.
func (v Values) linear(place, size func(k int) ir.Value) ir.Value {
	index := place(2)
	for k := 1; k >= 0; k-- {
		if !v.IsZero(index) {
			index = v.Mul(index, size(k))
		}
		index = v.Add(index, place(k))
	}
	return index
}

// LocalIndex returns the invocation's number in its workgroup.
func (v Values) LocalIndex() ir.Value { return v.linear(v.LocalID, v.GroupSize) }

// Invocations counts those of a workgroup.
func (v Values) Invocations() ir.Value {
	if n := v.unit.Invocations(); n != 0 {
		return v.I32(n)
	}
	return v.Mul(v.Mul(v.GroupSize(0), v.GroupSize(1)), v.GroupSize(2))
}

// Lane returns the invocation's number in its subgroup.
func (v Values) Lane() ir.Value {
	return v.With(ir.OpAnd, v.LocalIndex(), int64(v.unit.SubgroupSize-1))
}

// BallotType has a bit for each lane, in whole words.
func (v Values) BallotType() ir.Type { return v.IntType(max(v.unit.SubgroupSize, 32)) }

// EveryLane returns the ballot that has all lanes.
func (v Values) EveryLane() ir.Value {
	return v.Int(v.BallotType(), int64(uint64(1)<<v.unit.SubgroupSize-1))
}

// LaneMask returns one of the five masks of a subgroup, as a ballot.
func (v Values) LaneMask(which spirv.BuiltIn) ir.Value {
	one := v.Int(v.BallotType(), 1)
	own := v.Binary(ir.OpShl, one, v.Unsigned(v.Lane(), v.BallotType()))
	below := v.Sub(own, one)
	switch which {
	case spirv.BuiltInSubgroupLtMask:
		return below
	case spirv.BuiltInSubgroupLeMask:
		return v.Or(below, own)
	case spirv.BuiltInSubgroupGeMask:
		return v.Xor(below, v.EveryLane())
	case spirv.BuiltInSubgroupGtMask:
		return v.Xor(v.Or(below, own), v.EveryLane())
	}
	return own
}

// Words cuts a ballot into the four i32 of SPIR-V's.
func (v Values) Words(ballot ir.Value) []ir.Value {
	words := []ir.Value{v.I32(0), v.I32(0), v.I32(0), v.I32(0)}
	for k := 0; 32*k < v.unit.SubgroupSize; k++ {
		words[k] = v.Unsigned(v.With(ir.OpLShr, ballot, int64(32*k)), ir.I32)
	}
	return words
}

// FromWords undoes Words, and drops the bits of lanes that do not exist.
func (v Values) FromWords(vector ir.Value) ir.Value {
	ballot := v.Zero(v.BallotType())
	for k := 0; 32*k < v.unit.SubgroupSize; k++ {
		word := v.Unsigned(v.Extract(vector, k), v.BallotType())
		ballot = v.Or(ballot, v.With(ir.OpShl, word, int64(32*k)))
	}
	return v.And(ballot, v.EveryLane())
}

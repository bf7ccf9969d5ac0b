package lower

// Taking composites apart and putting them together. A part has its stored form inside an aggregate, and its value
// form outside. A cooperative matrix has parts that LLVM cannot see, so those are reached through calls.

import (
	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

func (l *lowerer) composite(in *Inst) ir.Value {
	b := l.b
	switch in.Op {
	case spirv.OpCompositeExtract:
		return l.extractAt(l.arg(in, 0), l.m.TypeOf(in.Arg(0)), in.Words[1:])
	case spirv.OpCompositeInsert:
		return l.insertAt(l.arg(in, 1), l.m.TypeOf(in.Arg(1)), l.passed(in.Arg(0)), in.Words[2:])
	case spirv.OpCompositeConstruct:
		return l.construct(in)
	case spirv.OpCompositeConstructContinuedINTEL:
		return l.value(l.m.Insts[in.Index-1].ID) // the instruction that it continues took its operands
	case spirv.OpCompositeConstructReplicateEXT:
		return l.replicate(l.m.Type(in.Type), l.passed(in.Arg(0)))
	case spirv.OpVectorShuffle:
		return l.shuffle(l.arg(in, 0), l.arg(in, 1), in.Words[2:])
	case spirv.OpVectorExtractDynamic:
		vector, index := l.arg(in, 0), l.arg(in, 1)
		return l.frozenIfOutside(b.ExtractElement(vector, index), vector, index)
	case spirv.OpVectorInsertDynamic:
		vector, lane, index := l.arg(in, 0), l.arg(in, 1), l.arg(in, 2)
		return l.frozenIfOutside(b.InsertElement(vector, lane, index), vector, index)
	case spirv.OpCopyObject, spirv.OpCopyLogical:
		if l.m.Type(in.Type).IsPointer() {
			l.setFacts(in.ID, l.pointerOf(in.Arg(0)).facts)
		}
		return l.reshape(l.arg(in, 0), l.resultType(in))
	case spirv.OpConditionalCopyObjectINTEL:
		return l.conditionalCopy(in)
	case spirv.OpTranspose:
		return l.transpose(l.arg(in, 0), l.resultType(in))
	}
	return 0
}

// frozenIfOutside freezes the result of indexing a vector, which is poison if the index is out of range.
func (l *lowerer) frozenIfOutside(result, vector, index ir.Value) ir.Value {
	n, isConstant := l.b.IntValue(index)
	if isConstant && uint64(n) < l.b.Len(l.b.TypeOf(vector)) {
		return result
	}
	return l.b.Freeze(result)
}

// extractPart reads a part. One that specialisation has put out of range is undefined.
func (l *lowerer) extractPart(whole ir.Value, t *typed.Type, index uint32) ir.Value {
	b, part := l.b, t.Part(uint64(index))
	switch {
	case t.IsCooperativeMatrix():
		return l.callHelper(portable.ElementExtract, l.valueType(part), whole, b.I32(int64(index)))
	case uint64(index) >= t.Len:
		return l.undefined(part)
	case t.IsVector():
		return b.Extract(whole, int(index))
	}
	return l.fromStored(b.Extract(whole, int(index)), part)
}

func (l *lowerer) insertPart(whole ir.Value, t *typed.Type, part ir.Value, index uint32) ir.Value {
	b := l.b
	switch {
	case t.IsCooperativeMatrix():
		return l.callHelper(portable.ElementInsert, l.valueType(t), whole, part, b.I32(int64(index)))
	case uint64(index) >= t.Len:
		return whole
	}
	return b.Insert(whole, l.asPart(part, t, int(index)), int(index))
}

// asPart gives v the form that it has as part i of a t.
func (l *lowerer) asPart(v ir.Value, t *typed.Type, i int) ir.Value {
	if t.IsVector() {
		return v
	}
	part := t.Part(uint64(i))
	return l.reshape(l.toStored(v, part), l.storedType(part))
}

// extractAt follows a path of indices into v, which is a t.
func (l *lowerer) extractAt(v ir.Value, t *typed.Type, path []uint32) ir.Value {
	for _, index := range path {
		v = l.extractPart(v, t, index)
		t = t.Part(uint64(index))
	}
	return v
}

func (l *lowerer) insertAt(whole ir.Value, t *typed.Type, part ir.Value, path []uint32) ir.Value {
	if len(path) == 0 {
		return part
	}
	index := path[0]
	if len(path) > 1 {
		part = l.insertAt(l.extractPart(whole, t, index), t.Part(uint64(index)), part, path[1:])
	}
	return l.insertPart(whole, t, part, index)
}

func (l *lowerer) construct(in *Inst) ir.Value {
	t := l.m.Type(in.Type)
	var room [16]ir.Value
	parts := l.appendConstituents(room[:0], t, in)
	for next := in.Index + 1; l.m.Insts[next].Op == spirv.OpCompositeConstructContinuedINTEL; next++ {
		parts = l.appendConstituents(parts, t, &l.m.Insts[next])
	}
	if uint64(len(parts)) != t.Len {
		l.refuse("OpCompositeConstruct has %d constituents, but %s has %d after specialisation",
			len(parts), l.m.Describe(t), t.Len)
	}
	if l.isLarge(t) { // folded, it would be spelt out at each use
		return l.build(l.valueType(t), func(i int) ir.Value { return parts[i] })
	}
	return l.b.Construct(l.valueType(t), parts...)
}

// appendConstituents appends an instruction's operands as parts of a t. A vector gives a vector all of its lanes.
func (l *lowerer) appendConstituents(parts []ir.Value, t *typed.Type, in *Inst) []ir.Value {
	for _, id := range in.Args(0) {
		v := l.passed(id)
		switch {
		case t.IsVector() && l.m.TypeOf(id).IsVector():
			parts = append(parts, l.b.Parts(v)...)
		case uint64(len(parts)) < t.Len:
			parts = append(parts, l.asPart(v, t, len(parts)))
		default: // one too many, which is only counted
			parts = append(parts, v)
		}
	}
	return parts
}

func (l *lowerer) replicate(t *typed.Type, v ir.Value) ir.Value {
	if t.IsVector() {
		return l.b.Splat(l.valueType(t), v)
	}
	part := l.asPart(v, t, 0)
	return l.build(l.valueType(t), func(int) ir.Value { return part })
}

// shuffle takes vectors of any two lengths, where LLVM wants one type.
func (l *lowerer) shuffle(x, y ir.Value, selected []uint32) ir.Value {
	const undefinedLane = 0xFFFFFFFF
	b := l.b
	xLanes, yLanes := b.Lanes(b.TypeOf(x)), b.Lanes(b.TypeOf(y))
	width := max(xLanes, yLanes)
	var room [16]int
	lanes, usesY := room[:0], false
	for _, lane := range selected {
		switch {
		case lane == undefinedLane: // a poison lane would be stronger than undefined
			lanes = append(lanes, 0)
		case int64(lane) >= int64(xLanes+yLanes):
			l.refuse("component %d is outside both vectors", lane)
		case int(lane) < xLanes:
			lanes = append(lanes, int(lane))
		default:
			lanes = append(lanes, width+int(lane)-xLanes)
			usesY = true
		}
	}
	if !usesY {
		return b.Shuffle(x, 0, lanes...)
	}
	return b.Shuffle(l.widen(x, width), l.widen(y, width), lanes...)
}

// widen repeats a vector's last lane until it has n.
func (l *lowerer) widen(v ir.Value, n int) ir.Value {
	have := l.b.Lanes(l.b.TypeOf(v))
	if have == n {
		return v
	}
	lanes := make([]int, n)
	for i := range lanes {
		lanes[i] = min(i, have-1)
	}
	return l.b.Shuffle(v, 0, lanes...)
}

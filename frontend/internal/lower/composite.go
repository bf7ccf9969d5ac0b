package lower

import (
	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

func (l *Lowerer) composite(in *Inst) ir.Value {
	b := l.B
	switch in.Op {
	case spirv.OpCompositeExtract:
		return l.extractAt(l.arg(in, 0), l.M.TypeOf(in.Arg(0)), in.Words[1:])
	case spirv.OpCompositeInsert:
		return l.insertAt(l.arg(in, 1), l.M.TypeOf(in.Arg(1)), l.passed(in.Arg(0)), in.Words[2:])
	case spirv.OpCompositeConstruct:
		return l.construct(in)
	case spirv.OpCompositeConstructContinuedINTEL:
		return l.Value(l.M.Insts[in.Index-1].ID) // the instruction that it continues took its operands
	case spirv.OpCompositeConstructReplicateEXT:
		return l.replicate(l.M.Type(in.Type), l.passed(in.Arg(0)))
	case spirv.OpVectorShuffle:
		return l.shuffle(l.arg(in, 0), l.arg(in, 1), in.Words[2:])
	case spirv.OpVectorExtractDynamic:
		return l.unlessOutside(b.ExtractElement(l.arg(in, 0), l.arg(in, 1)), l.arg(in, 0), l.arg(in, 1))
	case spirv.OpVectorInsertDynamic:
		return l.unlessOutside(b.InsertElement(l.arg(in, 0), l.arg(in, 1), l.arg(in, 2)), l.arg(in, 0), l.arg(in, 2))
	case spirv.OpCopyObject, spirv.OpCopyLogical:
		v := l.reshape(l.arg(in, 0), l.resultType(in))
		l.details[in.ID] = l.details[in.Arg(0)]
		if l.M.Type(in.Type).IsPointer() {
			l.setFacts(in.ID, l.Pointer(in.Arg(0)).facts)
		}
		return v
	case spirv.OpConditionalCopyObjectINTEL:
		return l.conditionalCopy(in)
	case spirv.OpTranspose:
		return l.transpose(l.arg(in, 0), l.resultType(in))
	}
	return 0
}

// unlessOutside freezes the result of indexing a vector, which is poison if the index is out of range.
func (l *Lowerer) unlessOutside(result, vector, index ir.Value) ir.Value {
	if n, ok := l.B.IntValue(index); ok && uint64(n) < l.B.Len(l.B.TypeOf(vector)) {
		return result
	}
	return l.B.Freeze(result)
}

// extractPart reads a part. One that specialisation has put out of range is undefined.
func (l *Lowerer) extractPart(whole ir.Value, t *typed.Type, index uint32) ir.Value {
	switch {
	case t.IsCooperativeMatrix():
		return l.Helper(portable.ElementExtract, Pure, l.Type(t.Elem), whole, l.B.Int(ir.I32, int64(index)))
	case uint64(index) >= t.Len:
		return l.undefined(t.Part(uint64(index)))
	case t.IsVector():
		return l.B.Extract(whole, int(index))
	}
	return l.fromStored(l.B.Extract(whole, int(index)), t.Part(uint64(index)))
}

func (l *Lowerer) insertPart(whole ir.Value, t *typed.Type, part ir.Value, index uint32) ir.Value {
	switch {
	case t.IsCooperativeMatrix():
		return l.Helper(portable.ElementInsert, Pure, l.Type(t), whole, part, l.B.Int(ir.I32, int64(index)))
	case uint64(index) >= t.Len:
		return whole
	}
	return l.B.Insert(whole, l.asPart(part, t, uint64(index)), int(index))
}

// asPart gives v the form that it has as a part of a t.
func (l *Lowerer) asPart(v ir.Value, t *typed.Type, index uint64) ir.Value {
	if t.IsVector() {
		return v
	}
	return l.reshape(l.toStored(v, t.Part(index)), l.StoredType(t.Part(index)))
}

func (l *Lowerer) extractAt(v ir.Value, t *typed.Type, path []uint32) ir.Value {
	for _, index := range path {
		v, t = l.extractPart(v, t, index), t.Part(uint64(index))
	}
	return v
}

func (l *Lowerer) insertAt(whole ir.Value, t *typed.Type, part ir.Value, path []uint32) ir.Value {
	if len(path) == 0 {
		return part
	}
	if len(path) > 1 {
		part = l.insertAt(l.extractPart(whole, t, path[0]), t.Part(uint64(path[0])), part, path[1:])
	}
	return l.insertPart(whole, t, part, path[0])
}

func (l *Lowerer) construct(in *Inst) ir.Value {
	b, t := l.B, l.M.Type(in.Type)
	var room [16]ir.Value
	parts := room[:0]
	for source := in; source == in || source.Op == spirv.OpCompositeConstructContinuedINTEL; source = &l.M.Insts[source.Index+1] {
		for _, id := range source.Args(0) {
			if v := l.passed(id); t.IsVector() && l.M.TypeOf(id).IsVector() {
				parts = append(parts, l.Parts(v)...)
			} else if uint64(len(parts)) < t.Len {
				parts = append(parts, l.asPart(v, t, uint64(len(parts))))
			} else {
				parts = append(parts, v)
			}
		}
	}
	if uint64(len(parts)) != t.Len {
		l.Unsupported("OpCompositeConstruct has %d constituents, but %s has %d after specialisation", len(parts), l.M.Describe(t), t.Len)
	}
	if l.isLarge(t) { // folded, it would be spelt out at each use
		return l.Build(l.Type(t), func(i int) ir.Value { return parts[i] })
	}
	return b.Construct(l.Type(t), parts...)
}

func (l *Lowerer) replicate(t *typed.Type, part ir.Value) ir.Value {
	if t.IsVector() {
		return l.B.Splat(l.Type(t), part)
	}
	part = l.asPart(part, t, 0)
	return l.Build(l.Type(t), func(int) ir.Value { return part })
}

func (l *Lowerer) shuffle(x, y ir.Value, selected []uint32) ir.Value {
	const undefinedLane = 0xFFFFFFFF
	b := l.B
	xLanes, yLanes := b.Lanes(b.TypeOf(x)), b.Lanes(b.TypeOf(y))
	width := max(xLanes, yLanes)
	var room [16]int
	lanes, usesY := room[:0], false
	for _, lane := range selected {
		switch {
		case lane == undefinedLane: // a poison lane would be stronger than undefined
			lanes = append(lanes, 0)
		case int64(lane) >= int64(xLanes+yLanes):
			l.Unsupported("component %d is outside both vectors", lane)
		case int(lane) < xLanes:
			lanes = append(lanes, int(lane))
		default:
			lanes, usesY = append(lanes, int(lane)-xLanes+width), true
		}
	}
	if !usesY {
		return b.Shuffle(x, 0, lanes...)
	}
	return b.Shuffle(l.widen(x, width), l.widen(y, width), lanes...)
}

// widen repeats a vector's last lane until it has n, because LLVM shuffles only vectors of one type.
func (l *Lowerer) widen(v ir.Value, n int) ir.Value {
	have := l.B.Lanes(l.B.TypeOf(v))
	if have == n {
		return v
	}
	lanes := make([]int, n)
	for i := range lanes {
		lanes[i] = min(i, have-1)
	}
	return l.B.Shuffle(v, 0, lanes...)
}

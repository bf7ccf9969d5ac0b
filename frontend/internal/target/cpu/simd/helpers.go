package simd

import "github.com/spv2ir/spv2ir/ir"

// The helpers load and store at a base plus an offset for each lane. Most shaders walk memory in
// a row, or read one address in all lanes; testing for that as they run is cheap, and also finds
// the cases that no analysis could prove. The rest is kept out of line, to spare compile time.
type helperKind uint8

const (
	loadAny helperKind = iota
	loadRest
	storeAny
	storeRest
)

var helperNames = [...]string{"load", "load.rest", "store", "store.rest"}

type helperKey struct {
	kind            helperKind
	scalar, pointer ir.Type
}

func (w *widener) helper(key helperKey) ir.Value {
	if f := w.helpers[key]; f != 0 {
		return f
	}
	vector := w.wide(key.scalar)
	t := w.FunctionType(vector, key.pointer, w.wide(ir.I32), w.passedType(w.maskType))
	if key.kind >= storeAny {
		t = w.FunctionType(ir.Void, key.pointer, w.wide(ir.I32), w.passedType(w.maskType), vector)
	}
	f := w.NewFunction("spv2ir."+helperNames[key.kind]+"."+w.typeSuffix(key.scalar), t, ir.Internal, ir.C)
	w.helpers[key] = f

	h := *w // the same module, at another position
	h.Builder = ir.NewBuilder(w.Module)
	h.Define(f, "entry")
	h.helperBody(key, h.Operands(f))
	return f
}

func (w *widener) helperBody(key helperKey, params []ir.Value) {
	base, offsets, mask, vector := params[0], params[1], w.spread(params[2]), w.wide(key.scalar)
	first := w.Extract(offsets, 0)
	start, shared := w.GEP(ir.I8, base, first), w.spread(first)
	inRow := w.Compare(ir.EQ, offsets, w.Binary(ir.OpAdd, shared, w.steps(int64(w.layouts.Size(key.scalar)))))
	allActive := func(condition ir.Value) ir.Value { return w.every(w.Binary(ir.OpOr, condition, w.not(mask))) }
	returnIf := func(condition ir.Value, result func() ir.Value) {
		then, otherwise := w.NewBlock(""), w.NewBlock("")
		w.CondBr(condition, then, otherwise)
		w.SetBlock(then)
		w.finish(result())
		w.SetBlock(otherwise)
	}
	overloads, unaligned := []ir.Type{vector, key.pointer}, w.Int(ir.I32, 1)
	switch key.kind {
	case loadAny:
		returnIf(w.every(w.Binary(ir.OpAnd, inRow, mask)), func() ir.Value { return w.Load(vector, start, 1) })
		returnIf(allActive(w.Compare(ir.EQ, offsets, shared)), func() ir.Value { return w.spread(w.Load(key.scalar, start, 1)) })
	case storeAny:
		returnIf(w.every(w.Binary(ir.OpAnd, inRow, mask)), func() ir.Value { return w.Store(params[3], start, 1) })
	case loadRest:
		returnIf(allActive(inRow), func() ir.Value {
			return w.Intrinsic("llvm.masked.load", overloads, vector, start, unaligned, mask, w.Zero(vector))
		})
		w.finish(w.gather(key.scalar, w.GEP(ir.I8, w.spread(base), offsets), mask))
	case storeRest:
		returnIf(allActive(inRow), func() ir.Value {
			return w.Intrinsic("llvm.masked.store", overloads, ir.Void, params[3], start, unaligned, mask)
		})
		w.finish(w.scatter(params[3], w.GEP(ir.I8, w.spread(base), offsets), mask))
	}
	if key.kind == loadRest || key.kind == storeRest {
		w.AddAttributes(w.Function(), "noinline nounwind")
		return
	}
	w.AddAttributes(w.Function(), "alwaysinline nounwind")
	key.kind++
	w.finish(w.Call(w.helper(key), params...))
}

// finish returns the result of an instruction, if it has one.
func (w *widener) finish(result ir.Value) {
	if w.TypeOf(result) == ir.Void {
		result = 0
	}
	w.Ret(result)
}

func (w *widener) gather(scalar ir.Type, pointers, mask ir.Value) ir.Value {
	t := w.wide(scalar)
	return w.Intrinsic("llvm.masked.gather", []ir.Type{t, w.TypeOf(pointers)}, t, pointers, w.Int(ir.I32, 1), mask, w.Zero(t))
}

func (w *widener) scatter(x, pointers, mask ir.Value) ir.Value {
	return w.Intrinsic("llvm.masked.scatter", []ir.Type{w.TypeOf(x), w.TypeOf(pointers)}, ir.Void, x, pointers, w.Int(ir.I32, 1), mask)
}

package simd

// The helpers load and store at a base plus an offset for each lane. Most shaders walk memory in a row, or read
// one address in all lanes. Testing for that as they run is cheap, and also finds the cases that no analysis
// could prove. The rest is kept out of line, to spare compile time.

import (
	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/ir"
)

type helperKind string

const (
	loadRow   helperKind = "load.row" // the offsets are known to be in a row, but some lanes may be inactive
	loadAny   helperKind = "load"
	loadRest  helperKind = "load.rest"
	storeRow  helperKind = "store.row"
	storeAny  helperKind = "store"
	storeRest helperKind = "store.rest"
)

type helperKey struct {
	kind   helperKind
	scalar ir.Type
}

// callHelper makes an access under the current mask. A store passes its vector too.
func (w *widener) callHelper(kind helperKind, scalar ir.Type, base, offsets ir.Value, stored ...ir.Value) ir.Value {
	if offsets == 0 {
		offsets = w.Ramp(w.width, int64(w.layout.Size(scalar)))
	}
	mask := w.mask
	if w.width == 1 { // with AVX-512, LLVM's x86 back end can crash on a <1 x i1> in a call
		mask = w.bits(mask)
	}
	args := append([]ir.Value{base, offsets, mask}, stored...)
	key := helperKey{kind, scalar}
	if w.helpers[key] == 0 {
		w.helpers[key] = w.defineHelper(key, args)
	}
	return w.Call(w.helpers[key], args...)
}

func (w *widener) defineHelper(key helperKey, args []ir.Value) ir.Value {
	var params []emit.Param
	for i, name := range []string{"base", "offsets", "mask", "x"}[:len(args)] {
		params = append(params, emit.Param{Name: name, Type: w.TypeOf(args[i])})
	}
	result, attributes := w.vectorOf(key.scalar), "alwaysinline nounwind"
	if len(args) > 3 {
		result = ir.Void
	}
	if key.kind == loadRest || key.kind == storeRest {
		attributes = "noinline nounwind"
	}
	h := *w // the same module, at another position
	h.Builder = emit.New(w.Module)
	args = h.Start("spv2ir."+string(key.kind)+"."+w.TypeString(key.scalar), attributes, result, params...)
	h.mask = h.spread(args[2])
	h.helperBody(key, args[0], args[1], args[3:])
	return h.Function()
}

func (w *widener) helperBody(key helperKey, base, offsets ir.Value, stored []ir.Value) {
	vector, first := w.vectorOf(key.scalar), w.Extract(offsets, 0)
	start, shared := w.GEP(ir.I8, base, first), w.spread(first)
	inRow := w.Compare(ir.EQ, offsets, w.Add(shared, w.Ramp(w.width, int64(w.layout.Size(key.scalar)))))
	inActiveLanes := func(condition ir.Value) ir.Value { return w.every(w.Or(condition, w.Not(w.mask))) }
	finish := func(result ir.Value) {
		if w.TypeOf(result) == ir.Void {
			result = 0
		}
		w.Ret(result)
	}
	overloads, unaligned := []ir.Type{vector, ir.Ptr}, w.I32(1)
	whole := func() ir.Value { return w.Load(vector, start, 1) }
	masked := func() ir.Value {
		return w.Intrinsic("llvm.masked.load", overloads, vector, start, unaligned, w.mask, w.Zero(vector))
	}
	if len(stored) > 0 {
		whole = func() ir.Value { return w.Store(stored[0], start, 1) }
		masked = func() ir.Value {
			return w.Intrinsic("llvm.masked.store", overloads, ir.Void, stored[0], start, unaligned, w.mask)
		}
	}
	if key.kind == loadRest || key.kind == storeRest {
		w.When(inActiveLanes(inRow), func() { finish(masked()) })
	} else {
		w.When(w.every(w.And(inRow, w.mask)), func() { finish(whole()) })
	}
	switch key.kind {
	case loadRow, storeRow:
		finish(masked())
	case loadAny:
		w.When(inActiveLanes(w.Compare(ir.EQ, offsets, shared)),
			func() { finish(w.spread(w.Load(key.scalar, start, 1))) })
		finish(w.callHelper(loadRest, key.scalar, base, offsets))
	case storeAny:
		finish(w.callHelper(storeRest, key.scalar, base, offsets, stored...))
	case loadRest:
		finish(w.gather(key.scalar, w.GEP(ir.I8, w.spread(base), w.inAllLanes(offsets)), w.all))
	case storeRest:
		finish(w.scatter(w.inAllLanes(stored[0]), w.GEP(ir.I8, w.spread(base), w.inAllLanes(offsets)), w.all))
	}
}

// inAllLanes gives each inactive lane what the first active one has. A gather or a scatter then needs no mask, which
// on a processor without those instructions would cost a branch for each lane.
func (w *widener) inAllLanes(x ir.Value) ir.Value {
	return w.Select(w.mask, x, w.spread(w.inLane(x, w.firstLane(w.bits(w.mask)))))
}

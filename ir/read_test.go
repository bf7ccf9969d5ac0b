// All that can be built can be read back, and reading never panics.

package ir_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spv2ir/spv2ir/ir"
)

// A rebuilder makes a module again from what the reading methods say about it.
type rebuilder struct {
	from   *ir.Module
	to     *ir.Builder
	types  map[ir.Type]ir.Type
	values map[ir.Value]ir.Value
	nodes  map[ir.Meta]ir.Meta
}

func mapped[From, To any](list []From, convert func(From) To) []To {
	var converted []To
	for _, item := range list {
		converted = append(converted, convert(item))
	}
	return converted
}

func (r *rebuilder) typ(t ir.Type) ir.Type { return r.types[t] }

func (r *rebuilder) rebuildType(t ir.Type) ir.Type {
	m, b := r.from, r.to
	elem, members, name := r.typ(m.Elem(t)), mapped(m.Members(t), r.typ), m.TypeName(t)
	kind := m.Kind(t)
	switch {
	case t <= ir.Ptr:
		return t
	case kind == ir.KindInt:
		return b.IntType(m.Bits(t))
	case kind == ir.KindPointer:
		return b.PointerType(m.AddressSpace(t))
	case kind == ir.KindVector:
		return b.VectorType(elem, m.Lanes(t))
	case kind == ir.KindArray:
		return b.ArrayType(elem, m.Len(t))
	case kind == ir.KindTarget:
		return b.TargetType(name, members, m.TargetNumbers(t)...)
	case m.IsVariadic(t):
		return b.VariadicType(elem, members...)
	case kind == ir.KindFunction:
		return b.FunctionType(elem, members...)
	case m.IsOpaque(t):
		return b.OpaqueType(name)
	case name != "":
		return b.NamedStructType(name, m.IsPacked(t), members...)
	case m.IsPacked(t):
		return b.PackedStructType(members...)
	}
	return b.StructType(members...)
}

func (r *rebuilder) value(v ir.Value) ir.Value {
	m, b := r.from, r.to
	if r.values[v] != 0 || !m.IsConstant(v) {
		return r.values[v]
	}
	t, operands := r.typ(m.TypeOf(v)), mapped(m.Operands(v), r.value)
	op := m.Op(v)
	switch op {
	case ir.OpInt:
		return b.BigInt(t, m.BigIntValue(v))
	case ir.OpFloat:
		bits, _ := m.FloatEncoding(v)
		return b.FloatBits(t, bits)
	case ir.OpZero:
		return b.Zero(t)
	case ir.OpPoison:
		return b.Poison(t)
	case ir.OpUndef:
		return b.Undef(t)
	case ir.OpAggregate:
		return b.Aggregate(t, operands...)
	case ir.OpBytes:
		data, _ := m.BytesValue(v)
		return b.Bytes(data)
	case ir.OpInlineAsm:
		return b.InlineAsm(m.InlineAsmParts(v))
	case ir.OpMetadata:
		return b.MetaOperand(r.meta(m.OperandMeta(v)))
	case ir.OpGetElementPtr:
		return b.ConstGEP(m.Flags(v), r.typ(m.ValueType(v)), operands[0], operands[1:]...)
	case ir.OpAdd, ir.OpSub, ir.OpXor:
		return b.ConstBinary(op, operands[0], operands[1])
	default:
		return b.ConstCast(op, operands[0], t)
	}
}

func (r *rebuilder) meta(node ir.Meta) ir.Meta {
	m, b := r.from, r.to
	switch {
	case node == 0 || m.IsMetaNode(node):
		return r.nodes[node]
	case m.IsMetaString(node):
		return b.MetaString(m.MetaText(node))
	case m.MetaConstant(node) != 0:
		return b.MetaValue(r.value(m.MetaConstant(node)))
	}
	return b.MetaWord(m.MetaText(node))
}

// rebuildNodes makes the nodes in their old order, so that they get their old numbers.
func (r *rebuilder) rebuildNodes() {
	m, b := r.from, r.to
	var unfilled []ir.Meta
	for node := range ir.Meta(1000) {
		switch {
		case m.MetaComment(node) != "":
			r.nodes[node] = b.CommentedTuple(m.MetaComment(node), mapped(m.MetaItems(node), r.meta)...)
		case m.IsMetaNode(node):
			r.nodes[node] = b.NewNode(m.IsDistinct(node))
			unfilled = append(unfilled, node)
		}
	}
	for _, node := range unfilled {
		var fields []ir.Field
		for name, part := range m.MetaFields(node) {
			fields = append(fields, ir.Field{Name: name, Value: r.meta(part)})
		}
		if m.MetaText(node) == "" {
			b.SetTuple(r.nodes[node], mapped(m.MetaItems(node), r.meta)...)
		} else {
			b.SetNode(r.nodes[node], m.MetaText(node), fields...)
		}
	}
	for name, nodes := range m.NamedMetas() {
		b.SetNamedMeta(name, mapped(nodes, r.meta)...)
	}
}

func (r *rebuilder) instruction(v ir.Value) ir.Value {
	m, b := r.from, r.to
	op, t, held, align := m.Op(v), r.typ(m.TypeOf(v)), r.typ(m.ValueType(v)), m.Align(v)
	operands := mapped(m.Operands(v), r.value)
	x := append(slices.Clone(operands), 0, 0, 0)
	index := func(i int) int {
		n, _ := b.IntValue(x[i])
		return int(n)
	}
	switch {
	case op.IsBinary():
		return b.Binary(op, x[0], x[1])
	case op.IsCast():
		return b.Cast(op, x[0], t)
	case op.IsDebugRecord():
		return b.DebugRecord(op, x[0], b.OperandMeta(x[1]), b.OperandMeta(x[2]))
	case op == ir.OpBr && len(operands) == 1:
		return b.Br(x[0])
	case op == ir.OpAlloca && len(operands) == 0:
		return b.Alloca(held, align)
	}
	lanes := func() (lanes []int) {
		for i := range b.Lanes(t) {
			n, _ := b.IntValue(b.Extract(x[2], i))
			lanes = append(lanes, int(n))
		}
		return lanes
	}
	ordering, failure, scope := m.Ordering(v), m.FailureOrdering(v), m.SyncScope(v)
	return map[ir.Op]func() ir.Value{
		ir.OpRet:            func() ir.Value { return b.Ret(x[0]) },
		ir.OpBr:             func() ir.Value { return b.CondBr(x[0], x[1], x[2]) },
		ir.OpSwitch:         func() ir.Value { return b.Switch(x[0], x[1], operands[2:]...) },
		ir.OpUnreachable:    b.Unreachable,
		ir.OpFNeg:           func() ir.Value { return b.FNeg(x[0]) },
		ir.OpFreeze:         func() ir.Value { return b.Freeze(x[0]) },
		ir.OpICmp:           func() ir.Value { return b.Compare(m.Predicate(v), x[0], x[1]) },
		ir.OpFCmp:           func() ir.Value { return b.Compare(m.Predicate(v), x[0], x[1]) },
		ir.OpSelect:         func() ir.Value { return b.Select(x[0], x[1], x[2]) },
		ir.OpPhi:            func() ir.Value { return b.Phi(t, operands...) },
		ir.OpCall:           func() ir.Value { return b.CallIndirect(held, m.Convention(v), x[0], operands[1:]...) },
		ir.OpExtractElement: func() ir.Value { return b.ExtractElement(x[0], x[1]) },
		ir.OpInsertElement:  func() ir.Value { return b.InsertElement(x[0], x[1], x[2]) },
		ir.OpShuffleVector:  func() ir.Value { return b.Shuffle(x[0], x[1], lanes()...) },
		ir.OpExtractValue:   func() ir.Value { return b.Extract(x[0], index(1)) },
		ir.OpInsertValue:    func() ir.Value { return b.Insert(x[0], x[1], index(2)) },
		ir.OpAlloca:         func() ir.Value { return b.DynamicAlloca(held, x[0], align) },
		ir.OpLoad:           func() ir.Value { return b.Load(t, r.value(m.Address(v)), align) },
		ir.OpStore:          func() ir.Value { return b.Store(x[0], r.value(m.Address(v)), align) },
		ir.OpGetElementPtr:  func() ir.Value { return b.GEP(held, x[0], operands[1:]...) },
		ir.OpFence:          func() ir.Value { return b.Fence(ordering, scope) },
		ir.OpAtomicRMW:      func() ir.Value { return b.AtomicRMW(m.RMW(v), x[0], x[1], ordering, scope) },
		ir.OpCmpXchg:        func() ir.Value { return b.CmpXchg(x[0], x[1], x[2], ordering, failure, scope) },
	}[op]()
}

// decorate copies what any value may have.
func (r *rebuilder) decorate(v ir.Value) {
	m, b, made := r.from, r.to, r.values[v]
	b.SetName(made, m.Name(v))
	b.AddFlags(made, m.Flags(v))
	b.AddAttributes(made, m.Attributes(v))
	b.SetAtomic(made, m.Ordering(v), m.SyncScope(v))
	for kind, node := range m.Attachments(v) {
		b.Attach(made, kind, r.meta(node))
	}
	for i := range m.Arguments(v) {
		b.AddArgumentAttributes(made, i, m.ArgumentAttributes(v, i))
	}
}

func (r *rebuilder) body(function ir.Value) {
	m, b := r.from, r.to
	for block := range m.Blocks(function) {
		r.values[block] = b.NewBlock(m.Name(block))
	}
	r.values[m.Entry(function)] = b.Define(r.values[function], m.Name(m.Entry(function)))
	for block := range m.Blocks(function) {
		b.SetBlock(r.values[block])
		for v := range m.Instructions(block) {
			r.values[v] = r.instruction(v)
		}
	}
}

func rebuild(m *ir.Module) *ir.Module {
	b := ir.NewBuilder(ir.NewModule())
	b.Triple, b.DataLayout = m.Triple, m.DataLayout
	r := rebuilder{m, b, map[ir.Type]ir.Type{}, map[ir.Value]ir.Value{}, map[ir.Meta]ir.Meta{}}
	for t := ir.Void; m.Kind(t) != ir.KindNone; t++ {
		r.types[t] = r.rebuildType(t)
	}
	for global := range m.Globals() {
		r.values[global] = b.NewGlobal(m.Name(global), r.typ(m.ValueType(global)), m.GlobalOptions(global))
	}
	for f := range m.Functions() {
		r.values[f] = b.NewFunction(m.Name(f), r.typ(m.ValueType(f)), m.Linkage(f), m.Convention(f))
		b.AddResultAttributes(r.values[f], m.ResultAttributes(f))
		for i, param := range m.Operands(f) {
			r.values[param] = b.Operands(r.values[f])[i]
		}
	}
	r.rebuildNodes()
	for global := range m.Globals() {
		b.SetOperands(r.values[global], mapped(m.Operands(global), r.value)...)
	}
	for f := range m.Functions() {
		if m.Entry(f) != 0 {
			r.body(f)
		}
	}
	for v := range ir.Value(m.NumValues()) {
		if r.values[v] != 0 {
			r.decorate(v)
		}
	}
	return b.Module
}

func TestAllThatIsBuiltReadsBack(t *testing.T) {
	constants, _ := everyConstant()
	seen := map[ir.Op]bool{}
	for _, m := range []*ir.Module{everyInstruction(), constants} {
		assert.Equal(t, m.String(), rebuild(m).String())
		for v := range ir.Value(m.NumValues()) {
			seen[m.Op(v)] = true
		}
	}
	for op := ir.OpInt; op.String() != "none"; op++ {
		assert.True(t, seen[op], "no module here has a %v", op)
	}
}

func TestWhatIsReadFromText(t *testing.T) {
	m := everyInstruction()
	function := m.Lookup("f")
	assert.Equal(t, m.ArrayType(ir.I32, 2), m.ByValue(m.Operands(function)[0]))
	assert.Zero(t, m.ByValue(m.Operands(function)[1]))
	assert.True(t, m.HasAttribute(function, "memory(argmem: readwrite)"))
	assert.False(t, m.HasAttribute(function, "readwrite)"))
	intrinsics := slices.Compact(mapped(slices.Collect(m.Code(function)), m.IntrinsicName))
	assert.Equal(t, []string{"", "llvm.sqrt", "llvm.uadd.sat", "llvm.memset", ""}, intrinsics)
}

// makers are the methods that give a result and are no readers. So are those that make a type.
var makers = strings.Fields(`Int Bool BigInt Float FloatBits Zero Poison Undef Aggregate Bytes ConstCast ConstBinary
	ConstGEP InlineAsm MetaString MetaValue MetaWord MetaInt Tuple CommentedTuple Node MetaOperand WithScalar
	AddParam Clone SplitBlock WriteTo String Verify`)

func isReader(method reflect.Method) bool {
	makesType := strings.HasSuffix(method.Name, "Type") && method.Name != "ValueType"
	return method.Type.NumOut() > 0 && !makesType && !strings.HasPrefix(method.Name, "New") &&
		!slices.Contains(makers, method.Name)
}

// callWithHandle passes a number as the first argument of a method, and something unlikely as any other.
// It runs an iterator that it gets.
func callWithHandle(method reflect.Value, handle int) {
	var args []reflect.Value
	for in := range method.Type().Ins() {
		args = append(args, reflect.ValueOf(handle).Convert(in))
		handle = 1 - handle
	}
	result := method.Call(args)[0]
	if result.Kind() == reflect.Func {
		goOn := func([]reflect.Value) []reflect.Value { return []reflect.Value{reflect.ValueOf(true)} }
		result.Call([]reflect.Value{reflect.MakeFunc(result.Type().In(0), goOn)})
	}
}

func TestReadingNeverPanics(t *testing.T) {
	bare := everyInstruction()
	for v := range bare.Code(bare.Lookup("f")) {
		bare.SetOperands(v)
	}
	bare.Remove(bare.Lookup("printf"))
	constants, _ := everyConstant()
	for _, m := range []*ir.Module{everyInstruction(), constants, bare, {}} {
		values, readers := m.NumValues(), 0
		for _, receiver := range []any{m, ir.NewLayout(m)} {
			for method, bound := range reflect.ValueOf(receiver).Methods() {
				if !isReader(method) {
					continue
				}
				readers++
				for handle := -1; handle < values+50; handle++ {
					require.NotPanics(t, func() { callWithHandle(bound, handle) }, "%s(%d)", method.Name, handle)
				}
			}
		}
		assert.Greater(t, readers, 70)
		assert.Equal(t, values, m.NumValues())
	}
}

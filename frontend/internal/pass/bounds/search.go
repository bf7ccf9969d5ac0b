package bounds

// A pointer that comes out of memory, or from an integer, is only an address. Its memory is the one that has
// that address, among all that a pointer of its class can lead into.

import (
	"slices"

	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/frontend/shader"
	"github.com/spv2ir/spv2ir/ir"
)

// isPhysical reports whether a module can see and compute the bits of a pointer.
func (t *tracer) isPhysical(pointer ir.Value) bool {
	return t.IsKernel() || shader.ClassOf(t.Module, pointer) == "PhysicalStorageBuffer"
}

// prepareSearch makes what a search for a pointer needs, which moves the builder.
func (t *tracer) prepareSearch(pointer ir.Value) {
	if t.roots == nil {
		t.findRoots()
	}
	if t.allBuffers == nil && shader.ClassOf(t.Module, pointer) == "PhysicalStorageBuffer" {
		a := &pass.Argument{Kind: pass.AddressTable, Name: "the buffers", Region: t.AddRegion("buffer #%u")}
		t.allBuffers = t.AddArgument(a, "buffers", t.TypeOf(pointer))
	}
}

// A root is memory that has its address from the function's start on.
type root struct {
	pointer ir.Value
	class   string
	place   *place
}

func (t *tracer) findRoots() {
	t.roots = []root{}
	for _, a := range t.Bindings {
		if a.Kind == pass.Buffer || a.Kind == pass.Local {
			if a.Region == 0 {
				a.Region = t.AddRegion(a.Name)
			}
			t.roots = append(t.roots,
				root{a.Data, shader.ClassOf(t.Module, a.Data), t.start(a.Region, t.b.I32(0), a.Size)})
		}
	}
	variables := t.escapedVariables()
	for _, v := range t.Used("Workgroup", "CrossWorkgroup", "UniformConstant") {
		if v.Resource == nil {
			variables = append(variables, v.Global)
		}
	}
	for _, v := range variables {
		t.roots = append(t.roots, root{v, shader.ClassOf(t.Module, v), t.placeOf(v)})
	}
}

// escapedVariables returns the allocas whose address may be stored, or turned into an integer.
func (t *tracer) escapedVariables() []ir.Value {
	var escaped []ir.Value
	for v := range t.Code(t.Function) {
		for i, operand := range t.Operands(v) {
			switch op := t.Op(v); {
			case op == ir.OpGetElementPtr, op == ir.OpAddrSpaceCast, op == ir.OpICmp, op.IsDebugRecord():
			case operand == t.Address(v) && (op != ir.OpStore || i == 1), t.IntrinsicName(v) != "":
			default:
				for t.Op(operand) == ir.OpGetElementPtr || t.Op(operand) == ir.OpAddrSpaceCast {
					operand = t.Operands(operand)[0]
				}
				if t.Op(operand) == ir.OpAlloca && !slices.Contains(escaped, operand) {
					escaped = append(escaped, operand)
				}
			}
		}
	}
	return escaped
}

// mayLeadInto reports whether a pointer of one class can lead into memory of another.
func mayLeadInto(pointer, memory string) bool {
	isGlobal := func(class string) bool {
		return class == "CrossWorkgroup" || class == "DeviceOnlyINTEL" || class == "HostOnlyINTEL" ||
			class == "Generic" || class == "StorageBuffer" || class == "Uniform"
	}
	return pointer == memory || pointer == "Generic" || isGlobal(pointer) && isGlobal(memory)
}

// search emits the code that finds a pointer's memory. It adds no block.
func (t *tracer) search(b emit.Builder, pointer ir.Value) *place {
	class := shader.ClassOf(t.Module, pointer)
	address := b.Cast(ir.OpPtrToInt, pointer, ir.I64)
	best := t.start(b.I32(0), b.I32(0), b.I64(0))
	room := b.I64(-1)
	// The memory with the most room after the address wins: two may overlap, or one end where the next starts.
	consider := func(region, element, start, size ir.Value) {
		offset := b.Sub(address, b.Cast(ir.OpPtrToInt, start, ir.I64))
		left := b.Sub(size, offset)
		better := b.And(b.Compare(ir.ULE, offset, size), b.Compare(ir.SGT, left, room))
		candidate := place{region: region, element: element, size: size, offset: offset, strayed: best.strayed}
		for i, v := range best.values() {
			*v = b.Select(better, *candidate.values()[i], *v)
		}
		room = b.Select(better, left, room)
	}
	for _, r := range t.roots {
		if mayLeadInto(class, r.class) {
			consider(r.place.region, r.place.element, b.Cast(ir.OpAddrSpaceCast, r.pointer, b.TypeOf(pointer)),
				r.place.size)
		}
	}
	for _, a := range t.Bindings {
		isTable := a.Kind == pass.BufferArray || a.Kind == pass.AddressTable
		if isTable && a.Region != 0 && mayLeadInto(class, shader.ClassOf(t.Module, a.Data)) {
			found := b.Call(t.finderFor(b.TypeOf(a.Data)), a.Data, a.Size, address)
			consider(a.Region, b.Extract(found, 0), b.Cast(ir.OpIntToPtr, b.Extract(found, 1), b.TypeOf(pointer)),
				b.Extract(found, 2))
		}
	}
	best.farthest = unknown
	*best.searched = t.isPhysical(pointer)
	return best
}

// finderFor returns the function that searches a table. It gives the element, its address and its size; or, if no
// buffer has the address, a size of 0 at the last address there is.
func (t *tracer) finderFor(table ir.Type) ir.Value {
	if t.finders[table] != 0 {
		return t.finders[table]
	}
	b := emit.New(t.Module)
	result := b.StructType(ir.I32, ir.I64, ir.I64)
	// The table never changes while a shader runs, so LLVM may treat the search as a pure function.
	params := b.Start("spv2ir.search", "noinline nounwind willreturn memory(none)", result,
		emit.Param{Name: "table", Type: table}, emit.Param{Name: "count", Type: ir.I64}, emit.Param{Name: "address", Type: ir.I64})
	best := b.Variable(b.Construct(result, b.I32(0), b.I64(-1), b.I64(0)))
	room := b.Variable(b.I64(-1))
	b.RepeatRolled(params[1], func(i ir.Value) {
		start := b.Load(ir.I64, t.Table.Address(b, params[0], params[1], i), 8)
		size := b.Load(ir.I64, t.Table.Size(b, params[0], params[1], i), 8)
		offset := b.Sub(params[2], start)
		left := b.Sub(size, offset)
		b.When(b.And(b.Compare(ir.ULE, offset, size), b.Compare(ir.SGT, left, b.Get(room))), func() {
			b.Store(b.Construct(result, b.Unsigned(i, ir.I32), start, size), best, 0)
			b.Store(left, room, 0)
		})
	})
	b.Ret(b.Get(best))
	t.finders[table] = b.Function()
	return b.Function()
}

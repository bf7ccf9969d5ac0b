// Package generic finds out which memory a generic pointer leads into.
package generic

import (
	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// A Test emits an i1 that says whether a generic pointer leads into a class, which is Workgroup or Function.
type Test func(b emit.Builder, pointer ir.Value, class spirv.StorageClass) ir.Value

// Expand returns the pass that replaces OpGenericCastToPtrExplicit and OpGenericPtrMemSemantics. It expects
// promoted variables, and a kernel's arguments. Where it cannot see what a pointer was cast from, it uses the test
// that the target makes for the unit.
func Expand(testFor func(u *pass.Unit) Test) pass.Pass {
	return pass.Pass{Name: "generic", Run: func(u *pass.Unit) {
		if !u.IsKernel() {
			return
		}
		test := testFor(u)
		u.Expand(func(b emit.Builder, c pass.Call) ir.Value {
			a := asker{b, test}
			switch c.Op {
			case spirv.OpGenericCastToPtrExplicit:
				isThere := a.leadsInto(c.Args[0], classOf(b, c.Result))
				return b.Select(isThere, b.Cast(ir.OpAddrSpaceCast, c.Args[0], c.Result), b.Zero(c.Result))
			case spirv.OpGenericPtrMemSemantics: // an invocation's own memory has no bit
				bit := func(class spirv.StorageClass, semantics spirv.MemorySemantics) ir.Value {
					return b.Select(a.leadsInto(c.Args[0], class), b.Int(c.Result, int64(semantics)), b.Zero(c.Result))
				}
				return b.Or(bit(spirv.StorageClassWorkgroup, spirv.MemorySemanticsWorkgroupMemory),
					bit(spirv.StorageClassCrossWorkgroup, spirv.MemorySemanticsCrossWorkgroupMemory))
			}
			return c.Value
		})
	}}
}

type asker struct {
	emit.Builder
	test Test
}

// classOf takes all memory that workgroups share for CrossWorkgroup.
func classOf(b emit.Builder, pointer ir.Type) spirv.StorageClass {
	switch class := portable.StorageClass(b.AddressSpace(pointer)); class {
	case spirv.StorageClassGeneric, spirv.StorageClassFunction, spirv.StorageClassWorkgroup:
		return class
	}
	return spirv.StorageClassCrossWorkgroup
}

func (a asker) leadsInto(pointer ir.Value, class spirv.StorageClass) ir.Value {
	origin := pointer
	for a.Op(origin) == ir.OpGetElementPtr || a.Op(origin) == ir.OpAddrSpaceCast {
		origin = a.Operands(origin)[0]
	}
	switch known := classOf(a.Builder, a.TypeOf(origin)); {
	case known != spirv.StorageClassGeneric:
		return a.Bool(known == class)
	case class != spirv.StorageClassCrossWorkgroup:
		return a.test(a.Builder, pointer, class)
	}
	return a.Not(a.Or(a.leadsInto(pointer, spirv.StorageClassWorkgroup),
		a.leadsInto(pointer, spirv.StorageClassFunction)))
}

// ByAddress makes the test for a machine that has one kind of memory. That compares the pointer with the range of
// each variable and argument of the class, which includes the address just past it.
func ByAddress(u *pass.Unit) Test {
	ranges := rangesOf(u)
	return func(b emit.Builder, pointer ir.Value, class spirv.StorageClass) ir.Value {
		address, found := b.Cast(ir.OpPtrToInt, pointer, ir.I64), b.Bool(false)
		for _, r := range ranges[class] {
			if r.bytes == 0 {
				u.Refuse("has no arrays whose length is known only as a kernel runs")
			}
			offset := b.Sub(address, b.Cast(ir.OpPtrToInt, r.start, ir.I64))
			found = b.Or(found, b.Compare(ir.ULE, offset, r.bytes))
		}
		return found
	}
}

// A span is some memory. Its bytes are 0 if the function's start does not know them.
type span struct{ start, bytes ir.Value }

func rangesOf(u *pass.Unit) map[spirv.StorageClass][]span {
	layout := ir.NewLayout(u.Module)
	whole := func(variable ir.Value) span {
		return span{variable, u.Int(ir.I64, int64(layout.Size(u.ValueType(variable))))}
	}
	var own, shared []span
	for v := range u.Code(u.Function) {
		switch {
		case u.Op(v) != ir.OpAlloca:
		case len(u.Operands(v)) > 0:
			own = append(own, span{start: v})
		default:
			own = append(own, whole(v))
		}
	}
	for _, v := range u.Used("Workgroup") {
		shared = append(shared, whole(v.Global))
	}
	for _, a := range u.Bindings {
		if a.Kind == pass.Local {
			shared = append(shared, span{a.Data, a.Size})
		}
	}
	return map[spirv.StorageClass][]span{spirv.StorageClassFunction: own, spirv.StorageClassWorkgroup: shared}
}

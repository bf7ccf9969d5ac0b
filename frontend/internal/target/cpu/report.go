package cpu

// A check that fails writes its message, and jumps straight back to the C entry point.

import (
	"github.com/spv2ir/spv2ir/frontend/internal/edit"
	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/simd"
	"github.com/spv2ir/spv2ir/ir"
)

const reportName = "spv2ir.report"

// report replaces each Guard with a branch to a call that does not return.
func (t *target) report(u *pass.Unit) {
	if !u.Has(simd.Guard) {
		return
	}
	report := t.defineReport(u)
	group := t.param(u, "group", source{from: fromGroupItself, typ: ir.Ptr})
	formats := map[ir.Value]ir.Value{}
	u.Expand(func(b emit.Builder, c pass.Call) ir.Value {
		if c.Name != simd.Guard.Name {
			return c.Value
		}
		if message := c.Args[1]; formats[message] == 0 {
			formats[message] = b.Text(u.Messages[u.Constant(c, message, "message")])
		}
		b.When(c.Args[0], func() {
			b.Call(report, append([]ir.Value{group, formats[c.Args[1]]}, c.Args[2:]...)...)
			b.Unreachable()
		})
		return 0
	})
	edit.Tidy(u.Module, u.Function)
}

func (t *target) defineReport(u *pass.Unit) ir.Value {
	b := emit.New(u.Module)
	params := b.Start(reportName, "cold noinline noreturn nounwind", ir.Void,
		emit.Param{Name: "group", Type: ir.Ptr}, emit.Param{Name: "format", Type: ir.Ptr},
		emit.Param{Name: "value", Type: ir.I64}, emit.Param{Name: "limit", Type: ir.I64},
		emit.Param{Name: "region", Type: ir.I32}, emit.Param{Name: "element", Type: ir.I32},
		emit.Param{Name: "x", Type: ir.I32}, emit.Param{Name: "y", Type: ir.I32}, emit.Param{Name: "z", Type: ir.I32})
	group, format, value, limit, region, element := params[0], params[1], params[2], params[3], params[4], params[5]

	name := b.Alloca(b.ArrayType(ir.I8, errorBytes), 1)
	printTo(b, name, b.Load(ir.Ptr, b.Element(regionFormats(u, b), region, 8), 0), element)
	var args []ir.Value
	for k, local := range params[6:] {
		args = append(args, t.globalID(b, group, int64(k), local))
	}
	printTo(b, b.Field(ir.Ptr, group, groupError), format, append(args, value, limit, name)...)
	b.External("_longjmp", "noreturn", ir.Void, b.Field(ir.Ptr, group, groupEscape), b.I32(1))
	b.Unreachable()
	return b.Function()
}

func (t *target) globalID(b emit.Builder, group ir.Value, k int64, local ir.Value) ir.Value {
	wide := func(offset int64) ir.Value { return b.Unsigned(b.Field(ir.I32, group, offset+4*k), ir.I64) }
	start := b.Add(b.Mul(wide(groupID), wide(groupSize)), b.Field(ir.I64, group, groupOffset+8*k))
	return b.Add(start, b.Unsigned(local, ir.I64))
}

// regionFormats returns an array of the formats that name the unit's regions.
func regionFormats(u *pass.Unit, b emit.Builder) ir.Value {
	formats := make([]ir.Value, len(u.Regions))
	for i, format := range u.Regions {
		formats[i] = b.Text(format)
	}
	t := b.ArrayType(ir.Ptr, uint64(len(formats)))
	table := b.NewGlobal("spv2ir.regions", t, ir.GlobalOptions{Linkage: ir.Private, Constant: true})
	b.SetOperands(table, b.Aggregate(t, formats...))
	return table
}

// printTo formats a message into a buffer of errorBytes.
func printTo(b emit.Builder, buffer, format ir.Value, args ...ir.Value) {
	snprintf := b.Lookup("snprintf")
	if snprintf == 0 {
		snprintf = b.NewFunction("snprintf", b.VariadicType(ir.I32, ir.Ptr, ir.I64, ir.Ptr), ir.External, ir.C)
	}
	b.Call(snprintf, append([]ir.Value{buffer, b.I64(errorBytes), format}, args...)...)
}

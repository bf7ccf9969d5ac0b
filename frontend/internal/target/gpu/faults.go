package gpu

// A GPU cannot format a message, or stop a dispatch and keep its memory readable. So the first invocation that
// fails a check leaves the numbers for the message in a record, and each that fails ends.

import (
	"github.com/spv2ir/spv2ir/frontend/internal/edit"
	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/builtins"
	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// The record, as docs/gpu.md gives it.
const (
	faultMessage    = 0 // 1 + an index in the messages; 0 while nothing has failed
	faultRegion     = 4
	faultElement    = 8
	faultInvocation = 16 // three i64
	faultValue      = 40
	faultLimit      = 48
	faultBytes      = 56
)

// recordFaults replaces each Check with a branch to one block, which fills the record and returns.
// Unless the unit is unchecked, it gives the function a parameter for the record's address.
func recordFaults(u *pass.Unit) {
	if u.Unchecked {
		return
	}
	global := u.PointerType(portable.AddressSpace(spirv.StorageClassCrossWorkgroup))
	record := &pass.Argument{Kind: pass.Fault, Data: u.AddNamedParam("fault", global), Least: faultBytes}
	u.Bindings = append(u.Bindings, record)
	if !u.Has(pass.Check) {
		return
	}
	fault := u.NewBlock("fault")
	var entries [5][]ir.Value // for a phi of each of a Check's numbers
	u.Expand(func(b emit.Builder, c pass.Call) ir.Value {
		if c.Name != pass.Check.Name {
			return c.Value
		}
		for i := range entries {
			entries[i] = append(entries[i], c.Args[i+1], b.Block())
		}
		passed := b.NewBlock("")
		b.CondBr(c.Args[0], fault, passed)
		b.SetBlock(passed)
		return 0
	})
	b := emit.New(u.Module)
	b.SetBlock(u.Entry(u.Function))
	b.SetBlock(fault)
	b.Location = u.Nowhere()
	var numbers [len(entries)]ir.Value
	for i := range numbers {
		numbers[i] = b.Phi(b.TypeOf(entries[i][0]), entries[i]...)
	}
	message, value, limit, region, element := numbers[0], numbers[1], numbers[2], numbers[3], numbers[4]
	claim := b.CmpXchg(b.At(record.Data, faultMessage), b.I32(0), b.With(ir.OpAdd, message, 1),
		ir.Monotonic, ir.Monotonic, "device")
	b.When(b.Extract(claim, 1), func() {
		b.SetField(region, record.Data, faultRegion)
		b.SetField(element, record.Data, faultElement)
		for k := range 3 {
			b.SetField(b.Unsigned(builtins.On(u, b).GlobalID(k), ir.I64), record.Data, faultInvocation+8*int64(k))
		}
		b.SetField(value, record.Data, faultValue)
		b.SetField(limit, record.Data, faultLimit)
	})
	b.Ret(0)
	edit.Tidy(u.Module, u.Function)
}

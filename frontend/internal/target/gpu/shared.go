package gpu

// A GPU's Workgroup memory is small, and has no initializers.

import (
	"cmp"

	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/barriers"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/builtins"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/frames"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/workgroups"
	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/frontend/shader"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// prepareShared answers the marker Room, and holds the variables to the machine's limits. It makes
// the invocations clear the Workgroup variables that start as zeros, together and before all else.
func (m *Machine) prepareShared(u *pass.Unit) {
	layout := ir.NewLayout(u.Module)
	var zeroed []*shader.Variable
	for _, v := range u.Used("Workgroup") {
		t := u.ValueType(v.Global)
		align := max(u.Align(v.Global), layout.Align(t))
		u.Launch.SharedBytes = min((u.Launch.SharedBytes+align-1)/align*align+layout.Size(t), ir.MaxSize)
		if u.IsZero(u.Operands(v.Global)[0]) {
			zeroed = append(zeroed, v)
		}
	}
	makeRoom(u)
	if u.Launch.SharedBytes > m.MaxShared {
		u.Refuse("takes up to %d bytes of Workgroup variables on %s, and %q has %d",
			m.MaxShared, m.CPU, u.EntryPoint.Name, u.Launch.SharedBytes)
	}
	if bytes := frames.VariableBytes(u); bytes > m.MaxOwn {
		u.Refuse("takes up to %d bytes of Function and Private variables on %s, and %q has %d",
			m.MaxOwn, m.CPU, u.EntryPoint.Name, bytes)
	}
	if zeroed == nil {
		return
	}
	u.AtStart(func(b emit.Builder) {
		values := builtins.On(u, b)
		for _, v := range zeroed {
			t := u.ValueType(v.Global)
			size := layout.Size(t)
			unit := int64(min(size&-size, max(u.Align(v.Global), layout.Align(t)), 4))
			b.Step(values.LocalIndex(), b.I32(int64(size)/max(unit, 1)), values.Invocations(), func(i ir.Value) {
				b.Store(b.Zero(b.IntType(8*int(max(unit, 1)))), b.Element(v.Global, i, unit), 0)
			})
		}
		barriers.Synchronize(b)
	})
}

// makeRoom gives the operations of a workgroup a variable, which suits any launch if the size is not known.
func makeRoom(u *pass.Unit) {
	if !u.Has(workgroups.Room) {
		return
	}
	const align = workgroups.RoomAlign
	bytes := uint64(workgroups.RoomBytes(cmp.Or(u.Invocations(), maxInvocations)))
	u.Launch.SharedBytes = (u.Launch.SharedBytes+align-1)/align*align + bytes
	space := portable.AddressSpace(spirv.StorageClassWorkgroup)
	t := u.ArrayType(ir.I8, bytes)
	room := u.NewGlobal("spv2ir.room", t, ir.GlobalOptions{Linkage: ir.Internal, AddressSpace: space, Align: align})
	u.SetOperands(room, u.Undef(t))
	u.Walk(func(_ emit.Builder, _ *ir.Rewriter, v ir.Value) ir.Value {
		if workgroups.Room.Is(u.Module, v) {
			return room
		}
		return v
	})
}

// dropInitializers takes the zeros off the Workgroup variables, once every unit clears them itself.
func dropInitializers(u *pass.Unit) {
	for _, v := range u.Used("Workgroup") {
		u.SetOperands(v.Global, u.Undef(u.ValueType(v.Global)))
	}
}

package cpu

// A workgroup's invocations all run on one thread, so its memory is plain memory of that thread.

import (
	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/frames"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/workgroups"
	"github.com/spv2ir/spv2ir/frontend/shader"
	"github.com/spv2ir/spv2ir/ir"
)

// maxShared keeps offsets well within what package simd can reach.
const maxShared = 1 << 30

// maxOwn bounds the variables of one invocation.
const maxOwn = 256 << 20

// sharedMemory holds the Workgroup variables, and after them the room that the operations of a workgroup need.
type sharedMemory struct {
	bytes int64
	// perInvocation is what each invocation adds to that, where only the launch knows how many there are.
	perInvocation int64
}

// size returns the bytes of the memory, as an i64.
func (s sharedMemory) size(u *pass.Unit, b emit.Builder, group ir.Value) ir.Value {
	if s.perInvocation == 0 {
		return b.I64(s.bytes)
	}
	size := groupSizes(u, b, group)
	invocations := b.Unsigned(b.Mul(b.Mul(size[0], size[1]), size[2]), ir.I64)
	return b.With(ir.OpAdd, b.With(ir.OpMul, invocations, s.perInvocation), s.bytes)
}

// oneThread drops the ordering that only matters within a workgroup. What is left orders memory between threads.
func oneThread(u *pass.Unit) {
	u.Walk(func(_ emit.Builder, _ *ir.Rewriter, v ir.Value) ir.Value {
		ordering, scope := u.Ordering(v), u.SyncScope(v)
		withinGroup := scope == "workgroup" || scope == "subgroup" || scope == "singlethread"
		switch op := u.Op(v); {
		case u.IntrinsicName(v) == "llvm.sideeffect": // package simd keeps a loop's shape itself
			return 0
		case ordering == ir.NotAtomic:
		case withinGroup && op == ir.OpFence:
			return 0
		case withinGroup && (op == ir.OpLoad || op == ir.OpStore):
			u.SetAtomic(v, ir.NotAtomic, "")
		default:
			u.SetAtomic(v, ordering, "")
		}
		return v
	})
}

// placeShared gives each Workgroup variable a place in the memory that a parameter points to.
// That memory is zero when a workgroup starts, which is also the only initializer that such a variable can have.
func (t *target) placeShared(u *pass.Unit) {
	layout := ir.NewLayout(u.Module)
	u.ReplaceGlobals(u.Used("Workgroup"), func(b emit.Builder, v *shader.Variable) ir.Value {
		content := u.ValueType(v.Global)
		align := int64(min(max(u.Align(v.Global), layout.Align(content)), frames.Align))
		offset := (t.shared.bytes + align - 1) / align * align
		if layout.Size(content) > maxShared || offset+int64(layout.Size(content)) > maxShared {
			u.Refuse("takes up to %d bytes of Workgroup variables, which %q passes", maxShared, v.Name)
		}
		t.shared.bytes = offset + int64(layout.Size(content))
		return b.Named(v.Name, b.At(t.param(u, "shared", source{from: fromShared, typ: ir.Ptr}), offset))
	})
	t.placeRoom(u)
	if bytes := frames.VariableBytes(u); bytes > maxOwn {
		u.Refuse("takes up to %d bytes of Function and Private variables in an invocation, and the shader has %d",
			maxOwn, bytes)
	}
}

// placeRoom answers the marker Room.
func (t *target) placeRoom(u *pass.Unit) {
	if !u.Has(workgroups.Room) {
		return
	}
	offset := (t.shared.bytes + workgroups.RoomAlign - 1) &^ (workgroups.RoomAlign - 1)
	t.shared.bytes = offset + workgroups.RoomBytes(u.Invocations())
	if u.Invocations() == 0 {
		t.shared.perInvocation = workgroups.RoomPerInvocation
	}
	shared := t.param(u, "shared", source{from: fromShared, typ: ir.Ptr})
	u.Walk(func(b emit.Builder, _ *ir.Rewriter, v ir.Value) ir.Value {
		if workgroups.Room.Is(u.Module, v) {
			return b.Cast(ir.OpAddrSpaceCast, b.At(shared, offset), b.TypeOf(v))
		}
		return v
	})
}

// splitFrames is package frames' pass.
func (t *target) splitFrames(u *pass.Unit) {
	t.frame = frames.Split(u)
	if t.frame.Param != 0 {
		t.sources[t.frame.Param] = source{from: fromFrame, typ: ir.Ptr}
	}
}

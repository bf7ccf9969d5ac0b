package gpu

// The hardware tells from its address which memory a generic pointer leads into. Its intrinsics take only a pointer
// of its own generic space, so the question waits as a marker until pointers have their final spaces.

import (
	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// leadsInto takes a generic pointer and a storage class, and gives an i1.
var leadsInto = pass.NewMarker("leads.into", "nounwind willreturn memory(none)")

func askForClass(b emit.Builder, pointer ir.Value, class spirv.StorageClass) ir.Value {
	return leadsInto.Call(b, ir.I1, pointer, b.I32(int64(class)))
}

// answerClasses replaces that marker with the machine's own test.
func (m *Machine) answerClasses(u *pass.Unit) {
	u.Walk(func(b emit.Builder, _ *ir.Rewriter, v ir.Value) ir.Value {
		if !leadsInto.Is(u.Module, v) {
			return v
		}
		class, _ := b.IntValue(b.Arguments(v)[1])
		return m.IsIn(b, b.Arguments(v)[0], spirv.StorageClass(class))
	})
}

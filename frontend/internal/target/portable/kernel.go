package portable

import (
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// kernel makes the spir_kernel function that wraps a kernel's body. The entry point's name is kept free for it.
func (t *Target) kernel(ep *typed.EntryPoint, _ ir.Value) ir.Value {
	t.l.Unsupported("the kernel %q cannot be lowered", ep.Name)
	return 0
}

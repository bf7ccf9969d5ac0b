// The components of a row-major matrix's column lie a row apart. A PhysicalStorageBuffer pointer is a bare address
// that cannot say so, which is why one into such a matrix must go straight to a load or a store.

package memory

import (
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
)

var rowMajorPointer = diag.Declare(diag.Rule{
	ID: "row-major-pointer", Class: diag.ClientWarning, VUID: standalone + "PhysicalStorageBuffer64-04709",
	Doc: "In Vulkan, a PhysicalStorageBuffer pointer that an access chain leads into a RowMajor matrix is only " +
		"loaded through, stored through, or led further.",
})

func (c *checker) rowMajorPointers() {
	if c.Addressing != spirv.AddressingModelPhysicalStorageBuffer64 || !c.Vulkan() ||
		!c.UsesDecoration(spirv.DecorationRowMajor) {
		return
	}
	for i := range c.Insts {
		chain := &c.Insts[i]
		_, isChain := chain.Op.AccessChain()
		if !isChain || !c.Value(chain.ID).RowMajor || !c.PointsIntoPhysicalMatrix(chain.ID) {
			continue
		}
		if user := c.EscapeOf(chain.ID); user != nil {
			c.Report(rowMajorPointer, user,
				"%v takes %v, which points into a RowMajor matrix; want only a load or a store through it",
				user, chain.ID)
		}
	}
}

// A matrix's layout belongs to the member that holds it, so a PhysicalStorageBuffer pointer into one means something
// only while the access chains from that member are in sight. A rule of Vulkan and a note both ask about that.

package rule

import (
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

// PointsIntoPhysicalMatrix reports whether access chains lead a PhysicalStorageBuffer pointer from a struct to a
// matrix, to an array of them, or to a part of one.
func (c *Context) PointsIntoPhysicalMatrix(pointer typed.ID) bool {
	return c.Value(pointer).MatrixStride != 0 && c.TypeOf(pointer).Storage == spirv.StorageClassPhysicalStorageBuffer
}

// EscapeOf returns the first instruction that does more with a pointer than load or store through it, or lead it
// further; nil if there is none.
func (c *Context) EscapeOf(pointer typed.ID) *typed.Inst {
	for _, user := range c.Users(pointer) {
		_, isChain := user.Op.AccessChain()
		switch {
		case isChain, user.Op == spirv.OpLoad, user.Op == spirv.OpStore && user.Arg(1) != pointer:
		case c.FunctionOf(user) != nil && !user.OnlyDescribes() && !c.Faulty(user):
			return user
		}
	}
	return nil
}

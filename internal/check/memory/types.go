// Questions about types that several of this topic's rules ask. The answers that need a walk are kept.

package memory

import (
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

// likeness says how near two types are to being one.
type likeness uint8

const (
	unlike likeness = iota + 1
	sameShape
	sameLayout
)

// compare says how alike two types are.
func (c *checker) compare(a, b *typed.Type) likeness {
	switch {
	case a == b:
		return sameLayout
	case a.Op != b.Op || a.Len != b.Len:
		return unlike
	}
	pair := [2]*typed.Type{a, b}
	if c.likeness[pair] == 0 {
		if c.likeness == nil {
			c.likeness = map[[2]*typed.Type]likeness{}
		}
		c.likeness[pair] = c.compareParts(a, b)
	}
	return c.likeness[pair]
}

func (c *checker) compareParts(a, b *typed.Type) likeness {
	like := sameLayout
	switch {
	case a.IsStruct():
		for i := range a.Members {
			x, y := &a.Members[i], &b.Members[i]
			like = min(like, c.compare(x.Type, y.Type))
			if x.HasOffset && y.HasOffset && x.Offset != y.Offset {
				like = min(like, sameShape)
			}
		}
		return like
	case a.IsArray(), a.IsVector(), a.IsMatrix():
		if a.Stride != b.Stride {
			like = sameShape
		}
		return min(like, c.compare(a.Elem, b.Elem))
	case a.Op == spirv.OpTypePointer && a.Storage == b.Storage && a.Elem == b.Elem:
		return sameShape
	}
	return unlike
}

// contents is a set of the rare things that a type holds, where typed.Traits does not tell them apart.
type contents uint8

const (
	surveyed contents = 1 << iota
	hasHandle
	hasLongVector
	hasSpecVector
	hasSubByteFloat
	hasUserBool // outside any struct of built-ins
)

// contentsOf sums up a type and its parts.
func (c *checker) contentsOf(t *typed.Type) contents {
	if c.contents == nil {
		c.contents = make([]contents, c.NumTypes())
	}
	if c.contents[t.Index] != 0 {
		return c.contents[t.Index]
	}
	found := surveyed
	switch {
	case t.IsBool():
		found |= hasUserBool
	case t.IsFloat() && t.Width < 8:
		found |= hasSubByteFloat
	case isHandle(t):
		found |= hasHandle
	case t.IsStruct():
		for i := range t.Members {
			found |= c.contentsOf(t.Members[i].Type)
		}
		if c.Decorations(t.ID).Has(spirv.DecorationBuiltIn) {
			found &^= hasUserBool
		}
	case t.IsComposite():
		found |= c.contentsOf(t.Elem)
		if t.IsVector() && c.Constant(t.LenID).Spec {
			found |= hasSpecVector
		} else if t.IsVector() && t.Len > 4 {
			found |= hasLongVector
		}
	}
	c.contents[t.Index] = found
	return found
}

// isHandle reports whether t is one of the types that a Vulkan descriptor provides.
func isHandle(t *typed.Type) bool {
	switch t.Op {
	case spirv.OpTypeImage, spirv.OpTypeSampler, spirv.OpTypeSampledImage, spirv.OpTypeAccelerationStructureKHR:
		return true
	}
	return false
}

// storageOnly returns the widths, 8 or 16, of the numbers in t that a shader may store but not compute with.
func (c *checker) storageOnly(t *typed.Type) (bits8, bits16 bool) {
	if t.Holds&(typed.HoldsInt8|typed.HoldsInt16|typed.HoldsFloat16) == 0 || !c.Has(spirv.CapabilityShader) {
		return false, false
	}
	lacks := func(number typed.Traits, capability spirv.Capability) bool {
		return t.Holds&number != 0 && !c.Has(capability)
	}
	bits8 = lacks(typed.HoldsInt8, spirv.CapabilityInt8)
	bits16 = lacks(typed.HoldsInt16, spirv.CapabilityInt16) || lacks(typed.HoldsFloat16, spirv.CapabilityFloat16)
	return bits8, bits16
}

// smallStorage returns the capabilities that put 8-bit and 16-bit numbers in a storage class; zero where there is none.
func smallStorage(class spirv.StorageClass) (for8, for16 spirv.Capability) {
	switch class {
	case spirv.StorageClassStorageBuffer, spirv.StorageClassPhysicalStorageBuffer:
		return spirv.CapabilityStorageBuffer8BitAccess, spirv.CapabilityStorageBuffer16BitAccess
	case spirv.StorageClassUniform:
		return spirv.CapabilityUniformAndStorageBuffer8BitAccess, spirv.CapabilityUniformAndStorageBuffer16BitAccess
	case spirv.StorageClassPushConstant:
		return spirv.CapabilityStoragePushConstant8, spirv.CapabilityStoragePushConstant16
	case spirv.StorageClassInput, spirv.StorageClassOutput:
		return 0, spirv.CapabilityStorageInputOutput16
	case spirv.StorageClassWorkgroup:
		return spirv.CapabilityWorkgroupMemoryExplicitLayout8BitAccessKHR,
			spirv.CapabilityWorkgroupMemoryExplicitLayout16BitAccessKHR
	}
	return 0, 0
}

// widestScalar returns the size in bytes of the widest number or address in t.
func widestScalar(t *typed.Type) uint32 {
	switch {
	case t.Holds&(typed.HoldsInt64|typed.HoldsFloat64|typed.HoldsPhysicalPointer) != 0:
		return 8
	case t.Holds&(typed.HoldsInt32|typed.HoldsFloat32) != 0:
		return 4
	case t.Holds&(typed.HoldsInt16|typed.HoldsFloat16|typed.HoldsBFloat16) != 0:
		return 2
	}
	return 1
}

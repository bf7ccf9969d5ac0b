// Memory semantics are a mask: an order, the storage classes that it applies to, and some flags. Only the first
// breach in one operand is reported, as the others would follow from it.

package scopes

import (
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var (
	unknownSemantics = diag.Declare(diag.Rule{
		ID: "semantics-unknown-bits", Class: diag.Note,
		Doc: "Memory semantics set only the bits that the specification defines. Others are ignored.",
	})
	severalOrders = diag.Declare(diag.Rule{
		ID: "semantics-several-orders", Class: diag.Warning, VUID: standalone + "MemorySemantics-10865",
		Doc: "Memory semantics set at most one of Acquire, Release, AcquireRelease and SequentiallyConsistent.",
	})
	semanticsCapability = diag.Declare(diag.Rule{
		ID: "semantics-capability", Class: diag.Warning,
		Doc: "UniformMemory semantics need the Shader capability. " +
			"OutputMemory, MakeAvailable, MakeVisible and Volatile need VulkanMemoryModel.",
	})
	wrongOrder = diag.Declare(diag.Rule{
		ID: "semantics-order", Class: diag.Warning,
		VUIDs: []string{vuidStore, vuidLoad, vuidAvailable, vuidVisible, vuidVolatile},
		Doc: "Memory semantics suit their instruction: a store does not acquire, a load does not release, " +
			"MakeAvailable goes with a release, MakeVisible goes with an acquire, and only an atomic is Volatile.",
	})
	unequalSemantics = diag.Declare(diag.Rule{
		ID: "semantics-unequal", Class: diag.Warning,
		VUIDs: []string{
			vuidUnequalRelease, vuidUnequalStronger, vuidUnequalStorage, vuidUnequalVisible, vuidUnequalVolatile,
		},
		Doc: "The Unequal semantics of a compare-exchange do not release, and ask for nothing that its Equal " +
			"semantics lack. Both are Volatile, or neither.",
	})
	vulkanSemantics = diag.Declare(diag.Rule{
		ID: "semantics-vulkan", Class: diag.ClientWarning,
		VUIDs: []string{
			vuidSequential, vuidRelaxedBarrier, vuidNoStorage, vuidNoOrder, vuidInvocation, vuidArrive, vuidWait,
		},
		Doc: "In Vulkan, and under its memory model, semantics are not SequentiallyConsistent, and name a storage " +
			"class exactly when they have an order. OpMemoryBarrier has an order, and the Invocation scope has none. " +
			"A split barrier releases on arrival and acquires on waiting.",
	})
)

const (
	vuidSequential      = standalone + "MemorySemantics-10866"
	vuidStore           = standalone + "MemorySemantics-10867"
	vuidLoad            = standalone + "MemorySemantics-10868"
	vuidRelaxedBarrier  = standalone + "MemorySemantics-10869"
	vuidNoStorage       = standalone + "MemorySemantics-10870"
	vuidNoOrder         = standalone + "MemorySemantics-10871"
	vuidAvailable       = standalone + "MemorySemantics-10872"
	vuidVisible         = standalone + "MemorySemantics-10873"
	vuidVolatile        = standalone + "MemorySemantics-13551"
	vuidArrive          = standalone + "MemorySemantics-13556"
	vuidWait            = standalone + "MemorySemantics-13557"
	vuidInvocation      = standalone + "None-04641"
	vuidUnequalRelease  = standalone + "UnequalMemorySemantics-10875"
	vuidUnequalStronger = standalone + "UnequalMemorySemantics-10876"
	vuidUnequalStorage  = standalone + "UnequalMemorySemantics-10877"
	vuidUnequalVisible  = standalone + "UnequalMemorySemantics-10878"
	vuidUnequalVolatile = standalone + "UnequalMemorySemantics-10879"
)

const (
	acquires   = spirv.MemorySemanticsAcquire | spirv.MemorySemanticsAcquireRelease
	releases   = spirv.MemorySemanticsRelease | spirv.MemorySemanticsAcquireRelease
	sequential = spirv.MemorySemanticsSequentiallyConsistent
	orders     = acquires | releases | sequential
	available  = spirv.MemorySemanticsMakeAvailable
	visible    = spirv.MemorySemanticsMakeVisible
	volatile   = spirv.MemorySemanticsVolatile

	vulkanStorage = spirv.MemorySemanticsUniformMemory | spirv.MemorySemanticsWorkgroupMemory |
		spirv.MemorySemanticsImageMemory | spirv.MemorySemanticsOutputMemory
	modelBits = spirv.MemorySemanticsOutputMemory | available | visible | volatile
	knownBits = orders | vulkanStorage | modelBits |
		spirv.MemorySemanticsSubgroupMemory | spirv.MemorySemanticsCrossWorkgroupMemory |
		spirv.MemorySemanticsAtomicCounterMemory

	unequalWord = 3 // of a compare-exchange
)

// breach is what is wrong with a semantics operand. Its text follows the operand's value in a message.
type breach struct {
	rule *diag.Rule
	vuid string
	text string
}

func (c checker) semantics(in *typed.Inst, word int) {
	n, known := c.constant(in, word)
	if !known {
		return
	}
	s := spirv.MemorySemantics(n)
	if s&^knownBits != 0 {
		c.Report(unknownSemantics, in, "the memory semantics of %v set the bits %#x, which have no meaning",
			in, uint32(s&^knownBits))
		s &= knownBits
	}
	if s&spirv.MemorySemanticsUniformMemory != 0 && !c.Has(spirv.CapabilityShader) {
		c.Report(semanticsCapability, in,
			"the memory semantics of %v are %v; UniformMemory needs the Shader capability", in, s)
	} else if s&modelBits != 0 && !c.Has(spirv.CapabilityVulkanMemoryModel) {
		c.Report(semanticsCapability, in,
			"the memory semantics of %v are %v; %v needs the VulkanMemoryModel capability", in, s, s&modelBits)
	}
	b, name := universal(in.Op, s), "memory"
	if b.rule == nil && c.vulkanModel() {
		b = c.vulkan(in, word, s)
	}
	if b.rule == nil {
		b = flags(in.Op, s)
	}
	if word == unequalWord {
		name = "Unequal"
		if b.rule == nil {
			b = c.unequal(in, s)
		}
	}
	if b.rule == nil {
		return
	}
	found := c.Report(b.rule, in, "the %s semantics of %v are %v; %s", name, in, s, b.text)
	if b.vuid != "" {
		found.VUID(b.vuid)
	}
}

// vulkanModel reports whether Vulkan's rules of semantics apply.
func (c checker) vulkanModel() bool { return c.Vulkan() || c.MemoryModel == spirv.MemoryModelVulkan }

// universal finds what is wrong with the order in any environment.
func universal(op spirv.Op, s spirv.MemorySemantics) breach {
	order := s & orders
	switch {
	case order&(order-1) != 0:
		return breach{severalOrders, "", "want at most one order"}
	case s&acquires != 0 && (op == spirv.OpAtomicStore || op == spirv.OpAtomicFlagClear):
		return breach{wrongOrder, vuidStore, "a store cannot acquire"}
	case s&releases != 0 && op == spirv.OpAtomicLoad:
		return breach{wrongOrder, vuidLoad, "a load cannot release"}
	}
	return breach{}
}

// vulkan finds what Vulkan's rules do not allow.
func (c checker) vulkan(in *typed.Inst, word int, s spirv.MemorySemantics) breach {
	ordered := s&orders != 0
	stored := s&vulkanStorage != 0
	scope, known := c.Int(in.Arg(min(word-1, 1)))
	switch {
	case s&sequential != 0:
		return breach{vulkanSemantics, vuidSequential, "Vulkan's strongest order is AcquireRelease"}
	case !ordered && in.Op == spirv.OpMemoryBarrier:
		return breach{vulkanSemantics, vuidRelaxedBarrier, "Vulkan needs Acquire, Release or AcquireRelease"}
	case ordered && !stored:
		return breach{
			vulkanSemantics, vuidNoStorage,
			"with an order, Vulkan needs UniformMemory, WorkgroupMemory, ImageMemory or OutputMemory",
		}
	case ordered && known && scope == uint64(spirv.ScopeInvocation):
		return breach{vulkanSemantics, vuidInvocation, "Vulkan allows no order at Invocation scope"}
	case !ordered && stored:
		return breach{
			vulkanSemantics, vuidNoOrder, "with a storage class, Vulkan needs Acquire, Release or AcquireRelease",
		}
	case flags(in.Op, s).rule != nil:
	case s&acquires != 0 && in.Op == spirv.OpControlBarrierArriveEXT:
		return breach{vulkanSemantics, vuidArrive, "the only order that Vulkan allows here is Release"}
	case s&releases != 0 && in.Op == spirv.OpControlBarrierWaitEXT:
		return breach{vulkanSemantics, vuidWait, "the only order that Vulkan allows here is Acquire"}
	}
	return breach{}
}

// flags finds a flag that does not suit the order or the instruction.
func flags(op spirv.Op, s spirv.MemorySemantics) breach {
	switch {
	case s&available != 0 && s&releases == 0:
		return breach{wrongOrder, vuidAvailable, "MakeAvailable needs Release or AcquireRelease"}
	case s&visible != 0 && s&acquires == 0:
		return breach{wrongOrder, vuidVisible, "MakeVisible needs Acquire or AcquireRelease"}
	case s&volatile != 0 && op.Def().Class != spirv.ClassAtomic:
		return breach{wrongOrder, vuidVolatile, "only an atomic can be Volatile"}
	}
	return breach{}
}

// unequal compares the semantics of a failed compare-exchange with those of one that succeeds.
func (c checker) unequal(in *typed.Inst, s spirv.MemorySemantics) breach {
	n, known := c.Int(in.Arg(unequalWord - 1))
	equal := spirv.MemorySemantics(n)
	switch {
	case s&releases != 0:
		return breach{unequalSemantics, vuidUnequalRelease, "a failed exchange stores nothing, so it cannot release"}
	case !known && s&sequential&^spirv.MemorySemantics(c.Constant(in.Arg(unequalWord-1)).Bits) != 0:
		return breach{unequalSemantics, vuidUnequalStronger, "want SequentiallyConsistent only if Equal has it"}
	case !known:
	case s&sequential&^equal != 0 || s&acquires != 0 && equal&orders == 0:
		return breach{
			unequalSemantics, vuidUnequalStronger, "want an order no stronger than that of Equal, " + equal.String(),
		}
	case s&vulkanStorage&^equal != 0 && c.vulkanModel():
		return breach{unequalSemantics, vuidUnequalStorage, "want only the storage classes of Equal, " + equal.String()}
	case s&visible&^equal != 0:
		return breach{unequalSemantics, vuidUnequalVisible, "want MakeVisible only if Equal has it"}
	case (s^equal)&volatile != 0:
		return breach{unequalSemantics, vuidUnequalVolatile, "want Volatile exactly if Equal has it"}
	}
	return breach{}
}

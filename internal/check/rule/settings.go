// What the user can choose: the environment, the relaxations, the limits and the device.

package rule

import (
	"github.com/spv2ir/spv2ir/internal/check/vulkan"
	"github.com/spv2ir/spv2ir/internal/spirv"
)

// Settings is what the user chose. The rules see it with the defaults filled in.
type Settings struct {
	Env         Env
	Relax       Relaxations // with those that the environment implies
	Limits      Limits
	Descriptors DescriptorLayouts
	Notes       bool           // advice is wanted
	Device      *vulkan.Device // to hold the module's needs against, or nil
	ListNeeds   bool           // the needs are kept, as the module's requirements
}

// Relaxations mirrors checks.Relaxations.
type Relaxations struct {
	LogicalPointer              bool
	BlockLayout                 bool
	UniformBufferStandardLayout bool
	ScalarBlockLayout           bool
	WorkgroupScalarBlockLayout  bool
	SkipBlockLayout             bool
	StructStore                 bool
	LocalSizeID                 bool
	OffsetTextureOperand        bool
	NonInt32Bitwise             bool
	BeforeHLSLLegalization      bool
}

// Limits mirrors checks.Limits.
type Limits struct {
	StructMembers      uint32
	StructDepth        uint32
	LocalVariables     uint32
	GlobalVariables    uint32
	SwitchBranches     uint32
	FunctionArgs       uint32
	ControlFlowNesting uint32
	AccessChainIndexes uint32
	IDBound            uint32
}

// DescriptorLayout mirrors checks.DescriptorLayout. It is zero when not given.
type DescriptorLayout struct{ Size, Align uint32 }

// DescriptorLayouts holds the layout of each kind of descriptor in a heap.
type DescriptorLayouts struct{ Buffer, Image, Sampler, Tensor DescriptorLayout }

// API is the client that consumes a module.
type API uint8

// The clients.
const (
	Universal API = iota
	Vulkan
	OpenGL
	OpenCL
)

// Env is a target environment.
type Env struct {
	Name     string
	API      API
	Release  int           // of the API: 12 is 1.2
	SPIRV    spirv.Version // the newest that it takes
	Embedded bool          // OpenCL's embedded profile
	Assumed  bool          // the user named none
}

// Envs lists the environments. Vulkan's and the universal ones are in rising order.
var Envs = [...]Env{
	{Name: "vulkan1.0", API: Vulkan, Release: 10, SPIRV: spirv.V1_0},
	{Name: "vulkan1.1", API: Vulkan, Release: 11, SPIRV: spirv.V1_3},
	{Name: "vulkan1.1spv1.4", API: Vulkan, Release: 11, SPIRV: spirv.V1_4},
	{Name: "vulkan1.2", API: Vulkan, Release: 12, SPIRV: spirv.V1_5},
	{Name: "vulkan1.3", API: Vulkan, Release: 13, SPIRV: spirv.V1_6},
	{Name: "vulkan1.4", API: Vulkan, Release: 14, SPIRV: spirv.V1_6},
	{Name: "spv1.0", SPIRV: spirv.V1_0},
	{Name: "spv1.1", SPIRV: spirv.V1_1},
	{Name: "spv1.2", SPIRV: spirv.V1_2},
	{Name: "spv1.3", SPIRV: spirv.V1_3},
	{Name: "spv1.4", SPIRV: spirv.V1_4},
	{Name: "spv1.5", SPIRV: spirv.V1_5},
	{Name: "spv1.6", SPIRV: spirv.V1_6},
	{Name: "opencl1.2", API: OpenCL, Release: 12, SPIRV: spirv.V1_0},
	{Name: "opencl2.0", API: OpenCL, Release: 20, SPIRV: spirv.V1_0},
	{Name: "opencl2.1", API: OpenCL, Release: 21, SPIRV: spirv.V1_0},
	{Name: "opencl2.2", API: OpenCL, Release: 22, SPIRV: spirv.V1_2},
	{Name: "opencl1.2embedded", API: OpenCL, Release: 12, SPIRV: spirv.V1_0, Embedded: true},
	{Name: "opencl2.0embedded", API: OpenCL, Release: 20, SPIRV: spirv.V1_0, Embedded: true},
	{Name: "opencl2.1embedded", API: OpenCL, Release: 21, SPIRV: spirv.V1_0, Embedded: true},
	{Name: "opencl2.2embedded", API: OpenCL, Release: 22, SPIRV: spirv.V1_2, Embedded: true},
	{Name: "opengl4.0", API: OpenGL, Release: 40, SPIRV: spirv.V1_0},
	{Name: "opengl4.1", API: OpenGL, Release: 41, SPIRV: spirv.V1_0},
	{Name: "opengl4.2", API: OpenGL, Release: 42, SPIRV: spirv.V1_0},
	{Name: "opengl4.3", API: OpenGL, Release: 43, SPIRV: spirv.V1_0},
	{Name: "opengl4.5", API: OpenGL, Release: 45, SPIRV: spirv.V1_0},
}

// EnvByName looks up an environment.
func EnvByName(name string) (env Env, ok bool) {
	for i := range Envs {
		if Envs[i].Name == name {
			return Envs[i], true
		}
	}
	return env, false
}

// Vulkan reports whether Vulkan's rules apply, be they named or assumed.
func (s *Settings) Vulkan() bool { return s.Env.API == Vulkan }

// OpenCL reports whether OpenCL's rules apply.
func (s *Settings) OpenCL() bool { return s.Env.API == OpenCL }

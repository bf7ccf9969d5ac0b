// The list of topics. Adding one takes a package and a line here.

package check

import (
	"github.com/spv2ir/spv2ir/internal/check/advice"
	"github.com/spv2ir/spv2ir/internal/check/annotations"
	"github.com/spv2ir/spv2ir/internal/check/atomics"
	"github.com/spv2ir/spv2ir/internal/check/blocks"
	"github.com/spv2ir/spv2ir/internal/check/builtins"
	"github.com/spv2ir/spv2ir/internal/check/constants"
	"github.com/spv2ir/spv2ir/internal/check/cooperative"
	"github.com/spv2ir/spv2ir/internal/check/debuginfo"
	"github.com/spv2ir/spv2ir/internal/check/device"
	"github.com/spv2ir/spv2ir/internal/check/enabling"
	"github.com/spv2ir/spv2ir/internal/check/extinst"
	"github.com/spv2ir/spv2ir/internal/check/flow"
	"github.com/spv2ir/spv2ir/internal/check/form"
	"github.com/spv2ir/spv2ir/internal/check/functions"
	"github.com/spv2ir/spv2ir/internal/check/graphs"
	"github.com/spv2ir/spv2ir/internal/check/groups"
	"github.com/spv2ir/spv2ir/internal/check/images"
	"github.com/spv2ir/spv2ir/internal/check/intel"
	"github.com/spv2ir/spv2ir/internal/check/interfaces"
	"github.com/spv2ir/spv2ir/internal/check/layout"
	"github.com/spv2ir/spv2ir/internal/check/limits"
	"github.com/spv2ir/spv2ir/internal/check/memory"
	"github.com/spv2ir/spv2ir/internal/check/modes"
	"github.com/spv2ir/spv2ir/internal/check/opencl"
	"github.com/spv2ir/spv2ir/internal/check/operands"
	"github.com/spv2ir/spv2ir/internal/check/pointers"
	"github.com/spv2ir/spv2ir/internal/check/rays"
	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/check/scopes"
	"github.com/spv2ir/spv2ir/internal/check/stages"
	"github.com/spv2ir/spv2ir/internal/check/types"
)

// topics run in this order, so the more basic fault is the one that an instruction reports.
var topics = [...]func(*rule.Context) rule.Topic{
	// The module's form: layout, ids, capabilities, types, constants.
	form.New,
	enabling.New,
	types.New,
	constants.New,
	intel.New,
	limits.New,

	// Functions, control flow and execution modes.
	functions.New,
	flow.New,
	modes.New,
	extinst.New,

	// Memory, images and atomics.
	memory.New,
	pointers.New,
	images.New,
	atomics.New,
	scopes.New,

	// The other families of instructions.
	operands.New,
	stages.New,
	groups.New,
	rays.New,
	cooperative.New,
	graphs.New,

	// Decorations, explicit layout, interfaces and built-ins.
	annotations.New,
	blocks.New,
	layout.New,
	interfaces.New,
	builtins.New,

	// What only OpenCL asks.
	opencl.New,

	// Advice, on request.
	advice.New,

	// Debug information.
	debuginfo.New,

	// What the module needs of a device, on request.
	device.New,
}

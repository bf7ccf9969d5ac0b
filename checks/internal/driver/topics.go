package driver

import (
	"github.com/spv2ir/spv2ir/checks/internal/advice"
	"github.com/spv2ir/spv2ir/checks/internal/annotations"
	"github.com/spv2ir/spv2ir/checks/internal/atomics"
	"github.com/spv2ir/spv2ir/checks/internal/blocks"
	"github.com/spv2ir/spv2ir/checks/internal/builtins"
	"github.com/spv2ir/spv2ir/checks/internal/constants"
	"github.com/spv2ir/spv2ir/checks/internal/cooperative"
	"github.com/spv2ir/spv2ir/checks/internal/debuginfo"
	"github.com/spv2ir/spv2ir/checks/internal/enabling"
	"github.com/spv2ir/spv2ir/checks/internal/extinst"
	"github.com/spv2ir/spv2ir/checks/internal/flow"
	"github.com/spv2ir/spv2ir/checks/internal/form"
	"github.com/spv2ir/spv2ir/checks/internal/functions"
	"github.com/spv2ir/spv2ir/checks/internal/graphs"
	"github.com/spv2ir/spv2ir/checks/internal/groups"
	"github.com/spv2ir/spv2ir/checks/internal/images"
	"github.com/spv2ir/spv2ir/checks/internal/intel"
	"github.com/spv2ir/spv2ir/checks/internal/interfaces"
	"github.com/spv2ir/spv2ir/checks/internal/layout"
	"github.com/spv2ir/spv2ir/checks/internal/limits"
	"github.com/spv2ir/spv2ir/checks/internal/memory"
	"github.com/spv2ir/spv2ir/checks/internal/modes"
	"github.com/spv2ir/spv2ir/checks/internal/operands"
	"github.com/spv2ir/spv2ir/checks/internal/pointers"
	"github.com/spv2ir/spv2ir/checks/internal/rays"
	"github.com/spv2ir/spv2ir/checks/internal/rule"
	"github.com/spv2ir/spv2ir/checks/internal/scopes"
	"github.com/spv2ir/spv2ir/checks/internal/stages"
	"github.com/spv2ir/spv2ir/checks/internal/types"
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

	// Advice, on request.
	advice.New,

	// Debug information.
	debuginfo.New,
}

package pass

// A marker is a call of a declared function that a later pass replaces. It is written like the portable
// IR's own operations, so --print-after shows it, and package shader recognises it.

import (
	"strings"

	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/ir"
)

// Marker names an operation that exists only between two passes.
type Marker struct{ Name, attributes string }

const (
	pure        = "nounwind willreturn memory(none)"
	acrossLanes = "convergent nounwind willreturn"
)

// The markers that more than one target has. Each comment gives the arguments, and then the result.
var (
	// The first five take a dimension. All give an i32, but for GlobalOffset, whose result is an i64.
	LocalID      = Marker{"local.id", pure}
	GroupID      = Marker{"group.id", pure}
	GroupCount   = Marker{"group.count", pure}
	GroupSize    = Marker{"group.size", pure}
	GlobalOffset = Marker{"global.offset", pure}
	Dimensions   = Marker{"dimensions", pure}

	// Region takes a pointer, the i64 bytes that start there, an index in Unit.Regions and an i32 element.
	// It gives the pointer.
	Region = Marker{"region", pure}
	// Check takes an i1 that says to stop, an index in Unit.Messages, two i64 for the message, and a region
	// with its element.
	Check = Marker{"check", "nounwind"}

	// Ballot takes an i1, and gives a bit for each active lane of the subgroup in which that holds.
	Ballot = Marker{"ballot", acrossLanes}
	// Shuffle takes a scalar and a lane of the subgroup, and gives the scalar as that lane has it.
	Shuffle = Marker{"shuffle", acrossLanes}
	// Fold takes a scalar, and three constants that package subgroups reads. It gives a reduction or a scan.
	Fold = Marker{"fold", acrossLanes}
	// Neighbor takes a scalar and two constants, which package quads explains. It gives the scalar as another
	// invocation of the quad has it.
	Neighbor = Marker{"neighbor", acrossLanes}
	// Pixel takes a dimension, and gives an i32: a fragment's column or row, or a vertex's index or instance.
	Pixel = Marker{"pixel", pure}

	// The barriers only wait. Fences beside them order memory.
	WorkgroupBarrier = Marker{"barrier.workgroup", "convergent nounwind"}
	SubgroupBarrier  = Marker{"barrier.subgroup", "convergent nounwind"}
)

// NewMarker returns a marker for the passes of one target or one family.
func NewMarker(name, attributes string) Marker { return Marker{name, attributes} }

// Call emits the marker.
func (k Marker) Call(b emit.Builder, result ir.Type, args ...ir.Value) ir.Value {
	symbol := "spv2ir." + k.Name
	if result != ir.Void {
		symbol += "." + strings.NewReplacer("ptr addrspace(", "p", ")", "").Replace(b.TypeString(result))
	}
	call := b.External(symbol, k.attributes, result, args...)
	b.Attach(b.Callee(call), portable.Op, b.Tuple(b.MetaString(k.Name)))
	return call
}

// Is reports whether an instruction is a call of the marker.
func (k Marker) Is(m *ir.Module, instruction ir.Value) bool {
	for _, item := range m.MetaFields(m.Attachment(m.Callee(instruction), portable.Op)) {
		return m.MetaText(item) == k.Name
	}
	return false
}

// Has reports whether the unit's function calls one of some markers.
func (u *Unit) Has(markers ...Marker) bool {
	for v := range u.Code(u.Function) {
		for _, marker := range markers {
			if marker.Is(u.Module, v) {
				return true
			}
		}
	}
	return false
}

// IsLockstep reports whether the invocations of a subgroup must run together.
// A fragment shader's quads have another way to meet, which the barriers of a compute shader would disturb.
func (u *Unit) IsLockstep() bool {
	return u.Has(Ballot, Shuffle, Fold, SubgroupBarrier) || u.EntryPoint.Stage != "Fragment" && u.Has(Neighbor)
}

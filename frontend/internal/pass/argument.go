package pass

// All that comes from outside becomes a parameter of the unit's function. Each target then has one job: to give
// those parameters their values.

import (
	"strconv"
	"strings"

	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/shader"
	"github.com/spv2ir/spv2ir/internal/texel"
	"github.com/spv2ir/spv2ir/ir"
)

// Kind says what an argument passes.
type Kind string

// The kinds. Each comment gives Data, and then Size.
const (
	Buffer        Kind = "buffer"         // its address; its bytes
	BufferArray   Kind = "buffer-array"   // a table; how many buffers that has
	AddressTable  Kind = "address-table"  // the same, of all the buffers that an address may lead into
	PushConstants Kind = "push-constants" // their address; their bytes
	Local         Kind = "local"          // a kernel's pointer to Workgroup memory; its bytes
	Value         Kind = "value"          // a kernel's number or vector; nothing
	Struct        Kind = "struct"         // the address of what a kernel takes by value; nothing
	Images        Kind = "images"         // the first of a binding's descriptors; how many there are
	Samplers      Kind = "samplers"       // the same
	Work          Kind = "work"           // the vertices or the fragments to shade; nothing
	Attribute     Kind = "attribute"      // that of a location; nothing
	ColorTarget   Kind = "color-target"   // the image of a location, or null; nothing
	DepthTarget   Kind = "depth-target"   // the image, or null; nothing
	Fault         Kind = "fault"          // where a GPU records the check that failed; nothing
)

// Argument is one thing that the caller passes, in one or two parameters.
type Argument struct {
	Kind     Kind
	Resource *shader.Resource // of a shader
	Index    int              // of a kernel's parameter, or a location
	Name     string           // for a message, as a part of a printf format
	Data     ir.Value
	Size     ir.Value // an i64
	Region   ir.Value // its number in Unit.Regions, once it has one
	// Least is how many bytes or elements the caller must give.
	Least uint64
	Align uint64 // of a Value or a Struct
	// Format and Sampler are what the code takes for granted of each of its descriptors, unless they are zero.
	Format  texel.Format
	Sampler *texel.Sampler
	Scalar  ir.Type // as which the shader sees the channels of an attribute or a target
}

// Launch is what a host must know to start a GPU's kernel.
type Launch struct {
	Parameters    []LaunchParameter
	ArgumentBytes uint64
	SharedBytes   uint64 // of its Workgroup variables
}

// LaunchParameter is one parameter of a GPU's kernel.
type LaunchParameter struct {
	Kind         string
	Of           *Argument // nil if it passes none
	Offset, Size uint64
}

// Table says how a target lays out a list of buffers.
type Table struct {
	// Address and Size return where the address and the i64 size of buffer i are kept.
	Address, Size func(b emit.Builder, table, count, i ir.Value) ir.Value
}

// AddArgument gives the function the two parameters of a new argument.
func (u *Unit) AddArgument(a *Argument, name string, data ir.Type) *Argument {
	a.Data = u.AddNamedParam(name, data)
	a.Size = u.AddNamedParam(name+".size", ir.I64)
	u.Bindings = append(u.Bindings, a)
	return a
}

// AddNamedParam gives the function one more parameter.
func (u *Unit) AddNamedParam(name string, t ir.Type) ir.Value {
	param := u.AddParam(u.Function, t)
	u.SetName(param, name)
	return param
}

// AddRegion returns the number by which a check names some memory. The format may have one %u, for the element.
// Number 0 stands for no memory.
func (u *Unit) AddRegion(format string) ir.Value {
	if u.Regions == nil {
		u.Regions = []string{"no buffer"}
	}
	u.Regions = append(u.Regions, format)
	return u.Int(ir.I32, int64(len(u.Regions)-1))
}

// Failure is what a check reports.
type Failure struct {
	// Format goes on from "invocation (1, 2, 3) ". It may take, in this order, Value with %lld, Limit with %llu,
	// and the region's name with %s.
	Format          string
	Value, Limit    ir.Value // i64
	Region, Element ir.Value // i32
}

// Guard stops the dispatch where a condition holds, with a message that starts at an instruction's source line.
func (u *Unit) Guard(b emit.Builder, at, failed ir.Value, f Failure) {
	if b.IsZero(failed) {
		return
	}
	format := "out of bounds: invocation (%llu, %llu, %llu) " + f.Format
	if file, line := shader.SourceLine(u.Module, at); line != 0 {
		format = InFormat(file) + ":" + strconv.FormatUint(line, 10) + ": " + format
	}
	if u.messages[format] == 0 {
		if u.messages == nil {
			u.messages = map[string]int64{}
		}
		u.Messages = append(u.Messages, format)
		u.messages[format] = int64(len(u.Messages))
	}
	Check.Call(b, ir.Void, failed, b.I32(u.messages[format]-1), f.Value, f.Limit, f.Region, f.Element)
}

// InFormat makes text from the module safe in a printf format and on a terminal, and short enough for a message.
func InFormat(s string) string {
	const longest = 120
	quoted := strconv.Quote(s)
	text := quoted[1 : len(quoted)-1]
	if len(text) > longest {
		text = "..." + strings.ToValidUTF8(text[len(text)-longest:], "")
	}
	return strings.ReplaceAll(text, "%", "%%")
}

// Named returns a variable's name in brackets after a space, for a format. It is "" for a variable that
// has none, whose symbol is its storage class.
func Named(v *shader.Variable) string {
	stem, _, _ := strings.Cut(v.Name, ".")
	if stem == v.Class {
		return ""
	}
	return " (" + InFormat(v.Name) + ")"
}

const trusted = "spv2ir.trusted"

// Trust says that an access which a pass made needs no bounds check, and returns it.
func Trust(m *ir.Module, access ir.Value) ir.Value {
	m.Attach(access, trusted, m.Tuple())
	return access
}

// Fixed loads a field of a struct that the caller passes, and that nothing changes while the shader runs.
func Fixed(b emit.Builder, t ir.Type, base ir.Value, offset int64) ir.Value {
	load := Trust(b.Module, b.Field(t, base, offset))
	b.Attach(load, "invariant.load", b.Tuple())
	return load
}

// IsTrusted reports whether [Trust] has seen an access.
func IsTrusted(m *ir.Module, access ir.Value) bool { return m.Attachment(access, trusted) != 0 }

package stages

// A fragment that its triangle does not cover, that fails an early test or that is demoted is a helper. It runs on for
// the sake of its quad's derivatives, and changes no memory. In a shader that never looks at its quad, it just ends.

import (
	"slices"
	"strings"

	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/builtins"
	"github.com/spv2ir/spv2ir/frontend/internal/pass/quads"
	"github.com/spv2ir/spv2ir/frontend/shader"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// struct spv2ir_fragments
const (
	fragmentsBlocks      = 0
	FragmentsBlockCount  = 8
	FragmentsRecordWords = 12
	FragmentsColors      = 16
	FragmentsColorCount  = 24
	FragmentsDepth       = 32
)

// struct spv2ir_block
const (
	blockTriangle = 0
	blockPosition = 8 // two u16
	blockCoverage = 12
	blockBytes    = 16

	blockSide = 4
)

type fragment struct {
	stage
	hasHelpers bool
	// The depth test may come first if nothing could tell, and the write of the depth if the shader asks for that.
	testsEarly, writesEarly bool

	pixel    [2]ir.Value
	triangle ir.Value
	center   weights
	depth    ir.Value
	isHelper ir.Value // a variable
	target   *pass.Argument
}

func (f *fragment) connect() {
	modes := f.unit.EntryPoint.Modes
	if modes.Has("OriginLowerLeft") {
		f.unit.Refuse("counts rows from the top, so it has no OriginLowerLeft")
	}
	returns, effects := f.returns(), map[ir.Value]bool{}
	interpolants := map[ir.Value]*variable{}
	for v := range f.Code(f.unit.Function) {
		call := f.unit.CallOf(v)
		if f.hasEffect(call) {
			effects[v] = true
		}
		f.hasHelpers = f.hasHelpers || looksAtQuad(call)
		if call.Operation != nil && call.Name == "InterpolateAtOffset" {
			interpolants[v] = f.inputBehind(call.Args[0])
		}
	}
	f.writesEarly = modes.Has("EarlyFragmentTests")
	f.testsEarly = f.writesEarly || len(effects) == 0 && f.builtInOutput("FragDepth") == nil

	f.localize()
	f.unit.AtStart(func(b emit.Builder) {
		f.Builder = b
		f.start()
	})
	f.unit.Walk(func(b emit.Builder, _ *ir.Rewriter, v ir.Value) ir.Value {
		f.Builder = b
		if effects[v] && f.hasHelpers {
			return pass.OnlyIf(b, b.Not(b.Get(f.isHelper)), v)
		}
		return f.replace(f.unit.CallOf(v), interpolants[v])
	})
	f.atEnd(returns, f.finish)
}

// hasEffect reports whether an instruction changes what others can see.
func (f *fragment) hasEffect(call pass.Call) bool {
	v := call.Value
	written := f.Address(v)
	switch {
	case call.Operation != nil:
		return call.Op == spirv.OpImageWrite || call.Name == "DebugPrintf"
	case strings.HasPrefix(f.IntrinsicName(v), "llvm.mem"):
		written = call.Args[0]
	case f.Op(v) == ir.OpLoad:
		return false
	}
	return slices.Contains([]string{"StorageBuffer", "Uniform", "PhysicalStorageBuffer", "Image"},
		shader.ClassOf(f.Module, written))
}

func looksAtQuad(call pass.Call) bool {
	if call.Operation == nil {
		return false
	}
	class := call.Op.Def().Class
	return class == spirv.ClassDerivative || class == spirv.ClassNonUniform || class == spirv.ClassGroup ||
		strings.HasSuffix(call.Name, "ImplicitLod") || call.Op == spirv.OpImageQueryLod
}

func (f *fragment) start() {
	lane := builtins.On(f.unit, f.Builder).LocalID(0)
	group := pass.GroupID.Call(f.Builder, ir.I32, f.I32(0))
	block := f.Element(f.field(f.pointerType(), f.work.Data, fragmentsBlocks), f.Unsigned(group, ir.I64), blockBytes)
	f.triangle = f.field(f.pointerType(), block, blockTriangle)
	// The bits of a lane's number are, from the lowest: its column and row in its quad, and then those of the quad.
	var inBlock [2]ir.Value
	for k := range int64(2) {
		bits := f.With(ir.OpLShr, lane, k)
		inBlock[k] = f.Or(f.With(ir.OpAnd, bits, 1), f.With(ir.OpAnd, f.With(ir.OpLShr, bits, 1), 2))
		f.pixel[k] = f.Add(f.Unsigned(f.field(ir.I16, block, blockPosition+2*k), ir.I32), inBlock[k])
	}
	bit := f.Add(f.With(ir.OpMul, inBlock[1], blockSide), inBlock[0])
	covered := f.Is(f.With(ir.OpAnd, f.Binary(ir.OpLShr, f.field(ir.I32, block, blockCoverage), bit), 1), ir.NE, 0)
	place.Call(f.Builder, ir.Void, f.pixel[0], f.pixel[1], f.field(ir.I32, f.triangle, trianglePrimitive))

	f.depth = f.toUnit(f.plane(triangleDepth, f.position(nil)))
	f.target = f.addArgument(&pass.Argument{Kind: pass.DepthTarget, Name: "the depth target"}, "depth")
	alive := covered
	if f.testsEarly {
		alive = f.testDepth(covered, f.depth)
	}
	if f.writesEarly {
		f.When(alive, func() { f.writeDepth(f.depth) })
	}
	f.isHelper = f.Named("helper", f.Variable(f.Not(alive)))
	f.When(f.Not(f.anyInQuad(alive)), func() { f.Ret(0) })

	f.center = f.weightsAt(f.position(nil))
	for _, input := range f.inputs {
		f.fill(input.own, input, func(x scalar) ir.Value { return f.input(x, covered) })
	}
}

// anyInQuad reports whether a fragment must run, given which are alive.
func (f *fragment) anyInQuad(alive ir.Value) ir.Value {
	if !f.hasHelpers {
		return alive
	}
	for _, axis := range [...]int64{quads.Column, quads.Row} {
		alive = f.Or(alive, quads.From(f.Builder, alive, quads.Column|quads.Row, axis))
	}
	return alive
}

// replace returns what stands for an instruction that only fragment shaders have.
func (f *fragment) replace(call pass.Call, interpolant *variable) ir.Value {
	if f.Op(call.Value) == ir.OpUnreachable { // which follows each OpKill
		f.Ret(0)
		return 0
	}
	if call.Operation == nil {
		return call.Value
	}
	switch call.Name {
	case "OpKill", "OpTerminateInvocation":
	case "OpBeginInvocationInterlockEXT", "OpEndInvocationInterlockEXT": // a pixel's fragments run one after the other
	case "OpDemoteToHelperInvocation":
		f.demote()
	case "OpIsHelperInvocationEXT":
		return f.Get(f.isHelper)
	case "InterpolateAtCentroid", "InterpolateAtSample": // the one sample is at the centre
		return f.Load(call.Result, call.Args[0], 1)
	case "InterpolateAtOffset":
		return f.interpolateAtOffset(call, interpolant)
	default:
		return call.Value
	}
	return 0
}

func (f *fragment) demote() {
	if !f.hasHelpers {
		f.When(f.Bool(true), func() { f.Ret(0) })
		return
	}
	f.Store(f.Bool(true), f.isHelper, 0)
	for _, input := range f.inputs {
		if input.Decorations.BuiltIn() == "HelperInvocation" {
			f.Store(f.Int(f.ValueType(input.own), 1), input.own, 0)
		}
	}
}

func (f *fragment) toUnit(x ir.Value) ir.Value {
	zero, one := f.Float(ir.Float, 0), f.Float(ir.Float, 1)
	x = f.Select(f.Compare(ir.FOGT, x, zero), x, zero)
	return f.Select(f.Compare(ir.FOLT, x, one), x, one)
}

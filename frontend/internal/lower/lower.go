// Package lower turns a checked module into the portable IR, which docs/ir.md describes. It trusts the checks,
// and refuses what it cannot express.
//
// It walks each function once, in order, and emits IR for one instruction at a time. Types, constants, globals and
// declarations are made when they are first needed. What needs the whole call graph, which is convergence and the
// modes for floats, is added to the finished functions.
//
// To follow an instruction, start at dispatch in instruction.go. Each family of instructions has its own file.
package lower

import (
	"context"
	"fmt"
	"slices"

	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/internal/lower/dwarf"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

type (
	// Inst is one SPIR-V instruction.
	Inst = typed.Inst
	// ID names a SPIR-V result.
	ID = typed.ID
)

// Options choose what is lowered.
type Options struct {
	// Entry, if set, keeps only that entry point and what it reaches.
	Entry      *typed.EntryPoint
	StripDebug bool
	Into       *ir.Module // an empty module to fill, or nil for a new one
}

// Output is a lowered module, and the names in it of the module's interface.
type Output struct {
	Module *ir.Module
	// Symbols has the module-scope variables and specialisation constants that have a global.
	Symbols      map[ID]string
	EntrySymbols map[*typed.EntryPoint]string
}

// Refusal says that a valid module has something that cannot be lowered.
type Refusal struct {
	At      *Inst // nil if no instruction is to blame
	Message string
}

func (r *Refusal) Error() string { return r.Message }

// lowerer is the state of one lowering.
type lowerer struct {
	ctx     context.Context
	options Options
	m       *typed.Module
	b       emit.Builder
	output  *Output
	budget  budget

	// What holds for the whole module.
	entryPoints        []*typed.EntryPoint // those that are kept
	kernel             bool                // it follows OpenCL's rules, and not those of shaders
	hasFloatModes      bool                // some function may round or flush unlike LLVM
	hasQualifiers      bool                // something is Volatile or Coherent
	hasVariants        bool                // something may be ConditionalINTEL
	misaligned         bool                // some offset or stride is no multiple of the scalars that it places
	initializesOnEntry bool                // some variable has an initializer that only instructions can make
	allMarkersFit      answer              // for keepsLifetimes
	fastMath           fastMathState
	qualified          map[spirv.StorageClass]qualifiers // what some variable or member of a class has
	llvmLayout         *ir.Layout
	explicitLayout     *typed.Layout

	// Where the work stands.
	at           *Inst             // being lowered
	firstFresh   ir.Value          // the first value that was made for that instruction
	body         body              // of the function being defined
	spareIndices []ir.Value        // room for those of the next access chain
	queue        []*typed.Function // declared, in the order in which they are defined

	// What has been made.
	values      []ir.Value   // by id; of a function, its IR function
	factsIndex  []uint32     // by id: an index in facts, for a pointer or a value that is kept in memory
	facts       []facts      // the first says nothing
	uniformity  []uniformity // by id; nil if nothing is decorated NonUniform
	types       []typeInfo   // by Type.Index
	constants   constantState
	globals     globalState
	symbols     symbolState
	calls       callState
	metadata    metadataState
	convergence convergenceState
	debug       *dwarf.Info // nil if there is no debug information, or it is stripped
}

// abort carries an error up to Lower.
type abort struct{ err error }

// refuse gives up on the module, and blames the current instruction. It does not return.
func (l *lowerer) refuse(format string, args ...any) {
	panic(abort{&Refusal{l.at, fmt.Sprintf(format, args...)}})
}

// Lower lowers a module in which the checks found no error. Its error is a *Refusal or the context's.
func Lower(ctx context.Context, m *typed.Module, options Options) (out *Output, err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case abort:
			out, err = nil, cause.err
		default:
			panic(cause)
		}
	}()
	l := newLowerer(ctx, m, options)
	l.survey()
	l.declareAll()
	l.graphs()
	for i := 0; i < len(l.queue); i++ {
		l.define(l.queue[i])
	}
	l.finish()
	return l.output, nil
}

func newLowerer(ctx context.Context, m *typed.Module, options Options) *lowerer {
	module := options.Into
	if module == nil {
		module = ir.NewModule()
	}
	module.Grow(len(m.Insts))
	l := &lowerer{
		ctx:     ctx,
		options: options,
		m:       m,
		b:       emit.New(module),
		output:  &Output{module, make(map[ID]string, len(m.Variables)), map[*typed.EntryPoint]string{}},
		budget:  newBudget(m),

		kernel:        m.Has(spirv.CapabilityKernel) && !m.Has(spirv.CapabilityShader),
		hasFloatModes: m.HasFloatModes(),
		hasVariants:   m.Has(spirv.CapabilitySpecConditionalINTEL),

		values:     make([]ir.Value, m.NumIDs()),
		factsIndex: make([]uint32, m.NumIDs()),
		facts:      make([]facts, 1),
		types:      make([]typeInfo, m.NumTypes()),
	}
	for i := range m.EntryPoints {
		ep := &m.EntryPoints[i]
		if options.Entry == nil || options.Entry == ep {
			l.entryPoints = append(l.entryPoints, ep)
		}
	}
	return l
}

// survey finds what must be known of the whole module before any function or global is made.
func (l *lowerer) survey() {
	l.chooseTriple()
	l.beginLayouts()
	l.boundMatrixLengths()
	l.reserveNames()
	l.findNonUniform()
	l.findQualified()
	l.findFastMathModes()
	l.beginDebug()
}

// The triples and the data layouts are those of LLVM's SPIR-V back end.
const (
	alignments = "-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n8:16:32:64"

	triple32, dataLayout32         = "spirv32-unknown-unknown", "e-p:32:32" + alignments + "-G1"
	triple64, dataLayout64         = "spirv64-unknown-unknown", "e" + alignments + "-G1"
	tripleVulkan, dataLayoutVulkan = "spirv-unknown-vulkan1.3", "e" + alignments + "-G10"
)

func (l *lowerer) chooseTriple() {
	b := l.b
	switch {
	case l.sizeType() == ir.I32:
		b.Triple, b.DataLayout = triple32, dataLayout32
	case l.kernel:
		b.Triple, b.DataLayout = triple64, dataLayout64
	default:
		b.Triple, b.DataLayout = tripleVulkan, dataLayoutVulkan
	}
	if l.m.Has(spirv.CapabilityFunctionPointersINTEL) {
		b.DataLayout += "-P9" // functions are in the address space of CodeSectionINTEL
	}
}

// declareAll declares the functions and the variables that are kept, whether or not any code uses them.
func (l *lowerer) declareAll() {
	if entry := l.options.Entry; entry != nil {
		l.function(entry.Func)
		for _, id := range entry.Interface {
			l.global(id)
		}
	} else {
		for i := range l.m.Functions {
			l.function(&l.m.Functions[i])
		}
		for _, variable := range l.m.Variables {
			l.global(variable.ID)
		}
	}
	l.initializesOnEntry = slices.ContainsFunc(l.m.Variables, l.isInitializedOnEntry)
}

// finish runs when all of the module's functions are defined.
func (l *lowerer) finish() {
	l.at, l.b.Location = nil, 0
	if l.debug != nil {
		l.debug.Finish()
	}
	l.describeModule()
	l.at = nil
	l.keepConvergence()
	if l.hasFloatModes {
		l.applyFloatModes()
	}
	l.measureText()
}

// answer is a truth that is found out only when it is first needed.
type answer uint8

const (
	unknown answer = iota
	yes
	no
)

// put sets an entry of a map, which it makes on first use. Most modules need few of the maps.
func put[K comparable, V any](entries *map[K]V, key K, value V) {
	if *entries == nil {
		*entries = map[K]V{}
	}
	(*entries)[key] = value
}

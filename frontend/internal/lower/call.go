package lower

// An instruction that LLVM has no form for is a call of a declared function, and its operands are the arguments.
// This file makes the call. call_name.go spells the function's name, call_effects.go says what it may do,
// and call_record.go tells passes which operation it is.

import (
	"encoding/binary"
	"strings"

	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// callState has the functions that lowering adds to the module's own.
type callState struct {
	operations map[string]ir.Value // by call.appendKey, which is far cheaper than a mangled name
	key        []byte              // room to make one
	builtIns   map[ID]ir.Value     // by the variable that each stands for
	library    map[libraryFunction]ir.Value
	wrappers   map[*typed.EntryPoint]ir.Value
	thunks     map[ir.Value]ir.Value // by the function that each calls
	pointedTo  map[ir.Value]bool     // the functions that a pointer may lead to
}

type libraryFunction struct {
	name string
	t    ir.Type
}

// call is an instruction on its way to being a call.
type call struct {
	in       *Inst
	args     []ir.Value
	params   []param
	result   *typed.Type // no type if the instruction has none
	texel    texelSign
	modifier string // of the name, such as "_sat_rte"

	scopes, noAlias ID // lists of alias scopes
}

// param is what an argument's spelling depends on.
type param struct {
	form paramForm
	t    *typed.Type // for formTyped and formAddress
}

type paramForm uint8

const (
	formLiteral paramForm = iota
	formTyped
	formAddress // of a copy of a t
	formString
	formFunction
)

// texelSign says whether image operands override the signedness of a texel's type.
type texelSign uint8

const (
	texelAsTyped texelSign = iota
	texelSigned
	texelUnsigned
)

func (c *call) add(v ir.Value, form paramForm, t *typed.Type) {
	c.args = append(c.args, v)
	c.params = append(c.params, param{form, t})
}

// number returns that of an extended instruction, and otherwise 0.
func (c *call) number() uint32 {
	if c.in.IsExtInst() {
		return c.in.Word(1)
	}
	return 0
}

// appendKey appends all that the callee's name and type depend on.
func (c *call) appendKey(key []byte) []byte {
	key = binary.LittleEndian.AppendUint16(key, uint16(c.in.Op))
	key = binary.LittleEndian.AppendUint32(key, c.number())
	key = binary.LittleEndian.AppendUint32(key, c.result.Index)
	key = append(key, byte(c.in.Set), byte(c.texel), byte(len(c.modifier)))
	key = append(key, c.modifier...)
	for _, p := range c.params {
		key = append(key, byte(p.form))
		if p.t != nil {
			key = binary.LittleEndian.AppendUint32(key, p.t.Index)
		}
	}
	return key
}

// callOperation lowers an instruction as a call to a __spirv_* function.
func (l *lowerer) callOperation(in *Inst) {
	class := in.Op.Def().Class
	if class == spirv.ClassAnnotation || in.Op.IsType() || in.ID != 0 && in.Type == 0 {
		l.refuse("%s has no form in a function of LLVM IR", in.Name())
	}
	c := call{in: in, result: l.m.Type(in.Type)}
	if class == spirv.ClassConversion {
		c.modifier = l.conversionModifier(in.ID)
	}
	l.collectArguments(&c)
	if l.isOldGlslangBarrier(in) {
		l.repairBarrier(&c)
	}
	function := l.operationFor(&c)
	if in.Op == spirv.OpBuildNDRange { // it returns through a pointer
		home := l.temporary(c.result)
		l.b.Call(function, append([]ir.Value{home.address}, c.args...)...)
		l.values[in.ID] = l.loadValue(home)
		return
	}
	v := l.b.Call(function, c.args...)
	l.attachAliasScopes(v, c.scopes, c.noAlias)
	if in.ID != 0 {
		l.values[in.ID] = l.reshape(v, l.resultType(in))
	}
}

func (l *lowerer) collectArguments(c *call) {
	const aliasBits = uint32(spirv.MemoryAccessAliasScopeINTELMask | spirv.MemoryAccessNoAliasINTELMask)
	in, first := c.in, 0
	if in.IsExtInst() {
		first = firstExtOperand
	}
	c.args = make([]ir.Value, 0, len(in.Words))
	c.params = make([]param, 0, len(in.Words))
	kinds := l.m.Kinds(in)
	for i := first; i < len(in.Words); i++ {
		word := in.Word(i)
		switch kinds[i] {
		case spirv.KindLiteralString:
			l.refuse("%s has a string operand, which a call cannot take", in.Name())
		case spirv.KindImageOperands:
			c.readImageOperands(spirv.ImageOperands(word))
		case spirv.KindMemoryAccess: // its alias scopes become metadata
			operands, _ := memoryOperands(in, i)
			c.scopes, c.noAlias = operands.scopes, operands.noAlias
			word &^= aliasBits
		}
		if kinds[i].IsID() {
			l.addOperand(c, ID(word))
		} else {
			c.add(l.b.I32(int64(word)), formLiteral, nil)
		}
	}
	if in.Op == spirv.OpUntypedGroupAsyncCopyKHR { // two sets of operands, and one call to put them on
		c.scopes, c.noAlias = 0, 0
	}
}

func (c *call) readImageOperands(mask spirv.ImageOperands) {
	switch {
	case mask&spirv.ImageOperandsSignExtend != 0:
		c.texel = texelSigned
	case mask&spirv.ImageOperandsZeroExtend != 0:
		c.texel = texelUnsigned
	}
	if mask&spirv.ImageOperandsVolatileTexel != 0 && effectsOf(c.in.Op)&^convergent == reads {
		c.modifier = volatileModifier
	}
}

func (l *lowerer) addOperand(c *call, id ID) {
	def, t := l.m.Def(id), l.m.TypeOf(id)
	switch {
	case def.Op == spirv.OpAliasScopeListDeclINTEL:
	case isString(def.Op):
		c.add(l.stringGlobal(def), formString, nil)
	case def.Op == spirv.OpFunction:
		c.add(l.functionOperand(c.in, l.m.Function(id)), formFunction, nil)
	case def.Op.IsType(): // only the argument's type matters
		named := l.m.Type(id)
		c.add(l.b.Poison(l.sized(named).value), formTyped, named)
	case c.in.Op.Def().Class == spirv.ClassDeviceSideEnqueue && (t.IsStruct() || t.IsArray()):
		home := l.temporary(t)
		l.storeObject(home, id)
		c.add(home.address, formAddress, t)
	default:
		c.add(l.passed(id), formTyped, t)
		l.needSize(t)
	}
}

func isString(op spirv.Op) bool {
	return op == spirv.OpString || op == spirv.OpConstantStringAMDX || op == spirv.OpSpecConstantStringAMDX
}

// stringGlobal returns the address of a string's text, which ends in a zero.
func (l *lowerer) stringGlobal(def *Inst) ir.Value {
	return l.globalFor(def.ID, "string", spirv.StorageClassUniformConstant, func() ir.Value {
		text, _ := def.Text(0)
		return l.b.Bytes(text + "\x00")
	})
}

// isOldGlslangBarrier reports whether in is a compute shader's barrier(), as glslang wrote it before version 3 of its
// generator. That one orders no memory, though GLSL's does.
func (l *lowerer) isOldGlslangBarrier(in *Inst) bool {
	const glslang, firstRightVersion = 8, 3
	tool, version := l.m.Generator>>16, l.m.Generator&0xffff
	if in.Op != spirv.OpControlBarrier || tool != glslang || version >= firstRightVersion {
		return false
	}
	scope, _ := l.m.Int(in.Arg(0))
	semantics, known := l.m.Int(in.Arg(2))
	isWide := spirv.Scope(scope) == spirv.ScopeWorkgroup || spirv.Scope(scope) == spirv.ScopeDevice
	f := l.m.FunctionOf(in)
	return f != nil && f.Stages == typed.Compute && isWide && known && semantics == 0
}

func (l *lowerer) repairBarrier(c *call) {
	const semantics = spirv.MemorySemanticsAcquireRelease | spirv.MemorySemanticsWorkgroupMemory
	for i, n := range [...]int64{int64(spirv.ScopeWorkgroup), int64(spirv.ScopeWorkgroup), int64(semantics)} {
		c.args[i] = l.b.IntLike(c.args[i], n)
	}
}

// operationFor returns the function that c calls, and declares it if it is the first call to.
func (l *lowerer) operationFor(c *call) ir.Value {
	l.calls.key = c.appendKey(l.calls.key[:0])
	if function := l.calls.operations[string(l.calls.key)]; function != 0 {
		return function
	}
	b, t, effects := l.b, l.operationType(c), c.effects()
	name := l.spell(c, l.namesResult(c.in))
	if other := b.Lookup(name); other != 0 && b.ValueType(other) != t {
		name = l.spell(c, true)
	}
	function := l.declare(name, t, ir.SPIRFunc, effects)
	l.record(function, c)
	if effects&convergent != 0 {
		l.noteConvergent(function, c.in)
	}
	if c.in.Op == spirv.OpBuildNDRange && b.Attributes(b.Operands(function)[0]) == "" {
		b.AddAttributes(b.Operands(function)[0], "sret("+b.TypeString(l.valueType(c.result))+")")
	}
	put(&l.calls.operations, string(l.calls.key), function)
	return function
}

func (l *lowerer) operationType(c *call) ir.Type {
	b, result := l.b, ir.Void
	params := make([]ir.Type, 0, len(c.args)+1)
	switch {
	case c.in.Op == spirv.OpBuildNDRange:
		params = append(params, ir.Ptr)
	case c.result.IsStruct(): // so that the signature does not depend on which of two equal structs is meant
		result = b.StructType(b.Members(l.valueType(c.result))...)
	case !c.result.IsNone():
		result = l.valueType(c.result)
	}
	for _, arg := range c.args {
		params = append(params, b.TypeOf(arg))
	}
	return b.FunctionType(result, params...)
}

// declare returns the function of a library that has a name and a type. The module's own import of it
// is shared. If the name stands for anything else, the function gets a number.
func (l *lowerer) declare(name string, t ir.Type, convention ir.Convention, e effects) ir.Value {
	if owner := l.symbols.owners[name]; owner.imported && !l.symbols.kernels[name] {
		f := l.m.Function(owner.id)
		if f != nil && l.valueType(f.Type) == t {
			return l.function(f)
		}
	}
	key := libraryFunction{name, t}
	function := l.calls.library[key]
	if function == 0 {
		function = l.b.NewFunction(l.numbered(name), t, ir.External, convention)
		l.b.AddAttributes(function, e.attributes())
		put(&l.calls.library, key, function)
	}
	return function
}

// isLibraryCall reports whether v calls anything but an intrinsic.
func (l *lowerer) isLibraryCall(v ir.Value) bool {
	return l.b.Op(v) == ir.OpCall && l.b.IntrinsicName(v) == ""
}

// callHelper calls a pure function that stands for no one SPIR-V instruction. Its name is "spv2ir.",
// the given name, and the types of the result and the arguments.
func (l *lowerer) callHelper(name string, result ir.Type, args ...ir.Value) ir.Value {
	b := l.b
	symbol := "spv2ir." + name + l.typeSuffix(result)
	for _, arg := range args {
		symbol += l.typeSuffix(b.TypeOf(arg))
	}
	function := l.declare(symbol, b.Signature(result, args), ir.SPIRFunc, pure)
	b.Attach(function, portable.Op, b.Tuple(b.MetaString(name)))
	return b.Call(function, args...)
}

// typeSuffix spells a type for the end of a name: ".i32", ".p11" or ".4_x_float".
func (l *lowerer) typeSuffix(t ir.Type) string {
	text := strings.ReplaceAll(l.b.TypeString(t), `target("spirv.`, "")
	text = strings.ReplaceAll(text, "ptr addrspace(", "p")
	words := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(`"%(), <>`, r) })
	return "." + strings.Join(words, "_")
}

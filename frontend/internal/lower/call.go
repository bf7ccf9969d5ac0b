package lower

import (
	"encoding/binary"

	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// callState is what the calls to __spirv_* functions share.
type callState struct {
	declared  map[string]ir.Value // by call.appendKey, which is far cheaper than a mangled name
	key       []byte
	library   map[libraryFunction]ir.Value
	globals   map[ID]ir.Value // for strings and pipe storage
	aliasing  map[ID]ir.Meta
	kernels   map[*typed.EntryPoint]ir.Value
	tangled   []ir.Value        // the declared functions for which isTangled holds
	computing map[ir.Value]bool // and those for which computesFloats does
	thunks    map[*typed.Function]ir.Value
}

// call is an instruction on its way to being a call.
type call struct {
	in       *Inst
	args     []ir.Value
	params   []param
	result   *typed.Type // no type if the instruction has none
	texel    texelSign
	modifier string // of the name, such as "_sat_rte"

	scopes, noAlias ID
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
	c.args, c.params = append(c.args, v), append(c.params, param{form, t})
}

// number returns that of an extended instruction, and otherwise 0.
func (c *call) number() uint32 {
	if c.in.IsExtInst() {
		return c.in.Word(1)
	}
	return 0
}

func (c *call) appendKey(key []byte) []byte {
	key = binary.LittleEndian.AppendUint16(key, uint16(c.in.Op))
	key = binary.LittleEndian.AppendUint64(key, uint64(c.number())<<32|uint64(c.result.Index))
	key = append(append(key, byte(c.in.Set), byte(c.texel), byte(len(c.modifier))), c.modifier...)
	for _, p := range c.params {
		if key = append(key, byte(p.form)); p.t != nil {
			key = binary.LittleEndian.AppendUint32(key, p.t.Index)
		}
	}
	return key
}

// defaultCall lowers an instruction that LLVM has no form for, as a call to a __spirv_* function.
// The arguments are its operands, in order.
func (l *Lowerer) defaultCall(in *Inst) {
	if l.vendorInstruction(in) {
		return
	}
	switch class := in.Op.Def().Class; {
	case class == spirv.ClassAnnotation || in.Op.IsType() || in.ID != 0 && in.Type == 0:
		l.Unsupported("%s has no form in a function of LLVM IR", in.Name())
	}
	b, c := l.B, call{in: in, result: l.M.Type(in.Type)}
	if in.Op.Def().Class == spirv.ClassConversion {
		c.modifier = l.conversionModifier(in.ID)
	}
	l.collectArguments(&c)
	l.repairBarrier(&c)
	l.calls.key = c.appendKey(l.calls.key[:0])
	function := l.calls.declared[string(l.calls.key)]
	if function == 0 {
		if l.calls.declared == nil {
			l.calls.declared = map[string]ir.Value{}
		}
		function = l.declareFor(&c)
		l.calls.declared[string(l.calls.key)] = function
	}
	if in.Op == spirv.OpBuildNDRange {
		home := l.temporary(c.result)
		b.Call(function, append([]ir.Value{home.Addr}, c.args...)...)
		l.values[in.ID] = l.Load(home.Pointer)
		return
	}
	v := b.Call(function, c.args...)
	if c.scopes != 0 || c.noAlias != 0 {
		l.aliasScopes(v, c.scopes, c.noAlias)
	}
	if in.ID != 0 {
		l.values[in.ID] = l.reshape(v, l.resultType(in))
	}
}

func (l *Lowerer) collectArguments(c *call) {
	in, first := c.in, 0
	if in.IsExtInst() {
		first = firstExtOperand
	}
	c.args, c.params = make([]ir.Value, 0, len(in.Words)), make([]param, 0, len(in.Words))
	kinds := l.M.Kinds(in)
	for i := first; i < len(in.Words); i++ {
		word := in.Word(i)
		switch kinds[i] {
		case spirv.KindLiteralString:
			l.Unsupported("%s has a string operand, which a call cannot take", in.Name())
		case spirv.KindImageOperands:
			c.readImageOperands(spirv.ImageOperands(word))
		case spirv.KindMemoryAccess: // its alias scopes become metadata
			a, _ := memoryOperands(in, i)
			c.scopes, c.noAlias = a.scopes, a.noAlias
			word &^= uint32(spirv.MemoryAccessAliasScopeINTELMask | spirv.MemoryAccessNoAliasINTELMask)
		}
		if kinds[i].IsID() {
			l.addOperand(c, ID(word))
		} else {
			c.add(l.B.Int(ir.I32, int64(word)), formLiteral, nil)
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

func (l *Lowerer) addOperand(c *call, id ID) {
	switch def, t := l.M.Def(id), l.M.TypeOf(id); {
	case def.Op == spirv.OpAliasScopeListDeclINTEL:
	case def.Op == spirv.OpString || def.Op == spirv.OpConstantStringAMDX || def.Op == spirv.OpSpecConstantStringAMDX:
		c.add(l.stringGlobal(def), formString, nil)
	case def.Op == spirv.OpFunction:
		c.add(l.functionOperand(c.in, l.M.Function(id)), formFunction, nil)
	case def.Op.IsType(): // only the argument's type matters
		c.add(l.B.Poison(l.sized(l.M.Type(id)).value), formTyped, l.M.Type(id))
	case c.in.Op.Def().Class == spirv.ClassDeviceSideEnqueue && (t.IsStruct() || t.IsArray()):
		home := l.temporary(t)
		l.storeObject(home, id)
		c.add(home.Addr, formAddress, t)
	default:
		v := l.passed(id)
		l.sized(t)
		c.add(v, formTyped, t)
	}
}

// stringGlobal returns the address of a string's text, which ends in a zero.
func (l *Lowerer) stringGlobal(def *Inst) ir.Value {
	return l.globalFor(def.ID, "string", spirv.StorageClassUniformConstant, func() ir.Value {
		text, _ := def.Text(0)
		return l.B.Bytes(text + "\x00")
	})
}

// globalFor returns the one global that holds what id stands for.
func (l *Lowerer) globalFor(id ID, name string, class spirv.StorageClass, content func() ir.Value) ir.Value {
	if l.calls.globals[id] == 0 {
		if l.calls.globals == nil {
			l.calls.globals = map[ID]ir.Value{}
		}
		v, constant := content(), class == spirv.StorageClassUniformConstant
		global := l.B.NewGlobal(l.InternalName(id, name), l.B.TypeOf(v), ir.GlobalOptions{
			Linkage: ir.Private, Constant: constant, UnnamedAddr: constant, AddressSpace: portable.AddressSpace(class),
		})
		l.B.SetOperands(global, v)
		l.calls.globals[id] = global
	}
	return l.calls.globals[id]
}

// declareFor declares the function that c calls.
func (l *Lowerer) declareFor(c *call) ir.Value {
	b, result, params := l.B, ir.Void, make([]ir.Type, 0, len(c.args)+1)
	switch {
	case c.in.Op == spirv.OpBuildNDRange:
		params = append(params, ir.Ptr)
	case c.result.IsStruct(): // so that the signature does not depend on which of two equal structs is meant
		result = b.StructType(b.Members(l.Type(c.result))...)
	case !c.result.IsNone():
		result = l.Type(c.result)
	}
	for _, arg := range c.args {
		params = append(params, b.TypeOf(arg))
	}
	t := b.FunctionType(result, params...)
	name := l.spell(c, l.namesResult(c.in))
	if other := b.Lookup(name); other != 0 && b.ValueType(other) != t {
		name = l.spell(c, true)
	}
	function := l.declare(name, t, ir.SPIRFunc, l.attributesOf(c))
	l.record(function, c)
	if c.in.Op == spirv.OpBuildNDRange && b.Attributes(b.Operands(function)[0]) == "" {
		b.AddAttributes(b.Operands(function)[0], "sret("+b.TypeString(l.Type(c.result))+")")
	}
	return function
}

// declare returns the function of a library that has a name and a type. The module's own import of it
// is shared. If the name stands for anything else, the function gets a number.
func (l *Lowerer) declare(name string, t ir.Type, convention ir.Convention, attributes string) ir.Value {
	b, key := l.B, libraryFunction{name, t}
	if owner := l.symbols.owners[name]; owner.imported && !l.symbols.kernels[name] {
		if f := l.M.Function(owner.id); f != nil && l.Type(f.Type) == t {
			return l.Function(f)
		}
	}
	if l.calls.library[key] == 0 {
		if l.calls.library == nil {
			l.calls.library = map[libraryFunction]ir.Value{}
		}
		function := b.NewFunction(l.numbered(name), t, ir.External, convention)
		b.AddAttributes(function, attributes)
		l.calls.library[key] = function
	}
	return l.calls.library[key]
}

type libraryFunction struct {
	name string
	t    ir.Type
}

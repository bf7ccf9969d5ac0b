package cpu

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/spv2ir/spv2ir/frontend/internal/lower"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// Index checks the indices that Access cannot: only buffers know their own size as the shader runs.
func (t *target) Index(index ir.Value, length uint64, class spirv.StorageClass) ir.Value {
	if t.Unchecked || lower.IsBuffer(class) || class == spirv.StorageClassPushConstant {
		return index
	}
	b, wide := t.b, t.b.Resize(index, ir.I64, true)
	what := fmt.Sprintf("uses index %%lld where there are %%llu, in a %v variable", class)
	if chain := t.l.At(); chain != nil {
		what += t.named(t.l.M.Value(chain.ID).Root)
	}
	if narrow := b.TypeOf(index); length < 1<<(b.Bits(narrow)-1) { // vectors compare it faster
		t.guard(b.Compare(ir.UGE, index, b.Int(narrow, int64(length))), what, wide, t.i64(int64(length)), 0)
	} else {
		t.guard(b.Compare(ir.UGE, wide, t.i64(int64(length))), what, wide, t.i64(int64(length)), 0)
	}
	return index
}

// checkShared checks the pointers that can get past Index: null, stepped and untyped ones.
func (t *target) checkShared(p lower.Pointer, bytes uint64) {
	b, m := t.b, t.l.M
	if t.Unchecked || !m.Has(spirv.CapabilityVariablePointersStorageBuffer) && !m.Has(spirv.CapabilityUntypedPointersKHR) {
		return
	}
	var size ir.Value
	start, what := t.param(sharedParam), "workgroup memory"
	if p.Root != 0 && !m.DataType(p.Root).IsNone() {
		_, n, _ := t.l.Memory(m.DataType(p.Root), p.Class)
		start, size, what = t.l.Value(p.Root), t.i64(int64(n)), "a Workgroup variable"+t.named(p.Root)
	} else {
		size = t.field(ir.I64, t.param(groupParam), groupSharedSize)
	}
	t.checkRange(b.Binary(ir.OpSub, b.Cast(ir.OpPtrToInt, p.Addr, ir.I64), b.Cast(ir.OpPtrToInt, start, ir.I64)), bytes, size, what, 0)
}

func (t *target) checkRange(offset ir.Value, bytes uint64, size ir.Value, what string, slot ir.Value) {
	if bytes == 0 {
		return
	}
	starts := t.b.Math("llvm.usub.sat", size, t.i64(int64(bytes-1)))
	message := fmt.Sprintf("accesses %d bytes at offset %%lld, outside the %%llu bytes of %s", bytes, what)
	t.guard(t.b.Compare(ir.UGE, offset, starts), message, offset, size, slot)
}

// guard stops the dispatch if failed holds. The message is a format for snprintf, which is given
// value and limit, and then the set, binding and element of slot, unless that is 0.
func (t *target) guard(failed ir.Value, message string, value, limit, slot ir.Value) {
	b := t.b
	if t.check == 0 {
		t.check = b.NewFunction("spv2ir.check", b.FunctionType(ir.Void, append([]ir.Type{ir.I1}, t.reportParams()...)...), ir.Internal, ir.C)
	}
	if slot == 0 {
		slot = t.i32(-1)
	}
	format := t.text(t.sourceLine() + "out of bounds: invocation (%u, %u, %u) " + message)
	b.Call(t.check, failed, t.param(groupParam), format, value, limit, slot, t.param(localIDParam), t.param(localIDParam+1), t.param(localIDParam+2))
}

func (t *target) reportParams() []ir.Type {
	return []ir.Type{t.common, ir.Ptr, ir.I64, ir.I64, ir.I32, ir.I32, ir.I32, ir.I32}
}

// defineCheck gives a body to the function that guard calls.
func (t *target) defineCheck() {
	b, report := t.b, t.defineReport()
	b.AddAttributes(t.check, "alwaysinline nounwind")
	b.Define(t.check, "entry")
	t.when(t.param(0), func() {
		b.Call(report, b.Operands(t.check)[1:]...)
		b.Unreachable()
	})
	b.Ret(0)
}

// defineReport makes the function that writes the message and leaves for spv2ir_dispatch.
func (t *target) defineReport() ir.Value {
	b := t.b
	report := t.define("spv2ir.report", "cold noinline noreturn nounwind", ir.Void, t.reportParams()...)
	group, format, value, limit, slot := t.param(0), t.param(1), t.param(2), t.param(3), t.param(4)
	args := []ir.Value{t.globalID(group, 0, t.param(5)), t.globalID(group, 1, t.param(6)), t.globalID(group, 2, t.param(7)), value, limit}
	finish := func(more ...ir.Value) {
		t.printError(t.field(ir.Ptr, group, groupError), format, append(args, more...)...)
		b.Call(t.libc("_longjmp", "noreturn", ir.Void, ir.Ptr, ir.I32), t.field(ir.Ptr, group, groupEscape), t.i32(1))
		b.Unreachable()
	}
	t.when(b.Compare(ir.SLT, slot, t.i32(0)), func() { finish() })

	list, element := t.field(t.common, group, groupBuffers), t.counter(ir.I32)
	key := t.listed(ir.I64, list, slot, bufferSet)
	t.repeat(slot, func(i ir.Value) {
		next := b.Binary(ir.OpAdd, b.Load(ir.I32, element, 0), t.i32(1))
		b.Store(b.Select(b.Compare(ir.EQ, t.listed(ir.I64, list, i, bufferSet), key), next, t.i32(0)), element, 0)
	})
	finish(t.listed(ir.I32, list, slot, bufferSet), t.listed(ir.I32, list, slot, bufferBinding), b.Load(ir.I32, element, 0))
	return report
}

func (t *target) printError(to, format ir.Value, args ...ir.Value) {
	b := t.b
	snprintf := b.Lookup("snprintf")
	if snprintf == 0 {
		snprintf = b.NewFunction("snprintf", b.VariadicType(ir.I32, ir.Ptr, ir.I64, ir.Ptr), ir.External, ir.C)
	}
	b.Call(snprintf, append([]ir.Value{to, t.i64(errorBytes), format}, args...)...)
}

// text returns a C string.
func (t *target) text(s string) ir.Value {
	if t.texts[s] == 0 {
		data := t.b.Bytes(s + "\x00")
		t.texts[s] = t.b.NewGlobal("spv2ir.text", t.b.TypeOf(data), ir.GlobalOptions{Linkage: ir.Private, Constant: true, UnnamedAddr: true})
		t.b.SetOperands(t.texts[s], data)
	}
	return t.texts[s]
}

// inFormat makes text from the module safe in a format and on a terminal, and short enough for the error.
func inFormat(s string) string {
	const longest = 120
	quoted := strconv.Quote(s)
	if s = quoted[1 : len(quoted)-1]; len(s) > longest {
		s = "..." + strings.ToValidUTF8(s[len(s)-longest:], "")
	}
	return strings.ReplaceAll(s, "%", "%%")
}

// named returns a variable's name, or its block's, in brackets after a space; or nothing.
func (t *target) named(variable lower.ID) string {
	if variable == 0 {
		return ""
	}
	for _, id := range [...]lower.ID{variable, t.l.M.DataType(variable).StripArrays().ID} {
		if name := t.l.M.Name(id); name != "" {
			return " (" + inFormat(name) + ")"
		}
	}
	return ""
}

// sourceLine returns "file:line: " for the instruction being lowered, or nothing.
func (t *target) sourceLine() string {
	file, line := t.l.SourceLine()
	if line == 0 {
		return ""
	}
	return fmt.Sprintf("%s:%d: ", inFormat(file), line)
}

package resources

// A kernel has parameters already. This file says what each passes.

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/frontend/shader"
	"github.com/spv2ir/spv2ir/ir"
)

func (r binder) kernelParameters() {
	for i, original := range r.Parameters {
		a := &pass.Argument{Index: i, Data: r.Operands(r.Function)[i], Name: fmt.Sprintf("argument %d", i)}
		if name := r.Name(original); name != "" {
			a.Name += " (" + pass.InFormat(name) + ")"
		}
		r.classify(a, original)
		r.Bindings = append(r.Bindings, a)
	}
	code := slices.Collect(r.Code(r.Function))
	regions := map[ir.Value]ir.Value{}
	r.AtStart(func(b emit.Builder) {
		for _, a := range r.Bindings {
			size := b.I64(int64(a.Least))
			if a.Kind == pass.Buffer || a.Kind == pass.Local {
				a.Size = r.AddNamedParam(cmp.Or(r.Name(a.Data), "argument")+".size", ir.I64)
				size = a.Size
			}
			if a.Kind != pass.Value {
				a.Region = r.AddRegion(a.Name)
				regions[a.Data] = pass.Region.Call(b, b.TypeOf(a.Data), a.Data, size, a.Region, b.I32(0))
			}
		}
	})
	for _, v := range code {
		for i, operand := range r.Operands(v) {
			r.SetOperand(v, i, cmp.Or(regions[operand], operand))
		}
	}
}

func (r binder) classify(a *pass.Argument, param ir.Value) {
	t := r.TypeOf(param)
	switch class := shader.ClassOf(r.Module, param); {
	case r.ByValue(param) != 0:
		a.Kind, t = pass.Struct, r.ByValue(param)
	case r.Kind(t) == ir.KindTarget:
		r.Refuse("cannot pass %s, which is a %s", a.Name, r.TypeName(t))
	case r.Kind(t) != ir.KindPointer:
		a.Kind = pass.Value
	case class == "Workgroup":
		a.Kind = pass.Local
		return
	case class == "Function":
		r.Refuse("cannot pass %s, which points to an invocation's own memory", a.Name)
	default:
		a.Kind = pass.Buffer
		return
	}
	a.Least, a.Align = r.layout.Size(t), r.layout.Align(t)
}

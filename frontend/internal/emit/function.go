package emit

import "github.com/spv2ir/spv2ir/ir"

// These declare and begin functions.

// External calls a function of a library, which it declares with some attributes on first use.
func (b Builder) External(name, attributes string, result ir.Type, args ...ir.Value) ir.Value {
	function := b.Lookup(name)
	if function == 0 {
		function = b.NewFunction(name, b.Signature(result, args), ir.External, ir.C)
		b.AddAttributes(function, attributes)
	}
	return b.Call(function, args...)
}

// Signature returns the type of a function that takes args.
func (b Builder) Signature(result ir.Type, args []ir.Value) ir.Type {
	params := make([]ir.Type, len(args))
	for i, arg := range args {
		params[i] = b.TypeOf(arg)
	}
	return b.FunctionType(result, params...)
}

// Param names a parameter of a new function.
type Param struct {
	Name string
	Type ir.Type
}

// Start begins an internal function, and returns its parameters. [ir.Builder.Function] gives the function.
func (b Builder) Start(name, attributes string, result ir.Type, params ...Param) []ir.Value {
	return b.start(name, attributes, ir.Internal, result, params)
}

// Export is like [Builder.Start], for a function that other programs call.
func (b Builder) Export(name string, result ir.Type, params ...Param) []ir.Value {
	return b.start(name, "nounwind", ir.External, result, params)
}

func (b Builder) start(name, attributes string, linkage ir.Linkage, result ir.Type, params []Param) []ir.Value {
	types := make([]ir.Type, len(params))
	for i, param := range params {
		types[i] = param.Type
	}
	function := b.NewFunction(name, b.FunctionType(result, types...), linkage, ir.C)
	b.AddAttributes(function, attributes)
	for i, param := range params {
		b.SetName(b.Operands(function)[i], param.Name)
	}
	b.Location = 0
	b.Define(function, "entry")
	return b.Operands(function)
}

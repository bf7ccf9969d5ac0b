package frontend

import (
	"slices"

	"github.com/spv2ir/spv2ir/frontend/internal/pass"
)

// What reflection says of an entry point that a target has taken.

// Launch says how to start an entry point of a GPU target. docs/gpu.md has an example.
type Launch struct {
	CPU          string `json:"cpu"`
	SubgroupSize int    `json:"subgroupSize"`
	// SharedBytes counts its Workgroup variables. A launch asks for more only for a kernel's local arguments.
	SharedBytes   uint64     `json:"sharedBytes"`
	ArgumentBytes uint64     `json:"argumentBytes"`
	Arguments     []Argument `json:"arguments"`
	// Messages and Regions are the printf formats that the record of a failed bounds check refers to.
	Messages []string `json:"messages,omitempty"`
	Regions  []string `json:"regions,omitempty"`
}

// Argument is one parameter of a GPU's kernel.
type Argument struct {
	// Kind is buffer, buffer-size, buffer-array, buffer-array-count, address-table, address-table-count, fault,
	// push-constants-size or push-constants. An OpenCL kernel also has value, struct, local-offset, local-size,
	// global-offset-x, -y and -z, and dimensions.
	Kind   string `json:"kind"`
	Offset uint64 `json:"offset"`
	Size   uint64 `json:"size"`
	// Set and Binding say which buffer of a shader it is about, and Parameter which parameter of an OpenCL kernel.
	Set       *uint32 `json:"set,omitempty"`
	Binding   *uint32 `json:"binding,omitempty"`
	Parameter *int    `json:"parameter,omitempty"`
	// Least is how many buffers an array needs, or how many bytes a value, the push constants or the fault record.
	Least uint64 `json:"least,omitempty"`
}

// reflectTarget replaces the portable IR's symbols with what the target has left.
func (t *translator) reflectTarget(r *Reflection) {
	for i := range r.EntryPoints {
		entry := &r.EntryPoints[i]
		entry.Symbol = ""
		for _, variables := range [...][]Variable{entry.Inputs, entry.Outputs} {
			for k := range variables {
				variables[k].Symbol = ""
			}
		}
		for _, u := range t.units {
			if u.EntryPoint.Name == entry.Name && u.EntryPoint.Stage == entry.Stage {
				entry.Symbol, entry.Launch = u.Symbol, t.launchOf(u)
				entry.Record = recordOf(u)
				sizeParameters(entry.Parameters, u)
			}
		}
	}
	for i := range r.Bindings {
		r.Bindings[i].Symbol = ""
	}
	for i := range r.PushConstants {
		r.PushConstants[i].Symbol = ""
	}
	for i := range r.SpecConstants {
		r.SpecConstants[i].Symbol = ""
	}
}

func recordOf(u *pass.Unit) *Record {
	for _, a := range u.Bindings {
		if a.Kind == pass.Work {
			return &Record{a.Least, slices.Compact(slices.Sorted(slices.Values(u.IntegerWords)))}
		}
	}
	return nil
}

func sizeParameters(parameters []Parameter, u *pass.Unit) {
	for _, a := range u.Bindings {
		// A user's pass may have added parameters.
		if (a.Kind == pass.Value || a.Kind == pass.Struct) && a.Index < len(parameters) {
			parameters[a.Index].Size = a.Least
		}
	}
}

func (t *translator) launchOf(u *pass.Unit) *Launch {
	machine := t.options.Target.machine(t.options.CPU)
	if machine == nil {
		return nil
	}
	launch := &Launch{
		CPU: machine.CPU, SubgroupSize: u.SubgroupSize, SharedBytes: u.Launch.SharedBytes,
		ArgumentBytes: u.Launch.ArgumentBytes, Arguments: []Argument{}, Messages: u.Messages,
	}
	if u.Messages != nil {
		launch.Regions = u.Regions
	}
	for _, p := range u.Launch.Parameters {
		argument := Argument{Kind: p.Kind, Offset: p.Offset, Size: p.Size}
		switch a := p.Of; {
		case a == nil:
		case a.Resource != nil:
			argument.Set, argument.Binding = &a.Resource.Set, &a.Resource.Binding
		case u.IsKernel() && a.Kind != pass.Fault:
			argument.Parameter = &a.Index
		}
		if p.Of != nil && p.Kind == string(p.Of.Kind) && p.Of.Kind != pass.Buffer {
			argument.Least = p.Of.Least
		}
		launch.Arguments = append(launch.Arguments, argument)
	}
	return launch
}

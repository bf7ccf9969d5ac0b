// Values of the wrong type still have a size that fits, as u32:2 does for a float. Bit patterns are a fair use of
// that, so it gets a warning, where a wrong kind or size stops the run.

package main

import (
	"slices"
	"strings"

	"github.com/spv2ir/spv2ir/frontend"
	"github.com/spv2ir/spv2ir/internal/runner"
	"github.com/spv2ir/spv2ir/internal/runner/data"
)

// listTypes has the types of a list that suit each number of a kernel. SPIR-V keeps no sign for its integers,
// and a pointer to bytes may lead to anything.
var listTypes = map[string][]string{
	"float16": {"f16"}, "float32": {"f32"}, "float64": {"f64"},
	"uint16": {"i16", "u16"}, "uint32": {"i32", "u32"}, "uint64": {"i64", "u64", "addr"},
}

// warnOfWrongTypes names each list of values in which none has the type of its parameter.
func (r *runRequest) warnOfWrongTypes(parameters []frontend.Parameter) {
	for _, arg := range r.buffers {
		if arg.binding.Kind != runner.Argument || uint64(arg.binding.Number) >= uint64(len(parameters)) {
			continue
		}
		element := parameters[arg.binding.Number].Type.Element
		if _, component, isVector := strings.Cut(element, "<"); isVector {
			element = strings.TrimSuffix(component, ">")
		}
		given, suited := typesIn(arg.source), listTypes[element]
		suits := func(name string) bool { return slices.Contains(suited, name) }
		if given != nil && suited != nil && !slices.ContainsFunc(given, suits) {
			r.warn("%v has %s values, which the kernel will read as %s", arg, given[0], element)
		}
	}
}

// typesIn returns those that a DATA argument names. A file has none, and neither have zeros.
func typesIn(source string) []string {
	if !data.IsList(source) {
		return nil
	}
	var names []string
	for item := range strings.SplitSeq(source, ",") {
		name, _, hasType := strings.Cut(strings.TrimSpace(item), ":")
		if hasType && name != "zero" {
			names = append(names, name)
		}
	}
	return names
}

package shader_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/spv2ir/spv2ir/frontend"
	"github.com/spv2ir/spv2ir/frontend/shader"
	"github.com/spv2ir/spv2ir/ir"
)

// lower returns the portable IR of a file.
func lower(path string) *ir.Module {
	module, err := os.ReadFile(path)
	if err != nil {
		log.Fatal(err)
	}
	result, err := frontend.Translate(context.Background(), module, frontend.Options{})
	if err != nil {
		log.Fatal(err, result.Diagnostics)
	}
	return result.IR
}

func ExampleNew() {
	view := shader.New(lower("testdata/interface.spvasm"))
	for _, entry := range view.EntryPoints {
		fmt.Println(entry.Stage, entry.Name, entry.Modes.Has("EarlyFragmentTests"))
	}
	for _, input := range view.Inputs {
		location, hasLocation := input.Decorations.Value("Location")
		if hasLocation {
			fmt.Println(input.Name, "is at location", location)
		} else {
			fmt.Println(input.Name, "is", input.Decorations.BuiltIn())
		}
	}
	for _, r := range view.Resources {
		fmt.Printf("%d:%d %s is a %s, of %d\n", r.Set, r.Binding, r.Name, r.Kind, r.Count)
	}
	// Output:
	// Fragment paint true
	// uv is at location 2
	// position is FragCoord
	// 0:0 layers is a combined-image-sampler, of 0
	// 0:1 counts is a storage-buffer, of 2
	// 0:4 canvas is a storage-image, of 1
	// 1:3 camera is a uniform-buffer, of 1
}

func ExampleOperationOf() {
	m := lower("testdata/interface.spvasm")
	for instruction := range m.Code(m.Lookup("paint")) {
		operation := shader.OperationOf(m, instruction)
		if operation == nil || operation.Name != "OpImageSampleExplicitLod" {
			continue
		}
		fmt.Println(shader.SourceLine(m, instruction))
		for _, operand := range operation.Operands[1:] {
			fmt.Println(operand.Name, m.TypeString(m.TypeOf(operand.Value)))
		}
	}
	// Output:
	// paint.frag 12
	// Coordinate <3 x float>
	// ImageOperands i32
	// Grad <2 x float>
	// Grad <2 x float>
	// ConstOffset <2 x i32>
}

func ExampleModule_Accesses() {
	m := lower("testdata/interface.spvasm")
	view := shader.New(m)
	for instruction := range m.Code(view.EntryPoints[0].Function) {
		for _, access := range view.Accesses(instruction) {
			fmt.Println(m.Op(instruction), access.Variable.Name, access.Reads, access.Writes)
		}
	}
	// Output:
	// load push true false
	// call layers true false
	// load camera true false
	// store colour false true
	// atomicrmw counts true true
	// load canvas true false
	// call canvas false true
}

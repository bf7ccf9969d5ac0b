package frontend_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/spv2ir/spv2ir/checks"
	"github.com/spv2ir/spv2ir/frontend"
)

func ExampleCheck() {
	module, err := os.ReadFile("../testdata/examples/faults.spvasm")
	if err != nil {
		log.Fatal(err)
	}
	options := frontend.Options{Checks: checks.Options{Env: "vulkan1.3", Strict: true}}
	result, err := frontend.Check(context.Background(), module, options)
	fmt.Println("invalid:", errors.Is(err, frontend.ErrInvalid))
	for _, d := range result.Diagnostics {
		fmt.Println(d.Location.Line, d.Severity, d.Rule)
	}
	// Output:
	// invalid: true
	// 16 error nested-block
	// 22 error operand-type
	// 24 error undefined-id
}

func ExampleTranslate() {
	module, err := os.ReadFile("../testdata/examples/scale.spvasm")
	if err != nil {
		log.Fatal(err)
	}
	result, err := frontend.Translate(context.Background(), module, frontend.Options{Spec: map[uint32]string{0: "0.5"}})
	if err != nil {
		log.Fatal(err)
	}
	for line := range strings.Lines(result.IR.String()) {
		if strings.HasPrefix(line, "define") || strings.Contains(line, "fmul") {
			fmt.Print(line)
		}
	}
	// Output:
	// define spir_func void @main() #0 {
	//   %scaled = fmul float %6, 0.5
}

func ExampleReflection() {
	module, err := os.ReadFile("../testdata/examples/scale.spvasm")
	if err != nil {
		log.Fatal(err)
	}
	result, err := frontend.Translate(context.Background(), module, frontend.Options{Reflect: true})
	if err != nil {
		log.Fatal(err)
	}
	for _, ep := range result.Reflection.EntryPoints {
		fmt.Println(ep.Name, ep.Stage, ep.WorkgroupSize)
	}
	for _, b := range result.Reflection.Bindings {
		fmt.Printf("%d:%d is a %s, @%s in the IR\n", b.Set, b.Binding, b.Kind, b.Symbol)
	}
	// Output:
	// main GLCompute [64 1 1]
	// 0:0 is a storage-buffer, @data in the IR
}

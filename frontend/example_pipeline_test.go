package frontend_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/spv2ir/spv2ir/checks"
	"github.com/spv2ir/spv2ir/frontend"
)

func ExampleCheckPipeline() {
	for _, fragment := range []string{"sky.spvasm", "textured.spvasm"} {
		var pipeline frontend.Pipeline
		for _, name := range []string{"vertex.spvasm", fragment} {
			module, err := os.ReadFile("../examples/pipeline/" + name)
			if err != nil {
				log.Fatal(err)
			}
			pipeline.Inputs = append(pipeline.Inputs, frontend.Input{Name: name, Module: module})
		}
		options := frontend.Options{Checks: checks.Options{Env: "vulkan1.3"}, Reflect: true}
		result, err := frontend.CheckPipeline(context.Background(), pipeline, options)
		for _, d := range result.Diagnostics {
			fmt.Println(d.Rule, d.Location.Input, d.Notes[0].Location.Input)
		}
		if err != nil {
			continue
		}
		for _, b := range result.Layout.Sets[0].Bindings {
			fmt.Println(b.Binding, b.DescriptorType, b.DescriptorCount, b.StageFlags)
		}
	}
	// Output:
	// pipeline-missing-output sky.spvasm vertex.spvasm
	// pipeline-binding-type sky.spvasm vertex.spvasm
	// 0 VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER 1 [VK_SHADER_STAGE_VERTEX_BIT]
	// 1 VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER 1 [VK_SHADER_STAGE_FRAGMENT_BIT]
}

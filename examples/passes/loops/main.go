// Loops gives each loop of a compute shader a counter, and writes the shader as IR for the CPU.
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/spv2ir/spv2ir/frontend"
	"github.com/spv2ir/spv2ir/frontend/shader"
	"github.com/spv2ir/spv2ir/ir"
	"github.com/spv2ir/spv2ir/ir/flow"
)

// countLoops makes the header of each loop add one to its own element of a new buffer.
func countLoops(m *ir.Module) error {
	view := shader.New(m)
	counters, err := view.AddStorageBuffer("counters", 0, view.FreeBinding(0), ir.I32)
	if err != nil {
		return err
	}
	b := ir.NewBuilder(m)
	var next int64
	for function := range m.Functions() {
		for _, loop := range flow.New(m, function).Loops() {
			fmt.Fprintf(os.Stderr, "element %d of buffer 0:%d counts %q\n", next, counters.Binding, m.Name(loop.Header))
			b.SetAfterPhis(loop.Header)
			counter := b.GEP(ir.I32, counters.Global, b.Int(ir.I32, next))
			b.AtomicRMW(ir.RMWAdd, counter, b.Int(ir.I32, 1), ir.Monotonic, "device")
			next++
		}
	}
	return nil
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: loops MODULE")
	}
	module, err := os.ReadFile(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	result, err := frontend.Translate(context.Background(), module, frontend.Options{
		Passes: []frontend.Pass{{Name: "count-loops", Run: countLoops}},
		Target: frontend.CPU,
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(result.IR)
}

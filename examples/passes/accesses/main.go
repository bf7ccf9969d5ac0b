// Accesses counts the instructions that load from each binding of a module, and those that store to it.
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/spv2ir/spv2ir/frontend"
	"github.com/spv2ir/spv2ir/frontend/shader"
	"github.com/spv2ir/spv2ir/ir"
)

func countAccesses(m *ir.Module) {
	view := shader.New(m)
	loads, stores := map[*shader.Variable]int{}, map[*shader.Variable]int{}
	for function := range m.Functions() {
		for instruction := range m.Code(function) {
			for _, access := range view.Accesses(instruction) {
				if access.Reads {
					loads[access.Variable]++
				}
				if access.Writes {
					stores[access.Variable]++
				}
			}
		}
	}
	for _, r := range view.Resources {
		fmt.Printf("%d:%d %s %q: loads %d, stores %d\n",
			r.Set, r.Binding, r.Kind, r.Name, loads[r.Variable], stores[r.Variable])
	}
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: accesses MODULE")
	}
	module, err := os.ReadFile(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	result, err := frontend.Translate(context.Background(), module, frontend.Options{})
	if err != nil {
		log.Fatal(err)
	}
	countAccesses(result.IR)
}

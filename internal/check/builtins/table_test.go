// The table of built-ins is consistent, and the generated lists of VUIDs follow it.

package builtins

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var update = flag.Bool("update", false, "rewrite vuids_gen.go")

// The rules list their VUIDs as static strings, so that the program builds none as it starts.
func TestVUIDListsFollowTheTable(t *testing.T) {
	lists := map[string][]string{"decoration": {vuidPatch}}
	for i := range table {
		r := &table[i]
		add := func(list string, numbers ...vuid) {
			for _, number := range numbers {
				if number != 0 {
					lists[list] = append(lists[list], r.name(number))
				}
			}
		}
		add("stage", r.vuids.stage)
		add("class", r.vuids.class)
		for _, only := range r.byStage {
			add("class", only.vuid)
		}
		add("type", r.vuids.form, r.mesh.form, r.mesh.length, r.mesh.blockLength)
		add("decoration", r.mesh.perPrimitive, r.perView)
	}
	var want strings.Builder
	want.WriteString("// Code generated from table.go by \"go test -update\". DO NOT EDIT.\n\npackage builtins\n")
	for _, list := range []string{"stage", "class", "type", "decoration"} {
		fmt.Fprintf(&want, "\nvar %sVUIDs = []string{\n", list)
		for _, name := range slices.Compact(slices.Sorted(slices.Values(lists[list]))) {
			fmt.Fprintf(&want, "\t%q,\n", name)
		}
		want.WriteString("}\n")
	}
	if *update {
		require.NoError(t, os.WriteFile("vuids_gen.go", []byte(want.String()), 0o600))
	}
	got, err := os.ReadFile("vuids_gen.go")
	require.NoError(t, err)
	assert.Equal(t, want.String(), strings.ReplaceAll(string(got), "\r\n", "\n"))
}

func TestEachBuiltInHasOneRow(t *testing.T) {
	for i := range table {
		assert.Same(t, &table[i], find(table[i].id), "%v", table[i].id)
	}
}

// What a release has promised stays: the rule ids and the public API, as testdata/promises lists them.

package project_test

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spv2ir/spv2ir/checks"
)

// keepPromises fails if a line of the file is no longer true, or a true line is not in it.
// An update only adds, so that it cannot hide a break.
func keepPromises(t *testing.T, path string, current []string) {
	promised := strings.FieldsFunc(read(t, path), func(r rune) bool { return r == '\n' })
	for _, line := range promised {
		assert.True(t, slices.Contains(current, line), "a released promise is broken: %s", line)
	}
	all := slices.Concat(promised, current)
	slices.Sort(all)
	matchFile(t, path, strings.Join(slices.Compact(all), "\n")+"\n")
}

func TestRuleIDsAreKept(t *testing.T) {
	t.Chdir(root)
	var ids []string
	for _, r := range checks.Rules() {
		ids = append(ids, r.ID)
	}
	keepPromises(t, "testdata/promises/rules.txt", ids)
}

func TestAPIIsKept(t *testing.T) {
	t.Chdir(root)
	exports := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(strings.TrimSpace(mustShell(t, ".", "go list -export -f '{{.Export}}' "+path)))
	})
	var lines []string
	for _, name := range []string{"frontend", "frontend/shader", "checks", "ir", "ir/flow"} {
		pkg, err := exports.Import(modulePath + name)
		require.NoError(t, err)
		for _, name := range pkg.Scope().Names() {
			object := pkg.Scope().Lookup(name)
			if object.Exported() {
				lines = append(lines, describe(object)...)
			}
		}
	}
	keepPromises(t, "testdata/promises/api.txt", lines)
}

// describe gives a line to each thing about an object that a program can rely on.
func describe(object types.Object) []string {
	name := object.Pkg().Name() + "." + object.Name()
	_, isType := object.(*types.TypeName)
	if !isType {
		return []string{name + " " + spell(object.Type())}
	}
	var lines []string
	fields, isStruct := object.Type().Underlying().(*types.Struct)
	if isStruct {
		lines = append(lines, name+" struct")
		for i := range fields.NumFields() {
			field := fields.Field(i)
			if field.Exported() {
				line := fmt.Sprintf("%s.%s %s %s", name, field.Name(), spell(field.Type()), fields.Tag(i))
				lines = append(lines, strings.TrimSpace(line))
			}
		}
	} else {
		lines = append(lines, name+" "+spell(object.Type().Underlying()))
	}
	for method := range types.NewMethodSet(types.NewPointer(object.Type())).Methods() {
		if method.Obj().Exported() {
			lines = append(lines, name+"."+method.Obj().Name()+" "+spell(method.Type()))
		}
	}
	return lines
}

// spell writes a type without the names of its parameters, which are no promise.
func spell(t types.Type) string {
	f, isFunction := t.(*types.Signature)
	if isFunction {
		t = types.NewSignatureType(nil, nil, nil, unnamed(f.Params()), unnamed(f.Results()), f.Variadic())
	}
	return types.TypeString(t, (*types.Package).Name)
}

func unnamed(tuple *types.Tuple) *types.Tuple {
	var vars []*types.Var
	for v := range tuple.Variables() {
		vars = append(vars, types.NewParam(token.NoPos, nil, "", v.Type()))
	}
	return types.NewTuple(vars...)
}

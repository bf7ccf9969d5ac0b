// What must hold of every test module, whatever it contains. The random choices are seeded.

package frontend_test

import (
	"context"
	"encoding/binary"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spv2ir/spv2ir/frontend"
	"github.com/spv2ir/spv2ir/internal/spirv"
)

// verdict is what a check says, without the messages, which spell ids.
func verdict(t *testing.T, module []byte) []string {
	result, err := frontend.Check(t.Context(), module, frontend.Options{})
	lines := []string{fmt.Sprint(err)}
	for _, d := range result.Diagnostics {
		lines = append(lines, fmt.Sprint(d.Location.Offset, d.Severity, d.Rule, d.VUID))
	}
	slices.Sort(lines)
	return lines
}

// printed is all that a translation gives.
func printed(ctx context.Context, module []byte) string {
	result, err := frontend.Translate(ctx, module, frontend.Options{})
	if err != nil {
		return fmt.Sprint(err, len(result.Diagnostics))
	}
	return result.IR.String()
}

func TestByteOrderChangesNothing(t *testing.T) {
	for path, module := range testModules(t) {
		swapped := slices.Clone(module)
		for word := range slices.Chunk(swapped, 4) {
			slices.Reverse(word)
		}
		assert.Equal(t, verdict(t, module), verdict(t, swapped), path)
		assert.Equal(t, printed(t.Context(), module), printed(t.Context(), swapped), path)
	}
}

// renumber gives a module's ids other numbers, spread over a larger bound.
func renumber(module []byte, random *rand.Rand) []byte {
	m, faults := new(spirv.Reader).Read(module)
	if faults != nil || m.NumIDs() != int(m.Bound) {
		return nil
	}
	spread := 1 + random.IntN(100)
	numbers, out := random.Perm(m.NumIDs()), slices.Clone(module)
	rewrite := func(word int) {
		binary.LittleEndian.PutUint32(out[4*word:], uint32(1+spread*numbers[binary.LittleEndian.Uint32(out[4*word:])]))
	}
	for i := range m.Insts {
		in := &m.Insts[i]
		if in.Malformed {
			return nil // which of its words are ids is unknown
		}
		word := int(in.Offset) + 1
		for _, id := range []spirv.ID{in.Type, in.ID} {
			if id != 0 {
				rewrite(word)
				word++
			}
		}
		for k, kind := range m.Kinds(in) {
			if kind.IsID() {
				rewrite(word + k)
			}
		}
	}
	binary.LittleEndian.PutUint32(out[12:], uint32(1+spread*m.NumIDs()))
	return out
}

func TestRenumberingIdsChangesNoVerdict(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	modules := testModules(t)
	tried := 0
	for _, path := range slices.Sorted(maps.Keys(modules)) {
		renumbered := renumber(modules[path], random)
		if renumbered != nil {
			tried++
			assert.Equal(t, verdict(t, modules[path]), verdict(t, renumbered), path)
		}
	}
	assert.Greater(t, tried, len(modules)/2)
}

func TestNoEditOfOneWordIsABug(t *testing.T) {
	random, modules := rand.New(rand.NewPCG(3, 4)), testModules(t)
	for _, path := range slices.Sorted(maps.Keys(modules)) {
		t.Run(path, func(t *testing.T) {
			for range 20 {
				mutant := slices.Clone(modules[path])
				word := func() []byte { return mutant[4*random.IntN(len(mutant)/4):][:4] }
				copy(word(), word())
				survive(t, mutant)
			}
		})
	}
}

func TestConcurrentCallsAgree(t *testing.T) {
	for path, module := range testModules(t) {
		var results [3]string
		var group sync.WaitGroup
		for i := range results {
			group.Go(func() { results[i] = printed(t.Context(), module) })
		}
		group.Wait()
		assert.Equal(t, results[0], results[1], path)
		assert.Equal(t, results[0], results[2], path)
	}
}

func TestAWorkspaceChangesNoResult(t *testing.T) {
	options, modules := frontend.Options{Reflect: true}, testModules(t)
	w := new(frontend.Workspace)
	kept := map[string]*frontend.Result{}
	for i, path := range slices.Sorted(maps.Keys(modules)) {
		if i == len(modules)/2 {
			w = new(*w)
		}
		kept[path], _ = w.Translate(t.Context(), modules[path], options)
	}
	for path, got := range kept {
		want, _ := frontend.Translate(t.Context(), modules[path], options)
		if want.IR != nil {
			assert.Equal(t, want.IR.String(), got.IR.String(), path)
		}
		want.IR, got.IR = nil, nil
		assert.Equal(t, want, got, path)
	}
}

// cancelAfter is a context that is cancelled once it has been asked so many times.
type cancelAfter struct {
	context.Context
	left int
}

func (c *cancelAfter) Err() error {
	c.left--
	if c.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestAContextCancelsEveryPhase(t *testing.T) {
	module := shapes[1].module(t, 3000)
	polls := func(call func(context.Context, []byte, frontend.Options) (*frontend.Result, error)) int {
		for n := 0; ; n++ {
			result, err := call(&cancelAfter{t.Context(), n}, module, frontend.Options{})
			if err == nil {
				return n
			}
			require.ErrorIs(t, err, context.Canceled)
			require.Nil(t, result.IR)
		}
	}
	checking := polls(frontend.Check)
	assert.Greater(t, checking, 3)
	assert.Greater(t, polls(frontend.Translate), checking)
}

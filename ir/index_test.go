package ir

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestIndexKeepsHandlesWhoseHashesCollide(t *testing.T) {
	var x index[Value]
	hashOf := func(v Value) hash { return ^hash(v % 3) } // the last slots, so that probes wrap around
	for v := Value(1); v <= 5*leastSlots; v++ {
		require.Zero(t, x.find(hashOf(v), func(found Value) bool { return found == v }))
		x.add(hashOf(v), v)
	}
	for v := Value(1); v <= 5*leastSlots; v++ {
		assert.Equal(t, v, x.find(hashOf(v), func(found Value) bool { return found == v }))
	}
}

// Among this many keys some hashes are equal, so the contents must decide.
func TestOnlyEqualThingsShareAHandle(t *testing.T) {
	const count = 1 << 18
	for name, intern := range map[string]func(m *Module, i int) uint32{
		"scalar": func(m *Module, i int) uint32 { return uint32(m.Int(I64, int64(i))) },
		"composite": func(m *Module, i int) uint32 {
			return uint32(m.ConstBinary(OpAdd, m.Int(I64, 1), m.Int(I64, int64(i))))
		},
		"type":  func(m *Module, i int) uint32 { return uint32(m.ArrayType(I8, uint64(i))) },
		"tuple": func(m *Module, i int) uint32 { return uint32(m.Tuple(m.MetaString(strconv.Itoa(i)))) },
	} {
		t.Run(name, func(t *testing.T) {
			m, handles := NewModule(), make([]uint32, 1, count)
			for i := 1; i < count; i++ {
				handles = append(handles, intern(m, i))
				if handles[i] <= handles[i-1] {
					t.Fatalf("number %d has the handle of an earlier one", i)
				}
			}
			for i := 1; i < count; i++ {
				if intern(m, i) != handles[i] {
					t.Fatalf("number %d was made twice", i)
				}
			}
		})
	}
}

func TestARemovedSymbolFreesItsName(t *testing.T) {
	m := NewModule()
	m.Remove(m.NewGlobal("g", I32, GlobalOptions{}))
	assert.Zero(t, m.Lookup("g"))
	again := m.NewGlobal("g", I32, GlobalOptions{})
	assert.Equal(t, again, m.Lookup("g"))
	assert.Zero(t, new(Module).Lookup("g"))
}

// The JSON grammars, and how the entries in gen/newer are laid over them.

package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

type grammar struct {
	Copyright    []string
	Instructions []instruction
	Kinds        []kind `json:"operand_kinds"`
}

type requirement struct {
	Capabilities, Extensions []string
	Version, LastVersion     string
}

type instruction struct {
	Opname, Class string
	Opcode        uint32
	Aliases       []string
	Operands      []operand
	requirement
}

type operand struct{ Kind, Quantifier, Name string }

type kind struct {
	Kind, Category string
	Enumerants     []enumerant
}

type enumerant struct {
	Enumerant  string
	Value      number
	Aliases    []string
	Parameters []operand
	requirement
}

// load reads a published grammar, then the entries in gen/newer that postdate it.
func load(dir, name string) grammar {
	file := name + ".grammar.json"
	g, published := read(filepath.Join(dir, file))
	newer, supplemented := read(filepath.Join("gen", "newer", file))
	if !published && !supplemented {
		check(errors.New(file + " is not in " + dir))
	}
	g.Instructions = merge(g.Instructions, newer.Instructions, func(i instruction) uint32 { return i.Opcode })
	for _, k := range newer.Kinds {
		if !slices.ContainsFunc(g.Kinds, func(old kind) bool { return old.Kind == k.Kind }) {
			g.Kinds = append(g.Kinds, kind{Kind: k.Kind, Category: k.Category})
		}
	}
	for i := range g.Kinds {
		var added []enumerant
		at := slices.IndexFunc(newer.Kinds, func(k kind) bool { return k.Kind == g.Kinds[i].Kind })
		if at >= 0 {
			added = newer.Kinds[at].Enumerants
		}
		g.Kinds[i].Enumerants = merge(g.Kinds[i].Enumerants, added, func(e enumerant) uint32 { return uint32(e.Value) })
	}
	return g
}

func read(path string) (g grammar, found bool) {
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return g, false
	}
	check(err)
	check(json.Unmarshal(text, &g))
	return g, true
}

// merge sorts both lists by key; a newer entry replaces an older one with its key.
func merge[T any](older, newer []T, key func(T) uint32) []T {
	all := slices.Concat(newer, older)
	slices.SortStableFunc(all, func(a, b T) int { return cmp.Compare(key(a), key(b)) })
	return slices.CompactFunc(all, func(a, b T) bool { return key(a) == key(b) })
}

// number is a JSON number, or a string of hex digits as the bit masks are written.
type number uint32

func (n *number) UnmarshalJSON(text []byte) error {
	value, err := strconv.ParseUint(strings.Trim(string(text), `"`), 0, 32)
	*n = number(value)
	return err
}

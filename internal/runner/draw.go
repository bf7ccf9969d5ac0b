// A draw on the CPU: a vertex and a fragment shader are loaded by host/draw.c, which has the fixed stages.

package runner

import (
	"encoding/binary"
	"maps"
	"slices"

	"github.com/spv2ir/spv2ir/internal/runner/picture"
	"github.com/spv2ir/spv2ir/internal/texel"
)

// The limits of a draw. The side of a target keeps the rasteriser's integers from overflowing.
const (
	MaxTargetSide  = 1 << 14
	MaxLocations   = 128
	maxRecordTotal = 4 << 30 // bytes of one instance's vertices
)

// A Draw is a list of triangles, and the targets that they go to.
type Draw struct {
	Count, Instances uint32 // of vertices, or of indices if there are any
	Indices          []byte // 32 bits each, or nil
	Attributes       map[uint32]Attribute
	Size             [2]uint32
	Colors           map[uint32]*picture.Picture
	Depth            *picture.Picture // or nil
}

// An Attribute has a packed element for each vertex, or for each instance.
type Attribute struct {
	Format      texel.Format
	Bytes       []byte
	PerInstance bool
}

func (a Attribute) count() uint64 { return uint64(len(a.Bytes) / a.Format.Bytes()) }

// vertices returns the indices that are drawn, each once and in order, and where in that list each corner's is.
// Without indices both are nil. Count is the length of the list.
func (d *Draw) vertices() (count uint32, indices, corners []uint32, err error) {
	if d.Indices == nil {
		return d.Count, nil, nil, nil
	}
	if uint64(len(d.Indices)) < 4*uint64(d.Count) {
		return 0, nil, nil, fail(ErrUnbound, "the draw takes %d indices, but %d are given", d.Count, len(d.Indices)/4)
	}
	corners = make([]uint32, d.Count)
	_, _ = binary.Decode(d.Indices, binary.LittleEndian, corners)
	indices = slices.Compact(slices.Sorted(slices.Values(corners)))
	for i, index := range corners {
		place, _ := slices.BinarySearch(indices, index)
		corners[i] = uint32(place)
	}
	return uint32(len(indices)), indices, corners, nil
}

// checkAttributes makes sure that each has an element for every vertex or instance.
func (d *Draw) checkAttributes(indices []uint32) error {
	for _, location := range slices.Sorted(maps.Keys(d.Attributes)) {
		a := d.Attributes[location]
		switch {
		case len(a.Bytes)%a.Format.Bytes() != 0:
			return fail(ErrUnbound, "the %d bytes of the attribute at location %d are no whole number of %s elements",
				len(a.Bytes), location, a.Format.Name)
		case a.PerInstance && a.count() < uint64(d.Instances):
			return fail(ErrUnbound, "the draw has %d instances, but the attribute at location %d has %d",
				d.Instances, location, a.count())
		case a.PerInstance:
		case len(indices) > 0 && a.count() <= uint64(indices[len(indices)-1]):
			return fail(ErrUnbound, "the index %d is past the %d vertices of the attribute at location %d",
				indices[len(indices)-1], a.count(), location)
		case d.Indices == nil && a.count() < uint64(d.Count):
			return fail(ErrUnbound, "the draw has %d vertices, but the attribute at location %d has %d",
				d.Count, location, a.count())
		}
	}
	return nil
}

// describe lays out the struct draw of host/draw.c. The fragment shader is the last of the shaders.
func (d *Draw) describe(m *memory, root, job *block, shaders []Shader) error {
	count, indices, corners, err := d.vertices()
	if err != nil {
		return err
	}
	err = d.checkAttributes(indices)
	if err != nil {
		return err
	}
	words := max(shaders[0].Record.Words, shaders[len(shaders)-1].Record.Words)
	if 4*words*uint64(count) > maxRecordTotal {
		return fail(ErrTooLarge, "the outputs of %d vertices are more than the limit of %d bytes",
			count, uint64(maxRecordTotal))
	}
	var records *block
	if len(shaders) == 1 {
		records = m.add(nil, 0)
		records.put(coveringTriangle(int(words), shaders[0].Record.Integers))
	}
	root.put(job)
	root.put(d.describeAttributes(m), uint32(MaxLocations), uint32(0), uint32(0), count,
		m.addWords(indices), records, uint32(words))
	root.put((*block)(nil), uint32(0), uint32(words), d.describeColors(m), uint32(MaxLocations),
		describeTarget(m, d.Depth))
	root.put(m.addWords(corners), d.Count/3, d.Instances, d.Size)
	return nil
}

// addWords returns a block of some numbers, or nil if there are none.
func (m *memory) addWords(words []uint32) *block {
	if len(words) == 0 {
		return nil
	}
	b := m.add(nil, 0)
	b.put(words)
	return b
}

func (d *Draw) describeAttributes(m *memory) *block {
	list := m.add(nil, 0)
	for location := range uint32(MaxLocations) {
		a, given := d.Attributes[location]
		if !given {
			list.put((*block)(nil), [4]uint32{})
			continue
		}
		perInstance := uint32(0)
		if a.PerInstance {
			perInstance = 1
		}
		list.put(m.add(a.Bytes, 0), a.Format.Vulkan, uint32(a.Format.Bytes()), uint32(a.count()), perInstance)
	}
	return list
}

func (d *Draw) describeColors(m *memory) *block {
	list := m.add(nil, 0)
	for location := range uint32(MaxLocations) {
		describeImage(m, list, Image{Picture: d.Colors[location]})
	}
	return list
}

func describeTarget(m *memory, target *picture.Picture) *block {
	if target == nil {
		return nil
	}
	b := m.add(nil, 0)
	describeImage(m, b, Image{Picture: target})
	return b
}

// coveringTriangle returns the records of one front-facing triangle over the whole target. Each location has
// (u, v, 0, 1), from 0 at the top left to 1 at the bottom right, but for some words that are 0.
func coveringTriangle(words int, zeros []int) []float32 {
	const firstLocation = 24
	var records []float32
	for _, corner := range [...][2]float32{{0, 0}, {0, 2}, {2, 0}} {
		record := make([]float32, words)
		u, v := corner[0], corner[1]
		copy(record, []float32{2*u - 1, 2*v - 1, 0, 1})
		for word := firstLocation; word < words; word += 4 {
			copy(record[word:], []float32{u, v, 0, 1})
		}
		for _, word := range zeros {
			record[word] = 0
		}
		records = append(records, record...)
	}
	return records
}

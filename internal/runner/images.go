// The images and samplers of a job: holding them to what the shaders declare, and laying out their descriptors.

package runner

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spv2ir/spv2ir/frontend"
	"github.com/spv2ir/spv2ir/internal/runner/picture"
	"github.com/spv2ir/spv2ir/internal/texel"
)

// An Image is what one descriptor leads to. Run overwrites its bytes with the results.
type Image struct {
	Binding
	*picture.Picture
}

// A Sampler is the state behind one descriptor.
type Sampler struct {
	Binding
	texel.Sampler
}

// ShapeOf returns the shape that a picture needs for a shader's image.
func ShapeOf(declared *frontend.Image) picture.Shape {
	if declared.Dim == "Rect" || declared.Dim == "SubpassData" {
		return picture.Shape{Dim: "2D", Arrayed: declared.Arrayed}
	}
	return picture.Shape{Dim: declared.Dim, Arrayed: declared.Arrayed}
}

// Elements returns how many descriptors a variable has, or 0 for a runtime array.
func Elements(variable frontend.Binding) uint64 {
	elements := uint64(1)
	for _, array := range variable.Type.Arrays {
		elements *= array.Length
	}
	return elements
}

// Covers reports whether a descriptor is a shader's variable, or one of its elements.
func Covers(variable frontend.Binding, descriptor Binding) bool {
	if descriptor.Kind != Descriptor || variable.Set != descriptor.Set || variable.Binding != descriptor.Number {
		return false
	}
	return Elements(variable) == 0 || uint64(descriptor.Element) < Elements(variable)
}

// BindImages holds each image to the variables that it backs, and gives the default sampler to those that lack one.
func (job *Job) BindImages(variables []frontend.Binding) error {
	for _, v := range variables {
		count := uint64(0)
		for _, image := range job.Images {
			if v.Image == nil || !Covers(v, image.Binding) {
				continue
			}
			count++
			mismatch := mismatchOf(image.Picture, v.Image)
			if mismatch != "" {
				return fail(ErrUnbound, "image %v %s", image.Binding, mismatch)
			}
		}
		if v.Kind == "sampler" || v.Kind == "combined-image-sampler" {
			job.addDefaultSamplers(v, max(count, 1))
		}
	}
	err := sortDescriptors("image", job.Images, func(image Image) Binding { return image.Binding })
	if err != nil {
		return err
	}
	return sortDescriptors("sampler", job.Samplers, func(sampler Sampler) Binding { return sampler.Binding })
}

func mismatchOf(p *picture.Picture, declared *frontend.Image) string {
	switch shape := ShapeOf(declared); {
	case shape.Dim == "Buffer" && p.Dim != "Buffer":
		return "is a texel buffer in the shader, so it takes --texels"
	case shape != p.Shape:
		return fmt.Sprintf("is %v, but the shader's is %v", p.Shape, shape)
	case declared.Format != "" && declared.Format != p.Format.Name:
		return fmt.Sprintf("has the format %s, but the shader declares %s", p.Format.Name, declared.Format)
	case declared.Format == "" && !suits(p.Format, declared.Component):
		return fmt.Sprintf("has the format %s, of %s, but the shader's is of %s",
			p.Format.Name, p.Format.Component(), declared.Component)
	}
	return ""
}

// suits reports whether a shader can see a format's channels as a scalar type, which may be narrower than they are.
func suits(format texel.Format, component string) bool {
	widened := strings.NewReplacer("8", "32", "16", "32").Replace(component)
	return widened == format.Component()
}

// addDefaultSamplers fills the gaps of a variable. A runtime array gets as many as are given, and at least some.
func (job *Job) addDefaultSamplers(v frontend.Binding, least uint64) {
	const most = 1 << 16
	given := map[uint32]bool{}
	count := max(Elements(v), least)
	for _, sampler := range job.Samplers {
		if Covers(v, sampler.Binding) {
			given[sampler.Element] = true
			count = max(count, uint64(sampler.Element)+1)
		}
	}
	for element := range uint32(min(count, most)) {
		if !given[element] {
			binding := Binding{Set: v.Set, Number: v.Binding, Element: element}
			job.Samplers = append(job.Samplers, Sampler{binding, texel.DefaultSampler()})
		}
	}
}

// sortDescriptors puts the elements of each array in a row, and finds a descriptor that is missing there, or repeated.
func sortDescriptors[T any](noun string, list []T, bindingOf func(T) Binding) error {
	slices.SortFunc(list, func(a, b T) int { return bindingOf(a).compare(bindingOf(b)) })
	for i, descriptor := range list {
		binding := bindingOf(descriptor)
		previous := binding
		previous.Element--
		switch {
		case i > 0 && bindingOf(list[i-1]) == binding:
			return fail(ErrSetup, "%s %v is given twice", binding.noun(noun), binding)
		case binding.Element > 0 && (i == 0 || bindingOf(list[i-1]) != previous):
			return fail(ErrUnbound, "%s %v is given, but %d:%d:%d is not",
				noun, binding, previous.Set, previous.Number, previous.Element)
		}
	}
	return nil
}

// Known returns what the job's shaders may take for granted, once its images are bound.
func (job *Job) Known() frontend.Known {
	known := frontend.Known{
		Images: agreed(job.Images, func(image Image) (Binding, string) { return image.Binding, image.Format.Name }),
		Samplers: agreed(job.Samplers,
			func(sampler Sampler) (Binding, string) { return sampler.Binding, sampler.Sampler.String() }),
	}
	if job.Draw == nil {
		return known
	}
	known.Attributes, known.Colors = map[uint32]string{}, map[uint32]string{}
	for location, attribute := range job.Draw.Attributes {
		known.Attributes[location] = attribute.Format.Name
	}
	for location, color := range job.Draw.Colors {
		known.Colors[location] = color.Format.Name
	}
	return known
}

// agreed returns the words of each binding whose elements all have the same.
func agreed[T any](descriptors []T, wordsOf func(T) (Binding, string)) map[frontend.Descriptor]string {
	all := map[frontend.Descriptor]string{}
	for _, descriptor := range descriptors {
		binding, words := wordsOf(descriptor)
		key := frontend.Descriptor{Set: binding.Set, Binding: binding.Number}
		if binding.Element == 0 {
			all[key] = words
		} else if all[key] != words {
			delete(all, key)
		}
	}
	return all
}

// describeImages appends the last four fields of a struct spv2ir_job.
func (job *Job) describeImages(m *memory, root *block) {
	images, samplers := m.add(nil, 0), m.add(nil, 0)
	for _, image := range job.Images {
		describeImage(m, images, image)
	}
	for _, sampler := range job.Samplers {
		samplers.put(sampler.Set, sampler.Number, sampler.Sampler)
	}
	root.put(images, uint32(len(job.Images)), samplers, uint32(len(job.Samplers)))
}

// describeImage appends a struct spv2ir_image to a list. Without a picture, its data is null.
func describeImage(m *memory, list *block, image Image) {
	var offsets [16]uint32
	if image.Picture == nil {
		list.put(image.Set, image.Number, (*block)(nil), [6]uint32{}, offsets)
		return
	}
	for level := 1; level < image.Levels; level++ {
		offsets[level] = offsets[level-1] + uint32(image.LevelBytes(level-1))
	}
	list.put(image.Set, image.Number, m.add(image.Bytes, blockReturned))
	list.put(image.Format.Vulkan, image.Size, image.Layers, uint32(image.Levels), offsets)
}

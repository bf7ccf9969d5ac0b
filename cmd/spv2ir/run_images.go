// The images and samplers of a run. A blank image gets its shape from what the shader declares.

package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/spv2ir/spv2ir/frontend"
	"github.com/spv2ir/spv2ir/internal/runner"
	"github.com/spv2ir/spv2ir/internal/runner/picture"
	"github.com/spv2ir/spv2ir/internal/texel"
)

// imageArg is one --image or --texels.
type imageArg struct {
	flag    string
	binding runner.Binding
	format  texel.Format // unless it has no name, which leaves it to the file
	source  string       // a file, or for --texels a DATA argument
	sizes   []uint64     // of a blank image, which has no source
	picture *picture.Picture
}

func (arg *imageArg) String() string { return arg.flag + " " + arg.binding.String() }

func (r *runRequest) addImageFlags(flags *pflag.FlagSet) {
	flags.Func("image", "bind an image: `BIND=FILE`, a PNG or KTX2; or a blank one, as in 0:1=rgba8:64,64",
		withDescriptor(r.addImage))
	flags.Func("sampler", "bind a sampler: `BIND=WORDS`, as in linear,clamp (default nearest,repeat)",
		withDescriptor(r.addSampler))
	flags.Func("texels", "bind a texel buffer: `BIND=FORMAT:DATA`", withDescriptor(r.addTexels))
}

// withDescriptor is like withBinding, for a flag that takes only SET:BINDING.
func withDescriptor(take func(binding runner.Binding, value string) error) func(string) error {
	return withBinding(func(binding runner.Binding, value string) error {
		if binding.Kind != runner.Descriptor {
			return errors.New("want SET:BINDING or SET:BINDING:ELEMENT before the =")
		}
		return take(binding, value)
	})
}

func (r *runRequest) addImage(binding runner.Binding, value string) error {
	arg := &imageArg{flag: "--image", binding: binding, source: value}
	r.images = append(r.images, arg)
	format, rest, err := cutFormat(value)
	switch {
	case err != nil && parseSizes(rest, 32, new([]uint64)) == nil:
		return err
	case err != nil: // all of it is the name of a file
		return nil
	case rest == "" || rest[0] >= '0' && rest[0] <= '9' && !strings.Contains(rest, "."):
		arg.format, arg.source = format, ""
		if parseSizes(rest, 32, &arg.sizes) != nil || slices.Contains(arg.sizes, 0) {
			return errors.New("want one to three sizes, none of them 0, as in rgba8:64,64")
		}
	default:
		arg.format, arg.source = format, rest
	}
	return nil
}

func (r *runRequest) addTexels(binding runner.Binding, value string) error {
	format, source, err := cutFormat(value)
	r.images = append(r.images, &imageArg{flag: "--texels", binding: binding, format: format, source: source})
	return err
}

// cutFormat reads FORMAT:REST.
func cutFormat(value string) (format texel.Format, rest string, err error) {
	name, rest, found := strings.Cut(value, ":")
	format, err = texel.ParseFormat(name)
	if err == nil && !found {
		err = fmt.Errorf("want more after the format, as in %s:DATA", name)
	}
	return format, rest, err
}

func (r *runRequest) addSampler(binding runner.Binding, words string) error {
	sampler, err := texel.ParseSampler(words)
	r.job.Samplers = append(r.job.Samplers, runner.Sampler{Binding: binding, Sampler: sampler})
	return err
}

func (r *runRequest) loadImages() error {
	for _, arg := range r.images {
		err := r.loadImage(arg)
		if err != nil {
			return fmt.Errorf("%v: %w", arg, err)
		}
	}
	return nil
}

func (r *runRequest) loadImage(arg *imageArg) error {
	if arg.sizes != nil {
		return nil
	}
	if arg.flag == "--texels" {
		contents, err := r.loadPlain(arg.source)
		if err != nil {
			return err
		}
		arg.picture, err = picture.OfTexels(arg.format, contents)
		return err
	}
	file, err := r.files.Load(arg.source, 2*picture.MaxBytes)
	if err != nil {
		return err
	}
	arg.picture, err = picture.Decode(file)
	switch {
	case err != nil:
		return fmt.Errorf("%s: %w", arg.source, err)
	case arg.format.Name == "":
		arg.format = arg.picture.Format
	case arg.format.Bits != arg.picture.Format.Bits:
		return fmt.Errorf("%s has the format %s, whose bits cannot be taken as %s",
			arg.source, arg.picture.Format.Name, arg.format.Name)
	}
	arg.picture.Format = arg.format
	return nil
}

// bindImages makes the blank images, and gives the job all of them.
func (r *runRequest) bindImages(variables []frontend.Binding) error {
	for _, arg := range r.images {
		if arg.picture == nil {
			var err error
			arg.picture, err = blankImage(arg, variables)
			if err != nil {
				return fmt.Errorf("%v: %w", arg, err)
			}
		}
		r.job.Images = append(r.job.Images, runner.Image{Binding: arg.binding, Picture: arg.picture})
	}
	return r.job.BindImages(variables)
}

func blankImage(arg *imageArg, variables []frontend.Binding) (*picture.Picture, error) {
	shape := picture.Shape{Dim: fmt.Sprint(len(arg.sizes), "D")}
	for _, v := range variables {
		if v.Image != nil && v.Image.Dim != "Buffer" && runner.Covers(v, arg.binding) {
			shape = runner.ShapeOf(v.Image)
		}
	}
	sizes := narrowed(padded(arg.sizes))
	return picture.Blank(shape, arg.format, sizes[:len(arg.sizes)])
}

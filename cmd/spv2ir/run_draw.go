// The flags of a draw: its vertices and its targets.

package main

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/spv2ir/spv2ir/frontend"
	"github.com/spv2ir/spv2ir/internal/runner"
	"github.com/spv2ir/spv2ir/internal/runner/picture"
	"github.com/spv2ir/spv2ir/internal/texel"
)

// The flags that only a draw has. Those of the vertices need a vertex shader.
var (
	vertexFlags  = []string{"draw", "vertex", "instance", "index"}
	targetsFlags = []string{"size", "color", "depth"}
)

type drawChoice struct {
	counts, size []uint64
	attributes   []attributeArg
	index        string // a DATA argument
	colors       map[uint32]texel.Format
	depth        bool
}

// attributeArg is one --vertex or --instance.
type attributeArg struct {
	flag     string
	location uint32
	format   texel.Format
	source   string // a DATA argument
}

func (d *drawChoice) addFlags(flags *pflag.FlagSet) {
	d.counts, d.size = []uint64{3}, []uint64{64, 64}
	flags.Func("draw", "draw `N[,INSTANCES]` vertices or indices, as triangles (default 3,1)", func(text string) error {
		if parseSizes(text, 32, &d.counts) != nil || len(d.counts) > 2 {
			return errors.New("want N or N,INSTANCES")
		}
		return nil
	})
	flags.Func("vertex", "an attribute for each vertex: `LOCATION=FORMAT:DATA`", d.attributeParser("--vertex"))
	flags.Func("instance", "an attribute for each instance: `LOCATION=FORMAT:DATA`", d.attributeParser("--instance"))
	flags.StringVar(&d.index, "index", "", "the 32-bit indices' `DATA`")
	flags.Func("size", "the targets have `WxH` pixels (default 64x64)", func(text string) error {
		if parseSizes(text, 32, &d.size) != nil || len(d.size) != 2 || d.size[0]*d.size[1] == 0 {
			return errors.New("want a width and a height, as in 640x360")
		}
		return nil
	})
	flags.Func("color", "a colour target: `LOCATION=FORMAT` (default 0=rgba8, unless there is --depth)", d.addColor)
	flags.BoolVar(&d.depth, "depth", false, "a depth target, with the test less")
}

// cutLocation reads LOCATION=REST.
func cutLocation(text string) (uint32, string, error) {
	number, rest, _ := strings.Cut(text, "=")
	location, err := strconv.ParseUint(number, 10, 32)
	if err != nil || location >= runner.MaxLocations {
		return 0, "", fmt.Errorf("want a location from 0 to %d before the =", runner.MaxLocations-1)
	}
	return uint32(location), rest, nil
}

func (d *drawChoice) attributeParser(flag string) func(string) error {
	return func(text string) error {
		location, value, err := cutLocation(text)
		if err != nil {
			return err
		}
		format, source, err := cutFormat(value)
		d.attributes = append(d.attributes, attributeArg{flag, location, format, source})
		return err
	}
}

func (d *drawChoice) addColor(text string) error {
	location, name, err := cutLocation(text)
	if err != nil {
		return err
	}
	if _, repeated := d.colors[location]; repeated {
		return fmt.Errorf("location %d has a target already", location)
	}
	if d.colors == nil {
		d.colors = map[uint32]texel.Format{}
	}
	d.colors[location], err = texel.ParseFormat(name)
	return err
}

// prepareDraw gives the job its draw, if the stages are a draw's. It refuses the flags of what is not being run.
func (r *runRequest) prepareDraw(flags *pflag.FlagSet, first string) error {
	isDraw := first == "Vertex" || first == "Fragment"
	refuse := func(why string, names ...string) error {
		for _, name := range names {
			if flags.Changed(name) {
				return runUsageError(fmt.Errorf("--%s %s", name, why))
			}
		}
		return nil
	}
	if !isDraw {
		return refuse("is for a draw, and this is a "+first+" entry point", append(vertexFlags, targetsFlags...)...)
	}
	err := refuse("is for a dispatch, and this is a draw", "groups", "global")
	if err == nil && first == "Fragment" {
		err = refuse("needs a vertex shader", vertexFlags...)
	}
	if err != nil {
		return err
	}
	counts, size := narrowed(padded(r.draw.counts)), narrowed(padded(r.draw.size))
	r.job.Draw = &runner.Draw{Count: counts[0], Instances: counts[1], Size: [2]uint32(size[:2])}
	err = r.loadVertices(r.job.Draw)
	if err != nil {
		return err
	}
	return r.draw.makeTargets(r.job.Draw)
}

func (r *runRequest) loadVertices(draw *runner.Draw) error {
	draw.Attributes = map[uint32]runner.Attribute{}
	for _, arg := range r.draw.attributes {
		contents, err := r.loadPlain(arg.source)
		if _, repeated := draw.Attributes[arg.location]; repeated {
			err = errors.New("that location has an attribute already")
		}
		if err != nil {
			return fmt.Errorf("%s %d: %w", arg.flag, arg.location, err)
		}
		draw.Attributes[arg.location] = runner.Attribute{Format: arg.format, Bytes: contents, PerInstance: arg.flag == "--instance"}
	}
	if r.draw.index == "" {
		return nil
	}
	indices, err := r.loadPlain(r.draw.index)
	if err != nil {
		return fmt.Errorf("--index: %w", err)
	}
	draw.Indices = append([]byte{}, indices...)
	return nil
}

// makeTargets starts colours at 0, and depth at 1.
func (d *drawChoice) makeTargets(draw *runner.Draw) error {
	if max(draw.Size[0], draw.Size[1]) > runner.MaxTargetSide {
		return fmt.Errorf("%w: --size %dx%d passes the limit of %d pixels on a side",
			frontend.ErrUnsupported, draw.Size[0], draw.Size[1], runner.MaxTargetSide)
	}
	var err error
	blank := func(format texel.Format) *picture.Picture {
		target, blankErr := picture.Blank(picture.Shape{Dim: "2D"}, format, draw.Size[:])
		if blankErr != nil {
			err = fmt.Errorf("--size %dx%d: %w", draw.Size[0], draw.Size[1], blankErr)
		}
		return target
	}
	if d.colors == nil && !d.depth {
		_ = d.addColor("0=rgba8")
	}
	draw.Colors = map[uint32]*picture.Picture{}
	for location, format := range d.colors {
		draw.Colors[location] = blank(format)
	}
	if d.depth {
		format, _ := texel.ParseFormat("d32f")
		draw.Depth = blank(format)
		for at := 0; at < len(draw.Depth.Bytes); at += 4 {
			binary.LittleEndian.PutUint32(draw.Depth.Bytes[at:], math.Float32bits(1))
		}
	}
	return err
}

// targetNamed returns the target of a draw that a word names, or nil.
func targetNamed(draw *runner.Draw, word string) *picture.Picture {
	if draw == nil {
		return nil
	}
	for location, color := range draw.Colors {
		if word == fmt.Sprint("color", location) {
			return color
		}
	}
	if word == "depth" {
		return draw.Depth
	}
	return nil
}

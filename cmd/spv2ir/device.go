package main

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/spf13/pflag"

	"github.com/spv2ir/spv2ir/checks"
)

// deviceChoice is what the flags say of a device.
type deviceChoice struct {
	files   []string
	profile string
}

func deviceFlags(flags *pflag.FlagSet, o *checks.Options) *deviceChoice {
	d := &deviceChoice{}
	flags.StringArrayVar(&d.files, "device", nil, "also check against a Vulkan Profiles JSON `FILE`; repeat it for a profile's parents")
	flags.StringVar(&d.profile, "profile", "", "the `NAME` of the profile, where there are several")
	flags.BoolVar(&o.Requirements, "requirements", false, "list what the module needs of a device, in place of the IR")
	return d
}

// apply loads the device into the request, and settles what --requirements means for it.
func (d *deviceChoice) apply(r *request, con console) error {
	requirements := r.options.Checks.Requirements
	r.checkOnly = r.checkOnly || requirements
	switch {
	case requirements && r.output != "" && r.output != "-":
		return usageError(errors.New("--requirements writes to standard output, so it takes no -o"))
	case requirements && r.format == "sarif":
		return usageError(errors.New("--requirements is written as text or json, not sarif"))
	case requirements && d.files != nil:
		return usageError(errors.New("--requirements is about any device, so it takes no --device"))
	case d.files == nil && d.profile != "":
		return usageError(errors.New("--profile needs the --device file that holds it"))
	case d.files == nil:
		return nil
	}
	files := make([]checks.ProfileFile, len(d.files))
	for i, name := range d.files {
		data, err := readInput(name, con.in, new(bytes.Buffer))
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		files[i] = checks.ProfileFile{Name: name, Data: data}
	}
	device, warnings, err := checks.LoadDevice(d.profile, files...)
	for _, warning := range warnings {
		_, _ = fmt.Fprintln(con.err, "spv2ir: warning:", warning)
	}
	r.options.Checks.Device = device
	return err
}

// The device that modules are checked against, from the profile files that the flags name.

package main

import (
	"github.com/spf13/pflag"

	"github.com/spv2ir/spv2ir/checks"
)

// maxProfileBytes is hundreds of times the size of the largest published profile.
const maxProfileBytes = 1 << 30

// deviceChoice is what the flags say of a device.
type deviceChoice struct {
	files   []string
	profile string
}

func (d *deviceChoice) addFlags(flags *pflag.FlagSet) {
	flags.StringArrayVar(&d.files, "device", nil,
		"also check against a Vulkan Profiles JSON `FILE`; repeat it for a profile's parents")
	flags.StringVar(&d.profile, "profile", "", "the `NAME` of the profile, where there are several")
}

// load returns the device, or nil if none was asked for.
func (d *deviceChoice) load(c cli) (*checks.Device, error) {
	if d.files == nil {
		return nil, nil
	}
	var profiles []checks.ProfileFile
	for _, name := range d.files {
		text, err := c.files.Load(name, maxProfileBytes)
		if err != nil {
			return nil, err
		}
		profiles = append(profiles, checks.ProfileFile{Name: name, Data: text})
	}
	device, warnings, err := checks.LoadDevice(d.profile, profiles...)
	for _, warning := range warnings {
		c.warn("%s", warning)
	}
	return device, err
}

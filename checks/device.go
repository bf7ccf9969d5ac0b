// A device is built by hand from names in the Vulkan registry, or loaded from a profile.

package checks

import (
	"fmt"
	"slices"

	"github.com/spv2ir/spv2ir/internal/check/profile"
	"github.com/spv2ir/spv2ir/internal/check/vulkan"
)

// Device is a Vulkan device: its version, extensions, features, properties and limits.
// Make one with NewDevice or LoadDevice. Concurrent checks may share it while nothing changes it.
//
// A feature or property is named as "VkPhysicalDeviceFeatures.shaderInt64", under any alias of
// its struct, or as "shaderInt64". Where unrelated structs share such a bare name, it means the
// core one, then KHR, then EXT. Parts are named as "maxComputeWorkGroupSize[0]" and
// "maxTileShadingRate.width".
type Device vulkan.Sealed

func (d *Device) inner() *vulkan.Device { return vulkan.Unseal((*vulkan.Sealed)(d)) }

// NewDevice returns a device of a version such as "1.3", with no extension, only the features that the version
// makes mandatory, and the least limits that it allows.
func NewDevice(version string) (*Device, error) {
	parsed, ok := vulkan.ParseVersion(version)
	if !ok {
		return nil, fmt.Errorf(`%q is no Vulkan version; want one such as "1.3"`, version)
	}
	d := &Device{}
	d.inner().Version = parsed
	return d, nil
}

// ProfileFile is a file of Vulkan Profiles JSON.
type ProfileFile struct {
	Name string // for messages
	Data []byte
}

// LoadDevice returns the device that a profile promises, with all that it offers enabled. The
// name may be empty if the files leave no choice. The profile's parents may be in any of the
// files; one that is in none yields a warning.
func LoadDevice(name string, files ...ProfileFile) (device *Device, warnings []string, err error) {
	sources := make([]profile.File, len(files))
	for i, file := range files {
		sources[i] = profile.File(file)
	}
	loaded, warnings, err := profile.Load(name, sources...)
	if err != nil {
		return nil, nil, err
	}
	device = &Device{}
	*device.inner() = *loaded
	return device, warnings, nil
}

// Enable turns on extensions, features and Boolean properties.
func (d *Device) Enable(names ...string) error { return d.toggle(names, 1) }

// Disable turns off extensions, features and Boolean properties.
func (d *Device) Disable(names ...string) error { return d.toggle(names, 0) }

func (d *Device) toggle(names []string, value int64) error {
	for _, name := range names {
		if extension, ok := vulkan.FindExtension(name); ok {
			d.inner().SetExtension(extension, value != 0)
			continue
		}
		member, err := findMember(name, "extension, feature or Boolean property", vulkan.Feature, vulkan.Boolean)
		if err != nil {
			return err
		}
		d.inner().Set(member, value)
	}
	return nil
}

// SetLimit sets an integer property.
func (d *Device) SetLimit(name string, value int64) error {
	member, err := findMember(name, "integer limit", vulkan.Maximum, vulkan.Minimum)
	if err == nil {
		d.inner().Set(member, value)
	}
	return err
}

// SetFlags sets a property that lists shader stages or subgroup operations, or gives the independence of float
// controls, from names such as "VK_SHADER_STAGE_FRAGMENT_BIT".
func (d *Device) SetFlags(name string, flags ...string) error {
	member, err := findMember(name, "set of stages or subgroup operations", vulkan.Stages, vulkan.Operations,
		vulkan.Independence)
	if err != nil {
		return err
	}
	var mask int64
	for _, flag := range flags {
		bit := member.Info().Kind.Flag(flag)
		if bit == 0 {
			return fmt.Errorf("%q is no single flag of %v", flag, member)
		}
		mask |= bit
	}
	d.inner().Set(member, mask)
	return nil
}

func findMember(name, what string, kinds ...vulkan.Kind) (vulkan.Member, error) {
	member, ok := vulkan.FindMember(name)
	if !ok || !slices.Contains(kinds, member.Info().Kind) {
		return 0, fmt.Errorf("%q is no %s in Vulkan %s", name, what, vulkan.Release)
	}
	return member, nil
}

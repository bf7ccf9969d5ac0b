// Package profile reads devices from Vulkan Profiles JSON.
package profile

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spv2ir/spv2ir/checks/internal/vulkan"
)

// File is the content of a Vulkan Profiles file, and its name for messages.
type File struct {
	Name string
	Data []byte
}

// Load returns what the named profile promises, with its parents, which may be in any of the
// files. The name may be empty if there is no choice. A parent that is in none of them
// yields a warning.
func Load(name string, files ...File) (device *vulkan.Device, warnings []string, err error) {
	var all []*profile
	byName := map[string]*profile{}
	for _, file := range files {
		doc, err := parse(file)
		if err != nil {
			return nil, nil, err
		}
		for _, p := range doc.profiles {
			if byName[p.name] == nil {
				all, byName[p.name] = append(all, p), p
			}
		}
	}
	if name == "" {
		name = onlyChoice(all, byName)
	}
	chosen := byName[name]
	if chosen == nil {
		return nil, nil, noChoice(name, all, files)
	}

	device = &vulkan.Device{Name: strings.Clone(name)}
	seen := map[string]bool{name: true}
	for queue := []*profile{chosen}; len(queue) > 0; queue = queue[1:] {
		p := queue[0]
		if err := p.addTo(device); err != nil {
			return nil, nil, err
		}
		for _, parent := range p.parents {
			if seen[parent.name] {
				continue
			}
			seen[parent.name] = true
			if found := byName[parent.name]; found != nil {
				queue = append(queue, found)
			} else {
				warnings = append(warnings, fmt.Sprintf("%v: the parent profile %q is in none of the given files; going on without what it promises", parent.place, parent.name))
			}
		}
	}
	if device.Version < vulkan.V1_0 {
		return nil, nil, fmt.Errorf(`%v: the profile %q has no "api-version"`, chosen.place, name)
	}
	return device, warnings, nil
}

// onlyChoice names the one profile that is left when files given for their parents are set aside.
func onlyChoice(all []*profile, byName map[string]*profile) string {
	forParents := map[*document]bool{}
	for _, p := range all {
		for _, parent := range p.parents {
			if found := byName[parent.name]; found != nil && found.in != p.in {
				forParents[found.in] = true
			}
		}
	}
	if left := slices.DeleteFunc(slices.Clone(all), func(p *profile) bool { return forParents[p.in] }); len(left) == 1 {
		return left[0].name
	}
	return ""
}

func noChoice(name string, all []*profile, files []File) error {
	if len(files) == 0 {
		return fmt.Errorf("no file to find the profile %q in", name)
	}
	var fileNames, present []string
	for _, file := range files {
		fileNames = append(fileNames, file.Name)
	}
	for _, p := range all {
		present = append(present, strconv.Quote(p.name))
	}
	cause := "there are several profiles"
	if name != "" {
		cause = fmt.Sprintf("there is no profile %q", name)
	}
	return fmt.Errorf("%s: %s; choose one of %s", strings.Join(fileNames, ", "), cause, strings.Join(present, ", "))
}

// addTo adds the profile's own promises. Of alternatives, only what all of them give is certain.
func (p *profile) addTo(device *vulkan.Device) error {
	device.Version = max(device.Version, p.version)
	var certain, other vulkan.Device
	for _, anyOf := range p.blocks {
		for i, ref := range anyOf {
			b := p.in.blocks[ref.name]
			if b == nil {
				return fmt.Errorf(`%v: the profile %q lists %q, which is not under "capabilities"`, ref.place, p.name, ref.name)
			}
			if i == 0 {
				b.describe(&certain)
			} else {
				b.describe(&other)
				certain.Intersect(&other)
			}
		}
		if len(anyOf) > 0 {
			device.Union(&certain)
		}
	}
	return nil
}

// describe overwrites d with the block's content.
func (b *block) describe(d *vulkan.Device) {
	*d = vulkan.Device{Version: b.version}
	for _, e := range b.extensions {
		d.SetExtension(e, true)
	}
	for _, s := range b.settings {
		d.Promise(s.member, s.value)
	}
	for _, s := range b.coreSettings {
		d.Set(s.member, s.value)
	}
}

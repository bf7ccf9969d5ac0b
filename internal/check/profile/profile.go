// Package profile reads devices from Vulkan Profiles JSON.
//
// A file holds named blocks of extensions, features and properties, and profiles that list blocks and parent
// profiles. A device has all that its profile and those parents promise.
package profile

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/spv2ir/spv2ir/internal/check/vulkan"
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
		for _, name := range slices.Sorted(maps.Keys(doc.Profiles)) {
			if byName[name] == nil {
				byName[name] = doc.Profiles[name]
				all = append(all, byName[name])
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

	return gather(chosen, byName)
}

// gather joins what a profile and all its ancestors promise.
func gather(chosen *profile, byName map[string]*profile) (device *vulkan.Device, warnings []string, err error) {
	device = &vulkan.Device{Name: chosen.name}
	seen := map[string]bool{chosen.name: true}
	for queue := []*profile{chosen}; len(queue) > 0; queue = queue[1:] {
		p := queue[0]
		if err := p.addTo(device); err != nil {
			return nil, nil, fmt.Errorf("%s: %w", p.in.file, err)
		}
		for _, parent := range p.Parents {
			switch {
			case seen[parent]:
			case byName[parent] != nil:
				queue = append(queue, byName[parent])
			default:
				warnings = append(warnings, fmt.Sprintf("%s: the parent profile %q is in none of the given files; "+
					"going on without what it promises", p.in.file, parent))
			}
			seen[parent] = true
		}
	}
	if device.Version < vulkan.V1_0 {
		return nil, nil, fmt.Errorf(`%s: the profile %q has no "api-version"`, chosen.in.file, chosen.name)
	}
	return device, warnings, nil
}

// onlyChoice names the one profile that is left when files given for their parents are set aside.
func onlyChoice(all []*profile, byName map[string]*profile) string {
	forParents := map[*document]bool{}
	for _, p := range all {
		for _, parent := range p.Parents {
			found := byName[parent]
			if found != nil && found.in != p.in {
				forParents[found.in] = true
			}
		}
	}
	left := slices.DeleteFunc(slices.Clone(all), func(p *profile) bool { return forParents[p.in] })
	if len(left) == 1 {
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

// addTo adds the profile's own promises.
func (p *profile) addTo(device *vulkan.Device) error {
	version, ok := vulkan.ParseVersion(p.Version)
	if ok {
		device.Version = max(device.Version, version)
	} else if p.Version != "" {
		return fmt.Errorf(`the profile %q has the "api-version" %q; want a version such as "1.3.204"`, p.name,
			p.Version)
	}
	for _, entry := range p.Blocks {
		certain, err := p.certainOf(entry)
		if err != nil {
			return err
		}
		if certain != nil {
			device.Union(certain)
		}
	}
	return nil
}

// certainOf returns what an entry of the profile's list promises. Of alternatives, that is only what all give.
func (p *profile) certainOf(entry json.RawMessage) (*vulkan.Device, error) {
	if entry[0] != '[' {
		entry = slices.Concat([]byte("["), entry, []byte("]"))
	}
	alternatives, err := decode[[]string](entry)
	if err != nil {
		return nil, fmt.Errorf(`in the "capabilities" of the profile %q: %w`, p.name, err)
	}
	var certain *vulkan.Device
	for _, name := range alternatives {
		b := p.in.Blocks[name]
		if b == nil {
			return nil, fmt.Errorf(`the profile %q lists %q, which is not under "capabilities"`, p.name, name)
		}
		promised, err := b.promises()
		if err != nil {
			return nil, fmt.Errorf("in the block %q, %w", name, err)
		}
		if certain == nil {
			certain = new(*promised)
		} else {
			certain.Intersect(promised)
		}
	}
	return certain, nil
}

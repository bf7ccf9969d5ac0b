// One feature can be a member of several structs: an extension's, its alias, and the core's. Here they are folded,
// so that each feature or property gets one constant.

package main

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// structure is a struct of features or properties, under all its names.
type structure struct {
	name       string
	aliases    []string
	defs       []memberDef
	features   bool
	core       int // the minor number of the version that has it, or -1
	extensions []string
	fields     []field
}

type field struct {
	name    string
	members []*member // several for an array or an extent
}

// member is one feature or property, whichever structs hold it.
type member struct {
	name, constant, kind string
	home                 *structure
	core                 int
	extensions           []string
	mandatory            int // the minor number of the version that requires the feature, or -1
}

var (
	gatheringName = regexp.MustCompile(`^VkPhysicalDeviceVulkan1\d(Features|Properties)$`)
	vendorSuffix  = regexp.MustCompile(`[A-Z]*$`)
	arrayLength   = regexp.MustCompile(`^\s*\[([23])\]\s*$`)
)

// gathers reports whether s repeats the members of the structs that its version promoted.
func (s *structure) gathers() bool { return gatheringName.MatchString(s.name) }

func (s *structure) vendor() string { return vendorSuffix.FindString(s.name) }

// rank orders the structs that compete for a member's bare name.
func (s *structure) rank() int {
	if s.gathers() {
		return 0
	}
	i := slices.Index([]string{"", "KHR", "EXT"}, s.vendor())
	if i >= 0 {
		return i + 1
	}
	return 4
}

func (s *structure) field(name string) []*member {
	i := slices.IndexFunc(s.fields, func(f field) bool { return f.name == name })
	if i >= 0 {
		return s.fields[i].members
	}
	return nil
}

// deviceStructs returns the structs, best rank first, and an index by every name.
func deviceStructs(r *registry) (list []*structure, byName map[string]*structure) {
	byName = map[string]*structure{}
	for _, t := range r.Types {
		features := t.Name == "VkPhysicalDeviceFeatures" || lists(t.Extends, "VkPhysicalDeviceFeatures2")
		if features || t.Name == "VkPhysicalDeviceLimits" || lists(t.Extends, "VkPhysicalDeviceProperties2") {
			byName[t.Name] = &structure{name: t.Name, defs: t.Members, features: features, core: -1}
			list = append(list, byName[t.Name])
		}
	}
	for _, t := range r.Types {
		if s := byName[t.Alias]; s != nil {
			s.aliases = append(s.aliases, t.Name)
			byName[t.Name] = s
		}
	}
	for _, p := range r.Versions {
		for _, t := range p.types() {
			s := byName[t.Name]
			if s != nil && s.core < 0 {
				s.core = minor(p.Name)
			}
		}
	}
	for _, p := range r.Extensions {
		for _, t := range p.types() {
			s := byName[t.Name]
			if s != nil && !slices.Contains(s.extensions, p.Name) {
				s.extensions = append(s.extensions, p.Name)
			}
		}
	}
	list = slices.DeleteFunc(list, func(s *structure) bool { return s.core < 0 && s.extensions == nil })
	slices.SortFunc(list, func(a, b *structure) int {
		return cmp.Or(a.rank()-b.rank(), strings.Compare(a.name, b.name))
	})
	return list, byName
}

// shape returns the Kind of a member and the suffixes of its parts; no parts if we cannot hold it.
func shape(s *structure, def memberDef) (kind string, parts []string) {
	if def.API != "" && !lists(def.API, "vulkan") {
		return "", nil
	}
	limit := "Maximum"
	// The registry marks this one as a minimum, but the specification gives the largest index that is allowed.
	if lists(def.LimitType, "min") && def.Name != "maxShaderBindingTableRecordIndex" {
		limit = "Minimum"
	}
	switch def.Type {
	case "VkBool32":
		kind = "Boolean"
		if s.features {
			kind = "Feature"
		}
	case "VkShaderStageFlags":
		kind = "Stages"
	case "VkSubgroupFeatureFlags":
		kind = "Operations"
	case "VkShaderFloatControlsIndependence":
		kind = "Independence"
	case "VkExtent2D":
		return limit, []string{".width", ".height"}
	case "uint32_t", "int32_t", "uint64_t", "int64_t", "size_t", "VkDeviceSize":
		kind = limit
	default:
		return "", nil
	}
	if strings.TrimSpace(def.Suffix) == "" {
		return kind, []string{""}
	}
	if match := arrayLength.FindStringSubmatch(def.Suffix); match != nil {
		n, _ := strconv.Atoi(match[1])
		for i := range n {
			parts = append(parts, fmt.Sprintf("[%d]", i))
		}
	}
	return kind, parts
}

func title(s string) string { return strings.ToUpper(s[:1]) + s[1:] }

// promoted finds a core struct's member in the struct that gathers its version. There a name
// may have gained its struct's topic: supportedStages became subgroupSupportedStages.
func promoted(structs []*structure, s *structure, name string) []*member {
	topic := strings.ToLower(strings.TrimSuffix(strings.TrimPrefix(s.name, "VkPhysicalDevice"), "Properties"))
	for _, g := range structs {
		if g.gathers() && g.features == s.features && s.core > 0 {
			if found := append(g.field(name), g.field(topic+title(name))...); found != nil {
				return found
			}
		}
	}
	return nil
}

// markMandatory finds the features that a version requires of every device, whatever else it has.
func markMandatory(r *registry, structs map[string]*structure) {
	for _, version := range r.Versions {
		for _, group := range version.Requires {
			if group.Depends != "" {
				continue
			}
			for _, feature := range group.Features {
				m := structs[feature.Struct].field(feature.Name)[0]
				if m.mandatory < 0 {
					m.mandatory = minor(version.Name)
				}
			}
		}
	}
}

// foldMembers fills in the structs' fields, and returns each distinct member once.
func foldMembers(structs []*structure) (members []*member) {
	taken := map[string]bool{}
	identifier := strings.NewReplacer("[0]", "X", "[1]", "Y", "[2]", "Z", ".w", "W", ".h", "H")
	for _, s := range structs {
		for _, def := range s.defs {
			kind, parts := shape(s, def)
			if parts == nil {
				continue
			}
			f := field{def.Name, promoted(structs, s, def.Name)}
			for _, m := range f.members {
				m.core = min(m.core, s.core)
				m.extensions = append(m.extensions, s.extensions...)
			}
			for _, part := range parts[len(f.members):] {
				constant := identifier.Replace(title(def.Name) + part)
				if taken[constant] {
					constant += s.vendor()
				}
				if taken[constant] {
					constant += "Of" + strings.TrimPrefix(s.name, "VkPhysicalDevice")
				}
				taken[constant] = true
				m := &member{def.Name + part, constant, kind, s, s.core, slices.Clone(s.extensions), -1}
				members = append(members, m)
				f.members = append(f.members, m)
			}
			s.fields = append(s.fields, f)
		}
	}
	return members
}

// Package vulkan describes Vulkan devices: what the registry says they can offer,
// what one device offers, and the conditions that a module can put on it.
package vulkan

//go:generate go run ./gen

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// Version is a Vulkan version, packed as the API packs it but with no patch number.
type Version uint32

// The published versions.
const (
	V1_0 Version = 1<<22 + iota<<12
	V1_1
	V1_2
	V1_3
	V1_4

	Latest = V1_4
)

// Unpack returns the version of a VkPhysicalDeviceProperties.apiVersion.
func Unpack(packed uint32) Version { return Version(packed & 0x1ffff000) }

// ParseVersion reads "1.3" or "1.3.204".
func ParseVersion(text string) (v Version, ok bool) {
	majorText, rest, _ := strings.Cut(text, ".")
	minorText, patchText, hasPatch := strings.Cut(rest, ".")
	major, majorErr := strconv.ParseUint(majorText, 10, 7)
	minor, minorErr := strconv.ParseUint(minorText, 10, 10)
	_, patchErr := strconv.ParseUint(patchText, 10, 32)
	numeric := majorErr == nil && minorErr == nil && (!hasPatch || patchErr == nil)
	return Version(major<<22 | minor<<12), numeric && major > 0
}

func (v Version) String() string {
	return strconv.Itoa(int(v>>22)) + "." + strconv.Itoa(int(v>>12&0x3ff))
}

// Extension is a Vulkan extension.
type Extension uint16

type extensionInfo struct {
	name   string
	lowest Version // the oldest version that can have it
}

func (e Extension) String() string { return extensions[e].name }

// FindExtension looks an extension up by its name.
func FindExtension(name string) (Extension, bool) {
	i, ok := slices.BinarySearchFunc(extensions[:], name, func(e extensionInfo, name string) int {
		return strings.Compare(e.name, name)
	})
	return Extension(i), ok
}

// Member is a feature or a property, whichever of its structs names it.
// Each part of an array or an extent is a Member of its own.
type Member uint16

// Kind says what a member holds, and so which of two values is the better.
type Kind uint8

// The kinds of members.
const (
	Feature      Kind = iota + 1
	Boolean           // a property that is true or false
	Maximum           // a limit: more is better
	Minimum           // a limit: less is better
	Stages            // VkShaderStageFlags
	Operations        // VkSubgroupFeatureFlags
	Independence      // VkShaderFloatControlsIndependence, as the set of its values that the device reaches
)

// MemberInfo is the registry's entry for a member.
type MemberInfo struct {
	Name, Struct string // in the newest struct that holds it
	Kind         Kind
	Core         Version     // the version that made it core, or zero
	Mandatory    Version     // the version from which every device has the feature, or zero
	Extensions   []Extension // any one provides it before that
}

// Info returns the registry's entry.
func (m Member) Info() *MemberInfo { return &members[m] }

func (m Member) String() string { return members[m].Struct + "." + members[m].Name }

// FindMember looks up "Struct.member", under any alias, or a bare "member". Where
// unrelated structs share a bare name, the core one has it, then KHR, then EXT.
func FindMember(name string) (Member, bool) {
	if !strings.HasPrefix(name, "Vk") {
		i := slices.IndexFunc(members[1:], func(m MemberInfo) bool { return m.Name == name })
		return Member(i + 1), i >= 0
	}
	structName, name, _ := strings.Cut(name, ".")
	if s := FindStruct(structName); s != nil {
		for _, f := range s.Fields() {
			for m := f.First; m < f.First+Member(f.Parts); m++ {
				if name == f.Name+m.Part() {
					return m, true
				}
			}
		}
	}
	return 0, false
}

// Part returns the "[1]" or ".width" at the end of the member's name, if it has one.
func (m Member) Part() string {
	i := strings.IndexAny(members[m].Name, "[.")
	if i >= 0 {
		return members[m].Name[i:]
	}
	return ""
}

// Struct is one name of a struct of features or properties.
type Struct struct {
	name       string
	first, end uint16
	// Gathers marks VkPhysicalDeviceVulkan12Features and its kin, which repeat what a version promoted.
	Gathers bool
}

// Field is a member as one struct spells it.
type Field struct {
	Name  string
	First Member
	Parts uint8
}

// FindStruct looks a struct up by any of its names, and returns nil for an unknown one.
func FindStruct(name string) *Struct {
	i, ok := slices.BinarySearchFunc(structs[:], name, func(s Struct, name string) int {
		return strings.Compare(s.name, name)
	})
	if ok {
		return &structs[i]
	}
	return nil
}

// Fields returns the struct's booleans, integers, stage and subgroup flags, and independence of floats.
func (s *Struct) Fields() []Field { return fields[s.first:s.end] }

type flagInfo struct {
	name string
	kind Kind
	bit  int64
}

// Flag returns the bit that has the given name among flags of this kind, or zero.
func (k Kind) Flag(name string) int64 {
	for i := range flags {
		if flags[i].kind == k && flags[i].name == name {
			return flags[i].bit
		}
	}
	return 0
}

// FlagName is the inverse of Flag.
func (k Kind) FlagName(bit int64) string {
	for i := range flags {
		if flags[i].kind == k && flags[i].bit == bit {
			return flags[i].name
		}
	}
	return strconv.FormatInt(bit, 10)
}

type capabilityInfo struct {
	number uint32
	anyOf  []Condition
}

type spirvExtensionInfo struct {
	name  string
	anyOf []Condition
}

// ForCapability returns the conditions of which any one allows a SPIR-V capability; none if Vulkan forbids it.
func ForCapability(number uint32) []Condition {
	i, ok := slices.BinarySearchFunc(capabilities[:], number, func(c capabilityInfo, n uint32) int {
		return cmp.Compare(c.number, n)
	})
	if ok {
		return capabilities[i].anyOf
	}
	return nil
}

// ForSPIRVExtension is ForCapability for a SPIR-V extension.
func ForSPIRVExtension(name string) []Condition {
	i, ok := slices.BinarySearchFunc(spirvExtensions[:], name, func(e spirvExtensionInfo, name string) int {
		return strings.Compare(e.name, name)
	})
	if ok {
		return spirvExtensions[i].anyOf
	}
	return nil
}

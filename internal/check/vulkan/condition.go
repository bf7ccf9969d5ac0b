// A Condition is the unit that needs are made of. It can be tested against a device, compared with another, and put
// into words.

package vulkan

import (
	"slices"
	"strconv"
	"strings"
)

// Condition is one thing that can be asked of a device.
type Condition struct {
	Test      Test
	Member    Member
	Extension Extension
	Value     int64 // a version, a limit's bound or a flag's bit
}

// Test is the form of a Condition, in the order in which requirements are listed.
type Test uint8

// The tests.
const (
	VersionAtLeast Test = iota
	HasExtension
	IsOn
	HasFlag
	AtLeast
	AtMost
	IsOff
	LacksExtension
)

// Since is met by that version and later ones.
func Since(v Version) Condition { return Condition{Test: VersionAtLeast, Value: int64(v)} }

// With is met by a device that has the extension.
func With(e Extension) Condition { return Condition{Test: HasExtension, Extension: e} }

// Without is met by a device that lacks the extension.
func Without(e Extension) Condition { return Condition{Test: LacksExtension, Extension: e} }

// On is met when the feature or property is true.
func On(m Member) Condition { return Condition{Test: IsOn, Member: m} }

// Off is met when the feature is false.
func Off(m Member) Condition { return Condition{Test: IsOff, Member: m} }

// Flag is met when the property has the bit.
func Flag(m Member, bit int64) Condition { return Condition{Test: HasFlag, Member: m, Value: bit} }

// Reaches is met when the limit allows the value.
func Reaches(m Member, value int64) Condition {
	if m.Info().Kind == Minimum {
		return Condition{Test: AtMost, Member: m, Value: value}
	}
	return Condition{Test: AtLeast, Member: m, Value: value}
}

// Meets reports whether the condition holds.
func (d *Device) Meets(c Condition) bool {
	switch c.Test {
	case VersionAtLeast:
		return int64(d.Version) >= c.Value
	case HasExtension, LacksExtension:
		return d.Has(c.Extension) == (c.Test == HasExtension)
	case IsOn, IsOff:
		return (d.Value(c.Member) != 0) == (c.Test == IsOn)
	case HasFlag:
		return d.Value(c.Member)&c.Value != 0
	case AtLeast:
		return d.Value(c.Member) >= c.Value
	default:
		return d.Value(c.Member) <= c.Value
	}
}

// MeetsAny reports whether one of the conditions holds.
func (d *Device) MeetsAny(anyOf ...Condition) bool { return slices.ContainsFunc(anyOf, d.Meets) }

// Implies reports whether every device that meets c meets other.
func (c Condition) Implies(other Condition) bool {
	if c.Test != other.Test || c.Member != other.Member || c.Extension != other.Extension {
		return false
	}
	switch c.Test {
	case VersionAtLeast, AtLeast:
		return c.Value >= other.Value
	case AtMost:
		return c.Value <= other.Value
	default:
		return c.Value == other.Value
	}
}

// LowestVersion returns the oldest version in which a device can meet c.
func (c Condition) LowestVersion() Version {
	switch c.Test {
	case VersionAtLeast:
		return Version(c.Value)
	case HasExtension:
		return extensions[c.Extension].lowest
	case IsOff, LacksExtension:
		return V1_0
	}
	lowest := c.Member.Info().Core
	for _, e := range c.Member.Info().Extensions {
		if lowest == 0 || extensions[e].lowest < lowest {
			lowest = extensions[e].lowest
		}
	}
	return lowest
}

// Providers names what brings the member to a device, unless every device has it.
func (m Member) Providers() (names []string) {
	info := m.Info()
	if info.Core > V1_0 {
		names = append(names, "Vulkan "+info.Core.String())
	}
	for _, e := range info.Extensions {
		names = append(names, e.String())
	}
	return names
}

// String words the condition as the object of "needs".
func (c Condition) String() string {
	switch c.Test {
	case VersionAtLeast:
		return "Vulkan " + Version(c.Value).String()
	case HasExtension:
		return "extension " + c.Extension.String()
	case LacksExtension:
		return "a device without " + c.Extension.String()
	case IsOff:
		return "feature " + c.Member.String() + " off"
	case HasFlag:
		return c.Member.Info().Kind.FlagName(c.Value) + " in " + c.Member.String()
	case AtLeast:
		return c.Member.String() + " >= " + strconv.FormatInt(c.Value, 10)
	case AtMost:
		return c.Member.String() + " <= " + strconv.FormatInt(c.Value, 10)
	}
	if c.Member.Info().Kind == Feature {
		return "feature " + c.Member.String()
	}
	return "property " + c.Member.String()
}

// Describe words a list of alternatives, each with what d has in its place.
func (d *Device) Describe(anyOf []Condition) string {
	words := make([]string, len(anyOf))
	for i, c := range anyOf {
		words[i] = c.String()
		switch c.Test {
		case VersionAtLeast:
			words[i] += " (the device has " + d.Version.String() + ")"
		case AtLeast, AtMost:
			words[i] += " (the device has " + strconv.FormatInt(d.Value(c.Member), 10) + ")"
		}
	}
	return strings.Join(words, ", or ")
}

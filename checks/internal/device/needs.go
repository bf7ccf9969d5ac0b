package device

import (
	"cmp"
	"slices"

	"github.com/spv2ir/spv2ir/checks/internal/vulkan"
)

// implies reports whether a device that meets n meets other.
func (n *Need) implies(other *Need) bool {
	for _, condition := range n.AnyOf {
		if !slices.ContainsFunc(other.AnyOf, condition.Implies) {
			return false
		}
	}
	return true
}

// add keeps a list free of needs that others imply, so that the registry bounds its length.
func add(list []Need, n Need) []Need {
	for i := range list {
		if list[i].implies(&n) {
			return list
		}
	}
	return append(slices.DeleteFunc(list, func(old Need) bool { return n.implies(&old) }), n)
}

// LowestVersion returns the oldest Vulkan in which a device can meet all the needs.
func LowestVersion(needs []Need) vulkan.Version {
	version := vulkan.V1_0
	for i := range needs {
		version = max(version, needs[i].lowestVersion())
	}
	return version
}

func (n *Need) lowestVersion() vulkan.Version {
	lowest := vulkan.Latest
	for _, condition := range n.AnyOf {
		lowest = min(lowest, condition.LowestVersion())
	}
	return lowest
}

// simplify drops the alternatives that other needs rule out, and the needs that any device
// of the lowest version meets by that alone. One need is kept to say why that is the version.
func simplify(needs []Need) (list []Need) {
	version := LowestVersion(needs)
	metByVersion := func(n Need) bool { return slices.ContainsFunc(n.AnyOf, vulkan.Since(version).Implies) }
	ruledOut := func(c vulkan.Condition) bool {
		return c.Test == vulkan.IsOff && slices.ContainsFunc(needs, func(n Need) bool {
			return len(n.AnyOf) == 1 && n.AnyOf[0] == vulkan.On(c.Member)
		})
	}
	for _, n := range needs {
		if !metByVersion(n) || version > vulkan.V1_0 && n.lowestVersion() == version {
			n.AnyOf = slices.DeleteFunc(slices.Clone(n.AnyOf), ruledOut)
			list = add(list, n)
		}
	}
	slices.SortStableFunc(list, func(a, b Need) int { return cmp.Compare(a.AnyOf[0].Test, b.AnyOf[0].Test) })
	return list
}

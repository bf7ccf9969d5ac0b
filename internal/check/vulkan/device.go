// A device is a version, a set of extensions, and a value for each feature and property that was given. Profiles
// are joined and intersected member by member.

package vulkan

// Device is what one device offers, or what a profile promises of many.
type Device struct {
	Name    string
	Version Version

	extensions [NumExtensions]bool
	given      [NumMembers]bool
	values     [NumMembers]int64
}

// Has reports whether the device names the extension. Promotion to core does not count.
func (d *Device) Has(e Extension) bool { return d.extensions[e] }

// SetExtension gives the device an extension, or takes it away.
func (d *Device) SetExtension(e Extension, on bool) { d.extensions[e] = on }

// Value returns a member's value; where none was set, the least that the specification allows.
func (d *Device) Value(m Member) int64 {
	if d.Gives(m) {
		return d.values[m]
	}
	return Guaranteed(m, d.Version)
}

// Gives reports whether a member has a value of the device's own.
func (d *Device) Gives(m Member) bool { return d.given[m] && (d.values[m] != 0 || !zeroMeansAbsent(m)) }

// Set gives a member its value: 0 or 1 for a boolean, a mask for flags.
func (d *Device) Set(m Member, value int64) { d.given[m], d.values[m] = true, value }

// Promise sets a member, unless it has a better value already.
func (d *Device) Promise(m Member, value int64) {
	if d.given[m] {
		old := d.values[m]
		switch members[m].Kind {
		case Maximum:
			value = max(value, old)
		case Minimum:
			value = min(value, old)
		default:
			value |= old
		}
	}
	d.Set(m, value)
}

// Union adds all that other promises.
func (d *Device) Union(other *Device) {
	d.Version = max(d.Version, other.Version)
	for e, on := range &other.extensions {
		d.extensions[e] = d.extensions[e] || on
	}
	for m, given := range &other.given {
		if given {
			d.Promise(Member(m), other.values[m])
		}
	}
}

// Intersect keeps only what other promises too.
func (d *Device) Intersect(other *Device) {
	d.Version = min(d.Version, other.Version)
	for e, on := range &other.extensions {
		d.extensions[e] = d.extensions[e] && on
	}
	for m, value := range &other.values {
		d.given[m] = d.given[m] && other.given[m]
		switch members[m].Kind {
		case Maximum:
			d.values[m] = min(d.values[m], value)
		case Minimum:
			d.values[m] = max(d.values[m], value)
		default:
			d.values[m] &= value
		}
	}
}

// Sealed holds a Device with no exported field or method, for the public API to build on.
type Sealed struct{ device Device }

// Unseal returns the Device in s; nil for nil.
func Unseal(s *Sealed) *Device {
	if s == nil {
		return nil
	}
	return &s.device
}

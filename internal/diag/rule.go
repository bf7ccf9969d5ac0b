// Package diag declares rules and collects what they find.
//
// A rule is declared once, beside its check. The listing, the reference page and the test that every rule has its
// cases all come from the declaration.
package diag

import "iter"

// Class says who makes a rule, and what breaking it costs.
type Class uint8

// The classes.
const (
	// Error breaks SPIR-V and has no single right lowering.
	Error Class = iota
	// Warning breaks SPIR-V, but lowers correctly.
	Warning
	// Client breaks the rules of Vulkan, OpenGL or OpenCL. It only warns when the environment was assumed.
	Client
	// ClientWarning breaks an environment's rules, and only warns even when that was named.
	ClientWarning
	// Device needs what the given device lacks.
	Device
	// Note is advice, or a breach that shipped compilers commit and drivers take.
	Note
)

// IsEnvironmental reports whether the class is that of an environment's rules.
func (c Class) IsEnvironmental() bool { return c == Client || c == ClientWarning }

// Rule is a rule's declaration, from which the listing and the reference page are made.
type Rule struct {
	ID    string   // stable, in kebab-case
	Doc   string   // what a valid module does, in a sentence or a few
	VUID  string   // Vulkan's name for it, if one covers every finding
	VUIDs []string // all the names that single findings choose from
	Class Class
	// Spoils silences the users of a faulty result. Types and constants are always spoiled by an Error.
	Spoils bool
}

// declared is written only while package-level variables are initialised. Every process pays for that, so the rules
// share a few allocations: one for each would be a twentieth of the work for a small shader.
var declared [][]Rule

const rulesPerAllocation = 512

// Declare lists a rule. Call it only to initialise a package-level variable.
func Declare(rule Rule) *Rule {
	if len(declared) == 0 || len(declared[len(declared)-1]) == rulesPerAllocation {
		declared = append(declared, make([]Rule, 0, rulesPerAllocation))
	}
	last := &declared[len(declared)-1]
	*last = append(*last, rule)
	return &(*last)[len(*last)-1]
}

// Rules yields every declared rule, in no useful order.
func Rules() iter.Seq[*Rule] {
	return func(yield func(*Rule) bool) {
		for _, some := range declared {
			for i := range some {
				if !yield(&some[i]) {
					return
				}
			}
		}
	}
}

// Package rule is what every topic of rules is written with: the module under check, its
// environment, the hooks that a topic offers, and the ways to report.
//
// A rule reads the typed model through a Context, and reports through it. The functions that start with Want report
// unless something holds, and return whether it does. Those that start with Bad always report, and return false. So
// a chain of them with && stops at the first fault, and in a switch, a case with no body ends the check of what is
// allowed or already reported.
package rule

import (
	"fmt"
	"slices"

	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

// Check judges one instruction.
type Check func(in *typed.Inst)

// Topic holds the hooks of one family of rules. Any may be nil.
//
// A topic serves one module after another, which spares a batch most calls of Select. So which hooks it has, and what
// Select returns, may depend only on the opcode, the Settings and the addressing model.
type Topic struct {
	// Begin runs first. It sees the index (decorations, functions, blocks, entry points), but no values.
	Begin func()
	// Select returns the check for an opcode, or nil. It is asked once, when the opcode first occurs.
	// A check runs as its instruction is defined, or at the end if that refers forward. It does not
	// run if an operand is undefined or spoiled, or the instruction already has an Error.
	Select func(op spirv.Op) Check
	// Function runs for each well-formed function that has a body, after all checks of instructions.
	Function func(f *typed.Function)
	// Module runs last.
	Module func()
	// Reset forgets the last module. Lasting can set it.
	Reset func()
}

// Lasting gives a topic a Reset that takes checker, which has all its state, back to what it is now.
func Lasting[T any](checker *T, topic Topic) Topic {
	fresh := *checker
	topic.Reset = func() { *checker = fresh }
	return topic
}

// Context is one run of the rules over one module.
type Context struct {
	*typed.Module
	Settings
	Log diag.Log
	// VariesPointers is set once the module has made a variable pointer.
	VariesPointers bool
	// Trial is set while other cores read the model too. Spoil then only sets Spoilt.
	Trial, Spoilt bool

	faulty []bool               // by instruction; nil until one has an Error
	wanted [][]spirv.Capability // the choices that WantCapability has reported
	needs  []Need               // only with Settings.ListNeeds

	accesses    []Access            // by variable; nil until a rule asks
	underivable []*typed.EntryPoint // by Function.Index: one that reaches it and has no derivative groups
}

// Report records a breach at an instruction, or at the header if that is nil.
// Ids among the arguments are printed by name, types are described, and instructions are named.
func (c *Context) Report(rule *diag.Rule, at *typed.Inst, format string, args ...any) Finding {
	if rule.Class == diag.Note && !c.Notes {
		return Finding{}
	}
	f := Finding{c, c.Log.Add(rule, indexOf(at))}
	if f.found != nil {
		f.found.Message = c.Sprintf(format, args...)
		if rule.Class == diag.Error && f.found.At != diag.Header {
			c.Abandon(&c.Insts[f.found.At], rule.Spoils)
		}
	}
	return f
}

func indexOf(in *typed.Inst) int {
	if in == nil || in.Op == spirv.OpNone {
		return diag.Header
	}
	return int(in.Index)
}

// Sprintf formats as Report does.
func (c *Context) Sprintf(format string, args ...any) string {
	args = slices.Clone(args)
	for i, arg := range args {
		switch arg := arg.(type) {
		case typed.ID:
			args[i] = c.Label(arg)
		case *typed.Type:
			args[i] = c.Describe(arg)
		case *typed.Inst:
			args[i] = arg.Name()
		}
	}
	return fmt.Sprintf(format, args...)
}

// Faulty reports whether an instruction has an Error, or was passed over because of one.
func (c *Context) Faulty(in *typed.Inst) bool {
	return c.faulty != nil && in.Op != spirv.OpNone && c.faulty[in.Index]
}

// Sound reports whether id is defined, and by an instruction that is not Faulty. The hooks
// for functions and modules ask this, so as not to repeat a fault.
func (c *Context) Sound(id typed.ID) bool {
	def := c.Def(id)
	return def.Op != spirv.OpNone && !c.Faulty(def) && !c.Value(id).Spoiled
}

// Clean reports whether no Error has been found so far.
func (c *Context) Clean() bool { return c.faulty == nil }

// Abandon stops further checks of an instruction after an Error. If it declares a type or
// a constant, or spoil is set, the users of its result are passed over too.
func (c *Context) Abandon(in *typed.Inst, spoil bool) {
	if c.faulty == nil {
		c.faulty = make([]bool, len(c.Insts))
	}
	c.faulty[in.Index] = true
	if c.Def(in.ID) == in && (spoil || in.Op.IsType() || in.Op.IsConstant()) {
		c.Spoil(in.ID)
	}
}

// Spoil has the users of an id passed over.
func (c *Context) Spoil(id typed.ID) {
	if c.Trial {
		c.Spoilt = true
	} else if id != 0 {
		c.Value(id).Spoiled = true
	}
}

// Finding adds to a reported breach. The zero Finding ignores every call.
type Finding struct {
	c     *Context
	found *diag.Finding
}

// VUID names the breach in Vulkan's terms. The name must be among the rule's VUIDs.
func (f Finding) VUID(vuid string) Finding {
	if f.found != nil {
		f.found.VUID = vuid
	}
	return f
}

// Note points to a related instruction.
func (f Finding) Note(at *typed.Inst, format string, args ...any) Finding {
	if f.found != nil {
		f.found.Notes = append(f.found.Notes, diag.Remark{Message: f.c.Sprintf(format, args...), At: indexOf(at)})
	}
	return f
}

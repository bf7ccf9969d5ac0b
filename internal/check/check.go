// Package check runs the rules over a module. Each topic of rules is a package below this one.
//
// The translator hands a Checker one instruction at a time. The checker defines the instruction's value in the
// typed model, and runs the checks that the topics chose for its opcode. Functions follow, and then the module as a
// whole. What a fault silences is decided here, once, so that no rule has to ask.
package check

import (
	"slices"

	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

// Checker checks one module at a time, and keeps its memory from one to the next. For each module, call Start,
// Instruction for all instructions in order, ForwardReferences, Function for all functions, and Finish.
// TryBodies may take over the part of that which is about functions.
type Checker struct {
	rule.Context
	topics  [len(topics)]rule.Topic
	waiting []*typed.Inst // those that refer forward

	// The checks of one opcode stand together in checks. They are chosen when the opcode first occurs, and hold for
	// later modules too, until one comes that has another setup.
	checks []rule.Check
	byOp   [spirv.NumOps]span
	setup  *setup
}

// setup is all that a topic's hooks, and its choice of checks, may depend on.
type setup struct {
	settings   rule.Settings
	addressing spirv.AddressingModel
}

// span is a range of Checker.checks.
type span struct {
	first, end uint16
	chosen     bool
}

// usualChecks is enough room for the checks of a usual shader.
const usualChecks = 256

// Start begins the check of an indexed module.
func (c *Checker) Start(m *typed.Module, settings rule.Settings) {
	c.Context = rule.Context{Module: m, Settings: complete(settings, m)}
	c.waiting = slices.Grow(c.waiting[:0], m.Count(spirv.OpDecorate)+m.Count(spirv.OpName))
	if c.setup == nil || *c.setup != (setup{c.Settings, m.Addressing}) {
		c.openTopics()
	}
	for i := range c.topics {
		topic := &c.topics[i]
		if topic.Reset != nil {
			topic.Reset()
		}
		if topic.Begin != nil {
			topic.Begin()
		}
	}
}

func (c *Checker) openTopics() {
	c.setup = &setup{c.Settings, c.Addressing}
	c.checks = slices.Grow(c.checks[:0], usualChecks)
	clear(c.byOp[:])
	for i, open := range topics {
		c.topics[i] = open(&c.Context)
	}
}

// Instruction defines the next instruction's value, and runs the rules about it.
func (c *Checker) Instruction(in *typed.Inst) {
	state := c.resolve(in, false)
	c.Define(in)
	c.settle(in, state)
}

// ForwardReferences runs the rules about the instructions that waited for later definitions.
func (c *Checker) ForwardReferences() {
	for _, in := range c.waiting {
		c.settle(in, c.resolve(in, true))
	}
}

// Function runs the rules about a function as a whole.
func (c *Checker) Function(f *typed.Function) {
	if !f.WellFormed || len(f.Blocks) == 0 {
		return
	}
	for i := range c.topics {
		if check := c.topics[i].Function; check != nil {
			check(f)
		}
	}
}

// Finish runs the rules about entry points, the module as a whole, and the device.
func (c *Checker) Finish() {
	for i := range c.topics {
		if check := c.topics[i].Module; check != nil {
			check()
		}
	}
}

// settle does with an instruction what the state of its ids allows.
func (c *Checker) settle(in *typed.Inst, state resolution) {
	switch state {
	case resolved:
		c.run(in)
	case pending:
		c.waiting = append(c.waiting, in)
	case broken:
		// The users of a result need only its type, so they are still checked if that is sound.
		lacksType := in.Type != 0 && (c.Type(in.Type).IsNone() || c.Value(in.Type).Spoiled)
		c.Abandon(in, lacksType)
	case dropped:
		c.Spoil(in.ID)
	}
}

// run runs an instruction's checks, up to the first that finds an Error.
func (c *Checker) run(in *typed.Inst) {
	own := &c.byOp[in.Op]
	if !own.chosen {
		*own = c.chooseChecks(in.Op)
	}
	for _, check := range c.checks[own.first:own.end] {
		if c.Faulty(in) {
			return
		}
		check(in)
	}
	if in.Op == spirv.OpSpecConstantOp && !c.Faulty(in) {
		c.runOperation(*in)
	}
}

// runOperation gives OpSpecConstantOp the rules of the instruction that it encodes.
// Constant access chains have laxer rules of their own.
func (c *Checker) runOperation(in typed.Inst) {
	in.Op = spirv.OpByCode(in.Word(0))
	in.Words = in.Words[1:]
	in.Offset++
	if _, isChain := in.Op.AccessChain(); !isChain {
		c.run(&in)
	}
}

// chooseChecks asks the topics for their checks of an opcode.
func (c *Checker) chooseChecks(op spirv.Op) span {
	first := len(c.checks)
	for i := range c.topics {
		if c.topics[i].Select == nil {
			continue
		}
		check := c.topics[i].Select(op)
		if check != nil {
			c.checks = append(c.checks, check)
		}
	}
	return span{first: uint16(first), end: uint16(len(c.checks)), chosen: true}
}

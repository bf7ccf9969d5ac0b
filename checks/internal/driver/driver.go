// Package driver runs the topics of rules over a module, and decides once what a fault silences.
package driver

import (
	"slices"

	"github.com/spv2ir/spv2ir/checks/internal/rule"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

// Driver checks one module at a time.
type Driver struct {
	rule.Context
	topics   [len(topics)]rule.Topic
	checks   []rule.Check
	byOp     [spirv.NumOps]span // of checks
	deferred []*typed.Inst
	// chosen holds, for each opcode that has occurred, what each lasting topic selected.
	chosen   [][len(topics)]rule.Check
	chosenAt [spirv.NumOps]uint16 // 1 + an index in chosen
}

type span struct {
	first, end uint16
	selected   bool
}

// Start begins the check of an indexed module.
func (d *Driver) Start(m *typed.Module, settings rule.Settings) {
	d.Context = rule.Context{Module: m, Settings: settings}
	d.checks, d.deferred = slices.Grow(d.checks[:0], 256), d.deferred[:0]
	clear(d.byOp[:])
	if d.chosen == nil {
		d.chosen = make([][len(topics)]rule.Check, 0, 48)
	}
	for i, open := range topics {
		topic := &d.topics[i]
		if topic.Reset != nil {
			topic.Reset()
		} else {
			*topic = open(&d.Context)
		}
		if topic.Begin != nil {
			topic.Begin()
		}
	}
}

// Instruction defines the next instruction's value, and runs the rules about it.
func (d *Driver) Instruction(in *typed.Inst) {
	state := d.resolve(in, false)
	d.Define(in)
	d.settle(in, state)
}

func (d *Driver) settle(in *typed.Inst, state resolution) {
	switch state {
	case resolved:
		d.run(in)
	case pending:
		d.deferred = append(d.deferred, in)
	case broken:
		d.Abandon(in, in.Type != 0 && (d.Type(in.Type).IsNone() || d.Value(in.Type).Spoiled))
	case dropped:
		d.Value(in.ID).Spoiled = in.ID != 0
	}
}

func (d *Driver) run(in *typed.Inst) {
	s := &d.byOp[in.Op]
	if !s.selected {
		d.selectChecks(in.Op, s)
	}
	for _, check := range d.checks[s.first:s.end] {
		if d.Faulty(in) {
			return
		}
		check(in)
	}
	if in.Op == spirv.OpSpecConstantOp && !d.Faulty(in) {
		d.runOperation(*in)
	}
}

// runOperation gives OpSpecConstantOp the rules of the instruction that it encodes.
// Constant access chains have laxer rules of their own.
func (d *Driver) runOperation(in typed.Inst) {
	in.Op, in.Words, in.Offset = spirv.OpByCode(in.Word(0)), in.Words[1:], in.Offset+1
	if _, isChain := in.Op.AccessChain(); !isChain {
		d.run(&in)
	}
}

func (d *Driver) selectChecks(op spirv.Op, s *span) {
	s.selected, s.first = true, uint16(len(d.checks))
	isNew := d.chosenAt[op] == 0
	if isNew {
		d.chosen = append(d.chosen, [len(topics)]rule.Check{})
		d.chosenAt[op] = uint16(len(d.chosen))
	}
	row := &d.chosen[d.chosenAt[op]-1]
	for i := range d.topics {
		check := row[i]
		if topic := &d.topics[i]; topic.Select != nil && (isNew || topic.Reset == nil) {
			if check = topic.Select(op); topic.Reset != nil {
				row[i] = check
			}
		}
		if check != nil {
			d.checks = append(d.checks, check)
		}
	}
	s.end = uint16(len(d.checks))
}

// ForwardReferences runs the rules about the instructions that waited for later definitions.
func (d *Driver) ForwardReferences() {
	for _, in := range d.deferred {
		d.settle(in, d.resolve(in, true))
	}
}

// Function runs the rules about a function as a whole.
func (d *Driver) Function(f *typed.Function) {
	if !f.WellFormed || len(f.Blocks) == 0 {
		return
	}
	for i := range d.topics {
		if check := d.topics[i].Function; check != nil {
			check(f)
		}
	}
}

// Finish runs the rules about entry points and the module as a whole.
func (d *Driver) Finish() {
	for i := range d.topics {
		if check := d.topics[i].Module; check != nil {
			check()
		}
	}
}
